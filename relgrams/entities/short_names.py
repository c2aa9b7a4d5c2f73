"""Which entity a short name stands for, where its article does not say: `Lee`, `Treasury`, `George Bush`.

A log-linear model chooses among the entities whose names it may shorten and "none of them", by how the sample uses
each, and by the article's other names.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from relgrams.english.names import HONORIFIC_GENDERS, is_given_name
from relgrams.english.nouns import is_region
from relgrams.english.proper import demonym_place, is_common, is_generic, is_place_word
from relgrams.entities.short_forms import WELL_KNOWN, contexts, short_forms
from relgrams.entities.usage import AGREEMENT

WEIGHTS = Path(__file__).with_suffix(".json")
"""Fitted by `benchmarks/short_names_fit.py`."""
SURE = 0.75
SURE_AMONG_RELATIVES = 0.85
"""Where an article names two people of one surname, it may use that for both."""
ECLIPSE = 40
"""An entity that its article does not name is no option beside one that this many times more texts name."""
VOTING_TEXTS = 20
MOSTLY, OFTEN = 0.5, 0.3
"""Shares of a short name's texts."""

NAME = ["doc_id", "key"]
_NAME = "name_no"
_STATE_CODE = re.compile("(?!US|UK)[A-Z]{2}")
_HONORIFIC = rf"^(?:{'|'.join(HONORIFIC_GENDERS)}) "


def link_short_names(
    names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame
) -> pl.DataFrame:
    """The rows of `candidates`, with whether the name is `linked` to each in its own document."""
    found = candidates(names, short_names).filter(_may_link().any().over(_NAME))
    rated = rate(with_likeness(found, names, companions), _weights())
    relatives = (pl.col("personal") & (pl.col("mentions") > 0)).sum().over(_NAME) > 1
    sure = pl.col("probability") >= pl.when(relatives).then(SURE_AMONG_RELATIVES).otherwise(SURE)
    chance, elsewhere = pl.col("probability"), ["key", "candidate"]
    usual = (chance > MOSTLY) & (chance.mean().over(elsewhere).round(4) >= SURE_AMONG_RELATIVES) & ~relatives
    return rated.with_columns(linked=(sure | usual) & _may_link())


def _may_link() -> pl.Expr:
    """A name that many texts use alone, such as `House`, is too likely a thing of its own. A surname is not."""
    alone, personal = pl.col("alone"), pl.col("personal")
    introduced = ((pl.col("introduced") < pl.col("start")) & ~pl.col("common")).fill_null(False)
    rare = (alone <= pl.col("texts")) & ((alone < 2 * WELL_KNOWN) | personal | introduced)
    return rare | (personal & ~pl.col("short").str.contains(" "))


def usual_meanings(names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame) -> pl.DataFrame:
    """Each `entity_key` of a short name, with the `candidate` that it stands for in most of its texts.

    A surname has none, since others may bear it, and nor has a name as general as `Armed Forces`.
    """
    several, common, cut = pl.col("short").str.contains(" "), pl.col("common"), pl.col("cut")
    joinable = (pl.col("alone") <= 3 * pl.col("texts")) & (several | ~pl.col("personal"))
    asked = _voters(names, short_names.filter(joinable)["short"])
    found = with_likeness(candidates(asked, short_names, within=False), names, companions)
    options = rate(found, _weights()).join(asked.select(*NAME, "stands_for"), on=NAME)

    by_kind = (cut == "start") & (pl.col("dropped") == "kind")
    general = common & (pl.col("generic") | (pl.col("dropped") == "place"))
    # Whether "John Ray" is "John Bel Ray" is for `people` to say.
    is_full = pl.col("given") & (pl.col("dropped") != "generation")
    namesakes = pl.col("personal") & (is_full | (pl.col("personal").sum().over(_NAME) > 1))
    town = (pl.col("type") == "place") & (cut == "start")
    apt = options.filter(joinable, several | ~common, by_kind | ~(general | town), ~namesakes)
    # "Yale" is "Yale University" on less evidence.
    often = pl.when(by_kind & ~common & (pl.col("type") == "organization")).then(OFTEN)
    needed = often.when("personal").then(SURE).otherwise(MOSTLY)
    share = (pl.col("probability") * pl.col("stands_for") / pl.col("alone")).sum()
    shares = apt.group_by("entity_key", "candidate").agg(share=share.round(4), needed=needed.max())
    agreed = shares.filter(pl.col("share") > pl.col("needed")).sort("share", "candidate")
    return agreed.unique("entity_key", keep="last").select("entity_key", "candidate")


