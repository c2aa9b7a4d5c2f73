"""The clauses and event nouns of `extractions`, each with its arguments by slot.

A slot is `subject` or `object` of the active verb, or a preposition. So the man is the object both of
(police; arrest; man) and of (man; be arrest in; lima), and also of `the arrest of the man`.
"""

from functools import cache
from typing import NamedTuple

import polars as pl

from relgrams.english.conflict import COMBATANTS
from relgrams.english.event_nouns import CRIMES, EVENT_NOUNS, HEADCOUNTS, PERSONAL_PRONOUNS
from relgrams.english.lexicon import LOCATING
from relgrams.english.synonyms import ACTOR, IDEA, NOTHING, THING, Synonym, synonyms
from relgrams.english.verb_classes import (
    DOING_VERBS,
    LIGHT_VERBS,
    OCCURRING_VERBS,
    SPEECH_VERBS,
    STAGED_VERBS,
    STATE_VERBS,
    SUPPORT_VERBS,
)

SUBJECT, OBJECT = "subject", "object"
UNSAID = "<unsaid>"
"""The object of an event noun that names none, as in `the attack`."""

PREDICATE = ("doc_id", "trigger_start")
SENTENCE = ("doc_id", "sentence_no")

_PHYSICAL_TYPES = (
    *("place", "weapon", "building", "vehicle", "device", "artifact", "substance"),
    *("food", "animal", "plant", "body", "money", "number"),
)
_ARGUMENT = (
    "type",
    "kind",
    "referent",
    "entity_id",
    "link_confidence",
    "quantity",
    "bound",
    "phrase",
    "text",
    "start",
    "end",
)
_CRIME_NOUNS = [noun for noun, known in EVENT_NOUNS.items() if known.verb in {*CRIMES, "explode"}]
_CIRCUMSTANCES = ("time", "date_from", "date_to", "tense")
_READ = (
    *(*SENTENCE, "clause_no", "rule", "trigger_start", "trigger_end", "verb", "voice", "preposition"),
    *("hedge", "hedged", "attribution", "confidence", "arg1", "arg2", *_CIRCUMSTANCES),
    *(f"{arg}_{name}" for arg in ("arg1", "arg2") for name in _ARGUMENT),
)

IS_HEADCOUNT = (pl.col("type") == "number") | pl.col("head").is_in(HEADCOUNTS)
IS_NAMED_PERSON = (pl.col("kind") == "name") & (pl.col("type") == "person")


class Predicates(NamedTuple):
    """Two frames that `PREDICATE` joins."""

    clauses: pl.DataFrame
    """What could be an event: `verb`, the kind of its `object`, its `noun` if it is one, and its time and stance."""
    arguments: pl.DataFrame
    """Each `slot`'s filler. `about` is the `trigger_start` of the event noun that the filler is, if it is one."""


@cache
def synonym_table() -> pl.DataFrame:
    return pl.DataFrame(synonyms(), Synonym._fields, orient="row")


def predicates_of(extractions: pl.LazyFrame) -> Predicates:
    """The predicates that tell of something happening. A negated one tells of nothing."""
    listed = synonym_table()
    telling_rows = extractions.filter(
        pl.col("rule").is_in(["verb", "member", "nominal", "event"]),
        ~pl.col("negated"),
        ~pl.col("verb").is_in(STATE_VERBS),
        ~pl.col("verb").is_in(SPEECH_VERBS) | pl.col("verb").is_in(_first_words(listed["verb"])),
    )
    rows = telling_rows.select(_READ).sort(*SENTENCE, "clause_no").with_row_index("row").collect()
    clauses = _clauses(rows)
    found = _merge_support_verbs(Predicates(clauses, _arguments(rows, clauses)))
    clauses, arguments = _with_part_of(_with_objects(_merge_fixed_nouns(found)))
    telling = ~pl.col("verb").is_in([*SPEECH_VERBS, *LIGHT_VERBS]) & pl.col("verb").str.contains(r"^\pL{2}")
    telling &= ~pl.col("verb").str.contains("^(?:be|have) ")
    telling |= pl.struct("verb", "object").is_in(
        listed.select(pl.struct("verb", "object")).to_series().implode()
    )
    clauses = clauses.filter(telling | pl.col("noun").is_not_null())
    return Predicates(clauses.sort(PREDICATE), arguments.join(clauses, on=PREDICATE, how="semi"))


def _first_words(verbs: pl.Series) -> list[str]:
    return [verb.split()[0] for verb in verbs]


