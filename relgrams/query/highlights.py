"""What to show first of a release: its top templates, a few facts, and queries that are sure to answer."""

import polars as pl

from relgrams.release.tables import Tables

TUPLES_SHOWN = 4


def top_templates(release: Tables, count: int) -> pl.DataFrame:
    """With each one's leading tuples, as `tuple`."""
    leading = pl.col("tuple").sort_by("rank").head(TUPLES_SHOWN)
    tuples = release.table("template_tuples").group_by("template_id").agg(leading)
    return (
        release.table("templates")
        .filter(pl.col("rank") <= count)
        .join(tuples, on="template_id")
        .sort("rank")
        .collect()
    )


def top_facts(release: Tables, count: int) -> pl.DataFrame:
    """The most reported of the surest facts, no two of one relation or one first entity, with its name as `subject`."""
    return (
        release.table("facts")
        .filter("asserted")
        .sort(pl.col("probability") >= 0.9, "mentions", "statement", descending=[True, True, False])
        .unique("relation_id", keep="first", maintain_order=True)
        .unique("arg1_id", keep="first", maintain_order=True)
        .head(count)
        .join(
            release.table("entities").select(arg1_id="entity_id", subject="name"),
            on="arg1_id",
            maintain_order="left",
        )
        .collect()
    )


def examples(templates: pl.DataFrame, facts: pl.DataFrame) -> dict[str, str]:
    """A pattern for `next` and a question for `ask`, made from the two frames above."""
    found = {}
    if templates.height:
        worded = (
            templates["tuple"]
            .explode()
            .to_frame()
            .sort(pl.col("tuple").str.count_matches(r"\?"), maintain_order=True)
        )
        found["next"] = worded["tuple"][0][1:-1]
    if facts.height:
        found["ask"] = facts["statement"][0].replace(facts["subject"][0], "?", 1)
    return found
