"""The F1 of the published facts on CoNLL04 and Re-DocRED, beside simpler groupings of the same mentions.

The store is of an ordinary run on both sets as one corpus, whose ids are the sets' own. A guess is a fact of
probability 0.5 or more, in each document of its evidence. On the even-numbered documents, each relation gets, in
each direction, every label that 40% of its guesses bear. The odd-numbered ones are scored.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

import relgrams

SETS = {"CoNLL04": "conll04_train", "Re-DocRED": "redocred_dev"}
LEAST_SHARE = 0.4

Table = Callable[[str], pl.LazyFrame]
Document = dict[str, Any]


class Guess(NamedTuple):
    document: str
    relation: Hashable
    first: frozenset[int]
    """The labelled entities that its first entity matches."""
    second: frozenset[int]


def read_set(data: Path, name: str) -> dict[str, Document]:
    with gzip.open(data / "relations" / f"{name}.jsonl.gz", "rt") as lines:
        return {document["id"]: document for document in map(json.loads, lines)}


def matches(document: Document, aliases: list[str]) -> frozenset[int]:
    """The labelled entities with a name equal to an alias or, failing that, with one that contains it or lies in it."""
    ours = {alias.lower() for alias in aliases}
    theirs = [{document["text"][a:b].lower() for a, b in entity["spans"]} for entity in document["entities"]]
    equal = [number for number, names in enumerate(theirs) if names & ours]
    return frozenset(
        equal or (n for n, names in enumerate(theirs) if any(a in b or b in a for a in names for b in ours))
    )


def guesses(rows: pl.LazyFrame, table: Table, documents: dict[str, Document]) -> list[Guess]:
    """`rows` has `doc_id`, `relation`, `arg1_id` and `arg2_id`."""
    aliases = {
        entity: [name, *others]
        for entity, name, others in table("entities")
        .select("entity_id", "name", "aliases")
        .collect()
        .iter_rows()
    }
    named = (
        rows.join(table("documents"), on="doc_id")
        .select("source_id", "relation", "arg1_id", "arg2_id")
        .unique()
    )
    return [
        Guess(
            source,
            relation,
            matches(documents[source], aliases[one]),
            matches(documents[source], aliases[other]),
        )
        for source, relation, one, other in named.collect().iter_rows()
        if source in documents
    ]


def borne(guess: Guess, document: Document) -> dict[tuple[str, bool], tuple[int, int]]:
    """Each (label, whether it runs the other way) that the guess's entities bear, with the labelled pair."""
    return {
        (label, turned): (one, other)
        for one, label, other in document["relations"]
        for turned, (first, second) in ((False, (one, other)), (True, (other, one)))
        if first in guess.first and second in guess.second
    }


def score(found: list[Guess], documents: dict[str, Document], scored: int = 1) -> tuple[float, float, float]:
    """Precision, recall and F1, as percentages, on the documents of that parity."""
    tested = set(list(documents)[scored::2])
    sizes: Counter[Hashable] = Counter()
    labels: dict[Hashable, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for guess in found:
        if guess.document not in tested:
            sizes[guess.relation] += 1
            labels[guess.relation].update(borne(guess, documents[guess.document]).keys())
    right, wrong = set(), set()
    for guess in found:
        if guess.document in tested:
            truth = borne(guess, documents[guess.document])
            for label, count in labels[guess.relation].items():
                if count >= LEAST_SHARE * sizes[guess.relation]:
                    if label in truth:
                        right.add((guess.document, label[0], truth[label]))
                    else:
                        wrong.add((guess.document, label, guess.first, guess.second))
    precision = len(right) / max(len(right) + len(wrong), 1)
    recall = len(right) / sum(len(documents[each]["relations"]) for each in tested)
    return 100 * precision, 100 * recall, 200 * precision * recall / (precision + recall or 1)


def groupings(table: Table) -> dict[str, pl.LazyFrame]:
    facts = table("facts").filter(pl.col("probability") >= 0.5)
    mentions = table("mentions").join(facts, on="fact_id", how="semi")
    return {
        "the published facts": facts.explode("evidence")
        .unnest("evidence")
        .with_columns(relation="relation_id"),
        "one relation a phrase, whatever the types": mentions.with_columns(relation="phrase"),
        **{
            f"one relation a {column} and pair of types": mentions.with_columns(
                relation=pl.concat_str(column, "arg1_type", "arg2_type", separator="|")
            )
            for column in ("phrase", "wording")
        },
    }


def report(table: Table, data: Path, scored: int = 1) -> None:
    for title, name in SETS.items():
        documents = read_set(data, name)
        for method, rows in groupings(table).items():
            precision, recall, f1 = score(guesses(rows, table, documents), documents, scored)
            print(f"{title}, {method}: F1 {f1:.1f} (precision {precision:.1f}, recall {recall:.1f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds relations/")
    parser.add_argument("store", help="the store of a run on both sets")
    given = parser.parse_args()
    report(relgrams.open(given.store).table, given.data)


if __name__ == "__main__":
    main()
