"""`relgrams.discover`: the world of a caller's own mentions."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.ids import content_id
from relgrams.schemas.world import CHECK_RATES, NAME_ARTICLES
from relgrams.world import model
from relgrams.world.diagnostics import diagnose
from relgrams.world.notation import read_path
from relgrams.world.paper.fitting import assign
from relgrams.world.senses import PREDICATE, with_senses
from relgrams.world.settings import WorldSettings
from relgrams.world.statements import names_with_articles
from relgrams.world.summary import summarize

PRIOR = 0.95
"""The chance that a caller's mention is read rightly, unless it has a `confidence`."""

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
    "confidence": pl.lit(PRIOR, pl.Float64),
}
_INFERRED = ("relation_id", "reversed", "fact_id", "probability", "arg1_id", "arg2_id", "stated")


@dataclass(frozen=True, repr=False)
class World:
    """Frames with the columns of the release's tables of the same names."""

    mentions: pl.DataFrame
    """The input, in its order, with `relation_id`, `reversed`, `fact_id`, `probability`, `arg1_id`, `arg2_id` and
    `stated`, which is false where the mention is more likely misread than not."""
    entities: pl.DataFrame
    """`entity_id`, `name`, `type` and `mentions`. Each name is an entity."""
    relations: pl.DataFrame
    relation_phrases: pl.DataFrame
    facts: pl.DataFrame
    rules: pl.DataFrame
    implied_facts: pl.DataFrame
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
    checkpoints: str | Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> World:
    """Infer relations, facts and rules from a frame of `arg1`, `path` (any string) and `arg2`.

    These columns are used if present: `arg1_type`, `arg2_type`, `doc_id`, `sentence_no`, `date`, `negated`,
    `hedged`, `attribution` and `confidence`. The order of the rows changes nothing. `workers`, `progress` and
    `checkpoints`, a folder from which an interrupted call resumes, serve the paper's model, which is the slow one.
    """
    settings = settings or WorldSettings()
    given = mentions.collect() if isinstance(mentions, pl.LazyFrame) else pl.DataFrame(mentions)
    rows = _as_mentions(_checked(given), settings)
    if settings.is_paper:
        folder = Path(checkpoints) if checkpoints else None
        rows, traces = assign(
            rows,
            settings,
            seed=seed,
            workers=workers or pl.thread_pool_size(),
            checkpoints=folder,
            progress=progress,
        )
        rows = model.with_fact_ids(rows.lazy().with_columns(reversed=False)).collect()
        check_rates = CHECK_RATES.empty()
    else:
        fit = model.fit(rows, settings, seed)
        rows = model.with_relations(rows.lazy(), fit.senses.lazy()).collect()
        check_rates, traces = fit.check_rates, fit.chain_traces
    entities = _entities(rows)
    tables = summarize(
        rows.lazy(), check_rates, names_with_articles(entities.lazy(), NAME_ARTICLES.empty().lazy()), settings
    )
    inferred = rows.sort("row").with_columns(
        arg1_id=pl.when("inverted").then("arg2_id").otherwise("arg1_id"),
        arg2_id=pl.when("inverted").then("arg1_id").otherwise("arg2_id"),
        reversed=pl.col("reversed") ^ pl.col("inverted"),
        stated=(pl.col("probability") >= 0.5) | settings.is_paper,
    )
    return World(
        mentions=given.with_columns(inferred.select(_INFERRED)),
        entities=entities,
        chain_traces=traces,
        chain_diagnostics=diagnose(traces),
        **tables,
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
        rows = given.select(columns)
    except pl.exceptions.PolarsError as error:
        raise RelgramsError(
            f"A column of the mentions has the wrong type: {str(error).splitlines()[0]}"
        ) from error
    if not rows["confidence"].is_between(0, 1).all():
        raise RelgramsError(
            "The mentions' confidence must lie between 0 and 1. Mend that column, or drop it."
        )
    return rows


def _as_mentions(rows: pl.DataFrame, settings: WorldSettings) -> pl.DataFrame:
    """The rows with the columns that the pipeline's mentions have, each turned to start from its subject."""
    rows = rows.with_row_index("row").sort(*_REQUIRED, *_OPTIONAL, "row").with_row_index("pair_no")
    rows = rows.join(_meanings(rows["path"].unique(), settings), on="path")
    turned = [
        pl.when("inverted").then(f"{other}{suffix}").otherwise(f"{own}{suffix}").alias(f"{own}{suffix}")
        for own, other in (("arg1", "arg2"), ("arg2", "arg1"))
        for suffix in ("", "_type")
    ]
    mentions = (
        rows.lazy()
        .with_columns(turned)
        .with_columns(
            arg1_id=content_id("arg1"),
            arg2_id=content_id("arg2"),
            passage="pair_no",
            arg2_country=False,
            disputed=False,
            probability="confidence",
            **dict.fromkeys(("complement", "tense"), pl.lit(None, pl.String)),
            **dict.fromkeys(("date_from", "date_to"), pl.lit(None, pl.Date)),
        )
    )
    return with_senses(mentions, back_off=settings.sharing).collect()


def _meanings(paths: pl.Series, settings: WorldSettings) -> pl.DataFrame:
    """To the paper's model a path is only a symbol."""
    found = []
    for path in paths:
        predicate, wording, inverted = read_path(path)
        parts = {name: value or None for name, value in predicate._asdict().items()}
        if settings.is_paper:
            found.append(
                parts | {"path": path, "phrase": path, "form": "active", "wording": path, "inverted": False}
            )
        else:
            found.append(
                parts | {"path": path, "phrase": predicate.phrase, "wording": wording, "inverted": inverted}
            )
    return pl.DataFrame(
        found, schema=dict.fromkeys(["path", "wording", *PREDICATE], pl.String) | {"inverted": pl.Boolean}
    )


def _entities(mentions: pl.DataFrame) -> pl.DataFrame:
    uses = pl.concat(
        mentions.select(entity_id=f"{arg}_id", name=arg, type=f"{arg}_type") for arg in ("arg1", "arg2")
    )
    return (
        uses.group_by("entity_id", "name")
        .agg(pl.col("type").mode().min(), mentions=pl.len().cast(pl.Int64))
        .sort("entity_id")
    )
