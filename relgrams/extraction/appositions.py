"""The tuples that noun phrases state without a verb: appositions and titles."""

from dataclasses import replace

from relgrams.english.lexicon import HEDGING_ADJECTIVES
from relgrams.english.nouns import class_of
from relgrams.english.titles import HONORIFICS, OFFICES, QUALIFIERS, TITLES
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import common_head, is_time, of_object
from relgrams.extraction.name import Name
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import is_denied
from relgrams.extraction.triples import Relation, Triple

_COMMON = ("NN", "NNS")
_NOUNS = (*_COMMON, "NNP", "NNPS")
_FARTHEST = 7
"""The most tokens from a noun that is no person's to the name that it describes."""
_BE = Relation("be")
_IN_TITLE = ("NN", "JJ", "HY", "AF", "CD")


def appositions(sentence: Sentence) -> list[tuple[int, int]]:
    """Each (thing, description) that stand side by side. The thing is the name, if just one of them is."""
    if "appos" not in sentence.deps:
        return []
    pairs = []
    name_at = sentence.name_at
    for token, dep in enumerate(sentence.deps):
        if dep == "appos":
            head = sentence.heads[token]
            if head < token and _restates(sentence, head, token):
                pairs.append((token, head) if token in name_at and head not in name_at else (head, token))
    return pairs


def _restates(sentence: Sentence, head: int, token: int) -> bool:
    """The parser also calls these appositions: `Dayton, Ohio`, `Smith, 52`, dates, and items of a list."""
    tags, name_at = sentence.tags, sentence.name_at
    if tags[head] not in _NOUNS or (tags[token] not in _NOUNS and of_object(sentence, token) < 0):
        return False
    if (head in name_at and token in name_at) or is_time(sentence, head) or is_time(sentence, token):
        return False
    determined = tags[sentence.first(token)] in ("DT", "PRP$", "CD") or sentence.kid(token, "poss") >= 0
    if head in name_at or token in name_at:
        name, noun = (name_at[head], token) if head in name_at else (name_at[token], head)
        if tags[noun] not in _COMMON and sentence.lemmas[noun] not in TITLES and not determined:
            return False
        kind = common_head(sentence, noun)[1]
        far = noun == head and kind != "person" and name.first - head > _FARTHEST
        if (
            far
            or not sentence.words[noun].replace("-", "").isalpha()
            or _opens_relative(sentence, noun, name)
        ):
            return False
        if name.type == "organization" and kind == "person" and sentence.lemmas[noun] in TITLES - {"leader"}:
            return False
        if name.type == "place":
            if (
                noun == token and noun - 1 in name_at and not determined
            ):  # `Wuhan, Hubei province` is an address
                return False
            return kind in ("place", "building") or (noun == token and determined and kind != "person")
        return name.type != "person" or kind in ("person", "other") or (noun == token and determined)
    listed = sentence.kid(token, "conj") >= 0 or sentence.deps[head] in ("conj", "appos")
    amount = common_head(sentence, head)[1] in ("money", "number") and sentence.kid(head, "nummod") >= 0
    return determined and not listed and not amount and sentence.set_off(token)


def title_of(sentence: Sentence, name: Name) -> int:
    """The title just before a person's name, or -1."""
    title = name.first - 1
    if (
        title > 1
        and sentence.lemmas[title - 1] == "of"
        and " ".join(sentence.lemmas[title - 2 : title + 1]) in OFFICES
    ):
        return title - 2 if name.type == "person" else -1
    if (
        name.type != "person"
        or title < 0
        or title in sentence.name_at
        or sentence.tags[title] not in ("NN", "NNP")
    ):
        return -1
    lemma = sentence.lemmas[title]
    if lemma in HONORIFICS or (lemma not in TITLES and class_of(lemma) != "person"):
        return -1
    modifies = sentence.deps[title] in ("compound", "nmod")
    return title if modifies and not _opens_relative(sentence, title, name) else -1


