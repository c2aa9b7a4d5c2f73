from datetime import date

import polars as pl
import pytest


@pytest.fixture(scope="module")
def filled(release):
    """Each argument with its role's label, as its own sense names it."""
    events = release.table("events").select("event_id", "sense", "trigger", "incident_id")
    return (
        release.table("event_arguments")
        .join(events, on="event_id")
        .join(release.table("sense_slots").select("sense", "slot_id", "label"), on=["sense", "slot_id"])
        .collect()
    )


def roles(filled, doc_id):
    return set(filled.filter(doc_id=doc_id).select("label", "text").rows())


def test_every_span_quotes_its_text(release, articles):
    texts = {article["id"]: article["text"] for article in articles}
    for table, column in (("event_arguments", "text"), ("events", "trigger")):
        rows = release.table(table).select("doc_id", "start", "end", column).collect().rows()
        assert len(rows) > len(articles)
        assert all(texts[doc_id][start:end] == text for doc_id, start, end, text in rows)


def test_whoever_condemns_an_attack_is_not_its_attacker(filled):
    assert {label for label, text in roles(filled, "pope") if "Pope" in text} == {"who condemns"}
    assert filled.filter(doc_id="pope", label="who is killed")["quantity"].to_list() == [25]


def test_a_claim_about_a_diet_is_no_event(release):
    assert release.table("events").filter(doc_id="diet").collect().is_empty()


def test_denied_and_possible_events_are_hedged_and_join_no_incident(release):
    events = release.table("events").filter(doc_id="army").collect()
    assert events.select("verb", "hedged", "incident_id").rows() == [
        ("kill", True, None),
        ("attack", True, None),
    ]


def test_the_victim_of_a_murder_is_not_among_the_arrested(filled):
    found = roles(filled, "envoy")
    assert {label for label, text in found if "ambassador" in text} == {"who is killed"}
    assert ("who is arrested", "Clara Voss") in found


def test_new_text_fills_the_roles_with_dates_and_numbers(release):
    text = "🚨 A bomb exploded near the school in Lima on Tuesday. The blast killed four tourists."
    rows = release.events(
        pl.DataFrame({"text": ["The weather was mild.", None, text], "date": [date(2024, 3, 6)] * 3})
    )
    assert rows["source_id"].unique().to_list() == ["2"]
    assert rows.filter(slot="date").select("text", "date_from").rows() == [("on Tuesday", date(2024, 3, 5))]
    assert rows.filter(slot="who is killed").select("text", "quantity").rows() == [("four tourists", 4)]
    assert all(text[start:end] == quoted for start, end, quoted in rows.select("start", "end", "text").rows())


def test_a_negated_event_fills_nothing_and_min_confidence_sifts_the_rest(release):
    assert release.events("The bomb did not explode.").is_empty()
    assert (
        release.events("A bomb exploded.").height
        and release.events("A bomb exploded.", min_confidence=1).is_empty()
    )


def test_a_pronoun_is_quoted_as_its_name_and_capitals_are_quoted_as_written(release):
    rows = release.events(
        ["Anna Holt wept in court. A jury convicted her.", "THE JUDGE SENTENCED PETER NOVAK ON FRIDAY."]
    )
    assert rows.filter(pl.col("slot").str.starts_with("who is"))["text"].to_list() == [
        "Anna Holt",
        "PETER NOVAK",
    ]


def test_whoever_carries_out_an_event_noun_is_its_subject(release):
    rows = release.events("Rebels carried out the attack on Monday.")
    assert set(rows.select("trigger", "text").rows()) == {("attack", "Rebels"), ("attack", "on Monday")}


def test_a_verbal_attack_and_a_heart_attack_are_no_violence(release):
    assert release.table("events").filter(doc_id="quarrel", verb="attack").collect().is_empty()


def test_a_vague_number_is_no_quantity_and_a_bound_is_kept(filled):
    assert set(filled.filter(doc_id="crowd", type="person").select("label", "quantity", "bound").rows()) == {
        ("who is killed", None, None),
        ("who is injured", 15, "at least"),
    }


def test_combatants_have_a_role_of_their_own_but_add_to_the_toll(release, filled):
    roles = filled.filter(doc_id="troops", type="person").join(
        release.table("template_slots").collect(), on="slot_id"
    )
    assert {("two soldiers", "combatant who is killed"), ("three farmers", "who is killed")} <= set(
        roles.select("text", "label_right").rows()
    )
    assert release.incidents("?; kill; ?").filter(place="Mosul")["who is killed (number)"].to_list() == [5]


def test_a_quarrel_about_violence_names_no_attacker(release):
    around = "A bomb killed 25 people and wounded 40 in Cairo on Sunday. Gunmen attacked a village. "
    quarrel = "Nora Quill attacked the police after the deadly bombing killed the victims."
    assault = "Nora Quill attacked the police with a rifle, killing two officers."
    figures = ["Nora Quill killed the bill on Monday.", "Nora Quill slayed her rival in the debate."]
    rows = release.events([around + quarrel, around + assault, *figures], min_confidence=0)
    assert set(rows.filter(text="Nora Quill")["source_id"]) == {"1"}


def test_whoever_is_blamed_for_a_killing_is_hedged_though_the_killing_is_not(release):
    rows = release.events("The army blamed the rebels for the murder of the mayor.").filter(verb="murder")
    assert dict(rows.select("text", "hedged").rows()) == {"the rebels": True, "the mayor": False}


def test_the_kin_of_whoever_is_killed_is_not_killed(release):
    mourner = "The mayor thanked Nora Quill, the mother of Tom Reed, who was killed in a raid in Mosul."
    victim = "Nora Quill, the mother of Tom Reed, was killed in a raid in Mosul."
    rows = release.events([mourner, victim], min_confidence=0).filter(verb="kill", text="Nora Quill")
    assert rows["source_id"].to_list() == ["1"]
