"""Propositions that a noun states: `German Chancellor Merkel`, `Ann Lee, a professor at Yale`.

The noun is a role. It has a holder, whom it describes, and an anchor, the name that it is held of.
"""

from collections.abc import Iterator
from dataclasses import replace

from relgrams.english.grammar import indefinite
from relgrams.english.paraphrases import BELONGING
from relgrams.english.roles import (
    ENDED,
    LEADERS,
    LEGISLATORS,
    OUTSIDERS,
    PARTS,
    PLAIN_MODIFIERS,
    PUBLIC_BODIES,
    REGIONS,
    SETTLEMENTS,
    SPEAKERS,
    STATE_OFFICES,
    VISITORS,
)
from relgrams.english.titles import RANKS, SHORT_TITLES, TITLES
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.propositions.features import held
from relgrams.extraction.propositions.holders import Role, find_roles, role_class
from relgrams.extraction.propositions.nouns import (
    NounPhrase,
    is_ordinal,
    is_qualifying,
    is_unique,
    noun_phrase,
    role_predicate,
    spelled_role,
)
from relgrams.extraction.propositions.parts import (
    Participant,
    Predicate,
    Proposition,
    bucket,
    from_name,
    is_label,
    owner_of_unit,
    participants,
    preposition_object,
)
from relgrams.extraction.propositions.places import containers
from relgrams.extraction.sentence import Sentence

_ANCHORING = word_set("of at for with in from to on near by")
_WITHIN = SETTLEMENTS - {"capital"} | REGIONS | {"resident", "native"}
"""Whatever is one of these of a place is also in all that contains the place."""
_FIELDS = {
    **dict.fromkeys(("correspondent", "reporter"), PUBLIC_BODIES | {"house", "pentagon"}),
    **dict.fromkeys(("adviser", "advisor"), word_set("security")),
}
"""The last words of names that give a role's field, not its employer: `White House reporter`."""
_LISTED = LEADERS | STATE_OFFICES | SPEAKERS | LEGISLATORS
_WHOLE_TITLES = TITLES - RANKS - {"chief", "executive", "attorney"}


def role_propositions(analysis: Analysis) -> Iterator[Proposition]:
    for role in find_roles(analysis):
        if (phrase := noun_phrase(analysis, role)) and not _is_narrowed(analysis.sentence, role, phrase):
            after = list(_anchored_after(analysis, role, phrase))
            yield from after
            yield from _anchored_before(analysis, role, phrase, after)


def _is_narrowed(sentence: Sentence, role: Role, phrase: NounPhrase) -> bool:
    """`The fifth coach to be fired` is not the fifth coach, and `her choice to lead it` no mere choice."""
    ranked = any(is_ordinal(sentence, token) for token in phrase.modifiers)
    after = sentence.end(role.noun) + 1
    if ranked and sentence.tags[after : after + 1] == ["TO"]:
        return True
    return any(
        sentence.deps[kid] in ("relcl", "acl")
        and not sentence.set_off(kid)
        and (ranked or sentence.tags[sentence.first(kid)] == "TO")
        for kid in sentence.kids[role.noun]
    )


