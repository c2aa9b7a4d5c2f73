"""The index finds what the scan does, and both what a plain reading does."""

import random
import re

import polars as pl
import pytest

from relgrams.query.concordance import Concordance
from relgrams.release.tables import Tables

WORDS = (
    "the of US us who WHO prime minister Minister Erdoğan café 中国 o'brien O’Brien U.S. 26 ex - ,".split()
)


def concordance(texts, *, indexed):
    rows = {
        "doc_id": [str(n // 3) for n in range(len(texts))],
        "sentence_no": [n % 3 for n in range(len(texts))],
    }
    sentences = pl.LazyFrame(rows | {"start": 0, "text": pl.Series(texts, dtype=pl.String)})
    mentions = pl.LazyFrame({"doc_id": ["1", "0"], "sentence_no": [2, 1], "entity_id": [7, 8]})
    found = Concordance(Tables({"sentences": sentences, "entity_mentions": mentions}, {}))
    if indexed:
        found.build_index()
    return found


@pytest.mark.parametrize("indexed", [False, True])
def test_each_group_gets_the_sentences_with_one_of_its_spellings(indexed):
    draw = random.Random(0)
    texts = [" ".join(draw.choices(WORDS, k=5)) for _ in range(300)]
    expected = {
        ("prime minister",): r"(?i)\bprime[ -]+minister\b",
        ("minister", "26"): r"(?i)\b(minister|26)\b",
        ("US", "U.S."): r"\bUS\b|U\.S\.",
        ("of the",): r"\bof[ -]+the\b",
        ("erdoğan", "中国"): "Erdoğan|中国",
        ("O'Brien",): "(?i)o['’]brien",
        ("nowhere",): "nowhere",
        (): "nothing",
    }
    found = concordance([*texts, None], indexed=indexed).spelling(list(expected))
    for lines, regex in zip(found, expected.values(), strict=True):
        assert set(lines) == {n for n, text in enumerate(texts) if re.search(regex, text)}, regex


@pytest.mark.parametrize("indexed", [False, True])
def test_an_entity_is_found_in_the_sentences_that_name_it(indexed):
    found = concordance([None] * 6, indexed=indexed).naming([frozenset({7}), frozenset({7, 8}), frozenset()])
    assert [sorted(lines) for lines in found] == [[5], [1, 5], []]
