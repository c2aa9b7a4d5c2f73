"""Propositions that a noun states: `German Chancellor Merkel`, `Ann Lee, a professor at Yale`.

The noun is a role. It has a holder, whom it describes, and an anchor, the name that it is held of.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from relgrams.english.grammar import indefinite
from relgrams.english.inflection import listed_lemmas
from relgrams.english.nouns import class_of
from relgrams.english.roles import (
    LEADERS,
    LEGISLATORS,
    OUTSIDERS,
    PARTS,
    PLAIN_MODIFIERS,
    SAME_NOUN,
    SERVICE_RANKS,
    SOLE_OFFICES,
    SPEAKERS,
    STATE_OFFICES,
    VISITORS,
)
from relgrams.english.titles import HONORIFICS, QUALIFIERS, RANKS, SHORT_TITLES, TITLES
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import title_of
from relgrams.extraction.clauses import Clause
from relgrams.extraction.name import Name
from relgrams.extraction.proposition_parts import (
    NAMING_NOUNS,
    Participant,
    Predicate,
    Proposition,
    bucket,
    containers,
    from_name,
    is_label,
    named_place,
    participant,
    participants,
    preposition_object,
    subject_of,
)
from relgrams.extraction.sentence import Sentence

MOST_MODIFIERS = 7
"""Tokens before a role's noun."""

_ANCHORING = word_set("of at for with in from to on near by")
_MODIFIER_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "JJ", "JJS", "JJR", "HYPH", "AFX", "CD"})
_SOLE_WORDS = word_set("secretary-general director-general chief ambassador treasurer")
_IN_TITLES = word_set("managing founding ranking visiting operating executive sitting presiding")
_BEFORE_RANKS = SPEAKERS - {"attorney"} | word_set("chief commander adviser advisor leader minister chairman")
_LISTED = LEADERS | STATE_OFFICES | SPEAKERS | LEGISLATORS
_HOLDING = word_set("serve work act")
_APPOINTING = word_set("elect re-elect reelect appoint name swear install hire")
_NO_ROLES = word_set(
    "one counterpart man woman person boy girl guy fellow other rest kind sort way time thing"
)


@dataclass(frozen=True, slots=True)
class _Role:
    rule: str
    holder: Participant
    noun: int
    end: int
    """Where the words that may hold its anchor stop."""
    copula: str = "is"
    clause: Clause | None = None
    features: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _NounPhrase:
    """A role's noun with the words around it."""

    article: str
    owner: Participant | None
    modifiers: range
    portfolio: range
    """`of defence` in `minister of defence`, and `-general` in `secretary-general`."""


def role_propositions(analysis: Analysis) -> Iterator[Proposition]:
    roles = [*_titles(analysis), *_appositions(analysis), *_predications(analysis)]
    taken = {role.noun for role in roles}
    for role in (
        *roles,
        *(role for role in _unparsed_appositions(analysis.sentence) if role.noun not in taken),
    ):
        if _suits(analysis.sentence, role) and (phrase := _noun_phrase(analysis, role)):
            after = list(_anchored_after(analysis, role, phrase))
            yield from after
            yield from _anchored_before(analysis, role, phrase, after)


def _titles(analysis: Analysis) -> Iterator[_Role]:
    """`President Ann Lee`, `Secretary of State Ann Lee`, `carmaker Vexo`, `the Syrian city of Homs`."""
    sentence = analysis.sentence
    lemmas, name_at = sentence.lemmas, sentence.name_at
    for name in sentence.names:
        if name.demonym or is_label(sentence, name) or not name.first:
            continue
        holder, noun = from_name(name), name.first - 1
        if noun and lemmas[noun - 1] in NAMING_NOUNS and named_place(sentence, noun - 1) is name:
            yield _Role("naming", holder, noun - 1, noun)
            continue
        noun -= lemmas[noun] in HONORIFICS
        end = noun + 1
        if name.type == "person":
            noun = _start_of_office(sentence, noun)
        if (
            noun + 1 == name.first
            and lemmas[noun] in TITLES
            and sentence.tags[sentence.first(name.head)] == "DT"
            and title_of(sentence, name) < 0
        ):
            continue  # "the third US President Merkel has met"
        if noun >= 0 and noun not in name_at and sentence.tags[noun] in ("NN", "NNP"):
            yield _Role("title", holder, noun, end)


