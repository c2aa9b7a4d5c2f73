"""The rows of `templates` and `template_tuples`: labels, ranks, and the values of open slots."""

import polars as pl

from relgrams.grams.levels import ARGUMENTS, PARTS, in_words
from relgrams.templates.members import LEADING_VERBS, REACH, best_first
from relgrams.templates.predicates import UNSAID
from relgrams.templates.steps import in_order
from relgrams.templates.tallies import commonest

TUPLE_VALUES = 5
SYNONYM_STORIES = 5


def templates_of(senses: pl.DataFrame, steps: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """The rows of `templates`. A label has its verbs in the order that they happen."""
    senses = best_first(senses).drop_nulls("template_id")
    occurrences = clauses.join(senses.select("sense", "template_id", member="verb"), on="sense")
    return ranked_templates(in_order(senses.filter("leading"), steps), occurrences)


def member_tuples(senses: pl.DataFrame, tuples: pl.DataFrame) -> pl.DataFrame:
    """The templates' tuples in order: each sense's own, then one for each of its other verbs that is not rare."""
    members = best_first(senses).drop_nulls("template_id").filter(pl.col("leading") | (pl.col("weight") > 0))
    own = pl.col("sense").is_first_distinct()
    synonym = (
        pl.col("counted") & (pl.col("object") != UNSAID) & pl.struct("sense", "verb").is_first_distinct()
    )
    return (
        members.select("sense", "template_id", "weight")
        .join(tuples, on="sense", maintain_order="left_right")
        .filter(own | (synonym & (pl.col("stories") >= SYNONYM_STORIES)))
        .sort(~own, maintain_order=True)
    )


def ranked_templates(members: pl.DataFrame, occurrences: pl.DataFrame) -> pl.DataFrame:
    """The rows of `templates`, from its `members` in order, each with a `label`, and their `occurrences`.

    An occurrence has `template_id`, `doc_id`, `sentence_no`, `story`, the `member` that it is of, and a `time`
    or null. Only an article that dates one supports the template, so that kinds of happening rank above topics.
    """
    article, member = ["template_id", "doc_id"], pl.col("member")
    beside = (pl.col("sentence_no").diff() <= REACH) & (member != member.shift())
    support = (
        occurrences.sort(*article, "sentence_no", "member")
        .with_columns(
            beside=beside
            & ~pl.struct(article).is_first_distinct()
            & pl.col("time").is_not_null().any().over(article)
        )
        .group_by("template_id")
        .agg(documents=pl.n_unique("doc_id"), stories=pl.col("story").filter("beside").n_unique())
    )
    return (
        members.group_by("template_id")
        .agg(pl.col("label").head(LEADING_VERBS).str.join(", "))
        .join(support, on="template_id")
        .sort("stories", "documents", "template_id", descending=[True, True, False])
        .with_row_index("rank", 1)
    )


def with_open_values(tuples: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """The rows of `template_tuples`, with the values of each open slot that most stories have (the paper's Table 2).

    `tuples` are in order, and have `template_id`, `tuple_id`, `weight` and their parts. The values come from every
    use of a verb, even a figure of speech, so they hold no name but a place's.
    """
    stated = (
        extractions.select("story", *PARTS, "arg1_type", "arg2_type", "arg1_kind", "arg2_kind")
        .join(tuples.lazy().select("tuple_id", "rel", form1="arg1", form2="arg2"), on="rel")
        .filter(_fits("arg1", "form1"), _fits("arg2", "form2"))
        .collect()
    )
    for arg, form in zip(ARGUMENTS, ("form1", "form2"), strict=True):
        kind = pl.col(f"{arg}_kind")
        worded = stated.filter(
            pl.col(form).ne_missing(pl.col(arg)),
            kind != "pronoun",
            (kind != "name") | (pl.col(f"{arg}_type") == "place"),
        )
        values = commonest(worded, ["tuple_id"], arg, TUPLE_VALUES).rename({arg: f"{arg}_values"})
        tuples = tuples.join(values, on="tuple_id", how="left", maintain_order="left")
    return tuples.with_columns(
        pl.col("arg1_values", "arg2_values").fill_null([]),
        tuple=in_words(),
        rank=pl.int_range(1, pl.len() + 1).over("template_id"),
    )


def _fits(arg: str, form: str) -> pl.Expr:
    typed = "<" + pl.col(f"{arg}_type") + ">"
    return pl.col(form).is_null() | (pl.col(form) == pl.col(arg)) | pl.col(form).eq_missing(typed)
