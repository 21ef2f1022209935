"""Background work that lives only while some tab is waiting for it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from algorithms import CancelledError, watch

# A hidden tab may ask only once a minute.
FORGET_AFTER_SECONDS = 90
QUICK_WORKERS, HEAVY_WORKERS = 4, 2


@dataclass(eq=False)
class Job:
    key: Hashable
    future: Future[Any] = field(init=False)
    activity: str = "Waiting for a free worker"
    done: float | None = None
    watchers: dict[str, float] = field(default_factory=dict)
    """When each watcher last asked."""

    @property
    def wanted(self) -> bool:
        asked = max(self.watchers.copy().values(), default=-float("inf"))
        return time.monotonic() - asked < FORGET_AFTER_SECONDS

    def hear(self, activity: str, done: float | None) -> None:
        if not self.wanted:
            raise CancelledError
        self.activity, self.done = activity, done


class Jobs:
    """A watcher is one channel of one tab. Asking for a job drops the one it was watching."""

    def __init__(self) -> None:
        # Two lanes, so that long runs cannot hold up short ones.
        self._quick = ThreadPoolExecutor(QUICK_WORKERS, "quick-job")
        self._heavy = ThreadPoolExecutor(HEAVY_WORKERS, "heavy-job")
        self._jobs: dict[Hashable, Job] = {}
        self._tickets: dict[str, tuple[int, float]] = {}
        self._lock = threading.Lock()

    def ask(
        self, watcher: str, ticket: int, key: Hashable, work: Callable[[], Any], *, heavy: bool
    ) -> Job | None:
        """Start or join the job under `key`. None if the watcher has since asked for another."""
        with self._lock:
            if not self._switch(watcher, ticket, key):
                return None
            job = self._jobs.get(key)
            if job is None:
                job = self._jobs[key] = Job(key, watchers={watcher: time.monotonic()})
                job.future = (self._heavy if heavy else self._quick).submit(_run, job, work)
            job.watchers[watcher] = time.monotonic()
            return job

    def leave(self, watcher: str, ticket: int) -> None:
        """Stop watching. A job that nobody watches is cancelled at its next report."""
        with self._lock:
            self._switch(watcher, ticket, None)

    def close(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.watchers.clear()
        for pool in (self._quick, self._heavy):
            pool.shutdown(wait=False, cancel_futures=True)

    def _switch(self, watcher: str, ticket: int, key: Hashable) -> bool:
        now = time.monotonic()
        if ticket < self._tickets.get(watcher, (ticket, now))[0]:
            return False
        self._tickets.pop(watcher, None)
        self._tickets[watcher] = ticket, now
        while now - self._tickets[oldest := next(iter(self._tickets))][1] > FORGET_AFTER_SECONDS:
            del self._tickets[oldest]
        for job in list(self._jobs.values()):
            if job.key != key:
                job.watchers.pop(watcher, None)
            if not job.wanted:
                del self._jobs[job.key]
        return True


def _run(job: Job, work: Callable[[], Any]) -> Any:
    with watch(job.hear):
        job.hear("Starting", None)
        return work()
