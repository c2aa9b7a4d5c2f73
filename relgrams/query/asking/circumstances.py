"""What a sentence offers for "Why?", "How?" and "What happened?"."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from relgrams.english.inflection import forms_of, listed_lemmas
from relgrams.english.questions import MEANS, REASONS
from relgrams.query.asking.fits import stands_for
from relgrams.query.asking.questions import Kind
from relgrams.query.asking.reader import Candidate, Reader

_OPENERS = {
    kind: re.compile(rf"\b({'|'.join(sorted(words, key=len, reverse=True))}) (?=\S)")
    for kind, words in ((Kind.WHY, REASONS), (Kind.HOW, MEANS))
}
_REST_OF_CLAUSE = re.compile(r".{3,200}?(?=[;:(—–]| --? |, (?![\w-]+(?:,| and ))|\.?[\"”]?$)")


def explanations(reader: Reader) -> Iterator[Candidate]:
    """Each phrase after the predicate that opens as a reason does, or a means."""
    question, text = reader.question, " ".join(reader.sentence.text.splitlines())
    ends = [end for term in question.predicates for _, end in term.spans_in(text)]
    for opener in _OPENERS[question.kind].finditer(text, min(ends, default=len(text))):
        rest = _REST_OF_CLAUSE.match(text, opener.end())
        first = reader.around.range(opener.end(), opener.end() + 1)
        if (
            not rest
            or reader.around.is_term(first)
            or (opener[1] == "to" and not _is_bare_verb(rest[0].split()[0]))
        ):
            continue
        features = reader.around.features(reader.around.range(*opener.span())) | {
            f"{question.kind}_{opener[1]}": 1.0,
            "opens_with_name": rest[0].removeprefix("the ")[:1].isupper() or rest[0][0].isdigit(),
        }
        answer = text[opener.start() : rest.end()]
        yield from (reader.stated(fit, answer, features) for fit in reader.fits if not fit.statement.fact_id)
        yield reader.unstated(answer, features | {"other_answer": 0.0})


def _is_bare_verb(word: str) -> bool:
    return any(form.endswith("ing") for form in forms_of(word)[1:]) and word in listed_lemmas(word)


def happenings(reader: Reader) -> Iterator[Candidate]:
    """The sentence itself, if it reports an incident. The reports of one incident give one answer."""
    question, sentence = reader.question, reader.sentence
    for statement in sentence.statements:
        incident = sentence.incidents.get(statement.start)
        if not (incident and sentence.text) or statement.negated:
            continue
        involved = statement.arguments if "to" in question.words else statement.others
        features = {
            "reports": math.log(max(incident.reports, 1)) / 3,
            "from_noun": statement.from_noun,
            "all_in_clause": all(stands_for(term, sentence, involved) for term in question.terms),
            "undergoes": any(reader.is_among(term, statement.others[:1]) for term in question.terms),
        }
        told = reader.plain(statement, " ".join(sentence.text.split()), features)
        yield replace(told, head=f"incident {incident.incident_id}")
