"""Does the disk's work on a thread, in order, so that no frame ever waits for it."""

from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from termgames.storage.database import Database

Job = Callable[[Database], Any]


class Outcome(NamedTuple):
    value: Any
    error: Exception | None
    news: str


class Clerk:
    def __init__(self, database: Database, notify: Callable[[], object]) -> None:
        """`notify` is called on the clerk's thread. It must get the host to call `deliver`."""
        self._database, self._notify = database, notify
        self._jobs: SimpleQueue[tuple[Job, Callable[[Outcome], None]] | None] = SimpleQueue()
        self.done: deque[tuple[Callable[[Outcome], None], Outcome]] = deque()
        self._thread = Thread(target=self._work, name="clerk")
        self._thread.start()

    def ask(self, job: Job, then: Callable[[Outcome], None]) -> None:
        self._jobs.put((job, then))

    def deliver(self) -> None:
        while self.done:
            then, outcome = self.done.popleft()
            then(outcome)

    def close(self) -> None:
        """Wait for every job that has been asked for."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while entry := self._jobs.get():
            self.done.append((entry[1], perform(self._database, entry[0])))
            del entry  # or the last asker would be kept alive until the next job
            self._notify()
        self._database.close()


def perform(database: Database, job: Job) -> Outcome:
    value, failure = None, None
    try:
        value = database.run(job)
    except Exception as error:  # it belongs to whoever asked, not to this thread
        failure = error
    news, database.news = database.news, ""
    return Outcome(value, failure, news)
