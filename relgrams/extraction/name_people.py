"""Whom each of an article's personal names stands for: `Khatib` for `Samir al-Khatib`, but not `Mrs Khatib`."""

from dataclasses import dataclass, field

from relgrams.english.folding import name_key
from relgrams.english.names import (
    HONORIFIC_GENDERS,
    gender_of,
    is_given_name,
    personal_words,
    split_generation,
)
from relgrams.english.nouns import is_region
from relgrams.english.proper import is_common, is_place_word
from relgrams.english.titles import BEFORE_NAMES, HONORIFICS
from relgrams.english.words import word_set
from relgrams.extraction.name import Name
from relgrams.extraction.sentence import Sentence

_REIGNING = word_set("pope king queen prince princess emperor")
"""Their holders go by a given name, so the title is a part of the full one."""
_SPOUSES = word_set("wife husband widow widower spouse marry couple mother father son daughter")
_RELATIVES = _SPOUSES | word_set("brother sister nephew niece uncle aunt cousin grandson granddaughter")
_HEADS_OF_STATE = word_set("president chancellor minister premier")
"""The news names these by their surnames alone, even in a story about a relative."""


@dataclass(slots=True)
class Mention:
    """A name that is, or may be, a person's."""

    name: Name
    order: int
    """Its place among the article's names; -1 in a headline, which introduces nobody."""
    words: list[str]
    generation: str
    sentence_no: int
    title: str
    """The title or honorific before it, in lower case and without a stop."""
    relative: Name | None
    """The `Tom Ray` of `Ray, the brother of Tom Ray`."""

    @property
    def gender(self) -> str | None:
        return HONORIFICS.get(self.title) or None


@dataclass(slots=True)
class Person:
    """The mentions of one full name and of those that only leave out a middle name."""

    mentions: list[Mention] = field(default_factory=list)
    gender: str | None = None

    @property
    def text(self) -> str:
        """`Robert Mugabe`, not `Robert Gabriel Mugabe`, if the article prefers it. An initial tells namesakes apart."""
        others = [mention.words for mention in self.mentions]
        sound = [mention for mention in self.mentions if not _has_stray_word(mention.words, others)]
        ends = (sound[0].words[0], sound[0].words[-1])
        forms = [each.name.text for each in sound if (each.words[0], each.words[-1]) == ends]
        return max(forms, key=lambda form: (forms.count(form), "." in form, -len(form), form))

    def has_title(self, title: str) -> bool:
        return any(mention.title == title for mention in self.mentions)


def _has_stray_word(words: list[str], others: list[list[str]]) -> bool:
    """A tagger may take in the first word of the caption or headline that follows a name."""
    return words[:-1] in others and len(words[-1]) > 3 and is_common(words[-1])


def link_people(sentences: list[Sentence]) -> None:
    """Give each name of a person the article's full name for them, and their gender."""
    mentions = _mentions(sentences)
    people = _people([each for each in mentions if each.name.type == "person" and len(each.words) > 1])
    if _SPOUSES.isdisjoint(lemma for sentence in sentences for lemma in sentence.lemmas):
        _trust_honorifics(people, mentions)
    for person in people:
        text = person.text
        for mention in person.mentions:
            mention.name.text, mention.name.gender = text, person.gender
    shorts: dict[tuple[str, ...], list[Mention]] = {}
    for mention in mentions:
        if mention.name.type != "person" or len(mention.words) == 1:
            shorts.setdefault((*mention.words, mention.generation), []).append(mention)
    for same in shorts.values():
        _link_short(same, people, {short[0] for short in shorts})


def _mentions(sentences: list[Sentence]) -> list[Mention]:
    mentions: list[Mention] = []
    for sentence in sentences:
        headline = sentence is sentences[0] and len(sentences) > 1 and sentence.words[-1][-1].isalnum()
        for name in sentence.names:
            if _is_address(sentence, name):
                name.type = "place"
                continue
            before = sentence.words[name.first - 1].lower().rstrip(".") if name.first else ""
            title = before if before in BEFORE_NAMES else ""
            words, generation = split_generation(personal_words(name_key(name.text)))
            if name.text[:3].lower() == "al-" and len(words) > 1:
                del words[0]  # "al-Khatib", unlike "Al Gore", is a surname
            if title == "mrs" and len(words) > 1 and gender_of(words[0]) == "he":
                name.text, name.gender = f"Mrs {name.text}", "she"  # a wife, by her husband's name
                continue
            if name.type == "person" and title in _REIGNING and len(words) == 1:
                name.text = f"{title.title()} {name.text}"
                words.insert(0, title)
            if name.type == "person" or (len(words) == 1 and not name.demonym and not name.text.isupper()):
                mentions.append(
                    Mention(
                        name,
                        -1 if headline else len(mentions),
                        words,
                        generation,
                        sentence.sentence_no,
                        title,
                        _relative(sentence, name),
                    )
                )
    return mentions


def _is_address(sentence: Sentence, name: Name) -> bool:
    """`In Clinton, Iowa`."""
    region = sentence.name_at.get(name.last + 2)
    if not region or name.first < name.last or sentence.words[name.last + 1] != ",":
        return False
    return sentence.lemma(name.first - 1) in ("in", "near", "outside") and is_region(region.text)


def _relative(sentence: Sentence, name: Name) -> Name | None:
    noun = sentence.kid(name.head, "appos")
    if sentence.lemma(noun) not in _RELATIVES:
        return None
    last = sentence.last(noun)
    return next(
        (each for each in sentence.names if name.last < each.first <= last and each.type == "person"), None
    )


