"""The order of a template's verbs.

News tells the latest step first, so the order of the text is only one of several kinds of evidence. Each kind is
counted in stories, for either order, and a logistic model weighs them.
"""

from pathlib import Path

import polars as pl

from relgrams.english.synonyms import ACTOR, HAPPENING_OF, fields
from relgrams.grams.sums import exact_sum
from relgrams.templates.logistic import Model
from relgrams.templates.members import REACH
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, SUBJECT
from relgrams.templates.sample import Sample
from relgrams.templates.senses import STORIES

VERBS = ("first_verb", "second_verb")
KEY = ("template_id", *VERBS)
LEAST_PROBABILITY = 0.8
MOST_IN_ARTICLE = 4
"""So many of an article's events of one verb are read."""
MOST_STORIES = 5
"""A participant of more stories has many cases, whose dates interleave."""

_ONE_SENTENCE = pl.col("sentence_no") == pl.col("sentence_no_right")
_NEARBY = (pl.col("sentence_no") - pl.col("sentence_no_right")).abs() <= REACH
_TOLD_FIRST = pl.col("trigger_start") < pl.col("trigger_start_right")
_HAPPENED = ~pl.col("hedged") & (pl.col("tense") == "past")
_COMING = pl.col("hedge_right").is_in(["planned", "hypothetical"])
_TWO_PATIENTS = (pl.col("patient") != pl.col("patient_right")).fill_null(False)
_BETWEEN = pl.col("between")

IN_ARTICLE = {
    "dates": (pl.col("date_to") < pl.col("date_from_right")) & pl.col("shared"),
    "plans": _HAPPENED & _COMING & pl.col("shared"),
    "after": ~_TOLD_FIRST & _BETWEEN.str.contains(r"\b(?:after|following|since|had) (?:\S+ ){0,5}$"),
    "then": _TOLD_FIRST & _BETWEEN.str.contains(r"\b(?:before|ahead of|then|later|until|pending|to)\b"),
    "and": _TOLD_FIRST
    & ~_TWO_PATIENTS
    & _BETWEEN.str.contains(r"^(?:,|,? (?:\S+ ){0,5}(?:and|but|or)) (?:\S+ )?$"),
}
"""What suggests that an event came before another of its article, whose columns are `_right`."""
ACROSS_ARTICLES = {"participant_dates": pl.col("date_to") < pl.col("date_from_right")}
"""The same for two things that happened to one named participant, in any articles."""
_COMPANY = {
    "together": _NEARBY,
    "same_patient": pl.col("patient") == pl.col("patient_right"),
    "same_agent": pl.col("agent") == pl.col("agent_right"),
    "two_patients": _ONE_SENTENCE & _TWO_PATIENTS,
    "either_or": _BETWEEN.str.contains(r"^ (?:\S+ )?(?:or|while) (?:\S+ ){0,3}$"),
}
"""What suggests that they have an order, or have none."""
_TRAITS = ("stories", "past_share", "dated_share", "patient_share", "listed", "weight")


def _margin(name: str) -> pl.Expr:
    ahead, behind = pl.col(name).cast(pl.Float64), pl.col(f"{name}_against").cast(pl.Float64)
    return (ahead - behind) / (ahead + behind + 2)


def _log_ratio(name: str) -> pl.Expr:
    return (pl.col(name) / pl.col(f"{name}_against")).log()


def _field(verb: str) -> pl.Expr:
    return pl.col(verb).replace_strict(fields(), default=None)


def _overall(verb: str) -> pl.Expr:
    return (exact_sum(_LEAN) / (pl.len() + 1)).over("template_id", verb)


_TOGETHER = pl.col("together").cast(pl.Float64)
_LEAN = pl.sum_horizontal(map(_margin, ["dates", "plans", "after", "then", "and", *ACROSS_ARTICLES]))

STEP = Model(
    "step",
    {
        **{name: 2 * _margin(name) for name in (*IN_ARTICLE, *ACROSS_ARTICLES, "follows")},
        # What tends to come before all the template's other verbs comes before this one.
        "earlier_overall": _overall("first_verb") + _overall("second_verb"),
        # A report of a later step recalls the earlier ones, and not the reverse.
        "commoner": _log_ratio("stories").clip(-2, 2) / 2,
        "more_often_past": _log_ratio("past_share"),
        "more_often_dated": _log_ratio("dated_share"),
        "together": _TOGETHER.log1p() / 2,
        "association": _TOGETHER / pl.min_horizontal("stories", "stories_against"),
        **{name: 3 * pl.col(name) / (_TOGETHER + 2) for name in _COMPANY if name != "together"},
        "listed": pl.sum_horizontal("listed", "listed_against"),
        "same_field": _field("first_verb") == _field("second_verb"),
        "central": 2 * pl.min_horizontal("weight", "weight_against") / pl.max("weight").over("template_id"),
        "unlike_objects": 2 * (pl.col("patient_share") - pl.col("patient_share_against")).abs(),
    },
    # A few thousand articles say little of most pairs, so each common verb has a prior: arrests come early.
    {name: pl.col(name) for name in VERBS},
    file=Path(__file__).with_suffix(".json"),
)
"""Whether the first verb's event comes before the second's. Opposites and near synonyms have no order."""


