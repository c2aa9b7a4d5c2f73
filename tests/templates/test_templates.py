import polars as pl
import pytest
from polars.testing import assert_frame_equal

from relgrams import RelgramsError
from relgrams.schemas.templates import TABLES
from tests.templates.building import build

BOMBING = (
    "🚨 A bomb exploded near the embassy in Lima on Tuesday. The blast killed four tourists. "
    "It destroyed two buses. Police arrested a student."
)


def verbs(template):
    return {member["tuple"].split("; ")[1].removeprefix("be ").split()[0] for member in template["tuples"]}


def test_each_kind_of_story_gets_a_template_of_its_own(release):
    found = [verbs(template) for template in release.templates().iter_rows(named=True)]
    kinds = [{"explode", "kill", "wound"}, {"rise", "gain"}, {"buy", "approve"}, {"convict", "sentence"}]
    assert len(found) == 4
    for kind in kinds:
        assert sorted(len(kind & template) for template in found) == [0, 0, 0, len(kind)]


def test_a_templates_articles_are_those_of_its_kind(release):
    assert release.templates()["documents"].to_list() == [40] * 4


def test_open_slots_show_their_commonest_values(release):
    members = {member["tuple"]: member for member in release.templates("convict")["tuples"][0]}
    assert members["(?; hear; witness)"]["arg1_values"] == ["court"]
    assert members["(?; hear; witness)"]["arg2_values"] == []


def test_the_accused_is_one_role_through_a_trial(release):
    labels = [slot["label"] for slot in release.templates("?; sentence; ?")["slots"][0]]
    assert {"charge/convict/sentence [person]", "[jury] convict", "date", "place"} <= set(labels)


def test_the_tables_do_not_depend_on_the_order_of_rows(release, parsed):
    again = build(*(rows.sample(fraction=1, shuffle=True, seed=1) for rows in parsed))
    for table in TABLES:
        assert_frame_equal(again.table(table.name), release.table(table.name), check_exact=True)


def test_the_papers_recipe_gives_templates_of_its_two_forms(parsed):
    tuples = build(*parsed, graph={"recipe": "paper"}).table("template_tuples").collect()["tuple"]
    assert "(jury; convict; ?)" in tuples
    assert tuples.str.count_matches("?", literal=True).unique().to_list() == [1]


@pytest.mark.parametrize("articles", [0, 3])
def test_a_tiny_corpus_has_no_templates_and_says_why(parsed, articles, caplog):
    tiny = build(*(rows.filter(pl.col("doc_id").cast(int) < articles) for rows in parsed))
    assert tiny.templates().is_empty()
    assert tiny.templates("?; explode; ?").is_empty()
    assert f"Articles with tuples: {articles};" in tiny.why_no_templates()
    assert tiny.events(BOMBING).is_empty()
    assert "No templates" in caplog.text


@pytest.mark.parametrize("seed", ["Bombs; exploded; ?", "?; was killed; ?", "<person>; arrest; ?", "destroy"])
def test_a_seed_finds_its_template_as_people_type_it(release, seed):
    (template,) = release.templates(seed).iter_rows(named=True)
    assert "explode" in verbs(template)
    assert not template["grown"]


def test_a_rank_or_an_id_finds_a_template(release):
    second = release.templates()[1]
    assert_frame_equal(release.templates("2"), second)
    assert_frame_equal(release.templates(second["template_id"].item()), second)


def test_a_template_is_grown_around_a_seed_that_none_holds(parsed):
    bare = build(*parsed, members={"min_stories": 1000})
    assert bare.templates().is_empty()
    (grown,) = bare.templates("?; convict; ?").iter_rows(named=True)
    assert (grown["grown"], grown["rank"], grown["documents"]) == (True, None, 40)
    assert {"convict", "sentence"} <= verbs(grown)
    assert "explode" not in verbs(grown)
    assert "[jury] convict" in [slot["label"] for slot in grown["slots"]]


@pytest.mark.parametrize("seed", ["?; levitate; ?", "(.*; [; \\", "999", "\ud83dx"])
def test_an_unknown_seed_gives_no_rows_and_a_warning(release, seed, caplog):
    assert release.templates(seed).is_empty()
    assert "No template holds" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pattern": "bomb; ?; ?"}, "needs a relation"),
        ({"top": 0}, "1 or more"),
        ({"grow": True}, "takes a seed"),
    ],
)
def test_a_bad_request_says_what_is_wrong(release, options, message):
    with pytest.raises(RelgramsError, match=message):
        release.templates(**options)


def test_every_article_has_its_event_and_every_span_quotes_its_text(release, texts):
    rows = release.table("event_arguments").collect()
    assert rows["doc_id"].n_unique() == rows["event_id"].n_unique() == len(texts)
    for number, start, end, text in rows.select("doc_id", "start", "end", "text").rows():
        assert texts[int(number)][start:end] == text


def test_new_text_fills_the_template(release):
    rows = release.events(["The weather was mild.", None, BOMBING])
    assert rows.select("source_id", "template_id").unique().rows() == [
        ("2", release.templates("explode").item(0, 0))
    ]
    filled = set(rows.select("slot", "text").rows())
    assert {("[bomb] explode", "A bomb"), ("date", "on Tuesday"), ("arrest [suspect]", "a student")} <= filled
    assert any(slot.startswith("kill") and text == "four tourists" for slot, text in filled)
    assert all(BOMBING[start:end] == text for start, end, text in rows.select("start", "end", "text").rows())


def test_more_cues_give_more_confidence_and_a_denied_event_fills_nothing(release):
    rows = release.events([BOMBING, "A bomb exploded.", "The bomb did not explode.", "A bomb may explode."])
    bombs = rows.filter(slot="[bomb] explode")
    assert bombs.select("source_id", "hedged").rows() == [("0", False), ("1", False), ("3", True)]
    assert bombs["confidence"][0] > bombs["confidence"][1]
    assert release.events("A bomb exploded.", min_confidence=1).is_empty()


def test_a_pronoun_is_quoted_as_its_name_and_capitals_are_quoted_as_written(release):
    rows = release.events(
        [
            "Anna Holt wept in court. A jury convicted her.",
            "THE JUDGE SENTENCED PETER NOVAK IN LIMA ON FRIDAY.",
        ]
    )
    assert rows.filter(slot="charge/convict/sentence [person]")["text"].to_list() == [
        "Anna Holt",
        "PETER NOVAK",
    ]


def test_batches_change_no_table(release, parsed, monkeypatch):
    for module in ("describing", "events"):
        monkeypatch.setattr(f"relgrams.templates.{module}.BATCH_TUPLES", 500)
    again = build(*parsed)
    for table in TABLES:
        assert_frame_equal(again.table(table.name), release.table(table.name))


def test_a_large_archive_is_learned_from_a_sample_but_counted_and_filled_in_full(parsed, monkeypatch):
    monkeypatch.setattr("relgrams.templates.portions.SAMPLE_TUPLES", 1200)
    sampled = build(*parsed)
    assert sampled.table("template_slots").collect()["stories"].max() < 40
    assert sampled.templates()["documents"].to_list() == [40] * 4
    assert sampled.table("event_arguments").collect()["doc_id"].n_unique() == 160


def test_a_preposition_of_place_that_the_corpus_lacks_fills_the_role_of_a_like_one(release):
    rows = release.events(["A bomb exploded near the school.", "A bomb exploded outside the school."])
    assert rows.filter(text="the school").group_by("slot_id").len()["len"].to_list() == [2]
