"""Joining a template's slots into roles.

A slot here is one slot of one sense, with one family of fillers. Synonyms are one sense already. Slots of different
senses are one role only if their fillers corefer in the `shared` counts.
"""

from collections import defaultdict
from itertools import product, starmap

import polars as pl

from relgrams.english.conflict import COMBATANTS, FORCE_VERBS, HARM_VERBS, MILITARY_POSTS
from relgrams.english.event_nouns import LOOSE_PREPOSITIONS
from relgrams.english.lexicon import MUTUAL
from relgrams.english.synonyms import ACTOR, IDEA, THING
from relgrams.ids import digest
from relgrams.templates.circumstances import DATE, IS_PARTICIPANT, IS_PLACE, PLACE
from relgrams.templates.labels import COMBATANT, GROUP, HEADCOUNT, Slot, column_label, role_label
from relgrams.templates.predicates import (
    IS_HEADCOUNT,
    IS_NAMED_PERSON,
    OBJECT,
    PREDICATE,
    SENTENCE,
    SUBJECT,
    Predicates,
)
from relgrams.templates.senses import STORIES
from relgrams.templates.tallies import ID_BYTES, commonest

SLOT = ("sense", "slot", "family")
ROLE_VALUES = 8

PREPOSITION_SHARE, CORE_SHARE, SPECIFIC_SHARE = 0.06, 0.02, 0.01
"""A slot is kept if this share of its sense's stories fill it. A weapon's or a victim's needs least."""
KIND_SHARE = 0.25
"""Things that are rarer than this in a slot that people fill are mostly misread, as when "the report" arrests."""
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
    """The rows of `sense_slots` and `template_slots`. `senses` have their `template_id`."""
    fillers = _fillers(Predicates(found.clauses.join(senses, on="sense", how="semi"), found.arguments))
    slots = _common_slots(fillers, senses)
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


def _fillers(found: Predicates) -> pl.DataFrame:
    """Each filler of each slot, with its `story`, and the `value` that it may be listed as.

    Any sense may have a date and a place. A value stands with no sentence to check it against, so it is never a
    person's name, nor from a hedged clause, nor from a verb of force with no harm near: most who `attack` in the news
    do so in words.
    """
    force = pl.col("verb").is_in(FORCE_VERBS) | pl.col("sense").is_in(FORCE_VERBS)
    literal = ~force | (pl.col("sense").is_in(HARM_VERBS) & ~force).any().over(SENTENCE)
    clauses = found.clauses.select(
        *PREDICATE, "sense", "story", "time", "date_from", "hedged", literal=literal
    )
    people = (
        found.arguments.filter(IS_NAMED_PERSON)
        .select(pl.concat_list("head", "last_word"))
        .to_series()
        .explode()
    )
    personal = (
        (pl.col("kind") == "name") & pl.col("head").is_in(people.implode()) & (pl.col("type") != "place")
    )
    stated = ~pl.col("hedged") & (pl.col("literal") | pl.col("type").is_in(["weapon", "building", "vehicle"]))
    arguments = found.arguments.join(clauses, on=PREDICATE).with_columns(
        value=pl.when(stated & ~personal & (pl.col("kind") != "value")).then("head")
    )
    kept = ("sense", "story", "kind", "value")
    places = arguments.filter(IS_PLACE, kind="name").select(kept)
    day = (
        pl.when(pl.col("date_from").is_not_null())
        .then("time")
        .str.to_lowercase()
        .str.replace("^(?:on|in) ", "")
    )
    dates = clauses.drop_nulls("time").select("sense", "story", value=day)
    once = clauses.group_by("sense").agg(pl.min("story"))
    return pl.concat(
        [
            with_slot_families(arguments.filter(IS_PARTICIPANT)).select("slot", "family", "type", *kept),
            *(
                rows.with_columns(slot=pl.lit(slot), family=pl.lit(slot), type=pl.lit(type_))
                for slot, type_, stated in ((DATE, "time", dates), (PLACE, "place", places))
                for rows in (stated, once.join(stated, on="sense", how="anti"))
            ),
        ],
        how="diagonal",
    )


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


def _common_slots(fillers: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """The slots that are filled often enough, commonest first, each with its `number` and whether its filler `acts`."""
    slot = pl.col("slot")
    setting, core = slot.is_in([DATE, PLACE]), slot.is_in([SUBJECT, OBJECT])
    specific = ~pl.col("family").is_in([ACTOR, THING, IDEA, "<number>"])
    least = pl.when(specific).then(SPECIFIC_SHARE).when(core).then(CORE_SHARE).otherwise(PREPOSITION_SHARE)
    of_its_kind = pl.sum("stories").over("template_id", "verb", "slot", pl.col("family") == ACTOR)
    usual = of_its_kind >= KIND_SHARE * pl.sum("stories").over("template_id", "verb", "slot")
    telling = (core & (pl.col("family") == ACTOR)) | (pl.col("has_values") & (specific | usual))
    return (
        fillers.filter(~slot.is_in(LOOSE_PREPOSITIONS))
        .group_by(SLOT)
        .agg(stories=STORIES, has_values=pl.col("value").is_not_null().any())
        .join(
            senses.select("sense", "template_id", "verb", "transitive", "has_verb", "stray", of="stories"),
            on="sense",
        )
        .filter(pl.col("has_verb") | (slot != SUBJECT))  # Nobody "earthquakes".
        .filter(
            ~pl.col("stray") | (slot != OBJECT) | (pl.col("family") != IDEA)
        )  # To kill a bill is a figure of speech.
        .with_columns(
            share=(pl.col("stories") / pl.col("of")).round(4), acts=(slot == SUBJECT) & pl.col("transitive")
        )
        .filter(setting | (telling & (pl.col("share") >= least) & (pl.col("stories") > 1)))
        .sort(-pl.col("stories").cast(pl.Int64), *SLOT)
        .with_row_index("number")
    )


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
