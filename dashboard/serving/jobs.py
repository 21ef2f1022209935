"""Background work that lives only while some tab is waiting for it."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from algorithms import CancelledError, watch
from algorithms.progress import Listener

# A hidden tab may ask only once a minute.
FORGET_AFTER_SECONDS = 90
QUICK_WORKERS, HEAVY_WORKERS = 4, 2
# Work that is forecast to take longer than this belongs in the heavy lane.
HEAVY_SECONDS = 3
RESTS_PER_WORK, LONGEST_REST_SECONDS = 3, 1.0

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    key: Hashable
    future: Future[Any] = field(init=False)
    activity: str = "Waiting for a free worker"
    done: float | None = None
    watchers: dict[str, float] = field(default_factory=dict)
    """When each watcher last asked."""
    created: float = field(default_factory=time.monotonic)

    @property
    def wanted(self) -> bool:
        now = time.monotonic()
        return any(now - asked < FORGET_AFTER_SECONDS for asked in self.watchers.copy().values())

    def hear(self, activity: str, done: float | None) -> None:
        if not self.wanted:
            log.debug("Stopped %r", self.key)
            raise CancelledError
        self.activity, self.done = activity, done


class _Question(NamedTuple):
    """The latest from one watcher."""

    ticket: int
    asked: float
    key: Hashable


class Jobs:
    """A watcher is one channel of one tab. Asking for a job drops the one it was watching."""

    def __init__(self) -> None:
        # Lanes, so that long runs cannot hold up short ones, or the showing of their own steps.
        self._quick = ThreadPoolExecutor(QUICK_WORKERS, "quick-job")
        self._heavy = ThreadPoolExecutor(HEAVY_WORKERS, "heavy-job")
        self._replays = ThreadPoolExecutor(HEAVY_WORKERS, "replay-job")
        self._jobs: dict[Hashable, Job] = {}
        self._questions: dict[str, _Question] = {}
        """By watcher, oldest first."""
        self._queueing: set[Job] = set()
        """Quick jobs that have no worker yet."""
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        job = self._jobs.get(key)
        return job is not None and job.wanted

    def ask(
        self,
        watcher: str,
        ticket: int,
        key: Hashable,
        work: Callable[[], Any],
        *,
        heavy: bool,
        replay: bool = False,
    ) -> Job | None:
        """Start or join the job under `key`. None if the watcher has since asked for another."""
        with self._lock:
            if not self._switch(watcher, ticket, key):
                return None
            job = self._jobs.get(key)
            if job is None:
                job = self._jobs[key] = Job(key, watchers={watcher: time.monotonic()})
                if heavy or replay:
                    lane = self._replays if replay else self._heavy
                    job.future = lane.submit(self._run_heavy, job, work)
                else:
                    self._queueing.add(job)
                    job.future = self._quick.submit(self._run_quick, job, work)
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
        for pool in (self._quick, self._heavy, self._replays):
            pool.shutdown(wait=False, cancel_futures=True)

    def _switch(self, watcher: str, ticket: int, key: Hashable) -> bool:
        now, questions = time.monotonic(), self._questions
        if before := questions.get(watcher):
            if ticket < before.ticket:
                return False
            del questions[watcher]
            if before.key != key:
                self._unwatch(watcher, before.key)
        questions[watcher] = _Question(ticket, now, key)
        while now - questions[oldest := next(iter(questions))].asked > FORGET_AFTER_SECONDS:
            self._unwatch(oldest, questions.pop(oldest).key)
        return True

    def _unwatch(self, watcher: str, key: Hashable) -> None:
        if job := self._jobs.get(key):
            job.watchers.pop(watcher, None)
            if not job.watchers:
                del self._jobs[key]

    def _run_quick(self, job: Job, work: Callable[[], Any]) -> Any:
        self._queueing.discard(job)
        return _run(job.hear, work)

    def _run_heavy(self, job: Job, work: Callable[[], Any]) -> Any:
        """While quick jobs queue it mostly rests, since it would take every core."""
        resumed = time.monotonic()

        def hear_politely(activity: str, done: float | None) -> None:
            nonlocal resumed
            job.hear(activity, done)
            if self._queueing:
                worked = time.monotonic() - resumed
                time.sleep(min(RESTS_PER_WORK * worked, LONGEST_REST_SECONDS))
            resumed = time.monotonic()

        return _run(hear_politely, work)


def _run(hear: Listener, work: Callable[[], Any]) -> Any:
    with watch(hear):
        hear("Starting", None)
        return work()
