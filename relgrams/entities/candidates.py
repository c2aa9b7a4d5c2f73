"""The entities that each short name of a document may stand for, and how well each fits the document."""

import re

import polars as pl

from relgrams.english.names import HONORIFIC_GENDERS, is_given_name
from relgrams.english.nouns import is_region
from relgrams.english.proper import demonym_place, is_common, is_generic, is_place_word
from relgrams.entities.short_forms import contexts, short_forms

ECLIPSE = 40
"""An entity that its article does not name is no option beside one that this many times more texts name."""

NAME = ["doc_id", "key"]
NAME_NO = "name_no"
"""The column that numbers the distinct values of `NAME`."""
_STATE_CODE = re.compile("(?!US|UK)[A-Z]{2}")
_HONORIFIC = rf"^(?:{'|'.join(HONORIFIC_GENDERS)}) "


def candidates(names: pl.DataFrame, short_names: pl.DataFrame, *, within: bool = True) -> pl.DataFrame:
    """A row for each entity that each name may stand for, from the sample and `within` its own document.

    `names` has a row for each `doc_id` and `key`, with its `entity_key` so far, `local_name`, `type`, `personal`,
    `gender`, `mentions`, first `start`, `date`, and whether the user has `settled` or `detached` it.
    """
    asked = names.filter(~pl.col("settled")).with_row_index(NAME_NO).select(
        NAME_NO, *NAME, "entity_key", "local_name", "type", "start", own_gender="gender", own_mentions="mentions",
        short=pl.col("key").str.replace(_HONORIFIC, ""),
    )  # fmt: skip
    present = names.group_by("doc_id", candidate="entity_key").agg(
        pl.col("mentions").sum(), introduced=pl.col("start").min()
    )
    options = [asked.join(short_names.rename({"entity_key": "candidate"}), on="short")]
    options += [_from_own_document(asked, names.filter(~pl.col("detached")))] if within else []
    found = pl.concat(options, how="diagonal").unique([NAME_NO, "candidate"], keep="first")
    found = (
        found.join(_words(found["local_name"]), on="local_name")
        .filter(_may_be_meant())
        .join(present, on=["doc_id", "candidate"], how="left")
        .with_columns(pl.col("alone").max().over(NAME_NO))
        .with_columns(pl.col("uses", "alone", "mentions").fill_null(0), pl.col("texts").fill_null(1))
        .filter(_is_no_other())
    )
    eclipsed = (pl.col("mentions") == 0) & (pl.col("texts").max().over(NAME_NO) > ECLIPSE * pl.col("texts"))
    return found.filter(~eclipsed)


def _from_own_document(asked: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """The options that each name's own document gives, which the sample may lack."""
    forms = short_forms(names).filter(pl.col("short").is_in(asked["short"].unique().implode()))
    full = names.join(forms, on=["key", "personal"]).select(
        "doc_id", "short", "cut", "dropped", "personal", "gender", candidate="entity_key"
    )
    near = asked.join(full, on=["doc_id", "short"]).filter(pl.col("candidate") != pl.col("entity_key"))
    return near.sort("cut", "dropped", "gender", "personal")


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
    overshadowed = pl.max_horizontal("alone", texts.max().over(NAME_NO)) > 3 * texts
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
    found = found.sort(NAME_NO, "candidate").with_row_index("option")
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
