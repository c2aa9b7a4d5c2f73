"""Looking up many counts at once, reading only the row groups that may hold them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate

import polars as pl

PAIR = ["first_id", "second_id"]


def rows_of(table: pl.LazyFrame, keys: pl.Series) -> pl.LazyFrame:
    """The rows of `table` whose column of the same name as `keys` holds one of them."""
    return table.filter(pl.col(keys.name).is_in(keys.drop_nulls().unique().implode()))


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

    def pairs(self, questions: Sequence[pl.DataFrame]) -> list[pl.Series]:
        """#(R, R', k) for each row of `first_id`, `second_id` and `k`. All the frames share one scan."""
        asked = pl.concat(frame.select(*PAIR, pl.col("k").cast(pl.Int32)) for frame in questions)
        counts = self._pair_counts(asked)
        ends = accumulate(frame.height for frame in questions)
        return [counts[end - frame.height : end] for frame, end in zip(questions, ends, strict=True)]

    def _pair_counts(self, asked: pl.DataFrame) -> pl.Series:
        return tally_pairs(self.table("bigram_counts"), asked)["count"]


def tally_pairs(bigram_counts: pl.LazyFrame, asked: pl.DataFrame) -> pl.DataFrame:
    """For each row of `asked`, the pair's `count` within its `k`, and its `documents` within the whole window."""
    distinct = asked.unique().lazy()
    stored = rows_of(bigram_counts, asked["first_id"]).select(*PAIR, "count", "documents", at="k")
    found = (
        stored.join(distinct, on=PAIR)
        .group_by(*PAIR, "k")
        .agg((pl.col("count") * (pl.col("at") <= pl.col("k"))).max(), pl.max("documents"))
    )
    joined = asked.join(found.collect(), on=[*PAIR, "k"], how="left", maintain_order="left")
    return joined.select("count", "documents").fill_null(0)
