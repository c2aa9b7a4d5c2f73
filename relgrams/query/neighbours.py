"""What follows, precedes or accompanies a pattern: the paper's Table 1."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.grams.counts import Counts
from relgrams.grams.levels import ARGUMENTS, PARTS, TYPED_PARTS, at_level, generalize, in_words, level_of
from relgrams.grams.paper import equation_1
from relgrams.grams.patterns import Pattern, matching, near_matches, parse_pattern, resolve
from relgrams.grams.vocabulary import describe
from relgrams.query.relevance import with_relevance
from relgrams.release.tables import Tables, rows_of
from relgrams.schemas.grams import TUPLE_EXAMPLES

log = logging.getLogger(__name__)

STEPS = {"after": (1,), "before": (-1,), "around": (1, -1)}
STORED = {1: ("bigram_counts", "first", "second"), -1: ("preceding_counts", "second", "first")}
EXAMPLE_ARTICLES = 500
"""Values and examples come from the pattern's windows in so many articles."""
RANKINGS = ("relevance", "probability", "association")
COLUMNS = (
    *("tuple", *PARTS, "level", *RANKINGS, "count", "documents"),
    *(
        "arg1_values",
        "arg2_values",
        "example",
        "doc_id",
        "sentence_no",
        "tuple_id",
        "given",
        "given_count",
        "k",
        "beside",
    ),
)


class UnknownTuple(RelgramsError):
    """A pattern that the corpus never has. `matches` holds the nearest tuples that it does have."""

    def __init__(self, text: str, matches: pl.DataFrame) -> None:
        listed = "".join(
            f"\n  {words}  {count:,}" for words, count in matches.select("tuple", "count").rows()
        )
        advice = f"Near matches, with their counts:{listed}" if listed else "It has no counted tuples at all."
        super().__init__(f"The corpus never has {parse_pattern(text)}. {advice}")
        self.matches = matches


@dataclass(frozen=True)
class Question:
    """The arguments of `GramQueries.next`."""

    text: str
    direction: str
    by: str
    k: int
    top: int
    level: str | None
    recount: bool
    examples: bool
    events: bool
    delta: float


@dataclass(frozen=True)
class Windows:
    """Occurrences of a pattern, and the extractions beside each `anchor`."""

    anchors: pl.DataFrame
    rows: pl.DataFrame


@dataclass(frozen=True)
class Found:
    """A pattern's occurrences, and each neighbour's `count`, `documents` and `own_count` on each side."""

    given: int
    sides: list[pl.DataFrame]
    windows: Windows | None = None
    """All of them, if they were counted afresh."""


def neighbours(tables: Tables, question: Question) -> pl.DataFrame:
    """The top neighbours of a pattern, from the stored counts where those can answer."""
    pattern, tuple_id, count = identify(tables, question.text)
    level = level_of(pattern.arg1, pattern.arg2)
    group = next((group for group in tables.settings["grams"]["level_groups"] if level in group), ())
    levels = [question.level] if question.level else list(group or [level])
    if tuple_id is None and not question.level:
        levels = ["word_any", "any_word"]
    # Most of a rare pattern's pairs are pruned, and its windows are all read for their examples anyway.
    rare = question.by == "relevance" and count <= EXAMPLE_ARTICLES
    afresh = rare or question.recount or tables.narrowed or not set(levels) <= set(group)
    found = None if afresh or tuple_id is None else _stored(tables, tuple_id, count, question)
    if found is None or not any(side.height for side in found.sides):
        found = _recounted(tables, pattern, levels, question)
    if not found.given and not tables.narrowed:
        raise _unknown(tables, question.text)
    scored = _scored(Counts(tables.table, question.k), found, levels, question)
    windows = found.windows or _windows(tables, pattern, question, EXAMPLE_ARTICLES)
    rows = _ranked(tables, scored, windows, levels, question)
    if scored.is_empty():
        where = " in the chosen articles" if tables.narrowed else ""
        log.warning(
            "%s occurs %d times%s, with no tuple %s it.", pattern, found.given, where, question.direction
        )
    elif rows.is_empty():
        log.warning("No event comes %s it. Without `events`, all that does is listed.", question.direction)
    return (
        _with_examples(tables, rows, question.examples)
        .with_columns(
            tuple=in_words(),
            given=pl.lit(str(pattern)),
            given_count=pl.lit(found.given, pl.Int64),
            k=question.k,
        )
        .select(COLUMNS)
    )


