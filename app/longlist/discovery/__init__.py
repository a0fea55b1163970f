"""Similarity, triage ranking and themes."""
