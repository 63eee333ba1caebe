"""Runs storage jobs on a thread, so that no frame waits for the disk, and retries failed writes."""

import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from functools import partial
from threading import Event, Thread

from termgames.storage.store import AnyRequest, StorageError, Store

FIRST_RETRY_SECONDS = 0.1  # doubles with each failure
LONGEST_RETRY_SECONDS = 1.0


class JobQueue:
    """Decides what runs when. It has no thread or clock: call `run_due`, then `deliver`.

    `run_due` may be called on one thread while the other methods are called on another.
    """

    def __init__(self, store: Store, notify: Callable[[], object] = lambda: None) -> None:
        """`notify` is called from `run_due` whenever there is something to deliver."""
        self.warnings: deque[str] = deque()
        self._store, self._notify = store, notify
        self._incoming: deque[AnyRequest] = deque()
        self._callbacks: deque[Callable[[], object]] = deque()
        self._backlog: OrderedDict[Hashable, AnyRequest] = OrderedDict()
        self._error = StorageError("")  # why the backlog waits
        self._retry_at = 0.0
        self._delay = FIRST_RETRY_SECONDS
        # Counts of retrying requests. Each is written by one thread only, so neither needs a lock.
        self._submitted = 0
        self._stored_or_replaced = 0

    def submit(self, request: AnyRequest) -> None:
        self._submitted += request.retries
        self._incoming.append(request)

    def deliver(self) -> None:
        """Run the callbacks of finished requests."""
        while self._callbacks:
            self._callbacks.popleft()()

    @property
    def next_due(self) -> float | None:
        """When `run_due` next has work; None if it has none until another request comes."""
        if self._incoming:
            return float("-inf")
        return self._retry_at if self._backlog else None

    @property
    def unstored(self) -> int:
        """How many retrying requests still wait, or have failed for good."""
        return self._submitted - self._stored_or_replaced

    def run_due(self, now: float) -> None:
        """Run every new request, and retry the backlog if it is time. New requests go first."""
        while (due := self.next_due) is not None and due <= now:
            if self._incoming:
                self._start(self._incoming.popleft(), now)
            else:
                key, request = next(iter(self._backlog.items()))
                if self._attempt(request, now):
                    del self._backlog[key]

    def _start(self, request: AnyRequest, now: float) -> None:
        must_queue = request.retries and self._backlog
        if must_queue or not self._attempt(request, now):
            key = object() if request.key is None else request.key
            # The newer one goes to the end, so that it stays after all that was submitted first.
            if self._backlog.pop(key, None):
                self._stored_or_replaced += 1
            self._backlog[key] = request
            self._finish(partial(request.otherwise, self._error))

    def _attempt(self, request: AnyRequest, now: float) -> bool:
        """Returns false if the request must be tried again."""
        try:
            try:
                callback = request.run(self._store)
            finally:
                if warning := self._store.take_warning():
                    self.warnings.append(warning)
        except Exception as error:  # it belongs to whoever asked, not to this thread
            if request.retries and isinstance(error, StorageError) and error.is_transient:
                # A copy has no traceback, which would keep the request's session alive.
                self._error = StorageError(str(error), is_transient=True)
                self._retry_at = now + self._delay
                self._delay = min(2 * self._delay, LONGEST_RETRY_SECONDS)
                return False
            self._finish(partial(request.otherwise, error))
        else:
            if request.retries:
                self._stored_or_replaced += 1
                self._delay = FIRST_RETRY_SECONDS
            self._finish(callback)
        return True

    def _finish(self, callback: Callable[[], object]) -> None:
        self._callbacks.append(callback)
        self._notify()


class StorageWorker:
    """A JobQueue on its own thread. Call its methods on the host's thread."""

    def __init__(self, store: Store, notify: Callable[[], object]) -> None:
        """`notify` is called on the worker's thread. It must get the host to call `deliver`."""
        self._store, self._notify = store, notify
        self._queue = JobQueue(store, self._notify_while_open)
        self.warnings = self._queue.warnings
        self._wake = Event()
        self._deadline: float | None = None  # set by `close`
        # A daemon, so that a disk that never answers cannot keep the process from exiting.
        self._thread = Thread(target=self._work, name="storage", daemon=True)
        self._thread.start()

    def submit(self, request: AnyRequest) -> None:
        self._queue.submit(request)
        self._wake.set()

    def deliver(self) -> None:
        """Run the callbacks of finished requests."""
        self._queue.deliver()

    @property
    def unstored(self) -> int:
        return self._queue.unstored

    def close(self, timeout: float) -> int:
        """Work on for at most `timeout` seconds. Returns how many retrying requests are lost."""
        self._deadline = time.monotonic() + timeout
        self._wake.set()
        self._thread.join(timeout)
        return self._queue.unstored

    def _notify_while_open(self) -> None:
        if self._deadline is None:  # after that, the host's loop may be gone
            self._notify()

    def _work(self) -> None:
        while True:
            self._wake.clear()
            deadline = self._deadline  # read first: all that was submitted before `close` must run
            self._queue.run_due(time.monotonic())
            due = self._queue.next_due
            if deadline is not None and (due is None or due > deadline):
                break
            self._wake.wait(None if due is None else max(0, due - time.monotonic()))
        self._store.close()
