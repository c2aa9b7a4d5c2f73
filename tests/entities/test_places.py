"""Which place a name is. The ids and coordinates are those at geonames.org."""

import re

import polars as pl
import pytest

from relgrams.entities.gazetteer import describe
from relgrams.entities.places import locate
from tests.entities.corpora import Corpus

MOSUL, NINEVEH, IRAQ, MIDDLE_EAST, ASIA = 99072, 92877, 99237, 6269133, 6255147
SCHEMA = {
    "doc_id": pl.String, "start": pl.Int32, "end": pl.Int32, "name": pl.String, "type": pl.String,
    "demonym": pl.Boolean, "dateline": pl.Boolean,
}  # fmt: skip


def mentions(*texts, kind="place"):
    """The names in `[Paris], [Texas]`. Those before ` - ` are the dateline."""
    rows = []
    for number, text in enumerate(texts):
        for count, name in enumerate(re.finditer(r"\[(.*?)]", text)):
            start, dateline = name.start() - 2 * count, " - " in text[name.end() :]
            rows.append((str(number), start, start + len(name[1]), name[1], kind, False, dateline))
    return pl.DataFrame(rows, SCHEMA, orient="row")


@pytest.mark.parametrize(
    ("text", "name", "kind", "country"),
    [
        ("[Paris] voted", "Paris", "city", "FR"),
        ("[Paris], [Texas] voted", "Paris", "city", "US"),
        ("[London], [Ont.] voted", "London", "city", "CA"),
        ("[Georgia] and [Alabama] trail [Atlanta]", "Georgia", "region", "US"),
        ("[Georgia] fears [Russia], said [Tbilisi]", "Georgia", "country", "GE"),
        ("[Alexandria] lies in [Rapides Parish], near [Pineville]", "Alexandria", "city", "US"),
        ("[Tripoli] is calm, say [Lebanese] police in [Beirut]", "Tripoli", "city", "LB"),
        ("[Washington] - Congress met", "Washington", "city", "US"),
        ("[Iraqis] voted", "Iraq", "country", "IQ"),
        ("[Czech] police", "Czech Republic", "country", "CZ"),
        ("[U.S.] troops", "United States", "country", "US"),
        ("[W.Va.] miners", "West Virginia", "region", "US"),
        ("[Kiev] protested", "Kyiv", "city", "UA"),
        ("[Sao Paulo] flooded", "São Paulo", "city", "BR"),
        ("[Helmand Province] fell", "Helmand", "region", "AF"),
        ("[Wales], [UK] voted", "Wales", "region", "GB"),
        ("[La.] voters", "Louisiana", "region", "US"),
        ("[L.A.] voters", "Los Angeles", "city", "US"),
        ("[Washington State] voted", "Washington", "region", "US"),
        ("[Geneva] talks on [Syria], [Russia] and the [US]", "Geneva", "city", "CH"),
        ("[Jerusalem] and [Ramallah] wait", "Jerusalem", "city", "IL"),
        ("[Europe] waits", "Europe", "continent", None),
    ],
)
def test_the_first_name_is_placed_by_the_others(text, name, kind, country):
    assert describe(locate(mentions(text)).head(1))["name", "kind", "country"].rows() == [
        (name, kind, country)
    ]


@pytest.mark.parametrize(
    "text", ["[Vexoville] grew", "[Springfield] voted", "[VA] hospitals", "[Korea] waits"]
)
def test_an_unknown_or_doubtful_place_is_left_unresolved(text):
    assert locate(mentions(text)).to_list() == [None]


def test_a_person_is_no_place_and_an_organization_only_if_it_is_a_country():
    assert locate(mentions("[Jordan] left", kind="person")).to_list() == [None]
    assert locate(mentions("[Iraq] beat [Liverpool]", kind="organization")).to_list() == [IRAQ, None]


def test_a_local_body_names_its_place_and_a_paper_or_a_foundation_does_not():
    corpus = Corpus(
        "The [Houston Police Department|organization] told the [Chicago Tribune|organization] that "
        "[Hillary Clinton|person] left the [Clinton Library|organization] for [East Texas|place] and [Houston|place]."
    )
    assert corpus.mentions.filter("nested")["text"].to_list() == ["Houston", "Texas"]
    assert corpus.id_of("Houston") != corpus.id_of("Houston Police Department")


def test_a_firm_names_a_place_only_if_its_article_does_too():
    alone = "The [Denver Widget Works|organization] hired."
    corpus = Corpus(alone, f"{alone} It is in [Denver|place].")
    assert corpus.mentions.filter("nested")["doc_id", "text"].rows() == [("1", "Denver")]


def test_a_town_in_doubt_is_the_one_on_which_other_documents_agree():
    found = locate(mentions("[Springfield] voted", *["[Springfield], [Missouri] voted"] * 3))
    assert found[0] == found[1] is not None


def test_a_place_that_its_document_settles_does_not_depend_on_the_others():
    texts = ["[Paris] and [Lyon]", "[Paris], [Texas]", "[Dallas] or [Georgia]"]
    alone = [place for text in texts for place in locate(mentions(text))]
    assert locate(mentions(*texts).reverse()).reverse().to_list() == alone
    assert locate(mentions()).to_list() == []


def test_a_place_has_coordinates_and_knows_what_contains_it_smallest_first():
    iraq, mosul = describe([MOSUL, IRAQ]).sort("name").iter_rows(named=True)
    assert (mosul["latitude"], mosul["longitude"]) == pytest.approx((36.335, 43.119), abs=0.01)
    assert (iraq["latitude"], iraq["longitude"]) == pytest.approx((33, 44), abs=2)
    assert mosul["part_of"][1:] == [NINEVEH, IRAQ, MIDDLE_EAST, ASIA]
    assert iraq["part_of"] == [MIDDLE_EAST, ASIA]
