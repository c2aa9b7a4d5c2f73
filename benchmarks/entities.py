"""Entity F1 on WikiGold, against the same model at full precision and against spaCy's recognizer.

    python -m benchmarks.entities DATA [--model NAME]

The even-numbered articles were used in tuning, so this scores the odd ones.
"""

import argparse
import logging
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.fetching import fetch_tagger
from relgrams.annotation.settings import SPACY_ENTITIES, ModelSettings

TYPES = {"PER": "person", "ORG": "organization", "LOC": "place", "MISC": "other"}

Spans = set[tuple[str, int, int, str]]
"""The article, start, end and type of each name."""


def stock_tagger(name: str) -> Any:
    """A Hugging Face token classifier in Flair's own classes, at full precision."""
    from flair.data import Dictionary
    from flair.embeddings import TransformerWordEmbeddings
    from flair.models import SequenceTagger
    from transformers import AutoModelForTokenClassification

    logging.getLogger("flair").setLevel(logging.ERROR)
    folder = str(fetch_tagger(name).path)
    classifier = AutoModelForTokenClassification.from_pretrained(folder)
    labels = Dictionary(add_unk=False)
    for _, label in sorted(classifier.config.id2label.items()):
        labels.add_item(label)
    embeddings = TransformerWordEmbeddings(folder, fine_tune=False)
    tagger = SequenceTagger(
        embeddings, labels, "ner", use_rnn=False, use_crf=False, reproject_embeddings=False
    )
    tagger.linear.load_state_dict(classifier.classifier.state_dict())
    return tagger.eval()


def stock_spans(rows: pl.DataFrame, name: str) -> Spans:
    from flair.data import Sentence

    sentences = [Sentence(tokens) for tokens in rows["tokens"].to_list()]
    stock_tagger(name).predict(sentences)
    return {
        (doc, offset + span.start_position, offset + span.end_position, TYPES[span.tag])
        for (doc, offset), sentence in zip(rows["doc", "offset"].iter_rows(), sentences, strict=True)
        for span in sentence.get_spans()
    }


def our_spans(texts: pl.DataFrame, models: ModelSettings) -> Spans:
    tokens = annotate(texts, models).select("text_id", "start", "offsets", "ends", "entities")
    spans: list[list[Any]] = []
    for doc, start, offset, end, tag in tokens.explode("offsets", "ends", "entities").iter_rows():
        if tag[0] == "B":
            spans.append([doc, start + offset, 0, tag[2:]])
        if tag != "O":
            spans[-1][2] = start + end
    return set(map(tuple, spans))


def read_wikigold(data: Path) -> tuple[pl.DataFrame, pl.DataFrame, Spans]:
    """The odd-numbered articles' sentences, their texts with a paragraph for each sentence, and their names."""
    rows = pl.read_ndjson(data / "ner/wikigold.jsonl.gz").filter(pl.col("doc") % 2 == 1)
    size = pl.col("text").str.len_chars() + 2
    rows = rows.with_columns(pl.col("doc").cast(pl.String), offset=(size.cum_sum() - size).over("doc"))
    texts = rows.group_by(text_id="doc", maintain_order=True).agg(pl.col("text").str.join("\n\n"))
    gold = {
        (doc, offset + entity["start"], offset + entity["end"], TYPES[entity["label"]])
        for doc, offset, entities in rows["doc", "offset", "entities"].iter_rows()
        for entity in entities
    }
    return rows, texts, gold


def f1(found: Spans, gold: Spans, ignored: str = "") -> float:
    """Exact spans and types, leaving out the `ignored` type."""
    ours, theirs = ({span for span in side if span[3] != ignored} for side in (found, gold))
    return 200 * len(ours & theirs) / (len(ours) + len(theirs))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--model", default=ModelSettings().entities)
    given = options.parse_args()

    rows, texts, gold = read_wikigold(given.data)
    print(f"F1 on {len(rows)} sentences of {len(texts)} articles, with MISC and without:")
    for name, found in (
        ("relgrams", our_spans(texts, ModelSettings(entities=given.model))),
        (
            "with tag_every_sentence",
            our_spans(texts, ModelSettings(entities=given.model, tag_every_sentence=True)),
        ),
        ("with spaCy's recognizer", our_spans(texts, ModelSettings(entities=SPACY_ENTITIES))),
        ("Flair at full precision, given WikiGold's tokens", stock_spans(rows, given.model)),
    ):
        print(f"{f1(found, gold):6.1f}{f1(found, gold, 'other'):6.1f}  {name}")


if __name__ == "__main__":
    main()
