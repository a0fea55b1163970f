"""Triage in the window."""
