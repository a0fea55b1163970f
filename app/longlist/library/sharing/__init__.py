"""Keeping one list in several libraries, by merging the list files that they write."""
