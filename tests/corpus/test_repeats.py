"""Reprints and repeated sentences count once."""

import random
from datetime import date

import polars as pl
import pytest

from relgrams.annotation.settings import ModelSettings
from relgrams.annotation.stages import annotate
from relgrams.corpus.repeats import find_repeats
from relgrams.corpus.settings import RepeatSettings
from relgrams.corpus.sketches import sketch
from relgrams.extraction.stages import extract_rules
from relgrams.ids import digest
from relgrams.schemas.corpus import TEXT_SKETCHES
from relgrams.schemas.extraction import CLAUSES


def prose(rng, length):
    return [f"w{rng.randrange(3000)}" for _ in range(length)]


def marked(rows, *, parsed=False):
    """Each document's `duplicate_of`, and the sentences that count. `rows` are (doc_id, day, text)."""
    articles = pl.LazyFrame(
        [(doc_id, day and date(2024, 1, day), digest(text), text) for doc_id, day, text in rows],
        schema={"doc_id": pl.String, "date": pl.Date, "text_id": pl.String, "text": pl.String},
        orient="row",
    )
    texts = articles.select("text_id", "text").unique()
    if parsed:
        parses = annotate(texts, models=ModelSettings(entities="spacy"))["parses"].lazy()
        clauses = extract_rules(parses)["clauses"]
    else:
        split = texts.with_columns(pl.col("text").str.split(". ")).explode("text")
        parses = split.with_columns(
            sentence_no=pl.int_range(pl.len(), dtype=pl.Int32).over("text_id"), start=0
        )
        clauses = CLAUSES.empty()
    keys = sketch(texts, parses, clauses.lazy())
    sketches = TEXT_SKETCHES.conform(keys["text_sketches"].lazy())
    found = find_repeats(articles.drop("text"), sketches, keys["text_sentences"], repeats=RepeatSettings())
    sentences = articles.drop("text").join(parses, on="text_id")
    counted = sentences.join(
        found["repeated_sentences"].lazy(), on=["doc_id", "sentence_no"], how="anti"
    ).collect()
    return dict(found["documents"].select("doc_id", "duplicate_of").rows()), sorted(
        counted.select("doc_id", "sentence_no").rows()
    )


def test_the_earliest_copy_counts_whatever_the_order():
    story = " ".join(prose(random.Random(0), 200))
    rows = [
        ("undated", None, story),
        ("late", 9, story.upper() + " Reporting by the desk"),
        ("early", 2, story),
        ("other", 1, "Rain fell"),
    ]
    for order in (rows, rows[::-1]):
        assert marked(order)[0] == {"undated": "early", "late": "early", "early": None, "other": None}


@pytest.mark.parametrize("seed", range(3))
def test_sketches_agree_with_the_exact_overlap_away_from_the_threshold(seed):
    rng, rows, overlaps = random.Random(seed), [], {}
    for number in range(150):
        words = prose(rng, rng.randint(60, 400))
        edited = [f"x{n}" if rng.random() < number / 1000 else word for n, word in enumerate(words)]
        runs = [set(zip(each, each[1:], each[2:], strict=False)) for each in (words, edited)]
        overlaps[number] = len(runs[0] & runs[1]) / len(runs[0] | runs[1])
        rows += [(f"a{number}", 1, " ".join(words)), (f"b{number}", 2, " ".join(edited))]
    duplicates, _ = marked(rows)
    clear = {number: overlap > 0.7 for number, overlap in overlaps.items() if abs(overlap - 0.7) > 0.13}
    assert min(sum(clear.values()), len(clear) - sum(clear.values())) > 20
    assert {number: duplicates[f"b{number}"] == f"a{number}" for number in clear} == clear


def test_short_reports_that_differ_in_a_name_are_different_news():
    form = (
        "{} Corp said its board declared a quarterly dividend payable in April to holders of record in March"
    )
    assert marked([("a", 1, form.format("Calder")), ("b", 2, form.format("Elmont"))])[0] == {
        "a": None,
        "b": None,
    }


def test_a_repeated_sentence_counts_where_it_first_stood():
    rows = [("b", 2, "Sign up now!. Rain fell"), ("a", 1, "The port closed. SIGN UP NOW. The port closed")]
    assert marked(rows)[1] == [("a", 0), ("a", 1), ("b", 1)]


@pytest.mark.parametrize("texts", [("It lost $5m", "It lost £5m"), ("Growth was 2%", "Growth was -2%")])
def test_another_sign_or_currency_is_no_repeat(texts):
    assert marked([("a", 1, texts[0]), ("b", 2, texts[1])])[1] == [("a", 0), ("b", 0)]


STATEMENT = (
    "Norda Bank {} rates by a quarter of a point. Inflation remains above the level that it seeks over the longer run. "
    "Job gains have been strong in recent months across most of the country. Spending by households has risen at a "
    "modest pace since the last meeting. Officials will watch all new information closely before they act again."
)


def test_what_differs_between_two_reports_in_one_formula_counts():
    duplicates, counted = marked(
        [("a", 1, STATEMENT.format("raised")), ("b", 2, STATEMENT.format("cut"))], parsed=True
    )
    assert duplicates == {"a": None, "b": None}
    assert [number for doc_id, number in counted if doc_id == "b"] == [0]


def test_a_reprint_is_a_duplicate_and_only_what_it_adds_counts():
    story = STATEMENT.format("cut")
    duplicates, counted = marked([("a", 1, story), ("b", 2, f"{story} Traders sold bonds.")], parsed=True)
    assert duplicates == {"a": None, "b": "a"}
    assert [number for doc_id, number in counted if doc_id == "b"] == [5]


@pytest.mark.parametrize(
    "texts",
    [
        ("Vexo bought Norda?", "Vexo bought Norda."),
        [f"{name} runs a farm. He was arrested on Monday." for name in ("Daniel Frost", "Omar Haddad")],
        [f"Two men ran {place}. He was arrested on Monday." for place in ("a farm", "the mill")],
        [f"Shares of {kind} fell. The company cut 400 jobs." for kind in ("an airline", "a brewer")],
    ],
    ids=["stance", "two men", "two unknown men", "two unknown firms"],
)
def test_the_same_words_count_twice_if_they_say_two_things(texts):
    _, counted = marked([("a", 1, texts[0]), ("b", 2, texts[1])], parsed=True)
    assert [number for doc_id, number in counted if doc_id == "b"] == [
        n for doc_id, n in counted if doc_id == "a"
    ]


def test_boilerplate_repeats_whatever_stands_before_it():
    rows = [
        (name, 1, f"{news} We use cookies.")
        for name, news in (("a", "Rain fell."), ("b", "The port closed."))
    ]
    assert marked(rows, parsed=True)[1] == [("a", 0), ("a", 1), ("b", 0)]
