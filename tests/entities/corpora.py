"""Small corpora whose names are marked as a tagger might, `[Ann Lee|person]`, and the entities that they give."""

from datetime import date, timedelta
from functools import cache

import polars as pl

from relgrams.entities.listing import list_entities
from relgrams.entities.settings import EntitySettings
from relgrams.entities.texts import resolve_parses
from relgrams.schemas.entities import DOCUMENT_ENTITIES, ENTITIES, ENTITY_MENTIONS, EXTRACTIONS, QUOTES
from tests.extraction.examples import parse

_parse = cache(parse)


class Corpus:
    """The texts appear one a day, in order. A document's id is its index."""

    def __init__(self, *texts, **settings):
        ids = [str(index) for index in range(len(texts))]
        days = [date(2024, 1, 1) + timedelta(index) for index in range(len(texts))]
        documents = pl.DataFrame({"doc_id": ids, "text_id": ids, "date": days})
        parses = pl.concat(
            _parse(text).with_columns(text_id=pl.lit(id_)) for id_, text in zip(ids, texts, strict=True)
        )
        chosen = EntitySettings(**settings)
        found = resolve_parses(documents, parses, chosen)
        self.mentions, self.extractions, self.quotes, named = (
            table.conform(found[table.name]).collect()
            for table in (ENTITY_MENTIONS, EXTRACTIONS, QUOTES, DOCUMENT_ENTITIES)
        )
        self.entities = ENTITIES.conform(
            list_entities(named.lazy(), entities=chosen)["entities"].lazy()
        ).collect()

    def id_of(self, text, doc=None):
        """The one entity of the mentions written so."""
        rows = self.mentions.filter(pl.col("text") == text)
        if doc is not None:
            rows = rows.filter(pl.col("doc_id") == str(doc))
        return rows["entity_id"].unique().item()

    def entity(self, text, doc=None):
        return self.entities.row(by_predicate=pl.col("entity_id") == self.id_of(text, doc), named=True)

    def count(self, *texts):
        """How many entities these names have between them."""
        return len({self.id_of(text) for text in texts})
