"""Joining a template's open slots into roles.

A cell is one place of one verb, filled by one family of types, so a slot that mixes types is already split. The
common cells of a family are joined while the same things fill them in an article, or the same words anywhere.
Each rarer cell then goes to the role that it most resembles, or to none.
"""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.templates.predicates import CLAUSE, DURATION, OBJECT, SUBJECT, TIME

Matrix = npt.NDArray[np.float64]

CELL = ("template_id", "verb", "place", "family")
ACTOR, ARTIFACT, LOCATION, ABSTRACT = "actor", "artifact", "location", "other"
FAMILIES = {
    **dict.fromkeys(("building", "vehicle", "device", "artifact"), ARTIFACT),
    **dict.fromkeys(("event", "message", "other"), ABSTRACT),
}
LOCATING = ("in", "at", "near", "on", "outside", "inside", "across", "throughout")

COMMON_SHARE = 0.01
"""A cell is common if it is filled in this share of the template's stories, and in two."""

# Likeness is the cosine of two cells' words, plus that of their referents, plus a bonus for one place. These were
# set on MUC-4's `dev` and by reading the demo's roles. A bonus of 0.2, or names at 0.9, cost 1.5 of F1 by joining
# attackers with officials; names at 0.5 left the winner, loser and scorer of a match as three roles.
NAME_WEIGHT = 0.65
SAME_PLACE_BONUS = 0.1
JOIN_LIKENESS = 0.45
ATTACH_LIKENESS = 0.3
RIVALRY = 0.05
"""Two cells that share a clause in more than this share of the rarer one's stories are never one role."""


def with_families(arguments: pl.DataFrame) -> pl.DataFrame:
    """The arguments that can fill a role, with the `family` of their type."""
    kind, place, type_ = pl.col("kind"), pl.col("place"), pl.col("type")
    # A name of no known type, or a country that does something, is most often a person or a body of people.
    unknown = (type_ == "other") & ~place.is_in(LOCATING)
    acts = type_.is_in(["person", "organization"]) | ((kind == "name") & (unknown | (place == SUBJECT)))
    locates = (type_ == "place") & place.is_in(LOCATING)
    family = pl.when(acts).then(pl.lit(ACTOR)).when(locates).then(pl.lit(LOCATION))
    family = family.when((type_ == TIME) & (place != TIME)).then(pl.lit(DURATION))
    return arguments.filter(kind != "pronoun", type_ != "quality").with_columns(
        family=family.otherwise(type_.replace(FAMILIES))
    )


def join_cells(fillers: pl.DataFrame) -> pl.DataFrame:
    """The cells that have a `role`, a number, with their `stories` and the family that each `joins`.

    `fillers` has `family` and `story`.
    """
    stories = pl.col("story").n_unique()
    cells = (
        fillers.group_by(CELL)
        .agg(stories=stories, people=(pl.col("type") == "person").mean())
        .with_columns(joins=pl.when(_stands_for_a_building()).then(pl.lit(ARTIFACT)).otherwise("family"))
        .with_columns(cell=pl.struct(*CELL[:3], "joins").rank("dense").cast(pl.Int64) - 1)
        .with_columns(group=pl.min("cell").over("template_id", "joins"))
    )
    least = fillers.group_by("template_id").agg(least=(COMMON_SHARE * stories).clip(2))
    pooled = (
        cells.group_by("template_id", "group", "cell", "place", "joins")
        .agg(pl.sum("stories"))
        .join(least, on="template_id")
        .with_columns(common=pl.col("stories") >= pl.col("least"))
        .sort("cell")
    )
    # An event has one date and one location, whatever verb they come with.
    single = pl.col("joins").is_in([TIME, LOCATION])
    roles = pooled.select(pl.when(single).then("group").otherwise(-1)).to_series().to_numpy(writable=True)
    contested = pooled.filter(~single, pl.col("common").any().over("group"))
    filled = fillers.join(cells.join(contested, on="cell", how="semi"), on=CELL)
    things = filled.drop_nulls("referent").select("group", "cell", feature=pl.struct("doc_id", "referent"))
    clauses = filled.select("group", "cell", feature=pl.struct(CLAUSE))
    vectors = [_word_vectors(filled), *(rows.unique().with_columns(value=1) for rows in (things, clauses))]
    products = list(map(_products, vectors))
    for group, part in contested.partition_by("group", as_dict=True).items():
        numbers = part["cell"].to_numpy()
        found = _roles(part, *(_matrix(table.get(group), numbers) for table in products))
        roles[numbers] = np.where(found < 0, -1, numbers[found])
    role = pl.Series(roles).gather(cells["cell"])
    return cells.select(*CELL, "stories", "joins", role=role).filter(pl.col("role") >= 0)


