"""The probability that a neighbour is an event related to a pattern: the default ranking of `next`.

It is a logistic model, whose weights `benchmarks/grams_next.py` fits to model-labelled neighbours. A rare pattern's
counts say little, so it also compares words: by their contexts in the corpus, and by their pretrained vectors.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from relgrams.english.verb_classes import LIGHT_VERBS, SPEECH_VERBS, STATE_VERBS
from relgrams.english.word_vectors import Vectors, noun_vectors, unit, verb_vectors
from relgrams.grams.levels import ARGUMENTS
from relgrams.grams.patterns import Pattern
from relgrams.release.tables import Tables
from relgrams.schemas.grams import LEVELS
from relgrams.templates.logistic import Model

TRUST = 5
"""A context is halved for a word that only so many documents hold."""
WORDLESS_LEVELS = [level for level, kinds in LEVELS.items() if "word" not in kinds]
ARTICLES = pl.n_unique("doc_id")

_WORDLESS = pl.col("wordless")
_CHANCES = pl.col("clauses").log() / 2

RELATED = Model(
    "related",
    {
        # Cosines, of the pattern's part to the neighbour's. The topic is what its windows have beyond chance.
        **{
            name: pl.col(f"context_{name}")
            for name in ("verb_to_verb", "noun_to_verb", "both_to_noun", "topic_to_noun")
        },
        **{
            f"meaning_{name}": pl.col(f"meaning_{name}")
            for name in ("verb_to_both", "noun_to_both", "topic_to_noun")
        },
        "wordless_meaning": _WORDLESS * pl.col("meaning_verb_to_both"),
        "wordless_topic": _WORDLESS * pl.col("context_topic_to_verb"),
        # These two are the same for all of a pattern's neighbours, and say how high its cosines run anyway.
        "own_verb_to_noun": pl.col("meaning_own"),
        "own_both_to_topic": pl.col("meaning_focus"),
        "verb_articles": pl.col("verb_articles").log(),
        "noun_articles": pl.col("noun_articles").log(),
        "noun_lift": pl.col("noun_lift"),
        "common_verb": (1e4 * pl.col("verb_share")).log1p() / 2,
        "common_noun": (1e4 * pl.col("noun_share")).log1p() / 2,
        "chances": _CHANCES,
        "wordless_chances": _WORDLESS * _CHANCES,
        "wordless": _WORDLESS,
        "shares_argument": pl.col("sharing") / (pl.col("verb_articles") + 1),
        "same_template": pl.col("same_template"),
        "has_template": pl.col("template_id").is_not_null(),
        "own_noun": pl.col("own_noun"),
        "own_noun_and_like_verb": pl.col("own_noun") * pl.col("meaning_both_to_verb"),
        "less_like_part": ~_WORDLESS * pl.min_horizontal("meaning_both_to_verb", "meaning_both_to_noun"),
        "one_article": pl.col("articles") == 1,
        "negated": pl.col("rel").str.starts_with("not "),
    },
    file=Path(__file__).with_suffix(".json"),
)
"""Whether a reader would see a close relation between the pattern and the neighbour."""


def relevance() -> pl.Expr:
    """The probability for a row of `features`. A tuple such as (?; die; ) only repeats one that has the subject."""
    return pl.when(_WORDLESS | pl.col("noun").is_not_null()).then(RELATED.probability()).otherwise(0)


class WordContexts:
    """Vectors by word, each shortened as its word is rare. An unknown word's is zero."""

    def __init__(self, rows: pl.DataFrame, width: int) -> None:
        self._rows = {word: row for row, word in enumerate(rows["word"].to_list())}
        trust = (rows["documents"] / (rows["documents"] + TRUST)).to_numpy()
        vectors = unit(rows["context"].list.to_array(width).to_numpy().astype(np.float64)) * trust[:, None]
        self._vectors = np.pad(vectors, [(0, 1), (0, 0)])

    def __call__(self, words: Sequence[str]) -> Vectors:
        return self._vectors[[self._rows.get(word, -1) for word in words]]


