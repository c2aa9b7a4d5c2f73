"""What one run is asked to do, and what it has done."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path

from relgrams.annotation.annotate import fetch_models
from relgrams.annotation.fetching import pinned
from relgrams.corpus.sources import Given, given_path
from relgrams.errors import RelgramsError
from relgrams.expectations.own import load_suites
from relgrams.settings import Settings
from relgrams.store.layout import Store

TROUBLES_TOLD = 5


class Job:
    """A run's request, checked as far as it can be before any work."""

    # Prefect records the `__dict__` of a flow's parameter, and here that would list every file, secrets and all.
    __slots__ = ("given", "models", "period", "redo", "settings", "source_names", "store", "tally")

    def __init__(
        self,
        data: str | Path,
        settings: Settings,
        paths: Sequence[str] | None = None,
        *,
        stable_ids: bool = False,
        period: tuple[date, date] | None = None,
        redo: Collection[str] = (),
        demo: bool = False,
    ) -> None:
        """With `paths` None, the run reads the sources in the settings."""
        if paths is None and not settings.sources:
            raise RelgramsError(
                "There is nothing to read. Give a PATH, or add a source: `relgrams init` shows how."
            )
        if period and period[0] > period[1]:
            raise RelgramsError(f"The first date, {period[0]}, is after the last, {period[1]}.")
        self.tally = Tally()
        self.given: list[list[Given]] = []
        for path in paths or ():
            try:
                self.given.append(given_path(path, settings, stable_ids=stable_ids))
            except RelgramsError as error:
                self.tally.unread.append(str(error))
        if paths and not self.given:
            raise RelgramsError(" ".join(self.tally.troubles()))
        load_suites(settings.publish.expectations)
        self.source_names = list(settings.sources) if paths is None else []
        self.period = period
        self.redo = set(redo)
        # Resolved once, so that no two workers can meet different revisions of a model.
        self.settings = settings = settings.model_copy(update={"models": pinned(settings.models)})
        self.models = {"models": fetch_models(settings.models)}
        """The name and version of each model, under the section of the settings that chooses it."""
        self.store = Store(data).create(demo=demo)


class Tally:
    """What a run has done so far."""

    def __init__(self) -> None:
        self.unread: list[str] = []
        """Why each source or file that could not be read was passed over."""
        self.files_read: list[str] = []
        """The files that were new or changed."""
        self.built: Counter[str] = Counter()
        self.reused: Counter[str] = Counter()
        self.fitted: dict[str, int] = {}
        """The stages that were fitted anew, each with the number of articles in its sample."""
        self.stages: dict[str, None] = {}
        """The stages met so far, in order."""

    def troubles(self) -> list[str]:
        """The first few of `unread`. The run's log has them all."""
        others = len(self.unread) - TROUBLES_TOLD
        return self.unread[:TROUBLES_TOLD] + [f"Nor were {others:,} more; the run's log names them."] * (
            others > 0
        )

    def note(self, stage: str, *, built: bool) -> None:
        self.stages[stage] = None
        (self.built if built else self.reused)[stage] += 1