def _stands_for_a_building() -> pl.Expr:
    """Whether a cell of organizations or places is one where artifacts are commoner: `destroy the bank`."""
    family, stories = pl.col("family"), pl.col("stories")
    artifacts = (stories * (family == ARTIFACT)).sum().over(CELL[:3])
    return family.is_in([ACTOR, "place"]) & (pl.col("people") < 0.5) & (artifacts >= stories)


def _word_vectors(filled: pl.DataFrame) -> pl.DataFrame:
    """Each cell's fillers, weighted by the root of their stories.

    Few names recur, so a name also counts, for less, as its type.
    """
    names = filled.filter(pl.col("kind") == "name").with_columns(
        head="<" + pl.col("type") + ">", share=NAME_WEIGHT
    )
    return (
        pl.concat([filled.with_columns(share=1.0), names])
        .group_by("group", "cell", feature="head")
        .agg(value=(10 * pl.min("share") * pl.col("story").n_unique().sqrt()).cast(pl.Int64))
    )


def _products(vectors: pl.DataFrame) -> dict[tuple[object, ...], pl.DataFrame]:
    """For each group, the dot products of its cells' sparse vectors."""
    return (
        vectors.join(vectors, on=["group", "feature"])
        .group_by("group", "cell", "cell_right")
        .agg(product=(pl.col("value") * pl.col("value_right")).sum())
        .partition_by("group", as_dict=True)
    )


def _matrix(products: pl.DataFrame | None, numbers: npt.NDArray[np.int64]) -> Matrix:
    matrix = np.zeros((len(numbers), len(numbers)))
    if products is not None:
        one, other = (np.searchsorted(numbers, products[end].to_numpy()) for end in ("cell", "cell_right"))
        matrix[one, other] = products["product"].to_numpy()
    return matrix


@dataclass
class _Pooled:
    """Dot products between cells. Adding one cell's row and column to another's pools the two."""

    words: Matrix
    things: Matrix
    places: Matrix
    rivals: Matrix
    sizes: Matrix

    def pool(self, kept: int, gone: int) -> None:
        self.sizes[kept] += self.sizes[gone]
        for matrix in (self.words, self.things, self.places, self.rivals):
            matrix[kept] += matrix[gone]
            matrix[:, kept] += matrix[:, gone]

    def likeness(self, rows: npt.NDArray[np.intp], columns: npt.NDArray[np.intp]) -> Matrix:
        """How alike each pair is; -1 for rivals."""
        pairs, sizes = np.ix_(rows, columns), (self.sizes[rows], self.sizes[columns])
        likeness = SAME_PLACE_BONUS * self.places[pairs] / np.outer(*sizes)
        for products in (self.words, self.things):
            lengths = np.sqrt(np.maximum(np.diag(products), 1))
            likeness += products[pairs] / np.outer(lengths[rows], lengths[columns])
        return np.where(self.rivals[pairs] > RIVALRY * np.minimum.outer(*sizes), -1, likeness)


def _roles(cells: pl.DataFrame, words: Matrix, things: Matrix, clauses: Matrix) -> npt.NDArray[np.intp]:
    """For each cell of a group, the first common cell of its role, or -1."""
    place, sizes = cells["place"].to_numpy(), cells["stories"].to_numpy().astype(float)
    central = np.isin(place, [SUBJECT, OBJECT])
    # Prepositions are alike, and two of them can name one role in a clause. Any other two places cannot.
    either, same = central[:, None] | central, place[:, None] == place
    pooled = _Pooled(
        words, things, np.outer(sizes, sizes) * (same | ~either), clauses * (either & ~same), sizes
    )
    # Actors and abstractions play many parts in one event. Weapons or sums of money seldom play two.
    varied = cells["joins"][0] in (ACTOR, ABSTRACT)
    heads = np.flatnonzero(cells["common"])
    role = np.full(len(place), -1)
    role[heads] = heads
    while len(heads) > 1:
        likeness = pooled.likeness(heads, heads)
        likeness[np.tril_indices(len(heads))] = -1
        if likeness.max() < (JOIN_LIKENESS if varied else ATTACH_LIKENESS):
            break
        kept, gone = heads[list(np.unravel_index(likeness.argmax(), likeness.shape))]
        pooled.pool(kept, gone)
        role[role == gone], heads = kept, heads[heads != gone]
    rare = np.flatnonzero(role < 0)
    likeness = pooled.likeness(rare, heads)
    role[rare] = np.where(likeness.max(axis=1) >= ATTACH_LIKENESS, heads[likeness.argmax(axis=1)], -1)
    return role
