"""Patterns as people type them, such as "Bombs; exploded; ?", and the tuples that they may mean."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from itertools import islice, product
from typing import NamedTuple

import polars as pl

from relgrams.english.inflection import lemmas_of, listed_lemmas
from relgrams.english.lexicon import MODALS
from relgrams.english.questions import DETERMINERS, NEGATIONS
from relgrams.errors import RelgramsError
from relgrams.grams.counts import Counts
from relgrams.grams.levels import ARGUMENTS, PARTS, in_words
from relgrams.ids import combine, hash_strings

WILDCARDS = {"?", "*", "_"}
AUXILIARIES = {"do", "have", *MODALS}

LONGEST_PATTERN = 300
MOST_GUESSES = 24
"""For one part of a pattern."""
# A form typed as the corpus has it wins, unless it is so rare beside its lemma that it is a tagger's slip.
LITERAL_BIAS = 20


class Pattern(NamedTuple):
    """A tuple's parts. None is the wildcard, which for `rel` only `matching` accepts."""

    arg1: str | None
    rel: str | None
    arg2: str | None

    def __str__(self) -> str:
        return "(" + "; ".join("?" if part is None else part for part in self) + ")"


def parse_pattern(text: str) -> Pattern:
    """Split `arg1; rel; arg2`, in lower case. A lone part is the relation; missing parts are wildcards."""
    if len(text) > LONGEST_PATTERN:
        raise RelgramsError(f"A pattern has at most {LONGEST_PATTERN} characters; this has {len(text):,}.")
    plain = text.encode(errors="replace").decode().replace("’", "'").lower().strip()
    if plain.startswith("(") and plain.endswith(")"):
        plain = plain[1:-1]
    typed = [" ".join(part.split()) for part in plain.split(";")]
    parts = ["?", *typed, "?"] if len(typed) == 1 else [*typed, "?"] if len(typed) == 2 else typed
    if len(parts) != 3 or not parts[1]:
        raise RelgramsError(
            f'A pattern reads "bomb; explode; ?", with ? for any argument. {text!r} does not.'
        )
    arg1, rel, arg2 = (None if part in WILDCARDS else part for part in parts)
    return Pattern(arg1 or None, rel, arg2)


def interpretations(text: str) -> pl.DataFrame:
    """The tuples that `text` may mean: `tuple_id`, its parts, and `cuts`, the modifiers that were let go.

    The first row is the text as it stands.
    """
    typed = parse_pattern(text)
    rows = []
    for rel, turned in islice(_relations(typed.rel), MOST_GUESSES):
        first, second = (typed.arg2, typed.arg1) if turned else (typed.arg1, typed.arg2)
        for (arg1, cut1), (arg2, cut2) in product(_arguments(first), _arguments(second)):
            rows.append((arg1, rel, arg2, cut1 + cut2))
    schema = pl.Schema({**dict.fromkeys(PARTS, pl.String), "cuts": pl.Int32})
    frame = pl.DataFrame(rows, schema, orient="row").unique(PARTS, keep="first", maintain_order=True)
    # As `content_id`, but in one pass, which for so few rows takes a third of the time.
    hashes = hash_strings(pl.concat([frame[part] for part in PARTS]))
    return frame.with_columns(tuple_id=combine(*hashes.reshape(len(PARTS), -1)))


def resolve(text: str, counts: Counts) -> pl.DataFrame:
    """The counted tuple that `text` most likely means, with its `count`: one row, or none."""
    guesses = interpretations(text).with_row_index("guess")
    known = guesses.with_columns(counts.unigrams([guesses["tuple_id"]])).filter(pl.col("count") > 0)
    weight = pl.col("count") * pl.when(pl.col("guess") == 0).then(LITERAL_BIAS).otherwise(1)
    return known.sort("cuts", -weight, "guess").head(1).drop("guess")


