"""The stage that learns, from a sample of the corpus, which names are one entity."""

from itertools import chain, pairwise
from typing import NamedTuple

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

from relgrams.english.folding import name_key
from relgrams.english.names import personal_words
from relgrams.english.other_names import DERIVED
from relgrams.entities.bodies import Body, find_bodies, national_bodies, portable_aliases
from relgrams.entities.keys import with_keys
from relgrams.entities.linking import local_names, with_known_names
from relgrams.entities.people import run_on_names, same_people
from relgrams.entities.settings import EntitySettings
from relgrams.entities.short_forms import list_companions, list_short_names
from relgrams.entities.usage import Contexts, Usage, usages_of
from relgrams.entities.usual_meanings import usual_meanings
from relgrams.entities.variants import (
    TEXTS_A_DECLARATION,
    Alias,
    join_aliases,
    same_but_for_acronyms,
    same_groups,
    same_spellings,
)
from relgrams.schemas.entities import KNOWN_NAMES
from relgrams.stage_kinds import fitted

LEAST_SHARE = 0.1
"""A name gives its entity's id only if it is at least this common beside the commonest."""

_COLUMNS = (
    "doc_id",
    "date",
    "start",
    "key",
    "form",
    "form_key",
    "local_name",
    "type",
    "gender",
    "declared",
    "detached",
)
_USES = {"short": pl.String, "key": pl.String, "uses": pl.Int64}


class JoinedNames(NamedTuple):
    local: pl.DataFrame
    """A row for each text and name, with its entity. `doc_id` numbers the texts."""
    known: pl.DataFrame
    uses: pl.DataFrame
    """How many texts use each `short` key for a `key`."""
    bodies: list[Body]
    usages: dict[str, Usage]


@fitted
def fit_names(
    documents: pl.LazyFrame, text_names: pl.LazyFrame, *, entities: EntitySettings
) -> dict[str, pl.DataFrame]:
    """Join the spellings, abbreviations and aliases of each entity, and learn what each short name may stand for."""
    local, known, uses, bodies, usages = join_names(documents, text_names, entities)
    shorts = list_short_names(local.filter(~pl.col("detached")), uses)
    companions = list_companions(local, shorts["entity_key"])
    merged = _merged(usual_meanings(local, shorts, companions), known, usages, entities)
    moved = known.join(merged, on="key", suffix="_now")
    entity_now = pl.col("entity_key").replace(dict(moved.select("entity_key", "entity_key_now").iter_rows()))
    known = pl.concat([known.join(merged, on="key", how="anti"), merged])
    shorts = shorts.with_columns(entity_now).sort("uses", "texts", "cut", "dropped", "personal", "gender")
    companions = companions.with_columns(entity_now).sort("weight")
    return {
        "known_names": known,
        "national_bodies": national_bodies(bodies, known),
        "short_names": shorts.unique(["short", "entity_key"], keep="last"),
        "companions": companions.unique(["entity_key", "companion"], keep="last"),
    }


def join_names(documents: pl.LazyFrame, text_names: pl.LazyFrame, settings: EntitySettings) -> JoinedNames:
    """The entities that spellings, articles' own aliases and the settings give."""
    texts = documents.group_by("text_id").agg(pl.col("date").min()).sort("text_id").with_row_index("doc_id")
    names = with_keys(text_names, settings).join(texts, on="text_id").select(_COLUMNS).collect().lazy()
    detached = {name_key(name) for group in settings.split for name in group[1:]}
    detached -= {name_key(group[0]) for group in settings.split}
    local = local_names(names).collect()
    usages = usages_of(local)
    free = {key: usage for key, usage in usages.items() if key not in detached and key[0] != "="}
    shortened = _shortened(names.filter(~pl.col("detached")))

    groups = DisjointSet(usages)
    for one, other in chain(same_spellings(free), same_people(free, Contexts(usages)), same_groups(free)):
        groups.merge(one, other)
    of_people = {alias for alias in shortened if usages[alias.full].type == "person"}
    for one, other in run_on_names(free, [alias for alias in shortened if alias in of_people]):
        groups.merge(one, other)
    aliases = [alias for alias in shortened if alias not in of_people or _is_other_name(alias, free, groups)]
    join_aliases(portable_aliases(aliases, usages), free, groups)
    bodies = find_bodies(free, groups)
    for one, other in list(same_but_for_acronyms(free, groups)):
        groups.merge(one, other)
    for joined in settings.join:
        for one, other in pairwise(map(name_key, joined)):
            groups.add(one)
            groups.add(other)
            groups.merge(one, other)

    known = _known_names(groups, usages, settings)
    uses = pl.DataFrame([(each.short, each.full, each.texts) for each in shortened], _USES, orient="row")
    return JoinedNames(with_known_names(local, known), known, uses, bodies, usages)


