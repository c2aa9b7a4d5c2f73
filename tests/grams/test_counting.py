import pickle
import random
from collections import Counter

import duckdb
import polars as pl
import pytest

from relgrams.release.tables import Tables
from relgrams.schemas.grams import LEVELS
from relgrams.schemas.views import VIEWS
from tests.grams.corpora import TYPES, brute_force, corpus, counted

LAYERED = [(0, ()), (1, (4,)), (2, (5, 7)), (3, (1, 2))]


def random_extractions(seed):
    draw = random.Random(seed)
    words = ["police", "army", "man", "bomb", "car"]

    def clause():
        skip = "-" * (draw.random() < 0.1)
        return f"{skip}{draw.choice(words)};{draw.choice(['hit', 'say', 'flee'])};{draw.choice([*words, ''])}"

    extractions = corpus([[clause() for _ in range(draw.randint(1, 9))] for _ in range(8)])["extractions"]
    # The police and the army are one referent; other arguments have none.
    referent = {"police": 0, "army": 0}
    return extractions.with_columns(
        pl.col("arg1", "arg2").replace_strict(referent, default=None).cast(pl.Int32).name.suffix("_referent")
    )


def occurrences(extractions, levels):
    def forms(word):
        return {"word": word, "any": None} | ({"type": f"<{TYPES[word]}>"} if word in TYPES else {})

    for row in extractions.drop_nulls("position").iter_rows(named=True):
        first, second = forms(row["arg1"]), forms(row["arg2"])
        coref_ids = [word.replace("army", "police") for word in (row["arg1"], row["arg2"])]
        for kind1, kind2 in map(LEVELS.get, levels):
            if kind1 in first and kind2 in second:
                yield (row["doc_id"], row["position"], (first[kind1], row["rel"], second[kind2]), *coref_ids)


def expected_pairs(extractions, groups, least, window, step):
    expected = {}
    for group in groups:
        counts = brute_force(list(occurrences(extractions, group)), window, step)
        kept = {key[:2] for key, tallies in counts.items() if tallies[1] >= least(group)}
        expected |= {key: tallies for key, tallies in counts.items() if key[:2] in kept}
    return expected


def viewed(extractions, scratch, **options):
    stored = Tables(
        {name: rows.lazy() for name, rows in counted(extractions, scratch, **options).items()}, {}
    )
    return {name: stored.table(name).collect() for name in VIEWS}


def in_words(tables, name):
    words = {row[0]: row[1:4] for row in tables["tuples"].rows()}
    return {(words[own], words[other], k): rest[:-1] for own, other, k, *rest in tables[name].rows()}


@pytest.mark.parametrize(("seed", "cuts"), LAYERED)
def test_unpruned_counts_of_every_pair_of_levels_equal_brute_force(seed, cuts, tmp_path):
    extractions = random_extractions(seed)
    tables = viewed(extractions, tmp_path, cuts=cuts, window=3, min_documents=1, level_groups=[list(LEVELS)])
    assert in_words(tables, "bigram_counts") == expected_pairs(extractions, [LEVELS], lambda _: 1, 3, 1)
    before = expected_pairs(extractions, [LEVELS], lambda _: 1, 3, -1)
    assert in_words(tables, "preceding_counts") == {key: tallies[:2] for key, tallies in before.items()}

    found = list(occurrences(extractions, LEVELS))
    totals, documents = Counter(row[2] for row in found), Counter(t for _, t in {(r[0], r[2]) for r in found})
    unigrams = tables["tuples"].join(tables["unigram_counts"], on="tuple_id").drop("tuple_id", "level")
    assert {row[:3]: row[3:] for row in unigrams.rows()} == {t: (n, documents[t]) for t, n in totals.items()}
    levels = tables["unigrams"].group_by("level").agg(pl.len(), pl.sum("count"))
    assert sorted(tables["level_counts"].rows()) == sorted(levels.rows())
    own = tables["bigram_counts"].join(tables["unigram_counts"], left_on="second_id", right_on="tuple_id")
    assert own["second_count"].equals(own["count_right"])


