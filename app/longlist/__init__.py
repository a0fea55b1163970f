"""Longlist turns conference dumps into reading lists."""

__all__ = ["__version__"]
__version__ = "0.1.0"
