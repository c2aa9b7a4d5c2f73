"""Telling someone, once, that a run needs them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prefect import get_client
from prefect.blocks.core import Block
from prefect.client.schemas.objects import FlowRun
from prefect.logging import get_logger
from prefect.runtime import flow_run

from relgrams.console import note
from relgrams.errors import RelgramsError
from relgrams.settings import SETTINGS_FILE, load_settings
from relgrams.store.layout import Store
from relgrams.store.settings import BLOCK_NAME

# A run's own process, `serve` and the next run may each find that it ended badly. These tags keep it to one message.
TOLD, UNTOLD = "notified", "notification failed"
STOPPED = "The run was stopped before it finished. The next one redoes none of its finished work."


def remember_block(store: Store, block: str | None) -> None:
    """Keep the name of the block, for the day that the settings cannot be read."""
    store.prefect.mkdir(exist_ok=True)
    (store.prefect / "notify").write_text(block or "")


def find_block(store: Store, config: Path | None = None) -> str | None:
    """`publish.notify`. If the settings are broken, whatever of it can be made out, or else what it last was."""
    with suppress(RelgramsError):
        return load_settings(config).publish.notify
    if block := os.environ.get("RELGRAMS_PUBLISH__NOTIFY"):
        return block
    with suppress(OSError):
        text = Path(config or os.environ.get("RELGRAMS_CONFIG") or SETTINGS_FILE).read_text(
            "utf-8", "replace"
        )
        if found := re.search(rf"""^[^#\n]*\bnotify\s*=\s*["']({BLOCK_NAME})["']""", text, re.MULTILINE):
            return found[1]
    with suppress(OSError):
        return (store.prefect / "notify").read_text() or None
    return None


@contextmanager
def notifying(block: str | None) -> Iterator[None]:
    """Send word if this run fails or is stopped, unless someone cancelled it in the UI."""
    try:
        yield
    except BaseException as error:
        notify(block, explained(error), flow_run.id)
        raise


def explained(error: BaseException) -> str:
    """What to tell of an error. An unforeseen one may quote an article, so its message stays in the run's log."""
    if isinstance(error, RelgramsError | OSError):
        return str(error)
    if isinstance(error, Exception):
        return f"The run failed with an unforeseen {type(error).__name__}. Its log has the details."
    return STOPPED


def notify(block: str | None, message: str, run_id: object = None) -> None:
    """Send `message` about a flow run. A notification that fails is a warning, and hides nothing."""
    if not block:
        return
    try:
        with get_client(sync_client=True) as client:
            run = client.read_flow_run(run_id) if run_id else None  # type: ignore[arg-type]
            if run and not _is_news(run):
                return
            outcome = UNTOLD
            try:
                _send(block, message, run)
                outcome = TOLD
            finally:
                if run:
                    client.update_flow_run(run.id, tags=[*run.tags, outcome])
    except Exception as error:
        # The error's own message may hold the webhook's address, which is a secret.
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"it answered {status}" if status else type(error).__name__
        warning = f"Warning: nobody was notified, since the block {block} (publish.notify) failed: {cause}."
        note(warning)
        if run_id:
            get_logger("flow_runs").warning(warning, extra={"flow_run_id": run_id, "flow_run_name": ""})


def _is_news(run: FlowRun) -> bool:
    cancelled = run.state and (run.state.is_cancelling() or run.state.is_cancelled())
    return not cancelled and {TOLD, UNTOLD}.isdisjoint(run.tags)


def _send(name: str, message: str, run: FlowRun | None) -> None:
    block = Block.load(name, _sync=True)  # type: ignore[call-arg]
    subject = f"relgrams run {run.name} needs attention" if run else "A relgrams run could not start"
    # Most kinds of block keep a failure to themselves unless asked.
    with block.raise_on_failure():  # type: ignore[union-attr]
        block.notify(message, subject=subject)  # type: ignore[union-attr]