@pytest.mark.parametrize(("seed", "cuts"), LAYERED)
def test_default_pruning_keeps_every_concrete_pair_and_changes_no_count(seed, cuts, tmp_path):
    extractions = random_extractions(seed)
    groups = [["concrete"], ["word_any", "any_word"], ["any_any"], ["type_any", "any_type"]]
    groups.append(["type_word", "word_type", "type_type"])
    expected = expected_pairs(extractions, groups, lambda group: 1 if "concrete" in group else 2, 10, 1)
    tables = viewed(extractions, tmp_path, cuts=cuts)
    assert in_words(tables, "bigram_counts") == expected
    before = expected_pairs(extractions, groups, lambda _: 2, 10, -1)
    assert in_words(tables, "preceding_counts") == {key: tallies[:2] for key, tallies in before.items()}


def test_a_new_layer_lists_only_its_own_pairs_and_completes_one_that_was_pruned(tmp_path):
    told = [["bomb;explode;", "man;flee;", "army;say;"], ["car;explode;", "mayor;flee;"]]
    tables = counted(
        corpus(told)["extractions"], tmp_path, cuts=[1], level_groups=[["concrete"], ["any_any"]]
    )
    words = dict(
        tables["layer_tuples"]
        .select("tuple_no", pl.concat_str("arg1", "rel", separator=" ", ignore_nulls=True))
        .rows()
    )
    new = tables["layer_pairs"].filter(layer=1).select("first_no", "second_no", "documents").rows()
    assert {(words[first], words[second]): count for first, second, count in new} == {
        ("car explode", "mayor flee"): 1,
        ("explode", "flee"): 2,
    }


def test_a_level_in_no_group_has_counts_but_no_pairs(tmp_path):
    tables = viewed(random_extractions(1), tmp_path, level_groups=[["concrete"]])
    assert set(tables["unigrams"]["level"]) == set(LEVELS)
    assert set(tables["bigrams"]["first_level"]) == {"concrete"}


def test_tables_depend_on_neither_the_order_within_articles_nor_memory_nor_who_counts_them(tmp_path):
    extractions, parts = random_extractions(9), []

    def elsewhere(function, given):
        parts.extend(given)
        return [pickle.loads(pickle.dumps(function))(pickle.loads(pickle.dumps(part))) for part in given]

    whole = counted(extractions, tmp_path, cuts=[6])
    pieces = counted(
        extractions.sort("doc_id", -pl.col("sentence_no")),
        tmp_path,
        cuts=[6],
        memory_mb=0.005,
        map_parts=elsewhere,
    )
    assert len(parts) > 10
    assert all(whole[name].equals(pieces[name]) for name in whole)


def test_an_uncounted_tuple_is_listed_but_has_no_count(tmp_path):
    tables = viewed(corpus([["-bomb;explode;"]])["extractions"], tmp_path)
    assert tables["tuples"].drop("tuple_id").rows() == [("bomb", "explode", "", "concrete")]
    assert all(rows.is_empty() for name, rows in tables.items() if name != "tuples")


def test_no_extractions_give_empty_tables(tmp_path):
    assert all(rows.is_empty() for rows in counted(corpus([])["extractions"], tmp_path).values())


def test_a_word_in_angle_brackets_is_one_tuple_with_the_type_of_that_name(tmp_path):
    tables = viewed(corpus([["<person>;flee;", "man;flee;"]])["extractions"], tmp_path)
    unigrams = tables["tuples"].join(tables["unigram_counts"], on="tuple_id")
    assert unigrams.filter(arg1="<person>", arg2="").select("level", "count").rows() == [("type_word", 2)]


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_gives_the_same_rows_in_polars_and_duckdb(view, tmp_path):
    tables, database = counted(random_extractions(0), tmp_path, cuts=[4, 6]), duckdb.connect()
    for name, rows in tables.items():
        database.register(name, rows)
    rows = pl.SQLContext(tables).execute(VIEWS[view]).collect().rows()
    assert rows and Counter(rows) == Counter(database.sql(VIEWS[view]).fetchall())