def matching(text: str) -> pl.Expr:
    """Whether a row's `arg1`, `rel` and `arg2` fit some interpretation of `text`. A wildcard fits anything."""
    guesses = interpretations(text).filter(pl.col("cuts") == 0)
    fits = []
    for _, group in guesses.group_by(pl.col(PARTS).is_null().name.suffix("_open"), maintain_order=True):
        if fixed := [part for part in PARTS if group[part][0] is not None]:
            joined = pl.concat_str(fixed, separator=";")
            fits.append(joined.is_in(group.select(joined).to_series().implode()).fill_null(False))
    return pl.any_horizontal(fits) if fits else pl.lit(True)


def near_matches(text: str, unigrams: pl.LazyFrame, top: int = 5) -> pl.DataFrame:
    """Counted tuples that look most like `text`: `tuple`, `tuple_id` and `count`, nearest first."""
    guesses = interpretations(text)
    typed = Pattern(*guesses.select(PARTS).row(0))
    rels = guesses["rel"].drop_nulls().unique(maintain_order=True).to_list()
    words = pl.concat([guesses["arg1"], guesses["arg2"]]).drop_nulls().unique()
    known = unigrams.select(pl.col("rel").unique().sort()).collect()["rel"].to_list()
    stems = {word for rel in rels for word in rel.split()[:2]} - {"be", "not"}
    close = [rel for rel in known if stems.intersection(rel.split()[:2])]
    close += get_close_matches(typed.rel or "", known, n=10, cutoff=0.7)

    arguments = pl.col(ARGUMENTS)
    heads = arguments.str.split(" ").list.last()
    same_word = pl.sum_horizontal(
        (arguments.is_in(words.implode()) | heads.is_in(words.implode())).fill_null(False)
    )
    agreement = same_word + pl.col("rel").is_in(close) + pl.col("rel").is_in(rels)
    worded = ~pl.col("level").str.contains("type") | (same_word > 0)
    pool = unigrams.with_columns(agreement=agreement).filter(worded, pl.col("agreement") > 0)
    if pool.head(1).collect().is_empty():
        pool = unigrams.filter(pl.col("level") == "word_any").with_columns(agreement=0)
    ranked = pool.top_k(500, by=["agreement", "count", "tuple_id"])
    found = ranked.with_columns(tuple=in_words()).collect()
    likeness = [SequenceMatcher(None, str(typed), other).ratio() for other in found["tuple"]]
    score = pl.col("agreement") + 5 * pl.Series(likeness, dtype=pl.Float64) + 0.1 * pl.col("count").log()
    return found.sort(-score, "tuple").head(top).select("tuple", "tuple_id", "count")


def _arguments(typed: str | None) -> list[tuple[str | None, int]]:
    """An argument's possible lemmas, each with the number of modifiers that it drops."""
    if not typed or typed.startswith("<"):
        return [(typed, 0)]
    words = typed.split()
    free = int(words[0] in DETERMINERS)
    guesses: list[tuple[str | None, int]] = [
        (" ".join([*words[start:-1], head]), max(start - free, 0))
        for start in range(len(words))
        for head in lemmas_of(words[-1])
    ]
    return guesses[:MOST_GUESSES]


def _relations(typed: str | None) -> Iterator[tuple[str | None, bool]]:
    """A relation's possible lemmas, each with whether it turns a passive round."""
    yield typed, False
    if typed is None:
        return
    spelled = re.sub(r"n't\b|\bno longer\b", " not", re.sub(r"\b(?:won't|can't|cannot)\b", "will not", typed))
    negation = ["not"] if NEGATIONS.intersection(spelled.split()) else []
    words = [word for word in spelled.split() if word not in NEGATIONS]
    if not words:
        return
    phrases = [words]
    while len(words) > 1 and {*AUXILIARIES, "be"}.intersection([words[0], *listed_lemmas(words[0])]):
        # "Be" marks a passive, and stays, unless a progressive follows.
        if "be" in listed_lemmas(words[0]) and not words[1].endswith("ing"):
            break
        words = words[1:]
        phrases.append(words)
    for phrase in reversed(phrases):
        for lemmas in product(*map(lemmas_of, phrase[:4])):
            rel = [*lemmas, *phrase[4:]]
            yield " ".join(negation + rel), False
            if len(rel) > 1 and rel[-1] == "by" and (active := rel[rel[0] == "be" : -1]):
                yield " ".join(negation + active), True
