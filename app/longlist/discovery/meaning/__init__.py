"""Sentence vectors from an optional model: fetching it, running it and keeping its results."""
