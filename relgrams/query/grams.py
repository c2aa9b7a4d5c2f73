"""Queries of the Rel-grams database and its language model."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import Day, check_choice, row_limit
from relgrams.query.filters import Filterable
from relgrams.schemas.grams import LEVELS

if TYPE_CHECKING:
    from relgrams.grams.scoring import LanguageModel
    from relgrams.query.batches import Batch, Texts
    from relgrams.settings import Settings


class GramQueries(Filterable):
    """What follows a tuple, and how expected a text is."""

    def next(
        self,
        pattern: str,
        *,
        direction: str = "after",
        by: str = "relevance",
        k: int | None = None,
        top: int = 20,
        level: str | None = None,
        since: Day = None,
        until: Day = None,
        recount: bool = False,
        examples: bool = True,
        events: bool = False,
        delta: float | None = None,
    ) -> pl.DataFrame:
        """The `top` tuples that come `after`, `before` or `around` a pattern such as "Bombs; exploded; ?".

        They are within `k` tuples of it (by default the whole window), and of the pattern's own group of levels
        unless a `level` is named. They are ranked `by` relevance, which gives related events, one row a verb; by
        probability (equation 1, with `delta`); or by association. Values and examples come from beside the pattern.
        `since` and `until` are inclusive. With `recount`, as under a filter, the pattern's windows are counted afresh
        and nothing is pruned. With `events`, verbs that report or say little (say, be, have) are left out of any
        ranking, and so is the pattern's own.

        A pattern that the corpus never has raises `UnknownTuple`, which lists near matches.
        """
        from relgrams.query.neighbours import RANKINGS, STEPS, NextQuery, neighbours

        check_choice("direction", direction, STEPS)
        check_choice("by", by, RANKINGS)
        check_choice("level", level or "concrete", LEVELS)
        query = NextQuery(
            pattern,
            direction,
            by,
            self._k(k),
            row_limit(top),
            level,
            recount,
            examples,
            events,
            _delta(delta),
        )
        return neighbours(self.where(since=since, until=until), query)

    def score(
        self,
        texts: "Texts",
        *,
        model: str = "fitted",
        k: int | None = None,
        delta: float | None = None,
        back_off: bool = True,
        settings: "Settings | None" = None,
    ) -> pl.DataFrame:
        """One row a document: its `coherence`, its `log_likelihood` a tuple, and its `least_expected` sentences.

        A string is a text, and a `Path` a file or folder. Higher is more coherent; one sentence alone has no
        coherence. `model="paper"` is equations 1 to 3, which `k`, `delta` and `back_off` belong to. `settings`
        say how files are read and which models parse them.
        """
        language = self._language_model(model, k, delta, back_off)
        rows = pl.concat(
            documents.join(language.score(*read), on="doc_id", how="left", maintain_order="left")
            for documents, *read, _ in self._read(texts, settings)
        )
        return rows.drop("doc_id").with_columns(pl.col("sentences", "tuples").fill_null(0))

    def order(self, text: str | Iterable[str], *, settings: "Settings | None" = None) -> pl.DataFrame:
        """The sentences of a text, or a list of sentences, in their likeliest order.

        `sentence_no` is the place that each had, and `rank` the place that it gets, both from 0.
        """
        language = self._language_model()
        given = [text] if isinstance(text, str) else list(text)
        _, sentences, extractions, _ = map(pl.concat, zip(*self._read(given, settings), strict=True))
        if not isinstance(text, str):
            # Each item moves as a whole, however many sentences the parser finds in it.
            items = pl.DataFrame({"text": given}, {"text": pl.String}).fill_null("").with_row_index("doc_id")
            whole = {"doc_id": pl.col("doc_id").cast(pl.String), "sentence_no": pl.lit(0, pl.Int32)}
            sentences, extractions = items.with_columns(**whole), extractions.with_columns(**whole)
        numbered = sentences.select(sentence_no=pl.int_range(pl.len()), text="text")
        return numbered[language.order(sentences, extractions)].select(
            pl.int_range(pl.len()).alias("rank"), pl.all()
        )

    def extract(
        self,
        texts: "Texts",
        *,
        model: str = "fitted",
        k: int | None = None,
        delta: float | None = None,
        back_off: bool = True,
        settings: "Settings | None" = None,
    ) -> pl.DataFrame:
        """The rows of `relgrams.extract`, with each tuple's `probability` after the tuples before it.

        `lift` is how many times likelier that context makes it. Both are null for a row with no `position`.
        """
        language = self._language_model(model, k, delta, back_off)
        return pl.concat(language.expectations(batch.extractions) for batch in self._read(texts, settings))

    def _k(self, k: int | None) -> int:
        window: int = self.settings["grams"]["window"]
        if k is not None and not 1 <= k <= window:
            raise RelgramsError(f"k must be from 1 to {window}, this release's grams.window, not {k}.")
        return k or window

    def _language_model(
        self, name: str = "fitted", k: int | None = None, delta: float | None = None, back_off: bool = True
    ) -> "LanguageModel":
        from relgrams.grams.counts import Counts
        from relgrams.grams.paper import TEST_WINDOW
        from relgrams.grams.scoring import MODELS, LanguageModel

        check_choice("model", name, MODELS)
        if name != "paper" and (k is not None or delta is not None or not back_off):
            raise RelgramsError(
                "k, delta and back-off belong to the paper's model. Choose the model `paper`."
            )
        window = self._k(None)
        distance = min(TEST_WINDOW, window) if k is None else self._k(k)
        return LanguageModel(Counts(self.whole), name, distance, _delta(delta), back_off)

    def _read(self, texts: "Texts", settings: "Settings | None") -> "Iterator[Batch]":
        from relgrams.query.batches import read_batches

        return read_batches(texts, settings, self.settings)


def _delta(delta: float | None) -> float:
    from relgrams.grams.paper import DELTA

    if delta is not None and not 0 < delta < float("inf"):
        raise RelgramsError(f"delta must be above 0, not {delta}.")
    return delta or DELTA
