"""The shorter names that a full name may have, and what the sample shows of each full name's use."""

from collections.abc import Iterator
from functools import lru_cache

import polars as pl

from relgrams.english.names import GENERATIONS, HONORIFIC_GENDERS, PARTICLES
from relgrams.english.proper import INSTITUTIONS, LINKS, TRADES, demonym_place, is_common, is_place_word
from relgrams.english.words import word_set
from relgrams.schemas.entities import COMPANIONS, SHORT_NAMES

LONGEST_NAME = 7
"""In words."""
MOST_CANDIDATES = 6
"""The entities that are kept for each short name."""
WELL_KNOWN = 5
"""In texts. Such a person's short names are listed though the sample never has them alone."""
COMPANION_TEXTS = 20
MOST_COMPANIONS = 25
RAREST = 5000
"""An entity in fewer than one text of this many has no companions."""
UNSEEN = 5
"""The weight of the companions that the sample did not show, so that one alone does not tell much."""

_KINDS = (
    TRADES
    | (INSTITUTIONS - {"police", "court"})
    | word_set(
        "sea ocean river strip city club fc united team network press channel initiative awards hurricane"
    )
)
"""Words that say what kind of thing a name's other words name."""
_FORMS = {
    "key": pl.String,
    "personal": pl.Boolean,
    "short": pl.String,
    "cut": pl.String,
    "dropped": pl.String,
}


def short_forms(names: pl.DataFrame) -> pl.DataFrame:
    """For each `key` and whether it is `personal`: each `short` key, how it is `cut`, and what is `dropped`."""
    full = names.select("key", "personal").filter(
        pl.col("key").str.count_matches(" ").is_between(1, LONGEST_NAME - 1)
    )
    rows = [(*name, *form) for name in full.unique().iter_rows() for form in _forms(*name)]
    return pl.DataFrame(rows, _FORMS, orient="row")


@lru_cache(maxsize=200_000)
def _forms(key: str, personal: bool) -> list[tuple[str, str, str]]:
    words = key.split()
    if words[0] in HONORIFIC_GENDERS or demonym_place(key.title()):
        return []
    found = _of_person(words) if personal else _of_other(words)
    return [form for form in found if len(form[0]) > 1]


def _of_person(words: list[str]) -> Iterator[tuple[str, str, str]]:
    dropped = ""
    if words[-1] in GENERATIONS:
        yield " ".join(words[-2:]), "end", ""
        words, dropped = words[:-1], "generation"
        yield " ".join(words), "middle", dropped
    yield from ((" ".join(words[at:]), "end", dropped) for at in range(1, len(words)))
    yield from (
        (word, "start" if word == words[0] else "inner", dropped)
        for word in words[:-1]
        if word not in PARTICLES
    )
    if len(words) > 2:
        yield f"{words[0]} {words[-1]}", "middle", dropped


def _of_other(words: list[str]) -> Iterator[tuple[str, str, str]]:
    for at in range(1, len(words)):
        if words[at - 1] not in LINKS:
            yield " ".join(words[:at]), "start", _kind_of(words[at:])
        if words[at] not in LINKS:
            yield " ".join(words[at:]), "end", _kind_of(words[:at])
    yield "".join(word[0] for word in words if word not in LINKS), "initials", ""


def _kind_of(words: list[str]) -> str:
    kept = [word for word in words if word not in LINKS]
    if _KINDS.issuperset(kept):
        return "kind"
    text = " ".join(kept)
    if is_place_word(text.title()) or is_place_word(text.upper()):
        return "place"
    return "words" if all(map(is_common, kept)) else "name"


