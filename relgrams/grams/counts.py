"""Looking up many counts at once, in the stored layers.

A count only grows, from layer to layer and with `k`, so the largest that is found is the one wanted.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import polars as pl

from relgrams.release.tables import Tables, rows_of
from relgrams.schemas.grams import FOLLOWED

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

    def __init__(self, tables: Tables) -> None:
        self.table = tables.table
        self.window: int = tables.settings["grams"]["window"]
        self._tables = tables

    def size(self, level: str) -> tuple[int, int]:
        """The distinct tuples of a level, and their occurrences."""
        return self._sizes.get(level, (0, 0))

    @cached_property
    def _sizes(self) -> dict[str, tuple[int, int]]:
        sums = self.table("layer_levels").group_by("level").agg(pl.sum("tuples", "count")).collect()
        return {level: (tuples, count) for level, tuples, count in sums.rows()}

    def listed(self, ids: pl.Series) -> pl.DataFrame:
        """The `tuple_no` and `count` of each `tuple_id`, in each layer that holds it."""
        return self._tables.rows(
            "layer_tuples", ids.alias("tuple_id"), ["tuple_id", "tuple_no", "count"]
        ).collect()

    def unigrams(self, questions: Sequence[pl.Series]) -> list[pl.Series]:
        """#R for each of several lists of ids, in one scan."""
        ids = pl.concat([ids.alias("tuple_id") for ids in questions])
        return _split(look_up(self._found_unigrams(ids).lazy(), ids)["count"], list(map(len, questions)))

    def _found_unigrams(self, ids: pl.Series) -> pl.DataFrame:
        return self.listed(ids).group_by("tuple_id").agg(pl.max("count"))

    def arguments(self, words: pl.Series) -> pl.DataFrame:
        """How often each word or type stands `as_arg1`, and `as_arg2`."""
        keys = words.alias("argument")
        found = self._tables.rows("argument_counts", keys, ["argument", "as_arg1", "as_arg2"]).collect()
        return look_up(found.group_by("argument").sum().lazy(), keys)

    def pairs(self, questions: Sequence[tuple[pl.Series, pl.Series]], k: int) -> list[pl.Series]:
        """#(R, R', k) for each of several lists of first ids and second ids, in one scan."""
        asked = pl.concat(pl.DataFrame(dict(zip(PAIR, ids, strict=True))) for ids in questions)
        found = self._found_pairs(asked, k).select(*PAIR, "count")
        counts = asked.join(found, on=PAIR, how="left", maintain_order="left")["count"].fill_null(0)
        return _split(counts, [len(firsts) for firsts, _ in questions])

    def _found_pairs(self, asked: pl.DataFrame, k: int) -> pl.DataFrame:
        """The stored pairs stream past what is asked, so memory does not grow with the archive."""
        listed = self.listed(pl.concat([asked[side].unique() for side in PAIR]))
        numbers = listed["tuple_no"]
        stored = rows_of(
            rows_of(self.table("layer_pairs"), numbers.alias("first_no")), numbers.alias("second_no")
        )
        for side in ("first", "second"):
            ids = listed.lazy().select(**{f"{side}_id": "tuple_id", f"{side}_no": "tuple_no"})
            stored = stored.join(ids, on=f"{side}_no", build_side="force_right")
        # One number for a pair takes a fraction of a join's memory. A pair that it lets in by chance does no harm.
        key = (pl.col("first_id") // 2).xor(pl.col("second_id")).alias("key")
        wanted = rows_of(stored.with_columns(key, count=FOLLOWED), asked.select(key).to_series())
        return largest_counts(wanted, k)


def largest_counts(pairs: pl.LazyFrame, k: int) -> pl.DataFrame:
    """Each pair's `count` within `k`, and its `documents` within the whole window."""
    within = pl.col("count").fill_null(0) * (pl.col("k") <= k)
    return pairs.group_by(PAIR).agg(within.max(), pl.max("documents")).collect()


def _split(values: pl.Series, sizes: Sequence[int]) -> list[pl.Series]:
    return [values[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]
