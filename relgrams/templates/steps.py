"""The order of a template's verbs.

News tells the latest step first, so the order of the text is only one of several kinds of evidence. Each kind is
counted in stories, for either order, and two logistic models weigh them.
"""

import polars as pl

from relgrams.english.synonyms import HAPPENING_OF
from relgrams.templates.logistic import Model
from relgrams.templates.members import REACH
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, SUBJECT, Predicates
from relgrams.templates.sample import Sample

PAIR = ("first_verb", "second_verb")
LEAST_PROBABILITY = 0.6
MOST_IN_ARTICLE = 4
"""So many of an article's events of one verb are read."""

_ONE_SENTENCE = pl.col("sentence_no") == pl.col("sentence_no_right")
_NEARBY = (pl.col("sentence_no") - pl.col("sentence_no_right")).abs() <= REACH
_TOLD_FIRST = pl.col("trigger_start") < pl.col("trigger_start_right")
_HAPPENED, _COMING = (
    ~pl.col("hedged") & (pl.col("tense") == "past"),
    pl.col("hedge_right").is_in(["planned", "hypothetical"]),
)
_TWO_PATIENTS = (pl.col("patient") != pl.col("patient_right")).fill_null(False)
_BETWEEN = pl.col("between")

EVIDENCE = {
    "dates": (pl.col("date_to") < pl.col("date_from_right")) & pl.col("shared"),
    "plans": _HAPPENED & _COMING & pl.col("shared"),
    "after": ~_TOLD_FIRST & _BETWEEN.str.contains(r"\b(?:after|following|since|for|over|had)\b"),
    "then": _TOLD_FIRST & _BETWEEN.str.contains(r"\b(?:before|ahead of|then|later|until|pending|to)\b"),
    "and": _TOLD_FIRST
    & ~_TWO_PATIENTS
    & _BETWEEN.str.contains(r"^(?:,|,? (?:\S+ ){0,5}(?:and|but|or)) (?:\S+ )?$"),
    "lead": (pl.col("sentence_no_right") < 2) & (pl.col("opening") >= 2) & _HAPPENED,
    "text": _NEARBY & _TOLD_FIRST & pl.col("shared"),
}
"""What suggests that an event came before another of its article, whose columns are `_right`."""


def _margin(name: str) -> pl.Expr:
    ahead, behind = pl.col(name).cast(pl.Float64), pl.col(f"{name}_against").cast(pl.Float64)
    return (ahead - behind) / (ahead + behind + 2)


def _log_ratio(name: str) -> pl.Expr:
    return (pl.col(name) / pl.col(f"{name}_against")).log()


_STORIES = pl.col("together").cast(pl.Float64)

_LEAN = pl.sum_horizontal(_margin(name) for name in ("dates", "plans", "after", "then", "and"))
_VERBS = {name: pl.col(name) for name in PAIR}
"""A few thousand articles say little of most pairs, so each common verb has a prior: arrests come early."""

DIRECTION = Model(
    "direction",
    {
        **{name: 2 * _margin(name) for name in EVIDENCE},
        # What tends to come before all the template's other verbs comes before this one.
        "earlier_overall": _LEAN.mean().over("template_id", "first_verb")
        + _LEAN.mean().over("template_id", "second_verb"),
        # A report of a later step recalls the earlier ones, and not the reverse.
        "commoner": _log_ratio("stories").clip(-2, 2) / 2,
        "more_often_past": _log_ratio("past_share"),
        "more_often_dated": _log_ratio("dated_share"),
        "more_often_by_a_person": _log_ratio("person_share") / 2,
    },
    _VERBS,
)
"""Whether the first verb's event comes before the second's, if they have an order."""

ORDERED = Model(
    "ordered",
    {
        "together": _STORIES.log() / 2,
        "association": _STORIES / pl.min_horizontal("stories", "stories_against"),
        "same_patient": 3 * pl.col("same_patient") / (_STORIES + 2),
        "same_agent": 3 * pl.col("same_agent") / (_STORIES + 2),
        "two_patients": 3 * pl.col("two_patients") / (_STORIES + 2),
        "either_or": 3 * pl.col("either_or") / (_STORIES + 2),
        "listed": pl.sum_horizontal("listed", "listed_against"),
        "past": 2 * (pl.col("past_share") + pl.col("past_share_against")),
        "by_people": 2 * (pl.col("person_share") + pl.col("person_share_against")),
        "done_to_people": pl.sum_horizontal("patient_share", "patient_share_against"),
        "lean": _LEAN.abs(),
    },
    _VERBS,
)
"""Whether two verbs have an order at all, as opposites and synonyms have not."""


