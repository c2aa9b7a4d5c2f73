"""The antecedents of pronouns, where they are clear. A pronoun with two likely antecedents gets none."""

from collections import deque
from dataclasses import dataclass
from typing import Generic, TypeVar

from relgrams.extraction.lexicon import SAYING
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
"""The sentences searched for `he` and `she`, the pronoun's own included: a quotation often takes two."""

_SUBJECTS = ("nsubj", "nsubjpass")
_EMPTY_IT = frozenset({"be", "seem", "appear", "take", "rain", "snow", "turn", "become", "remain", "happen", "look", "matter", "feel", "sound", "mean", "come"})


@dataclass(slots=True)
class Mention(Generic[Thing]):
    thing: Thing
    referent: int
    pronoun: str
    """The pronoun that could stand for it; `person` for either `he` or `she`."""
    sentence: Sentence
    token: int

    @property
    def is_subject(self) -> bool:
        return self.sentence.deps[self.token] in _SUBJECTS

    @property
    def verb(self) -> int:
        return self.sentence.heads[self.token]

    @property
    def speaks(self) -> bool:
        return self.is_subject and self.sentence.lemmas[self.verb] in SAYING


class Recent(Generic[Thing]):
    """The mentions in the last few sentences."""

    def __init__(self) -> None:
        self._sentences: deque[list[Mention[Thing]]] = deque(maxlen=REACH)
        self._genders: dict[int, str] = {}

    def start_sentence(self) -> None:
        self._sentences.appendleft([])

    def add(self, mention: Mention[Thing]) -> None:
        if mention.pronoun in ("he", "she"):
            self._genders.setdefault(mention.referent, mention.pronoun)
        self._sentences[0].append(mention)

    def antecedent(self, sentence: Sentence, token: int, pronoun: str) -> Thing | None:
        """What the pronoun at `token` stands for. It then counts as a mention of that."""
        verb = sentence.heads[token]
        here = self._fitting(self._sentences[0], pronoun)
        if sentence.words[token].endswith(("self", "selves")):
            found = next((mention for mention in reversed(here) if mention.is_subject), None)
        else:
            # Nobody is the object of their own verb, and speakers do not name themselves.
            own = sentence.heads[verb] if sentence.deps[token] == "pobj" else verb
            quoted = sentence.lemmas[verb] in SAYING and 0 <= sentence.kid(verb, "ccomp") < token
            others = {mention.referent for mention in here if quoted or mention.verb == own}
            here = [mention for mention in here if mention.referent not in others]
            if pronoun in ("he", "she"):
                found = self._person(here, pronoun, others)
            elif pronoun == "it" and sentence.lemmas[verb] in _EMPTY_IT and not _follows_saying(sentence, token):
                found = None
            else:
                found = self._thing(here, pronoun, others, sentence.deps[token] in _SUBJECTS)
        if found is None:
            return None
        self.add(Mention(found.thing, found.referent, pronoun, sentence, token))
        return found.thing

    def _fitting(self, mentions: list[Mention[Thing]], pronoun: str) -> list[Mention[Thing]]:
        return [
            mention
            for mention in mentions
            if mention.pronoun == pronoun
            or (mention.pronoun == "person" and pronoun in ("he", "she") and self._genders.get(mention.referent, pronoun) == pronoun)
        ]

    def _person(self, here: list[Mention[Thing]], pronoun: str, others: set[int]) -> Mention[Thing] | None:
        subjects = [mention for mention in here if mention.is_subject]
        if subjects:
            return _only(subjects)
        for earlier in list(self._sentences)[1:]:
            fitting = [mention for mention in self._fitting(earlier, pronoun) if mention.referent not in others]
            if fitting:
                speakers = [mention for mention in fitting if mention.speaks]
                return _only(speakers or _prominent(fitting) + here)
        return _only(here)

    def _thing(self, here: list[Mention[Thing]], pronoun: str, others: set[int], subject: bool) -> Mention[Thing] | None:
        """`It` and `they` stand for a subject of this sentence or the last, if there is no rival."""
        if here:
            speakers = [mention for mention in here if mention.speaks]
            return _only(speakers if subject and speakers and here[-1].speaks else _prominent(here))
        if len(self._sentences) < 2 or not subject:
            return None
        fitting = [mention for mention in self._fitting(self._sentences[1], pronoun) if mention.referent not in others]
        main = [mention for mention in fitting if mention.is_subject]
        if main and (main[0].speaks or _only(_prominent(fitting))):
            return _only(main)
        return None


def _follows_saying(sentence: Sentence, token: int) -> bool:
    """`Said it is cutting` refers; `said it is hard to know` does not."""
    verb = sentence.heads[token]
    extraposed = any(sentence.deps[kid] in ("xcomp", "ccomp", "acomp", "attr") for kid in sentence.kids[verb])
    return token > 0 and sentence.lemmas[token - 1] in SAYING and not extraposed


def _prominent(mentions: list[Mention[Thing]]) -> list[Mention[Thing]]:
    """Subjects and direct objects, if there are any."""
    return [each for each in mentions if each.sentence.deps[each.token] in (*_SUBJECTS, "dobj")] or mentions


def _only(mentions: list[Mention[Thing]]) -> Mention[Thing] | None:
    """The first of these, if they are all of one thing."""
    if mentions and all(mention.referent == mentions[0].referent for mention in mentions):
        return mentions[0]
    return None
