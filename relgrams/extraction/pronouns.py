"""The antecedents of pronouns, where they are clear. A pronoun with two likely antecedents gets none."""

from collections import Counter, deque
from dataclasses import dataclass
from typing import Generic, TypeVar

from relgrams.english.lexicon import QUOTING, SAYING
from relgrams.english.words import word_set
from relgrams.extraction.resolution import Evidence
from relgrams.extraction.sentence import Sentence

Thing = TypeVar("Thing")

PRONOUNS = {
    form: forms[0]
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "hers", "herself"),
        ("it", "its", "itself"),
        ("they", "them", "their", "theirs", "themselves"),
        ("i", "me", "my", "mine", "myself"),
        ("we", "us", "our", "ours", "ourselves", "'s", "’s"),
        ("you", "your", "yours", "yourself", "yourselves"),
    )
    for form in forms
}
REACH = 4
"""The sentences searched for a pronoun's antecedent, its own included."""
SPEAKER_REACH = 8
"""The sentences, wholly quoted ones aside, after which `he said` no longer goes back to a person."""

_SUBJECTS = ("nsubj", "nsubjpass")
_EMPTY_IT = word_set(
    "be seem appear take rain snow turn become remain emerge follow help happen look matter feel sound mean come"
)


@dataclass(slots=True)
class Mention(Generic[Thing]):
    thing: Thing
    referent: int
    pronoun: str
    """The pronoun that could stand for it; `person` for either `he` or `she`."""
    acts: bool
    """Whether it is a person, an organization or a country."""
    sentence: Sentence
    token: int
    quoted: bool
    """Whether it lies in a quotation."""

    @property
    def is_subject(self) -> bool:
        return self.sentence.deps[self.token] in _SUBJECTS

    @property
    def is_object(self) -> bool:
        return self.sentence.deps[self.token] == "dobj" and self.sentence.lemmas[self.verb] != "tell"

    @property
    def verb(self) -> int:
        return self.sentence.heads[self.token]

    @property
    def speaks(self) -> bool:
        return self.acts and self.is_subject and self.sentence.lemmas[self.verb] in SAYING

    @property
    def leads(self) -> bool:
        """Whether it is the subject of the sentence's main verb."""
        return self.is_subject and self.sentence.deps[self.verb] == "ROOT"


def is_speaker(sentence: Sentence, token: int) -> bool:
    """Whether `token` is the subject of a main verb of speech."""
    verb = sentence.heads[token]
    lemma = sentence.lemmas[verb]
    reports = lemma in SAYING or (lemma in QUOTING and sentence.kid(verb, "ccomp") >= 0)
    return (
        sentence.deps[token] == "nsubj" and reports and sentence.deps[verb] in ("ROOT", "parataxis", "conj")
    )