class Space(NamedTuple):
    """The ways to vectors that can be compared."""

    verbs: Callable[[Sequence[str]], Vectors]
    nouns: Callable[[Sequence[str]], Vectors]


class Lexicon:
    """What the fitted tables know of words."""

    def __init__(self, tables: Tables) -> None:
        words = tables.table("word_contexts").collect()
        verbs, nouns = words.filter("is_verb"), words.filter(~pl.col("is_verb"))
        width = len(words["context"][0]) if words.height else 1
        self.spaces = {
            "context": Space(WordContexts(verbs, width), WordContexts(nouns, width)),
            "meaning": Space(verb_vectors, noun_vectors),
        }
        templates = (
            tables.table("triggers")
            .sort("stories", "sense")
            .unique("verb", keep="last")
            .join(tables.table("verb_senses").select("sense", "template_id"), on="sense")
            .select("verb", "template_id")
        )
        share = pl.col("count") / max(verbs["count"].sum(), 1)
        self.nouns = nouns.select(noun="word", noun_share=share)
        self.verbs = verbs.select(verb="word", verb_share=share).join(
            templates.collect(), on="verb", how="full", coalesce=True
        )


class Words(NamedTuple):
    """Verbs and nouns, each a frame of the words and their weights."""

    verbs: pl.DataFrame
    nouns: pl.DataFrame

    def vectors(self, space: Space) -> tuple[Vectors, Vectors]:
        verb, noun = (
            rows["weight"].to_numpy() @ vectors_of(rows.to_series().to_list())
            for rows, vectors_of in zip(self, space, strict=True)
        )
        return verb, noun


def features(tables: Tables, pattern: Pattern, anchors: pl.DataFrame, beside: pl.DataFrame) -> pl.DataFrame:
    """Each tuple that is `beside` the pattern's `anchors` and tells of another `event`, with what `RELATED` reads."""
    lexicon = tables.whole.once(Lexicon)
    nouns = [word for word in (pattern.arg1, pattern.arg2) if word and not word.startswith("<")]
    own = Words(
        anchors["verb"].value_counts(name="weight", normalize=True).sort("verb"),
        pl.DataFrame(
            {"noun": nouns, "weight": [1.0] * len(nouns)}, {"noun": pl.String, "weight": pl.Float64}
        ),
    )
    rows = _event_rows(beside, pattern, anchors)
    tuples = _counted(lexicon, rows, anchors, clauses=beside.n_unique(["doc_id", "position"]))
    topic = Words(
        *(
            tuples.select(part, weight=pl.col(f"{part}_lift").clip(0) ** 2)
            .filter(pl.col("weight") > 0)
            .unique()
            .sort(part)
            for part in ("verb", "noun")
        )
    )
    templates = own.verbs.join(lexicon.verbs, on="verb")["template_id"].drop_nulls()
    return tuples.with_columns(
        *(
            pl.Series(f"{name}_{compared}", cosines.round(6))
            for name, space in lexicon.spaces.items()
            for compared, cosines in _cosines(space, own, topic, tuples).items()
        ),
        same_template=pl.col("template_id").is_in(templates.implode()),
        own_noun=pl.col("noun").is_in(own.nouns["noun"].implode()),
    )


