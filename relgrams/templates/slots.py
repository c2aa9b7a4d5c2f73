"""A template's slots: its best-supported roles, each with a type, a label and its commonest values."""

import polars as pl

from relgrams.templates.labels import role_labels
from relgrams.templates.predicates import TIME
from relgrams.templates.roles import ABSTRACT, CELL, LOCATION, join_cells, with_families
from relgrams.templates.tallies import commonest, tally, with_ids

VALUES = 5
MOST_SLOTS = 10
"""Besides the date and the place."""
LEAST_SHARE = 0.04
"""A slot has at least this share of its template's votes."""
FEWEST_STORIES = 2


def slots_of(evoked: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `template_slots` and `slot_places`, from the arguments in each template's passages.

    A filler votes with the square of its passage's evidence, so that a common verb's other senses, which come
    with no other cue, do not outvote the event.
    """
    fillers = with_families(evoked).with_columns(vote=pl.col("evidence") ** 2)
    cells = join_cells(fillers)
    totals = tally(fillers, ["template_id"]).select("template_id", total="vote")
    fillers = fillers.join(cells, on=CELL)
    # Abstract fillers are many and say least, so they are the first to go.
    worth = pl.col("vote") / (1 + 2 * (pl.col("joins") == ABSTRACT))
    setting = pl.col("joins").is_in([TIME, LOCATION])
    roles = (
        tally(fillers, ["template_id", "role", "joins"])
        .join(totals, on="template_id")
        .filter(pl.col("stories") >= FEWEST_STORIES, setting | (worth >= LEAST_SHARE * pl.col("total")))
        .sort(-worth, "role")
        .filter(setting | ((~setting).cum_sum().over("template_id") <= MOST_SLOTS))
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("template_id"))
    )
    fillers, cells = (rows.join(roles, on="role", how="semi") for rows in (fillers, cells))
    cells = with_ids(cells, "role", pl.concat_str(CELL, separator=";"), "slot_id")
    slots = (
        roles.join(cells.select("role", "slot_id").unique(), on="role")
        .join(role_labels(fillers), on="role")
        .join(commonest(fillers, ["role"], "type", 1), on="role")
        .join(commonest(fillers, ["role"], "head", VALUES), on="role", how="left")
        .with_columns(pl.col("type").list.first(), values=pl.col("head").fill_null([]))
    )
    return {"template_slots": slots, "slot_places": cells}