def _start_of_office(sentence: Sentence, last: int) -> int:
    """The noun that heads a title which ends at `last`."""
    lemmas, before = sentence.lemmas, last
    while before > 0 and SHORT_TITLES.get(lemmas[before], lemmas[before]) in SERVICE_RANKS:
        before -= 1
    if before < last and lemmas[before] in _BEFORE_RANKS:
        return before  # "spokesman Lt. Col. Ann Lee"
    if last > 1 and lemmas[last] in ("general", "elect", "designate") and lemmas[last - 1] == "-":
        return last - 2
    if last > 0 and lemmas[last] == "general" and lemmas[last - 1] in ("secretary", "director"):
        return last - 1
    if last < 0 or lemmas[last] in TITLES:
        return last
    start = sentence.name_at[last].first if last in sentence.name_at else last
    start -= start > 0 and lemmas[start - 1] == "the"
    if start > 1 and lemmas[start - 1] in ("of", "to", "for") and lemmas[start - 2] in TITLES:
        return start - 2 if class_of(lemmas[last]) != "person" or lemmas[last] == "staff" else last
    return last


def _appositions(analysis: Analysis) -> Iterator[_Role]:
    sentence = analysis.sentence
    for thing, description in analysis.apposed:
        holder = participant(analysis, thing)
        if holder and holder.source == "name" and description + 1 != holder.first:
            between = (
                sentence.name_at.get(token) for token in range(holder.last + 1, sentence.first(description))
            )
            if any(name and name.type == holder.type == "person" for name in between):
                continue  # "between Lee and Ray, the envoy"
            end = holder.first if description < thing else len(sentence.words)
            for noun in sentence.conjuncts(description):
                if noun < end:
                    yield _Role("apposition" if thing < description else "description", holder, noun, end)


def _unparsed_appositions(sentence: Sentence) -> Iterator[_Role]:
    """`Ann Lee, 53, a former Yale professor,` by the order of its words. The parser misses one in ten."""
    tags, lemmas, size = sentence.tags, sentence.lemmas, len(sentence.words)
    for name in sentence.names:
        start = name.last + 1 + 2 * (tags[name.last + 1 : name.last + 4] == [",", "CD", ","])
        if name.type != "person" or lemmas[start : start + 1] != [","] or lemmas[name.first - 1] == ",":
            continue
        end = start + 1 + (lemmas[start + 1 : start + 2] in (["a"], ["an"], ["the"]))
        while end < size and (tags[end] in _MODIFIER_TAGS or tags[end] == "POS" or end in sentence.name_at):
            end += 1
        if (
            end < size
            and lemmas[end] in (",", ".", "of", "at", "for", "with")
            and _class(lemmas[end - 1]) == "person"
        ):
            yield _Role("apposition", from_name(name), end - 1, size, features=("unparsed",))


def _predications(analysis: Analysis) -> Iterator[_Role]:
    """`Is the mayor of`, `became the mayor of`, `served as the mayor of`, `was elected mayor of`."""
    sentence = analysis.sentence
    for clause in analysis.clauses.values():
        holder, lemma = participant(analysis, subject_of(sentence, clause)), sentence.lemmas[clause.verb]
        if holder is None or "expl" in clause.by_dep:
            continue
        noun = -1
        if lemma in ("be", "become", "remain"):
            noun = clause.by_dep.get("attr", -1)
        elif (lemma in _APPOINTING) if clause.passive else (lemma in _HOLDING):
            after_as = (
                sentence.kid(kid, "pobj")
                for kid in sentence.kids[clause.verb]
                if sentence.lemmas[kid] == "as"
            )
            noun = next(after_as, clause.by_dep.get("oprd", -1))
        if noun > clause.verb:
            copula = "was" if clause.tense == "past" and not _is_perfect(sentence, clause) else "is"
            if lemma == "become" or clause.passive:
                copula = "became"
            for item in sentence.conjuncts(noun):
                yield _Role("copula", holder, item, len(sentence.words), copula, clause)


