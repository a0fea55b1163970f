"""The overview of themes."""
