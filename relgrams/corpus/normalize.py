"""The normalize stage: what was found in each distinct text, given to its documents and counted once."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

import polars as pl

from relgrams.corpus.repeats import first_sentences, mark_duplicates, repeated_pairs
from relgrams.corpus.settings import RepeatSettings
from relgrams.schemas.corpus import PAIR_KEYS

# About 400,000 tuples of news, which sort within 400 MB.
DOCUMENTS_A_PART = 5000


def normalize(
    articles: pl.LazyFrame,
    parses: pl.LazyFrame,
    name_pairs: pl.LazyFrame,
    text_sketches: pl.LazyFrame,
    sentence_keys: pl.LazyFrame,
    pair_keys: pl.LazyFrame,
    *,
    repeats: RepeatSettings,
    scratch: Path,
) -> dict[str, pl.DataFrame | Iterator[pl.LazyFrame]]:
    """Set repeats aside, number each document's counted tuples, and give the tuples their ids."""
    documents = mark_duplicates(articles.collect(), text_sketches, repeats.similarity)
    part = pl.int_range(pl.len()) // DOCUMENTS_A_PART
    owners = documents.sort("doc_id").select("doc_id", "text_id", "precedence", part=part)
    counted = first_sentences(documents, sentence_keys).with_columns(counted=True).collect()
    fresh_pairs = name_pairs.join(repeated_pairs(documents, pair_keys), on=PAIR_KEYS.key, how="anti")

    def by_document(rows: pl.LazyFrame, name: str) -> Iterator[pl.LazyFrame]:
        """The rows of each part's documents, with `counted`. One pass spreads them over all the parts."""
        folder = Path(mkdtemp(prefix=name, dir=scratch))
        (
            rows.join(owners.lazy(), on="text_id")
            .join(counted.lazy(), on=["precedence", "sentence_no"], how="left")
            .with_columns(pl.col("counted").fill_null(False))
            .sink_parquet(
                pl.PartitionBy(folder, key="part", include_key=False), mkdir=True, compression="lz4"
            )
        )
        for number in owners["part"].unique().sort():
            if files := list((folder / f"part={number}").glob("*.parquet")):
                yield pl.scan_parquet(files, glob=False, hive_partitioning=False)

    return {
        "documents": documents,
        "sentences": by_document(parses.select("text_id", "sentence_no", "start", "text"), "sentences"),
        "counted_pairs": (rows.filter("counted") for rows in by_document(fresh_pairs, "pairs")),
    }
