"""List files in the window: the preview of a merge, and sharing a list through a file."""