def _merged(
    pairs: pl.DataFrame, known: pl.DataFrame, usages: dict[str, Usage], settings: EntitySettings
) -> pl.DataFrame:
    """The new rows of `known_names` for the entities that these pairs join."""
    touched = known.filter(pl.col("entity_key").is_in([*pairs["entity_key"], *pairs["candidate"]]))
    groups = DisjointSet(touched["key"])
    for one, other in chain(touched.select("key", "entity_key").iter_rows(), pairs.iter_rows()):
        if one in groups and other in groups:
            groups.merge(one, other)
    return _known_names(groups, usages, settings)


def _shortened(names: pl.LazyFrame) -> list[Alias]:
    """Each name that articles use for another."""
    rows = (
        names.filter(pl.col("form_key") != pl.col("key"))
        .group_by("form_key", "key")
        .agg(pl.col("form").min(), pl.col("doc_id").n_unique(), pl.col("declared").any())
        .sort("form_key", "key")
        .select("form", "form_key", "key", "doc_id", "declared")
    )
    return [Alias(*row) for row in rows.collect().iter_rows()]


def _is_other_name(alias: Alias, usages: dict[str, Usage], groups: DisjointSet) -> bool:
    """Whether a person's alias is a full name too, and not one that is another's or far better known by itself."""
    joined = alias.short in groups and groups.subset_size(alias.short) > 1
    short, full = alias.short.split(), alias.full.split()
    # `same_people` has weighed the names that only leave out a middle name.
    if not alias.declared and (joined or (short[0], short[-1]) == (full[0], full[-1])):
        return False
    texts = len(usages[alias.short].texts) if alias.short in usages else 0
    return len(personal_words(alias.short)) > 1 and texts <= TEXTS_A_DECLARATION * alias.texts


def _known_names(groups: DisjointSet, usages: dict[str, Usage], settings: EntitySettings) -> pl.DataFrame:
    chosen = {name_key(name): joined[0] for joined in reversed(settings.join) for name in joined}
    rows = []
    for keys in map(sorted, groups.subsets()):
        if (
            len(keys) == 1
            and keys[0] not in chosen
            and (only := usages.get(keys[0]))
            and not keys[0].endswith(" party")
        ):
            rows.append((keys[0], keys[0], only.name, only.usual_types, False))
            continue
        used = {key: usages[key] for key in keys if key in usages}
        if not used and keys[0] not in chosen:
            continue
        total = Usage.total(list(used.values()))
        party = _party(used)
        name = next((chosen[key] for key in keys if key in chosen), None) or party or _usual_name(used, total)
        entity_key = _first_key(used) if used else name_key(name)
        for key in keys:
            # The entity's usual type comes first, then those that this name of it often has.
            types = used[key].usual_types if key in used and total.type != "person" else total.usual_types
            types = list(dict.fromkeys([*(["organization"] if party else total.usual_types[:1]), *types]))
            rows.append((key, entity_key, name, types, key in chosen))
    return KNOWN_NAMES.conform(pl.DataFrame(rows, KNOWN_NAMES.schema, orient="row"))


def _usual_name(usages: dict[str, Usage], total: Usage) -> str:
    nouns = [usage for key, usage in usages.items() if key not in DERIVED]
    return (Usage.total(nouns) if 0 < len(nouns) < len(usages) else total).name


def _party(usages: dict[str, Usage]) -> str | None:
    """An entity of `Republican`, `Republicans` and `Republican Party` is called by the last, however rare."""
    parties = [usage for key, usage in usages.items() if key.endswith(" party")]
    return max(parties, key=lambda usage: len(usage.texts)).name if parties else None


def _first_key(usages: dict[str, Usage]) -> str:
    """The oldest of an entity's common names. It stays the oldest as newer articles bring other spellings."""
    if len(usages) == 1:
        return next(iter(usages))
    most = max(len(usage.texts) for usage in usages.values())
    common = [key for key, usage in usages.items() if len(usage.texts) >= LEAST_SHARE * most]
    return min(common, key=lambda key: (usages[key].since, -len(key), key))
