"""What to show first of a release: its top templates, a few facts, and queries that are sure to answer."""

import polars as pl

from relgrams.grams.counts import Counts
from relgrams.release.tables import Tables, rows_of

TUPLES_SHOWN = 4
MOST_REPORTED = 2000
"""The facts to show are chosen among so many."""


def top_templates(release: Tables, count: int) -> pl.DataFrame:
    """With each one's leading tuples, as `tuple`, and those of them that `next` has counts for, as `counted`."""
    top = release.whole.table("templates").sort("rank").head(count).collect()
    members = rows_of(release.table("template_tuples"), top["template_id"]).sort("rank").collect()
    known = Counts(release.whole).listed(members["tuple_id"]).filter(pl.col("count") > 0)["tuple_id"]
    tuples = members.group_by("template_id").agg(
        pl.col("tuple").head(TUPLES_SHOWN),
        counted=pl.col("tuple").filter(pl.col("tuple_id").is_in(known.implode())).head(TUPLES_SHOWN),
    )
    return top.join(tuples, on="template_id", maintain_order="left")


def top_facts(release: Tables, count: int) -> pl.DataFrame:
    """The most reported of the surest facts, no two of one relation or one `subject`. Where things are comes last."""
    return (
        release.table("facts")
        .drop("evidence")
        .filter("asserted")
        .top_k(MOST_REPORTED, by=["mentions", "fact_id"])
        .sort(pl.col("probability") < 0.9, pl.col("wording") == "is in", -pl.col("mentions"), "statement")
        .unique("relation_id", keep="first", maintain_order=True)
        .unique("arg1_id", keep="first", maintain_order=True)
        .head(count)
        .join(
            release.whole.table("entities").select(arg1_id="entity_id", subject="name", subject_type="type"),
            on="arg1_id",
            maintain_order="left",
        )
        .collect()
    )


def examples(templates: pl.DataFrame, facts: pl.DataFrame) -> dict[str, str]:
    """A pattern for `next` and a question for `ask`, made from the two frames above."""
    found = {}
    if patterns := templates["counted"].explode().drop_nulls().to_list():
        found["next"] = min(patterns, key=lambda pattern: pattern.count("?"))[1:-1]
    if facts.height:
        found["ask"] = _as_question(*facts.select("statement", "subject", "subject_type").row(0))
    return found


def _as_question(statement: str, subject: str, subject_type: str) -> str:
    if not statement.startswith(subject):
        return statement.replace(subject, "?", 1)
    return f"{'What' if subject_type == 'place' else 'Who'}{statement.removeprefix(subject)}?"
