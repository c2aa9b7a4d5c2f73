"""Joining a template's slots into roles.

A slot here is one slot of one sense, with one family of fillers. Synonyms are one sense already. Slots of different
senses are one role only if their fillers corefer in the `shared` counts.
"""

import polars as pl

from relgrams.english.conflict import COMBATANTS, FORCE_VERBS, HARM_VERBS, MILITARY_POSTS
from relgrams.english.event_nouns import LOOSE_PREPOSITIONS
from relgrams.english.lexicon import MUTUAL
from relgrams.english.synonyms import ACTOR, IDEA, THING
from relgrams.ids import digest
from relgrams.templates.circumstances import DATE, IS_PARTICIPANT, IS_PLACE, PLACE
from relgrams.templates.labels import COMBATANT, GROUP, HEADCOUNT, column_label, role_label
from relgrams.templates.predicates import IS_HEADCOUNT, OBJECT, PREDICATE, SUBJECT, Predicates
from relgrams.templates.senses import STORIES
from relgrams.templates.tallies import ID_BYTES, commonest

SLOT = ("sense", "slot", "family")

PREPOSITION_SHARE, CORE_SHARE, SPECIFIC_SHARE = 0.06, 0.02, 0.01
"""A slot is kept if this share of its sense's stories fill it. A weapon's or a victim's needs least."""
SHARED_SHARE = 0.2
"""Two slots corefer if they do so in this share of the stories in which their senses meet."""
APART_STORIES, APART_SHARE = 25, 0.15
"""Two that meet in so many stories, and corefer in less than this share, are never one role."""

_APART_TYPES = ("weapon", "number")
_TARGET_TYPES = ("building", "vehicle", "place")
_ARMED = rf"(?i)\b(?:{'|'.join(sorted(COMBATANTS | MILITARY_POSTS))})s?\b"


def with_slot_families(arguments: pl.DataFrame) -> pl.DataFrame:
    """Divide the families of fillers that seldom play the same part. `arguments` have their `sense`.

    Weapons, sums and numbers stand apart from other things. What violence is done to is divided as conflict data sets
    divide it: combatants, groups, headcounts, buildings, vehicles and places. Both sides of `meet` are its subject.
    """
    family, slot, type_ = pl.col("family"), pl.col("slot"), pl.col("type")
    mutual = pl.col("sense").is_in(MUTUAL) & (slot == OBJECT) & (family == ACTOR)
    violent = pl.col("sense").is_in(HARM_VERBS | FORCE_VERBS)
    suffers = violent & ((slot == OBJECT) | (pl.col("sense") == "die"))
    a_sum = (type_ == "money") & pl.col("quantity").is_not_null()
    apart = a_sum | type_.is_in(_APART_TYPES) | (violent & (slot != SUBJECT) & type_.is_in(_TARGET_TYPES))
    armed = (pl.col("kind") != "name") & pl.col("phrase").str.contains(_ARMED)
    return arguments.with_columns(slot=pl.when(mutual).then(pl.lit(SUBJECT)).otherwise(slot)).with_columns(
        family=pl.when(suffers & armed).then(pl.lit(COMBATANT))
        .when(suffers & (type_ == "organization")).then(pl.lit(GROUP))
        .when(suffers & IS_HEADCOUNT).then(pl.lit(HEADCOUNT))
        .when((family == THING) & apart).then("<" + type_ + ">")
        .otherwise(family)
    )  # fmt: skip


