"""`discover` on worlds whose truth is known."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import adjusted_rand_score

import relgrams
from relgrams.world import chains
from relgrams.world.forward import as_mentions, plant
from relgrams.world.settings import WorldSettings

QUICK = {"vectors": "", "chains": 2, "sweeps": 60}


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
    assert world.chain_diagnostics.filter(quantity="relations")["mean"].item() == pytest.approx(
        relations, abs=1
    )


def test_the_order_of_rows_and_the_number_of_workers_change_nothing():
    mentions, settings = (
        planted(3, 150).with_row_index().with_columns(sentence_no="index"),
        WorldSettings(**QUICK),
    )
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
    mentions, settings, seen = planted(3, 60), WorldSettings(**QUICK | {"sweeps": 12, "chains": 1}), []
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


def test_married_and_divorced_stay_distinct_and_linked():
    rng = np.random.default_rng(0)
    rows = [(f"A{n}", "married", f"B{n}") for n in range(120) for _ in range(rng.geometric(0.3))]
    rows += [(f"A{n}", "divorced", f"B{n}") for n in range(40) for _ in range(rng.geometric(0.3))]
    rows += [(f"C{n}", "visited", f"D{n}") for n in range(100) for _ in range(rng.geometric(0.3))]
    world = discover(rows)
    found, link = relations_of(world), world.relation_links.row(named=True)
    assert (link["relation_id"], link["parent_id"]) == (found["divorced"], found["married"])
    assert link["rho"] == pytest.approx(1 / 3, abs=0.05)
    assert discover(rows, links=False).relation_links.is_empty()


def test_types_part_two_senses_of_one_path():
    rows = [(f"P{n}", "left", f"O{n}", "person", "organization") for n in range(40)]
    rows += [(f"S{n}", "left", f"T{n}", "other", "place") for n in range(40)]
    types = ("arg1_type", "arg2_type")
    assert discover(rows, types).relations["mentions"].to_list() == [40, 40]
    assert discover(rows, types, types=False).relations["mentions"].to_list() == [80]


def test_a_popular_pair_holds_several_relations():
    verbs = ("owns", "visits", "sues")
    rows = [(f"A{n}{verb}", verb, f"B{n}{verb}") for verb in verbs for n in range(30)] * 2
    rows += [(f"Big{n}", verb, f"Vast{n}") for verb in verbs for n in range(6) for _ in range(4)]
    world = discover(rows)
    assert len(set(relations_of(world).values())) == 3
    assert world.facts.height == 90 + 18


def test_mirror_images_and_other_syntax_share_a_dictionary_and_stray_paths_state_nothing():
    forward = ("->appos->president->prep->of->pobj->", "<-nsubj<-be->attr->president->prep->of->pobj->")
    rows = [(f"P{n}", forward[n % 2], f"C{n}") for n in range(20)]
    rows += [(f"C{n}", "<-poss<-president->appos->", f"P{n}") for n in range(20, 30)]
    rows += [(f"X{n}", f"<-pobj<-at<-prep<-go{n}->prep->to->pobj->", f"Y{n}") for n in range(10)]
    world = discover(rows)
    assert world.mentions["stated"].to_list() == [True] * 30 + [False] * 10
    assert world.relations["label"][0] == "president of"
    assert set(world.facts["statement"]) == {f"P{n} is president of C{n}" for n in range(30)}


def save_vectors(vectors, folder):
    import spacy

    pipeline = spacy.blank("en")
    for word, vector in vectors.items():
        pipeline.vocab.set_vector(word, np.array(vector, dtype="float32"))
    pipeline.to_disk(folder)
    return str(folder)


def test_mentions_that_state_nothing_are_grouped_by_their_names(tmp_path):
    vectors = save_vectors({"River": [1, 0, 0], "Bridge": [0, 1, 0], "Choir": [0, 0, 1]}, tmp_path)
    rows = [
        (f"{first} A{n}", f"<-pobj<-at{n}<-prep<-x{n}->prep->on->pobj->", f"{second} B{n}")
        for n, (first, second) in enumerate(
            [("River", "Bridge"), ("Bridge", "River"), ("Choir", "Choir")] * 80
        )
    ]
    found = discover(rows, vectors=vectors, aliases=False).mentions
    assert not found["stated"].any()
    assert adjusted_rand_score(found["arg1"].str.starts_with("Choir"), found["relation_id"]) == 1


def test_word_vectors_join_synonyms_but_not_opposites(tmp_path):
    near = {"lawyer": [1, 0.1, 0], "attorney": [1, 0, 0.1], "father": [0, 1, 0.1], "son": [0.1, 1, 0]}
    paths = {word: f"->appos->{word}->prep->of->pobj->" for word in near}
    rows = [(f"A{n}{word}", path, f"B{n}{word}") for word, path in paths.items() for n in range(15)]
    world = discover(rows, vectors=save_vectors(near, tmp_path))
    assert sorted(world.relations["label"]) == ["attorney of / lawyer of", "father of", "son of"]
    assert world.similar_words.filter(word="attorney", lemma="lawyer").height == 1
    assert discover(rows).relations.height == 4


@pytest.mark.parametrize("path", ["", " ", "?", "->", "<-a<-", "日本語", "by", "x" * 5000, "->a->be->b->"])
def test_a_path_may_be_any_string(path):
    world = discover([("A", path, "B"), ("", path, "")], sweeps=8)
    assert world.mentions["relation_id"].null_count() == 0


def test_no_mentions_give_an_empty_world_and_bad_ones_a_clear_error():
    empty = pl.DataFrame(schema=dict.fromkeys(["arg1", "path", "arg2"], pl.String))
    assert relgrams.discover(empty).mentions["relation_id"].is_empty()
    with pytest.raises(relgrams.RelgramsError, match="lack path"):
        relgrams.discover(empty.drop("path"))
    with pytest.raises(relgrams.RelgramsError, match="Row 1 of the mentions has no arg2"):
        discover([("A", "p", "B"), ("A", "p", None)])
