"""The slots of senses, and what fills them. A slot here has one family of fillers, such as people or weapons."""

import polars as pl

from relgrams.english.conflict import COMBATANTS, FORCE_VERBS, HARM_VERBS, MILITARY_POSTS
from relgrams.english.event_nouns import LOOSE_PREPOSITIONS
from relgrams.english.lexicon import MUTUAL
from relgrams.english.synonyms import ACTOR, IDEA, THING
from relgrams.templates.circumstances import DATE, IS_PARTICIPANT, IS_PLACE, PLACE
from relgrams.templates.labels import COMBATANT, GROUP, HEADCOUNT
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

SLOT = ("sense", "slot", "family")

PREPOSITION_SHARE, CORE_SHARE, SPECIFIC_SHARE = 0.06, 0.02, 0.01
"""A slot is kept if this share of its sense's stories fill it. A weapon's or a victim's needs least."""
KIND_SHARE = 0.25
"""Things that are rarer than this in a slot that people fill are mostly misread, as when "the report" arrests."""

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


def fillers_of(found: Predicates) -> pl.DataFrame:
    """Each filler of each slot, with its `story` and its `value`. Any sense may have a date and a place."""
    arguments, kept = _with_values(found), ("sense", "story", "kind", "value")
    places = arguments.filter(IS_PLACE, kind="name").select(kept)
    day = pl.col("time").str.to_lowercase().str.replace("^(?:on|in) ", "")
    dates = found.clauses.drop_nulls("time").select(
        "sense", "story", value=pl.when(pl.col("date_from").is_not_null()).then(day)
    )
    once = found.clauses.group_by("sense").agg(pl.min("story"))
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


def _with_values(found: Predicates) -> pl.DataFrame:
    """The arguments, each with its clause's `sense` and `story`, and the `value` that it may be listed as.

    A value stands with no sentence to check it against. So it is never a person's name, nor from a hedged clause, nor
    from a verb of force with no harm near: most who `attack` in the news do so in words.
    """
    force = pl.col("verb").is_in(FORCE_VERBS) | pl.col("sense").is_in(FORCE_VERBS)
    harm_near = (pl.col("sense").is_in(HARM_VERBS) & ~force).any().over(SENTENCE)
    clauses = found.clauses.select(*PREDICATE, "sense", "story", "hedged", literal=~force | harm_near)
    people = found.arguments.filter(IS_NAMED_PERSON)
    names = pl.concat([people["head"], people["last_word"]]).implode()
    kind, type_ = pl.col("kind"), pl.col("type")
    personal = (kind == "name") & pl.col("head").is_in(names) & (type_ != "place")
    stated = ~pl.col("hedged") & (pl.col("literal") | type_.is_in(["weapon", "building", "vehicle"]))
    value = pl.when(stated & ~personal & (kind != "value")).then("head")
    return found.arguments.join(clauses, on=PREDICATE).with_columns(value=value)


def common_slots(fillers: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """The slots that are filled often enough, commonest first, each with its `number` and whether its filler `acts`."""
    slot = pl.col("slot")
    setting, core = slot.is_in([DATE, PLACE]), slot.is_in([SUBJECT, OBJECT])
    specific = ~pl.col("family").is_in([ACTOR, THING, IDEA, "<number>"])
    least = pl.when(specific).then(SPECIFIC_SHARE).when(core).then(CORE_SHARE).otherwise(PREPOSITION_SHARE)
    of_its_kind = pl.sum("stories").over("template_id", "verb", "slot", pl.col("family") == ACTOR)
    usual = of_its_kind >= KIND_SHARE * pl.sum("stories").over("template_id", "verb", "slot")
    telling = (core & (pl.col("family") == ACTOR)) | (pl.col("has_values") & (specific | usual))
    figurative = pl.col("stray") & (slot == OBJECT) & (pl.col("family") == IDEA)  # To kill a bill.
    return (
        fillers.filter(~slot.is_in(LOOSE_PREPOSITIONS))
        .group_by(SLOT)
        .agg(stories=STORIES, has_values=pl.col("value").is_not_null().any())
        .join(
            senses.select("sense", "template_id", "verb", "transitive", "has_verb", "stray", of="stories"),
            on="sense",
        )
        .filter(pl.col("has_verb") | (slot != SUBJECT))  # Nobody "earthquakes".
        .filter(~figurative)
        .with_columns(
            share=(pl.col("stories") / pl.col("of")).round(4), acts=(slot == SUBJECT) & pl.col("transitive")
        )
        .filter(setting | (telling & (pl.col("share") >= least) & (pl.col("stories") > 1)))
        .sort(-pl.col("stories").cast(pl.Int64), *SLOT)
        .with_row_index("number")
    )
