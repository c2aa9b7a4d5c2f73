"""Real parses of the tests' sentences, and short ways to look at what the rules make of them."""

import re

import polars as pl

import relgrams
from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.extraction.stages import extract_rules
from relgrams.schemas.annotation import PARSES

MODELS = ModelSettings(entities="spacy")
_MARKED = re.compile(r"\[([^|]+)\|(\w+)\]")


def extract(*texts):
    return relgrams.extract(texts, models=MODELS)


def tuples(rows):
    """The core tuples, each as `arg1; rel; arg2`."""
    return ["; ".join(row).strip() for row in rows.filter("core").select("arg1", "rel", "arg2").iter_rows()]


def one(rows, rel):
    """The only core row with this relation."""
    return rows.row(by_predicate=pl.col("core") & (pl.col("rel") == rel), named=True)


def parse(marked):
    """The parses of a text whose names are written `[Ann Lee|person]`."""
    text, names = "", []
    for index, piece in enumerate(_MARKED.split(marked)):
        if index % 3 == 2:
            names[-1].append(piece)
            continue
        if index % 3 == 1:
            names.append([len(text), len(text) + len(piece)])
        text += piece
    rows = annotate(pl.DataFrame({"text_id": ["t"], "text": [text]}), MODELS).to_dicts()
    for row in rows:
        tags = [
            next(
                (f"{'B' if at == start else 'I'}-{kind}" for start, end, kind in names if start <= at < end),
                "O",
            )
            for at in (row["start"] + offset for offset in row["offsets"])
        ]
        row["entities"] = tags
        row["entity_scores"] = [float(tag != "O") for tag in tags]
    return pl.DataFrame(rows, schema=PARSES.schema)


def clauses(marked):
    return extract_rules(parse(marked).lazy())["clauses"]


def pairs(marked):
    return extract_rules(parse(marked).lazy())["propositions"]
