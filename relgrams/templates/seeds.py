"""From a seed such as `?; kidnap; ?` to the templates that hold it, or to one grown around it."""

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.grams.levels import PARTS
from relgrams.grams.patterns import interpretations
from relgrams.ids import content_id
from relgrams.release.tables import Tables, rows_of
from relgrams.templates.cues import CUE, cues_in, with_cues
from relgrams.templates.describing import describe, evidence_for, ranked, with_template_ids
from relgrams.templates.meetings import REACH, clock, meetings
from relgrams.templates.predicates import having_verbs

SENTENCE = ("doc_id", "sentence_no")

MOST_ARTICLES = 300
"""A template is grown from this many of the seed's articles at most."""
MOST_NEIGHBOURS = 24
MEMBER_LIFT, OUTER_LIFT = 2.5, 1.5
"""How many times as often as by chance a cue must stand near the seed, to be a member or only to fill roles."""
ENOUGH_ARTICLES = 20
"""With fewer, most roles of a grown template are never seen twice."""


def seed_cues(pattern: str) -> pl.DataFrame:
    """The cues that `pattern` may mean. A type stands for any argument."""
    typed = pl.col("arg1", "arg2").str.starts_with("<")
    guesses = (
        interpretations(pattern)
        .filter(pl.col("cuts") == pl.min("cuts"))
        .with_columns(pl.when(~typed).then(pl.col("arg1", "arg2")))
    )
    if guesses["rel"].has_nulls():
        raise RelgramsError(f'A seed needs a relation, as in "?; kidnap; ?", and {pattern!r} has none.')
    wildcard = pl.lit(None, pl.String)
    forms = with_cues(pl.concat(guesses.with_columns(wildcard.alias(arg)) for arg in ("arg2", "arg1")))
    worded = forms.drop_nulls("word")
    return (forms if worded.is_empty() else worded).select("cue_id", *CUE).unique("cue_id")


def holders(seeds: pl.DataFrame, template_cues: pl.LazyFrame) -> pl.DataFrame:
    """The `template_id` of each template that has a seed among its tuples, surest first."""
    return (
        rows_of(template_cues, seeds["cue_id"])
        .filter("member")
        .sort("reliability", "template_id", descending=[True, False])
        .select(pl.col("template_id").unique(maintain_order=True))
        .collect()
    )


def grow(seeds: pl.DataFrame, release: Tables) -> dict[str, pl.DataFrame] | None:
    """The tables of a template made of the seed and the cues that most often stand near it, if any do.

    Its support, values and roles come from the articles that hold the seed.
    """
    extractions, stories = release.table("extractions").drop_nulls("position"), release.table("stories")
    stated = _stated(seeds, extractions)
    articles = stated["doc_id"].unique().sort().head(MOST_ARTICLES)
    around = rows_of(extractions, articles).collect().lazy()
    placed = around.join(stories, on="doc_id").with_columns(clock=clock()).collect()
    anchors = placed.join(stated, on=SENTENCE, how="semi").select("clock", "story", code=0)
    outer = _neighbours(anchors, placed, release.table("cues").collect())
    near = outer.filter(pl.col("lift") >= MEMBER_LIFT).head(MOST_NEIGHBOURS)
    if near.filter(~pl.col("verb").is_in(stated["verb"].implode())).is_empty():
        return None

    tuples = release.table("tuples").join(near.lazy().select("tuple_id", "weight"), on="tuple_id").collect()
    seed = stated.group_by(PARTS).len().sort("len", *PARTS).tail(1)
    seed = seed.select(*PARTS, tuple_id=content_id(*PARTS), weight=near["weight"].max())
    members = (
        with_cues(pl.concat([seed, tuples.sort(-pl.col("weight"), "tuple_id")], how="diagonal"))
        .unique("cue_id", keep="first", maintain_order=True)
        .with_row_index("rank", 1)
        .with_columns(cluster_id=0)
        .pipe(with_template_ids)
    )
    arguments = evidence_for(pl.concat([members["verb"], outer["verb"]]), around, stories)
    return {
        "templates": ranked(members, around, stories).with_row_index("rank", 1),
        **describe(members, outer.join(members.select("template_id").unique(), how="cross"), arguments),
    }


def _stated(seeds: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """The sentences that hold a seed, each with its `verb` and the tuple in which it does.

    When few have the seed's word in its place, anywhere in the verb's sentence will do: `killed in an attack` and
    `attacked and killed` then stand for `attack; kill`.
    """
    found = having_verbs(extractions, seeds["verb"]).select(*SENTENCE, *PARTS).collect()
    wildcard = pl.lit(None, pl.String)
    forms = pl.concat(
        found.with_columns(wildcard.alias(arg) for arg in opened)
        for opened in (["arg1"], ["arg2"], ["arg1", "arg2"])
    )
    forms = with_cues(forms.filter(pl.col("arg2").ne_missing("")))
    exact = forms.join(seeds, on="cue_id", how="semi")
    words = seeds["word"].drop_nulls()
    if words.is_empty() or exact["doc_id"].n_unique() >= ENOUGH_ARTICLES:
        return exact
    worded = (
        extractions.filter(pl.any_horizontal(pl.col(PARTS).is_in(words.implode()))).select(SENTENCE).collect()
    )
    return forms.filter(pl.col("word").is_null()).join(worded, on=SENTENCE, how="semi")


def _neighbours(anchors: pl.DataFrame, placed: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    """The `cues` that stand near the anchors most beyond chance, with a `weight`."""
    met = list(meetings(anchors, cues_in(placed.lazy()).select("clock", code="cue_id").collect(), REACH))
    if not met:
        return cues.clear().with_columns(lift=0.0)
    count = pl.col("met")
    return (
        pl.concat(met)
        .select(cue_id="other", met="stories")
        .join(cues, on="cue_id")
        .with_columns(lift=count / (count.sum() * pl.col("stories") / cues["stories"].sum()))
        .filter(count > 1, pl.col("lift") >= OUTER_LIFT)
        .with_columns(weight=(count - 1) * pl.col("lift").log() / anchors["story"].n_unique())
        .sort("weight", "tuple_id", descending=True)
    )
