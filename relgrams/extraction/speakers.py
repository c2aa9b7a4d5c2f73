"""Who speaks each quotation. A speaker that is in doubt is left unknown."""

from dataclasses import replace

from relgrams.english.lexicon import QUOTING, SAYING, SPOKESPEOPLE, WRITINGS
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import enclosing_clause
from relgrams.extraction.clauses import Clause
from relgrams.extraction.name import Name
from relgrams.extraction.quotations import Quotation, opens_sentence
from relgrams.extraction.referents import Argument
from relgrams.extraction.sentence import Sentence, Span

UNKNOWN = Argument("unknown", "", None, None, None)
FEWEST_WORDS = 3
"""Of a quotation that is a clause. Shorter ones are mostly scare quotes and titles."""

_LONGEST_BARE_TAG = 4
_IN_TITLES = frozenset({"NNP", "NNPS", "NN", "JJ", "HYPH"})
_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_TAGGING = SAYING | {"ask"}
_DASHES = frozenset({"-", "--", "–", "—", "―"})
_FIRST_PERSON = word_set("i me my myself")


def attribute(analyses: list[Analysis], marked: list[Quotation]) -> list[tuple[Quotation, Argument]]:
    """Each quotation of a text with its speaker, who is also noted in the `quoted` of its sentences."""
    sentences = [analysis.sentence for analysis in analyses]
    found: list[tuple[Quotation, Argument]] = []
    for quotation in marked:
        if quotation.first.token in sentences[quotation.first.sentence].furniture:
            continue
        if not _is_utterance(sentences, quotation):
            continue
        speaker = _speaker(analyses, quotation, found[-1] if found else None)
        if speaker is None and not _is_whole(sentences, quotation):
            continue
        if speaker and not speaker.name:
            speaker = _with_earlier_owner(speaker, sentences[: quotation.last.sentence + 1])
        found.append((quotation, speaker or UNKNOWN))
        for index, span in quotation.stretches(sentences):
            _note(analyses[index], span, speaker or UNKNOWN)
    return found


def _is_utterance(sentences: list[Sentence], quotation: Quotation) -> bool:
    """A term, a title or a phrase that the writer's own sentence takes up is no utterance."""
    if quotation.first.sentence < quotation.last.sentence:
        return True
    sentence, first, last = sentences[quotation.first.sentence], quotation.first.token, quotation.last.token
    words = [word for word in sentence.words[first : last + 1] if word[0].isalnum()]
    long = [word for word in words if len(word) > 3]
    if len(words) < FEWEST_WORDS or all(word.istitle() for word in (long if len(long) > 1 else words)):
        return False
    tokens = range(first, last + 1)
    return (opens_sentence(sentence, first) and sentence.words[last] in ",.?!") or any(
        sentence.deps[token] in ("nsubj", "nsubjpass", "expl")
        and sentence.tags[token] not in ("WP", "WDT")
        and sentence.heads[token] in tokens
        and not _FINITE.isdisjoint(sentence.tags[token : last + 1])
        for token in tokens
    )


def _is_whole(sentences: list[Sentence], quotation: Quotation) -> bool:
    """Whether it starts as a sentence does."""
    return sentences[quotation.first.sentence].words[quotation.first.token][0].isupper()


def _note(analysis: Analysis, span: Span, speaker: Argument) -> None:
    """In a person's quotation, `I` is that person."""
    analysis.quoted.append((span, speaker))
    if speaker.name and speaker.type == "person" and speaker.kind != "pronoun":
        words = analysis.sentence.words
        for token in range(span[0], span[1] + 1):
            if (
                words[token].lower() in _FIRST_PERSON
                and token in analysis.named
                and not _is_nested(words, span, token)
            ):
                written = replace(analysis.named[token], name=speaker.name)
                evidence = ("quoted I", *("speaker inferred",) * (speaker.link is not None))
                analysis.named[token] = written.linked("speaker", evidence) or analysis.named[token]


def _is_nested(words: list[str], span: Span, token: int) -> bool:
    """Whether the speaker may be quoting another by then."""
    return any(
        word in ("‘", "'", "`", ":") or word.lower() in ("said", "says") for word in words[span[0] : token]
    )


