"""The default model: misreading, the world's say in it, ids, time and rules."""

from datetime import date, timedelta
from itertools import product

import numpy as np
import polars as pl
import pytest
from scipy.special import betaln

import relgrams
from relgrams.world import sampler
from relgrams.world.reports import independent
from relgrams.world.settings import WorldSettings

DAY = date(2020, 2, 1)
OFFICE, IN = "is the mayor of", "is in"


def mention(arg1, path, arg2, **more):
    types = {OFFICE: ("person", "place"), IN: ("place", "place")}.get(path, ("person", "person"))
    defaults = {"arg1_type": types[0], "arg2_type": types[1], "confidence": 0.9, "date": DAY}
    return {"arg1": arg1, "path": path, "arg2": arg2, **defaults, **more}


def discover(rows, seed=0, **changes):
    return relgrams.discover(
        pl.DataFrame(rows, infer_schema_length=None), WorldSettings(**changes), seed=seed
    )


def chances(world):
    return dict(world.facts.select("statement", "probability").iter_rows())


MAYORS = [mention(f"Mayor{n}", OFFICE, f"Town{n}") for n in range(30) for _ in range(6)]


def test_a_second_report_adds_to_a_fact_unless_it_is_of_the_same_article():
    rows = [mention("A", "sued", "B", doc_id=doc) for doc in "xy"] + [
        mention("C", "sued", "D", doc_id="x")
    ] * 2
    world = discover(rows)
    assert chances(world)["A sued B"] > chances(world)["C sued D"]
    assert world.facts.sort("statement").select("mentions", "reports").rows() == [(2, 2), (2, 1)]


def test_one_sentence_reprinted_is_one_report():
    rows = pl.LazyFrame({"doc_id": list("abc"), "passage": list("ppq"), "probability": [0.7, 0.8, 0.6]})
    found = independent(rows.with_columns(fact=0, sentence_no=0, pair_no=0), ["fact"]).collect()
    assert found["doc_id"].to_list() == ["b", "c"]


def test_negated_and_hedged_mentions_state_no_fact_and_attributed_ones_a_claim():
    rows = [mention("A", "sued", "B", negated=True), mention("A", "sued", "C", hedged=True)]
    world = discover([*rows, mention("A", "sued", "D", attribution="police")])
    assert world.facts.select("statement", "asserted").rows() == [("A sued D", False)]
    assert world.mentions["fact_id"].is_null().to_list() == [True, True, False]


def test_a_rival_for_an_office_is_doubted_but_a_successor_is_not():
    later = DAY + timedelta(400)
    rows = [*MAYORS, mention("Rival", OFFICE, "Town0"), mention("Heir", OFFICE, "Town1", date=later)]
    world = discover(rows, sharing=False)
    found, ids = chances(world), dict(world.facts.select("statement", "fact_id").iter_rows())
    assert found["Rival is the mayor of Town0"] < 0.6
    assert found["Heir is the mayor of Town1"] == pytest.approx(0.9, abs=0.01)
    assert world.facts.drop_nulls("previous_fact_id").select("statement", "previous_fact_id").rows() == [
        ("Heir is the mayor of Town1", ids["Mayor1 is the mayor of Town1"])
    ]
    assert world.rules["statement"].to_list() == ["At one time, only one X is the mayor of Y"]
    assert chances(discover(rows, links=False))["Rival is the mayor of Town0"] > 0.85


def test_arguments_of_unusual_types_are_doubted():
    rows = [mention(f"Mayor{n}", OFFICE, f"Town{n}") for n in range(200)]
    rows.append(mention("Oslo", OFFICE, "Norway", arg1_type="place"))
    assert chances(discover(rows, sharing=False))["Oslo is the mayor of Norway"] < 0.7
    assert chances(discover(rows, sharing=False, types=False))["Oslo is the mayor of Norway"] == 0.9


def test_a_second_town_for_a_mayor_is_doubted():
    rows = [*MAYORS, mention("Mayor0", OFFICE, "Elsewhere")]
    found = chances(discover(rows, sharing=False, reporting_bias=False))
    assert found["Mayor0 is the mayor of Elsewhere"] < 0.5 < 0.9 < found["Mayor0 is the mayor of Town0"]


def test_a_lone_report_is_doubted_more_of_someone_whose_ties_are_always_repeated():
    rows = [*MAYORS, mention("Mayor0", "is the son of", "Ann"), mention("Nobody", "is the son of", "Ann2")]
    found = chances(discover(rows, sharing=False))
    assert found["Mayor0 is the son of Ann"] < 0.85 < found["Nobody is the son of Ann2"]
    assert chances(discover(rows, sharing=False, reporting_bias=False))["Mayor0 is the son of Ann"] == 0.9


def test_a_verb_that_no_other_pair_has_is_doubted():
    found = chances(
        discover([mention("A", "jabbed", "B"), *(mention(f"P{n}", "sued", f"Q{n}") for n in range(30))])
    )
    assert found["A jabbed B"] < 0.9 < found["P0 sued Q0"]


def test_a_role_that_no_other_pair_has_is_doubted():
    found = chances(discover([*MAYORS, mention("A", "is a plea of", "B")]))
    assert found["A is a plea of B"] < 0.9 < found["Mayor0 is the mayor of Town0"]


