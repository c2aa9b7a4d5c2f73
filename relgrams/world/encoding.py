"""From a frame of mentions to the sampler's evidence, with what is needed to put its answers back in words."""

from dataclasses import dataclass, fields

import numpy as np
import polars as pl

from relgrams.world.aliases import is_person, options_of
from relgrams.world.model import Evidence, Floats, Ints, Names
from relgrams.world.settings import WorldSettings
from relgrams.world.vectors import Vectors, name_kinds, phrase_classes
from relgrams.world.wording import Wording, read_path

SUREST = 50.0
"""The greatest odds that a path states something. Even a plain one may be misparsed, which odd types betray."""
FOUNDING = 1000.0
"""About the odds against a phrase having a relation at all. Its pairs share that cost, so a rare one may be surer."""


@dataclass(frozen=True)
class Encoded:
    evidence: Evidence
    wordings: list[Wording]
    """One for each distinct path."""
    mentions: pl.DataFrame
    """For each mention, the fields of its `Wording`, and `referent1` and `referent2` in the sentence's order."""
    referents: pl.DataFrame
    """`doc_id`, `name` and `mentions`."""
    entities: pl.DataFrame
    """`name` and `type`."""


def encode(
    mentions: pl.DataFrame, settings: WorldSettings, vectors: Vectors | None, sentences: pl.LazyFrame | None
) -> Encoded:
    """`mentions` has `doc_id` (which may be null), `arg1`, `path`, `arg2` and both types."""
    ends = pl.concat(mentions.select("doc_id", name=f"arg{n}", type=f"arg{n}_type") for n in (1, 2))
    personal = pl.col("type").is_in([type_ for type_ in ends["type"].unique() if is_person(type_)])
    referents = (
        ends.group_by("doc_id", "name").agg(personal=personal.any(), mentions=pl.len()).sort("doc_id", "name")
    )
    numbered = referents.select("doc_id", "name").with_row_index()
    found = ends.join(numbered, on=["doc_id", "name"], nulls_equal=True, maintain_order="left")
    pairs = found["index"].to_numpy().astype(np.int64).reshape(2, -1).T

    paths = mentions["path"].unique().sort()
    wordings = [read_path(path) for path in paths]
    described = pl.DataFrame(
        {field.name: [getattr(w, field.name) for w in wordings] for field in fields(Wording)}
    )
    described = mentions.select("path", "arg1", "arg2").join(
        described.with_columns(path=paths).with_row_index("wording"), on="path", maintain_order="left"
    )
    turned = described["inverted"].to_numpy() & settings.direction
    names, entities = _names(
        ends, referents, np.where(turned[:, None], pairs[:, ::-1], pairs), settings, vectors, sentences
    )
    nodes = _nodes(described, wordings, settings, vectors)
    return Encoded(
        Evidence(names, nodes, _clarity(described), int(nodes[:, -1].max()) + 1),
        wordings,
        described.select(
            "inverted", "phrase", "text", "copular", referent1=pairs[:, 0], referent2=pairs[:, 1]
        ),
        referents.drop("personal"),
        entities,
    )


def _nodes(
    described: pl.DataFrame, wordings: list[Wording], settings: WorldSettings, vectors: Vectors | None
) -> Ints:
    """Number each mention's class, phrase and path. With no direction, mirror images share nothing."""
    phrases = described.group_by("phrase").agg(pl.len(), pl.col("wording").min())
    phrases = phrases.sort("len", "phrase", descending=[True, False]).with_row_index("phrase_no")
    leaders = phrases["phrase_no"].to_numpy()
    if vectors and settings.sharing:
        leaders = np.array(phrase_classes([wordings[n] for n in phrases["wording"]], vectors))
    phrase = (
        described.join(phrases, on="phrase", maintain_order="left")["phrase_no"].to_numpy().astype(np.int64)
    )
    side = described["inverted"].to_numpy() & (not settings.direction)
    path = described["shape" if settings.direction else "path"].rank("dense").to_numpy() - 1
    return np.column_stack([2 * leaders[phrase] + side, 2 * phrase + side, path]).astype(np.int64)


def _clarity(described: pl.DataFrame) -> Floats:
    pairs = pl.struct("arg1", "arg2").n_unique().over("phrase", "odds").cast(pl.Float64)
    # In a small corpus little can recur, so rarity tells less.
    recurrence = pairs * np.clip(3000 / described.height, 1, 10)
    odds = pl.col("odds").list.get(0) * recurrence ** (2 * pl.col("odds").list.get(1))
    bounded = described.select(odds.clip(1e-5, SUREST * FOUNDING ** (1 / pairs))).to_series().to_numpy()
    return bounded / (1 + bounded)


def _names(
    ends: pl.DataFrame,
    referents: pl.DataFrame,
    pairs: Ints,
    settings: WorldSettings,
    vectors: Vectors | None,
    sentences: pl.LazyFrame | None,
) -> tuple[Names, pl.DataFrame]:
    known = ends.group_by("name").agg(pl.len(), pl.col("type").mode().max())
    known = known.sort("len", "name", descending=[True, False])
    if settings.aliases:
        options = options_of(referents, dict(known.select("name", "type").iter_rows()), sentences)
    else:
        options = referents.select(
            "name", options=pl.concat_list(pl.struct(entity="name", weight=pl.lit(1.0)))
        )
    alike = options.with_columns(usage=pl.struct("name", "options").rank("dense").cast(pl.Int64) - 1)
    listed = alike.unique("usage").sort("usage").explode("options").unnest("options")

    # "German" stands for Germany even if the corpus never names it.
    named = listed.join(known, on="name", maintain_order="left").select("entity", "len", "type")
    entities = pl.concat([known, named.rename({"entity": "name"})]).filter(pl.col("name").is_first_distinct())
    chosen = listed.join(entities.with_row_index(), left_on="entity", right_on="name", maintain_order="left")
    names = Names(
        pairs,
        alike["usage"].to_numpy(),
        listed["usage"].to_numpy(),
        chosen["index"].to_numpy().astype(np.int64),
        listed["weight"].to_numpy(),
        _categories(entities, vectors) if settings.types else np.zeros((entities.height, 2), dtype=np.int64),
    )
    return names, entities.drop("len")


def _categories(entities: pl.DataFrame, vectors: Vectors | None) -> Ints:
    """Each entity's type and kind. People have one kind: their names' vectors tell only of their origins."""
    categories = np.zeros((entities.height, 2), dtype=np.int64)
    for number, type_ in enumerate(entities["type"].unique().sort()):
        rows = (entities["type"] == type_).arg_true()
        names, mentions = (entities[column][rows].to_list() for column in ("name", "len"))
        kinds = name_kinds(names, mentions, vectors) if vectors and not is_person(type_) else 0
        categories[rows, 1] = categories[:, 1].max() + 1 + kinds
        categories[rows, 0] = number
    return categories
