"""Answers, averaged over the samples.

In a sample, a mention supports an answer fully if it uses the question's own words. Otherwise it does so as far
as the mentions that use those words share its relation in that sample.
"""

import polars as pl

from relgrams.release.tables import Tables
from relgrams.schemas.world import MENTION_KEY
from relgrams.world.identity import entities_called, known_names, resolved
from relgrams.world.questions import BLANK, OFFICES, Question, Text, fits, spelt_out

LEAST_PROBABILITY = 0.05
MOST_EVIDENCE = 10
MISREAD = 0.08
"""The chance that the parser or the tagger got one mention wrong, so that many reports outrank one."""
UNSTATED = 0.6
"""What the question's own words count for, in a sample where they state nothing, as "Dayton in Ohio" may."""

EVIDENCE = pl.Struct(
    {
        "doc_id": pl.String,
        "sentence_no": pl.Int32,
        "date": pl.Date,
        "attribution": pl.String,
        "text": pl.String,
    }
)
ANSWERS = pl.Schema(
    {
        "answer": pl.String(),
        "probability": pl.Float64(),
        "entity_id": pl.Int64(),
        "asserted": pl.Boolean(),
        "mentions": pl.Int64(),
        "first_seen": pl.Date(),
        "last_seen": pl.Date(),
        "evidence": pl.List(EVIDENCE),
    }
)
_SAMPLE = pl.int_ranges(pl.col("readings").list.len(), dtype=pl.Int16)


def ask(tables: Tables, question: str) -> pl.DataFrame:
    text = Text(question)
    names = known_names(tables, text.spans.values())
    readings = list(text.readings(set(names["key"])))
    if not readings:
        return pl.DataFrame(schema=ANSWERS)
    meanings: dict[str, dict[str, float]] = {}
    similar = tables.table("similar_words").filter(pl.col("word").is_in(spelt_out(text.words))).collect()
    for word, lemma, similarity in similar.select("word", "lemma", "similarity").iter_rows():
        meanings.setdefault(word, {})[lemma] = similarity
    others = [*text.words, "in", *(f"{office} of" for office in OFFICES)]
    near = pl.col("lemma").is_in(similar["lemma"].to_list()) | pl.col("phrase").is_in(others)
    candidates = tables.once(_phrases).filter(near)["phrase"].unique().sort().to_list()

    for reading in readings:
        rows = [
            (phrase, *fit)
            for phrase in candidates
            if phrase.strip()
            for fit in fits(reading, phrase, meanings)
        ]
        if rows:
            wanted = pl.DataFrame(
                rows, {"phrase": pl.String, "fit": pl.Float64, "forward": pl.Boolean}, orient="row"
            )
            if (support := _support(tables, reading, names, wanted)).height:
                return _answers(tables, support)
    return pl.DataFrame(schema=ANSWERS)


def _phrases(tables: Tables) -> pl.DataFrame:
    """Each `phrase` of the corpus, once with each `lemma` in it."""
    phrases = tables.table("mention_samples").select(pl.col("phrase").unique()).collect()
    return phrases.with_columns(lemma=pl.col("phrase").str.extract_all(r"[^ _]+")).explode("lemma")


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


def _support(tables: Tables, question: Question, names: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """How far each mention supports an answer in each sample. `forward`: its subject is the question's first."""
    ends = {"first": question.first, "second": question.second}
    called = {end: entities_called(tables, names, key) for end, key in ends.items() if key != BLANK}
    senses = _senses(tables, wanted)
    # A famous name has thousands of mentions. Few of them are worth a look in each sample.
    meant = pl.col("readings").list.eval(pl.element().abs().is_in(senses["sense"].abs().unique().implode()))
    theirs = resolved(tables, next(iter(called.values()))).collect()
    sampled = tables.table("mention_samples").join(theirs.lazy(), on=MENTION_KEY, how="semi").collect()
    sampled = sampled.filter(pl.col("phrase").is_in(wanted["phrase"].implode()) | meant.list.any())
    rows = theirs.join(sampled, on=MENTION_KEY).lazy()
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
        literal = pl.col(f"{end}_name").is_in(names.filter(key=ends[end])["name"].to_list())
        share *= pl.when(literal).then(1.0).otherwise(f"{end}_is")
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


def _answers(tables: Tables, support: pl.DataFrame) -> pl.DataFrame:
    def averaged(*keys: str) -> pl.DataFrame:
        most = pl.col("support").max()
        unless_misread = most * (1 - MISREAD ** (pl.col("support").sum() / most))
        best = support.group_by(*keys, "sample").agg(pl.col("total").first(), support=unless_misread)
        return best.group_by(keys).agg(
            probability=(pl.col("support").sum() / pl.col("total").first()).round(4)
        )

    answers = averaged("answer", "entity_id").filter(pl.col("probability") >= LEAST_PROBABILITY)
    evidence = averaged("answer", "doc_id", "sentence_no", "attribution").join(
        answers, on="answer", how="semi"
    )
    evidence = evidence.filter(pl.col("probability") >= pl.col("probability").max().over("answer") / 4)
    dates = tables.rows("documents", evidence["doc_id"], ["doc_id", "date"]).collect()
    evidence = evidence.join(dates, on="doc_id").sort(
        ["probability", pl.col("attribution").is_null(), "date", "doc_id", "sentence_no"],
        descending=[True, True, True, False, False],
        nulls_last=True,
    )
    quoted = evidence.group_by("answer").head(MOST_EVIDENCE)["doc_id"]
    sentences = tables.rows("sentences", quoted, ["doc_id", "sentence_no", "text"])
    described = (
        evidence.lazy()
        .join(sentences, on=["doc_id", "sentence_no"], how="left", maintain_order="left")
        .group_by("answer")
        .agg(
            asserted=pl.col("attribution").is_null().any(),
            mentions=pl.len(),
            first_seen=pl.col("date").min(),
            last_seen=pl.col("date").max(),
            evidence=pl.struct(field.name for field in EVIDENCE.fields).head(MOST_EVIDENCE),
        )
        .collect()
    )
    found = answers.join(described, on="answer").select(ANSWERS.names()).cast(ANSWERS)
    return found.sort("probability", "asserted", "mentions", "answer", descending=[True, True, True, False])
