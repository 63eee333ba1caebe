"""Ends this process when a bot has run for too long, and says where the bot was.

It also ends it if its parent has been killed.
"""

import faulthandler
import os
import sys
import threading
import time

BEAT = 0.05  # seconds


class Watchdog:
    """`faulthandler`'s timer needs no GIL, so it fires even inside a C call.

    Setting it costs more than a whole move, so a thread puts it off for as long as moves end.
    """

    def __init__(self, report_fd: int) -> None:
        self.marks = 0  # add one before the bot runs and one after, so it is odd meanwhile
        self._report_fd, self._seconds = report_fd, 0.0
        self._lock = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float) -> None:
        """So long for each run of the bot from now on."""
        with self._lock:
            self._seconds = seconds
            self._set()

    def _set(self) -> None:
        faulthandler.dump_traceback_later(self._seconds + BEAT, file=self._report_fd, exit=True)

    def _watch(self) -> None:
        seen, parent = 0, os.getppid()
        while sys.platform == "win32" or os.getppid() == parent:  # Windows never changes it
            time.sleep(BEAT)
            with self._lock:
                if self._seconds and (self.marks != seen or not seen % 2):
                    seen = self.marks
                    self._set()
        os._exit(1)
