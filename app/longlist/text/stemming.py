"""Snowball's English stemmer: in C where PyStemmer is installed, and in Python otherwise."""

from collections.abc import Callable
from functools import cache


def new_stemmer() -> Callable[[str], str]:
    """A stemmer has state, so it must not be used by two threads at once."""
    import snowballstemmer

    stemmer = snowballstemmer.stemmer("english")
    stemmer.maxCacheSize = 0  # its callers keep better caches
    stem: Callable[[str], str] = stemmer.stemWord
    return stem


@cache
def stemmer_version() -> str:
    """Versions stem a few words differently, so an index is good only for the one that made it."""
    try:
        import Stemmer
    except ImportError:
        from importlib.metadata import version

        return f"Python {version('snowballstemmer')}"
    return str(Stemmer.version())
