"""Which entity a short name stands for, where its article does not say: `Lee`, `Treasury`, `George Bush`.

A log-linear model chooses among the entities whose names it may shorten and "none of them", by how the sample uses
each, and by the article's other names.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polars as pl

from relgrams.english.names import HONORIFIC_GENDERS, is_given_name
from relgrams.english.nouns import is_region
from relgrams.english.proper import demonym_place, is_common, is_generic, is_place_word
from relgrams.entities.short_forms import WELL_KNOWN, contexts, short_forms
from relgrams.entities.usage import AGREEMENT

WEIGHTS = Path(__file__).with_suffix(".json")
"""Fitted by `benchmarks/short_names_fit.py`."""
SURE = 0.75

NAME = ["doc_id", "key"]
_OPTION = [*NAME, "candidate"]
_STATE_CODE = re.compile("(?!US|UK)[A-Z]{2}")
_HONORIFIC = rf"^(?:{'|'.join(HONORIFIC_GENDERS)}) "


def rate_short_names(
    names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame
) -> pl.DataFrame:
    """The rows of `candidates`, each with its `probability`."""
    return rate(candidates(names, short_names, companions), _weights())


def is_surname() -> pl.Expr:
    """Of the rows of `candidates`: or a given name, or any one word of a person's name."""
    return pl.col("personal") & ~pl.col("short").str.contains(" ")


def is_link() -> pl.Expr:
    """Whether a name stands for this candidate in its own document.

    A name that many texts use alone, such as `House`, is too likely a thing of its own.
    """
    alone = pl.col("alone")
    introduced = (pl.col("introduced") < pl.col("start")) & ~pl.col("common")
    unsettled = (alone <= pl.col("texts")) & (
        (alone < 2 * WELL_KNOWN) | pl.col("personal") | introduced.fill_null(False)
    )
    return (pl.col("probability") >= SURE) & (is_surname() | unsettled)


def may_always_mean() -> pl.Expr:
    """Whether a name may be joined to this candidate for good. A surname never is, since others may bear it."""
    by_kind = (pl.col("cut") == "start") & (pl.col("dropped") == "kind")
    several = pl.col("short").str.contains(" ")
    telling = ~pl.col("common") | by_kind | (several & (pl.col("dropped") != "place") & ~pl.col("generic"))
    rivals = pl.col("personal") & (pl.col("personal").sum().over(NAME) > 1)
    return ~is_surname() & ~rivals & telling & (pl.col("alone") <= 3 * pl.col("texts"))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def candidates(names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame) -> pl.DataFrame:
    """A row for each entity that each name may stand for, from the sample and from the name's own document.

    `names` has a row for each `doc_id` and `key`, with its `entity_key` so far, `local_name`, `type`, `personal`,
    `gender`, `mentions`, first `start`, `date`, and whether it is `settled`.
    """
    asked = names.filter(~pl.col("settled")).select(
        *NAME, "entity_key", "local_name", "type", "start", own_gender="gender", own_mentions="mentions",
        short=pl.col("key").str.replace(_HONORIFIC, ""),
    )  # fmt: skip
    listed = short_names.rename({"entity_key": "candidate"})
    forms = short_forms(names).filter(pl.col("short").is_in(asked["short"].unique().implode()))
    beside = names.join(forms, on=["key", "personal"]).select(
        "doc_id", "short", "cut", "dropped", "personal", "gender", candidate="entity_key"
    )
    present = names.group_by("doc_id", candidate="entity_key").agg(
        pl.col("mentions").sum(), introduced=pl.col("start").min()
    )
    near = asked.join(beside, on=["doc_id", "short"]).filter(pl.col("candidate") != pl.col("entity_key"))
    both = [asked.join(listed, on="short"), near.sort("cut", "dropped", "gender")]
    found = pl.concat(both, how="diagonal").unique(_OPTION, keep="first")
    found = found.join(_words(found["local_name"]), on="local_name").filter(_may_be_meant())
    return (
        found.join(present, on=["doc_id", "candidate"], how="left")
        .join(_likeness(found, names, companions), on=["doc_id", "candidate"], how="left")
        .with_columns(pl.col("alone").max().over(NAME))
        .with_columns(
            pl.col("uses", "alone", "mentions", "likeness").fill_null(0), pl.col("texts").fill_null(1)
        )
        .filter(_is_no_other())
        .sort(_OPTION)
    )


def _words(written: pl.Series) -> pl.DataFrame:
    """What the dictionary says of each short name."""
    rows = [
        (
            name,
            all(map(is_common, name.split())),
            is_place_word(name) and not _STATE_CODE.fullmatch(name),
            (is_region(name) or demonym_place(name) is not None) and not _STATE_CODE.fullmatch(name),
            is_given_name(name.split()[0]),
            name.isupper(),
            is_generic(name),
        )
        for name in written.unique()
    ]
    flags = dict.fromkeys(("common", "place_word", "nation", "given", "capitals", "generic"), pl.Boolean)
    return pl.DataFrame(rows, {"local_name": pl.String, **flags}, orient="row")


