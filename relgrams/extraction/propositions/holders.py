"""The nouns that describe a name: titles, appositions, and what follows `is` or `served as`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from relgrams.english.nouns import class_of
from relgrams.english.roles import (
    LEADERS,
    LEGISLATORS,
    ONCE,
    PARTS,
    REGIONS,
    SERVICE_RANKS,
    SPEAKERS,
)
from relgrams.english.titles import HONORIFICS, SHORT_TITLES, TITLES
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import title_of
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import of_object
from relgrams.extraction.name import Name
from relgrams.extraction.propositions.parts import (
    NAMING_NOUNS,
    Participant,
    from_name,
    is_label,
    named_place,
    participant,
    participants,
    subject_of,
)
from relgrams.extraction.sentence import Sentence

MODIFIER_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "JJ", "JJS", "JJR", "HYPH", "AFX", "CD"})
_BEFORE_RANKS = SPEAKERS - {"attorney"} | word_set("chief commander adviser advisor leader minister chairman")
_AGE_OR_PARTY = re.compile(r"\d+$|[DRI]-[A-Z]")
_ORDINALS = word_set("first second third fourth fifth last only")
_HOLDING = word_set("serve work act")
_APPOINTING = word_set("elect re-elect reelect appoint name swear install hire")
_NO_ROLES = word_set(
    "one counterpart man woman person boy girl guy fellow other rest kind sort way time thing"
)


@dataclass(frozen=True, slots=True)
class Role:
    rule: str
    holder: Participant
    noun: int
    end: int
    """Where the words that may hold its anchor stop."""
    copula: str = "is"
    clause: Clause | None = None
    features: tuple[str, ...] = ()
    among: bool = False
    """Whether the holder is `one of` a plural noun."""


def find_roles(analysis: Analysis) -> list[Role]:
    roles = [*_titles(analysis), *_appositions(analysis), *_predications(analysis)]
    roles = [_among(analysis.sentence, role) for role in roles] + list(_shared_titles(analysis))
    taken = {role.noun for role in roles}
    by_order = (_unparsed_appositions, _fronted_appositions, _owned_roles)
    unparsed = [role for rule in by_order for role in rule(analysis.sentence)]
    roles += [role for role in unparsed if role.noun not in taken]
    return [role for role in roles if _suits(analysis.sentence, role)]


def _titles(analysis: Analysis) -> Iterator[Role]:
    """`President Ann Lee`, `Secretary of State Ann Lee`, `carmaker Vexo`, `the Syrian city of Homs`."""
    sentence = analysis.sentence
    lemmas, name_at = sentence.lemmas, sentence.name_at
    for name in sentence.names:
        if name.demonym or is_label(sentence, name) or not name.first:
            continue
        holder, noun = from_name(name), name.first - 1
        if noun and lemmas[noun - 1] in NAMING_NOUNS and named_place(sentence, noun - 1) is name:
            yield Role("naming", holder, noun - 1, noun)
            continue
        noun -= lemmas[noun] in HONORIFICS
        end = noun + 1
        if name.type == "person":
            noun = _start_of_office(sentence, noun)
        if noun + 1 == name.first and lemmas[noun] in TITLES and _is_anothers(sentence, name, noun):
            continue
        if noun >= 0 and noun not in name_at and sentence.tags[noun] in ("NN", "NNP"):
            yield Role("title", holder, noun, end)
            if _follows_a_role(sentence, noun) and name.type == "person":
                yield Role("title", holder, noun - 2, noun - 1)


def _among(sentence: Sentence, role: Role) -> Role:
    """The role of `one of her lawyers` is `lawyers`."""
    plural = of_object(sentence, role.noun) if sentence.lemmas[role.noun] == "one" else -1
    return replace(role, noun=plural, among=True) if plural >= 0 and sentence.tags[plural] == "NNS" else role


def _shared_titles(analysis: Analysis) -> Iterator[Role]:
    """`Vexo engineers Ann Lee and Bob Ray`. In `the Danish and Swedish kings` each has another anchor."""
    sentence = analysis.sentence
    for name in sentence.names:
        noun = name.first - 1
        if (
            noun < 1
            or sentence.tags[noun] not in ("NNS", "NNPS")
            or "CC" in sentence.tags[max(noun - 5, 0) : noun]
        ):
            continue
        holders = participants(analysis, name.head)
        if len(holders) > 1 and all(each.type == name.type and each.source == "name" for each in holders):
            # A name after a title of its own does not share this one.
            bare = (each for each in holders if sentence.tags[each.first - 1] in ("NNS", "NNPS", "CC", ","))
            yield from (Role("titles", each, noun, name.first) for each in bare)


def _follows_a_role(sentence: Sentence, noun: int) -> bool:
    """`Actress` in `Danish singer and actress Ann Lee`. In `the mayor and singer Ann Lee` there may be two people."""
    first = noun - 2
    if first < 1 or sentence.lemmas[noun - 1] != "and" or sentence.tags[first] not in ("NN", "NNP"):
        return False
    return first - 1 in sentence.name_at and sentence.tags[sentence.name_at[first - 1].first - 1] != "DT"


def _is_anothers(sentence: Sentence, name: Name, title: int) -> bool:
    """In `the third US President Merkel has met`, a relative clause starts with her name."""
    first = min(sentence.first(name.head), sentence.first(title))
    counted = sentence.lemmas[first + 1] in _ORDINALS and first + 1 < title - 1
    return sentence.tags[first] == "DT" and (counted or title_of(sentence, name) < 0)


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
    if last > 0 and lemmas[last] in ("rep.", "sen.", "gov.") and lemmas[last - 1] in LEADERS:
        return last - 1  # "caucus founder Rep. Ann Lee"
    if last < 0 or lemmas[last] in TITLES:
        return last
    start = sentence.name_at[last].first if last in sentence.name_at else last
    start -= start > 0 and lemmas[start - 1] == "the"
    if start > 1 and lemmas[start - 1] in ("of", "to", "for") and lemmas[start - 2] in TITLES:
        return start - 2 if class_of(lemmas[last]) != "person" or lemmas[last] == "staff" else last
    return last


def _appositions(analysis: Analysis) -> Iterator[Role]:
    sentence = analysis.sentence
    for thing, description in analysis.apposed:
        holder = participant(analysis, thing)
        if holder and holder.source == "name" and description + 1 != holder.first:
            start, stop = (
                (holder.last, sentence.first(description))
                if thing < description
                else (description, holder.first)
            )
            between = (sentence.name_at.get(token) for token in range(start + 1, stop))
            joined = thing < description or "and" in sentence.lemmas[start:stop]
            if joined and any(name and name.type == holder.type == "person" for name in between):
                continue  # "between Lee and Ray, the envoy"; "her son Lee and the envoy Ray"
            if thing < description and _is_followed_by_a_person(sentence, description):
                continue  # in "Lee, the mayor, Ray and Moss", either may be the mayor
            if description < thing and "punct" not in sentence.deps[start:stop]:
                continue  # in "the ambassador texts Lee", the parser has missed a verb
            outer = sentence.heads[sentence.heads[description]]
            if (
                description < thing
                and sentence.deps[description] == "pobj"
                and role_class(sentence.lemmas[outer]) == "person"
            ):
                continue  # in "an envoy to the Russian president, Ann Lee", she may be either
            if description < thing and holder.type == "place" and _ends_a_place(sentence, description):
                continue  # "Nimruz province, Afghanistan" is an address
            end = holder.first if description < thing else len(sentence.words)
            for noun in sentence.conjuncts(description):
                if noun < end and not (description < thing and _is_another(sentence, noun, end)):
                    copula = (
                        "is" if ONCE.isdisjoint(sentence.lemmas[holder.last + 2 : holder.last + 3]) else "was"
                    )
                    yield Role(
                        "apposition" if thing < description else "description", holder, noun, end, copula
                    )


def _is_followed_by_a_person(sentence: Sentence, noun: int) -> bool:
    name = sentence.name_at.get(noun + 2) if sentence.lemmas[noun + 1 : noun + 2] == [","] else None
    return name is not None and name.type == "person" and sentence.deps[name.head] in ("conj", "appos")


def _is_another(sentence: Sentence, noun: int, end: int) -> bool:
    """Whether a second phrase starts before `end`, as in `the mayor and the sheriff, Ann Lee`."""
    words = " ".join(sentence.lemmas[noun:end])
    return " and the " in words or " as well as" in words


def _owned_roles(sentence: Sentence) -> Iterator[Role]:
    """`Ray's lawyer, Ann Lee,` by the order of its words."""
    tags = sentence.tags
    for name in sentence.names:
        noun, closed = name.first - 2, tags[name.last + 1 : name.last + 2] in ([","], ["."])
        if (
            name.type != "person"
            or noun < 2
            or tags[noun - 1 : name.first] != ["POS", "NN", ","]
            or not closed
        ):
            continue
        listed = "CC" in tags[name.last + 1 : name.last + 5]
        if role_class(sentence.lemmas[noun]) == "person" and not listed:
            yield Role("description", from_name(name), noun, name.first)


def _ends_a_place(sentence: Sentence, noun: int) -> bool:
    before = sentence.name_at.get(noun - 1)
    return before is not None and not before.demonym and sentence.lemmas[noun] in REGIONS


def _fronted_appositions(sentence: Sentence) -> Iterator[Role]:
    """`A former Yale professor, Ann Lee resigned`."""
    tags, lemmas = sentence.tags, sentence.lemmas
    if lemmas[0] not in ("a", "an") or "," not in tags:
        return
    comma = tags.index(",")
    name = sentence.name_at.get(comma + 1)
    noun = next((token for token in range(comma) if sentence.kid(token, "det") == 0), -1)
    if name and name.type == "person" and noun > 0 and role_class(lemmas[noun]) == "person":
        acts = name.last + 1 < len(tags) and tags[name.last + 1][0] in "VM"
        if acts and not any(tag in ("VBD", "VBZ") for tag in tags[:comma]):
            yield Role("description", from_name(name), noun, comma)


def _unparsed_appositions(sentence: Sentence) -> Iterator[Role]:
    """`Ann Lee, 53, a former Yale professor,` by the order of its words. The parser misses one in ten."""
    tags, lemmas, size = sentence.tags, sentence.lemmas, len(sentence.words)
    for name in sentence.names:
        start = name.last + 1
        aside = lemmas[start : start + 3 : 2] == [",", ","] and _AGE_OR_PARTY.match(sentence.words[start + 1])
        start += 2 * bool(aside)
        if (
            name.type != "person"
            or lemmas[start : start + 1] != [","]
            or sentence.lemma(name.first - 1) == ","
        ):
            continue
        end = start + 1 + (lemmas[start + 1 : start + 2] in (["a"], ["an"], ["the"]))
        while end < size and (tags[end] in MODIFIER_TAGS or tags[end] == "POS" or end in sentence.name_at):
            end += 1
        if (
            end < size
            and lemmas[end] in (",", ".", "of", "at", "for", "with")
            and role_class(lemmas[end - 1]) == "person"
        ):
            yield Role("apposition", from_name(name), end - 1, size, features=("unparsed",))


def _predications(analysis: Analysis) -> Iterator[Role]:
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
                yield Role("copula", holder, item, len(sentence.words), copula, clause)


def _is_perfect(sentence: Sentence, clause: Clause) -> bool:
    return "aux" in clause.by_dep and sentence.words[clause.by_dep["aux"]].lower() == "has"


def _suits(sentence: Sentence, role: Role) -> bool:
    """Whether the noun can describe one thing of the holder's type."""
    lemma = sentence.lemmas[role.noun]
    is_noun = sentence.tags[role.noun] in ("NN", "NNP") or lemma in ("native", "national", "general", "chief")
    is_noun = is_noun or role.among or role.rule == "titles"
    if not is_noun or role.noun in sentence.name_at or lemma in _NO_ROLES:
        return False
    if not lemma.replace("-", "").replace(".", "").isalpha() or lemma in HONORIFICS:
        return False
    kind = role_class(lemma)
    if role.holder.type == "person":
        # In "the policy and sales manager", the first noun is no role.
        joined = sentence.deps[role.noun] == "conj" or sentence.kid(role.noun, "conj") >= 0
        return kind == "person" or (kind == "other" and role.rule not in ("title", "titles") and not joined)
    if role.rule in ("title", "titles") and role.holder.type == "place":
        return lemma in NAMING_NOUNS
    if role.rule == "description" and role.holder.type == "organization":
        after = sentence.tags[role.holder.last + 1 : role.holder.last + 2]
        if after and after[0] not in (",", ".", ":", "-LRB-", "-RRB-") and kind != "organization":
            return False  # in "after Lee's plea, the White House said", the comma only ends a phrase
    if kind == "person":
        return lemma in PARTS or (
            lemma not in TITLES and lemma not in LEADERS and role.holder.type != "place"
        )
    return kind not in ("time", "number")


def role_class(lemma: str) -> str:
    return "person" if lemma in TITLES or lemma in LEADERS or lemma in LEGISLATORS else class_of(lemma)
