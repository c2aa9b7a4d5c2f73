"""Which country's body a name such as `Foreign Ministry` or `Supreme Court` stands for."""

from collections import defaultdict
from typing import NamedTuple

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

from relgrams.english.folding import is_acronym, name_key
from relgrams.english.proper import (
    INSTITUTIONS,
    LINKS,
    NATIONAL,
    demonym_place,
    is_generic,
    is_place_word,
    split_owner,
)
from relgrams.english.words import word_set
from relgrams.entities.gazetteer import describe
from relgrams.entities.places import locate
from relgrams.entities.usage import AGREEMENT, Usage
from relgrams.entities.variants import Alias
from relgrams.schemas.entities import NATIONAL_BODIES

LEAST_OWNED = 0.02
"""A name that follows a country's in fewer of its texts than this is one body's alone: `World Bank`."""
UNMENTIONED = 0.05
"""Added to each country's share of an article's places, since the press seldom names its own."""
UNSEEN = 0.03
"""The share of a country that the sample never showed with the name."""
SURE = 2 / 3

_LOCAL = word_set(
    "city town county district municipal school police fire sheriffs hall main street highway north south east west"
)
_OF_STATES = NATIONAL | word_set("army navy government cabinet treasury")
"""After a country, any other single word may make a name of its own: `American University`."""


class Body(NamedTuple):
    """`generic` is the key of `Foreign Ministry`, and `key` that of `Russian Foreign Ministry`."""

    generic: str
    country: str
    key: str
    texts: int


def portable_aliases(aliases: list[Alias], usages: dict[str, Usage]) -> list[Alias]:
    """Less the short names that only leave out a place, which says nothing of them in other articles.

    `DOJ` for `California Department of Justice` is one. An acronym may leave out a country, as most do.
    """
    owned = {}
    for alias in aliases:
        owner, rest = split_owner(usages[alias.full].name)
        if owner and is_place_word(owner) and is_generic(rest):
            owned[alias] = owner, name_key(rest)
    countries = _countries(sorted({owner for owner, _ in owned.values()}))
    local = {
        alias
        for alias, (owner, rest) in owned.items()
        if rest == alias.short
        or (is_acronym(alias.form) and owner not in countries and rest[0] == alias.short[0] != alias.full[0])
    }
    return [alias for alias in aliases if alias not in local]


def find_bodies(usages: dict[str, Usage], groups: DisjointSet) -> list[Body]:
    """Join the names of each country's body, and to them the bare name if it is nearly always that country's."""
    owned = {}
    for key, usage in usages.items():
        owner, rest = split_owner(usage.name)
        if (
            owner
            and usage.type != "person"
            and is_generic(rest)
            and (" " in rest or rest.lower() in _OF_STATES)
        ):
            owned[key] = owner, name_key(rest)
    countries = _countries(sorted({owner for owner, _ in owned.values()}))
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for key, (owner, generic) in owned.items():
        if owner in countries:
            groups.add(generic)
            found[min(groups.subset(generic))][countries[owner]].append(key)

    def texts(keys: list[str] | set[str]) -> int:
        return sum(len(usages[key].texts) for key in keys if key in usages)

    bodies = []
    for generic, by_country in found.items():
        bare, total = groups.subset(generic), sum(map(texts, by_country.values()))
        for country, keys in by_country.items():
            for key in keys:
                groups.merge(keys[0], key)
            if total < 2:  # one "German Council on Foreign Relations" says nothing of the bare name
                continue
            if texts(keys) >= AGREEMENT * total:
                groups.merge(generic, keys[0])
            # One country's "Food and Drug Administration" is the only one.
            unique = len(by_country) == 1 and len(set(generic.split()) - LINKS) > 2
            if total >= LEAST_OWNED * texts(bare) and not unique:
                bodies += [Body(name, country, keys[0], texts(keys)) for name in bare if name not in owned]
    return bodies


def _countries(owners: list[str]) -> dict[str, str]:
    """The code of each of these names that is a country's or its people's."""
    asked = pl.DataFrame(
        {"name": owners, "demonym": [demonym_place(owner) is not None for owner in owners]},
        {"name": pl.String, "demonym": pl.Boolean},
    ).with_columns(doc_id="name", start=0, end=1, type=pl.lit("place"), dateline=False)
    found = asked.select(owner="name").with_columns(geonames_id=locate(asked))
    places = describe(found["geonames_id"].drop_nulls()).filter(pl.col("kind") == "country")
    return dict(found.join(places, on="geonames_id").select("owner", "country").iter_rows())


def national_bodies(bodies: list[Body], known_names: pl.DataFrame) -> pl.DataFrame:
    schema = {"generic": pl.String, "country": pl.String, "key": pl.String, "texts": pl.Int64}
    rows = pl.DataFrame(bodies, schema, orient="row").join(known_names, on="key")
    rows = rows.group_by("generic", "country").agg(pl.col("entity_key").min(), pl.col("texts").sum())
    share = pl.col("texts") / pl.col("texts").sum().over("generic")
    return NATIONAL_BODIES.conform(rows.with_columns(key="generic", share=share))


def link_bodies(mentions: pl.DataFrame, bodies: pl.LazyFrame, known_names: pl.LazyFrame) -> pl.DataFrame:
    """Give each bare name of a body the country that is likeliest by the sample and by the document's places.

    If none is likely enough, or the name is as vague as `Council`, the entity is this document's alone.
    """
    free = (pl.col("type") != "person") & ~pl.col("settled") & pl.col("geonames_id").is_null()
    counts = mentions.lazy().drop_nulls("country").group_by("doc_id", "country").len()
    presence = counts.select("doc_id", "country", presence=pl.col("len") / pl.col("len").sum().over("doc_id"))
    name = ["doc_id", "key"]
    options = mentions.lazy().filter(free).select(name).unique().join(bodies, on="key")
    options = options.join(presence, on=["doc_id", "country"], how="left").with_columns(
        pl.col("presence").fill_null(0)
    )
    weight = pl.col("share") * (pl.col("presence") + UNMENTIONED)
    elsewhere = pl.col("has_places").fill_null(0) - pl.col("presence").sum()
    best = (
        options.join(presence.select("doc_id", has_places=1).unique(), on="doc_id", how="left")
        .sort("country")
        .group_by(name)
        .agg(
            body=pl.col("entity_key").get(weight.arg_max()),
            sure=weight.max() >= SURE * (weight.sum() + UNSEEN * elsewhere.first()),
        )
        .join(known_names.select(body="key", body_name="name"), on="body")
    )
    mentions = mentions.join(best.collect(), on=name, how="left", maintain_order="left")
    sure = pl.col("sure").fill_null(False)
    unjoined = mentions.filter(free, pl.col("key") == pl.col("entity_key"))["key"].unique()
    vague = pl.col("key").is_in([key for key in unjoined if _is_vague(key)])
    local = free & ~sure & (pl.col("body").is_not_null() | vague)
    return mentions.with_columns(
        entity_key=pl.when(sure)
        .then("body")
        .when(local)
        .then(pl.format("{}|{}", "key", "doc_id"))
        .otherwise("entity_key"),
        name=pl.when(sure).then("body_name").when(local).then("local_name").otherwise("name"),
    )


def _is_vague(key: str) -> bool:
    """Whether every town may have one of this name: `Council`, `City Council`, `Police Department`, `North`."""
    words = set(key.split()) - LINKS
    return (
        words <= _LOCAL | INSTITUTIONS and not words & NATIONAL and (len(words) == 1 or bool(words & _LOCAL))
    )