def _anchored_after(analysis: Analysis, role: Role, phrase: NounPhrase) -> Iterator[Proposition]:
    """`The mayor of Oslo`; and `the founder and head of Vexo`, where two nouns share one anchor."""
    sentence, at = analysis.sentence, phrase.portfolio.stop
    lemmas, features = sentence.lemmas, []
    if lemmas[at : at + 1] == ["and"] and (other := sentence.kid(role.noun, "conj")) in range(at + 1, at + 4):
        named = phrase.owner or any(token in sentence.name_at for token in phrase.modifiers)
        # "A senator and leader of the caucus" is no senator of it.
        if (
            named
            or lemmas[role.noun] in LEGISLATORS
            or sentence.tags[at + 1] == "DT"
            or lemmas[at + 1] in ENDED
        ):
            return
        at, features = other + 1, ["shared anchor"]
    if at + 1 >= role.end or lemmas[at] not in _ANCHORING or at in sentence.name_at:
        return
    preposition = lemmas[at]
    if preposition == "by" and role.holder.type == "person":
        return  # "was named mayor by Lee"
    target = role.end - 1 if role.rule == "title" else preposition_object(sentence, at)
    if sentence.heads[at] not in range(role.noun, at):
        features.append("detached preposition")
    anchors = participants(analysis, target)
    if not anchors and role.holder.type == "person" and preposition in BELONGING and not phrase.owner:
        yield from _in_a_unit(analysis, role, phrase, at, features)
    for number, anchor in enumerate(anchors):
        if anchor.first < at or (role.rule == "title" and anchor.source != "name"):
            continue
        extra = [f"preposition={preposition}", f"anchor gap={bucket(anchor.first - at - 1)}"]
        extra += ["joined anchor"] * bool(number) + ["two anchors"] * bool(phrase.owner)
        found = _proposition(sentence, role, phrase, anchor, preposition, features + extra)
        if phrase.owner:
            found.wording = _with_owner(role, phrase, found.wording)
        yield found
        if preposition in ("in", "from") or (preposition == "of" and found.predicate.head in _WITHIN):
            for region in containers(analysis, anchor):
                yield replace(found, object=region, features=[*found.features, "region"])


def _in_a_unit(
    analysis: Analysis, role: Role, phrase: NounPhrase, at: int, features: list[str]
) -> Iterator[Proposition]:
    """`The head of Vexo's research division` is no head of Vexo, but is with it."""
    sentence = analysis.sentence
    body, rest = owner_of_unit(analysis, sentence.kid(at, "pobj"))
    if body and role.rule != "title":
        found = _proposition(sentence, role, phrase, body, sentence.lemmas[at], [*features, "unit"])
        if found.predicate.head not in OUTSIDERS:
            qualifier = " ".join(word for word in found.predicate.qualifier.split() if word in ENDED)
            yield replace(
                found, predicate=Predicate("employee", "of", "", qualifier, "noun"), complement=rest
            )


def _with_owner(role: Role, phrase: NounPhrase, wording: str) -> str:
    """`is Trump's ambassador to` for `is the ambassador to`."""
    assert phrase.owner
    *before, _, rest = wording.split(" ", 4 if role.among else 2)
    return f"{' '.join(before)} {phrase.owner.name}'s {rest}"