def _people(mentions: list[Mention]) -> list[Person]:
    people: list[Person] = []
    for mention in sorted(mentions, key=lambda each: -len(each.words)):
        fuller = [person for person in people if _is_form_of(mention, person.mentions[0])]
        same = [person for person in fuller if any(each.words == mention.words for each in person.mentions)]
        # "John Adams and John Quincy Adams" are two people.
        beside = any(each.sentence_no == mention.sentence_no for person in fuller for each in person.mentions)
        found = same or ([] if beside and mention.words[0] == fuller[0].mentions[0].words[0] else fuller)
        if len(found) == 1:
            found[0].mentions.append(mention)
        else:
            people.append(Person([mention]))
    for person in people:
        addressed = next((mention.gender for mention in person.mentions if mention.gender), None)
        first = person.mentions[0].words[0]
        person.gender = addressed or _GENDER_OF_TITLE.get(first) or gender_of(first)
    return people


_GENDER_OF_TITLE = {title: "she" if title in ("queen", "princess") else "he" for title in _REIGNING}


def _trust_honorifics(people: list[Person], mentions: list[Mention]) -> None:
    """The lists mistake some given names. With no spouse in the story, a repeated `Mr Graham` is its only Graham."""
    for person in people:
        surname = person.mentions[0].words[-1]
        genders = [each.gender for each in mentions if each.gender and each.words[-1] == surname]
        alone = sum(other.mentions[0].words[-1] == surname for other in people) == 1
        if alone and len(genders) > 2 and len(set(genders)) == 1:
            person.gender = genders[0]


def _is_form_of(short: Mention, full: Mention) -> bool:
    """Whether `short` is `full` with some words left out. `George W. Bush` is not `George H. W. Bush`."""
    if short.generation != full.generation:
        return False
    if "".join(short.words) == "".join(full.words):
        return True
    if len(short.words) < len(full.words) and any(len(word) == 1 for word in short.words[1:]):
        return False
    if short.words[-1] != full.words[-1] and is_given_name(short.words[-1]):
        return False  # "Martin Luther" is not "Martin Luther King"
    rest = iter(full.words)
    return all(word in rest for word in short.words)


def _link_short(same: list[Mention], people: list[Person], alone: set[str]) -> None:
    """Link the mentions of one surname or given name. `alone` has the words that the article uses by themselves."""
    word, generation = same[0].words[0], same[0].generation
    bearers = [person for person in people if person.mentions[0].words[-1] == word]
    if generation:
        heirs = [person for person in people if person.mentions[0].generation == generation]
        bearers = [
            person for person in heirs if any(each.startswith(word) for each in person.mentions[0].words)
        ]
    elif not bearers and any(mention.name.type == "person" for mention in same):
        # "Xi Jinping" has its surname first, and "Alfredo Cristiani Burkard" second.
        bearers = [person for person in people if word in person.mentions[0].words[:-1]]
    elif bearers:
        # Beside "Tony Kim", "Kim" may be "Kim Jong Un", unless the article calls that one "Un".
        names = ((person, person.mentions[0].words) for person in people if person not in bearers)
        bearers += [person for person, words in names if words[0] == word and words[-1] not in alone]
    personal = [
        mention for mention in same if mention.name.type == "person" or _is_mistyped(mention, same, bearers)
    ]
    if not bearers:
        personal = [mention for mention in personal if mention.name.type == "person"]
    strangers = [person for person in bearers if _is_famous_namesake(personal, person)]
    genders = {mention.gender for mention in personal} | {person.gender for person in bearers}
    for mention in personal:
        name = mention.name
        if bearers:
            name.type = "person"
        if (person := _bearer(mention, bearers, genders)) and (
            person not in strangers or mention.gender == "she" == person.gender
        ):
            name.text, name.gender = person.text, person.gender or mention.gender
        elif mention.title in HONORIFIC_GENDERS and ({"he", "she"} <= genders or _is_wife(mention, same)):
            name.text, name.gender = f"{mention.title.title()} {name.text}", mention.gender
        else:
            name.gender = next(
                (each.gender for each in personal if each.gender and len(genders - {None}) == 1), None
            )


def _is_wife(mention: Mention, same: list[Mention]) -> bool:
    """`Mrs Frost` is not the `Governor Frost` of the same article."""
    return mention.gender == "she" and any(each.title and each.title not in HONORIFICS for each in same)


def _is_mistyped(mention: Mention, same: list[Mention], bearers: list[Person]) -> bool:
    """Taggers often mistype a bare surname, but `Washington` may be the city, and an early `Ford` the firm."""
    if is_place_word(mention.name.text):
        return False
    first = min((each.order for each in same if each.order >= 0), default=0)
    introduced = any(0 <= each.order < first for person in bearers for each in person.mentions)
    return introduced or len(same) < 3 or 4 * sum(each.name.type == "person" for each in same) >= len(same)


def _is_famous_namesake(mentions: list[Mention], person: Person) -> bool:
    """Whether the surname is used as if the reader knew it already, so that it may not be this person's at all."""
    introduced = min(mention.order for mention in person.mentions)
    return any(
        0 <= mention.order < introduced
        or (mention.title in _HEADS_OF_STATE and not person.has_title(mention.title))
        for mention in mentions
    )


def _bearer(mention: Mention, bearers: list[Person], genders: set[str | None]) -> Person | None:
    """The one person whom the honorific or title leaves."""
    if mention.relative:
        bearers = [each for each in bearers if each.text != mention.relative.text]
    if mention.gender:
        disputed = {"he", "she"} <= genders
        bearers = [each for each in bearers if each.gender == mention.gender or not (each.gender or disputed)]
    if len(bearers) > 1 and mention.title:
        bearers = [person for person in bearers if person.has_title(mention.title)]
    return bearers[0] if len(bearers) == 1 else None
