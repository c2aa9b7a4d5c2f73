"""Whatever a tagger makes of a text, its names give valid tables."""

import random

import polars as pl

from relgrams.entities.settings import EntitySettings
from relgrams.entities.texts import resolve_parses
from relgrams.schemas.entities import ENTITY_MENTIONS, EXTRACTIONS
from relgrams.schemas.extraction import NAME_TYPES
from tests.extraction.examples import parse

TEXT = (
    "Mrs Daniel Frost Jr., the US-backed Secretary of State, told Russia's Foreign Ministry (RFM), also known as "
    "MID or “The Ministry of the Exterior”, that Pope Francis & Samir al-Khatib left Mar-a-Lago on St Patrick's Day. "
    "May said the 9th Circuit, A Bank of France and the Levant ( BFL ) took Highway 9 to Lyon, France. "
    "Mr Frost met Frost, Khatib, the French and Macy's  in 北京 … of"
)


def resolved(parses):
    documents = parses.select("text_id", doc_id="text_id", date=pl.lit(None, pl.Date)).unique()
    found = resolve_parses(documents, parses, EntitySettings(split=[["Frost", "Daniel Frost"]]))
    return [table.conform(found[table.name]).collect() for table in (ENTITY_MENTIONS, EXTRACTIONS)]


def test_random_tags_give_mentions_that_never_overlap_and_have_an_entity():
    chance = random.Random(0)
    labels = ["O"] * 4 + [f"{position}-{kind}" for position in "BII" for kind in NAME_TYPES]
    parsed = parse(TEXT)
    rows = [
        row | {"text_id": str(number), "entities": chance.choices(labels, k=len(row["words"]))}
        for number in range(200)
        for row in parsed.to_dicts()
    ]
    mentions, _ = resolved(pl.DataFrame(rows, schema=parsed.schema))
    assert mentions.height > 1000
    assert mentions.drop("geonames_id").null_count().sum_horizontal().item() == 0
    assert set(mentions["type"]) <= set(NAME_TYPES)
    outermost = mentions.filter(~pl.col("nested"))
    assert outermost.filter(pl.col("start") < pl.col("end").shift().over("doc_id")).is_empty()


def test_a_corpus_with_no_name_has_tuples_and_no_mention():
    mentions, extractions = resolved(parse("The council closed the school."))
    assert mentions.is_empty()
    assert extractions["arg1_entity_id"].to_list() == [None]
