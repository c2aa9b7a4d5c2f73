"""Joining a template's open slots into roles.

A cell is one place of one verb, filled by one family of types, so a slot that mixes types is already split. Cells
of a family are then joined while they are filled by the same things in an article, or by the same words anywhere.
"""

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.templates.predicates import CLAUSE, OBJECT, SUBJECT, TIME

Matrix = npt.NDArray[np.float64]

CELL = ("template_id", "verb", "place", "family")
ACTOR, ARTIFACT, LOCATION = "actor", "artifact", "location"
FAMILIES = {
    **dict.fromkeys(("building", "vehicle", "device", "artifact"), ARTIFACT),
    **dict.fromkeys(("event", "message", "other"), "other"),
}
_LOCATING = ("in", "at", "near", "on", "outside", "inside", "across", "throughout")

FEWEST_STORIES = 2
"""A cell seen in one story may be a slip of the parser."""
COREFERENCE_WEIGHT = 2.0
SAME_PLACE_BONUS = 0.1
LEAST_LIKENESS = 0.7


def with_families(arguments: pl.DataFrame) -> pl.DataFrame:
    """The arguments that can fill a role, with the `family` of their type."""
    kind, place, type_ = pl.col("kind"), pl.col("place"), pl.col("type")
    # A name of no known type, or a country that does something, is most often a person or a body of people.
    unknown = (type_ == "other") & ~place.is_in(_LOCATING)
    acts = type_.is_in(["person", "organization"]) | ((kind == "name") & (unknown | (place == SUBJECT)))
    locates = (type_ == "place") & place.is_in(_LOCATING)
    family = (
        pl.when(acts)
        .then(pl.lit(ACTOR))
        .when(locates)
        .then(pl.lit(LOCATION))
        .otherwise(type_.replace(FAMILIES))
    )
    return arguments.filter(kind != "pronoun", type_ != "quality").with_columns(family=family)


def join_cells(fillers: pl.DataFrame) -> pl.DataFrame:
    """Each cell of `fillers` (arguments with `family` and `story`), with its `stories` and its `role`, a number."""
    cells = (
        fillers.group_by(CELL)
        .agg(stories=pl.col("story").n_unique(), people=(pl.col("type") == "person").mean())
        .filter(pl.col("stories") >= FEWEST_STORIES)
        .sort(CELL)
        .with_row_index("cell")
        .with_columns(joins=pl.when(_stands_for_a_building()).then(pl.lit(ARTIFACT)).otherwise("family"))
        .with_columns(group=pl.min("cell").over("template_id", "joins"))
    )
    # An event has one date and one location, whatever verb they come with.
    open_cells = cells.filter(~pl.col("family").is_in([TIME, LOCATION]), pl.len().over("group") > 1)
    filled = fillers.join(open_cells, on=CELL)
    word = pl.when(pl.col("kind") == "name").then("<" + pl.col("type") + ">").otherwise("head")
    words = filled.group_by("group", "cell", feature=word).agg(
        value=(10 * pl.col("story").n_unique().sqrt()).cast(pl.Int64)
    )
    things = filled.drop_nulls("referent").select("group", "cell", feature=pl.struct("doc_id", "referent"))
    clauses = filled.select("group", "cell", feature=pl.struct(CLAUSE))
    tables = [
        _products(words),
        *(_products(rows.unique().with_columns(value=1)) for rows in (things, clauses)),
    ]

    roles = cells["group"].to_numpy().copy()
    for (group,), part in open_cells.partition_by("group", as_dict=True).items():
        numbers = part["cell"].to_numpy()
        matrices = [_matrix(table.get((group,)), numbers) for table in tables]
        roles[numbers] = numbers[_agglomerate(part, *matrices)]
    return cells.select(*CELL, "stories", role=pl.Series(roles))


def _stands_for_a_building() -> pl.Expr:
    """Whether a cell of organizations or places is one where artifacts are commoner: `destroy the bank`."""
    family, stories = pl.col("family"), pl.col("stories")
    artifacts = (stories * (family == ARTIFACT)).sum().over(CELL[:3])
    return family.is_in([ACTOR, "place"]) & (pl.col("people") < 0.5) & (artifacts >= stories)


def _products(vectors: pl.DataFrame) -> dict[tuple[object, ...], pl.DataFrame]:
    """For each group, the dot products of its cells' sparse vectors."""
    return (
        vectors.join(vectors, on=["group", "feature"])
        .group_by("group", "cell", "cell_right")
        .agg(product=(pl.col("value") * pl.col("value_right")).sum())
        .partition_by("group", as_dict=True)
    )


def _matrix(products: pl.DataFrame | None, numbers: npt.NDArray[np.uint32]) -> Matrix:
    matrix = np.zeros((len(numbers), len(numbers)))
    if products is not None:
        one, other = (np.searchsorted(numbers, products[end].to_numpy()) for end in ("cell", "cell_right"))
        matrix[one, other] = products["product"].to_numpy()
    return matrix


def _agglomerate(cells: pl.DataFrame, words: Matrix, things: Matrix, clauses: Matrix) -> npt.NDArray[np.intp]:
    """For each cell, the first cell of its role. The likest two roles are joined until none are alike enough."""
    places = cells["place"].to_numpy()
    core = np.isin(places, [SUBJECT, OBJECT])
    sizes = cells["stories"].to_numpy().astype(float)
    alike = np.outer(sizes, sizes) * ((places[:, None] == places) | ~(core[:, None] | core))
    # Two places of one clause are two roles, unless both follow prepositions.
    rivals = clauses * (core[:, None] | core)
    np.fill_diagonal(rivals, 0)
    role = np.arange(len(places))
    least = LEAST_LIKENESS if cells["joins"][0] in (ACTOR, "other") else 0
    while True:
        likeness = _cosines(words) + COREFERENCE_WEIGHT * _cosines(things)
        likeness += SAME_PLACE_BONUS * alike / np.outer(sizes, sizes)
        alive = role == np.arange(len(role))
        allowed = np.triu(np.outer(alive, alive) & (rivals <= 0.05 * np.minimum.outer(sizes, sizes)), 1)
        kept, gone = np.unravel_index(np.argmax(np.where(allowed, likeness, -1)), likeness.shape)
        if not allowed[kept, gone] or likeness[kept, gone] < least:
            return role
        role[role == gone] = kept
        sizes[kept] += sizes[gone]
        for matrix in (words, things, alike, rivals):
            matrix[kept] += matrix[gone]
            matrix[:, kept] += matrix[:, gone]


def _cosines(products: Matrix) -> Matrix:
    lengths = np.sqrt(np.maximum(np.diag(products), 1))
    return products / np.outer(lengths, lengths)
