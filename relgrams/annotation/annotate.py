"""From texts to the rows of `parses`. The models are imported and loaded on first use, once a process."""

from functools import lru_cache
from typing import TYPE_CHECKING

import polars as pl

from relgrams.annotation.fetching import fetch_pipeline, fetch_tagger
from relgrams.annotation.passages import passages
from relgrams.annotation.settings import SPACY_ENTITIES, ModelSettings
from relgrams.annotation.tokens import tokenize
from relgrams.schemas.annotation import PARSES

if TYPE_CHECKING:
    from relgrams.annotation.parsing import Parser
    from relgrams.annotation.tagging import Tagger


def fetch_models(models: ModelSettings) -> dict[str, str]:
    """Download the models that are missing. Returns each one's name and exact version."""
    found = [fetch_pipeline(models.parser)]
    if models.entities != SPACY_ENTITIES:
        found.append(fetch_tagger(models.entities))
    return {model.name: model.version for model in found}


@lru_cache(maxsize=2)
def _load(models: ModelSettings) -> tuple["Parser", "Tagger | None"]:
    from relgrams.annotation.parsing import Parser

    parser = Parser(fetch_pipeline(models.parser), entities=models.entities == SPACY_ENTITIES)
    if models.entities == SPACY_ENTITIES:
        return parser, None
    from relgrams.annotation.tagging import Tagger

    return parser, Tagger(fetch_tagger(models.entities))


def annotate(texts: pl.DataFrame, models: ModelSettings, *, threads: int | None = None) -> pl.DataFrame:
    """The sentences of each `text_id` and `text`, with their tokens, parses and names."""
    from threadpoolctl import threadpool_limits

    parser, tagger = _load(models)
    rows = []
    with threadpool_limits(threads):
        for text_id, text in texts.select("text_id", "text").drop_nulls().iter_rows():
            found = [tokenize(text, *p, parser.split, models.sentence_tokens) for p in passages(text)]
            found = [tokens for tokens in found if tokens.words]
            mine = []
            for tokens, parse in zip(found, parser.parse(found), strict=True):
                for a, b in zip(parse.starts, [*parse.starts[1:], len(tokens.words)], strict=True):
                    start, end = tokens.offsets[a], tokens.offsets[b - 1] + len(tokens.words[b - 1])
                    mine.append(
                        [
                            text_id,
                            len(mine),
                            start,
                            text[start:end],
                            tokens.words[a:b],
                            [offset - start for offset in tokens.offsets[a:b]],
                            parse.lemmas[a:b],
                            parse.tags[a:b],
                            parse.deps[a:b],
                            [head - a for head in parse.heads[a:b]],
                            None if tagger else parse.entities[a:b],
                        ]
                    )
            if tagger:
                wanted = [row for row in mine if _names(row[4], row[7], row[9]) > 1]
                for row, tags in zip(wanted, tagger.tag([row[4] for row in wanted]), strict=True):
                    row[-1] = tags
            rows += mine
    return PARSES.conform(pl.DataFrame(rows, schema=PARSES.schema, orient="row"))


def _names(words: list[str], tags: list[str], heads: list[int]) -> int:
    named = [
        t.startswith("NNP") or (n > 0 and w[0].isupper() and t[0] in "JN")
        for n, (w, t) in enumerate(zip(words, tags))
    ]
    return sum(this and not (n and named[n - 1]) for n, this in enumerate(named)) + (sum(named) > 2)
