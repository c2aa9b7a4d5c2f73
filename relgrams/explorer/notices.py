"""What a query warns of, such as a misspelt name put right, caught so that the page can say it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_caught: ContextVar[list[str]] = ContextVar("caught")


class _Catcher(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        caught = _caught.get([])
        if record.getMessage() not in caught:
            caught.append(record.getMessage())


logging.getLogger("relgrams.query").addHandler(_Catcher(logging.WARNING))


@contextmanager
def catching() -> Iterator[list[str]]:
    """The warnings of this request alone, though others run beside it."""
    caught: list[str] = []
    token = _caught.set(caught)
    try:
        yield caught
    finally:
        _caught.reset(token)