class Recent(Generic[Thing]):
    """The mentions in the last few sentences."""

    def __init__(self) -> None:
        self._sentences: deque[list[Mention[Thing]]] = deque(maxlen=REACH)
        self._genders: dict[int, str] = {}
        self._counts: Counter[int] = Counter()
        """How often each person has been mentioned."""
        self._narrated = 0
        """The sentences so far that are not wholly quoted."""
        self._leading: deque[tuple[int, Mention[Thing]]] = deque(maxlen=SPEAKER_REACH)
        """The people who were the writer's main subjects or speakers, latest first, each with its `_narrated`."""

    def start_sentence(self, *, narrated: bool) -> None:
        self._sentences.appendleft([])
        self._narrated += narrated

    def add(self, mention: Mention[Thing]) -> None:
        if mention.pronoun in ("he", "she"):
            self._genders.setdefault(mention.referent, mention.pronoun)
        self._sentences[0].append(mention)
        personal = mention.pronoun in ("he", "she", "person")
        if personal:
            self._counts[mention.referent] += 1
        if personal and not mention.quoted and (mention.leads or mention.speaks):
            self._leading.appendleft((self._narrated, mention))

    def in_focus(self, sentence: Sentence, pronoun: str, reach: int) -> Mention[Thing] | None:
        """The person whom the writer last made a main subject, unless another was speaking just before."""
        found = [
            (self._narrated - place, mention)
            for place, mention in self._leading
            if self._narrated - place <= reach
            and (mention.sentence is not sentence or mention.speaks)
            and (pronoun == "person" or self._fitting([mention], pronoun))
        ]
        if not found:
            return None
        (age, last), *earlier = found
        interrupts = last.sentence.lemmas[last.verb] not in QUOTING and any(
            other.speaks and other.referent != last.referent and other_age <= age + 1
            for other_age, other in earlier
        )
        return None if interrupts else last

    def has_rival_since(self, person: Mention[Thing]) -> bool:
        """Whether another person was mentioned in that mention's sentence or a later one."""
        return any(
            mention.pronoun in ("he", "she", "person")
            and mention.referent != person.referent
            and mention.sentence.sentence_no >= person.sentence.sentence_no
            for mentions in self._sentences
            for mention in mentions
        )

    def antecedent(
        self, sentence: Sentence, token: int, pronoun: str, *, quoted: bool
    ) -> Mention[Thing] | None:
        """The mention that the pronoun at `token` goes back to."""
        if sentence.words[token].endswith(("self", "selves")):
            here = self._fitting(self._sentences[0], pronoun)
            found = next((mention for mention in reversed(here) if mention.is_subject), None)
        elif _precedes_its_name(sentence, token) or (pronoun == "it" and _may_be_empty(sentence, token)):
            found = None
        elif pronoun in ("he", "she") and not quoted and is_speaker(sentence, token):
            found = self.in_focus(sentence, pronoun, SPEAKER_REACH) or self._nearest(
                sentence, token, pronoun, quoted=False
            )
        else:
            found = self._nearest(sentence, token, pronoun, quoted=quoted)
        return found

    def evidence(self, pronoun: Mention[Thing], antecedent: Mention[Thing]) -> Evidence:
        """What bears on whether a pronoun, which is not yet added, has the right antecedent."""
        sentence, token = pronoun.sentence, pronoun.token
        back = sentence.sentence_no - antecedent.sentence.sentence_no
        rivals = [
            (age, mention)
            for age, mentions in enumerate(self._sentences)
            for mention in self._fitting(mentions, pronoun.pronoun)
            if mention.referent != antecedent.referent
            and mention.acts
            and not (age == 0 and mention.verb == pronoun.verb)
        ]
        personal = pronoun.pronoun in ("he", "she")
        unknown = personal and antecedent.referent not in self._genders
        if personal and not pronoun.quoted and is_speaker(sentence, token):
            signs = {
                "the main person": 2 * self._counts[antecedent.referent] > self._counts.total(),
                "after a speaker": antecedent.speaks,
                "she, of unknown gender": unknown and pronoun.pronoun == "she",
                "rival subject since": any(
                    age <= back and each.is_subject and not each.quoted for age, each in rivals
                ),
            }
            return ("he or she", "speaker", *(sign for sign, holds in signs.items() if holds))
        signs = {
            "quoted": pronoun.quoted,
            "speaker": is_speaker(sentence, token),
            "possessive": sentence.tags[token] == "PRP$",
            "object": sentence.tags[token] != "PRP$" and not pronoun.is_subject,
            "after a subject": antecedent.is_subject,
            "after a pronoun": antecedent.sentence.tags[antecedent.token][:3] == "PRP",
            "out of its quotation": pronoun.quoted != antecedent.quoted,
            "gender unknown": unknown,
            "she, of unknown gender": unknown and pronoun.pronoun == "she",
            "the main person": personal and 2 * self._counts[antecedent.referent] > self._counts.total(),
            "rival since": any(age <= back for age, _ in rivals),
            "rival": bool(rivals),
            "rival subject": any(mention.is_subject for _, mention in rivals),
            "furniture": bool(sentence.furniture or antecedent.sentence.furniture),
        }
        kind = "he or she" if personal else pronoun.pronoun
        return (kind, f"{min(back, 3)} back", *(sign for sign, holds in signs.items() if holds))

    def _nearest(
        self, sentence: Sentence, token: int, pronoun: str, *, quoted: bool
    ) -> Mention[Thing] | None:
        """The one who stands out among those that the pronoun could stand for."""
        verb = sentence.heads[token]
        own = sentence.heads[verb] if sentence.deps[token] == "pobj" else verb
        speaks = is_speaker(sentence, token)
        # Nobody is the object of their own verb, and speakers do not call themselves "he".
        others = {mention.referent for mention in self._sentences[0] if mention.verb == own}
        if quoted:
            if self._leading and self._leading[0][1].speaks:
                others.add(self._leading[0][1].referent)
            others.update(each.referent for each in self._sentences[0] if each.speaks and not each.quoted)
        history = [
            [
                mention
                for mention in self._fitting(mentions, pronoun)
                if mention.referent not in others and (quoted or not mention.quoted)
            ]
            for mentions in self._sentences
        ]
        if pronoun in ("he", "she"):
            # A quotation was spoken elsewhere, so only what stands right before it is a guide.
            return _person(history[:2] if quoted else history)
        if pronoun == "it" and sentence.deps[token] not in _SUBJECTS and sentence.tags[token] != "PRP$":
            return None
        if speaks and not quoted and (speakers := next(filter(None, map(_speakers, history)), None)):
            return _only(speakers)
        return _group_or_thing(history, sentence.deps[token] in _SUBJECTS, main=_is_main(sentence, token))

    def _fitting(self, mentions: list[Mention[Thing]], pronoun: str) -> list[Mention[Thing]]:
        return [
            mention
            for mention in mentions
            if mention.pronoun == pronoun
            or (
                mention.pronoun == "person"
                and pronoun in ("he", "she")
                and self._genders.get(mention.referent, pronoun) == pronoun
            )
        ]


