"""Dependency paths between names, in the notation of Yao et al. (2011): `<-nsubj<-own->dobj->`.

Paths that say the same are made the same: a conjunct or an apposed name takes the place of the word that it
hangs from, a verb with no subject of its own gets the one that it is understood to have, and a word keeps its
particle or fixed compound.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from relgrams.english.lexicon import COMMENTING, LESSER_CAPITALS, PAST_HOLDERS, word_set
from relgrams.english.nouns import class_of
from relgrams.extraction.appositions import appositions, enclosing_clause, is_doubted, title_of
from relgrams.extraction.clauses import Clause, find_clauses
from relgrams.extraction.doubts import MODIFIERS, OF_DEPARTMENTS, Step, is_misattached, is_miscast, is_whole
from relgrams.extraction.heads import common_head, is_time, of_object
from relgrams.extraction.names import Name, add_name
from relgrams.extraction.repairs import repair
from relgrams.extraction.sentence import PARSE_COLUMNS, Sentence
from relgrams.extraction.stance import is_denied

MOST_STEPS = 5
"""`<-nsubj<-be->attr->director->prep->of->pobj->` has four. Longer paths hardly ever recur."""
MOST_WORDS = 2
"""Nouns and verbs on a path, other than `be`."""
MOST_NAMES = 24
"""A sentence with more names is a table or a list of results, and gives no pairs."""

_FALSE_APPOSITION = "false appos"
_PREPOSITIONS = ("prep", "agent", "dative")
# A path that takes one of these steps joins two statements or two items, and relates nothing.
_BARRIERS = {_FALSE_APPOSITION} | word_set(
    "conj ccomp advcl parataxis dep npadvmod punct intj csubj meta nummod advmod"
)
_SUBJECTS = ("nsubj", "nsubjpass")


@dataclass(slots=True)
class Pair:
    earlier: Name
    later: Name
    path: str
    negated: bool
    hedged: bool
    speaker: int


def name_pairs(
    sentence: Sentence, clauses: dict[int, Clause], apposed: list[tuple[int, int]]
) -> Iterator[Pair]:
    """The pairs of names whose path can state a relation."""
    names = [name for name in sentence.names if name.tagged and is_whole(sentence, name)]
    if not 2 <= len(names) <= MOST_NAMES:
        return
    tree = _Tree(sentence, clauses, apposed)
    climbs = [tree.climb(name, MOST_STEPS) for name in names]
    for (earlier, left), (later, right) in combinations(zip(names, climbs, strict=True), 2):
        if earlier.text == later.text:
            continue
        if path := tree.based(earlier, later):
            yield Pair(earlier, later, path, *tree.stance(earlier, [], []))
            continue
        for up, down in tree.routes(earlier, left, later, right):
            if _relates(sentence, earlier, later, up, down):
                yield Pair(earlier, later, tree.write(up, down), *tree.stance(earlier, up, down))
                break


def path_between(parse: Mapping[str, Any], first: tuple[int, int], second: tuple[int, int]) -> str | None:
    """The path from the earlier to the later of two spans of a row of `parses`, however long it is.

    The spans are code points of the document's text. None if they overlap, or either misses the sentence.
    """
    sentence = Sentence(
        *(
            parse[column].copy() if isinstance(parse[column], list) else parse[column]
            for column in PARSE_COLUMNS
        )
    )
    for start, end in sorted((first, second)):
        tokens = [
            token
            for token, (offset, word) in enumerate(zip(sentence.offsets, sentence.words, strict=True))
            if start - len(word) < sentence.start + offset < end
        ]
        if not tokens or tokens[0] in sentence.name_at:
            return None
        tag = sentence.entities[tokens[-1]] if sentence.entities else "O"
        add_name(sentence, tokens[0], tokens[-1], tag[2:] or "other")
    earlier, later = sentence.names
    repair(sentence)
    tree = _Tree(sentence, find_clauses(sentence), appositions(sentence))
    left, right = (tree.climb(name, len(sentence.words)) for name in sentence.names)
    routes = list(tree.routes(earlier, left, later, right))
    best = next(
        (route for route in routes if _relates(sentence, earlier, later, *route)),
        routes[0] if routes else None,
    )
    return tree.write(*best) if best else None


def _relates(sentence: Sentence, earlier: Name, later: Name, up: list[Step], down: list[Step]) -> bool:
    steps = up + down
    if len(steps) == 1:
        # With no word between them: "Dayton, Ohio" and "Russia's Gazprom".
        address = earlier.type == later.type == "place" and not _in_list(sentence, earlier, later)
        return steps[0][0] == "poss" or (steps[0][0] in ("appos", _FALSE_APPOSITION) and address)
    if len(steps) > MOST_STEPS or any(dep in _BARRIERS for dep, _ in steps):
        return False
    words = {token for _, token in steps} - {earlier.head, later.head}
    if not all(_may_carry(sentence, token) for token in words):
        return False
    content = [
        token
        for token in words
        if sentence.deps[token] not in _PREPOSITIONS and sentence.lemmas[token] != "be"
    ]
    if len(content) > MOST_WORDS:
        return False
    for name, way in ((earlier, up), (later, down)):
        # "German Chancellor Merkel" relates Merkel to Germany; "Merkel met German voters" does not.
        if way and sentence.tags[name.head] == "JJ" and len(content) > 1:
            return False
        if is_miscast(sentence, name, words) or (way and is_misattached(sentence, name, way)):
            return False
    if not up or not down:
        return True
    sides = {up[-1][0], down[-1][0]}
    if sentence.tags[up[-1][1]][0] == "V":
        direct = len(content) == 1 and not sides.isdisjoint(("dobj", "agent"))
        return len(sides) == 2 and (direct or not sides.isdisjoint(_SUBJECTS))
    return sides == {"prep"} or (len(sides) == 2 and not sides.issubset(MODIFIERS) and "pobj" not in sides)


def _may_carry(sentence: Sentence, token: int) -> bool:
    """Whether a word can be part of a relation: it is no third name, date or symbol."""
    word = sentence.words[token].lower()
    name = sentence.name_at.get(token)
    return (
        word[0].isalpha()
        and word not in COMMENTING
        and not (name and (name.tagged or class_of(word) == "other"))
        and not is_time(sentence, token)
    )


def _in_list(sentence: Sentence, earlier: Name, later: Name) -> bool:
    """`France, Spain and Italy` is no address."""
    after = sentence.lemmas[later.last + 1 : later.last + 3]
    listed = after[:1] in (["and"], ["or"]) or (after[:1] == [","] and later.last + 2 in sentence.name_at)
    return listed or later.first != earlier.last + 2 or earlier.first - 2 in sentence.name_at


class _Tree:
    """The parse as paths see it."""

    def __init__(
        self, sentence: Sentence, clauses: dict[int, Clause], apposed: list[tuple[int, int]]
    ) -> None:
        self.sentence, self.clauses, self.apposed = sentence, clauses, apposed
        self.described = {thing: description for thing, description in apposed if description < thing}
        self.titles = {
            name.head: title for name in sentence.names if (title := title_of(sentence, name)) >= 0
        }
        self.understood: dict[int, list[Step]] = {}
        """For a subject, the other verbs that it is the subject of."""
        for clause in clauses.values():
            if clause.subject >= 0 and sentence.heads[clause.subject] != clause.verb:
                dep = "nsubjpass" if clause.passive else "nsubj"
                self.understood.setdefault(clause.subject, []).append((dep, clause.verb))

    def step(self, token: int) -> Step | None:
        sentence = self.sentence
        heads, deps = sentence.heads, sentence.deps
        while deps[token] == "conj" and token not in self.clauses and heads[token] not in self.clauses:
            token = heads[token]
        head, dep = heads[token], deps[token]
        if head == token:
            return None
        dep = "prep" if dep == "prt" else dep
        if dep == "appos" and (head, token) not in self.apposed and (token, head) not in self.apposed:
            dep = _FALSE_APPOSITION
        if (name := sentence.name_at.get(head)) and name.tagged:
            # In "German Chancellor Merkel", "German" belongs to the title, wherever the parser hung it.
            title = self.titles.get(name.head, -1)
            head = title if token < title else name.head
        return dep, head

    def climb(self, name: Name, most: int) -> list[list[Step]]:
        """The ways up from a name: through the parse, and to each verb that it is the understood subject of."""
        starts = [name.head]
        if name.head in self.described:
            starts.append(self.described[name.head])
        ways: list[list[Step]] = []
        for token in starts:
            way: list[Step] = []
            ways += [[step] for step in self.understood.get(token, ())]
            while len(way) < most and (step := self.step(token)):
                way.append(step)
                token = step[1]
            ways.append(way)
        return ways

    def routes(
        self, earlier: Name, left: list[list[Step]], later: Name, right: list[list[Step]]
    ) -> list[tuple[list[Step], list[Step]]]:
        """Each way of meeting, as the steps up from either name, shortest first."""
        found = []
        for up in left:
            depths = {token: depth for depth, (_, token) in enumerate(up, 1)}
            depths[earlier.head] = 0
            for down in right:
                if later.head in depths:
                    found.append((up[: depths[later.head]], down[:0]))
                    continue
                for depth, (_, token) in enumerate(down, 1):
                    if token in depths:
                        found.append((up[: depths[token]], down[:depth]))
                        break
        if len(found) > 1:
            found.sort(key=lambda route: (len(route[0]) + len(route[1]), not route[0]))
        return found

    def based(self, earlier: Name, later: Name) -> str | None:
        """The path of `Oslo-based Vexo` or `Vexo, an Oslo-based firm`: that of `Vexo, based in Oslo`."""
        sentence = self.sentence
        for place, thing, path in (
            (earlier, later, "<-pobj<-in<-prep<-base<-acl<-"),
            (later, earlier, "->acl->base->prep->in->pobj->"),
        ):
            if place.type == "place" and sentence.words[place.last + 1 : place.last + 3] == ["-", "based"]:
                noun = sentence.heads[place.last + 2]
                describes = (thing.head, noun) in self.apposed or self.titles.get(thing.head) == noun
                if describes or thing.first <= noun <= thing.last:
                    return path
        return None

    def write(self, up: list[Step], down: list[Step]) -> str:
        path = "".join(f"<-{dep}<-{self.word(token)}" for dep, token in (up if down else up[:-1]))
        if down:
            words = [self.word(token) for _, token in reversed(down[:-1])] + [""]
            path += "".join(f"->{dep}->{word}" for (dep, _), word in zip(reversed(down), words, strict=True))
        else:
            path += f"<-{up[-1][0]}<-"
        return path.replace(_FALSE_APPOSITION, "appos")

    def word(self, token: int) -> str:
        sentence = self.sentence
        lemmas = sentence.lemmas
        if token in self.clauses:
            particle = self.clauses[token].by_dep.get("prt", -1)
            return (
                f"{lemmas[token]}_{lemmas[particle]}"
                if particle >= 0 and not sentence.kids[particle]
                else lemmas[token]
            )
        if sentence.tags[token][0] != "N":
            return lemmas[token]
        word, kind = common_head(sentence, token)
        if word == "capital" and lemmas[token - 1] in LESSER_CAPITALS:
            word = f"{lemmas[token - 1]} {word}"
        if kind == "person":
            owner = sentence.heads[token] if token in self.titles.values() else token
            before = [kid for kid in sentence.kids[token] + sentence.kids[owner] if kid < token]
            if " " not in word and self.has_portfolio(token):
                word = f"{sentence.words[token - 1].lower()} {word}"
            elif word in OF_DEPARTMENTS and (department := self.department(token)) >= 0:
                word = f"{sentence.words[department].lower()} {word}"
            if any(lemmas[kid] in PAST_HOLDERS for kid in before):
                word = "former " + word
            word = word.replace("ex-", "former ").replace("vice-", "vice ")
        return word.replace(" ", "_")

    def has_portfolio(self, title: int) -> bool:
        """A `Russian opposition leader` does not lead Russia, but a `Labour party leader` leads Labour."""
        sentence, start = self.sentence, title
        while (
            start and start - 1 not in sentence.name_at and sentence.tags[start - 1] in ("NN", "NNS", "NNP")
        ):
            start -= 1
        name = sentence.name_at.get(start - 1 - (sentence.tags[start - 1] == "POS"))
        return start < title and name is not None and name.type in ("place", "person")

    def department(self, title: int) -> int:
        """What a `head of research at Vexo` or a `sales director` leads; −1 if it may be the whole."""
        sentence = self.sentence
        after = of_object(sentence, title)
        posts = (sentence.kid(kid, "pobj") for kid in sentence.kids[title] if sentence.lemmas[kid] != "of")
        employed = any(post in sentence.name_at for post in (*posts, sentence.kid(title, "poss")))
        if (
            after >= 0
            and employed
            and after not in sentence.name_at
            and class_of(sentence.lemmas[after]) != "organization"
        ):
            return after
        before = title - 1
        compound = before in sentence.kids[title] and sentence.tags[before] in ("NN", "NNS")
        whole = before in sentence.name_at or class_of(sentence.lemmas[before]) in ("person", "organization")
        return before if compound and not whole else -1

    def stance(self, earlier: Name, up: list[Step], down: list[Step]) -> tuple[bool, bool, int]:
        """That of the path's lowest verb; a path with no verb is taken for granted by whoever speaks."""
        sentence = self.sentence
        tokens = [token for _, token in down + up]
        nouns = [token for token in tokens if sentence.tags[token][0] == "N" and sentence.kids[token]]
        negated = any(is_denied(sentence, noun) for noun in nouns)
        hedged = any(is_doubted(sentence, noun) for noun in nouns)
        for token in tokens:
            if clause := self.clauses.get(token):
                return negated or clause.negated, hedged or clause.hedged, clause.speaker
        clause = enclosing_clause(sentence, earlier.head, self.clauses)
        return negated, hedged, clause.speaker if clause else -1
