"""The entry point: a command, or the window."""

import sys
from collections.abc import Sequence
from pathlib import Path


def open_window(library: Path, files: Sequence[Path]) -> int:
    from longlist.gui.application import run

    return run(library, files)


def main() -> None:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    from longlist.cli import run

    run(open_window)


if __name__ == "__main__":
    main()
