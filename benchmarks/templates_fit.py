"""Fit the models of the Rel-graph's edges and of the templates' steps to the rows of `templates_labels/`.

    python -m benchmarks.templates_fit STORE... [--write]

The labels are a model's, made for the senses of the demo corpus and of AllSides. `scripts.tsv` lists senses that
belong to one script; any other two do not. `steps.tsv` says whether the first verb's event comes before the second's;
if it does not, they have no order.
"""

import argparse
import json
from pathlib import Path

import polars as pl

import relgrams
from benchmarks.events_fit import examples, fit
from relgrams.templates.graph import EDGE, sense_pairs
from relgrams.templates.logistic import Model
from relgrams.templates.sample import Sample, sample_of
from relgrams.templates.settings import GraphSettings
from relgrams.templates.steps import STEP, VERBS, step_candidates

LABELS = Path(__file__).with_name("templates_labels")
VERB_SCALE = 1.8


def edge_examples(sample: Sample) -> pl.DataFrame:
    scripts = pl.read_csv(LABELS / "scripts.tsv", separator="\t")
    alike = scripts.join(scripts, on="script").select("sense", "sense_right", same=True).unique()
    pairs = sense_pairs(sample.found, sample.counts, sample.parts, sample.senses, GraphSettings())
    rows = pairs.join(alike, on=["sense", "sense_right"], how="left")
    return examples(EDGE, rows, right=pl.col("same").fill_null(False), fold=pl.col("sense"))


def step_examples(candidates: pl.DataFrame) -> pl.DataFrame:
    """A pair of verbs is held out in both orders and in every corpus at once."""
    labels = pl.read_csv(LABELS / "steps.tsv", separator="\t")
    turned = labels.select(first_verb="second_verb", second_verb="first_verb", in_order=False)
    rows = candidates.join(pl.concat([labels, turned]), on=VERBS, how="left")
    fold = pl.concat_list(VERBS).list.sort().list.join(" ")
    return examples(STEP, rows, right=pl.col("in_order"), fold=fold).drop_nulls("right")


def refit(model: Model, rows: pl.DataFrame, *, write: bool) -> None:
    text = json.dumps({model.name: fit(model, rows, category_scale=VERB_SCALE)}, indent=1, ensure_ascii=False)
    if write:
        Path(model.file).write_text(text + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stores", nargs="+")
    parser.add_argument("--write", action="store_true", help="replace the product's weights")
    given = parser.parse_args()
    edges, steps = [], []
    for release in map(relgrams.open, given.stores):
        texts = map(release.table, ["documents", "sentences", "extractions", "entity_mentions"])
        if sample := sample_of(*texts, GraphSettings().min_stories):
            senses = sample.senses.join(
                release.table("verb_senses").select("sense", "template_id", "weight").collect(), on="sense"
            )
            edges.append(edge_examples(sample))
            steps.append(step_examples(step_candidates(sample, senses, release.table("sentences"))))
    refit(EDGE, pl.concat(edges), write=given.write)
    refit(STEP, pl.concat(steps), write=given.write)


if __name__ == "__main__":
    main()
