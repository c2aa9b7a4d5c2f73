"""Fit the model of which entity a short name stands for, and score it by cross-validation.

    python -m benchmarks.short_names_fit STORE... [--write]

`short_names_fit.tsv` has model-labelled short names of the demo, AllSides, Reuters and ECB+: the text's id, a hash of
the name's key, and hashes of the keys of the right entities. Each store is read as a corpus of its own.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from benchmarks.choices import fit_choices, probabilities, short_hash
from benchmarks.stored import ID_LENGTH
from relgrams.entities.candidates import candidates, with_likeness
from relgrams.entities.fitting import join_names
from relgrams.entities.settings import EntitySettings
from relgrams.entities.short_forms import list_companions, list_short_names
from relgrams.entities.short_names import SURE, WEIGHTS, features

LABELS = Path(__file__).with_suffix(".tsv")
FOLDS = 5
PENALTY = 0.4


def options_in(store: Path) -> pl.DataFrame:
    """The candidates of every short name, as `fit_names` sees them."""
    documents = pl.read_parquet(max(store.glob("releases/*/documents.parquet")))
    names = pl.scan_parquet(list(store.glob("artifacts/extract_rules/*/text_names.parquet"))).unique(
        ["text_id", "start"]
    )
    local, _, uses, *_ = join_names(documents.lazy(), names, EntitySettings())
    shorts = list_short_names(local, uses)
    texts = documents.select(pl.col("text_id").unique().sort()).with_row_index("doc_id")
    companions = list_companions(local, shorts["entity_key"])
    return with_likeness(candidates(local, shorts), local, companions).join(texts, on="doc_id")


def labelled(options: pl.DataFrame) -> pl.DataFrame:
    """The features of each option of each labelled name, and of "none of them", whose features are all 0."""
    labels = pl.read_csv(LABELS, separator="\t", infer_schema=False)
    rows = options.with_columns(text=pl.col("text_id").str.head(ID_LENGTH)).join(
        labels, on="text", how="semi"
    )
    hashes = {key: short_hash(key) for key in {*rows["key"], *rows["candidate"]}}
    rows = rows.select(
        "text",
        name=pl.col("key").replace_strict(hashes),
        option=pl.col("candidate").replace_strict(hashes),
        **features(),
    ).join(labels, on=["text", "name"])
    nobody = rows.select("text", "name", "entities").unique().with_columns(option=pl.lit("none"))
    both = pl.concat([rows, nobody], how="diagonal").fill_null(0)
    marked = both.with_columns(right=pl.col("entities").str.contains(pl.col("option"), literal=True))
    return marked.filter(pl.col("right").any().over("text", "name"))


def fit(rows: pl.DataFrame) -> dict[str, float]:
    """Prints the cross-validated scores."""
    names = list(features())
    matrix, right = csr_array(rows.select(names).to_numpy()), rows["right"].to_numpy()
    questions = rows.select(pl.struct("text", "name").rank("dense").cast(pl.Int64)).to_series().to_numpy()
    chances = np.zeros(len(right))
    for fold in range(FOLDS):
        held = questions % FOLDS == fold
        weights = fit_choices(matrix[~held], questions[~held], right[~held], PENALTY)
        chances[held] = probabilities(matrix[held], questions[held], weights)
    scored = rows.with_columns(chance=chances, personal=pl.col("person_listed") == 1).filter(
        pl.col("option") != "none"
    )
    for kind, part in (("people", scored.filter(personal=True)), ("others", scored.filter(personal=False))):
        linked = part.filter(pl.col("chance") >= SURE)["right"]
        linkable = part.filter("right").select("text", "name").n_unique()
        print(f"{kind}: {linked.sum()} of {len(linked)} links right; {linkable} names have an entity")
    return dict(zip(names, fit_choices(matrix, questions, right, PENALTY).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    found = pl.concat(labelled(options_in(store)) for store in options.stores)
    weights = fit(found.unique(["text", "name", "option"], keep="first", maintain_order=True))
    if options.write:
        WEIGHTS.write_text(
            json.dumps({name: weight for name, weight in weights.items() if weight}, indent=2) + "\n"
        )


if __name__ == "__main__":
    main()