def _is_perfect(sentence: Sentence, clause: Clause) -> bool:
    return "aux" in clause.by_dep and sentence.words[clause.by_dep["aux"]].lower() == "has"


def _suits(sentence: Sentence, role: _Role) -> bool:
    """Whether the noun can describe one thing of the holder's type."""
    lemma = sentence.lemmas[role.noun]
    is_noun = sentence.tags[role.noun] in ("NN", "NNP") or lemma in ("native", "national", "general", "chief")
    if not is_noun or role.noun in sentence.name_at or lemma in _NO_ROLES:
        return False
    if not lemma.replace("-", "").replace(".", "").isalpha() or lemma in HONORIFICS:
        return False
    kind = _class(lemma)
    if role.holder.type == "person":
        # In "the policy and sales manager", the first noun is no role.
        joined = sentence.deps[role.noun] == "conj" or sentence.kid(role.noun, "conj") >= 0
        return kind == "person" or (kind == "other" and role.rule != "title" and not joined)
    if role.rule == "title" and role.holder.type == "place":
        return lemma in NAMING_NOUNS
    if kind == "person":
        return lemma not in TITLES and lemma not in LEADERS and role.holder.type != "place"
    return kind not in ("time", "number")


def _class(lemma: str) -> str:
    return "person" if lemma in TITLES or lemma in LEADERS or lemma in LEGISLATORS else class_of(lemma)


def _noun_phrase(analysis: Analysis, role: _Role) -> _NounPhrase | None:
    """Read leftwards from the noun, since the parser is least sure within a run of nouns."""
    sentence, start = analysis.sentence, role.noun
    tags, lemmas = sentence.tags, sentence.lemmas
    edge = min(
        sentence.first(role.noun), sentence.first(role.holder.token) if role.rule == "title" else start
    )
    if role.features:
        edge = role.holder.last + 1
    while start and _modifies(sentence, start - 1, edge):
        start -= 1
    while tags[start] == "HYPH":
        start += 1
    if role.noun - start > MOST_MODIFIERS or role.holder.first in range(start, role.noun):
        return None
    article, owner, before = "", None, start - 1
    if start and tags[before] == "POS":
        owner = participant(analysis, before - 1) if before - 1 in sentence.name_at else None
        if owner is None or sentence.lemmas[owner.first - 1] in QUALIFIERS:
            return None  # in "a former Vexo's fan", it is unclear what is former
    elif start and tags[before] == "PRP$":
        owner = participant(analysis, before)
    elif start and lemmas[before] in ("a", "an", "the"):
        article = "the" if lemmas[before] == "the" else "a"
    return _NounPhrase(article, owner, range(start, role.noun), _portfolio(sentence, role))


def _modifies(sentence: Sentence, token: int, edge: int) -> bool:
    word, tag = sentence.words[token].lower(), sentence.tags[token]
    if word in QUALIFIERS and word not in ("then", "fired", "sacked"):
        return token >= edge or tag[0] != "V" or word == "acting"
    if name := sentence.name_at.get(token):
        return name.last >= edge - 1 or name.type != "person"
    if token < edge or class_of(word) == "time" or "/" in word or word in ("a", "the"):
        return False
    hyphenated = "HYPH" in sentence.tags[max(token - 1, 0) : token + 2]
    return (
        tag in _MODIFIER_TAGS
        or hyphenated
        or word in _IN_TITLES
        or sentence.deps[token] in ("amod", "advmod", "compound")
    )


