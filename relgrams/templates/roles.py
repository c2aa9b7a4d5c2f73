"""Joining a template's slots into roles.

Synonyms are one sense already. Slots of different verbs are one role only if their fillers corefer in the `shared`
counts, or they are a circumstance such as the date.
"""

from collections import defaultdict
from itertools import product, starmap

import polars as pl

from relgrams.ids import digest
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.labels import Slot, column_label, role_label
from relgrams.templates.predicates import (
    OBJECT,
    SUBJECT,
    Predicates,
)
from relgrams.templates.senses import STORIES
from relgrams.templates.slots import SLOT, common_slots, fillers_of
from relgrams.templates.tallies import ID_BYTES, commonest

ROLE_VALUES = 8

SHARED_SHARE = 0.2
"""Two slots corefer if they do so in this share of the stories in which their senses meet."""
APART_STORIES, APART_SHARE = 25, 0.15
"""Two that meet in so many stories, and corefer in less than this share, are never one role."""


def roles_of(found: Predicates, senses: pl.DataFrame, counts: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `sense_slots` and `template_slots`. `senses` have their `template_id`."""
    fillers = fillers_of(Predicates(found.clauses.join(senses, on="sense", how="semi"), found.arguments))
    slots = common_slots(fillers, senses)
    own = list(map(Slot._make, slots.select(Slot._fields).rows()))
    slots = slots.with_columns(
        label=pl.Series([column_label(*each) for each in own], dtype=pl.String),
        full_label=pl.Series([role_label([each]) for each in own], dtype=pl.String),
    )
    slots = slots.with_columns(role=pl.Series(_joined(slots, _coreferring(slots, counts)), dtype=pl.UInt32))
    roles = slots.group_by("role").agg(pl.first("template_id", *SLOT), "number")
    roles = roles.select(
        "role",
        "template_id",
        slot_id=pl.Series(
            [_slot_id(*row) for row in roles.select("template_id", *SLOT).rows()], dtype=pl.String
        ),
        label=pl.Series([role_label([own[n] for n in each]) for each in roles["number"]], dtype=pl.String),
    )
    roles = (
        roles.join(_described(fillers.join(slots.select(*SLOT, "role"), on=SLOT)), on="role")
        .sort("template_id", -pl.col("stories").cast(pl.Int64), "slot_id")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("template_id"))
    )
    return {"sense_slots": slots.join(roles.select("role", "slot_id"), on="role"), "template_slots": roles}


def _described(fillers: pl.DataFrame) -> pl.DataFrame:
    """Each `role`'s `stories`, and its commonest `type` and `values`.

    Any name but a place's may be a mistyped person's, and needs a second story.
    """
    sure = (
        pl.col("kind").ne_missing("name") | (pl.col("type") == "place") | (STORIES.over("role", "value") > 1)
    )
    values = commonest(fillers.filter(sure), ["role"], "value", ROLE_VALUES)
    return (
        fillers.group_by("role")
        .agg(stories=STORIES)
        .join(commonest(fillers, ["role"], "type", 1).with_columns(pl.col("type").list.first()), on="role")
        .join(values, on="role", how="left")
        .with_columns(values=pl.col("value").fill_null([]))
    )


def _slot_id(template_id: str, sense: str, slot: str, family: str) -> str:
    """A role is named by its commonest slot, so that its id holds when others join it."""
    return digest(*([template_id, slot] if slot in (DATE, PLACE) else [sense, slot, family]), size=ID_BYTES)


def _coreferring(slots: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """The pairs of slots that could be one role, with the `stories` in which they meet and the `share` that corefer."""
    names = {SUBJECT: "arg1", OBJECT: "arg2"}
    shared = pl.concat(
        counts.select(
            "first",
            "second",
            "stories",
            slot=pl.lit(one),
            slot_right=pl.lit(other),
            shared=pl.min_horizontal(f"shared_{names[one]}_{names[other]}", "stories"),
        )
        for one in names
        for other in names
    )
    # The counts do not say what family the fillers were of, so they speak for a slot's commonest.
    usual = slots.unique(["sense", "slot"], keep="first").select("number", "template_id", *SLOT)
    ends, same = pl.col("number", "number_right"), ("template_id", "family")
    return (
        shared.join(usual, left_on=["first", "slot"], right_on=["sense", "slot"])
        .join(usual, left_on=["second", "slot_right", *same], right_on=["sense", "slot", *same])
        .group_by(one=pl.min_horizontal(ends), other=pl.max_horizontal(ends))
        .agg(pl.sum("shared", "stories"), share=pl.sum("shared") / (pl.sum("stories") + 3))
        .sort(-pl.col("share"), "one", "other")
    )


def _joined(slots: pl.DataFrame, pairs: pl.DataFrame) -> list[int]:
    """Each slot's role, as the number of its commonest slot.

    Slots that would have one label are one role. Others join if they corefer, unless the role would then have two slots
    of one verb, or both whoever does a thing to another and whoever does not, though a killer is often arrested.
    The shot are often the killed and often the injured, but those two meet too often as different people to be joined.
    """
    share = pl.col("share")
    apart = set(
        pairs.filter(pl.col("stories") >= APART_STORIES, share < APART_SHARE).select("one", "other").rows()
    )
    verb, acts = slots["verb"].to_list(), slots["acts"].to_list()

    def clash(one: int, other: int) -> bool:
        opposed = verb[one] == verb[other] or acts[one] != acts[other]
        return opposed or (min(one, other), max(one, other)) in apart

    role = slots.select(pl.min("number").over("template_id", "full_label")).to_series().to_list()
    members = defaultdict(list)
    for number, first in enumerate(role):
        members[first].append(number)
    for one, other in pairs.filter(pl.col("shared") > 2, share >= SHARED_SHARE).select("one", "other").rows():
        kept, gone = sorted((role[one], role[other]))
        if not any(starmap(clash, product(members[kept], members[gone]))):
            members[kept] += members[gone]
            for number in members[gone]:
                role[number] = kept
    return role