def _speaker(
    analyses: list[Analysis],
    quotation: Quotation,
    previous: tuple[Quotation, Argument] | None,
) -> Argument | None:
    """The speaker that its own sentences give or, if it stands alone, that the one before gives."""
    first, last = quotation
    opening, closing = analyses[first.sentence], analyses[last.sentence]
    ends_sentence = not any(word[0].isalnum() for word in closing.sentence.words[last.token + 1 :])
    following = analyses[last.sentence + 1 : last.sentence + 2] if ends_sentence else []
    speaker = (
        _tag_after(closing, last.token)
        or _signature(closing, last.token + 2)
        or (following and (_signature(following[0], 0) or _split_tag(following[0])))
        or (following and closing.sentence.words[last.token] in ",?!" and _named_tag(following[0], 0))
        or _lead_in(opening, first.token)
        or _later_tag(closing, last.token)
    )
    if speaker:
        return speaker
    if previous and previous[0].last.sentence == first.sentence:
        return _known(previous[1])
    if (
        not opens_sentence(opening.sentence, first.token)
        or not first.sentence
        or not (ends_sentence or closing.sentence.words[last.token] == ".")
    ):
        return None
    return _last_to_speak(analyses, first.sentence, previous)


def _last_to_speak(
    analyses: list[Analysis], index: int, previous: tuple[Quotation, Argument] | None
) -> Argument | None:
    """Who speaks in the sentence before `index` or, if that names nobody else, the person in the one before it."""

    def speaker_in(place: int) -> Argument | None:
        quoted = _known(previous[1]) if previous and previous[0].last.sentence == place else None
        return quoted or _introduced(analyses[place])

    while index > 1 and _is_furniture(analyses[index - 1].sentence):
        index -= 1
    if speaker := speaker_in(index - 1):
        return speaker
    between = analyses[index - 1]
    speaker = speaker_in(index - 2) if index > 1 and not between.in_quotes else None
    main = _main_clause(between)
    if speaker is None or speaker.type != "person" or main is None or not speaker.name:
        return None
    subject = between.named[main.subject]
    rivals = {name.text for name in between.sentence.names if name.type == "person"} - {speaker.name}
    acts = subject.name != speaker.name and subject.type in ("person", "organization")
    return None if rivals or acts or between.sentence.lemmas[main.verb] in QUOTING else speaker


def _is_furniture(sentence: Sentence) -> bool:
    """`Story Continued Below`, `ADVERTISEMENT`."""
    return (
        len(sentence.words) <= 3
        and not sentence.names
        and all(word.isalpha() and not word.islower() for word in sentence.words)
    )


def _known(speaker: Argument) -> Argument | None:
    return None if speaker is UNKNOWN else speaker


def _subject(analysis: Analysis, clause: Clause) -> Argument | None:
    """Whose words a verb of speech gives: `Lee said`, `Lee was quoted as saying`, `the paper quoted Lee as saying`."""
    sentence, subject = analysis.sentence, clause.subject
    quoting = clause.governor if clause.link == "pcomp" and clause.governor else clause
    if sentence.lemmas[quoting.verb] in ("quote", "cite"):
        subject = quoting.subject if quoting.passive else quoting.by_dep.get("dobj", -1)
    elif clause.passive or clause.negated:
        return None
    apposed = sentence.name_at.get(sentence.kid(subject, "appos")) if subject >= 0 else None
    speaker = analysis.named.get(subject)
    if apposed and apposed.type == "person" and speaker and speaker.type != "person":
        speaker = analysis.named.get(apposed.head)  # "said the top Republican, Ann Lee"
    if speaker is None or not speaker.head or speaker.kind == "value":
        return None
    owner = None if speaker.name else _owner(sentence, subject)
    return replace(speaker, name=owner.text, link="description") if owner else speaker


def _with_earlier_owner(speaker: Argument, sentences: list[Sentence]) -> Argument:
    """`The letter said`, where the text has had just one owner of a letter."""
    noun = speaker.head
    if noun not in WRITINGS | SPOKESPEOPLE or speaker.phrase.lower() != f"the {noun}":
        return speaker
    nouns = [(each, each.lemmas.index(noun)) for each in sentences if noun in each.lemmas]
    owners = {name.text for sentence, token in nouns if (name := _owner(sentence, token))}
    return replace(speaker, name=owners.pop(), link="description") if len(owners) == 1 else speaker


