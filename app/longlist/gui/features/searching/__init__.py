"""Filters, saved searches and search by meaning."""
