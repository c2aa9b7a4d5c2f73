"""How far each mention supports an answer, in each sample.

It does so fully if it uses the question's own words. Otherwise it does so as far as the mentions that use those
words share its relation in that sample.
"""

import polars as pl

from relgrams.query.identity import entities_called, mentions_of, resolved
from relgrams.query.questions import ANYTHING, BLANK, Question
from relgrams.release.tables import Tables
from relgrams.schemas.world import MENTION_KEY

UNSTATED = 0.6
"""What the question's own words count for, in a sample where they state nothing, as "Dayton in Ohio" may."""

_SAMPLE = pl.int_ranges(pl.col("readings").list.len(), dtype=pl.Int16)


def _senses(tables: Tables, wanted: pl.DataFrame) -> pl.DataFrame:
    """In each sample, how far each relation is what the wanted phrases mean. Its sign is for `forward` mentions."""
    return (
        tables.table("mention_samples")
        .filter(pl.col("phrase").is_in(wanted["phrase"].to_list()))
        .select("phrase", "readings", sample=_SAMPLE)
        .explode("readings", "sample")
        .filter(pl.col("readings") != 0)
        .group_by("phrase", "sample", "readings")
        .len()
        .with_columns(share=pl.col("len") / pl.col("len").sum().over("phrase", "sample"))
        .join(wanted.lazy(), on="phrase")
        .group_by("sample", sense=_signed("readings"))
        .agg(shared=(pl.col("share") * pl.col("fit")).max())
        .collect()
    )


def _signed(column: str) -> pl.Expr:
    return pl.when("forward").then(column).otherwise(-pl.col(column))


def support_of(tables: Tables, question: Question, names: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """How far each mention supports an answer in each sample. `forward`: its subject is the question's first."""
    ends = {"first": question.first, "second": question.second}
    called = {
        end: entities_called(tables, names, key) for end, key in ends.items() if key not in (BLANK, ANYTHING)
    }
    senses = _senses(tables, wanted)
    # A famous name has thousands of mentions. Few of them are worth a look in each sample.
    meant = pl.col("readings").list.eval(pl.element().abs().is_in(senses["sense"].abs().unique().implode()))
    literal, sampled = pl.col("phrase").is_in(wanted["phrase"].implode()), tables.table("mention_samples")
    if called:
        theirs = mentions_of(tables, next(iter(called.values())))
        sampled = sampled.join(theirs, on=MENTION_KEY, how="semi").collect().lazy()
    rows = resolved(tables, sampled.filter(literal | meant.list.any() if called else literal).collect())
    rows = pl.concat(
        rows.with_columns(
            forward=pl.col("inverted") != (one == 1),
            first=f"entity{one}",
            second=f"entity{3 - one}",
            first_name=f"arg{one}",
            second_name=f"arg{3 - one}",
        )
        for one in (1, 2)
    )
    share = pl.lit(1.0)
    for end, entities in called.items():
        rows = rows.join(
            entities.lazy().select(pl.col("entity_id").alias(end), pl.col("share").alias(f"{end}_is")), on=end
        )
        as_asked = pl.col(f"{end}_name").is_in(names.filter(key=ends[end])["name"].to_list())
        share *= pl.when(as_asked).then(1.0).otherwise(f"{end}_is")
    rows = rows.filter(~pl.col("hedged"), pl.col("first") != pl.col("second"))

    if len(called) == 2:
        answer = pl.when("negated").then(pl.lit("no")).otherwise(pl.lit("yes"))
        rows = rows.with_columns(answer=answer, entity_id=pl.lit(None, pl.Int64))
    else:
        answers = tables.table("entities").filter(pl.col("type") != "person" if question.place else True)
        rows = rows.filter(~pl.col("negated")).with_columns(
            entity_id="second" if "first" in called else "first"
        )
        rows = rows.join(answers.select("entity_id", answer="name"), on="entity_id")

    in_sample = (pl.col(f"samples{n}").list.contains(pl.col("sample")).fill_null(True) for n in (1, 2))
    kept = (*MENTION_KEY, "answer", "entity_id", "attribution", "total")
    return (
        rows.join(wanted.lazy(), on=["phrase", "forward"], how="left")
        .with_columns(named=share, sample=_SAMPLE, total=pl.col("readings").list.len())
        .select(*kept, "named", "fit", "forward", "readings", "sample", "samples1", "samples2")
        .explode("readings", "sample")
        .with_columns(sense=_signed("readings"))
        .with_columns(pl.col("fit") * pl.when(pl.col("sense") == 0).then(UNSTATED).otherwise(1.0))
        .join(senses.lazy(), on=["sample", "sense"], how="left")
        .with_columns(support=pl.col("named") * pl.max_horizontal("fit", "shared"))
        .filter(pl.col("support") > 0, *in_sample)
        .select(*kept, "sample", "support")
        .collect()
    )
