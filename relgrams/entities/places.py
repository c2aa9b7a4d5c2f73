"""Which place each name in a document is, by its size, the dateline and the document's other places.

Each name chooses among the gazetteer's places of that name and "none of them", by a log-linear model. The
other names' choices are among its features, so all choose again for a few rounds (mean-field inference).
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polars as pl

from relgrams.english.nouns import place_of
from relgrams.english.spellings import spellings
from relgrams.entities.gazetteer import gazetteer, name_key
from relgrams.entities.usage import AGREEMENT
from relgrams.weights import load_weights

WEIGHTS = Path(__file__).with_suffix(".json")
"""Fitted by `benchmarks/places_fit.py`."""

ROUNDS = 3

SURE = 0.5
"""A name stays unresolved unless its places in one region are together more likely than this."""

VOTE = 3
"""The other documents that must agree on a place for it to stand where a document leaves it in doubt."""

LARGE_TOWN = 200_000
"""A smaller place whose name has another meaning, such as Mars or Hope, is doubted."""

CELL_DEGREES = 3
"""The side of a cell of the two staggered grids, in which places count as near one another."""

_COUNTRY_ACRONYMS = ("US", "USA", "UK", "UAE")
_NO_PLACES = (
    "Olympic",
    "Olympics",
    "Olympian",
    "Latin",
    "Roman",
    "Romans",
    "English",
    "Korea",
    "Korean",
    "Koreans",
    "Koreas",
)
"""Words that would lead to a place that they seldom mean, as `Korea` does to a district of India."""
_DIVISION = r" (?:County|Parish|Township)$"
_NAME = ["doc_id", "key"]
_LEVELS = ("nation", "region", "county", "cell", "staggered_cell")
_WIDE = ("country", "continent", "area")


def locate(mentions: pl.DataFrame) -> pl.Series:
    """The GeoNames id of each mention, or null.

    `mentions` has all the names of some documents: `doc_id`, `start`, `end`, `name`, `type`, `demonym`, `dateline`,
    and `nested` if any lies within another name. A place named only in that way must be famous, or near the others.
    """
    keyed = with_place_keys(mentions)
    rated = rate(candidates(keyed), load_weights(WEIGHTS))
    vouched_for = pl.col("famous") | (pl.col("same_region") > 0.5) | (pl.col("kind") == "region")
    vouched_for |= pl.col("probability") > 0.9
    together = pl.col("probability").sum().over(*_NAME, pl.coalesce("region", "geonames_id"))
    chosen = (
        rated.filter(together > SURE)
        .sort("probability", "geonames_id")
        .unique(_NAME, keep="last")
        .filter(~pl.col("nested") | (vouched_for & ~pl.col("common_word")))
        .select(*_NAME, "geonames_id")
    )
    chosen = pl.concat([chosen, _usual_places(rated, chosen)])
    return keyed.select(_NAME).join(chosen, on=_NAME, how="left", maintain_order="left")["geonames_id"]


def _usual_places(rated: pl.DataFrame, chosen: pl.DataFrame) -> pl.DataFrame:
    """For a name that its own document leaves in doubt, the place that the other documents agree on."""
    usual = (
        chosen.group_by("key", "geonames_id")
        .len()
        .filter(pl.col("len") >= VOTE, pl.col("len") >= AGREEMENT * pl.col("len").sum().over("key"))
    )
    doubted = rated.filter(~pl.col("nested")).join(chosen, on=_NAME, how="anti")
    likeliest = doubted.sort("probability", "geonames_id").unique(_NAME, keep="last")
    agreed = likeliest.join(usual, on=["key", "geonames_id"]).filter(
        pl.len().over("key") <= 2 * pl.col("len")
    )
    return agreed.select(*_NAME, "geonames_id")


@cache
def _wide_keys() -> pl.Series:
    """The keys of the names of countries and of parts of the world."""
    return (
        gazetteer()
        .places.filter(pl.col("kind").is_in(_WIDE))
        .join(gazetteer().names, on="geonames_id")["key"]
    )


def with_place_keys(mentions: pl.DataFrame) -> pl.DataFrame:
    """With the `key` to look each mention up by; null for a name that is no place's."""
    distinct = mentions["name"].unique().to_list()
    homes = {name: home for name in distinct if (home := place_of(name) or place_of(name.removesuffix("s")))}
    name, kind = pl.col("name").replace("La.", "Louisiana"), pl.col("type")
    wide = _wide_keys().implode()
    key = pl.when(name_key(name).is_in(wide)).then(name_key(name)).otherwise(name_key(name.replace(homes)))
    is_spelt_out = ~_is_acronym() | name.str.replace_all(".", "", literal=True).is_in(_COUNTRY_ACRONYMS)
    # A tagger takes a country for an organization when it acts, or plays football.
    is_place = (kind == "place") | pl.col("demonym") | ((kind != "person") & key.is_in(wide) & is_spelt_out)
    is_place |= (kind != "person") & name.str.contains(_DIVISION)
    on = ["name", "type", "demonym"]
    keys = (
        mentions.select(on)
        .unique()
        .with_columns(key=pl.when(is_place & ~name.is_in(_NO_PLACES)).then(key), acronym=_is_acronym())
    )
    nested = pl.col("nested") if "nested" in mentions else pl.lit(False)
    keyed = mentions.drop("key", strict=False).join(keys, on=on, how="left", maintain_order="left")
    return keyed.with_columns(nested=nested, demonym=pl.col("name").is_in(list(homes)))


