"""The tag of a quotation: the words beside it that say who speaks. Each function gives the speaker's token."""

from relgrams.english.lexicon import QUOTING, SAYING
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import enclosing_clause
from relgrams.extraction.clauses import Clause
from relgrams.extraction.quotations import Quotation, TokenAt, ends_sentence, opens_sentence

FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})

_LONGEST_BARE_TAG = 4
_IN_TITLES = frozenset({"NNP", "NNPS", "NN", "JJ", "HYPH"})
_TAGGING = SAYING | {"ask"}
_DASHES = frozenset({"-", "--", "–", "—", "―"})


def find_tag(analyses: list[Analysis], quotation: Quotation) -> TokenAt | None:
    """The subject of a quotation's tag, which is one of its sentence's arguments."""
    first, last = quotation
    closing, following = analyses[last.sentence], last.sentence + 1
    found = [
        (last.sentence, _tag_after(closing, last.token)),
        (last.sentence, _signature(closing, last.token + 2)),
    ]
    if following < len(analyses) and ends_sentence(closing.sentence, last.token):
        found += [
            (following, _signature(analyses[following], 0)),
            (following, _split_tag(analyses[following])),
        ]
        if closing.sentence.words[last.token] in ",?!":
            found.append((following, _named_tag(analyses[following], 0)))
    found.append((first.sentence, _lead_in(analyses[first.sentence], first.token)))
    found.append((last.sentence, _later_tag(closing, last.token)))
    tags = (
        TokenAt(index, token)
        for index, token in found
        if token in analyses[index].named and token is not None
    )
    return next((tag for tag in tags if analyses[tag.sentence].named[tag.token].head), None)


def _subject(analysis: Analysis, clause: Clause) -> int | None:
    """Whose words a verb of speech gives: `Lee said`, `Lee was quoted as saying`, `the paper quoted Lee as saying`."""
    sentence, subject = analysis.sentence, clause.subject
    quoting = clause.governor if clause.link == "pcomp" and clause.governor else clause
    if sentence.lemmas[quoting.verb] in ("quote", "cite"):
        subject = quoting.subject if quoting.passive else quoting.by_dep.get("dobj", -1)
    elif clause.passive or clause.negated:
        return None
    if subject not in analysis.named or subject < 0:
        return None
    apposed = sentence.name_at.get(sentence.kid(subject, "appos"))
    if apposed and apposed.type == "person" and analysis.named[subject].kind != "name":
        return apposed.head  # "said the top Republican, Ann Lee"
    return subject


def _tag_after(analysis: Analysis, last: int) -> int | None:
    """`"...," Lee said`, `"...," said Lee`."""
    sentence = analysis.sentence
    after = last + 2
    after += sentence.words[after : after + 1] == ["-"]
    if sentence.words[after : after + 1] == [","]:
        after += 1
    elif sentence.words[last - (sentence.words[last] in ("'", "’"))][-1] not in ",?!.":
        # With no comma, only a bare tag that ends the sentence.
        return _tag_by_order(analysis, after) if len(sentence.words) - after <= _LONGEST_BARE_TAG else None
    if sentence.lemmas[after : after + 2] == ["accord", "to"]:
        source = sentence.kid(after + 1, "pobj")
        return source if source >= 0 else None
    if (named := _named_tag(analysis, after)) is not None:
        return named
    for verb in sorted(analysis.clauses):
        clause = analysis.clauses[verb]
        if (
            verb < after
            or verb in analysis.in_quotes
            or clause.subject < after
            or clause.link in ("relcl", "acl")
        ):
            continue
        starts = min(clause.first, sentence.first(clause.subject)) <= after
        governs = clause.by_dep.get("ccomp", verb) < after
        if (sentence.lemmas[verb] in QUOTING and (starts or governs)) or (starts and governs):
            return _subject(analysis, clause)
    return _tag_by_order(analysis, after)