def steps_of(sample: Sample, senses: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """The rows of `template_steps`. `senses` have their `template_id` and `weight`."""
    return (
        step_candidates(sample, senses, sentences)
        .with_columns(probability=STEP.probability(), verbs=pl.concat_list(VERBS).list.sort())
        .filter(pl.col("probability") >= LEAST_PROBABILITY)
        .sort("probability", *VERBS)
        .unique(["template_id", "verbs"], keep="last")
    )


def in_order(verbs: pl.DataFrame, steps: pl.DataFrame) -> pl.DataFrame:
    """Rows with a `template_id` and a `verb`, in the order that the `steps` among them give."""
    for end in VERBS:
        steps = steps.join(verbs, left_on=["template_id", end], right_on=["template_id", "verb"], how="semi")
    ends = pl.concat(
        steps.select("template_id", verb=end, lateness=sign * pl.col("probability"))
        for end, sign in zip(VERBS, (-1, 1), strict=True)
    )
    lateness = ends.group_by("template_id", "verb").agg(exact_sum(pl.col("lateness")))
    placed = verbs.join(lateness, on=["template_id", "verb"], how="left", maintain_order="left")
    return placed.sort(pl.col("lateness").fill_null(0), maintain_order=True)


def step_candidates(sample: Sample, senses: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """Two verbs of a template that some article has together, in either order, with the evidence for and against."""
    verbs = (
        senses.filter(pl.col("weight") > 0)
        .sort("stories", "sense")
        .unique(["template_id", "verb"], keep="last")
    )
    named = verbs.select("template_id", "sense", "verb")
    events = sample.found.clauses.drop("verb").join(named, on="sense", maintain_order="left")
    follows = (
        sample.counts.join(named, left_on="first", right_on="sense")
        .join(named, left_on=["second", "template_id"], right_on=["sense", "template_id"])
        .select("template_id", first_verb="verb", second_verb="verb_right", follows="stories")
    )
    across = _votes(_pairs_of_participants(events, sample), "entity_id", ACROSS_ARTICLES)
    evidence = (
        _votes(_pairs_in_articles(events, sample, sentences), "story", IN_ARTICLE | _COMPANY)
        .join(across, on=KEY, how="left")
        .join(follows, on=KEY, how="left")
        .fill_null(0)
        .join(verbs.select("template_id", *_TRAITS, first_verb="verb"), on=["template_id", "first_verb"])
    )
    turned = evidence.rename({"first_verb": "second_verb", "second_verb": "first_verb"})
    return evidence.join(turned, on=KEY, suffix="_against")


def _votes(pairs: pl.DataFrame, voter: str, votes: dict[str, pl.Expr]) -> pl.DataFrame:
    """For each pair of verbs that tell two happenings, how many values of `voter` have each kind of evidence."""
    return (
        pairs.filter(pl.col("verb").replace(HAPPENING_OF) != pl.col("verb_right").replace(HAPPENING_OF))
        .select("template_id", voter, first_verb="verb", second_verb="verb_right", **votes)
        .group_by(*KEY, voter)
        .agg(pl.all().any())
        .group_by(KEY)
        .agg(pl.sum(*votes))
    )


def _pairs_of_participants(events: pl.DataFrame, sample: Sample) -> pl.DataFrame:
    """For each named person or body, the pairs of things that befell it, each with its first date."""
    befallen = sample.found.arguments.filter(pl.col("slot").is_in([SUBJECT, OBJECT]), family=ACTOR).filter(
        (pl.col("slot") == OBJECT) | (pl.col("slot") == SUBJECT).all().over(PREDICATE)
    )
    firsts = (
        events.filter(_HAPPENED)
        .join(befallen.drop_nulls("entity_id").select(*PREDICATE, "entity_id"), on=PREDICATE)
        .filter(STORIES.over("entity_id") <= MOST_STORIES)
        .group_by("template_id", "entity_id", "verb")
        .agg(pl.min("date_from", "date_to"))
    )
    return firsts.join(firsts, on=["template_id", "entity_id"])


def _pairs_in_articles(events: pl.DataFrame, sample: Sample, sentences: pl.LazyFrame) -> pl.DataFrame:
    """Each article's pairs of events of one template, both ways round, and the words `between` two in a sentence."""
    referents = sample.found.arguments.select(
        *PREDICATE,
        agent=pl.when(pl.col("slot") == SUBJECT).then("referent"),
        patient=pl.when(pl.col("slot") == OBJECT).then("referent"),
    )
    events = (
        events.filter(pl.int_range(pl.len()).over("doc_id", "sense") < MOST_IN_ARTICLE)
        .join(referents.group_by(PREDICATE).min(), on=PREDICATE, how="left")
        .select(
            *(*PREDICATE, "trigger_end", "sentence_no", "story", "template_id", "verb", "agent", "patient"),
            *("date_from", "date_to", "hedged", "hedge", "tense"),
        )
    )
    pairs = events.join(events, on=["doc_id", "template_id"]).filter(pl.col("verb") != pl.col("verb_right"))
    texts = sentences.select(*SENTENCE, "start", "text").join(
        pairs.lazy().filter(_ONE_SENTENCE), on=SENTENCE, how="semi"
    )
    gap = pl.min_horizontal("trigger_end", "trigger_end_right")
    length = (pl.max_horizontal("trigger_start", "trigger_start_right") - gap).clip(0)
    parts = ("agent", "patient")
    return pairs.join(texts.collect(), on=SENTENCE, how="left").with_columns(
        between=pl.when(_ONE_SENTENCE)
        .then("text")
        .str.slice(gap - pl.col("start"), length)
        .str.to_lowercase(),
        shared=pl.any_horizontal(pl.col(one) == pl.col(f"{other}_right") for one in parts for other in parts),
    )
