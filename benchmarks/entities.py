"""Entity F1 on WikiGold, against the same model at full precision and against spaCy's recognizer.

python -m benchmarks.entities DATA [--sentences N] [--model NAME]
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

Spans = set[tuple[int, int, str]]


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


def stock_spans(tokenized: list[list[str]], name: str) -> list[Spans]:
    from flair.data import Sentence

    sentences = [Sentence(tokens) for tokens in tokenized]
    stock_tagger(name).predict(sentences)
    return [
        {(s.start_position, s.end_position, TYPES[s.tag]) for s in sentence.get_spans()}
        for sentence in sentences
    ]


def our_spans(texts: list[str], models: ModelSettings) -> list[Spans | None]:
    """Each text's entities, or None where the tagger skipped any of it."""
    parses = annotate(pl.DataFrame({"text_id": map(str, range(len(texts))), "text": texts}), models)
    found: list[list[list[Any]]] = [[] for _ in texts]
    skipped = set(parses.filter(pl.col("entities").is_null())["text_id"].cast(int))
    for row in parses.drop_nulls("entities").iter_rows(named=True):
        spans = found[int(row["text_id"])]
        for word, offset, tag in zip(row["words"], row["offsets"], row["entities"], strict=True):
            if tag[0] == "B":
                spans.append([row["start"] + offset, 0, tag[2:]])
            if tag != "O":
                spans[-1][1] = row["start"] + offset + len(word)
    return [None if n in skipped else set(map(tuple, spans)) for n, spans in enumerate(found)]


def f1(found: Any, gold: list[Spans], which: list[int], ignored: str = "") -> float:
    """Exact spans and types, over the sentences in `which`, leaving out the `ignored` type."""
    ours, theirs = (
        {(n, span) for n in which for span in side[n] if span[2] != ignored} for side in (found, gold)
    )
    return 200 * len(ours & theirs) / (len(ours) + len(theirs))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--sentences", type=int, default=2000)
    options.add_argument("--model", default=ModelSettings().entities)
    given = options.parse_args()

    rows = pl.read_ndjson(given.data / "ner/wikigold.jsonl.gz").head(given.sentences)
    texts = rows["text"].to_list()
    gold = [
        {(e["start"], e["end"], TYPES[e["label"]]) for e in entities}
        for entities in rows["entities"].to_list()
    ]
    ours = our_spans(texts, ModelSettings(entities=given.model))
    tagged = [n for n, spans in enumerate(ours) if spans is not None]
    stock = dict(zip(tagged, stock_spans(rows["tokens"].gather(tagged).to_list(), given.model), strict=True))
    print(f"{len(tagged)} of {len(texts)} sentences tagged. F1 on those, with MISC and without:")
    for name, found in (
        ("relgrams", ours),
        ("Flair at full precision, given WikiGold's tokens", stock),
        ("relgrams with spaCy's recognizer", our_spans(texts, ModelSettings(entities=SPACY_ENTITIES))),
    ):
        print(f"{f1(found, gold, tagged):6.1f}{f1(found, gold, tagged, 'other'):6.1f}  {name}")


if __name__ == "__main__":
    main()
