from datetime import date

import polars as pl

from relgrams.templates.incidents import join_incidents
from relgrams.templates.linking import link_reports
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


def test_what_is_dated_after_its_article_joins_no_incident(release):
    events = release.table("events").filter(doc_id="ahead", verb="attack").collect()
    assert events.select("date_from", "incident_id").rows() == [(date(2024, 6, 20), None)]


def linked(release, own, earlier):
    tables = (release.table(name) for name in ("article_reports", "article_keywords"))
    (reports, earlier_reports), (keywords, earlier_keywords) = (
        (rows.filter(own), rows.filter(earlier)) for rows in tables
    )
    return pl.concat(link_reports(reports, keywords, earlier_reports, earlier_keywords)["report_links"])


def test_a_new_layer_is_linked_to_earlier_ones_and_repeats_none_of_their_links(release):
    newest = pl.col("doc_id") == "kabul2"
    old, new = linked(release, ~newest, pl.lit(False)), linked(release, newest, ~newest)
    assert set(new["doc_id"]) == {"kabul2"}
    links = pl.concat([old, new]).lazy()
    made = join_incidents(
        release.table("article_reports"), links, release.table("verb_senses"), release.table("entities")
    )
    whole = release.table("report_incidents").collect()
    assert set(made["report_incidents"].select(whole.columns).rows()) == set(whole.rows())


def test_a_large_layer_is_linked_in_stretches_and_no_link_comes_twice(release, monkeypatch):
    whole = linked(release, pl.lit(True), pl.lit(False))
    monkeypatch.setattr("relgrams.templates.linking.STRETCH", 3)
    links = linked(release, pl.lit(True), pl.lit(False))
    pairs = links.select(pl.concat_list("report_id", "other_id").list.sort()).to_series()
    assert pairs.n_unique() == len(pairs)
    deaths = [set(rows.filter("one_death").select("report_id", "other_id").rows()) for rows in (whole, links)]
    assert deaths[0] == deaths[1] != set()


def test_a_death_is_linked_to_its_report_of_years_before(release):
    late = pl.col("doc_id") == "anniversary"
    death = release.table("article_reports").filter(doc_id="obituary").collect()["report_id"]
    assert set(death) & set(linked(release, late, ~late).filter("one_death")["other_id"])


def test_one_death_is_one_incident_whatever_day_its_reports_seem_to_give(release):
    assert incident_of(release, "misdated", "kill") == incident_of(release, "obituary", "kill")


def test_a_caption_joins_no_incident(release):
    assert release.table("events").filter(doc_id="caption", verb="attack").collect()[
        "incident_id"
    ].to_list() == [None]


def test_whoever_is_only_charged_with_a_killing_is_not_in_its_row(release):
    incident = incident_of(release, "charged", "murder")
    assert {text for _, text, _ in parts(incident)} == {"Peter Novak"}


def test_those_listed_among_a_toll_do_not_add_to_it(release):
    assert release.incidents("?; kill; ?").filter(place="Quito")["who is killed (number)"].to_list() == [10]


def test_both_parties_of_a_meeting_are_named(release):
    incident = incident_of(release, "summit", "meet")
    assert {text for _, text, _ in parts(incident)} == {"Anna Holt", "Omar Haddad"}
