"""Attaching, fetching, locating and removing PDFs."""
