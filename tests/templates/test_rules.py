import polars as pl
import pytest

from relgrams.expectations.checks import checks_of
from relgrams.expectations.rule import RULES
from relgrams.schemas.templates import TABLES


def emptied(rows):
    return rows.clear()


def changed(**columns):
    return lambda rows: rows.with_columns(**columns)


CORRUPTIONS = {
    "untold": emptied,
    "too_widespread": changed(stories=10_000),
    "malformed": changed(second_id="first_id"),
    "unclustered": emptied,
    "misnamed": changed(cluster_id=1),
    "misranked": changed(rank=pl.col("rank").reverse()),
    "overcounted": changed(documents=1),
    "too_small": emptied,
    "shared_or_stray": changed(tuple_id=pl.col("tuple_id") + 1),
    "tuples_out_of_turn": changed(rank=1),
    "never_evoked": emptied,
    "slots_out_of_turn": changed(rank=1),
    "two_dates": changed(label=pl.lit("date")),
    "placeless": emptied,
    "bad_span": changed(end=pl.col("end") + 1),
    "scattered": changed(event_id=1),
    "no_events": emptied,
}


def offenders(check, frames, table):
    rows = check.offenders(table.name, frames)
    return rows.collect().height


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_real_tables_pass_and_each_rule_catches_its_fault(release, table):
    frames = {name: release.table(name) for name in release.tables}
    for check in checks_of(table):
        assert offenders(check, frames, table) == 0, check.statement
        if finder := RULES[table.name].get(check.statement):
            corrupt = CORRUPTIONS[finder.__name__](frames[table.name])
            assert offenders(check, frames | {table.name: corrupt}, table) > 0, check.statement
