"""What each argument of a document stands for: its head, its type, and which others are the same thing."""

import re
from dataclasses import dataclass, replace
from itertools import count

from relgrams.english.lexicon import GENDERS, NO_ONE, ORGANIZATIONS, PARTISANS
from relgrams.english.nouns import nouns
from relgrams.english.titles import TITLES
from relgrams.extraction import resolution
from relgrams.extraction.appositions import qualifier_of, title_of
from relgrams.extraction.descriptions import Choice, Descriptions
from relgrams.extraction.heads import common_head, content_head, of_object
from relgrams.extraction.name import Name
from relgrams.extraction.pronouns import PRONOUNS, Mention, Recent, is_speaker
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.triples import joint

_INDEFINITE = frozenset({"a", "an", "another", "other", "no", "any"})
_VAGUE = frozenset({"someone", "somebody", "anyone", "anybody", "everyone", "everybody", "nobody", "who"})
_VAGUE_THINGS = frozenset({"something", "anything", "everything", "one", "other"}) | NO_ONE
_EDGE_MARKS = re.compile(r"^\W+|\W+$")
DESCRIPTION_REACH = 3
"""The sentences, wholly quoted ones aside, after which `the minister` no longer goes back to a name."""
STATEMENT_REACH = 8
"""The sentences after which `the statement said` may be of another statement."""
_DESCRIBING_DEPS = frozenset({"attr", "appos", "compound", "nmod", "oprd"})
_VALUES = frozenset({"time", "number"})


@dataclass(slots=True)
class Argument:
    head: str
    phrase: str
    type: str | None
    kind: str | None
    referent: int | None
    name: str | None = None
    """The document's fullest form of the name that it is, or nearly surely stands for."""
    link: str | None = None
    """How it came by a `name` that is written elsewhere: as a `pronoun`, a `description` or a quoted `speaker`."""
    link_confidence: float = 1.0
    evidence: resolution.Evidence = ()

    def linked(self, link: str, evidence: resolution.Evidence) -> "Argument | None":
        """This name as a pronoun or description stands for it, if that is sure enough."""
        confidence = resolution.link_confidence(evidence)
        if not resolution.is_sure(link, evidence, confidence):
            return None
        return replace(self, link=link, link_confidence=confidence, evidence=evidence)


NO_ARGUMENT = Argument("", "", None, None, None)


def _acts(argument: Argument) -> bool:
    return argument.type in ("person", "organization") or (
        argument.type == "place" and argument.kind == "name"
    )


def _other_organization(sentence: Sentence, body: Argument, before: int) -> bool:
    """Whether the sentence names another organization than `body`, ahead of it and of the token `before`."""
    first = next((name for name in sentence.names if name.type == "organization"), None)
    return first is not None and first.text != body.name and first.first < before


def _is_epithet(sentence: Sentence, name: Name) -> bool:
    """`The Ohio Democrat said` describes a person, though the tagger takes it for a name."""
    noun = sentence.lemmas[name.last]
    return (
        sentence.tags[name.last] == "NNP"
        and sentence.lemmas[sentence.first(name.head)] == "the"
        and noun in PARTISANS
    )


def _qualified(sentence: Sentence, noun: int, head: str) -> str | None:
    """`former senator` is a description of its own. With any other qualifier, a title is not to be relied on."""
    qualifier = qualifier_of(sentence, noun)
    return f"former {head}" if qualifier == "former" else None if qualifier else head


