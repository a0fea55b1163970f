"""References in a citation style, set by citeproc-py."""