def _person(history: list[list[Mention[Thing]]]) -> Mention[Thing] | None:
    """The one subject earlier in the sentence, or else the one who stands out in the last that has anyone."""
    here, *earlier = history
    subjects = [mention for mention in here if mention.is_subject]
    if subjects:
        # "Lee would not pardon Diaz until he ..." may be either.
        return _only(subjects + [each for each in here if each.token > subjects[-1].token and each.is_object])
    return _only(_prominent(next(filter(None, earlier), [])) + here)


def _group_or_thing(
    history: list[list[Mention[Thing]]], subject: bool, *, main: bool
) -> Mention[Thing] | None:
    """A subject of this sentence or the last that has no rival.

    It must be people or an organization, unless the pronoun opens a sentence and the last held nothing else
    that fits: of other matches with things, about half were wrong.
    """
    here, last = history[0], history[1] if len(history) > 1 else []
    if here and here[-1].speaks and subject:
        return here[-1]
    if not here and not main:
        return None
    candidates = here or last
    found = _only([mention for mention in candidates if mention.acts] or (candidates if main else []))
    rivals = [
        mention for mention in candidates if mention.is_subject or (mention.pronoun == "it" and not subject)
    ]
    return found if found and found.is_subject and _only(rivals) else None


def _is_main(sentence: Sentence, token: int) -> bool:
    """Whether a pronoun opens its sentence as a subject, perhaps after `But`."""
    return token <= 1 and sentence.deps[token] in _SUBJECTS


def _precedes_its_name(sentence: Sentence, token: int) -> bool:
    """`Although she was rich, Vanderbilt worked`, `At her home, Lee said`: what came before is no guide."""
    heads, top = sentence.heads, token
    while heads[heads[top]] != heads[top]:
        top = heads[top]
    subject = sentence.kid(sentence.heads[top], "nsubj")
    return sentence.deps[top] in ("advcl", "prep") and token < subject and subject in sentence.name_at


def _may_be_empty(sentence: Sentence, token: int) -> bool:
    """`It is hard to know` and `it seems` stand for nothing."""
    verb = sentence.heads[token]
    return sentence.lemmas[verb] in _EMPTY_IT and sentence.deps[token] in _SUBJECTS


def _speakers(mentions: list[Mention[Thing]]) -> list[Mention[Thing]]:
    return [mention for mention in mentions if mention.speaks]


def _prominent(mentions: list[Mention[Thing]]) -> list[Mention[Thing]]:
    """Subjects and direct objects, if there are any outside relative clauses."""
    prominent = [each for each in mentions if each.sentence.deps[each.token] in (*_SUBJECTS, "dobj")]
    return prominent if any(each.sentence.deps[each.verb] != "relcl" for each in prominent) else mentions


def _only(mentions: list[Mention[Thing]]) -> Mention[Thing] | None:
    """The first of these, if they are all of one thing."""
    if mentions and all(mention.referent == mentions[0].referent for mention in mentions):
        return mentions[0]
    return None
