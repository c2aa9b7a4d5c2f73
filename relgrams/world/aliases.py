"""Which entities a name may stand for, and the prior weight of each. The sampler weighs in the facts.

An entity is known by one full name. A name may stand for the entity of that name, or for one whose name it
respells, shortens, abbreviates or turns into an adjective.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from relgrams.english.nouns import place_of

PASSED_OVER = 0.002
"""The weight of any other entity, once the document or the language has supplied a likely one."""
STRANGER = 0.03
"""The weight of a fuller name that the document does not use. Fame or a shared fact must make up the rest."""
FAMILIAR = 0.3
"""The same for initials, where some other document spells them out."""
MOST_STRANGERS = 5

_PEOPLE = ("per", "person", "people")
_PLACES = ("place", "loc", "location", "gpe")
_LEGAL_FORMS = frozenset({"inc", "corp", "corporation", "co", "ltd", "plc", "llc", "ag", "sa", "nv"})
_TRADES = frozenset({"news", "motors", "motor", "airlines", "airways", "group", "holdings", "technologies"})
_OTHER_NAMES: dict[tuple[str, ...], str] = {
    ("uk",): "Britain",
    ("united", "kingdom"): "Britain",
    ("great", "britain"): "Britain",
    ("america",): "United States",
    ("usa",): "United States",
    ("united", "states", "of", "america"): "United States",
    ("democratic",): "Democratic Party",
    ("republican",): "Republican Party",
    ("gop",): "Republican Party",
}
"""Names that no rule of spelling gives."""


@dataclass
class _Variants:
    """The corpus's names, and how they may be related."""

    usual: dict[str, str]
    """For a name that is surely a form of another, that other."""
    fuller: dict[str, dict[str, float]]
    """For a short name, the full ones and their weights as strangers, which may be 0."""


def is_person(type_: str) -> bool:
    return type_.lower() in _PEOPLE


def options_of(
    referents: pl.DataFrame, types: dict[str, str], sentences: pl.LazyFrame | None
) -> pl.DataFrame:
    """For each `doc_id` and `name`, in their order, a list of `options`: `entity` and `weight`, likeliest first.

    `types` has each name's usual type, commonest name first. `referents.personal` tells whether the document
    tags the name as a person's.
    """
    untyped = set(types.values()) == {"other"}
    variants = _variants(types, untyped)
    introduced = _introduced(referents, variants, sentences)
    # A name that documents mostly introduce as one entity is likely that entity elsewhere too.
    listed = introduced.with_columns(documents=pl.len().over("name")).explode("introduced")
    shares = listed.group_by("name", "introduced").agg(pl.len() / (pl.col("documents").first() + 2))
    for name, full, share in shares.iter_rows():
        fuller = variants.fuller[variants.usual.get(name, name)]
        fuller[full] = max(fuller[full], FAMILIAR * _initials(name), share * (share > 0.6))
    personal = pl.col("personal") | (pl.col("personal").mean().over("name") >= 0.25) | untyped
    referents = referents.with_columns(personal=personal)
    keys = ["name", "personal", "introduced"]
    cases = referents.join(introduced, on=["doc_id", "name"], how="left", maintain_order="left")
    cases = cases.with_columns(pl.col("introduced").fill_null([]).list.join("\n"))
    distinct = cases.select(keys).unique()
    options = [
        _options(name, personal, full.splitlines(), variants, types)
        for name, personal, full in distinct.iter_rows()
    ]
    dtype = pl.List(pl.Struct({"entity": pl.String, "weight": pl.Float64}))
    distinct = distinct.with_columns(options=pl.Series(options, dtype=dtype))
    return cases.join(distinct, on=keys, maintain_order="left").select("doc_id", "name", "options")


def _options(
    name: str, personal: bool, introduced: list[str], variants: _Variants, types: dict[str, str]
) -> list[dict[str, object]]:
    usual = variants.usual.get(name, name)
    fuller = variants.fuller.get(usual, {})
    allowed = dict.fromkeys(full for full in fuller if personal or not is_person(types[full]))
    present = [full for full in introduced if full in allowed]
    strangers = [full for full in allowed if fuller[full] and full not in present]
    strangers = sorted(strangers, key=lambda full: -fuller[full])[:MOST_STRANGERS]
    rest = PASSED_OVER if present else 1.0
    weights = dict.fromkeys(present, 1.0) | {usual: rest} | {full: fuller[full] * rest for full in strangers}
    weights.setdefault(name, rest * PASSED_OVER)
    # A chain starts at the first option. Beside a familiar entity's fame, a name of its own counts for little.
    ranked = sorted(weights, key=lambda entity: -weights[entity] * (FAMILIAR / 2 if entity == usual else 1))
    return [{"entity": entity, "weight": weights[entity]} for entity in ranked]