def candidates(mentions: pl.DataFrame) -> pl.DataFrame:
    """A row for each place that each name of each document may be, with the features that no round changes."""
    mentions = mentions.drop_nulls("key").sort("doc_id", "start", "end")
    names = mentions.group_by(_NAME).agg(
        pl.col("dateline", "demonym").any(), pl.col("nested", "acronym").all()
    )
    listed = gazetteer().names.filter(pl.col("key").is_in(names["key"].unique().implode()))
    places = gazetteer().places.filter(pl.col("geonames_id").is_in(listed["geonames_id"].implode()))
    found = names.join(listed, on="key").join(places.rename({"name": "place"}), on="geonames_id")
    found = _with_qualifiers(found, mentions)
    found = found.filter(_may_be_meant())
    kind, size = pl.col("kind"), pl.col("population").log1p()
    is_local = kind.is_in(["city", "county"])
    words, keys = spellings(), names["key"].unique().to_list()
    famous = pl.col("key").is_in([key for key in keys if key in words.places])
    obscure = ~famous & (pl.col("population") < LARGE_TOWN)
    # A town that the gazetteer has further names for is what those names mostly mean.
    renown = size + 3 * pl.col("well_known").fill_null(False)
    behind = renown.max().over(_NAME) - renown
    return (
        found.with_columns(
            behind=behind / 10,
            famous=famous & (behind == 0),
            behind_famous=famous * behind / 10,
            common_word=pl.col("key").is_in([key for key in keys if key in words.common]) & obscure,
            other_name=pl.col("key").is_in([key for key in keys if key in words.names]) & obscure,
            cell=pl.when(is_local).then(_cell(0)),
            staggered_cell=pl.when(is_local).then(_cell(0.5)),
            listed=1,
            size=size / 10,
            largest=behind == 0,
            is_wide=kind.is_in(_WIDE),
            is_region=kind == "region",
            is_county=kind == "county",
            people_of_part=pl.col("demonym") & ~kind.is_in(_WIDE),
            town_in_dateline=pl.col("dateline") & (kind == "city"),
            several_words=pl.col("key").str.contains(" "),
        )
        .sort(*_NAME, "geonames_id")
        .with_columns(doc_hash=pl.col("doc_id").hash(), name_hash=pl.struct(_NAME).hash())
    )


def _is_acronym() -> pl.Expr:
    return pl.col("name").str.contains(r"^(?:[A-Z]\.?){2,3}\$?$")