def roles_of(found: Predicates, senses: pl.DataFrame, counts: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `sense_slots`, and of `template_slots` less their `values`. `senses` have their `template_id`."""
    fillers = _fillers(Predicates(found.clauses.join(senses, on="sense", how="semi"), found.arguments))
    slots = _common_slots(fillers, senses)
    slots = slots.with_columns(role=pl.Series(_joined(slots, _coreferring(slots, counts)), dtype=pl.UInt32))
    described = pl.struct("verb", "slot", "family")
    roles = slots.group_by("role").agg(pl.first("template_id", *SLOT), described=described)
    roles = roles.select(
        "role",
        "template_id",
        slot_id=pl.Series(
            [_slot_id(*row) for row in roles.select("template_id", *SLOT).rows()], dtype=pl.String
        ),
        label=pl.Series([role_label(each) for each in roles["described"].to_list()], dtype=pl.String),
    )
    labels = [column_label(*each) for each in slots.select("verb", "slot", "family").rows()]
    slots = slots.with_columns(label=pl.Series(labels, dtype=pl.String)).join(
        roles.select("role", "slot_id"), on="role"
    )
    filled = fillers.join(slots.select(*SLOT, "role"), on=SLOT)
    roles = (
        roles.join(filled.group_by("role").agg(stories=STORIES), on="role")
        .join(commonest(filled, ["role"], "type", 1).with_columns(pl.col("type").list.first()), on="role")
        .sort("template_id", -pl.col("stories").cast(pl.Int64), "slot_id")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("template_id"))
    )
    return {"sense_slots": slots, "template_slots": roles}


def _fillers(found: Predicates) -> pl.DataFrame:
    """Each filler of each slot, with its `story`. Any sense may have a date and a place."""
    arguments = found.arguments.join(found.clauses.select(*PREDICATE, "sense", "story"), on=PREDICATE)
    places = arguments.filter(IS_PLACE, kind="name").select("sense", "story")
    dates = found.clauses.drop_nulls("time").select("sense", "story")
    once = found.clauses.group_by("sense").agg(pl.min("story"))
    return pl.concat(
        [
            with_slot_families(arguments.filter(IS_PARTICIPANT)).select(*SLOT, "story", "type"),
            *(
                rows.with_columns(slot=pl.lit(slot), family=pl.lit(slot), type=pl.lit(type_))
                for slot, type_, stated in ((DATE, "time", dates), (PLACE, "place", places))
                for rows in (stated, once.join(stated, on="sense", how="anti"))
            ),
        ],
        how="diagonal",
    )


def _slot_id(template_id: str, sense: str, slot: str, family: str) -> str:
    """A role is named by its commonest slot, so that its id holds when others join it."""
    return digest(*([template_id, slot] if slot in (DATE, PLACE) else [sense, slot, family]), size=ID_BYTES)


def _common_slots(fillers: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """The slots that are filled often enough, commonest first, each with its `number`."""
    slot = pl.col("slot")
    least = (
        pl.when(slot.is_in([DATE, PLACE])).then(0)
        .when(~pl.col("family").is_in([ACTOR, THING, IDEA, "<number>"])).then(SPECIFIC_SHARE)
        .when(slot.is_in([SUBJECT, OBJECT]) | (pl.col("family") == THING)).then(CORE_SHARE)
        .otherwise(PREPOSITION_SHARE)
    )  # fmt: skip
    return (
        fillers.filter(~slot.is_in(LOOSE_PREPOSITIONS))
        .group_by(SLOT)
        .agg(stories=STORIES)
        .join(
            senses.select("sense", "template_id", "verb", "transitive", "has_verb", of="stories"), on="sense"
        )
        .filter(pl.col("has_verb") | (slot != SUBJECT))  # Nobody "earthquakes".
        .with_columns(share=(pl.col("stories") / pl.col("of")).round(4))
        .filter(pl.col("share") >= least, (pl.col("stories") > 1) | slot.is_in([DATE, PLACE]))
        .sort(-pl.col("stories").cast(pl.Int64), *SLOT)
        .with_row_index("number")
    )


def _coreferring(slots: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """The pairs of slots that could be one role, with the `stories` in which they meet and the `share` that corefer.

    Whoever does a thing to another is never joined with whoever suffers one, though a killer is often arrested.
    """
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
    usual = slots.unique(["sense", "slot"], keep="first").with_columns(
        acts=(pl.col("slot") == SUBJECT) & pl.col("transitive")
    )
    usual = usual.select("number", "template_id", "acts", *SLOT)
    ends, same = pl.col("number", "number_right"), ("template_id", "family")
    return (
        shared.join(usual, left_on=["first", "slot"], right_on=["sense", "slot"])
        .join(usual, left_on=["second", "slot_right", *same], right_on=["sense", "slot", *same])
        .filter((pl.col("slot") == pl.col("slot_right")) | ~(pl.col("acts") | pl.col("acts_right")))
        .group_by(one=pl.min_horizontal(ends), other=pl.max_horizontal(ends))
        .agg(pl.sum("shared", "stories"), share=pl.sum("shared") / (pl.sum("stories") + 3))
        .sort(-pl.col("share"), "one", "other")
    )


def _joined(slots: pl.DataFrame, pairs: pl.DataFrame) -> list[int]:
    """Each slot's role, as the number of its commonest slot. A role has one slot of a sense at most.

    The shot are often the killed and often the injured, but those two meet too often as different people to be joined.
    """
    share = pl.col("share")
    apart = set(
        pairs.filter(pl.col("stories") >= APART_STORIES, share < APART_SHARE).select("one", "other").rows()
    )
    corefer = pairs.filter(pl.col("shared") > 2, share >= SHARED_SHARE).select("one", "other")
    circumstances = slots.filter(pl.col("slot").is_in([DATE, PLACE])).select(
        one=pl.min("number").over("template_id", "slot"), other="number"
    )
    role = list(range(slots.height))
    members = [{sense: number} for number, sense in enumerate(slots["sense"])]
    for one, other in circumstances.rows() + corefer.rows():
        kept, gone = sorted((role[one], role[other]))
        across = ((min(a, b), max(a, b)) for a in members[kept].values() for b in members[gone].values())
        if members[kept].keys().isdisjoint(members[gone]) and apart.isdisjoint(across):
            members[kept] |= members[gone]
            for number in members[gone].values():
                role[number] = kept
    return role
