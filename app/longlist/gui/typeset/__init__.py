"""Abstracts and notes, typeset."""
