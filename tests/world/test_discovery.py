"""`discover` on worlds whose truth is known."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import adjusted_rand_score

import relgrams
from relgrams.world.forward import as_mentions, plant
from relgrams.world.paper import chains
from relgrams.world.settings import WorldSettings

QUICK = {"chains": 2, "sweeps": 60}


def discover(rows, columns=(), **changes):
    mentions = pl.DataFrame(rows, ["arg1", "path", "arg2", *columns], orient="row")
    return relgrams.discover(mentions, WorldSettings(**QUICK | changes))


def relations_of(world):
    return dict(world.mentions.group_by("path").agg(pl.col("relation_id").mode().first()).iter_rows())


def planted(relations, sentences):
    rng = np.random.default_rng(0)
    dictionaries = np.kron(np.eye(relations), [0.5, 0.3, 0.2])
    return as_mentions(plant(300, np.full(relations, 25 / 300**2), dictionaries, rng).report(sentences, rng))


@pytest.mark.parametrize("settings", [WorldSettings.paper(**QUICK), WorldSettings(**QUICK)])
@pytest.mark.parametrize("relations", [3, 12])
def test_a_planted_world_is_recovered_whatever_its_number_of_relations(settings, relations):
    mentions = planted(relations, 120 * relations)
    world = relgrams.discover(mentions, settings)
    assert adjusted_rand_score(mentions["relation"], world.mentions["relation_id"]) > 0.97
    sure = world.facts.filter(pl.col("probability") >= 0.9).height
    assert sure == pytest.approx(mentions.select("relation", "arg1", "arg2").n_unique(), rel=0.05)
    assert (world.relations["facts"] > 2).sum() == pytest.approx(relations, abs=1)


@pytest.mark.parametrize("settings", [WorldSettings.paper(**QUICK), WorldSettings(**QUICK)])
def test_the_order_of_rows_and_the_number_of_workers_change_nothing(settings):
    mentions = planted(3, 150).with_row_index().with_columns(sentence_no="index")
    shuffled = mentions.sample(fraction=1, shuffle=True, seed=1)
    one, other = (
        relgrams.discover(mentions, settings, workers=1),
        relgrams.discover(shuffled, settings, workers=2),
    )
    assert other.mentions["index"].equals(shuffled["index"])
    assert_frame_equal(one.mentions, other.mentions.sort("index"))
    for table in ("facts", "relations", "entities", "chain_traces"):
        assert_frame_equal(getattr(one, table), getattr(other, table), check_exact=True)


def test_an_interrupted_run_resumes_and_ends_as_if_unbroken(tmp_path, monkeypatch):
    mentions, settings, seen = planted(3, 60), WorldSettings.paper(sweeps=12, chains=1), []
    monkeypatch.setattr(chains, "CHECKPOINT_SECONDS", 0)

    def interrupt(done, total):
        if done == 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        relgrams.discover(mentions, settings, checkpoints=tmp_path, progress=interrupt)
    resumed = relgrams.discover(
        mentions, settings, checkpoints=tmp_path, progress=lambda done, _: seen.append(done)
    )
    unbroken = relgrams.discover(mentions, settings)
    assert seen == [9, 10, 11, 12]
    assert_frame_equal(resumed.chain_traces, unbroken.chain_traces, check_exact=True)
    assert_frame_equal(resumed.facts, unbroken.facts)
    reseeded = relgrams.discover(mentions, settings, seed=1, checkpoints=tmp_path)
    assert not reseeded.chain_traces.equals(unbroken.chain_traces)


def test_owning_and_being_a_unit_of_are_one_relation_only_with_direction():
    rng = np.random.default_rng(0)
    rows = [
        (f"Parent{n}", "owns", f"Unit{n}")
        if rng.random() < 0.5
        else (f"Unit{n}", ", a unit of", f"Parent{n}")
        for n in rng.integers(40, size=160)
    ]
    rows += [(f"Person{n}", "was born in", f"Town{n}") for n in rng.integers(150, size=200)]
    world = discover(rows)
    found = relations_of(world)
    assert found["owns"] == found[", a unit of"] != found["was born in"]
    assert world.facts.filter(relation_id=found["owns"]).height == len(
        {frozenset(row[::2]) for row in rows[:160]}
    )
    assert len(set(relations_of(discover(rows, direction=False)).values())) == 3


def test_wordings_that_share_some_pairs_stay_distinct_and_opposites_however_many():
    rng = np.random.default_rng(0)

    def reports(path, pairs):
        return [(f"A{n}", path, f"B{n}") for n in range(pairs) for _ in range(rng.geometric(0.3))]

    found = relations_of(
        discover(reports("criticized", 120) + reports("accused", 150)[330:] + reports("praised", 110))
    )
    assert len(set(found.values())) == 3


def test_synonyms_are_one_relation_unless_their_uses_refute_it():
    def reports(times):
        return [
            (f"A{n}{path}", path, f"B{n}{path}") for path in ("bought", "acquired") for n in range(30)
        ] * times

    assert discover(reports(1)).relations["label"].to_list() == ["acquired / bought"]
    assert discover(reports(4)).relations.height == 2
    assert discover(reports(1), sharing=False).relations.height == 2


def test_types_part_two_senses_of_one_path():
    rows = [(f"P{n}", "left", f"O{n}", "person", "organization") for n in range(40)]
    rows += [(f"S{n}", "left", f"T{n}", "other", "place") for n in range(40)]
    types = ("arg1_type", "arg2_type")
    assert discover(rows, types).relations["mentions"].to_list() == [40, 40]


def test_a_popular_pair_holds_several_relations():
    verbs = ("owns", "visits", "sues")
    rows = [(f"A{n}{verb}", verb, f"B{n}{verb}") for verb in verbs for n in range(30)] * 2
    rows += [(f"Big{n}", verb, f"Vast{n}") for verb in verbs for n in range(6) for _ in range(4)]
    world = discover(rows)
    assert len(set(relations_of(world).values())) == 3
    assert world.facts.height == 90 + 18


def test_mirror_images_and_other_syntax_are_one_relation():
    forward = ("->appos->president->prep->of->pobj->", "<-nsubj<-be->attr->president->prep->of->pobj->")
    rows = [(f"P{n}", forward[n % 2], f"C{n}") for n in range(20)]
    rows += [(f"C{n}", "<-poss<-president->appos->", f"P{n}") for n in range(20, 30)]
    world = discover(rows)
    assert world.mentions["reversed"].to_list() == [False] * 20 + [True] * 10
    assert world.relations["label"].to_list() == ["is the president of"]
    assert set(world.facts["statement"]) == {f"P{n} is the president of C{n}" for n in range(30)}


@pytest.mark.parametrize("path", ["", " ", "?", "->", "<-a<-", "日本語", "by", "x" * 5000, "->a->be->b->"])
def test_a_path_may_be_any_string(path):
    world = discover([("A", path, "B"), ("", path, "")], sweeps=8)
    assert world.mentions["relation_id"].null_count() == 0


def test_no_mentions_give_an_empty_world_and_bad_ones_a_clear_error():
    empty = pl.DataFrame(schema=dict.fromkeys(["arg1", "path", "arg2"], pl.String))
    for settings in (WorldSettings(), WorldSettings.paper()):
        assert relgrams.discover(empty, settings).mentions["relation_id"].is_empty()
    with pytest.raises(relgrams.RelgramsError, match="lack path"):
        relgrams.discover(empty.drop("path"))
    with pytest.raises(relgrams.RelgramsError, match="Row 1 of the mentions has no arg2"):
        discover([("A", "p", "B"), ("A", "p", None)])