def _may_be_meant() -> pl.Expr:
    """A man is no woman, `China` is not `China Airlines`, and `Mr Ford` is no firm."""
    is_person, personal = pl.col("type") == "person", pl.col("personal")
    other_gender = (pl.col("own_gender") != pl.col("gender")).fill_null(False)
    place = pl.col("nation") | (pl.col("place_word") & (pl.col("type") == "place"))
    titled = pl.col("short") != pl.col("key")
    spelt = pl.col("capitals") | (pl.col("cut") != "initials")
    whole = is_person & pl.col("given") & pl.col("short").str.contains(" ")
    return (
        ~other_gender
        & spelt
        & pl.when(personal)
        .then(is_person | ~(place | pl.col("capitals")))
        .otherwise(~(place | titled | whole))
    )


def _is_no_other() -> pl.Expr:
    """`Vexo` is not `Vexo Brasil`, the well-known `Tom Ray` is not the rarer `Tom Ray Jr.`, and an article that keeps
    `John Ray` from `John Quincy Ray` knows better."""
    texts, cut, dropped = pl.col("texts"), pl.col("cut"), pl.col("dropped")
    overshadowed = pl.max_horizontal("alone", texts.max().over(NAME)) > 3 * texts
    present = pl.col("mentions") > 0
    namesake = (
        pl.when(dropped == "generation")
        .then(overshadowed | (~present & (texts == 1)))
        .otherwise(present & (cut == "middle"))
    )
    return ~namesake & ~((cut == "start") & (dropped == "place"))


def _likeness(found: pl.DataFrame, names: pl.DataFrame, companions: pl.DataFrame) -> pl.DataFrame:
    """The weight of each candidate's companions that the document has, less the short name itself."""
    pairs = found.group_by("doc_id", "candidate").agg(own=pl.col("entity_key").min())
    shared = (
        pairs.lazy()
        .join(companions.lazy(), left_on="candidate", right_on="entity_key")
        .filter(pl.col("companion") != pl.col("own"))
        .join(contexts(names).lazy(), on=["doc_id", "companion"], how="semi")
    )
    return shared.group_by("doc_id", "candidate").agg(likeness=pl.col("weight").sum().round(4)).collect()


def features() -> dict[str, pl.Expr]:
    """Each counts once for all candidates, and once more for people."""
    counts = ("uses", "texts", "alone", "mentions")
    uses, texts, alone, mentions = (pl.col(name).cast(pl.Float64) for name in counts)
    present, kind, cut = mentions > 0, pl.col("type"), pl.col("cut")
    # A rare candidate's companions are mostly this very document's.
    likeness = pl.col("likeness") * (~present | (texts >= WELL_KNOWN))
    several = pl.col("short").str.contains(" ")
    signs = {
        "listed": pl.lit(1),
        "uses": uses.log1p(),
        "used": uses > 0,
        "share_of_uses": uses / (uses.sum().over(NAME) + 1),
        "usual": (uses >= WELL_KNOWN) & (uses >= AGREEMENT * uses.sum().over(NAME)),
        "texts": texts.log() / 2,
        "share_of_texts": texts / texts.sum().over(NAME),
        "alone": alone.log1p() / 2,
        "commoner_than_full": (alone / texts).log1p(),
        "present": present,
        "present_and_first": (pl.col("introduced") < pl.col("start")).fill_null(False),
        "present_once": mentions == 1,
        "only_present": present & (present.sum().over(NAME) == 1),
        "share_of_mentions": mentions / (mentions.sum().over(NAME) + 1),
        "absent_beside_another": ~present & present.any().over(NAME),
        "absent_and_rare": ~present & (texts < 3),
        "absent_but_repeated": ~present * pl.col("own_mentions").log(),
        "likeness": likeness.sqrt(),
        "likeness_if_absent": likeness.sqrt() * ~present,
        "behind_in_likeness": likeness.max().over(NAME).sqrt() - likeness.sqrt(),
        "repeated": pl.col("own_mentions").log(),
        "several_words": several,
        "several_words_present": several & present,
        "common_word": pl.col("common") & ~several,
        "common_words": pl.col("common") & several,
        "given_name": pl.col("given") & ~several & ~present,
        "place_word": pl.col("place_word"),
        "capitals": pl.col("capitals") & (cut != "initials"),
        **{f"of_{each}": kind == each for each in ("person", "organization", "place")},
        **{f"cut_{each}": cut == each for each in ("start", "end", "middle", "inner", "initials")},
        **{
            f"{side}_less_{what}": (cut == side) & (pl.col("dropped") == what)
            for side in ("start", "end")
            for what in ("kind", "place", "words", "name")
        },
        "less_generation": pl.col("dropped") == "generation",
    }
    signs = {name: sign.cast(pl.Float64) for name, sign in signs.items()}
    return signs | {f"person_{name}": sign * pl.col("personal") for name, sign in signs.items()}


def rate(found: pl.DataFrame, weights: Mapping[str, float]) -> pl.DataFrame:
    terms = found.lazy().select(**{name: sign for name, sign in features().items() if name in weights})
    total = terms.select(pl.sum_horizontal(pl.col(name) * weight for name, weight in weights.items()).exp())
    odds = pl.col("odds")
    # Rounding keeps the order of a sum's terms from deciding anything.
    rated = found.with_columns(odds=total.collect().to_series())
    return rated.with_columns(probability=(odds / (1 + odds.sum().over(NAME))).round(6))
