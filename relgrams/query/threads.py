"""Independent queries run side by side. Polars lets go of Python's lock, but small queries keep to one core each."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any


def side_by_side(*calls: Callable[[], Any]) -> list[Any]:
    """What each returns. The first runs on this thread, and all see its context."""
    with ThreadPoolExecutor() as threads:
        running = [threads.submit(copy_context().run, call) for call in calls[1:]]
        return [call() for call in calls[:1]] + [call.result() for call in running]