def _portfolio(sentence: Sentence, role: _Role) -> range:
    lemmas, start = sentence.lemmas, role.noun + 1
    end = start
    if lemmas[start : start + 1] == ["general"]:
        end += 1
    while (
        end + 1 < role.end and lemmas[end] == "-" and sentence.offsets[end] + 1 == sentence.offsets[end + 1]
    ):
        end += 2
    if end + 1 >= role.end or lemmas[end] not in ("of", "for") or role.holder.type != "person":
        return range(start, end)
    last = end + 1
    name = sentence.name_at.get(last)
    if name and _is_department(sentence, role, name):
        return range(start, name.last + 1)
    definite = lemmas[last] == "the"
    last += definite
    while (
        last < role.end and last not in sentence.name_at and sentence.tags[last] in ("NN", "NNS", "NNP", "JJ")
    ):
        last += 1
    # "The head of the health section of Vexo" is Vexo's, but "the wife of the head of Vexo" is not.
    if definite and (
        lemmas[last : last + 1] not in (["at"], ["of"]) or _class(lemmas[last - 1]) != "organization"
    ):
        return range(start, end)
    bare = (
        last > end + 1
        and sentence.tags[last - 1][0] == "N"
        and (last == role.end or last not in sentence.name_at)
    )
    return range(start, last if bare else end)


def _is_department(sentence: Sentence, role: _Role, name: Name) -> bool:
    """`Defense` in `Secretary of Defense`, and `English` in `a professor of English at Yale`."""
    if name.type in ("place", "person") and not name.demonym:
        return False
    employed = sentence.lemmas[name.last + 1 : name.last + 2] == ["at"]
    lemma, common = sentence.lemmas[role.noun], listed_lemmas(sentence.words[name.last].lower())
    return employed or lemma in ("minister", "professor") or (lemma == "secretary" and bool(common))


def _anchored_after(analysis: Analysis, role: _Role, phrase: _NounPhrase) -> Iterator[Proposition]:
    """`The mayor of Oslo`; and `the founder and head of Vexo`, where two nouns share one anchor."""
    sentence, at = analysis.sentence, phrase.portfolio.stop
    lemmas, features = sentence.lemmas, []
    if lemmas[at : at + 1] == ["and"] and (other := sentence.kid(role.noun, "conj")) in range(at + 1, at + 4):
        if (
            sentence.tags[at + 1] == "DT"
            or phrase.owner
            or any(t in sentence.name_at for t in phrase.modifiers)
        ):
            return
        at, features = other + 1, ["shared anchor"]
    if at + 1 >= role.end or lemmas[at] not in _ANCHORING or at in sentence.name_at:
        return
    preposition = lemmas[at]
    target = role.end - 1 if role.rule == "title" else preposition_object(sentence, at)
    if sentence.heads[at] not in range(role.noun, at):
        features.append("detached preposition")
    for number, anchor in enumerate(participants(analysis, target)):
        if anchor.first < at or (role.rule == "title" and anchor.source != "name"):
            continue
        extra = [f"preposition={preposition}", f"anchor gap={bucket(anchor.first - at - 1)}"]
        extra += ["joined anchor"] * bool(number) + ["two anchors"] * bool(phrase.owner)
        found = _proposition(sentence, role, phrase, anchor, preposition, features + extra)
        if phrase.owner:
            found.wording = _with_owner(sentence, role, phrase, found.wording)
        yield found
        if preposition in ("in", "from"):
            for region in containers(analysis, anchor):
                yield replace(found, object=region, features=[*found.features, "region"])


def _with_owner(sentence: Sentence, role: _Role, phrase: _NounPhrase, wording: str) -> str:
    """`is Trump's ambassador to` for `is the ambassador to`."""
    assert phrase.owner
    return f"{role.copula} {phrase.owner.name}'s {wording.split(' ', 2)[2]}"


