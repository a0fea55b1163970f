"""Starts the window probe, and watches the memory of all its processes. Linux only."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.crashes.test_kills import running

SCREEN = Path(__file__).with_name("screen.json")  # Qt's own offscreen display is only 800 pixels wide


def megabytes(session):
    """Proportional set sizes, which count a page that processes share once."""
    total = 0
    for process in running(session):
        with suppress(OSError, TypeError):
            rollup = Path(f"/proc/{process}/smaps_rollup").read_text(encoding="utf-8")
            total += int(re.search(r"Pss:\s+(\d+)", rollup)[1])
    return total * 1024 / 1e6


def probe(*words, watches_memory=True):
    """What the script returned, with the time of its start and the peak of memory."""
    command = [sys.executable, "-m", "tests.benchmarks.window_probe", *map(str, words)]
    environment = {"QT_QPA_PLATFORM": f"offscreen:configfile={SCREEN}", **os.environ}
    start, peaks = time.time(), [0]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, start_new_session=True) as window:

        def watch():
            while watches_memory and window.poll() is None:
                peaks.append(megabytes(window.pid))
                time.sleep(0.5)

        threading.Thread(target=watch, daemon=True).start()
        result = json.loads(window.stdout.readline())
        return {**result, "started": start, "megabytes": max(peaks)}