def identify(tables: Tables, text: str) -> tuple[Pattern, int | None, int]:
    """The pattern as the corpus has it, with its id and count. One with no relation has neither."""
    typed = parse_pattern(text)
    if typed.rel is None:
        if typed.arg1 is None and typed.arg2 is None:
            raise RelgramsError('A pattern needs a relation or an argument, as in "bomb; explode; ?".')
        return typed, None, 0
    known = resolve(text, tables.table("unigram_counts"))
    if known.is_empty():
        raise _unknown(tables, text)
    pattern = Pattern(*known.select(PARTS).row(0))
    if known["cuts"].item():
        log.warning("The corpus never has %s; this is %s.", typed, pattern)
    return pattern, known["tuple_id"].item(), known["count"].item()


def _unknown(tables: Tables, text: str) -> UnknownTuple:
    return UnknownTuple(text, near_matches(text, tables.table("tuples"), tables.table("unigram_counts")))


def _stored(tables: Tables, tuple_id: int, count: int, question: Question) -> Found:
    sides = []
    for name, own, other in map(STORED.__getitem__, STEPS[question.direction]):
        rows = tables.table(name).filter(pl.col(f"{own}_id") == tuple_id, pl.col("k") <= question.k)
        side = rows.group_by(tuple_id=f"{other}_id").agg(
            pl.max("count", "documents"), own_count=pl.max(f"{other}_count")
        )
        if question.level:
            side = side.join(
                tables.table("tuple_examples").filter(level=question.level), on="tuple_id", how="semi"
            )
        sides.append(side.collect())
    return Found(count, sides)


def _windows(
    tables: Tables, pattern: Pattern, question: Question, most_articles: int | None = None
) -> Windows:
    """The pattern's windows in `extractions`: in all its articles, or in those with the least ids, which are hashes."""
    anchors = occurrences(tables, pattern, question.text, ["doc_id", "position", "verb"]).collect()
    articles = anchors["doc_id"].unique().sort().slice(0, most_articles)
    anchors = rows_of(anchors.lazy(), articles).collect().with_row_index("anchor")
    offsets = pl.DataFrame(
        {"offset": [s * d for s in STEPS[question.direction] for d in range(1, question.k + 1)]}
    )
    places = (
        anchors.drop("verb")
        .join(offsets, how="cross")
        .with_columns(pl.col("position") + pl.col("offset").cast(pl.Int32))
    )
    columns = [
        "doc_id",
        "sentence_no",
        "position",
        "confidence",
        "verb",
        "arg1_kind",
        "arg2_kind",
        *TYPED_PARTS,
    ]
    rows = tables.rows("extractions", articles, columns).join(places.lazy(), on=["doc_id", "position"])
    return Windows(anchors, rows.collect())


def _recounted(tables: Tables, pattern: Pattern, levels: Sequence[str], question: Question) -> Found:
    """Count the pattern's windows afresh, with nothing pruned."""
    windows = _windows(tables, pattern, question)
    counts = (
        generalize(windows.rows, levels)
        .group_by("tuple_id", side=pl.col("offset").sign())
        .agg(
            count=pl.col("anchor").n_unique().cast(pl.Int64),
            documents=pl.col("doc_id").n_unique().cast(pl.Int64),
        )
    )
    totals = rows_of(tables.table("unigram_counts"), counts["tuple_id"]).select("tuple_id", own_count="count")
    return Found(windows.anchors.height, [counts.drop("side").join(totals.collect(), on="tuple_id")], windows)


