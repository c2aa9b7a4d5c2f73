"""Fit the models of the Rel-graph's edges and of the templates' steps to the rows of `templates_labels/`.

    python -m benchmarks.templates_fit STORE... [--write]

The labels are a model's, made for the senses of the demo corpus and of AllSides. `scripts.tsv` lists senses that
belong to one script; any other two do not. `steps.tsv` says whether the first verb's event comes before the second's;
if it does not, they have no order.
"""

import json
from pathlib import Path

import polars as pl

from benchmarks.events_fit import examples, fit
from relgrams.templates import logistic
from relgrams.templates.graph import EDGE, sense_pairs
from relgrams.templates.logistic import Model
from relgrams.templates.sample import Sample
from relgrams.templates.settings import GraphSettings

LABELS = Path(__file__).with_name("templates_labels")


def edge_examples(sample: Sample) -> pl.DataFrame:
    scripts = pl.read_csv(LABELS / "scripts.tsv", separator="\t")
    alike = scripts.join(scripts, on="script").select("sense", "sense_right", same=True).unique()
    pairs = sense_pairs(sample.found, sample.counts, sample.parts, sample.senses, GraphSettings())
    rows = pairs.join(alike, on=["sense", "sense_right"], how="left")
    return examples(EDGE, rows, right=pl.col("same").fill_null(False), fold=pl.col("sense"))


def refit(model: Model, rows: pl.DataFrame, *, write: bool) -> None:
    text = json.dumps({model.name: fit(model, rows)}, indent=1, ensure_ascii=False)
    if write:
        Path(logistic.__file__).with_name(model.file).write_text(text + "\n", "utf-8")
