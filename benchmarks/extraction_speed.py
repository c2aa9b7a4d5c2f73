"""The speed of `relgrams.extract` against the stock calls of its models.

    python -m benchmarks.extraction_speed DATA [--articles N] [--spacy-articles N]

Everything runs on one thread and is timed in CPU seconds, after a warm-up on other articles. Each side meets
the timed articles once, so no cache has seen them.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl
import spacy
import torch
from flair.data import Sentence
from threadpoolctl import threadpool_limits

import relgrams
from benchmarks.entities import stock_tagger
from relgrams.annotation.fetching import fetch_pipeline
from relgrams.annotation.settings import SPACY_ENTITIES, ModelSettings

WARM_UP = 2


def articles(file: Path, count: int) -> list[str]:
    """Texts spread evenly over the corpus."""
    texts = pl.read_ndjson(file, schema={"text": pl.String})["text"]
    return texts.gather_every(max(1, len(texts) // count)).head(count).to_list()


def compare(title: str, texts: list[str], stock: Callable[[list[str]], Any], models: ModelSettings) -> None:
    seconds = []
    for run in (stock, lambda texts: relgrams.extract(texts, models=models)):
        run(texts[:WARM_UP])
        start = time.process_time()
        run(texts[WARM_UP:])
        seconds.append(time.process_time() - start)
    words = sum(len(text.split()) for text in texts[WARM_UP:])
    print(
        f"{title}, {words:,} words: stock {words / seconds[0]:,.0f} words a second, "
        f"relgrams {words / seconds[1]:,.0f}: {seconds[0] / seconds[1]:.1f}x"
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--corpus", default="allsides")
    options.add_argument("--articles", type=int, default=30, help="timed with the default models")
    options.add_argument("--spacy-articles", type=int, default=150, help="timed with spaCy's recognizer")
    given = options.parse_args()
    file = given.data / f"news/{given.corpus}.jsonl.gz"
    default = ModelSettings()
    nlp = spacy.load(fetch_pipeline(default.parser).path)
    tagger = stock_tagger(default.entities)

    def both_models(texts: list[str]) -> None:
        docs = nlp.pipe(texts, disable=["ner"])
        words = [
            [token.text for token in sentence if not token.is_space] for doc in docs for sentence in doc.sents
        ]
        tagger.predict([Sentence(tokens) for tokens in words if tokens])

    torch.set_num_threads(1)
    with threadpool_limits(1):
        if given.spacy_articles:
            texts = articles(file, given.spacy_articles + WARM_UP)
            fast = ModelSettings(entities=SPACY_ENTITIES)
            compare("With spaCy's recognizer", texts, lambda texts: list(nlp.pipe(texts)), fast)
        if given.articles:
            compare("Default models", articles(file, given.articles + WARM_UP), both_models, default)


if __name__ == "__main__":
    main()
