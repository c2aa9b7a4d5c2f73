"""How likely an event, and each of its arguments, is to be right: two small logistic models.

`python -m benchmarks.events_fit` fits their weights to model-labelled rows of the demo corpus.
"""

import json
from functools import cache
from importlib.resources import files

import polars as pl

from relgrams.english.synonyms import ACTOR, IDEA, NOTHING
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.predicates import OBJECT, SUBJECT, UNSAID

WEIGHTS_FILE = "probability.json"

FORCE_VERBS = ["attack", "clash", "destroy", "hit", "injure", "kill", "shoot", "strike", "target"]
"""Said of a quarrel, these would read as an accusation of violence, so they have weights of their own."""

_NOUN, _SLOT = pl.col("noun").is_not_null(), pl.col("slot")
_FORCE = pl.col("forceful")

EVENT_FEATURES = {
    "bias": pl.lit(1),
    "context_fit": pl.col("context_fit"),
    "others_nearby": pl.col("others_nearby").log1p(),
    "force": _FORCE,
    "force_in_context": _FORCE * pl.col("context_fit"),
    "force_alone": _FORCE & (pl.col("force_nearby") == 0),
    "force_by_person_alone": _FORCE & (pl.col("force_nearby") == 0) & pl.col("by_named_person"),
    "force_with_evidence": _FORCE & (pl.col("has_evidence") | pl.col("place_id").is_not_null()),
    "listed_sense": ~pl.col("sense").str.ends_with(">"),
    "noun": _NOUN,
    "plural_noun": _NOUN & pl.col("trigger").str.to_lowercase().str.ends_with("s"),
    "object_unsaid": pl.col("object") == UNSAID,
    "no_object": pl.col("object") == NOTHING,
    "abstract_object": pl.col("object") == IDEA,
    "past": pl.col("tense") == "past",
    "present": (pl.col("tense") == "present") & ~pl.col("hedged"),
    "hypothetical": pl.col("hedge") == "hypothetical",
    "planned": pl.col("hedge") == "planned",
    "sense_is_past": 2 * pl.col("past_share"),
    "sense_is_dated": 4 * pl.col("dated_share"),
    "subject_known": pl.col("subject_known"),
    "dated": pl.col("time").is_not_null(),
    "placed": pl.col("place_id").is_not_null(),
    "counted_or_named_object": pl.col("definite_object"),
    "by_named_person": pl.col("by_named_person"),
    "by_unusual_person": pl.col("by_named_person") * -pl.col("person_share").log(),
    "by_person_off_topic": pl.col("by_named_person")
    * (1 - pl.col("context_fit"))
    * ~pl.col("definite_object"),
    "parse_confidence": pl.col("parse_confidence"),
}
"""Whether the sentence tells of an event of its template's kind."""

ROLE_FEATURES = {
    "bias": pl.lit(1),
    "subject": _SLOT == SUBJECT,
    "object": _SLOT == OBJECT,
    "date": _SLOT == DATE,
    "place": _SLOT == PLACE,
    "inherited": pl.col("inherited"),
    "resolved": pl.col("resolved"),
    "name": (pl.col("kind") == "name") & (_SLOT != PLACE),
    "actor": pl.col("family") == ACTOR,
    "abstract": pl.col("family") == IDEA,
    "counted": pl.col("quantity").is_not_null(),
    "of_a_noun": pl.col("rule").is_in(["nominal", "event"]),
    "group_of_members": pl.col("rule") == "member",
    "past_another_trigger": pl.col("past_a_trigger"),
    "setting_past_another_trigger": pl.col("past_a_trigger") & _SLOT.is_in([DATE, PLACE]),
    "distance": pl.col("gap").clip(0).log1p() / 4,
    "distant_subject": (_SLOT == SUBJECT) & (pl.col("gap") > 40),
    "slot_share": pl.col("share").sqrt(),
    "parse_confidence": pl.col("parse_confidence"),
}
"""Whether, if it does, the filler has its role."""

MODELS = {"event": EVENT_FEATURES, "role": ROLE_FEATURES}


def feature_columns(model: str) -> list[pl.Expr]:
    return [feature.cast(pl.Float64).fill_null(0).alias(name) for name, feature in MODELS[model].items()]


def probability(model: str) -> pl.Expr:
    """The probability of each row under one of `MODELS`."""
    weights = _weights()[model]
    log_odds = pl.sum_horizontal(
        column * weights[column.meta.output_name()] for column in feature_columns(model)
    )
    return (1 / (1 + (-log_odds).exp())).round(4)


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(
        files(__package__).joinpath(WEIGHTS_FILE).read_text("ascii")
    )
    return weights
