import math
import random
from collections import Counter

import polars as pl
import pytest

from relgrams.ids import content_id
from relgrams.templates.cues import cues_in
from relgrams.templates.graph import adjacency
from relgrams.templates.meetings import meetings
from relgrams.templates.paper import paper_edges
from relgrams.templates.stories import stories_of


def extractions(*documents, kind="noun"):
    """Each document is a list of tuples, written `arg1; rel; arg2`."""
    rows = [
        (str(number), position, *written.split("; "))
        for number, document in enumerate(documents)
        for position, written in enumerate(document)
    ]
    return pl.LazyFrame(rows, ["doc_id", "position", "arg1", "rel", "arg2"], orient="row").with_columns(
        **dict.fromkeys(["arg1_type", "arg2_type"], pl.lit("other")),
        **dict.fromkeys(["arg1_kind", "arg2_kind"], pl.lit(kind)),
        negated=pl.col("rel").str.starts_with("not "),
    )


def tuple_id(arg1, rel, arg2):
    return pl.select(content_id(*(pl.lit(part, pl.String) for part in (arg1, rel, arg2)))).item()


def test_the_papers_graph_matches_a_worked_example():
    explode, kill = "bomb; explode; ", "blast; kill; people"
    filler = [f"a{n}; r{n}; b{n}" for n in range(10)]
    corpus = extractions(
        *[[explode, kill]] * 3,
        [kill, explode],
        [explode, *filler[:9], kill],  # Ten apart: the fifth meeting.
        [explode, *filler, kill],  # Eleven apart: no meeting.
        *[["rate; rise; percent", "bond; fall; point"]] * 4,  # One meeting short.
        [kill],
    )
    # 40 tuples in all. One has 6 occurrences and the other 7.
    weight = math.log((5 / 40) / (6 / 40 * 7 / 40)) / -math.log(7 / 40)
    bomb = tuple_id("bomb", "explode", None)
    expected = {
        frozenset([bomb, tuple_id(*form)]) for form in [("blast", "kill", None), (None, "kill", "people")]
    }

    edges = paper_edges(corpus, window=10, min_count=5)

    assert set(map(frozenset, edges.select("first_id", "second_id").rows())) == expected
    assert edges["count"].to_list() == [5, 5]
    assert edges["weight"].to_list() == pytest.approx([weight, weight])


def test_the_papers_graph_has_no_edge_where_tuples_meet_less_than_chance():
    corpus = extractions(*[["a; r; ", "b; s; "]] * 5, *[["a; r; "], ["b; s; "]] * 20)
    assert paper_edges(corpus, window=10, min_count=5).is_empty()


def test_the_matrix_holds_each_edge_both_ways():
    ids, matrix = adjacency(pl.DataFrame({"first_id": [5, 5], "second_id": [9, 7], "weight": [0.5, 0.25]}))
    assert ids.tolist() == [5, 7, 9]
    assert matrix.toarray().tolist() == [[0, 0.25, 0.5], [0.25, 0, 0], [0.5, 0, 0]]


def cues(*tuples, **options):
    return set(cues_in(extractions(tuples, **options)).select("verb", "place", "word").collect().rows())


def test_voice_and_preposition_do_not_change_a_cue():
    shared = cues("police; arrest; man") & cues("man; be arrest in; raid")
    assert shared == {("arrest", None, None), ("arrest", "object", "man")}


def test_a_particle_stays_with_its_verb():
    assert ("blow up", "object", "bridge") in cues("rebel; blow up; bridge")


def test_names_reporting_and_negation_make_no_cues_and_a_light_verb_needs_its_object():
    assert cues("smith; arrest; jones", kind="name") == {("arrest", None, None)}
    assert cues("man; say; word", "man; not arrest; thief", "man; be; thief") == set()
    assert cues("rebel; take; hostage") == {("take", "object", "hostage")}


def test_meetings_count_each_story_once(monkeypatch):
    monkeypatch.setattr("relgrams.templates.meetings.BLOCK_MEETINGS", 500)
    draw = random.Random(0)
    rows = [(draw.randrange(12), clock := draw.randrange(300), clock // 40) for _ in range(400)]
    met = {
        (code, other, story) for code, at, story in rows for other, there, _ in rows if abs(at - there) <= 3
    }
    frame = pl.DataFrame(rows, ["code", "clock", "story"], orient="row")

    blocks = list(meetings(frame, frame, 3))

    assert len(blocks) > 1
    assert {row[:2]: row[2] for row in pl.concat(blocks).rows()} == Counter(row[:2] for row in met)


def test_articles_about_the_same_names_are_one_story_and_those_of_one_kind_are_not():
    retold = [["masood; attack; westminster", f"palmer; meet; witness{n}"] for n in range(4)]
    alike = [[f"firm{n}; report; profit", "share; rise; percent"] for n in range(60)]
    corpus = extractions(*retold, *alike)

    stories = stories_of(corpus, corpus.select(pl.col("doc_id").unique(), date=None))

    assert stories.filter(pl.col("doc_id").cast(int) < 4)["story"].n_unique() == 1
    assert stories["story"].n_unique() == 61