def _opens_relative(sentence: Sentence, noun: int, name: Name) -> bool:
    """In `the third president Lee has met` and `the envoy Lee spoke to was recalled`, Lee is neither."""
    top = noun if sentence.heads[name.head] == noun else name.head
    verb, tags = sentence.heads[top], sentence.tags
    if noun + 1 != name.first or sentence.deps[top] != "nsubj" or tags[sentence.first(top)] != "DT":
        return False
    if any(sentence.deps[kid] in ("dobj", "ccomp", "attr", "acomp") for kid in sentence.kids[verb]):
        return False
    after = tags[verb + 1 : verb + 3]
    stranded = after[:1] in (["IN"], ["TO"]) and after[-1] in ("VBD", "VBZ", "MD", ".", ",")
    return stranded or (sentence.deps[verb] == "ccomp" and sentence.lemmas[sentence.heads[verb]] == "be")


def noun_triples(
    sentence: Sentence, pairs: list[tuple[int, int]], clauses: dict[int, Clause]
) -> list[Triple]:
    """The tuples of the sentence's appositions and titles."""
    triples = []
    for thing, description in pairs:
        clause = enclosing_clause(sentence, thing, clauses)
        thing_span = _apart(sentence, thing, description)
        for item in sentence.conjuncts(description):
            if item != description and (
                item in sentence.name_at or sentence.tags[item] != "NN" or item > thing > description
            ):
                break
            span = _apart(sentence, item, thing)
            shared = (item, clause, is_denied(sentence, item), noun_hedge(sentence, item))
            triples.append(Triple("apposition", thing, _BE, item, thing_span, None, span, *shared))
            owner = of_object(sentence, item)
            if owner in sentence.name_at and owner != thing and owner <= span[1]:
                role = Relation("be", "of", complement=common_head(sentence, item)[0])
                triples.append(
                    replace(
                        triples[-1], pattern="role", relation=role, arg2=owner, rel_span=(span[0], item + 1),
                        arg2_span=(item + 2, span[1]), core=False, object=item,
                    )
                )  # fmt: skip
    for name in sentence.names:
        title = title_of(sentence, name)
        if title >= 0:
            first = min(sentence.first(name.head), sentence.first(title))
            clause = enclosing_clause(sentence, name.head, clauses)
            hedge = noun_hedge(sentence, name.head) or noun_hedge(sentence, title)
            places = ((name.first, name.last), None, (first, name.first - 1))
            triples.append(Triple("title", name.head, _BE, title, *places, title, clause, hedge=hedge))
    return triples


def noun_hedge(sentence: Sentence, noun: int) -> str:
    """The hedge of `an alleged spy`; empty if there is none."""
    for kid in sentence.kids[noun]:
        if hedge := HEDGING_ADJECTIVES.get(sentence.words[kid].lower()):
            return hedge
    return ""


def qualifier_of(sentence: Sentence, noun: int) -> str:
    """The words that limit a title or description: `former` in `the former French president`."""
    words, start = sentence.words, noun
    while start and (sentence.tags[start - 1][:2] in _IN_TITLE or words[start - 1].lower() in QUALIFIERS):
        start -= 1
    end = noun + 3 if words[noun + 1 : noun + 2] == ["-"] else noun + 1
    parts = [part for word in words[start:end] for part in word.lower().split("-")]
    return " ".join(dict.fromkeys("former" if part == "ex" else part for part in parts if part in QUALIFIERS))


def enclosing_clause(sentence: Sentence, token: int, clauses: dict[int, Clause]) -> Clause | None:
    heads = sentence.heads
    while token not in clauses and heads[token] != token:
        token = heads[token]
    return clauses.get(token)


def _apart(sentence: Sentence, token: int, other: int) -> Span:
    """The phrase of `token`, cut short of the phrase of `other`."""
    first, last = sentence.phrase(token)
    if token < other <= last:
        last = max(token, sentence.first(other) - 1)
        while last > token and sentence.deps[last] == "punct":
            last -= 1
    return first, last
