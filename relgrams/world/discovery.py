"""From mentions to a world: the model of Russell et al. (2016), with the extensions that they propose."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.schemas import world as schemas
from relgrams.world.settings import WorldSettings

_REQUIRED = ("arg1", "path", "arg2")
_OPTIONAL = {
    "arg1_type": pl.lit("other"),
    "arg2_type": pl.lit("other"),
    "doc_id": pl.lit(None, pl.String),
    "sentence_no": pl.lit(None, pl.Int32),
    "date": pl.lit(None, pl.Date),
    "negated": pl.lit(False),
    "hedged": pl.lit(False),
    "attribution": pl.lit(None, pl.String),
}
_INFERRED = ("relation_id", "reversed", "probability", "arg1_id", "arg2_id")


@dataclass(frozen=True, repr=False)
class World:
    """Frames with the columns of the release's tables of the same names."""

    mentions: pl.DataFrame
    """The input, in its order, with `relation_id`, `reversed`, `probability`, `arg1_id`, `arg2_id` and `stated`.

    `stated` is false where the wording more likely says nothing. Such a mention has the relation of a stated fact
    that it seems to repeat, or else one that only groups mentions whose names and words are alike.
    """
    entities: pl.DataFrame
    relations: pl.DataFrame
    relation_paths: pl.DataFrame
    relation_links: pl.DataFrame
    facts: pl.DataFrame
    mention_samples: pl.DataFrame
    """`phrase`, `inverted` and `readings`, in the input's order."""
    referents: pl.DataFrame
    similar_words: pl.DataFrame
    chain_traces: pl.DataFrame
    chain_diagnostics: pl.DataFrame

    def __repr__(self) -> str:
        counts = (f"{getattr(self, name).height:,} {name}" for name in ("entities", "relations", "facts"))
        return f"<world of {', '.join(counts)}>"


def discover(
    mentions: Any,
    settings: WorldSettings | None = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    sentences: pl.LazyFrame | None = None,
    checkpoints: str | Path | None = None,
    progress: Callable[[int, int], None] | None = None,
    cluster_unstated: bool = True,
) -> World:
    """Infer entities, relations and facts from a frame of `arg1`, `path` (any string) and `arg2`.

    These columns are used if present: `arg1_type`, `arg2_type`, `doc_id`, `sentence_no`, `date`, `negated`,
    `hedged` and `attribution`. `sentences` (`doc_id`, `text`) shows which full names a document uses. With a
    folder for `checkpoints`, an interrupted call resumes. The order of the rows changes nothing. Without
    `cluster_unstated`, mentions that state nothing are grouped by their types alone, which is quicker.
    """
    # These load Numba and spaCy, which nothing but a run needs.
    from relgrams.world.chains import run_chains
    from relgrams.world.consensus import agree
    from relgrams.world.diagnostics import diagnose, trace_table
    from relgrams.world.encoding import encode
    from relgrams.world.model import Ints
    from relgrams.world.summary import Summary
    from relgrams.world.unstated import group_unstated
    from relgrams.world.vectors import Vectors, similar_words

    settings = settings or WorldSettings()
    given = mentions.collect() if isinstance(mentions, pl.LazyFrame) else pl.DataFrame(mentions)
    rows = _checked(given)
    if rows.is_empty():
        return _empty_world(given)
    # Sorting makes the result independent of the input's order, and keeps a pair's counts in the cache.
    rows = rows.with_row_index("row").sort("arg1", "arg2", "path", *_OPTIONAL, "row")

    uses_vectors = settings.vectors and (settings.sharing or settings.types)
    vectors = Vectors(settings.vectors) if uses_vectors else None
    encoded = encode(rows, settings, vectors, sentences)
    words = similar_words(encoded.wordings, vectors)
    del vectors  # 400 MB, which the chains can use
    chains = run_chains(
        encoded.evidence,
        settings,
        seed=seed,
        workers=workers or pl.thread_pool_size(),
        checkpoints=Path(checkpoints) if checkpoints else None,
        progress=progress,
    )

    def group(unplaced: Ints, types: Ints) -> Ints:
        worded = rows.select("arg1", "arg2", encoded.mentions["phrase"])[unplaced]
        clustered = cluster_unstated and settings.types and settings.vectors
        return group_unstated(worded, types, Vectors(settings.vectors) if clustered else None)

    summary = Summary(rows, encoded, agree(chains, encoded.evidence, group), settings.direction)
    traces = trace_table(chains)
    return World(
        mentions=given.with_columns(summary.mentions.sort("row").select(*_INFERRED, "stated")),
        entities=summary.entities(),
        relations=summary.relations(),
        relation_paths=summary.relation_paths(),
        relation_links=summary.relation_links(),
        facts=summary.facts(),
        mention_samples=summary.mention_samples()
        .select("row", "phrase", "inverted", "readings")
        .sort("row")
        .drop("row"),
        referents=summary.referents(),
        similar_words=words,
        chain_traces=traces,
        chain_diagnostics=diagnose(traces),
    )


def _checked(given: pl.DataFrame) -> pl.DataFrame:
    """The columns that the model reads, in its own types."""
    if missing := [name for name in _REQUIRED if name not in given.columns]:
        raise RelgramsError(
            f"Mentions need the columns arg1, path and arg2. These lack {' and '.join(missing)}."
        )
    for name in _REQUIRED:
        if given[name].null_count():
            row = given[name].is_null().arg_max()
            raise RelgramsError(f"Row {row} of the mentions has no {name}. Drop such rows, or fill them in.")
    defaults = pl.DataFrame().select(**_OPTIONAL).schema
    columns = [pl.col(name).cast(pl.String) for name in _REQUIRED] + [
        (pl.col(name).cast(defaults[name]).fill_null(default) if name in given.columns else default).alias(
            name
        )
        for name, default in _OPTIONAL.items()
    ]
    try:
        return given.select(columns)
    except pl.exceptions.PolarsError as error:
        raise RelgramsError(
            f"A column of the mentions has the wrong type: {str(error).splitlines()[0]}"
        ) from error


def _empty_world(given: pl.DataFrame) -> World:
    tables = {table.name: table.empty() for table in schemas.TABLES}
    inferred = tables["mentions"].select(*_INFERRED).with_columns(stated=pl.lit(True))
    tables["mentions"] = given.with_columns(inferred)
    tables["mention_samples"] = tables["mention_samples"].drop(schemas.MENTION_KEY)
    return World(**tables)