def _clauses(rows: pl.DataFrame) -> pl.DataFrame:
    takes_a_clause = (pl.col("arg2") == "") & pl.col("arg2_text").str.contains(r"^(?:to|that) |(?:\S+ ){3}")
    by_person = (
        (pl.col("voice") == "active") & (pl.col("arg1_kind") == "name") & (pl.col("arg1_type") == "person")
    )
    own = (pl.col("rule") == "event") | (pl.col("rule") != "event").all()
    return rows.group_by(PREDICATE).agg(
        pl.first("sentence_no", "trigger_end", "verb", "voice"),
        # Whoever is blamed for an event noun is hedged, though the event is not.
        pl.col("hedge").filter(own).first(),
        pl.col("hedged").filter(own).any(),
        pl.col(_CIRCUMSTANCES).drop_nulls().first(),
        noun=pl.col("arg1").filter(pl.col("rule") == "event").first(),
        noun_phrase=pl.col("arg1_text").filter(pl.col("rule") == "event").first(),
        by_named_person=by_person.any(),
        is_verb=(pl.col("rule") == "verb").any(),
        takes_a_clause=takes_a_clause.any(),
        parse_confidence=pl.max("confidence"),
    )


def _arguments(rows: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    passive = pl.col("voice") == "passive"
    slots = {
        "arg1": pl.when(passive).then(pl.lit(OBJECT)).otherwise(pl.lit(SUBJECT)),
        "arg2": pl.coalesce("preposition", pl.when(passive).then(pl.lit("as")).otherwise(pl.lit(OBJECT))),
    }
    present = {"arg1": pl.col("rule") != "event", "arg2": pl.col("arg2") != ""}
    sides = pl.concat(
        rows.filter(present[arg]).select(
            *PREDICATE,
            "sentence_no",
            "clause_no",
            "row",
            "rule",
            "voice",
            "attribution",
            *(pl.col(f"{arg}_{name}").alias(name) for name in _ARGUMENT),
            slot=slot,
            head=arg,
            alleged="hedged",
            side=pl.lit(arg),
            parse_confidence="confidence",
        )
        for arg, slot in slots.items()
    )
    nouns = (
        clauses.drop_nulls("noun")
        .group_by(*SENTENCE, last_word=pl.col("noun").str.extract(r"(\S+)$"))
        .agg(about=pl.min("trigger_start"))
    )
    return (
        sides.sort("row", "side")
        .unique([*PREDICATE, "slot", "phrase", "head"], keep="first", maintain_order=True)
        .with_columns(family=_family(), last_word=pl.col("head").str.extract(r"(\S+)$"))
        .join(nouns, on=[*SENTENCE, "last_word"], how="left", maintain_order="left")
        .with_columns(about=pl.when(pl.col("about") != pl.col("trigger_start")).then("about"))
    )


def _family() -> pl.Expr:
    """The kind of a filler. A country that does something, or a name of no known type, is a body of people."""
    kind, type_, slot = pl.col("kind"), pl.col("type"), pl.col("slot")
    acts = (
        type_.is_in(["person", "organization"])
        | ((slot == SUBJECT) & pl.col("head").is_in(COMBATANTS))
        | ((kind == "name") & (slot == SUBJECT))
        | ((kind == "pronoun") & pl.col("head").is_in(PERSONAL_PRONOUNS))
    )
    physical = type_.is_in(_PHYSICAL_TYPES) | (kind == "name")
    return pl.when(acts).then(pl.lit(ACTOR)).when(physical).then(pl.lit(THING)).otherwise(pl.lit(IDEA))


def _merge_support_verbs(found: Predicates) -> Predicates:
    """`Rebels carried out the attack on Monday` is one event, the noun's, with the verb's subject and date."""
    clauses, arguments = found
    verb, slot = pl.col("verb"), pl.col("slot")
    supports = (
        arguments.drop_nulls("about")
        .join(clauses.select(*PREDICATE, "verb"), on=PREDICATE)
        .filter(
            (verb.is_in(SUPPORT_VERBS) & (slot == OBJECT)) | (verb.is_in(OCCURRING_VERBS) & (slot == SUBJECT))
        )
        # Whoever `had an attack` made none.
        .filter((verb != "have") | ~pl.col("last_word").is_in(_CRIME_NOUNS))
        .sort(*PREDICATE, "about")
        .unique(PREDICATE, keep="first", maintain_order=True)
        .unique(["doc_id", "about"], keep="first")
        .select(*PREDICATE, noun_start="about")
    )
    lent = clauses.join(supports, on=PREDICATE).select(
        "doc_id", pl.col(*_CIRCUMSTANCES, "hedged", "hedge").name.prefix("lent_"), trigger_start="noun_start"
    )
    clauses = (
        clauses.join(supports, on=PREDICATE, how="anti")
        .join(lent, on=PREDICATE, how="left")
        .with_columns(
            *(pl.coalesce(name, f"lent_{name}") for name in (*_CIRCUMSTANCES, "hedge")),
            hedged=pl.col("hedged") | pl.col("lent_hedged").fill_null(False),
            supported=pl.col("lent_hedged").is_not_null(),
        )
        .drop(pl.selectors.starts_with("lent_"))
    )
    organizes = (slot == SUBJECT) & pl.col("lent_to").is_in(STAGED_VERBS)
    arguments = (
        arguments.join(supports, on=PREDICATE, how="left", maintain_order="left")
        .join(
            clauses.select("doc_id", noun_start="trigger_start", lent_to="verb"),
            on=["doc_id", "noun_start"],
            how="left",
            maintain_order="left",
        )
        .filter(
            pl.col("noun_start").is_null() | (pl.col("about").ne_missing(pl.col("noun_start")) & ~organizes)
        )
        .with_columns(trigger_start=pl.coalesce("noun_start", "trigger_start"))
        .drop("noun_start", "lent_to")
    )
    return Predicates(clauses, arguments)


def _merge_fixed_nouns(found: Predicates) -> Predicates:
    """Make one verb of `claim responsibility` or `give speech`. The noun is then no argument."""
    clauses, arguments = found
    claims = (
        (pl.col("verb") == "claim") & pl.col("about").is_not_null() & pl.col("last_word").is_in(_CRIME_NOUNS)
    )
    joined = pl.concat_str(
        "verb", pl.when(claims).then(pl.lit("responsibility")).otherwise("last_word"), separator=" "
    )
    light = pl.col("verb").is_in(DOING_VERBS) & (pl.col("family") == IDEA) & (pl.col("kind") == "noun")
    fixed = (
        arguments.filter(slot=OBJECT)
        .join(clauses.select(*PREDICATE, "verb"), on=PREDICATE)
        .filter(joined.is_in(synonym_table()["verb"].implode()) | (light & pl.col("about").is_null()))
        .group_by(PREDICATE)
        .agg(fixed=joined.min())
    )
    clauses = clauses.join(fixed, on=PREDICATE, how="left").with_columns(verb=pl.coalesce("fixed", "verb"))
    # In `claimed the attack` the noun is also what the claim is for.
    own = pl.col("fixed").is_not_null() & (pl.col("slot") == OBJECT)
    arguments = (
        arguments.join(fixed, on=PREDICATE, how="left", maintain_order="left")
        .filter(~own | pl.col("about").is_not_null())
        .with_columns(slot=pl.when(own).then(pl.lit("for")).otherwise("slot"))
    )
    return Predicates(clauses.drop("fixed"), arguments.drop("fixed"))


def _with_objects(found: Predicates) -> Predicates:
    """Add the kind of each clause's `object`. Whoever dies, or is met with, is the object as of `kill` or `meet`."""
    clauses, arguments = found
    standing_in = synonym_table().select("verb", "slot", family="object", stands_in=True).unique()
    has_object = (pl.col("slot") == OBJECT).any().over(PREDICATE)
    # `Wounded dozens` and `killed 12 others` are about people, since those verbs take nothing else.
    of_people = synonym_table().filter((pl.col("object") == ACTOR).all().over("verb"))["verb"].implode()
    people = pl.col("verb").is_in(of_people) & (pl.col("slot") == OBJECT) & IS_HEADCOUNT
    arguments = (
        arguments.join(clauses.select(*PREDICATE, "verb"), on=PREDICATE, maintain_order="left")
        .with_columns(family=pl.when(people).then(pl.lit(ACTOR)).otherwise("family"))
        .join(standing_in, on=["verb", "slot", "family"], how="left", maintain_order="left")
        .with_columns(
            locates=pl.col("slot").is_in(list(LOCATING)),
            slot=pl.when(pl.col("stands_in") & ~has_object).then(pl.lit(OBJECT)).otherwise("slot"),
        )
        .drop("verb", "stands_in")
    )
    objects = arguments.filter(slot=OBJECT).group_by(PREDICATE).agg(object=pl.min("family"))
    missing = pl.when(pl.col("noun").is_null()).then(pl.lit(NOTHING)).otherwise(pl.lit(UNSAID))
    clauses = (
        clauses.join(objects, on=PREDICATE, how="left")
        .filter(
            pl.col("object").is_not_null()
            | ~pl.col("takes_a_clause")
            | pl.col("verb").is_in(synonym_table()["verb"].implode())
        )
        .with_columns(pl.col("object").fill_null(missing))
    )
    return Predicates(clauses, arguments)


def _with_part_of(found: Predicates) -> Predicates:
    """Add the start of the event noun that a clause is told as `part_of`, and whether it is `surely_a_part`.

    `The blast killed four` surely makes the killing a part of the blast, as `claimed the attack` does the claim.
    `Died in the blast` may, but `charged in the blast` does not. Such a noun stays an argument only as a subject.
    """
    clauses, arguments = found
    slot = pl.col("slot")
    surely = (slot == SUBJECT) | ((slot == "for") & pl.col("verb").str.starts_with("claim "))
    arguments = arguments.join(clauses.select(*PREDICATE, "verb"), on=PREDICATE, maintain_order="left")
    arguments = arguments.with_columns(part_of=pl.when(surely | slot.is_in(["in", "during"])).then("about"))
    wholes = (
        arguments.drop_nulls("part_of").group_by(PREDICATE).agg(pl.min("part_of"), surely_a_part=surely.any())
    )
    return Predicates(
        clauses.join(wholes, on=PREDICATE, how="left"),
        arguments.filter(pl.col("part_of").is_null() | (slot == SUBJECT)).drop("verb", "part_of"),
    )
