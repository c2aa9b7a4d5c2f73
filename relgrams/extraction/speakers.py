"""Who speaks each quotation. A speaker that is in doubt is left unknown."""

from dataclasses import replace

from relgrams.english.lexicon import SPOKESPEOPLE, WRITINGS
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.name import Name
from relgrams.extraction.quotations import Quotation, TokenAt, ends_sentence, opens_sentence
from relgrams.extraction.referents import Argument
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.speaker_choice import SpeakerChoice
from relgrams.extraction.speech_tags import FINITE, find_tag

UNKNOWN = Argument("unknown", "", None, None, None)
FEWEST_WORDS = 3
"""Of a quotation that is a clause. Shorter ones are mostly scare quotes and titles."""

_FIRST_PERSON = word_set("i me my myself")


def attribute(
    analyses: list[Analysis], marked: list[Quotation], choice: SpeakerChoice
) -> list[tuple[Quotation, Argument]]:
    """Each quotation of a text with its speaker, who is also noted in the `quoted` of its sentences."""
    sentences = [analysis.sentence for analysis in analyses]
    found: list[tuple[Quotation, Argument]] = []
    for quotation in marked:
        sentence = sentences[quotation.first.sentence]
        if quotation.first.token in sentence.furniture or not _is_utterance(sentences, quotation):
            continue
        tag = find_tag(analyses, quotation)
        if tag is None and found and _continues(sentences, quotation, found[-1][0]):
            speaker = found[-1][1]
        else:
            speaker = _speaker(analyses, quotation, tag, choice)
        if speaker.name or _is_set_apart(sentence, quotation.first.token, tagged=speaker is not UNKNOWN):
            found.append((quotation, speaker))
            for index, span in quotation.stretches(sentences):
                _note(analyses[index], span, speaker)
    return found


def _speaker(
    analyses: list[Analysis], quotation: Quotation, tag: TokenAt | None, choice: SpeakerChoice
) -> Argument:
    """Whom the tag names, or else the model's choice, or else the tag's own words."""
    written = UNKNOWN
    if tag:
        analysis = analyses[tag.sentence]
        written = analysis.named[tag.token]
        if written.name:
            return written
        if owner := _owner(analysis.sentence, tag.token):
            return replace(written, name=owner.text, link="description")
    if chosen := choice.choose(quotation, tag):
        name, probability = chosen
        return Argument(
            name.text.lower(), name.text, name.type, "name", None, name.text, "speaker", probability
        )
    return written


def _continues(sentences: list[Sentence], quotation: Quotation, previous: Quotation) -> bool:
    """`"A," Lee said, "B."` and `"A," Lee said. "B."` have one speaker."""
    gap = quotation.first.sentence - previous.last.sentence
    opening, closing = sentences[quotation.first.sentence], sentences[quotation.last.sentence]
    alone = opens_sentence(opening, quotation.first.token) and (
        ends_sentence(closing, quotation.last.token) or closing.words[quotation.last.token] == "."
    )
    return gap == 0 or (gap == 1 and alone)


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
        and not FINITE.isdisjoint(sentence.tags[token : last + 1])
        for token in tokens
    )


def _is_set_apart(sentence: Sentence, first: int, *, tagged: bool) -> bool:
    """Words that nobody is named for must stand as a sentence does. Others are slogans, sayings and scraps."""
    introduced = opens_sentence(sentence, first) or not {":", ","}.isdisjoint(
        sentence.words[first - 3 : first]
    )
    return (introduced or tagged) and (sentence.words[first][0].isupper() or (introduced and tagged))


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
