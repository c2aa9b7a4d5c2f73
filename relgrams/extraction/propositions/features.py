"""What bears on whether a proposition is misread, whichever rule found it. `world.misreading` weighs these."""

from collections.abc import Mapping

from relgrams.english.names import is_given_name
from relgrams.english.nouns import class_of
from relgrams.english.proper import is_common, is_generic
from relgrams.english.titles import TITLES
from relgrams.extraction.name import Name
from relgrams.extraction.propositions.parts import Participant, Proposition, bucket
from relgrams.extraction.sentence import Sentence

NAME_LEVELS = (0.995, 0.98, 0.95, 0.9, 0.8, 0.6)
"""Levels of the chance that a name is whole."""


def features_of(sentence: Sentence, found: Proposition, path: str) -> list[str]:
    """The rule's own features, and those of the two names and the path."""
    family = "noun" if found.predicate.form == "noun" else "verb" if found.clause else "link"
    subject, target = found.subject, found.object
    own = [*found.features, *_edges(sentence, found), f"types={subject.type} {target.type}"]
    own += [f"subject is {subject.source}", f"object is {target.source}"]
    own.append(f"path={min((path.count('<-') + path.count('->')) // 2, 7)}")
    features = [f"rule={found.rule}", *(f"{family}: {feature}" for feature in own)]
    features += [
        f"path through {dep}"
        for dep in ("conj", "appos", "dep", "nmod")
        if f"-{dep}<" in path or f">{dep}-" in path
    ]
    for participant in (subject, target):
        if name := sentence.name_at.get(participant.first):
            features += _spelling(sentence, name) + _neighbors(sentence, name, participant.token)
        else:
            features += _reference(sentence, participant)
    return features


def held(signs: Mapping[str, object]) -> list[str]:
    """The names of the signs that hold."""
    return [name for name, holds in signs.items() if holds]


def layout_features(sentence: Sentence) -> list[str]:
    """Signs of a headline, caption or list, on which the parser does worst."""
    words = [word for word in sentence.words if word.isalpha()]
    return held(
        {
            f"length={bucket(len(words) // 8, 3)}": True,
            "web address": "://" in sentence.text,
            "no full stop": {".", "''"}.isdisjoint(sentence.tags[-2:]),
            "many capitals": sum(word[0].isupper() for word in words) > 0.6 * len(words),
        }
    )


def _edges(sentence: Sentence, found: Proposition) -> list[str]:
    """What stands just outside its words. A proposition that a comma or full stop ends has lost nothing."""
    subject, target, tags = found.subject, found.object, sentence.tags
    start, end = min(subject.first, target.first), max(subject.last, target.last, found.trigger) + 1
    after = "complement" if found.complement else tags[end][:2] if end < len(tags) else "nothing"
    edges = [f"before={tags[start - 1][:2] if start else 'nothing'}", f"after={after}"]
    if found.complement:
        rest = sentence.text.partition(found.complement)[2].lstrip()
        edges += [f"complement words={bucket(found.complement.count(' '), 3)}"]
        edges += ["complement goes on"] * rest[:1].isalnum()
    return edges


def _reference(sentence: Sentence, participant: Participant) -> list[str]:
    """Of a pronoun, or a description such as `the company`."""
    earlier = [name.text for name in sentence.names if name.last < participant.first]
    kind = sentence.tags[participant.token]
    where = "in its sentence" if participant.name in earlier else "in another sentence"
    doubts = held({f"link below {level}": participant.link_confidence < level for level in (0.98, 0.95)})
    return [f"{kind} for a name {where}", f"{kind} for {participant.type}", *doubts]


def _spelling(sentence: Sentence, name: Name) -> list[str]:
    """Signs in a name's own words that it is cut wrongly, or is no name."""
    words, kind = name.text.split(), name.type
    single, personal = len(words) == 1, kind == "person"
    return held(
        {
            **{f"name below {level}": name.confidence < level for level in NAME_LEVELS},
            "untagged": not name.tagged,
            f"shortened {kind}": sentence.spelled(name.first, name.last) != name.text,
            "no proper noun": single and sentence.tags[name.last] not in ("NNP", "NNPS", "JJ"),
            f"{kind} is a noun": single and class_of(name.text.lower()) != "other",
            f"generic name of {min(len(words), 2)} words": is_generic(name.text),
            f"{kind} of common words": all(map(is_common, words)) and not name.demonym,
            "name ends in an adjective": not single and sentence.tags[name.last] == "JJ" and not name.demonym,
            "name starts with a title": personal and sentence.lemmas[name.first] in TITLES,
            "known given name": personal and not single and is_given_name(words[0].lower()),
            "person of three words": personal and sum(len(word) > 3 for word in words) > 2,
        }
    )


def _neighbors(sentence: Sentence, name: Name, token: int) -> list[str]:
    """Signs that the name is only part of its phrase."""
    tags, lemmas = [*sentence.tags, "", ""], [*sentence.lemmas, ""]
    before, after = name.first - 1, name.last + 1
    first, second, third = (
        word[:1].isupper() for word in [*sentence.words[after : after + 3], "", "", ""][:3]
    )
    heads_phrase = sentence.deps[token][1:] == "obj" or sentence.deps[token] == "conj"
    return held(
        {
            "hyphen by a name": "HYPH" in (tags[before], tags[after]),
            f"capital before {name.type}": before > 0
            and sentence.words[before][0].isupper()
            and lemmas[before] not in TITLES,
            f"capital after {name.type}": first,
            "person soon after": name.type != "person"
            and any(0 < each.first - name.last < 4 and each.type == "person" for each in sentence.names)
            and sentence.deps[token] == "pobj"
            and "," not in tags[after : after + 3],
            "number after a name": tags[after] == "CD",
            "possessive after a name": tags[after] == "POS" and sentence.deps[token] != "poss",
            "noun after a name": tags[after] in ("NN", "NNS") and heads_phrase,
            f"{lemmas[after]} after {name.type}": lemmas[after] in ("of", "for", "and", "on")
            and (second or (tags[after + 1] == "DT" and third)),
        }
    )