def _voters(names: pl.DataFrame, keys: pl.Series) -> pl.DataFrame:
    """All but a few texts of each of these keys are `settled`. Each of the few `stands_for` so many."""
    step = (pl.len().over("key") - 1) // VOTING_TEXTS + 1
    votes = pl.col("key").is_in(keys.implode()) & (pl.int_range(pl.len()).over("key") % step == 0)
    drawn = names.sort("doc_id").with_columns(settled=pl.col("settled") | ~votes)
    return drawn.with_columns(stands_for=pl.len().over("key") / (~pl.col("settled")).sum().over("key"))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def candidates(names: pl.DataFrame, short_names: pl.DataFrame, *, within: bool = True) -> pl.DataFrame:
    """A row for each entity that each name may stand for, from the sample and `within` its own document.

    `names` has a row for each `doc_id` and `key`, with its `entity_key` so far, `local_name`, `type`, `personal`,
    `gender`, `mentions`, first `start`, `date`, and whether it is `settled`.
    """
    asked = names.filter(~pl.col("settled")).with_row_index(_NAME).select(
        _NAME, *NAME, "entity_key", "local_name", "type", "start", own_gender="gender", own_mentions="mentions",
        short=pl.col("key").str.replace(_HONORIFIC, ""),
    )  # fmt: skip
    present = names.group_by("doc_id", candidate="entity_key").agg(
        pl.col("mentions").sum(), introduced=pl.col("start").min()
    )
    options = [asked.join(short_names.rename({"entity_key": "candidate"}), on="short")]
    options += [_beside(asked, names)] if within else []
    found = pl.concat(options, how="diagonal").unique(["name_no", "candidate"], keep="first")
    found = (
        found.join(_words(found["local_name"]), on="local_name")
        .filter(_may_be_meant())
        .join(present, on=["doc_id", "candidate"], how="left")
        .with_columns(pl.col("alone").max().over(_NAME))
        .with_columns(pl.col("uses", "alone", "mentions").fill_null(0), pl.col("texts").fill_null(1))
        .filter(_is_no_other())
    )
    eclipsed = (pl.col("mentions") == 0) & (pl.col("texts").max().over(_NAME) > ECLIPSE * pl.col("texts"))
    return found.filter(~eclipsed)


def _beside(asked: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """The options that each name's own document gives, which the sample may lack."""
    forms = short_forms(names).filter(pl.col("short").is_in(asked["short"].unique().implode()))
    full = names.join(forms, on=["key", "personal"]).select(
        "doc_id", "short", "cut", "dropped", "personal", "gender", candidate="entity_key"
    )
    near = asked.join(full, on=["doc_id", "short"]).filter(pl.col("candidate") != pl.col("entity_key"))
    return near.sort("cut", "dropped", "gender")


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
    overshadowed = pl.max_horizontal("alone", texts.max().over(_NAME)) > 3 * texts
    present = pl.col("mentions") > 0
    namesake = (
        pl.when(dropped == "generation")
        .then(overshadowed | (~present & (texts == 1)))
        .otherwise(present & (cut == "middle"))
    )
    return ~namesake & ~((cut == "start") & (dropped == "place"))


def with_likeness(found: pl.DataFrame, names: pl.DataFrame, companions: pl.DataFrame) -> pl.DataFrame:
    """Add the weight of each candidate's companions that the document has, except the short name itself."""
    # Hashes are quicker to join than keys.
    wanted = companions.filter(pl.col("entity_key").is_in(found["candidate"].unique().implode()))
    listed = wanted.select(pl.col("entity_key", "companion").hash(), "weight")
    found = found.sort(_NAME, "candidate").with_row_index("option")
    pairs = found.select(
        "option",
        pl.col("doc_id").hash(),
        own=pl.col("entity_key").hash(),
        entity_key=pl.col("candidate").hash(),
    )
    shared = (
        pairs.join(listed, on="entity_key")
        .filter(pl.col("companion") != pl.col("own"))
        .join(contexts(names).select(pl.all().hash()), on=["doc_id", "companion"], how="semi")
        .group_by("option")
        .agg(likeness=pl.col("weight").sum().round(4))
    )
    return found.join(shared, on="option", how="left", maintain_order="left").with_columns(
        pl.col("likeness").fill_null(0)
    )


def features() -> dict[str, pl.Expr]:
    """Each sign counts once for all candidates, and once more for people."""
    return _signs() | {f"person_{name}": sign * pl.col("personal") for name, sign in _signs().items()}


def _signs() -> dict[str, pl.Expr]:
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
        "share_of_uses": uses / (uses.sum().over(_NAME) + 1),
        "usual": (uses >= WELL_KNOWN) & (uses >= AGREEMENT * uses.sum().over(_NAME)),
        "texts": texts.log() / 2,
        "share_of_texts": texts / texts.sum().over(_NAME),
        "alone": alone.log1p() / 2,
        "commoner_than_full": (alone / texts).log1p(),
        "present": present,
        "present_and_first": (pl.col("introduced") < pl.col("start")).fill_null(False),
        "present_once": mentions == 1,
        "only_present": present & (present.sum().over(_NAME) == 1),
        "share_of_mentions": mentions / (mentions.sum().over(_NAME) + 1),
        "absent_beside_another": ~present & present.any().over(_NAME),
        "absent_and_rare": ~present & (texts < 3),
        "absent_but_repeated": ~present * pl.col("own_mentions").log(),
        "likeness": likeness.sqrt(),
        "likeness_if_absent": likeness.sqrt() * ~present,
        "behind_in_likeness": likeness.max().over(_NAME).sqrt() - likeness.sqrt(),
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
    return {name: sign.cast(pl.Float64) for name, sign in signs.items()}


def rate(found: pl.DataFrame, weights: Mapping[str, float]) -> pl.DataFrame:
    signs = found.select(**_signs())
    shared, of_people = (
        signs.to_numpy() @ np.array([weights.get(prefix + name, 0) for name in signs.columns])
        for prefix in ("", "person_")
    )
    # Rounding keeps the order of a sum's terms from deciding anything.
    odds = pl.Series(np.exp((shared + of_people * found["personal"].to_numpy()).round(6)), dtype=pl.Float64)
    rated = found.with_columns(odds=odds)
    return rated.with_columns(probability=(pl.col("odds") / (1 + pl.col("odds").sum().over(_NAME))).round(6))