def _variants(types: dict[str, str], untyped: bool) -> _Variants:
    spelt: dict[tuple[str, ...], str] = {}
    usual = {name: spelt.setdefault(_spelling(name) or (name,), name) for name in types}
    middles: dict[str, list[str]] = defaultdict(list)
    for name in spelt.values():
        words = _spelling(name)
        if place := _OTHER_NAMES.get(words) or place_of(name):
            usual[name] = spelt.get(_spelling(place), place)
        elif len(words) > 2 and is_person(types[name]) and (plain := spelt.get((words[0], words[-1]))):
            middles[plain].append(name)
    # "Donald J. Trump" is "Donald Trump", but two middle names show that "George Bush" is two people.
    usual |= {longer[0]: plain for plain, longer in middles.items() if len(longer) == 1}
    usual = {name: usual.get(other, other) for name, other in usual.items()}

    fuller: dict[str, dict[str, float]] = defaultdict(dict)
    for name in (name for name in types if usual[name] == name):
        for short, weight in _short_forms(name, types[name], untyped):
            if (found := spelt.get(short)) and usual[found] == found != name:
                is_initials = len(short) == 1 and short[0] not in _spelling(name)
                if is_initials == bool(_initials(found)) and (
                    is_initials or types[found].lower() not in _PLACES
                ):
                    fuller[found][name] = weight
    return _Variants(usual, fuller)


def _short_forms(name: str, type_: str, untyped: bool) -> Iterator[tuple[tuple[str, ...], float]]:
    words = _spelling(name)
    if len(words) < 2:
        return
    if is_person(type_) or untyped:
        yield words[-1:], STRANGER
        yield words[:1], 0.0  # "Xi" and "Ivanka" need their full names in the same document
        yield (words[0], words[-1]), 0.0
        yield words[-2:], 0.0
    if not is_person(type_):
        written = re.findall(r"[^\W\d_]+", name)
        yield ("".join(word[0] for word in written).lower(),), STRANGER
        yield ("".join(word[0] for word in written if word[0].isupper()).lower(),), STRANGER
        if words[-1] in _TRADES:
            yield words[:-1], STRANGER


def _spelling(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents, punctuation, "the" or "Inc"."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    words = re.findall(r"[\w'&+#]+", plain.casefold().replace(".", "").replace("’", "'"))
    words = [re.sub(r"(?<=[a-z]{3})ey$", "ei", word) for word in words]  # Sergey, Sergei
    if len(words) > 1 and words[0] == "the":
        del words[0]
    if len(words) > 1 and words[-1] in _LEGAL_FORMS:
        del words[-1]
    return tuple(words)


def _initials(name: str) -> bool:
    return re.fullmatch(r"(?:[A-Z][a-z]?\.?){1,5}[A-Z]\.?", name) is not None


def _introduced(referents: pl.DataFrame, variants: _Variants, sentences: pl.LazyFrame | None) -> pl.DataFrame:
    """For each `doc_id` and short `name`, the fuller names that the same document uses."""
    schema = {"name": pl.String, "usual": pl.String}
    usual = pl.DataFrame(list(variants.usual.items()), schema, orient="row").lazy()
    rows = [(short, full) for short, fuller in variants.fuller.items() for full in fuller]
    shortened = pl.DataFrame(rows, {"usual": pl.String, "introduced": pl.String}, orient="row").lazy()
    wanted = usual.join(shortened, left_on="usual", right_on="introduced", how="semi").collect()
    used = referents.lazy().select("doc_id", "name")
    present = used.drop_nulls()
    if sentences is not None and wanted.height:
        found = pl.col("text").str.extract_many(wanted["name"].to_list(), overlapping=True)
        present = pl.concat([present, sentences.select("doc_id", name=found).explode("name").drop_nulls()])
    full = present.join(wanted.lazy(), on="name").select("doc_id", introduced="usual").unique()
    return (
        full.join(shortened, on="introduced")
        .join(used.join(usual, on="name"), on=["doc_id", "usual"])
        .group_by("doc_id", "name")
        .agg(pl.col("introduced").sort())
        .collect()
    )
