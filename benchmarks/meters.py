"""The time and peak memory of one job, through each interface. Reads Linux's /proc."""

import re
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow

# The kernel's own count of a child's peak starts from its parent's, so the child reports it.
COMMAND = """import atexit, sys
atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr))
from dashboard.cli import main
main()"""
# A pool must outlive the buffers that came from it.
_POOLS: list[object] = []


class Reading(NamedTuple):
    seconds: float
    megabytes: float


def _seconds(job: Callable[[], Any]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def _megabytes(status: str, name: str) -> float:
    return int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1024


def in_python(job: Callable[[], Any]) -> Reading:
    """The memory is the most that Python, NumPy, Numba and Arrow hold during an untimed run."""
    usual = pyarrow.default_memory_pool()
    _POOLS.append(counted := pyarrow.proxy_memory_pool(usual))
    pyarrow.set_memory_pool(counted)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1] + counted.max_memory()
    tracemalloc.stop()
    pyarrow.set_memory_pool(usual)
    return Reading(_seconds(job), peak / 2**20)


def on_command_line(*arguments: Any) -> Reading:
    """The memory is the whole process's."""
    command = [sys.executable, "-c", COMMAND, *map(str, arguments)]
    start = time.perf_counter()
    status = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return Reading(time.perf_counter() - start, _megabytes(status, "VmHWM"))


def in_browser(action: Callable[[], Any]) -> Reading:
    """The memory is how far that of the server, a child of this process, rose meanwhile."""
    children = Path("/proc/thread-self/children").read_text().split()
    server = next(
        process
        for child in children
        if "--no-browser" in ((process := Path("/proc", child)) / "cmdline").read_text()
    )
    (server / "clear_refs").write_text("5")
    before = _megabytes((server / "status").read_text(), "VmRSS")
    seconds = _seconds(action)
    return Reading(seconds, max(_megabytes((server / "status").read_text(), "VmHWM") - before, 0))