def list_short_names(in_texts: pl.DataFrame, shortened: pl.DataFrame) -> pl.DataFrame:
    """The rows of `short_names`.

    `in_texts` has a row for each `doc_id` and `key`, with `entity_key`, `personal` and `gender`. `shortened` has
    the `uses` of each `short` key for a `key`, which is how many texts introduce it so.
    """
    entities = in_texts.group_by("entity_key").agg(
        pl.col("personal").mean() >= 0.5, gender=_usual_gender(), texts=pl.col("doc_id").n_unique()
    )
    keys = in_texts.group_by("key", "entity_key").agg(named=pl.len()).join(entities, on="entity_key")
    full = keys.filter(pl.col("personal") | (pl.col("texts") > 1))
    uses = shortened.join(keys, on="key").group_by("short", "entity_key").agg(pl.col("uses").sum())
    # `Jordan` is a country, and in some texts a person. The commoner of the two counts.
    usual = keys.sort("named", "entity_key").unique("key", keep="last")
    own = usual.select(short="key", own="entity_key", alone="texts")
    rows = (
        short_forms(full)
        .join(full.drop("personal"), on="key")
        .sort("cut", "dropped")
        .group_by("short", "entity_key")
        .agg(pl.exclude("key", "named").first(), pl.col("named").sum())
        .join(uses, on=["short", "entity_key"], how="left")
        .join(own, on="short", how="left")
        .with_columns(pl.col("uses", "alone").fill_null(0))
        .filter((pl.col("alone") > 0) | (pl.col("personal") & (pl.col("texts") >= WELL_KNOWN)))
        # A rare name of a well-known entity, such as one that ran on into other words, says nothing of its short names.
        .filter((pl.col("uses") > 0) | (5 * pl.col("named") >= pl.col("texts")))
        .filter(pl.col("own").ne_missing(pl.col("entity_key")))
        .sort(3 * pl.col("uses") + pl.col("texts"), "entity_key", descending=True)
        .filter(pl.int_range(pl.len()).over("short") < MOST_CANDIDATES)
    )
    return SHORT_NAMES.conform(rows)


def _usual_gender() -> pl.Expr:
    he, she = ((pl.col("gender") == gender).sum() for gender in ("he", "she"))
    return pl.when(he > 2 * she).then(pl.lit("he")).when(she > 2 * he).then(pl.lit("she"))


def contexts(names: pl.DataFrame) -> pl.DataFrame:
    """Each `companion` in each text: its entities, and its month."""
    months = (
        names.select("doc_id", "date")
        .unique()
        .select("doc_id", companion=pl.col("date").dt.strftime("%Y-%m"))
    )
    return pl.concat([names.select("doc_id", companion="entity_key").unique(), months.drop_nulls().unique()])


def list_companions(in_texts: pl.DataFrame, entity_keys: pl.Series) -> pl.DataFrame:
    """The rows of `companions`: each weighs by how many of an entity's texts have it, and by its rarity."""
    found = contexts(in_texts)
    rarity = (in_texts["doc_id"].n_unique() / pl.len()).log1p()
    common = found.group_by("companion").agg(rarity=rarity, texts=pl.len()).filter(pl.col("texts") > 1)
    common = common.sort("companion").with_row_index("number")
    found = found.join(common, on="companion").sort("doc_id")
    # Every n-th text, so that all periods count.
    step = (pl.col("texts") - 1) // COMPANION_TEXTS + 1
    own = found.filter(
        pl.col("texts") * RAREST >= in_texts["doc_id"].n_unique(),
        pl.int_range(pl.len()).over("number") % step == 0,
        pl.col("companion").is_in(entity_keys.implode()),
    )
    pairs = own.select("doc_id", entity="number").join(found.select("doc_id", "number"), on="doc_id")
    counts = pairs.filter(pl.col("entity") != pl.col("number")).group_by("entity", "number").len()
    # One text in many tells nothing, and most pairs have one.
    counts = counts.filter(
        (pl.col("len") > 1) | (pl.lit(common["texts"]).gather(pl.col("entity")) < 2 * WELL_KNOWN)
    )
    best = (
        counts.with_columns(weight=pl.col("len") ** 1.5 * pl.lit(common["rarity"]).gather(pl.col("number")))
        .sort("weight", "number", descending=True)
        .filter(pl.int_range(pl.len()).over("entity") < MOST_COMPANIONS)
    )
    name = pl.lit(common["companion"])
    return COMPANIONS.conform(
        best.select(
            entity_key=name.gather(pl.col("entity")),
            companion=name.gather(pl.col("number")),
            weight=(pl.col("weight") / (pl.col("weight").sum().over("entity") + UNSEEN)).round(4),
        )
    )
