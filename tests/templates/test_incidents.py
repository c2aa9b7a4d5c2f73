from datetime import date

import polars as pl

from relgrams.templates.linking import Event, Filler, Place, link
from tests.templates.building import build, only


def incident_of(release, doc_id, verb):
    events = release.table("events").filter(doc_id=doc_id, verb=verb).sort("start").head(1)
    return release.table("incidents").join(events, on="incident_id", how="semi").collect().row(0, named=True)


def parts(incident):
    return {(each["role"], each["text"], each["quantity"]) for each in incident["participants"]}


def test_an_incident_gathers_its_date_place_and_toll_from_several_sentences(release):
    incident = incident_of(release, "pope", "kill")
    assert (incident["place"], incident["date_from"], incident["date_to"]) == (
        "Cairo",
        date(2024, 4, 7),
        date(2024, 4, 7),
    )
    assert ("who is killed", "people", 25) in parts(incident)
    assert not any("Pope" in text.title() for _, text, _ in parts(incident))


def test_two_reports_of_an_attack_are_one_incident_with_the_latest_toll(release):
    incident = incident_of(release, "kabul1", "attack")
    assert incident == incident_of(release, "kabul2", "kill")
    assert (incident["reports"], incident["date_from"], incident["place"]) == (2, date(2024, 5, 8), "Kabul")
    assert {("who is killed", "people", 38), ("who claims responsibility", "Hamas", None)} <= parts(incident)
    assert not {"Omar Haddad", "Taliban"} & {text for _, text, _ in parts(incident)}


def test_two_arrests_on_one_day_in_one_city_stay_apart(release):
    rows = release.incidents("?; arrest; ?").filter(place="Ankara")
    assert sorted(rows["who is arrested"]) == ["Clara Voss", "Daniel Frost"]


def test_a_seeds_arguments_choose_among_incidents(release):
    assert release.incidents("police; arrested; Clara Voss")["sentence"].str.contains(
        "Clara Voss"
    ).to_list() == [True]
    assert release.incidents("Clara Voss; arrest; ?").is_empty()
    assert release.incidents("Clara Voss; was arrested; ?").height == 1


def test_ids_hold_when_a_later_report_arrives(release, parsed):
    before = build(only(parsed, pl.col("doc_id") != "kabul2"))
    for table, key in (("events", "event_id"), ("incidents", "incident_id")):
        assert set(before.table(table).collect()[key]) <= set(release.table(table).collect()[key])
    assert (
        incident_of(before, "kabul1", "attack")["incident_id"]
        == incident_of(release, "kabul1", "attack")["incident_id"]
    )


def meeting(article, *names, day=None, place=None):
    fillers = [
        Filler(slot, str(name), frozenset([name]), True, None, None)
        for slot, name in zip(("subject", "object"), names, strict=False)
    ]
    return Event(article, 100, 0, 0, "meet", "meet", True, day, day, place, False, False, None, fillers)


def linked(*events):
    alike = [(first, second, 1.5) for second in range(len(events)) for first in range(second)]
    return link(
        events, {}, alike, {1: Place(0, 0, {1, 2}), 2: Place(5, 5, {2}), 3: Place(9, 9, {3, 2})}
    ).probably


def test_a_meeting_is_the_same_from_either_side_but_not_with_a_third_party():
    assert linked(meeting(0, 7, 8), meeting(1, 8, 7), meeting(2, 7, 9)) == [0, 0, 2]


def test_a_vague_report_does_not_bridge_two_that_disagree():
    assert len(set(linked(meeting(0, day=98), meeting(1), meeting(2, day=99)))) == 2
    assert len(set(linked(meeting(0, place=1), meeting(1, place=2), meeting(2, place=3)))) == 2


def test_nobody_is_killed_twice_though_the_reports_give_two_days():
    victim = [Filler("object", "ann lee", frozenset(["ann", "lee"]), True, None, None)]
    reports = [
        Event(n, 100, 0, 0, "kill", "kill", True, day, day, None, False, False, None, victim)
        for n, day in enumerate((92, 99))
    ]
    assert linked(*reports) == [0, 0]
