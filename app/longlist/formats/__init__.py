"""Readers and writers for the files that researchers have."""