def _event_rows(beside: pl.DataFrame, pattern: Pattern, anchors: pl.DataFrame) -> pl.DataFrame:
    """The rows that tell of another `event`, each with the `noun` or name that its tuple keeps, if it keeps one.

    A light verb tells of one only with its object: `hold hearing`.
    """
    own_verbs = anchors["verb"].unique().to_list() if pattern.rel else []
    kept = {arg: (pl.col(arg) == pl.col(f"{arg}_word")) & (pl.col(arg) != "") for arg in ARGUMENTS}
    noun, kind = (
        pl.coalesce(pl.when(kept[arg]).then(arg + suffix) for arg in reversed(ARGUMENTS))
        for suffix in ("", "_kind")
    )
    verb, light = pl.col("verb"), pl.col("verb").is_in(LIGHT_VERBS)
    with_object = kept["arg2"] & (pl.col("arg2_kind") == "noun") & (pl.col("rel") == verb) & (verb != "have")
    return beside.filter(
        ~verb.is_in([*SPEECH_VERBS, *STATE_VERBS, *own_verbs]),
        ~light | with_object,
        ~kind.is_in(["pronoun", "value"]).fill_null(False),
    ).with_columns(noun=noun, event=pl.when(light).then(verb + " " + noun).otherwise(verb))


def _counted(lexicon: Lexicon, rows: pl.DataFrame, anchors: pl.DataFrame, *, clauses: int) -> pl.DataFrame:
    """Each tuple's `articles`, and those of its verb and of its noun beside what chance gives in so many `clauses`."""

    def lift(part: str) -> pl.Expr:
        return ((pl.col(f"{part}_articles") + 1) / (clauses * pl.col(f"{part}_share").fill_null(0) + 1)).log()

    own = anchors.select("anchor", own1="arg1", own2=pl.col("arg2").replace("", None))
    shares = pl.any_horizontal(pl.col("own1", "own2") == pl.col(f"{arg}_word") for arg in ARGUMENTS)
    told = (
        rows.lazy()
        .join(own.lazy(), on="anchor")
        .with_columns(shares=shares, doc_id=pl.col("doc_id").rank("dense"))
    )
    verbs = told.group_by("verb").agg(
        verb_articles=ARTICLES, sharing=pl.col("doc_id").filter("shares").n_unique()
    )
    nouns = told.group_by("noun").agg(noun_articles=ARTICLES)
    return (
        told.group_by("tuple_id")
        .agg(pl.min("verb", "noun", "rel", "event", "level"), articles=ARTICLES)
        .join(verbs.join(lexicon.verbs.lazy(), on="verb", how="left"), on="verb")
        .join(nouns.join(lexicon.nouns.lazy(), on="noun", how="left"), on="noun", how="left")
        .with_columns(
            verb_lift=lift("verb"),
            noun_lift=lift("noun"),
            clauses=clauses,
            wordless=pl.col("level").is_in(WORDLESS_LEVELS),
        )
        .collect(engine="in-memory")
    )


def _cosines(space: Space, own: Words, topic: Words, tuples: pl.DataFrame) -> dict[str, Vectors]:
    """How like each part of the pattern, and its topic, is to each part of each tuple."""
    verb, noun = own.vectors(space)
    pattern = {
        "verb": verb,
        "noun": noun,
        "both": unit(verb + noun),
        "topic": unit(np.add(*topic.vectors(space))),
    }
    directions = np.stack([*pattern.values()], axis=1)
    verbs, nouns = _vectors(space.verbs, tuples["verb"]), _vectors(space.nouns, tuples["noun"].fill_null(""))
    to_verb, to_noun, both = verbs @ directions, nouns @ directions, verbs + nouns
    to_both = (to_verb + to_noun) / np.sqrt(np.einsum("ij,ij->i", both, both)).clip(1e-9)[:, None]
    return {
        **{
            f"{one}_to_{other}": cosines[:, column]
            for column, one in enumerate(pattern)
            for other, cosines in (("verb", to_verb), ("noun", to_noun), ("both", to_both))
        },
        "own": np.full(tuples.height, verb @ noun),
        "focus": np.full(tuples.height, pattern["both"] @ pattern["topic"]),
    }


def _vectors(vectors_of: Callable[[Sequence[str]], Vectors], words: pl.Series) -> Vectors:
    """Each distinct word is looked up once."""
    return vectors_of(words.unique().sort().to_list())[words.rank("dense").to_numpy() - 1]
