import inspect

import polars as pl
import pytest

import relgrams.expectations.grams  # noqa: F401  (declares the rules)
from relgrams.expectations.rule import RULES
from relgrams.schemas.grams import TABLES
from tests.grams.corpora import released

OURS = [(table.name, statement) for table in TABLES for statement in RULES.get(table.name, ())]

DAMAGE = {
    "unlisted": lambda rows: rows.filter(pl.col("rel") != "say"),
    "mislabelled": lambda rows: rows.with_columns(level=pl.lit("concrete")),
    "miscounted": lambda rows: rows.with_columns(pl.col("count") + 1),
    "too_many_documents": lambda rows: rows.with_columns(pl.col("documents") + 1),
    "wrong_total": lambda rows: rows.clear(),
    "dangling": lambda rows: rows.with_columns(pl.col("second_no") * 2),
    "not_growing": lambda rows: rows.with_columns(documents=1, repeats=0),
    "too_common": lambda rows: rows.with_columns(pl.col("repeats") + 1),
    "parts_exceed_whole": lambda rows: rows.with_columns(overlap=1),
    "no_arguments": lambda rows: rows.clear(),
    "no_markers": lambda rows: rows.clear(),
    "marker_parts_exceed_whole": lambda rows: rows.with_columns(pl.col("opening") + 1),
    "unbalanced": lambda rows: rows.with_columns(pl.col("weight") * 2),
    "missing_parts": lambda rows: rows.filter(pl.col("part") != "coherence"),
}


@pytest.mark.parametrize(("table", "statement"), OURS)
def test_a_rule_holds_of_sound_tables_and_fires_on_damaged_ones(release, table, statement):
    finder = RULES[table][statement]
    sound = {name: release.table(name) for name in inspect.signature(finder).parameters}
    assert finder(**sound).collect().is_empty()
    assert finder(**sound | {table: DAMAGE[finder.__name__](sound[table])}).collect().height


def test_a_corpus_whose_pairs_were_all_pruned_breaks_no_rule(tmp_path):
    pruned = released([["bomb;explode;", "blast;kill;people"]], tmp_path, min_concrete_documents=2)
    assert pruned.table("bigram_counts").collect().is_empty()
    for table, statement in OURS:
        finder = RULES[table][statement]
        assert finder(*map(pruned.table, inspect.signature(finder).parameters)).collect().is_empty(), (
            statement
        )
