"""Looking up many counts at once, reading only the row groups that may hold them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate

import polars as pl

from relgrams.release.tables import rows_of

PAIR = ["first_id", "second_id"]


def look_up(table: pl.LazyFrame, keys: pl.Series) -> pl.DataFrame:
    """The row of `table` for each of `keys`, in their order, with zeros where it has none."""
    found = rows_of(table, keys).collect()
    return (
        keys.to_frame()
        .join(found, on=keys.name, how="left", maintain_order="left")
        .drop(keys.name)
        .fill_null(0)
    )


class Counts:
    """The counts of a Rel-grams database. Whatever it lacks has a count of 0."""

    def __init__(self, table: Callable[[str], pl.LazyFrame], window: int) -> None:
        self.table = table
        self.window = window

    def size(self, level: str) -> tuple[int, int]:
        """The distinct tuples of a level, and their occurrences."""
        return self._sizes.get(level, (0, 0))

    @cached_property
    def _sizes(self) -> dict[str, tuple[int, int]]:
        return {
            level: (tuples, count) for level, tuples, count in self.table("level_counts").collect().rows()
        }

    def unigrams(self, ids: pl.Series) -> pl.Series:
        """#R for each id."""
        return look_up(self.table("unigram_counts").select("tuple_id", "count"), ids.alias("tuple_id"))[
            "count"
        ]

    def arguments(self, words: pl.Series, arg: str) -> pl.Series:
        """How often each word or type is a tuple's `arg1`, or its `arg2`."""
        return look_up(self.table("argument_counts"), words.alias("argument"))[f"as_{arg}"]

    def pairs(self, questions: Sequence[tuple[pl.Series, pl.Series]], k: int) -> list[pl.Series]:
        """#(R, R', k) for each of several lists of first ids and second ids, in one scan."""
        asked = pl.concat(pl.DataFrame(dict(zip(PAIR, ids, strict=True))) for ids in questions)
        found = self._found_pairs(asked, k).select(*PAIR, "count")
        counts = asked.join(found, on=PAIR, how="left", maintain_order="left")["count"].fill_null(0)
        sizes = [len(firsts) for firsts, _ in questions]
        return [counts[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]

    def _found_pairs(self, asked: pl.DataFrame, k: int) -> pl.DataFrame:
        return tally_pairs(self.table("bigram_counts"), asked, k)


def tally_pairs(bigram_counts: pl.LazyFrame, asked: pl.DataFrame, k: int) -> pl.DataFrame:
    """Those pairs of `asked` that are stored: their `count` within `k`, and `documents` within the whole window."""
    stored = rows_of(bigram_counts, asked["first_id"]).join(asked.lazy().select(PAIR), on=PAIR, how="semi")
    within = pl.col("count") * (pl.col("k") <= k)
    return stored.group_by(PAIR).agg(within.max(), pl.max("documents")).collect()