def _anchored_before(
    analysis: Analysis, role: _Role, phrase: _NounPhrase, after: list[Proposition]
) -> Iterator[Proposition]:
    """`Oslo's mayor`, `the Oslo mayor`, `the Norwegian premier`. Of several names, each is an anchor."""
    sentence = analysis.sentence
    names = {name.first: name for token in phrase.modifiers if (name := sentence.name_at.get(token))}
    anchors = [phrase.owner] if phrase.owner else []
    anchors += [from_name(name) for name in names.values() if not is_label(sentence, name)]
    for number, anchor in enumerate(anchors):
        owns = anchor is phrase.owner
        if not owns and "HYPH" in (sentence.tags[anchor.last + 1], sentence.tags[anchor.first - 1]):
            continue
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
            if token > anchor.last or (token < anchor.first and _is_qualifying(sentence, token))
        ]
        features = ["owner" if owns else "compound", f"anchor gap={bucket(role.noun - anchor.last - 1)}"]
        features += ["outer anchor"] * outer + ["inner anchor"] * bool(number) + ["two anchors"] * bool(after)
        if owns and anchor.source == "name" and sentence.lemmas[anchor.first - 1] in ("of", "and"):
            features.append("owner in a longer phrase")
        found = _proposition(sentence, role, phrase, anchor, preposition, features, kept)
        if outer and preposition == "from":
            found.wording, found.predicate = (
                f"{role.copula.replace('became', 'is')} from",
                Predicate("be", "from"),
            )
        elif preposition != "from":
            found.complement = _complement(sentence, role, phrase)
            found.features += ["complement"] * bool(found.complement)
        yield found


def _is_qualifying(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token].lower()
    return word in QUALIFIERS or word in RANKS or _is_ordinal(sentence, token)


def _is_ordinal(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token].lower()
    numbered = word[0].isdigit() and word.endswith(("st", "nd", "rd", "th"))
    return (
        numbered
        or sentence.tags[token] == "JJS"
        or word in ("first", "second", "third", "last", "next", "most")
    )


def _is_held_elsewhere(sentence: Sentence, phrase: _NounPhrase, after: list[Proposition]) -> bool:
    return sentence.lemmas[phrase.portfolio.stop : phrase.portfolio.stop + 1] == ["of"] or any(
        each.predicate.preposition == "at" for each in after
    )


def _preposition(sentence: Sentence, role: _Role, anchor: Participant, *, owns: bool, outer: bool) -> str:
    """The preposition that says what putting the anchor before the noun does; empty if none is safe."""
    lemma = SHORT_TITLES.get(sentence.lemmas[role.noun], sentence.lemmas[role.noun])
    personal = role.holder.type == "person"
    if anchor.type != "place" and anchor.source != "demonym":
        if outer or (not owns and (lemma == "ambassador" or (not personal and lemma not in PARTS))):
            return ""
        if personal and anchor.type == "person":
            return "for" if lemma in SPEAKERS else "to" if lemma in ("adviser", "advisor", "aide") else "of"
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
        return "of" if lemma == "capital" or _class(lemma) not in ("place", "building") else "in"
    if personal and lemma in LEGISLATORS:
        return "from"
    if (personal and lemma in STATE_OFFICES) or (owns and not personal) or lemma == "ally":
        return "of"
    if personal and lemma in VISITORS and anchor.source != "demonym":
        return "of" if owns else ""
    return "from" if personal or anchor.source == "demonym" else "in"


def _complement(sentence: Sentence, role: _Role, phrase: _NounPhrase) -> str:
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
    attached = sentence.heads[at] in range(role.noun, at) or role.rule == "title"
    return sentence.spelled(at, last) if attached and at < last < min(at + 7, role.end) else ""


