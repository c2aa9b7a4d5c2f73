"""The stage that learns, from a sample of the corpus, which names are one entity."""

from itertools import chain, pairwise

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

from relgrams.english.folding import name_key
from relgrams.english.names import personal_words
from relgrams.entities.bodies import find_bodies, national_bodies, portable_aliases
from relgrams.entities.keys import with_keys
from relgrams.entities.people import run_on_names, same_people
from relgrams.entities.settings import EntitySettings
from relgrams.entities.surnames import short_names, with_surnames_as_people
from relgrams.entities.things import (
    TEXTS_A_WITNESS,
    Alias,
    join_aliases,
    same_but_for_acronyms,
    same_groups,
    same_spellings,
)
from relgrams.entities.usage import Contexts, Usage, usages_of
from relgrams.schemas.entities import KNOWN_NAMES
from relgrams.stage_kinds import fitted

LEAST_SHARE = 0.1
"""A name gives its entity's id only if it is at least this common beside the commonest."""


@fitted
def fit_names(
    documents: pl.LazyFrame, text_names: pl.LazyFrame, *, entities: EntitySettings
) -> dict[str, pl.DataFrame]:
    """Join the spellings, abbreviations and aliases of each entity, and learn whom each surname stands for."""
    texts = documents.group_by("text_id").agg(pl.col("date").min()).sort("text_id").with_row_index("text_no")
    names = with_keys(text_names, entities).join(texts, on="text_id")
    detached = {name_key(name) for group in entities.split for name in group[1:]}
    detached -= {name_key(group[0]) for group in entities.split}
    in_texts = names.group_by("text_no", "key").agg(
        pl.col("type", "gender", "date").sort_by("start").first(), name=pl.col("local_name").min()
    )
    usages = usages_of(in_texts.collect())
    free = {key: usage for key, usage in usages.items() if key not in detached and key[0] != "="}
    shortened = _shortened(names.filter(~pl.col("detached")))

    groups = DisjointSet(usages)
    for one, other in chain(same_spellings(free), same_people(free, Contexts(usages)), same_groups(free)):
        groups.merge(one, other)
    of_people = {alias for alias in shortened if usages[alias.full].type == "person"}
    for one, other in run_on_names(free, [alias for alias in shortened if alias in of_people]):
        groups.merge(one, other)
    aliases = [alias for alias in shortened if alias not in of_people or _is_other_name(alias, free)]
    join_aliases(portable_aliases(aliases, usages), free, groups)
    bodies = find_bodies(free, groups)
    for one, other in list(same_but_for_acronyms(free, groups)):
        groups.merge(one, other)
    for joined in entities.join:
        for one, other in pairwise(map(name_key, joined)):
            groups.add(one)
            groups.add(other)
            groups.merge(one, other)

    known = _known_names(groups, usages, entities)
    shorts = short_names(known, free, of_people)
    return {
        "known_names": with_surnames_as_people(known, shorts, free),
        "national_bodies": national_bodies(bodies, known),
        "short_names": shorts,
    }


def _shortened(names: pl.LazyFrame) -> list[Alias]:
    """Each name that articles use for another."""
    rows = (
        names.filter(pl.col("form_key") != pl.col("key"))
        .group_by("form_key", "key")
        .agg(pl.col("form").min(), pl.col("text_no").n_unique(), pl.col("declared").any())
        .sort("form_key", "key")
        .select("form", "form_key", "key", "text_no", "declared")
    )
    return [Alias(*row) for row in rows.collect().iter_rows()]


def _is_other_name(alias: Alias, usages: dict[str, Usage]) -> bool:
    """Whether a person's alias is a full name too, and not one that is far better known by itself."""
    texts = len(usages[alias.short].texts) if alias.short in usages else 0
    return len(personal_words(alias.short)) > 1 and texts <= TEXTS_A_WITNESS * alias.texts


def _known_names(groups: DisjointSet, usages: dict[str, Usage], settings: EntitySettings) -> pl.DataFrame:
    chosen = {name_key(name): joined[0] for joined in reversed(settings.join) for name in joined}
    rows = []
    for keys in map(sorted, groups.subsets()):
        used = {key: usages[key] for key in keys if key in usages}
        if not used and keys[0] not in chosen:
            continue
        total = Usage.total(list(used.values()))
        party = _party(used)
        name = next((chosen[key] for key in keys if key in chosen), None) or party or total.name
        entity_key = _first_key(used) if used else name_key(name)
        for key in keys:
            # The entity's usual type comes first, then those that this name of it often has.
            types = used[key].usual_types if key in used and total.type != "person" else total.usual_types
            types = list(dict.fromkeys([*(["organization"] if party else total.usual_types[:1]), *types]))
            rows.append((key, entity_key, name, types, key in chosen))
    return KNOWN_NAMES.conform(pl.DataFrame(rows, KNOWN_NAMES.schema, orient="row"))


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
