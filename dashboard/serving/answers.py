"""How routes answer the page: at once if the work is quick, else with its progress.

A refusal is an ordinary answer with status 200, since browsers log any other as a fault.
"""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from typing import Any

import orjson
from flask import Response, request

from algorithms import CancelledError, GraphError, SettingError
from algorithms.kernels import is_compiling
from dashboard.serving.jobs import Jobs

PATIENCE_SECONDS = 0.3
COMPILING = "Compiling the fast code. This happens once, on the first start"

log = logging.getLogger(__name__)


def answer(state: str, **parts: Any) -> Response:
    """Bytes among the parts are JSON already."""
    ready = {
        key: orjson.Fragment(value) if isinstance(value, bytes) else value
        for key, value in parts.items()
    }
    return Response(orjson.dumps({"state": state, **ready}), mimetype="application/json")


def refusal(error: Exception) -> Response:
    return answer("error", message=str(error))


def asked_address() -> dict[str, str]:
    return {str(key): str(value) for key, value in dict(request.get_json()["address"]).items()}


def in_background(
    jobs: Jobs, key: Hashable, work: Callable[[], dict[str, Any]], *, heavy: bool = False
) -> Response:
    """Answer with the work's parts or its progress. The page asks again until it is ready."""
    asked = request.get_json()
    watcher, ticket = str(asked["watcher"])[:80], int(asked["ticket"])
    job = jobs.ask(watcher, ticket, key, work, heavy=heavy)
    if job is None:
        return answer("replaced")
    if not wait([job.future], PATIENCE_SECONDS).done:
        if is_compiling():
            return answer("working", activity=COMPILING, done=None)
        return answer("working", activity=job.activity, done=job.done)
    jobs.leave(watcher, ticket)
    try:
        return answer("ready", **job.future.result())
    except CancelledError:
        return answer("working", activity="Starting again", done=None)
    except (GraphError, SettingError) as error:
        return refusal(error)
    except MemoryError:
        return answer("error", message="There is not enough memory for this. Try a smaller graph.")
    except Exception:
        log.exception("A job failed: %r", key)
        return answer("error", message="Communiscope failed on this. Its terminal has the details.")