def _anchored_before(
    analysis: Analysis, role: Role, phrase: NounPhrase, after: list[Proposition]
) -> Iterator[Proposition]:
    """`Oslo's mayor`, `the Oslo mayor`, `the Norwegian premier`. Of several names, each is an anchor."""
    sentence = analysis.sentence
    names = {name.first: name for token in phrase.modifiers if (name := sentence.name_at.get(token))}
    anchors = [phrase.owner] if phrase.owner else []
    anchors += [from_name(name) for name in names.values() if not is_label(sentence, name)]
    for number, anchor in enumerate(anchors):
        owns = anchor is phrase.owner
        before = sentence.lemma(anchor.first - 1)
        hyphenated = "HYPH" in (sentence.tags[anchor.last + 1], sentence.tags[anchor.first - 1])
        if not owns and (hyphenated or sentence.lemma(anchor.first - 2) in ("pro", "anti")):
            continue
        town = sentence.name_at.get(anchor.first - 2) if before == "," else None
        if town and town.type == anchor.type == "place" and anchor.source == "name":
            continue  # the `South Bend, Indiana mayor`
        # In `French Senate President`, the Senate has the president, who is only from France.
        outer = number + 1 < len(anchors) or (
            role.rule != "naming" and _is_held_elsewhere(sentence, phrase, after)
        )
        preposition = _preposition(sentence, role, anchor, owns=owns, outer=outer)
        if not preposition:
            continue
        # Only the words after a name belong to the role, with the qualifiers before it.
        kept = [
            token
            for token in phrase.modifiers
            if token > anchor.last or (token < anchor.first and is_qualifying(sentence, token))
        ]
        features = ["owner" if owns else "compound", f"anchor gap={bucket(role.noun - anchor.last - 1)}"]
        features += ["outer anchor"] * outer + ["inner anchor"] * bool(number) + ["two anchors"] * bool(after)
        dropped = [token for token in phrase.modifiers if token not in kept and token not in sentence.name_at]
        features += ["drops a word"] * any(sentence.lemmas[token] not in PLAIN_MODIFIERS for token in dropped)
        if owns and anchor.source == "name" and before in ("of", "and"):
            features.append("owner in a longer phrase")
        found = _proposition(sentence, role, phrase, anchor, preposition, features, kept)
        if outer and preposition == "from":
            found.wording, found.predicate = (
                f"{role.copula.replace('became', 'is')} from",
                Predicate("be", "from"),
            )
        elif preposition != "from":
            found.complement = _complement(sentence, role, phrase)
            if found.complement.startswith(f"{preposition} "):
                if preposition != "in":
                    continue  # the `White House correspondent for Vexo` is Vexo's
                found.complement = ""
            found.features += ["complement"] * bool(found.complement)
        if phrase.owner and not owns and any(is_ordinal(sentence, token) for token in kept):
            continue  # `Lee's first Vexo director` need not be Vexo's first
        sent = anchors[0].type == "organization" or sentence.lemmas[role.noun] == "envoy"
        if number and sent and anchor.type == "place":
            continue  # `Vexo's Africa chief` is no chief of Africa
        yield found


def _is_held_elsewhere(sentence: Sentence, phrase: NounPhrase, after: list[Proposition]) -> bool:
    return sentence.lemmas[phrase.portfolio.stop : phrase.portfolio.stop + 1] == ["of"] or any(
        each.predicate.preposition == "at" for each in after
    )


def _preposition(sentence: Sentence, role: Role, anchor: Participant, *, owns: bool, outer: bool) -> str:
    """The preposition that says what putting the anchor before the noun does; empty if none is safe."""
    lemma = SHORT_TITLES.get(sentence.lemmas[role.noun], sentence.lemmas[role.noun])
    personal = role.holder.type == "person"
    if anchor.type != "place" and anchor.source != "demonym":
        if outer or (
            not owns and (lemma in ("ambassador", "envoy") or (not personal and lemma not in PARTS))
        ):
            return ""
        if personal and anchor.type == "person":
            return "for" if lemma in SPEAKERS else "to" if lemma in ("adviser", "advisor", "aide") else "of"
        if not owns and anchor.name.split()[-1].lower() in _FIELDS.get(lemma, ()):
            return ""
        if not personal or anchor.type != "organization" or lemma in LEADERS:
            return "of"
        if (
            lemma in SPEAKERS
            or lemma in LEGISLATORS
            or lemma in ("nominee", "candidate", "campaigner", "politician")
        ):
            return "for"
        return "of" if lemma in OUTSIDERS or lemma in STATE_OFFICES else "at"
    if outer:
        return "from" if personal and (owns or anchor.source == "demonym") else ""
    if role.holder.type == "place":
        return "of" if lemma == "capital" or role_class(lemma) not in ("place", "building") else "in"
    if personal and lemma in LEGISLATORS:
        return "of" if sentence.lemmas[role.noun + 1 : role.noun + 2] == ["to"] else "from"
    if (personal and lemma in STATE_OFFICES) or (owns and not personal) or lemma == "ally":
        return "of"
    if personal and lemma in VISITORS and anchor.source != "demonym":
        return "of" if owns else ""
    return "from" if personal or anchor.source == "demonym" else "in"


