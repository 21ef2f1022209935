"""Progress reports from long work, which are also the points where it can be cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def watch(listener: Listener) -> Iterator[None]:
    """Send this thread's reports to `listener(activity, share done or None)`.

    The listener stops the work by raising `CancelledError`.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def listener() -> Listener:
    """Where reports go now, for work that words its parts' reports anew."""
    return _listener.get() or (lambda *_: None)


def report(activity: str, done: float | None = None) -> None:
    """Say what is going on. Long loops call this several times a second."""
    if hear := _listener.get():
        hear(activity, None if done is None else float(done))