def _owner(sentence: Sentence, noun: int) -> Name | None:
    """Whose words those of `Lee's letter` or `a Vexo spokesman` are."""
    lemma = sentence.lemmas[noun]
    if lemma not in WRITINGS and lemma not in SPOKESPEOPLE:
        return None
    for kid in sentence.kids[noun]:
        dep = sentence.deps[kid]
        name = sentence.name_at.get(
            sentence.kid(kid, "pobj") if sentence.lemmas[kid] in ("for", "from") else kid
        )
        writes = (
            name and name.type == "person" and lemma in WRITINGS and (dep != "compound" or lemma == "report")
        )
        if name and dep in ("poss", "compound", "prep") and (writes or name.type == "organization"):
            return name
    return None


def _tag_after(analysis: Analysis, last: int) -> Argument | None:
    """`"...," Lee said`, `"...," said Lee`."""
    sentence = analysis.sentence
    after = last + 2
    if sentence.words[after : after + 1] == [","]:
        after += 1
    elif sentence.words[last - (sentence.words[last] in ("'", "’"))][-1] not in ",?!.":
        # With no comma, only a bare tag that ends the sentence.
        return _tag_by_order(analysis, after) if len(sentence.words) - after <= _LONGEST_BARE_TAG else None
    if named := _named_tag(analysis, after):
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


def _named_tag(analysis: Analysis, start: int) -> Argument | None:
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
    return analysis.named.get(person.head) if speaks else None


def _tag_by_order(analysis: Analysis, start: int) -> Argument | None:
    """A tag that the parser missed, as it may after a long quotation: `Lee said`, `said he`."""
    sentence = analysis.sentence
    tokens = range(start, min(start + 2, len(sentence.words)))
    pronoun = next((token for token in tokens if sentence.tags[token] == "PRP"), None)
    if pronoun is not None and any(sentence.lemmas[token] in _TAGGING for token in tokens):
        return analysis.named.get(pronoun)
    return _named_tag(analysis, start)


def _later_tag(analysis: Analysis, last: int) -> Argument | None:
    """`"We have seen no sign" of it, Lee said`."""
    sentence = analysis.sentence
    for verb, clause in sorted(analysis.clauses.items()):
        reports = sentence.lemmas[verb] in QUOTING and clause.link in ("ROOT", "parataxis")
        if reports and last < min(verb, clause.subject) and verb not in analysis.in_quotes:
            tag = min(clause.first, sentence.first(clause.subject))
            return _subject(analysis, clause) if sentence.words[tag - 1] == "," else None
    return None


def _signature(analysis: Analysis, dash: int) -> Argument | None:
    """`"..." - Senator Ann Lee`."""
    sentence = analysis.sentence
    if _DASHES.isdisjoint(sentence.words[dash : dash + 1]) or not _FINITE.isdisjoint(sentence.tags[dash:]):
        return None
    person = next((name for name in sentence.names if name.first > dash and name.type == "person"), None)
    return analysis.named.get(person.head) if person else None


def _split_tag(analysis: Analysis) -> Argument | None:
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


def _lead_in(analysis: Analysis, first: int) -> Argument | None:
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
        return analysis.named[clause.speaker] if clause.speaker >= 0 else _subject(analysis, clause)
    if sentence.words[last] != ":":
        return None
    if before and analysis.named.get(before[-1].subject, UNKNOWN).type == "person":
        return _subject(analysis, before[-1])
    name = sentence.name_at.get(last - 1)
    if name and name.type == "person" and not any(verb < first for verb in analysis.clauses):
        return analysis.named.get(name.head)
    return _introduced(analysis)


def _main_clause(analysis: Analysis) -> Clause | None:
    return next((clause for clause in analysis.clauses.values() if clause.link == "ROOT"), None)


def _introduced(analysis: Analysis) -> Argument | None:
    """Who speaks in a sentence that leads up to a quotation: `Lee defended the plan.`"""
    main = _main_clause(analysis)
    speaker = _subject(analysis, main) if main else None
    if main is None or speaker is None:
        return None
    speaks = analysis.sentence.lemmas[main.verb] in QUOTING
    deps = analysis.sentence.deps
    people = {
        name.text for name in analysis.sentence.names if name.type == "person" and deps[name.head] != "poss"
    }
    alone = people <= {speaker.name} or ":" in analysis.sentence.words
    return speaker if speaks or (speaker.type == "person" and speaker.name and alone) else None