class Referents:
    """The things that a document has spoken of so far. Give it the sentences in order."""

    def __init__(self) -> None:
        self._numbers = count()
        self._named: dict[str, Argument] = {}
        self._by_head: dict[str, int] = {}
        self._organization: Argument | None = None
        """The last to have been a subject, until another comes to the fore."""
        self._statement: tuple[int, str] | None = None
        """The sentence in which someone last spoke `in a statement`, and their name."""
        self._descriptions = Descriptions()
        self._quoted: set[int] = set()
        self._recent: Recent[Argument] = Recent()

    def resolve(
        self, sentence: Sentence, tokens: set[int], pairs: list[tuple[int, int]], quoted: set[int]
    ) -> dict[int, Argument]:
        """The argument that each of `tokens` heads, given the (thing, description) pairs and the quoted tokens."""
        self._recent.start_sentence(narrated=len(quoted) < len(sentence.words) - 2)
        self._quoted = quoted
        found: dict[int, Argument] = {}
        named_by = {description: thing for thing, description in pairs if thing in sentence.name_at}
        joined = [token for token in tokens if token < 0]
        for token in joined:
            tokens.update(sentence.conjuncts(joint(token)))
        tokens.update(name.head for name in sentence.names if name.type == "person")
        for token in sorted(tokens)[len(joined) :]:
            found[token] = self._argument(sentence, token, named_by.get(token, -1))
        for thing, description in pairs:
            if thing in found and description in found:
                self._equate(sentence, description, found[description], found[thing])
        for name in sentence.names:
            if name.type == "person" and (title := title_of(sentence, name)) in found:
                self._equate(sentence, title, found[title], found[name.head])
        for token in joined:
            found[token] = self._together(sentence, joint(token), found)
        self._remember_lists(sentence, found)
        if self._organization and _other_organization(sentence, self._organization, len(sentence.words)):
            self._organization = None
        if "statement" in sentence.lemmas:
            speakers = [found[token] for token in found if token >= 0 and is_speaker(sentence, token)]
            if not any(speaker.head == "statement" and speaker.name for speaker in speakers):
                makers = ((sentence.sentence_no, speaker.name) for speaker in speakers if speaker.name)
                self._statement = next(makers, None)
        return found

    def _together(self, sentence: Sentence, noun: int, found: dict[int, Argument]) -> Argument:
        """A noun and its conjuncts as one argument."""
        parts = [found[item] for item in sentence.conjuncts(noun) if item in found]
        head = " and ".join(part.head for part in parts)
        phrase = sentence.written(sentence.phrase(noun, joined=True))
        return Argument(head, phrase, parts[0].type, parts[0].kind, self._referent(head))

    def _remember_lists(self, sentence: Sentence, found: dict[int, Argument]) -> None:
        """`Lee and Diaz` can be a later `they`."""
        if "conj" not in sentence.deps:
            return
        for token, first in found.items():
            if token >= 0 and sentence.deps[token] != "conj" and sentence.kid(token, "conj") in found:
                both, acts = self._together(sentence, token, found), _acts(first)
                if first.head and both.referent is not None and first.kind != "value":
                    quoted = token in self._quoted
                    self._recent.add(Mention(both, both.referent, "they", acts, sentence, token, quoted))

    def name(self, sentence: Sentence, name: Name) -> Argument:
        argument = self._named.get(name.text)
        if argument is None:
            argument = Argument(
                name.text.lower().strip("<> "), name.text, name.type, "name", next(self._numbers), name.text
            )
            self._named[name.text] = argument
            if name.type == "other" and sentence.tags[name.head] in ("NNPS", "NNS"):
                # "Germans" and "Democrats" are people.
                people = (
                    name.text[:-1] in nouns().places or nouns().classes.get(argument.head[:-1]) == "person"
                )
                if people:
                    argument.head, argument.type = argument.head[:-1], "person"
        return argument

    def _equate(self, sentence: Sentence, noun: int, description: Argument, thing: Argument) -> None:
        if description.kind == "noun" and thing.referent is not None:
            description.referent = self._by_head[description.head] = thing.referent
            description.name, description.link, description.link_confidence = None, None, 1.0
            if thing.name and (head := _qualified(sentence, noun, description.head)):
                self._descriptions.add(thing.name, head)

    def _referent(self, head: str, *, new: bool = False) -> int:
        if new or head not in self._by_head:
            self._by_head[head] = next(self._numbers)
        return self._by_head[head]

    def _argument(self, sentence: Sentence, token: int, named: int) -> Argument:
        head = content_head(sentence, token)
        tag, lemma = sentence.tags[head], sentence.lemmas[head]
        if tag in ("PRP", "PRP$"):
            return self._pronoun(sentence, head)
        if lemma == "one" and sentence.lemmas[sentence.first(head)] == "no":
            lemma = "nobody"
        name = sentence.name_at.get(head)
        if name and name.type != "person" and _is_epithet(sentence, name):
            name = None
        if name and (tag[0] != "J" or name.last > name.first):
            argument = self.name(sentence, name)
            if argument.type == "organization" and sentence.deps[token] in ("nsubj", "nsubjpass"):
                self._organization = argument
        elif tag in ("DT", "WP", "WDT", "EX") or lemma in _VAGUE or lemma in _VAGUE_THINGS:
            return Argument(
                lemma, sentence.words[head], "person" if lemma in _VAGUE else "other", "pronoun", None
            )
        else:
            argument = self._common(sentence, token, head)
            if named < 0 and argument.kind == "noun" and (holder := self._holder(sentence, head, argument)):
                self._remember(sentence, token, head, holder, None)
                return replace(
                    holder, head=argument.head, phrase=argument.phrase, type=argument.type, kind="noun"
                )
            if named >= 0:
                name = sentence.name_at[named]
                self._remember(sentence, token, named, self.name(sentence, name), name)
                return argument
        self._remember(sentence, token, head, argument, name)
        return argument

    def _common(self, sentence: Sentence, token: int, head: int) -> Argument:
        lemma, kind = common_head(sentence, head)
        if not lemma.isalnum():
            lemma = _EDGE_MARKS.sub("", lemma)
        first = sentence.first(token)
        owner = of_object(sentence, head)
        last = (
            head
            if owner < head
            else max(owner, sentence.name_at[owner].last if owner in sentence.name_at else 0)
        )
        phrase = sentence.written((first, last))
        if kind in _VALUES or sentence.tags[head][0] != "N":
            return Argument(lemma, phrase, kind, "value", None)
        opening = sentence.lemmas[first]
        definite = opening == "the" and first + 1 == head and sentence.tags[head] == "NN"
        if (
            definite
            and lemma in ORGANIZATIONS
            and lemma not in self._by_head
            and self._organization is not None
        ):
            return Argument(lemma, phrase, kind, "noun", self._organization.referent)
        return Argument(lemma, phrase, kind, "noun", self._referent(lemma, new=opening in _INDEFINITE))

    def _holder(self, sentence: Sentence, noun: int, description: Argument) -> Argument | None:
        """The name that a description such as `the minister` nearly surely stands for."""
        if sentence.tags[noun] not in ("NN", "NNP") or sentence.deps[noun] in _DESCRIBING_DEPS:
            return None
        first, head = sentence.first(noun), description.head
        if sentence.lemmas[first] != "the":
            # "Unlike a president" speaks of nobody.
            acts = sentence.deps[noun] in ("nsubj", "nsubjpass") or head not in TITLES
            if sentence.lemmas[first] in _INDEFINITE and acts:
                self._descriptions.add_unnamed(head)
            return None
        speaks = is_speaker(sentence, noun)
        bare = first + 1 + head.count(" ") == noun and sentence.last(noun) == noun
        qualified = _qualified(sentence, noun, head)
        if noun in self._quoted or not (bare or speaks) or not qualified:
            return None
        choice = self._choice(sentence, noun, qualified, description.type == "person")
        if choice is None:
            return None
        signs = ("description speaks",) * speaks + ("description modified",) * (not bare)
        return self._named[choice.name].linked("description", (*choice.evidence, *signs))

    def _choice(self, sentence: Sentence, noun: int, head: str, personal: bool) -> Choice | None:
        speaks = is_speaker(sentence, noun)
        if head == "statement":
            if speaks and self._statement and sentence.sentence_no - self._statement[0] <= STATEMENT_REACH:
                return Choice(self._statement[1], ("statement",))
            return None
        if personal:
            focus = self._recent.in_focus(sentence, "person", DESCRIPTION_REACH)
            leads = sentence.deps[noun] == "nsubj" and sentence.deps[sentence.heads[noun]] == "ROOT"
            choice = self._descriptions.person(
                head, focus.thing.name if focus else None, speaks=speaks, acts=speaks or leads
            )
            if choice and focus and choice.name == focus.thing.name and self._recent.has_rival_since(focus):
                return Choice(choice.name, (*choice.evidence, "rival since"))
            return choice
        body = self._organization
        subject = body.name if body and not _other_organization(sentence, body, noun) else None
        if not subject and not speaks:
            return None
        named = [name for name, argument in self._named.items() if argument.type == "organization"]
        return self._descriptions.organization(head, subject, named, speaks=speaks)

    def _remember(
        self, sentence: Sentence, token: int, head: int, argument: Argument, name: Name | None
    ) -> None:
        """Make an argument a candidate for later pronouns."""
        dep = sentence.deps[token]
        if argument.referent is None or dep in _DESCRIBING_DEPS:
            return
        plural = sentence.tags[head] in ("NNS", "NNPS") and (name is None or name.type == "other")
        if plural:
            pronoun = "they"
        elif argument.type != "person":
            pronoun = "it"
        else:
            pronoun = (name.gender if name else GENDERS.get(argument.head)) or "person"
        quoted = token in self._quoted
        self._recent.add(
            Mention(argument, argument.referent, pronoun, _acts(argument), sentence, token, quoted)
        )

    def _pronoun(self, sentence: Sentence, token: int) -> Argument:
        word = sentence.words[token]
        pronoun = PRONOUNS.get(word.lower(), sentence.lemmas[token])
        if pronoun in ("i", "we", "you"):
            return Argument(pronoun, word, "person", "pronoun", self._referent(pronoun))
        quoted = token in self._quoted
        if antecedent := self._recent.antecedent(sentence, token, pronoun, quoted=quoted):
            mention = replace(antecedent, pronoun=pronoun, sentence=sentence, token=token, quoted=quoted)
            thing = antecedent.thing
            if (
                meant := thing.linked("pronoun", self._recent.evidence(mention, antecedent))
                if thing.name
                else thing
            ):
                self._recent.add(mention)
                return meant
        return Argument(pronoun, word, "person" if pronoun in ("he", "she") else "other", "pronoun", None)
