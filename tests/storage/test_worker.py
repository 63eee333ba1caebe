import subprocess
import sys
import threading
import weakref

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.sql import open_store
from termgames.storage.store import Request, StorageError
from termgames.storage.worker import JobQueue, StorageWorker
from tests.storage.samples import result, scores
from tests.support import PATIENCE, until

STUCK = """
import threading
from termgames.storage.store import Request
from termgames.storage.worker import StorageWorker
worker = StorageWorker(None, print)
for _ in range(2):
    worker.submit(Request(lambda store: threading.Event().wait(), id, id, retries=True))
print(worker.close(0.01))
"""


class Disk:
    """Stands in for a store. It makes requests, and logs what becomes of them."""

    def __init__(self):
        self.error, self.warning = None, ""
        self.attempts, self.log = [], []

    def take_warning(self):
        warning, self.warning = self.warning, ""
        return warning

    def close(self):
        self.attempts.append("close")

    def write(self, name, retries=True, key=None):
        def job(store):
            self.attempts.append(name)
            if self.error:
                raise self.error
            return name

        return Request(
            job, self.log.append, lambda error: self.log.append(f"{name}: {error}"), retries, key
        )

    def read(self, name):
        return Request(lambda store: name, self.log.append, pytest.fail)


LOCKED = StorageError("locked", is_transient=True)


@pytest.fixture
def disk():
    return Disk()


@pytest.fixture
def queue(disk):
    return JobQueue(disk)


def run(queue, now, *requests):
    for request in requests:
        queue.submit(request)
    queue.run_due(now)
    queue.deliver()


def test_callbacks_and_warnings_wait_for_the_host(disk, queue):
    disk.warning = "repaired"
    queue.submit(disk.write("a"))
    queue.submit(disk.read("b"))
    queue.deliver()
    queue.run_due(0)
    assert disk.log == [] and list(queue.warnings) == ["repaired"]
    queue.deliver()
    assert disk.log == ["a", "b"] and queue.next_due is None


def test_writes_wait_in_order_and_reads_do_not(disk, queue):
    disk.error = LOCKED
    run(queue, 0, disk.write("a"), disk.write("b"), disk.read("c"), disk.write("d", retries=False))
    run(queue, 5)
    assert disk.log == ["a: locked", "b: locked", "c", "d: locked"]
    assert disk.attempts == ["a", "d", "a"] and queue.unstored == 2
    disk.error = None
    run(queue, 10, disk.write("e"), disk.read("f"))
    assert disk.log[4:] == ["e: locked", "f", "a", "b", "e"]
    assert queue.unstored == 0 and queue.next_due is None


def test_retries_back_off_and_start_afresh_after_a_success(disk, queue):
    disk.error, times = LOCKED, []
    run(queue, 0, disk.write("a"))
    for _ in range(6):
        times.append(queue.next_due)
        run(queue, queue.next_due - 0.01)
        run(queue, queue.next_due)
    assert times == pytest.approx([0.1, 0.3, 0.7, 1.5, 2.5, 3.5]) and len(disk.attempts) == 7
    disk.error = None
    run(queue, 10)
    disk.error = LOCKED
    run(queue, 20, disk.write("b"))
    assert queue.next_due == pytest.approx(20.1)


def test_a_newer_request_with_the_same_key_replaces_a_waiting_one(disk, queue):
    disk.error = LOCKED
    run(queue, 0, disk.write("old", key=1), disk.write("other", key=2), disk.write("new", key=1))
    assert queue.unstored == 2
    disk.error = None
    run(queue, 1)
    assert disk.log[3:] == ["other", "new"] and queue.unstored == 0


@pytest.mark.parametrize("error", [StorageError("no"), BadInput("no"), KeyError()])
def test_a_lasting_error_is_told_and_counted_and_not_retried(disk, queue, error):
    disk.error = LOCKED
    run(queue, 0, disk.write("a"))
    disk.error = error
    run(queue, 1)
    assert disk.log == ["a: locked", f"a: {error}"]
    assert queue.unstored == 1 and queue.next_due is None


def test_a_finished_request_is_not_kept_alive(disk, queue):
    disk.error = StorageError("locked", is_transient=True)
    request = disk.write("a")
    job = weakref.ref(request.job)
    run(queue, 0, request)
    disk.error = request = None
    run(queue, 1)
    assert job() is None


def test_a_score_waits_out_a_real_lock(folder, store, other):
    store.record(result(1))
    other.execute("BEGIN EXCLUSIVE")
    notified, told = threading.Semaphore(0), []
    worker = StorageWorker(open_store(str(folder), lock_seconds=0), notified.release)
    worker.submit(Request(lambda store: store.record(result(2)), told.append, told.append, True))
    assert notified.acquire(timeout=PATIENCE)
    worker.deliver()
    assert len(told) == 1
    other.execute("COMMIT")
    assert notified.acquire(timeout=PATIENCE) and worker.close(PATIENCE) == 0
    worker.deliver()
    assert (str(told[0]), told[1].runs, scores(store)) == ("database is locked", 2, [2, 1])


def test_closing_finishes_the_work_and_retries_while_there_is_time(disk):
    def unlock():
        disk.error = None

    disk.error = LOCKED
    worker = StorageWorker(disk, lambda: None)
    worker.submit(disk.write("a"))
    worker.submit(Request(lambda store: unlock(), id, id))
    assert worker.close(PATIENCE) == 0
    assert disk.attempts == ["a", "a", "close"]


def test_closing_gives_up_on_a_lock_and_says_how_much_is_lost(disk):
    disk.error = LOCKED
    worker = StorageWorker(disk, lambda: None)
    for request in (disk.write("a"), disk.write("b"), disk.read("c")):
        worker.submit(request)
    assert worker.close(0.01) == 2
    until(lambda: "close" in disk.attempts)


def test_a_disk_that_never_answers_does_not_keep_the_process_alive():
    assert subprocess.check_output([sys.executable, "-c", STUCK], timeout=PATIENCE).strip() == b"2"


def test_an_idle_worker_sleeps_with_no_timeout(disk, monkeypatch):
    wait, timeouts = threading.Event.wait, []

    def noting(event, timeout=None):
        if threading.current_thread().name == "storage":
            timeouts.append(timeout)
        return wait(event, timeout)

    monkeypatch.setattr(threading.Event, "wait", noting)
    worker = StorageWorker(disk, lambda: None)
    assert until(lambda: list(timeouts)) == [None]
    worker.close(PATIENCE)
