"""How a template's senses stand in time: which are told of one happening, and which come before others."""

import polars as pl

from relgrams.english.synonyms import ACTOR, SIDES_OF_ONE_EVENT
from relgrams.templates.contexts import SCALE
from relgrams.templates.predicates import OBJECT, PREDICATE, SUBJECT, Predicates
from relgrams.templates.senses import STORIES

PAIR = ("first", "second")

PART_STORIES, PART_SHARE = 2, 0.01
PART_LIKENESS = 0.35
"""The cosine of their contexts. Attacks also "rise" and "leave", in any company."""

DATE_VOTE, STANCE_VOTE, CLAUSE_VOTE, COUNT_VOTE = 2.0, 1.0, 1.0, 1.5
DOUBT = 1.0
"""So many votes are added to either order."""
LEAST_PROBABILITY = 0.75


def count_parts(found: Predicates) -> pl.DataFrame:
    """The stories in which the `first` sense is `told` as a part of the `second`, and is `surely` so."""
    clauses = found.clauses
    return (
        clauses.select("doc_id", "part_of", "story", "surely_a_part", first="sense")
        .join(clauses.select("doc_id", part_of="trigger_start", second="sense"), on=["doc_id", "part_of"])
        .group_by(PAIR)
        .agg(told=STORIES, surely=pl.col("story").filter("surely_a_part").n_unique())
    )


def concurrent_senses(parts: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """The pairs of senses, both ways round, that tell one happening.

    Either one is often a part of the other, or they are in one template and are both parts or wholes of a third.
    """
    parts = (
        parts.join(senses.filter(~pl.col("stray")), left_on="first", right_on="sense")
        .join(senses.select(second="sense", whole_context="context"), on="second")
        .filter(pl.col("surely") >= PART_STORIES, pl.col("told") >= PART_SHARE * pl.col("stories"))
        .filter(
            (pl.col("context").cast(pl.List(pl.Int64)) * pl.col("whole_context")).list.sum()
            >= PART_LIKENESS * SCALE**2
        )
        .select(PAIR)
    )
    direct = pl.concat([parts, parts.select(first="second", second="first")])
    placed = direct.join(senses.select("template_id", first="sense"), on="first")
    siblings = placed.join(placed, on=["second", "template_id"]).select("first", second="first_right")
    return pl.concat([direct, siblings]).filter(pl.col("first") != pl.col("second")).unique()


def steps_of(found: Predicates, senses: pl.DataFrame, concurrent: pl.DataFrame) -> pl.DataFrame:
    """The rows of `template_steps`.

    Two events of one participant vote for an order: by their dates; by one having happened while the
    other is still planned; or by the order of `arrested and charged`. The order of sentences is no vote, since news
    tells the latest step first.
    """
    participant = pl.coalesce("entity_id", pl.struct("doc_id", "referent").rank("dense").cast(pl.Int64).neg())
    events = (
        found.arguments.filter(
            pl.col("slot").is_in([SUBJECT, OBJECT]), pl.col("referent").is_not_null(), family=ACTOR
        )
        .select(*PREDICATE, "slot", participant=participant)
        .join(found.clauses, on=PREDICATE)
        .join(senses.select("sense", "template_id"), on="sense")
        .select(*PREDICATE, "sentence_no", "template_id", "participant", "sense", "slot")
        .join(
            found.clauses.select(*PREDICATE, "date_from", "date_to", "hedge", "tense", "is_verb"),
            on=PREDICATE,
        )
        .sort(*PREDICATE, "slot")
        .unique(["doc_id", "participant", "sense", "date_from", "hedge"], keep="first", maintain_order=True)
        # A name that is in every article  would otherwise cost the square of their number.
        .filter(pl.int_range(pl.len()).over("participant", "sense") < 10)
    )
    happened = pl.col("hedge").is_null() & (pl.col("tense") == "past")
    one_article = pl.col("doc_id") == pl.col("doc_id_right")
    vote = (
        pl.when(pl.col("date_to") < pl.col("date_from_right")).then(DATE_VOTE)
        .when(one_article & happened & (pl.col("hedge_right") == "planned")).then(STANCE_VOTE)
        .when(
            one_article,
            pl.col("sentence_no") == pl.col("sentence_no_right"),
            pl.col("is_verb") & pl.col("is_verb_right") & pl.col("tense").eq_missing(pl.col("tense_right")),
            pl.col("hedge").is_not_null() | happened,
            (pl.col("trigger_start_right") - pl.col("trigger_start")).is_between(1, 30),
        ).then(CLAUSE_VOTE)
    )  # fmt: skip
    votes = (
        events.join(events, on=["template_id", "participant"])
        # Whoever wins and loses does so time and again. What is done to someone more often happens once.
        .filter((pl.col("slot") == OBJECT) | (pl.col("slot_right") == OBJECT))
        .select("participant", "template_id", first="sense", second="sense_right", vote=vote)
        .drop_nulls()
        .filter(pl.col("first") != pl.col("second"))
        .join(concurrent, on=PAIR, how="anti")
        .group_by("participant", "template_id", *PAIR)
        .agg(pl.max("vote"))
        .group_by("template_id", *PAIR)
        .agg(pl.sum("vote"))
    )
    sides = {verb: verbs[0] for verbs in SIDES_OF_ONE_EVENT for verb in verbs}
    against = votes.select(first="second", second="first", against="vote")
    # A report of a later step recalls the earlier ones, and not the reverse, so the counts of those are higher.
    commoner = (pl.col("first_stories") / pl.col("second_stories")).log().clip(-1, 1) * COUNT_VOTE
    ahead, behind = (
        pl.col("vote") + commoner.clip(0),
        pl.col("against").fill_null(0) - commoner.clip(upper_bound=0),
    )
    return (
        votes.join(against, on=PAIR, how="left")
        .join(senses.select(first="sense", first_verb="verb", first_stories="stories"), on="first")
        .join(senses.select(second="sense", second_verb="verb", second_stories="stories"), on="second")
        .with_columns(probability=((ahead + DOUBT) / (ahead + behind + 2 * DOUBT)).round(4))
        .filter(pl.col("vote") >= DATE_VOTE, pl.col("probability") >= LEAST_PROBABILITY)
        .filter(pl.col("first_verb").replace(sides) != pl.col("second_verb").replace(sides))
        .sort("probability", *PAIR)
        .with_columns(verbs=pl.concat_list("first_verb", "second_verb").list.sort())
        .unique(["template_id", "verbs"], keep="last")
    )
