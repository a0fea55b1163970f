"""What every helping process does first."""

import multiprocessing
import os
import signal
import threading


def leave_with_parent() -> None:
    """End this process when the one that started it ends, however that happens."""

    def watch() -> None:
        if starter := multiprocessing.parent_process():
            starter.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and ends us
    threading.Thread(target=watch, daemon=True).start()