def steps_of(sample: Sample, senses: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """The rows of `template_steps`."""
    return (
        step_candidates(sample.found, senses.drop_nulls("template_id"), sentences)
        .with_columns(
            probability=(ORDERED.probability() * DIRECTION.probability()).round(3),
            verbs=pl.concat_list(PAIR).list.sort(),
        )
        .filter(pl.col("probability") >= LEAST_PROBABILITY)
        .sort("probability", *PAIR)
        .unique(["template_id", "verbs"], keep="last")
    )


def step_candidates(found: Predicates, senses: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """Two verbs of a template that several stories have together, in either order, with the evidence."""
    verbs = (
        senses.filter(pl.col("weight") > 0)
        .sort("stories", "sense")
        .unique(["template_id", "verb"], keep="last")
        .select(
            "template_id",
            "sense",
            "verb",
            "stories",
            "past_share",
            "dated_share",
            "person_share",
            "patient_share",
            "listed",
        )
    )
    votes = {
        **EVIDENCE,
        "together": _NEARBY,
        "same_patient": pl.col("patient") == pl.col("patient_right"),
        "same_agent": pl.col("agent") == pl.col("agent_right"),
        "two_patients": _ONE_SENTENCE & _TWO_PATIENTS,
        "either_or": _BETWEEN.str.contains(r"^ (?:\S+ )?(?:or|while) (?:\S+ ){0,3}$"),
    }
    key = ["template_id", *PAIR]
    counts = (
        _pairs_of_events(found, verbs, sentences)
        .select("template_id", "story", first_verb="verb", second_verb="verb_right", **votes)
        .group_by(*key, "story")
        .agg(pl.all().any())
        .group_by(key)
        .agg(pl.sum(*votes))
        .join(verbs.drop("sense").rename({"verb": "first_verb"}), on=["template_id", "first_verb"])
    )
    turned = counts.rename({"first_verb": "second_verb", "second_verb": "first_verb"})
    return counts.join(turned, on=key, suffix="_against").filter(pl.col("together") > 1)


def _pairs_of_events(found: Predicates, verbs: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """Each article's pairs of events of one template, both ways round, and the words `between` two in a sentence."""
    referents = found.arguments.select(
        *PREDICATE,
        agent=pl.when(pl.col("slot") == SUBJECT).then("referent"),
        patient=pl.when(pl.col("slot") == OBJECT).then("referent"),
    )
    events = (
        found.clauses.drop("verb")
        .join(verbs.select("template_id", "sense", "verb"), on="sense", maintain_order="left")
        .filter(pl.int_range(pl.len()).over("doc_id", "sense") < MOST_IN_ARTICLE)
        .join(referents.group_by(PREDICATE).min(), on=PREDICATE, how="left")
        .select(
            *(*PREDICATE, "trigger_end", "sentence_no", "story", "template_id", "verb", "agent", "patient"),
            *("date_from", "date_to", "hedged", "hedge", "tense"),
            opening=pl.min("sentence_no").over("doc_id", "sense"),
        )
    )
    happening = pl.col("verb", "verb_right").replace(HAPPENING_OF)
    pairs = events.join(events, on=["doc_id", "template_id"]).filter(
        pl.concat_list(happening).list.n_unique() == 2
    )
    texts = sentences.select(*SENTENCE, "start", "text").join(
        pairs.lazy().filter(_ONE_SENTENCE), on=SENTENCE, how="semi"
    )
    gap = pl.min_horizontal("trigger_end", "trigger_end_right")
    length = (pl.max_horizontal("trigger_start", "trigger_start_right") - gap).clip(0)
    shared = (
        pl.col(one) == pl.col(f"{other}_right")
        for one in ("agent", "patient")
        for other in ("agent", "patient")
    )
    return pairs.join(texts.collect(), on=SENTENCE, how="left").with_columns(
        between=pl.when(_ONE_SENTENCE)
        .then("text")
        .str.slice(gap - pl.col("start"), length)
        .str.to_lowercase(),
        shared=pl.any_horizontal(shared),
    )