def _complement(sentence: Sentence, role: Role, phrase: NounPhrase) -> str:
    """`to the UN` in `Russia's ambassador to the UN`."""
    at = phrase.portfolio.stop
    if (
        at + 1 >= role.end
        or sentence.lemmas[at] not in ("to", "for", "on", "in")
        or sentence.tags[at] != "IN"
    ):
        return ""
    noun = role.end - 1 if role.rule == "title" else sentence.kid(at, "pobj")
    last = sentence.name_at[noun].last if noun in sentence.name_at else noun
    if sentence.lemmas[last + 1 : last + 2] == ["of"]:
        last = sentence.phrase(last + 1)[1]  # "in charge of the inquiry"
    attached = sentence.heads[at] in range(role.noun, at) or role.rule == "title"
    return sentence.spelled(at, last) if attached and at < last < min(at + 7, role.end) else ""


def _proposition(
    sentence: Sentence,
    role: Role,
    phrase: NounPhrase,
    anchor: Participant,
    preposition: str,
    features: list[str],
    modifiers: list[int] | None = None,
) -> Proposition:
    modifiers = list(phrase.modifiers) if modifiers is None else modifiers
    predicate = role_predicate(sentence, role, modifiers, phrase.portfolio, preposition)
    singular = role.noun if role.rule == "titles" else -1
    words = spelled_role(sentence, [*modifiers, role.noun, *phrase.portfolio], singular)
    unique = is_unique(sentence, role, phrase, modifiers, predicate, words)
    noun = f"one of the {words}" if role.among else f"the {words}" if unique else indefinite(words)
    features = [
        *features,
        *_role_features(sentence, role, modifiers),
        *_holder_features(sentence, role, anchor),
    ]
    features.append(f"wording={preposition} {role.holder.type} {anchor.type}")
    then = sentence.lemma(phrase.modifiers.start - 1) == "then" and role.rule == "title"
    wording = f"{'was' if then else role.copula} {noun} {preposition}"
    return Proposition(
        role.rule, role.holder, wording, anchor, predicate, role.noun, role.clause, "", features
    )


def _role_features(sentence: Sentence, role: Role, modifiers: list[int]) -> list[str]:
    lemma, before = sentence.lemmas[role.noun], min(modifiers, default=role.noun) - 1
    signs = {
        "title among modifiers": any(sentence.lemmas[token] in _WHOLE_TITLES for token in modifiers),
        "one of several": role.among,
        "joined role": sentence.deps[role.noun] == "conj",
        f"role is {lemma}": True,
        "listed role": lemma in _LISTED,
        "known title": lemma in TITLES,
        "role goes on": any(sentence.deps[kid] in ("relcl", "acl") for kid in sentence.kids[role.noun]),
        "ranked role": any(is_ordinal(sentence, token) for token in modifiers),
        "name among modifiers": any(token in sentence.name_at for token in modifiers),
        f"before role={sentence.tags[before][:2]}": before >= 0 and before not in sentence.name_at,
    }
    sizes = [f"role={role_class(lemma)} for {role.holder.type}", f"modifiers={bucket(len(modifiers), 3)}"]
    return [*role.features, *sizes, *held(signs)]


def _holder_features(sentence: Sentence, role: Role, anchor: Participant) -> list[str]:
    """Signs that the role is another's."""
    holder = role.holder
    between = range(min(holder.last, role.noun) + 1, max(holder.first, role.noun))
    others = (sentence.name_at.get(token) for token in between if not anchor.first <= token <= anchor.last)
    first = min(role.noun, holder.token)
    above = sentence.heads[sentence.heads[first]]
    nested = sentence.deps[first] == "pobj" and role.rule != "title" and sentence.tags[above][0] == "N"
    subject = "a person" if role_class(sentence.lemmas[above]) == "person" else "a thing"
    signs = {
        "like name between": any(name and name.type == holder.type for name in others),
        f"within a phrase about {subject}": nested,
        "joined holder": sentence.deps[holder.token] == "conj",
        "speaker": sentence.lemmas[sentence.heads[holder.token]] in ("say", "tell"),
    }
    gap = min(abs(holder.first - role.noun), abs(role.noun - holder.last))
    return [f"holder gap={bucket(gap, 5)}", *held(signs)]
