"""Small corpora written as tuples, and the counts of them that plain loops give."""

import random
from collections import defaultdict
from datetime import date, timedelta

import polars as pl

from relgrams.grams.contexts import fit_word_contexts
from relgrams.grams.counting import count
from relgrams.grams.fitting import fit_language_model
from relgrams.grams.occurrences import list_occurrences
from relgrams.grams.settings import GramSettings
from relgrams.ids import content_id
from relgrams.query.grams import GramQueries
from relgrams.resources import Resources
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.grams import COUNT_TABLES

TYPES = {"police": "organization", "army": "organization", "man": "person", "mayor": "person"}


def corpus(documents):
    """`documents`, `sentences` and `extractions`, from lists of "arg1;rel;arg2". A leading - is uncounted."""
    rows = []
    for number, clauses in enumerate(documents):
        position = 0
        for sentence_no, clause in enumerate(clauses):
            counted = not clause.startswith("-")
            arg1, rel, arg2 = clause.removeprefix("-").split(";")
            rows.append((f"d{number:03}", sentence_no, position if counted else None, arg1, rel, arg2))
            position += counted
    schema = {
        "doc_id": str,
        "sentence_no": pl.Int32,
        "position": pl.Int32,
        "arg1": str,
        "rel": str,
        "arg2": str,
    }
    extractions = pl.DataFrame(rows, schema, orient="row").with_columns(
        pl.col("arg1", "arg2").replace_strict(TYPES | {"": None}, default="other").name.suffix("_type"),
        arg1_referent=pl.lit(None, pl.Int32),
        arg2_referent=pl.lit(None, pl.Int32),
        clause_no=pl.lit(0, pl.Int32),
        hedged=False,
        core=pl.col("position").is_not_null(),
        confidence=pl.lit(0.5, pl.Float32),
        verb=pl.col("rel").str.strip_suffix(" in"),
        arg1_text="arg1",
        arg2_text="arg2",
        arg1_kind=pl.lit("noun"),
        arg2_kind=pl.lit("noun"),
        tuple_id=content_id("arg1", "rel", "arg2"),
    )
    text = pl.concat_str("arg1", "rel", "arg2", separator=" ").str.strip_chars() + "."
    days = [(f"d{n:03}", date(2020, 1, 1) + timedelta(n), None) for n in range(len(documents))]
    return {
        "documents": pl.DataFrame(days, {"doc_id": str, "date": pl.Date, "duplicate_of": str}, orient="row"),
        "sentences": extractions.select(
            "doc_id",
            "sentence_no",
            text=text,
            counted=True,
            repeats_doc_id=pl.lit(None, pl.String),
            repeats_sentence_no=pl.lit(None, pl.Int32),
        ),
        "extractions": extractions,
    }


def gathered(outputs):
    """A stage's outputs as whole tables."""
    return {
        name: TABLES[name].conform(
            rows
            if isinstance(rows, pl.DataFrame | pl.LazyFrame)
            else pl.concat([TABLES[name].empty(), *map(TABLES[name].conform, rows)])
        )
        for name, rows in outputs.items()
    }


def counted(extractions, scratch, memory_mb=100, map_parts=None, cuts=(), **settings):
    """The stored counts. A layer starts at each of the documents that `cuts` number."""
    resources = Resources.model_construct(workers=2, memory_mb=memory_mb)
    given = {
        "grams": GramSettings(**settings),
        "resources": resources,
        "scratch": scratch,
        "map_parts": map_parts,
    }
    layer = pl.sum_horizontal(0, *(pl.col("doc_id") >= f"d{cut:03}" for cut in cuts))
    earlier, layers = TABLES["occurrences"].empty(), []
    for number in range(len(cuts) + 1):
        own = extractions.lazy().filter(layer == number)
        layers.append(gathered(count(own, earlier.lazy(), layer=number, **given)))
        earlier = pl.concat([earlier, gathered(list_occurrences(own))["occurrences"]])
    return {name: pl.concat(tables[name] for tables in layers) for name in layers[0]}


def released(documents, scratch, cuts=(), **settings):
    """Queries over the counts and the language model."""
    tables, grams = corpus(documents), GramSettings(**settings)
    tables |= counted(tables["extractions"], scratch, cuts=cuts, **settings)
    inputs = ("extractions", "sentences", *(table.name for table in COUNT_TABLES))
    tables |= gathered(fit_language_model(*(tables[name].lazy() for name in inputs), grams=grams, seed=0))
    tables |= gathered(fit_word_contexts(tables["extractions"].lazy()))
    tables |= {name: TABLES[name].empty() for name in ("triggers", "verb_senses")}
    recorded = {
        "grams": grams.model_dump(mode="json"),
        "models": {"parser": "en_core_web_sm", "entities": "spacy"},
    }
    return GramQueries({name: rows.lazy() for name, rows in tables.items()}, recorded)


def stories(number, seed):
    """Bombings and trials, each told in its natural order about its own people, with remarks in between."""
    draw, told = random.Random(seed), []
    for _ in range(number):
        who, where = f"p{draw.randrange(10_000)}", f"t{draw.randrange(10_000)}"
        bombing = [
            f"bomb;explode in;{where}",
            "blast;kill;people",
            f"police;search;{where}",
            f"police;arrest;{who}",
            f"{who};confess;",
        ]
        trial = [
            f"court;try;{who}",
            f"{who};deny;fraud",
            f"jury;convict;{who}",
            f"judge;sentence;{who}",
            f"{who};appeal;",
        ]
        story = draw.choice([bombing, trial])
        story.insert(draw.randrange(1, 5), "official;say;")
        told.append(story)
    return told


def brute_force(occurrences, window, step=1):
    """For (tuple, neighbour, k) where the count grows: [count, documents, shared, and shared by place].

    An occurrence is (document, position, tuple, coref1, coref2).
    """
    cooccurrences = defaultdict(list)
    for doc, position, own, *mine in set(occurrences):
        nearest = {}
        for other_doc, other_position, other, *theirs in occurrences:
            distance = (other_position - position) * step
            if other_doc == doc and 0 < distance <= window and distance < nearest.get(other, [window + 1])[0]:
                nearest[other] = [distance, doc, [bool(a) and a == b for a in mine for b in theirs]]
        for other, cooccurrence in nearest.items():
            cooccurrences[own, other].append(cooccurrence)
    counts = {}
    for pair, found in cooccurrences.items():
        for k in {distance for distance, _, _ in found}:
            docs, places = zip(
                *[(doc, places) for distance, doc, places in found if distance <= k], strict=True
            )
            by_place = map(sum, zip(*places, strict=True))
            counts[*pair, k] = [len(docs), len(set(docs)), sum(map(any, places)), *by_place]
    return counts
