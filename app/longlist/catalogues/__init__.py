"""Downloading, caching and matching the titled records of conference editions."""
