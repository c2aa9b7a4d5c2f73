"""What ties each sentence of a passage to each other one, whatever order they are put in."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.grams.counts import Counts
from relgrams.grams.levels import TYPED_PARTS, generalize
from relgrams.grams.markers import markers_of, shape, shape_affinities, weigh_markers, words_of
from relgrams.grams.sums import exact_sum

Floats = npt.NDArray[np.float64]

MUTUAL = ("words", "rare_word", "any_word", "arguments", "subjects", "rel_grams", "relations")
"""Links that are the same both ways."""
DIRECTED = ("shapes", "object_to_subject", "full_name", "first_mention", "rel_grams_order", "words_explained")
"""Links from a sentence to a later one."""
LINKS = (*MUTUAL, *DIRECTED)
HABITS = (
    "opening",
    "closing",
    "lateness",
    "form_opening",
    "form_closing",
    "form_lateness",
    "length",
    "centrality",
)
"""What a sentence says of its own place."""

# A word in more than about one article in eight ties nothing.
COMMON = 0.25
MOST_TUPLES = 8
"""Of one sentence; more come from a list."""
GRAM_WINDOW = 5
GRAM_LEVELS = ("any_any", "word_any", "any_word")


@dataclass(frozen=True)
class Passage:
    """`links[a, b]` holds the `LINKS` from sentence a to sentence b, and `habits[a]` the `HABITS` of a."""

    links: Floats
    habits: Floats

    @classmethod
    def of(cls, links: Floats, own_habits: Floats) -> "Passage":
        """Add the last habit, `centrality`: how much a sentence shares with the others."""
        centrality = links[:, :, LINKS.index("words")].sum(axis=1) / max(len(links) - 1, 1)
        return cls(links, np.column_stack([own_habits, centrality]))

    def head(self, size: int) -> "Passage":
        return Passage.of(self.links[:size, :size], self.habits[:size, :-1])


def passages(counts: Counts, sentences: pl.DataFrame, tuples: pl.DataFrame) -> list[Passage]:
    """Describe each run of `sentences` with one value of `passage`.

    `tuples` are joined to their sentences by `doc_id` and `sentence_no`.
    """
    rows = sentences.with_row_index("row").with_columns(passage=pl.col("passage").rle_id())
    sizes = rows["passage"].rle().struct.field("len").cast(pl.Int64).to_numpy()
    firsts, cells = np.cumsum(sizes) - sizes, np.cumsum(sizes**2) - sizes**2
    owner = rows["passage"].to_numpy()
    place = np.arange(rows.height) - firsts[owner]
    line = cells[owner] + place * sizes[owner]

    words = words_of(rows)
    markers = weigh_markers(markers_of(rows, words), counts.table("marker_counts"))
    places = rows.select("row", "passage")
    content = words.join(markers.select("row", "marker", "rarity"), on=["row", "marker"]).join(
        places, on="row"
    )
    clauses = rows.select("row", "passage", "doc_id", "sentence_no").join(
        tuples.filter(pl.int_range(pl.len()).over("doc_id", "sentence_no") < MOST_TUPLES),
        on=["doc_id", "sentence_no"],
    )
    links = np.zeros((int((sizes**2).sum()), len(LINKS)))
    for found in (
        _word_links(content),
        _argument_links(clauses),
        _shape_links(rows, counts.table("shape_counts").collect()),
        *_gram_links(counts, clauses),
    ):
        cell = line[found["row"].to_numpy()] + place[found["row_b"].to_numpy()]
        for name in found.columns[2:]:
            links[cell, LINKS.index(name)] = found[name].to_numpy()
    habits = _habits(markers)
    return [
        Passage.of(links[cell : cell + size * size].reshape(size, size, -1), habits[first : first + size])
        for size, first, cell in zip(sizes, firsts, cells, strict=True)
    ]


def _pairs(items: pl.DataFrame, *on: str) -> pl.DataFrame:
    """Items of two different sentences of one passage that agree `on` something."""
    return items.join(items, on=["passage", *on], suffix="_b").filter(pl.col("row") != pl.col("row_b"))


def _word_links(words: pl.DataFrame) -> pl.DataFrame:
    rarity = pl.col("rarity")
    # A word that runs through the whole passage says little of which two sentences belong together.
    weighted = words.filter(rarity > COMMON).with_columns(
        local=rarity / pl.len().over("passage", "marker").sqrt()
    )
    sized = weighted.with_columns(size=exact_sum(rarity**2).over("row") + 0.5)
    shared = exact_sum(rarity**2)
    return (
        _pairs(sized, "marker")
        .group_by("row", "row_b")
        .agg(
            words=(shared / (pl.first("size") * pl.first("size_b")).sqrt()).sqrt(),
            rare_word=pl.max("local"),
            any_word=pl.lit(1.0),
            full_name=(rarity * (pl.col("full") & pl.col("short_b") & ~pl.col("full_b"))).max(),
            first_mention=(rarity * (pl.col("new") & pl.col("known_b"))).max(),
            words_explained=shared / pl.first("size_b"),
        )
    )


def _named(arg: str) -> pl.Expr:
    """Whether the sentence itself names the argument. What a pronoun was resolved to depends on the order."""
    stem = pl.col(arg).str.extract(r"(\w{1,4})\w*\W*$")
    written = pl.col(f"{arg}_text").str.to_lowercase().str.contains(stem, literal=True)
    return (pl.col(f"{arg}_kind").is_in(["name", "noun"]) & written).fill_null(False)


def _argument_links(clauses: pl.DataFrame) -> pl.DataFrame:
    arguments = pl.concat(
        clauses.filter(_named(arg)).select("row", "passage", word=arg, subject=pl.lit(arg == "arg1"))
        for arg in ("arg1", "arg2")
    )
    return (
        _pairs(arguments.unique(), "word")
        .group_by("row", "row_b")
        .agg(
            arguments=pl.lit(1.0),
            subjects=(pl.col("subject") & pl.col("subject_b")).any(),
            object_to_subject=(~pl.col("subject") & pl.col("subject_b")).any(),
        )
    )


def _shape_links(rows: pl.DataFrame, shape_counts: pl.DataFrame) -> pl.DataFrame:
    pairs = _pairs(rows.select("row", "passage", shape=shape()))
    known = pairs.join(
        shape_affinities(shape_counts), left_on=["shape", "shape_b"], right_on=["first_shape", "second_shape"]
    )
    return known.select("row", "row_b", shapes="affinity")


def _gram_links(counts: Counts, clauses: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """How much more often than chance the sentences' tuples follow each other, and in which order."""
    forms = generalize(
        clauses.select(
            "row", "passage", *TYPED_PARTS, word_any=_named("arg1"), any_word=_named("arg2"), any_any=True
        ),
        GRAM_LEVELS,
    )
    forms = forms.filter(
        pl.any_horizontal(pl.col(level) & (pl.col("level") == level) for level in GRAM_LEVELS)
    )
    forms = forms.select("row", "passage", "tuple_id", bare=pl.col("level") == "any_any").unique()
    known = forms.with_columns(count=counts.unigrams([forms["tuple_id"]])[0]).filter(pl.col("count") > 1)
    pairs = _pairs(known, "bare").filter(pl.col("row") < pl.col("row_b"))
    k = min(GRAM_WINDOW, counts.window)
    ids = pairs["tuple_id"], pairs["tuple_id_b"]
    ahead, back = counts.pairs([ids, ids[::-1]], k)
    expected = k * pl.col("count") * pl.col("count_b") / max(counts.size("any_any")[1], 1)
    lift = ((pl.col("ahead") + pl.col("back") + 1) / (2 * expected + 1)).log()
    summed = (
        pairs.with_columns(ahead=ahead, back=back)
        .group_by("row", "row_b")
        .agg(
            rel_grams=(lift * ~pl.col("bare")).max(),
            relations=exact_sum(lift * pl.col("bare")) / (pl.col("bare").sum() + 1),
            rel_grams_order=exact_sum(((pl.col("ahead") + 5) / (pl.col("back") + 5)).log()) / pl.len().sqrt(),
        )
    )
    yield summed
    yield summed.with_columns(-pl.col("rel_grams_order"), row="row_b", row_b="row")


def _habits(markers: pl.DataFrame) -> Floats:
    form, leanings = pl.col("marker").str.contains(r"^\W"), ("opening", "closing", "lateness")
    summed = markers.group_by("row").agg(
        *((exact_sum(pl.col(name) * ~form) / pl.len().sqrt()).alias(name) for name in leanings),
        *(exact_sum(pl.col(name) * form).alias(f"form_{name}") for name in leanings),
        length=pl.len().log(),
    )
    return summed.sort("row").select(HABITS[:-1]).to_numpy()