def _named_tag(analysis: Analysis, start: int) -> int | None:
    """`said Senate Whip Ann Lee`, `Sen. Ann Lee, a critic, said`. The order of words tells more than their parse."""
    sentence = analysis.sentence
    words, lemmas = sentence.words, sentence.lemmas
    person = next((name for name in sentence.names if name.first >= start and name.type == "person"), None)
    if person is None:
        return None
    inverted = lemmas[start] in _TAGGING and not words[start].endswith("ing")
    titles = range(start + inverted, person.first)
    if not all(sentence.tags[token] in _IN_TITLES or token in sentence.name_at for token in titles):
        return None
    after = person.last + 1
    while after in sentence.furniture:
        after += 1
    if inverted:
        speaks = after == len(words) or sentence.tags[after] not in ("POS", "NN", "NNS", "HYPH", "CC")
    elif words[after : after + 1] in ([","], ["("], ["of"]) or after == len(words) > person.last + 1:
        speaks = not SAYING.isdisjoint(lemmas[after:]) or after > person.last + 1
    else:
        speaks = not _TAGGING.isdisjoint(lemmas[after : after + 1]) and not words[after].endswith("ing")
    return person.head if speaks else None


def _tag_by_order(analysis: Analysis, start: int) -> int | None:
    """A tag that the parser missed, as it may after a long quotation: `Lee said`, `said he`."""
    sentence = analysis.sentence
    tokens = range(start, min(start + 2, len(sentence.words)))
    pronoun = next((token for token in tokens if sentence.tags[token] == "PRP"), None)
    if pronoun is not None and any(sentence.lemmas[token] in _TAGGING for token in tokens):
        return pronoun
    return _named_tag(analysis, start)


def _later_tag(analysis: Analysis, last: int) -> int | None:
    """`"We have seen no sign" of it, Lee said`."""
    sentence = analysis.sentence
    for verb, clause in sorted(analysis.clauses.items()):
        reports = sentence.lemmas[verb] in QUOTING and clause.link in ("ROOT", "parataxis")
        if reports and last < min(verb, clause.subject) and verb not in analysis.in_quotes:
            tag = min(clause.first, sentence.first(clause.subject))
            return _subject(analysis, clause) if sentence.words[tag - 1] == "," else None
    return None


def _signature(analysis: Analysis, dash: int) -> int | None:
    """`"..." - Senator Ann Lee`."""
    sentence = analysis.sentence
    if _DASHES.isdisjoint(sentence.words[dash : dash + 1]) or not FINITE.isdisjoint(sentence.tags[dash:]):
        return None
    person = next((name for name in sentence.names if name.first > dash and name.type == "person"), None)
    return person.head if person else None


def _split_tag(analysis: Analysis) -> int | None:
    """`"Why?" Lee asked.`, where the tag was taken for a sentence of its own."""
    main = _main_clause(analysis)
    sentence = analysis.sentence
    if main is None or sentence.lemmas[main.verb] not in _TAGGING or sentence.words[-1] != ".":
        return None
    bare = {"ccomp", "xcomp", "dobj", "prep"}.isdisjoint(main.by_dep) and "," not in sentence.words
    # "Lee asked, pointing at it."
    trails = sentence.first(main.verb) == 0 and main.verb <= 3 and sentence.words[main.verb + 1] == ","
    trails = trails and "ccomp" not in main.by_dep and not analysis.in_quotes
    return _subject(analysis, main) if bare or trails else None


def _lead_in(analysis: Analysis, first: int) -> int | None:
    """`Lee said: "..."`, `Lee warned that "..."`, `Lee: "..."`."""
    sentence = analysis.sentence
    if opens_sentence(sentence, first):
        return None
    last = first - 2 - (sentence.words[first - 2] == "`")  # The writer's last word.
    announced = sentence.words[last] in (":", ",")
    before = [
        clause
        for verb, clause in sorted(analysis.clauses.items())
        if verb < first
        and verb not in analysis.in_quotes
        and (sentence.lemmas[verb] in QUOTING or sentence.lemmas[verb : verb + 2] == ["put", "it"])
    ]
    if announced and before and (before[-1].verb >= last - 1 or len(before) == 1):
        return _subject(analysis, before[-1])
    clause = enclosing_clause(sentence, first, analysis.clauses)
    while clause and clause not in before and clause.link not in ("relcl", "acl"):
        clause = clause.governor
    if clause and clause in before:
        # In `Lee said the firm had said it was "..."`, the words are Lee's.
        return (
            clause.speaker
            if clause.speaker >= 0 and clause.speaker not in analysis.in_quotes
            else _subject(analysis, clause)
        )
    name = sentence.name_at.get(last - 1)
    labels = name and sentence.words[last] == ":" and not any(verb < first for verb in analysis.clauses)
    return name.head if name and labels and name.type == "person" else None


def _main_clause(analysis: Analysis) -> Clause | None:
    return next((clause for clause in analysis.clauses.values() if clause.link == "ROOT"), None)