def _proposition(
    sentence: Sentence,
    role: _Role,
    phrase: _NounPhrase,
    anchor: Participant,
    preposition: str,
    features: list[str],
    modifiers: list[int] | None = None,
) -> Proposition:
    modifiers = list(phrase.modifiers) if modifiers is None else modifiers
    predicate = _predicate(sentence, role, modifiers, phrase.portfolio, preposition)
    words = _spelled(sentence, [*modifiers, role.noun, *phrase.portfolio])
    unique = any(_is_ordinal(sentence, token) for token in modifiers) or (
        phrase.article != "a"
        and preposition != "from"
        and (role.rule != "naming" or predicate.head == "capital")
        and not {"former", "deputy", "vice", "assistant"} & set(predicate.qualifier.split())
        and (
            phrase.article == "the"
            or sentence.lemmas[role.noun] in SOLE_OFFICES
            or not _SOLE_WORDS.isdisjoint(words.split())
        )
    )
    features += [
        *role.features,
        f"role={_class(sentence.lemmas[role.noun])} for {role.holder.type}",
        f"modifiers={bucket(len(modifiers), 3)}",
        f"holder gap={bucket(min(abs(role.holder.first - role.noun), abs(role.noun - role.holder.last)), 5)}",
    ]
    between = range(min(role.holder.last, role.noun) + 1, max(role.holder.first, role.noun))
    others = (
        sentence.name_at.get(token) for token in between if token not in range(anchor.first, anchor.last + 1)
    )
    features += ["like name between"] * any(name and name.type == role.holder.type for name in others)
    first = min(role.noun, role.holder.token)
    above = sentence.heads[sentence.heads[first]]
    if sentence.deps[first] == "pobj" and role.rule != "title" and sentence.tags[above][0] == "N":
        features.append(
            f"within a phrase about {'a person' if _class(sentence.lemmas[above]) == 'person' else 'a thing'}"
        )
    features += ["title among modifiers"] * any(
        sentence.lemmas[token] in TITLES - RANKS - {"chief", "executive", "attorney"} for token in modifiers
    )
    features += [f"wording={preposition} {role.holder.type} {anchor.type}"]
    features += ["joined holder"] * (sentence.deps[role.holder.token] == "conj")
    features += ["joined role"] * (sentence.deps[role.noun] == "conj")
    features += ["listed role"] * (sentence.lemmas[role.noun] in _LISTED)
    features += ["speaker"] * (sentence.lemmas[sentence.heads[role.holder.token]] in ("say", "tell"))
    features += ["known title"] * (sentence.lemmas[role.noun] in TITLES)
    features += ["role goes on"] * (
        sentence.kid(role.noun, "relcl") >= 0 or sentence.kid(role.noun, "acl") >= 0
    )
    unique = unique or (
        words.endswith(("attorney general", "secretary general", "director general"))
        and not predicate.qualifier
    )
    before = min(modifiers, default=role.noun) - 1
    features += [f"before role={sentence.tags[before][:2]}"] * (
        before >= 0 and before not in sentence.name_at
    )
    wording = f"{role.copula} {f'the {words}' if unique else indefinite(words)} {preposition}"
    return Proposition(
        role.rule, role.holder, wording, anchor, predicate, role.noun, role.clause, "", features
    )


def _spelled(sentence: Sentence, tokens: list[int]) -> str:
    """The words with titles in full, and in lower case but for names and initials."""
    text = ""
    for token in tokens:
        word = sentence.words[token]
        if word == ".":
            continue
        if token not in sentence.name_at and not (word.isupper() and len(word) <= 4):
            word = SHORT_TITLES.get(word.lower(), word.lower())
        word = "former" if word == "ex" and token + 2 not in tokens else word
        text += word if word == "-" or text.endswith("-") else " " + word
    return text.strip(" -")


def _predicate(
    sentence: Sentence, role: _Role, modifiers: list[int], portfolio: range, preposition: str
) -> Predicate:
    """A `minister of defence` is a `defense minister`, and an `ex-president` a `former president`."""
    tokens = [
        token for token in modifiers if token not in sentence.name_at and not _is_ordinal(sentence, token)
    ]
    tokens += [token for token in portfolio if sentence.lemmas[token] not in ("of", "for", "the")]
    words = [part for token in tokens for part in sentence.words[token].lower().split("-") if part.isalpha()]
    *prefixes, head = SHORT_TITLES.get(sentence.lemmas[role.noun], sentence.lemmas[role.noun]).split("-")
    words = ["former" if word == "ex" else word for word in dict.fromkeys(words + prefixes)]
    if words[-2:] == ["in", "law"]:
        head, words = f"{head}-in-law", words[:-2]
    qualifiers = [word for word in words if word in QUALIFIERS or word in RANKS]
    narrowing = [word for word in words if word not in qualifiers and word not in PLAIN_MODIFIERS]
    noun = " ".join([*narrowing, head])
    modifier, _, head = SAME_NOUN.get(noun, " ".join([*narrowing, SAME_NOUN.get(head, head)])).rpartition(" ")
    return Predicate(head, preposition, modifier, " ".join(qualifiers), "noun")
