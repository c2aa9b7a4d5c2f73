"""A stage's progress, as a bar on the terminal and an artifact in the Prefect UI."""

import sys
import time
from contextvars import copy_context
from threading import Lock
from typing import Any, Self

from prefect.artifacts import create_progress_artifact, update_progress_artifact
from tqdm import tqdm

# A log file, and the Prefect server, get a line this often.
QUIET_SECONDS = 15


class Progress:
    """Shows rate and time left while a stage works, then one line with its time."""

    def __init__(self, name: str, unit: str = "steps", total: int | None = None) -> None:
        self.terminal = sys.stderr.isatty()
        self.bar = tqdm(
            desc=name.replace("_", " "),
            total=total,
            unit=f" {unit}",
            leave=False,
            delay=0.2,
            smoothing=0.05,
            disable=False,
            mininterval=0.2 if self.terminal else QUIET_SECONDS,
            file=sys.stderr if self.terminal else _Lines(),
        )
        self.artifact: Any = None
        # A stage may report from threads of its own, which know nothing of the Prefect run.
        self.context, self.lock = copy_context(), Lock()
        self.started = self.reported = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.bar.close()
        seconds = time.monotonic() - self.started
        if not failure:
            print(f"{self.bar.desc}: done in {seconds:.1f} s", file=sys.stderr)
            if self.artifact:
                self._report(100)

    def __call__(self, done: int, total: int) -> None:
        with self.lock:
            if not self.bar.n:  # loading and compiling came first, and say nothing of the time left
                self.bar.unpause()
            self.bar.total = total
            self.context.run(self.advance, done - self.bar.n)

    def advance(self, count: int) -> None:
        self.bar.update(count)
        if self.bar.total and (not self.artifact or time.monotonic() - self.reported > QUIET_SECONDS):
            self._report(min(100, 100 * self.bar.n / self.bar.total))

    def _report(self, percent: float) -> None:
        self.reported = time.monotonic()
        if self.artifact:
            update_progress_artifact(self.artifact, percent)
        else:
            self.artifact = create_progress_artifact(percent, description=self.bar.desc)


class _Lines:
    """Gives each state of a bar a line of its own, since a log file cannot redraw one."""

    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr)

    def flush(self) -> None:
        sys.stderr.flush()
