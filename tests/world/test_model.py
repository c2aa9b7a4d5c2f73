"""The default model: misreading, the world's say in it, ids, time and rules."""

from datetime import date, timedelta
from itertools import product

import numpy as np
import polars as pl
import pytest
from scipy.special import betaln

import relgrams
from relgrams.world import plausibility
from relgrams.world.misreading import SHARED, independent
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
    assert chances(world) == pytest.approx(
        {"A sued B": 1 - 0.1 * (SHARED + (1 - SHARED) * 0.1), "C sued D": 0.9}
    )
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
    world = discover(rows)
    found, ids = chances(world), dict(world.facts.select("statement", "fact_id").iter_rows())
    assert found["Rival is the mayor of Town0"] < 0.6
    assert found["Heir is the mayor of Town1"] == pytest.approx(0.9, abs=0.01)
    assert world.facts.drop_nulls("previous_fact_id").select("statement", "previous_fact_id").rows() == [
        ("Heir is the mayor of Town1", ids["Mayor1 is the mayor of Town1"])
    ]
    assert world.rules["statement"].to_list() == ["At one time, only one X is the mayor of Y"]
    assert chances(discover(rows, links=False))["Rival is the mayor of Town0"] == pytest.approx(0.9, abs=0.01)


def test_arguments_of_unusual_types_are_doubted():
    towns = [mention(f"Town{n}", IN, f"Land{n}") for n in range(300)]
    mayors = [mention(f"Mayor{n}", OFFICE, f"Town{n}") for n in range(100)]
    rows = [*towns, *mayors, mention("Oslo", OFFICE, "Norway", arg1_type="place")]
    assert chances(discover(rows))["Oslo is the mayor of Norway"] < 0.7
    assert chances(discover(rows, types=False))["Oslo is the mayor of Norway"] == 0.9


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
    """Four facts of one head word and relation, of which the last has odd types and the last two are rivals."""
    prior, types, rival = (
        np.array([0.9, 0.6, 0.5, 0.4]),
        np.array([0, 0, 0, 1]),
        np.array([False, False, True, True]),
    )
    background, repeats, stray = np.array([0.5, 0.5]), 9.0, plausibility.STRAY
    pseudo_counts, (a, b) = plausibility.TYPE_CONCENTRATION * background, plausibility.TURNOVER_PRIOR
    weights, means = [], []
    for states in product([(0, 0, 0), *((1, *ways) for ways in product((0, 1), repeat=2))], repeat=4):
        misread, wrong_type, false_rival = np.array(states, dtype=bool).T
        ways = np.where(wrong_type, stray, 1 - stray) * np.where(false_rival, stray, 1 - stray)
        counts, holders = (
            np.bincount(types[~wrong_type], minlength=2) + pseudo_counts,
            a + (rival & ~false_rival).sum(),
        )
        text = np.where(misread, (1 - prior) * ways, prior).prod() * background[types[wrong_type]].prod()
        weights.append(text * np.exp(betaln(*counts) + betaln(holders, b + repeats)))
        means.append((counts[1] / counts.sum(), holders / (holders + b + repeats), 4 - misread.sum()))
    zeros = np.zeros(4, dtype=int)
    observed = plausibility.Observed(prior, zeros, types, zeros, rival, background, np.array([repeats]))
    shares, turnover, trace = plausibility.run_chain(observed, 10_000, np.random.default_rng(0))
    expected = np.average(means, axis=0, weights=weights)
    assert (shares[0, 1], turnover[0]) == pytest.approx(expected[:2], abs=0.003)
    assert trace[:, 2].mean() == pytest.approx(expected[2], abs=0.1)


def test_the_chains_agree():
    rows = [*MAYORS, *(mention(f"Rival{n}", OFFICE, f"Town{n}", confidence=0.6) for n in range(10))]
    assert discover(rows).chain_diagnostics["r_hat"].max() < 1.05
