"""What a release says of its tables, and of what changed since the one before."""

import tarfile
from pathlib import Path

import polars as pl
import pytest

import relgrams
from relgrams.release.changes import compare, since_previous
from relgrams.release.tables import Tables
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.release import TRACKED


@pytest.fixture(scope="module")
def release(built):
    return relgrams.open(built)


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    with tarfile.open(Path(__file__).parents[1] / "store/format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return relgrams.open(folder / "relgrams-data")


def frames(release):
    return {name: release.table(name) for name in release.tables}


def test_in_a_first_release_everything_is_new(release):
    changes = release.table("changes").collect()
    assert set(changes["change"]) == {"new"}
    for name, key in TRACKED.items():
        ids = release.table(name).select(pl.col(key).cast(pl.String)).collect()[key]
        assert len(ids) and sorted(changes.filter(table=name)["id"]) == sorted(ids)


def test_only_the_rows_that_differ_are_listed(release):
    assert since_previous(release, frames(release))["changes"].is_empty()
    facts = release.table("facts").collect()
    new, gone, changed = facts["fact_id"][:3]
    before = Tables(frames(release) | {"facts": facts.remove(fact_id=new).lazy()}, {})
    after = frames(release) | {
        "facts": facts.remove(fact_id=gone)
        .with_columns(pl.col("mentions") + (pl.col("fact_id") == changed))
        .lazy(),
        "documents": release.table("documents").with_columns(desk=pl.lit(None, pl.String)).reverse(),
    }
    assert set(since_previous(before, after)["changes"].rows()) == {
        ("facts", str(new), "new"),
        ("facts", str(gone), "gone"),
        ("facts", str(changed), "changed"),
    }
    assert compare(before, Tables(after, {}), ["facts"]).select("added", "removed", "changed").row(0) == (
        1,
        1,
        1,
    )


def test_a_release_of_format_1_answers_sql_and_explains_any_other_query(earlier):
    assert earlier.sql("SELECT count(*) FROM documents").item() == 24
    assert earlier.sql("SELECT * FROM bigrams LIMIT 3").height == 3
    for query in (
        earlier.ask,
        earlier.next,
        earlier.search,
        earlier.entity,
        earlier.templates,
        earlier.where,
    ):
        with pytest.raises(relgrams.RelgramsError, match="format 1"):
            query("title = 'x'")


def test_no_fact_is_removed_because_relations_changed_their_ranks(earlier):
    ranked = {
        name: earlier.table(name).with_columns(10 - pl.col("relation_id")) for name in ("facts", "relations")
    }
    rows = compare(earlier, Tables(frames(earlier) | ranked, {}), ranked)
    assert rows.select("added", "removed", "changed").rows() == [(0, 0, 0)] * 2


def test_a_release_can_follow_one_of_format_1(earlier, release):
    made = since_previous(earlier, frames(release))
    assert set(made["changes"].filter(table="facts")["change"]) == {"new"}
    assert made["id_changes"].filter(kind="entity").drop_nulls().height > 10
    assert {"documents", "facts"} <= set(compare(earlier, release)["table"])


def test_the_manifest_and_the_card_set_the_main_tables_first(release):
    roles = [entry["role"] for entry in release.manifest["resources"] if "table" in entry]
    assert roles == sorted(roles) and set(roles) == {"main", "model internal"}
    main, _, internals = Path(release.location, "README.md").read_text().partition("## Model internals")
    for name in release.tables:
        assert f"### {name}\n" in (main if TABLES[name].main else internals)
