"""Reprints and repeated sentences count once."""

import random
from datetime import date

import polars as pl
import pytest

from relgrams.corpus.repeats import first_sentences, mark_duplicates, repeated_pairs, sketch
from relgrams.ids import digest
from relgrams.schemas.corpus import TEXT_SKETCHES
from relgrams.schemas.extraction import NAME_PAIRS


def prose(rng, length):
    return [f"w{rng.randrange(3000)}" for _ in range(length)]


def marked(rows):
    """`rows` are (doc_id, day, text), and sentences end in a full stop."""
    articles = pl.DataFrame(
        [(doc_id, day and date(2024, 1, day), digest(text), text) for doc_id, day, text in rows],
        schema={"doc_id": pl.String, "date": pl.Date, "text_id": pl.String, "text": pl.String},
        orient="row",
    )
    texts = articles.lazy().select("text_id", "text").unique()
    parses = texts.with_columns(pl.col("text").str.split(". ")).explode("text")
    found = sketch(
        texts,
        parses.with_columns(sentence_no=pl.int_range(pl.len()).over("text_id"), start=0),
        NAME_PAIRS.empty().lazy(),
    )
    documents = mark_duplicates(articles, TEXT_SKETCHES.conform(found["text_sketches"].lazy()), 0.7)
    counted = first_sentences(documents, found["sentence_keys"]).collect().join(documents, on="precedence")
    return dict(documents.select("doc_id", "duplicate_of").iter_rows()), sorted(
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


def test_a_pair_of_names_in_boilerplate_counts_once_but_a_common_title_every_time():
    lines = [
        f"{news}. Share this story with your friends on Digg or Reddit" for news in ("Rain fell", "It snowed")
    ]
    lines += [
        f"{news} Digg or Reddit"
        for news in ("Investors in the city said they prefer", "Teenagers across the country abandoned")
    ]
    parses = pl.LazyFrame({"text_id": list("abcd"), "text": lines}).with_columns(sentence_no=0, start=0)
    end = pl.col("text").str.len_chars().cast(pl.Int32)
    pairs = parses.select(
        "text_id", "sentence_no", pair_no=0, path=pl.lit("->conj->"), arg1_start=end - 14, arg2_end=end
    )
    documents = pl.DataFrame({"text_id": list("bacd"), "precedence": range(4), "duplicate_of": None})
    keys = sketch(parses.select("text_id", "text"), parses, pairs)["pair_keys"]
    assert repeated_pairs(documents, keys).collect()["text_id"].to_list() == ["a"]
