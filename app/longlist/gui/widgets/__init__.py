"""Small widgets that the panes and features share."""