def occurrences(tables: Tables, pattern: Pattern, text: str, columns: Sequence[str]) -> pl.LazyFrame:
    """These columns of the counted extractions that fit the `pattern` which `identify` made of `text`."""
    rows = tables.table("extractions")
    if pattern.rel is not None:
        needed = list(dict.fromkeys([*columns, "position", *TYPED_PARTS]))
        rows = tables.rows("extractions", pl.Series("rel", [pattern.rel]), needed)
    forms = rows.drop_nulls("position").with_columns(
        *at_level(level_of(pattern.arg1, pattern.arg2)), words=pl.struct(ARGUMENTS)
    )
    exact = pl.all_horizontal(
        pl.col(part).eq_missing(word) for part, word in zip(PARTS, pattern, strict=True)
    )
    fitting = forms.filter(matching(text) if pattern.rel is None else exact)
    return fitting.with_columns(pl.col("words").struct.unnest()).select(columns)


def _scored(counts: Counts, found: Found, levels: Sequence[str], question: Question) -> pl.DataFrame:
    """Each neighbour with its `probability` and `association`.

    Association is log2((documents + 1) / (expected + 1)), where `expected` is the count that chance would give.
    Documents rather than occurrences, and the added 1, keep one article or one accident from topping the list.
    """
    chances = found.given * len(STEPS[question.direction])
    vocabulary = sum(counts.size(level)[0] for level in levels)
    share = pl.col("own_count") / max(counts.size("any_any")[1], 1)
    expected = found.given * (1 - (1 - share) ** question.k)
    merged = (
        pl.concat(found.sides).group_by("tuple_id").agg(pl.sum("count"), pl.max("documents", "own_count"))
    )
    return merged.with_columns(
        probability=equation_1(pl.col("count"), chances, vocabulary, question.delta),
        association=((pl.col("documents") + 1) / (expected + 1)).log(2),
    )


def _ranked(
    tables: Tables, scored: pl.DataFrame, windows: Windows, levels: Sequence[str], question: Question
) -> pl.DataFrame:
    """The top neighbours, each with the values and the example that it has beside the pattern.

    One that the `windows` lack, since they are a sample, has those of the whole corpus.
    """
    beside = windows.rows.unique(["doc_id", "position"])
    rows = with_relevance(tables, scored, generalize(beside, levels), windows.anchors["verb"])
    order = list(dict.fromkeys([question.by, *RANKINGS, "tuple_id"]))
    rows = rows.sort(order, descending=True)
    if question.events:
        rows = rows.filter("tells_an_event")
    if question.by == "relevance":
        rows = _informative(rows)
    rows = rows.head(question.top)
    details = describe(beside, levels).select(TUPLE_EXAMPLES.schema.names()).with_columns(beside=True)
    if len(missing := rows.join(details, on="tuple_id", how="anti")["tuple_id"]):
        elsewhere = rows_of(tables.table("tuple_examples"), missing).with_columns(beside=False)
        details = pl.concat([details, elsewhere.collect()], how="vertical_relaxed")
    return rows.join(details, on="tuple_id", how="left", maintain_order="left")


def _informative(rows: pl.DataFrame) -> pl.DataFrame:
    """The related events, one row a verb. Failing those, any repeated event; failing that, whatever there is."""
    for wanted in (pl.col("relevance") > 0, pl.col("documents") > 1):
        if (events := rows.filter("tells_an_event", wanted)).height:
            return events.unique("verb", keep="first", maintain_order=True)
    if rows.height:
        log.warning("No related event was found, so these are only the likeliest tuples.")
    return rows


def _with_examples(tables: Tables, rows: pl.DataFrame, examples: bool) -> pl.DataFrame:
    if not examples:
        return rows.with_columns(example=pl.lit(None, pl.String))
    sentences = tables.rows("sentences", rows["doc_id"], ["doc_id", "sentence_no", "text"])
    return rows.join(
        sentences.rename({"text": "example"}).collect(),
        on=["doc_id", "sentence_no"],
        how="left",
        maintain_order="left",
    )
