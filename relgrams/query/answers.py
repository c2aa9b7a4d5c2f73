"""Answers to a question, averaged over the samples, with their evidence."""

from collections.abc import Iterator

import polars as pl

from relgrams.query.identity import entities_called, known_names
from relgrams.query.questions import ANYTHING, OFFICES, Text, fits, spelt_out
from relgrams.query.support import support_of
from relgrams.release.tables import Tables
from relgrams.world.phrases import FUNCTION_WORDS

LEAST_PROBABILITY = 0.05
MOST_EVIDENCE = 10
MISREAD = 0.08
"""The chance that the parser or the tagger got one mention wrong, so that many reports outrank one."""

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


def ask(tables: Tables, question: str) -> pl.DataFrame:
    text = Text(question)
    names = known_names(tables, text.spans.values())
    for support in _attempts(tables, text, names):
        if support.height and (answers := _answers(tables, support)).height:
            return answers
    return pl.DataFrame(schema=ANSWERS)


def why_unanswered(tables: Tables, question: str) -> str:
    """What to tell someone who got no answer."""
    text = Text(question)
    trouble = text.trouble(set(known_names(tables, text.spans.values())["key"]))
    return f"The corpus does not say. {trouble or ''}".strip()


def _attempts(tables: Tables, text: Text, names: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The support under each way of reading the question, the most literal first."""
    keys = set(names["key"])
    if subject := text.subject(keys):
        yield _descriptions(tables, entities_called(tables, names, subject))
    yield from _as_worded(tables, text, names)
    for shorter, rest in text.shortened():
        for support in _as_worded(tables, shorter, names, named=True):
            sentences = tables.rows("sentences", support["doc_id"], ["doc_id", "sentence_no", "text"])
            plain = pl.col("text").str.to_lowercase().str.replace_all(".", "", literal=True)
            holding = sentences.filter(plain.str.contains(rf"\b{pl.escape_regex(word)}\b") for word in rest)
            yield support.join(holding.collect(), on=["doc_id", "sentence_no"], how="semi")


def _as_worded(
    tables: Tables, text: Text, names: pl.DataFrame, named: bool = False
) -> Iterator[pl.DataFrame]:
    """With `named`, the question must hold a name."""
    readings = [one for one in text.readings(set(names["key"])) if not (named and one.second == ANYTHING)]
    if not readings:
        return
    meanings: dict[str, dict[str, float]] = {}
    similar = tables.table("similar_words").filter(pl.col("word").is_in(spelt_out(text.words))).collect()
    for word, lemma, similarity in similar.select("word", "lemma", "similarity").iter_rows():
        meanings.setdefault(word, {})[lemma] = similarity
    others = [*text.words, "in", *(f"{office} of" for office in OFFICES)]
    near = pl.col("lemma").is_in(similar["lemma"].to_list()) | pl.col("phrase").is_in(others)
    candidates = [
        phrase for phrase in tables.once(_phrases).filter(near)["phrase"].unique().sort() if phrase.strip()
    ]
    for reading in readings:
        if rows := [(phrase, *fit) for phrase in candidates for fit in fits(reading, phrase, meanings)]:
            schema = {"phrase": pl.String, "fit": pl.Float64, "forward": pl.Boolean}
            yield support_of(tables, reading, names, pl.DataFrame(rows, schema, orient="row"))


def _descriptions(tables: Tables, entities: pl.DataFrame) -> pl.DataFrame:
    """What the facts say that someone is, such as "press secretary of White House", as support in one sample."""
    named = tables.rows("entities", entities["entity_id"], ["entity_id", "name"]).join(
        entities.lazy(), on="entity_id"
    )
    opening = pl.col("name") + " is "
    cited = ["doc_id", "sentence_no", "relation_id"]
    return (
        tables.table("facts")
        .join(named, left_on="arg1_id", right_on="entity_id")
        .filter(pl.col("statement").str.starts_with(opening))
        .explode("evidence")
        .unnest("evidence")
        .join(tables.table("mentions").select(*cited, "attribution"), on=cited)
        .select(
            *cited[:2],
            "attribution",
            answer=pl.col("statement").str.strip_prefix(opening),
            entity_id="arg2_id",
            total=pl.lit(1),
            sample=pl.lit(0),
            support=pl.col("probability") * pl.col("share"),
        )
        .filter(pl.col("support") > 0)
        .unique()
        .collect()
    )


def _phrases(tables: Tables) -> pl.DataFrame:
    """Each `phrase` of the corpus, once with each `lemma` that a question may find it by.

    Very many phrases hold "of" or "be", so such words count only in a phrase that has no others.
    """
    phrases = tables.table("mention_samples").select(pl.col("phrase").unique()).collect()
    lemmas = phrases.with_columns(lemma=pl.col("phrase").str.extract_all(r"[^ _]+")).explode("lemma")
    telling = ~pl.col("lemma").is_in(FUNCTION_WORDS)
    return lemmas.filter(telling | ~telling.any().over("phrase"))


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
