"""A list as a table in which its papers are compared."""
