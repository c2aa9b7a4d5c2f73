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
    "malformed": changed(second_id="first_id"),
    "unclustered": emptied,
    "misnamed": changed(cluster_id=1),
    "misranked": changed(rank=pl.col("rank").reverse()),
    "overcounted": changed(documents=1),
    "empty_template": emptied,
    "tuples_out_of_turn": changed(rank=1),
    "slots_out_of_turn": changed(rank=1),
    "two_dates": changed(label=pl.lit("date")),
    "slotless": emptied,
    "both_orders": changed(first_verb="second_verb"),
    "bad_span": changed(end=pl.col("end") + 1),
    "bad_trigger": changed(end=pl.col("end") + 1),
    "orphaned": emptied,
    "hedged_report": changed(hedged=True),
    "overreported": emptied,
    "backwards": changed(date_from=pl.col("date_to") + pl.duration(days=1)),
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