def _may_be_meant() -> pl.Expr:
    """An overshadowed town needs its region after it, and a state its town before it.

    `EU` is not the town of Eu, and `VA` is Virginia only after a town.
    """
    is_town = pl.col("kind") == "city"
    is_state = (pl.col("kind") == "region") & (pl.col("country") == "US")
    qualified = (is_town & pl.col("in_division")) | (is_state & pl.col("holds"))
    initials_fit = pl.col("place").str.contains(" ") | pl.col("holds")
    misread = pl.col("acronym") & (
        (is_town & ~pl.col("well_known").fill_null(False)) | (is_state & ~initials_fit)
    )
    return (~pl.col("overshadowed") | qualified) & ~misread


def _cell(shift: float) -> pl.Expr:
    row, column = ((pl.col(axis) / CELL_DEGREES + shift).floor() for axis in ("latitude", "longitude"))
    return (row * 1000 + column).cast(pl.Int64)


def _with_qualifiers(found: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """For `Paris, Texas`: whether each Paris lies `inside` a Texas or `outside` all, and which Texas `holds` one."""
    pairs = (
        mentions.filter(~pl.col("nested"))
        .with_columns(pl.col("key", "start").shift(-1).over("doc_id").name.prefix("next_"))
        .filter(pl.col("next_start") - pl.col("end") == 2, ~pl.col("demonym"))
        .select(*_NAME, "next_key")
        .unique()
    )
    outer = found.filter(pl.col("kind") != "city").select(
        "doc_id", next_key="key", outer="geonames_id", outer_kind="kind"
    )
    both = pairs.join(found.select(*_NAME, "geonames_id", "part_of"), on=_NAME).join(
        outer, on=["doc_id", "next_key"]
    )
    both = both.with_columns(inside=pl.col("part_of").list.contains(pl.col("outer")))
    inner = both.group_by(*_NAME, "geonames_id").agg(
        pl.col("inside").any(),
        outside=~pl.col("inside").any(),
        in_division=(pl.col("inside") & ~pl.col("outer_kind").is_in(_WIDE)).any(),
    )
    holders = both.filter("inside").select("doc_id", key="next_key", geonames_id="outer", holds=True).unique()
    on = [*_NAME, "geonames_id"]
    found = found.join(inner, on=on, how="left").join(holders, on=on, how="left")
    is_town = pl.col("kind") == "city"
    return found.with_columns(
        pl.col("inside", "holds", "in_division").fill_null(False),
        outside=is_town & pl.col("outside").fill_null(False),
    )


def rate(found: pl.DataFrame, weights: Mapping[str, float]) -> pl.DataFrame:
    """The candidates with all their features and their `probability`."""
    rated = _with_context(found.with_columns(probability=1 / pl.len().over("name_hash")))
    for round_no in range(ROUNDS):
        rated = _with_context(rated) if round_no else rated
        odds = pl.sum_horizontal(
            pl.col(name).cast(pl.Float64) * weight for name, weight in weights.items()
        ).exp()
        # Rounding keeps the order of a sum's terms from deciding anything.
        rated = rated.with_columns(probability=(odds / (1 + odds.sum().over("name_hash"))).round(6))
    return rated


def _with_context(rated: pl.DataFrame) -> pl.DataFrame:
    """How many of the document's other names are expected to share each candidate's county, region and so on."""

    def others(level: str, mass: pl.Expr) -> pl.Expr:
        shared = mass.sum().over("doc_hash", level) - mass.sum().over("name_hash", level)
        return pl.when(pl.col(level).is_not_null()).then(shared.clip(0)).otherwise(0)

    mass, kind = pl.col("probability"), pl.col("kind")
    is_local = kind.is_in(["city", "county"])
    return rated.with_columns(
        *(others(level, mass).log1p().alias(f"same_{level}") for level in _LEVELS),
        region_named=others("region", mass * (kind == "region")).clip(0, 1),
        nation_named=others("nation", mass * (kind == "country")).clip(0, 1),
        region_of_dateline=others("region", mass * pl.col("dateline")).clip(0, 1),
        holds_towns=others("nation", mass * is_local).clip(0, 1) * (kind == "country"),
        town_in_nation=others("nation", mass).clip(0, 1) * is_local,
    )