def test_a_likely_misreading_does_not_turn_a_claim_into_a_report():
    rows = [mention("A", "sued", "B", attribution="police"), mention("A", "sued", "B", confidence=0.5)]
    assert discover(rows).facts["asserted"].to_list() == [False]


def test_a_qualified_office_is_another_relation_and_rare_posts_back_off():
    posts = (
        "the president of",
        "a former president of",
        "an ecologist at",
        "a senior geologist with",
        "a critic of",
    )
    rows = [mention(f"P{n}", f"is {post}", "Yale", arg2_type="organization") for n, post in enumerate(posts)]
    world = discover(rows)
    assert sorted(world.relations["label"]) == sorted(["works for", *(f"is {posts[n]}" for n in (0, 1, 4))])
    assert "P2 is an ecologist at Yale" in chances(world)


def test_ids_hold_as_the_corpus_grows_and_probabilities_under_another_seed():
    rows = [*MAYORS, *(mention(f"P{n}", "met", f"Q{n}") for n in range(9)), mention("R", "met with", "S")]
    before = discover(rows).facts
    more = [*rows, *(mention(f"P{n}", "sued", f"Q{n + 1}") for n in range(200))]
    after = before.join(discover(more, seed=1).facts, on=["fact_id", "relation_id", "statement"])
    assert after.height == before.height
    assert (after["probability"] - after["probability_right"]).abs().max() < 0.02


def test_rules_derive_what_no_sentence_states():
    rows = [mention(f"Town{n}", IN, f"Shire{n}") for n in range(20)] + [mention("Ann", "met", "Bob")]
    rows += [mention(f"Shire{n}", IN, f"Land{n % 4}") for n in range(20)]
    rows += [mention(f"Town{n}", IN, f"Land{n % 4}") for n in range(19)] + [mention("Cy", "sued", "Di")]
    rows += [mention("Town20", IN, "Shire20"), mention("Shire20", IN, "Land0", confidence=0.85)]
    world = discover(rows)
    stated = dict(world.facts.select("fact_id", "statement").iter_rows())
    assert {
        statement: [stated[each] for each in premises]
        for statement, premises in world.implied_facts.select("statement", "premises").rows()
    } == {
        "Town19 is in Land3": ["Town19 is in Shire19", "Shire19 is in Land3"],
        "Bob met Ann": ["Ann met Bob"],
    }


def test_a_capital_is_in_its_country_but_not_every_town_is_a_capital():
    places = {"arg1_type": "place", "arg2_type": "place"}
    rows = [mention(f"Seat{n}", "is the capital of", f"Land{n}", **places) for n in range(9)]
    rows += [mention(f"{kind}{n}", IN, f"Land{n}") for n in range(8) for kind in ("Seat", "Town")]
    assert discover(rows).implied_facts["statement"].to_list() == ["Seat8 is in Land8"]


def test_the_sampler_finds_the_exact_posterior():
    """Four facts. The first check passes two and finds two odd; the second finds the last odd too."""
    prior, (a, b) = np.array([0.9, 0.6, 0.5, 0.4]), sampler.RATE_PRIOR
    checks = [
        sampler.Outcomes(0.3, np.array([0, 1]), np.array([2, 3]), np.array([0, 0]), np.array([2.0])),
        sampler.Outcomes(0.6, np.array([0]), np.array([3]), np.array([0]), np.array([9.0])),
    ]
    weights, means = [], []
    for state in product((False, True), repeat=7):
        misread, blamed = np.array(state[:4]), (np.array(state[4:6]), np.array(state[6:]))
        weight, rates = np.where(misread, 1 - prior, prior).prod(), []
        for check, own in zip(checks, blamed, strict=True):
            spared = misread[check.passed].sum() + (misread[check.odd] & ~own).sum()
            odd, usual = a + (~own).sum(), b + check.usual[0]
            weight *= misread[check.odd][own].all() * check.sensitivity ** own.sum()
            weight *= (1 - check.sensitivity) ** spared * np.exp(betaln(odd, usual))
            rates.append(odd / (odd + usual))
        weights.append(weight)
        means.append((*rates, 4 - misread.sum()))
    chain = sampler.run_chain(prior, checks, 8000, (0, 0))
    expected = np.average(means, axis=0, weights=weights)
    assert np.concatenate(chain.rates) == pytest.approx(expected[:2], abs=0.003)
    assert chain.trace[:, 2].mean() == pytest.approx(expected[2], abs=0.1)


def test_the_chains_agree():
    rows = [*MAYORS, *(mention(f"Rival{n}", OFFICE, f"Town{n}", confidence=0.6) for n in range(10))]
    assert discover(rows).chain_diagnostics["r_hat"].max() < 1.05


def test_a_name_that_starts_with_its_owner_takes_no_article():
    names = ("Norway's Foreign Ministry", "Foreign Ministry")
    world = discover([mention(name, "sued", "Ann", arg1_type="organization") for name in names])
    assert set(chances(world)) == {"Norway's Foreign Ministry sued Ann", "The Foreign Ministry sued Ann"}
