import polars as pl
import pytest
from polars.testing import assert_frame_equal

from relgrams import RelgramsError
from relgrams.schemas.templates import TABLES
from relgrams.templates.labels import Slot, role_label
from tests.templates.building import build, only


def verbs(template):
    return {member["tuple"].split("; ")[1].removeprefix("be ").split()[0] for member in template["tuples"]}


def labels(release, seed):
    return [slot["label"] for slot in release.templates(seed)["slots"][0]]


def test_each_kind_of_story_gets_a_template_of_its_own(release):
    found = [verbs(template) for template in release.templates().iter_rows(named=True)]
    for kind in [{"explode", "kill", "wound"}, {"charge", "convict", "sentence"}]:
        assert [len(kind & template) for template in found if kind & template] == [len(kind)]
    assert not any({"kill", "convict"} <= template for template in found)


def test_a_verb_that_is_never_news_has_a_sense_and_no_template(release):
    assert release.table("verb_senses").filter(verb="ponder").collect()["template_id"].to_list() == [None]


def test_every_edge_rests_on_the_published_counts_of_its_senses(release):
    names = dict(release.table("verb_senses").select("tuple_id", "sense").collect().rows())
    counted = {
        frozenset(pair) for pair in release.table("sense_counts").select("first", "second").collect().rows()
    }
    edges = release.table("graph_edges").select("first_id", "second_id").collect().rows()
    assert edges and {frozenset(map(names.get, ends)) for ends in edges} <= counted


def test_open_slots_show_their_commonest_values(release):
    members = {member["tuple"]: member for member in release.templates("convict")["tuples"][0]}
    assert members["(?; convict; <person>)"]["arg1_values"] == ["jury"]


def test_the_accused_is_one_role_through_a_trial_and_the_officials_stay_apart(release):
    found = labels(release, "?; sentence; ?")
    accused = release.table("sense_slots").filter(
        pl.col("sense").is_in(["charge", "convict", "sentence"]), slot="object", family="<actor>"
    )
    assert accused.collect()["slot_id"].unique_counts().to_list() == [3]
    assert {"who convicts", "who sentences", "who charges", "charged with what", "date", "place"} <= set(
        found
    )


def test_steps_follow_the_dates_though_the_text_tells_the_latest_first(release):
    steps = release.table("template_steps").select("first_verb", "second_verb").collect().rows()
    assert {("charge", "convict"), ("convict", "sentence")} <= set(steps)
    assert not any({"kill", "injure"} == set(step) for step in steps)


def test_a_label_has_its_verbs_in_order(release):
    verbs = release.templates("convict")["label"][0].split(", ")
    assert verbs.index("charge") < verbs.index("convict") < verbs.index("sentence")


def test_the_tables_do_not_depend_on_the_order_of_rows(release, parsed):
    again = build({name: rows.sample(fraction=1, shuffle=True, seed=1) for name, rows in parsed.items()})
    for table in TABLES:
        assert_frame_equal(again.table(table.name), release.table(table.name), check_exact=True)


def test_the_papers_recipe_gives_templates_of_its_two_forms_and_fills_them(parsed):
    paper = build(parsed, graph={"recipe": "paper"})
    tuples = paper.table("template_tuples").collect()["tuple"]
    assert "(jury; convict; ?)" in tuples
    assert tuples.str.count_matches("?", literal=True).unique().to_list() == [1]
    assert "A jury" in paper.table("event_arguments").collect()["text"]


@pytest.mark.parametrize("doc_ids", [[], ["a0", "a1", "a2"]])
def test_a_tiny_corpus_has_no_templates_and_says_why(parsed, doc_ids, caplog):
    tiny = build(only(parsed, pl.col("doc_id").is_in(doc_ids)))
    assert tiny.templates().is_empty() and tiny.templates("?; explode; ?").is_empty()
    assert tiny.incidents().is_empty() and tiny.incidents("?; explode; ?").is_empty()
    assert f"Articles: {len(doc_ids)}." in tiny.why_no_templates()
    assert tiny.events("A bomb exploded.").is_empty()
    assert "No templates" in caplog.text


@pytest.mark.parametrize("seed", ["Bombs; exploded; ?", "?; was killed; ?", "?; murder; <person>", "destroy"])
def test_a_seed_finds_its_template_as_people_type_it(release, seed):
    template = release.templates(seed).row(0, named=True)
    assert "explode" in verbs(template)
    assert not template["grown"]


def test_a_rank_or_an_id_finds_a_template(release):
    second = release.templates()[1]
    assert_frame_equal(release.templates("2"), second)
    assert_frame_equal(release.templates(second["template_id"].item()), second)


def test_a_template_is_grown_around_a_seed(release):
    (grown,) = release.templates("?; convict; ?", grow=True).iter_rows(named=True)
    assert (grown["grown"], grown["rank"]) == (True, None)
    assert {"convict", "sentence"} <= verbs(grown)
    assert "explode" not in verbs(grown)
    assert "who convicts" in [slot["label"] for slot in grown["slots"]]


@pytest.mark.parametrize("seed", ["?; levitate; ?", "(.*; [; \\", "999", "\ud83dx"])
def test_an_unknown_seed_gives_no_rows_and_a_warning(release, seed, caplog):
    assert release.templates(seed).is_empty() and release.incidents(seed).is_empty()
    assert caplog.text.count("No template holds") == 2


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


def test_a_roles_values_name_nobody(release, parsed):
    values = set(release.table("template_slots").collect()["values"].explode())
    names = parsed["extractions"].filter(arg2_kind="name", arg2_type="person", verb="convict")["arg2"]
    assert {"gunman", "jury", "monday"} <= values
    assert len(names) and values.isdisjoint(names)


def test_no_two_roles_of_a_template_have_one_label(release):
    assert release.table("template_slots").select("template_id", "label").collect().is_unique().all()


@pytest.mark.parametrize(
    ("slots", "label"),
    [
        ("arrest:object charge:object", "who is arrested or charged"),
        ("arrest:object plead:subject convict:object", "who is arrested, pleads or is convicted"),
        ("arrest:object charge:object plead:subject convict:object", "who is arrested, charged, etc."),
        ("resign:subject fire:object retire:subject appoint:object", "who resigns, is fired, etc."),
        ("speak:object", "spoken with whom"),
    ],
)
def test_a_roles_label_is_short_and_grammatical(slots, label):
    assert role_label([Slot(*each.split(":"), "<actor>") for each in slots.split()]) == label


def test_a_verb_with_no_template_has_one_grown(release):
    assert release.table("verb_senses").filter(verb="hear").collect()["template_id"].to_list() == [None]
    assert release.templates("?; hear; ?")["grown"].to_list() == [True]


def test_a_tuples_values_name_nobody(release, parsed):
    names = parsed["extractions"].filter(arg2_kind="name", arg2_type="person", verb="convict")["arg2"]
    listed = release.table("template_tuples").select(pl.concat_list("arg1_values", "arg2_values")).collect()
    assert len(names) and set(names).isdisjoint(listed.to_series().explode())
