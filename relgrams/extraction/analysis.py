"""The rules, applied to the sentences of one text in order."""

from dataclasses import dataclass

from relgrams.extraction.appositions import appositions, noun_triples
from relgrams.extraction.clauses import Clause, find_clauses
from relgrams.extraction.dated import dated_triples
from relgrams.extraction.furniture import mark_furniture
from relgrams.extraction.members import member_triples
from relgrams.extraction.names import mark_names
from relgrams.extraction.nominals import nominal_triples
from relgrams.extraction.quotations import Quotation, quoted_tokens
from relgrams.extraction.referents import NO_ARGUMENT, Argument, Referents
from relgrams.extraction.repairs import repair
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import mark_stances
from relgrams.extraction.times import mark_times
from relgrams.extraction.triples import Triple
from relgrams.extraction.verbs import clause_triples


@dataclass(slots=True)
class Analysis:
    """What the rules found in one sentence."""

    sentence: Sentence
    clauses: dict[int, Clause]
    """The clause of each verb."""
    apposed: list[tuple[int, int]]
    """Each (thing, description) that stand side by side."""
    triples: list[Triple]
    written: dict[int, Argument]
    """The argument that each token heads, for each argument, speaker and pronoun, and for -1."""
    named: dict[int, Argument]
    """The same, but with the name for a noun that has one apposed: `the mayor, Ann Lee, resigned`."""
    in_quotes: set[int]
    """The tokens between quotation marks."""
    quoted: list[tuple[Span, Argument]]
    """The stretches that lie in a quotation, each with its speaker. `speakers.attribute` fills this in."""

    def speaker_of(self, clause: Clause | None) -> Argument:
        """Who says a clause; `NO_ARGUMENT` if the article does."""
        own = self.named[clause.speaker] if clause else NO_ARGUMENT
        reported = clause and clause.speaker in self.in_quotes and own.head not in ("i", "we")
        if own.name or reported or not self.quoted:
            return own
        token = clause.verb if clause else len(self.sentence.words) // 2
        quoted = (speaker for (first, last), speaker in self.quoted if first <= token <= last)
        return next((speaker for speaker in quoted if speaker.name or own.head in ("", "i", "we")), own)


def analyse(sentences: list[Sentence], quotations: list[Quotation]) -> list[Analysis]:
    """The analysis of each sentence of one text."""
    mark_furniture(sentences)
    mark_names(sentences)
    referents = Referents()
    quoted = quoted_tokens(sentences, quotations)
    return [_analyse_sentence(*each, referents) for each in zip(sentences, quoted, strict=True)]


def _analyse_sentence(sentence: Sentence, in_quotes: set[int], referents: Referents) -> Analysis:
    if sentence.dateline:
        return Analysis(sentence, {}, [], [], {-1: NO_ARGUMENT}, {-1: NO_ARGUMENT}, in_quotes, [])
    repair(sentence)
    clauses = find_clauses(sentence)
    mark_stances(sentence, clauses)
    mark_times(sentence, clauses)
    apposed = appositions(sentence)
    triples = noun_triples(sentence, apposed, clauses) + nominal_triples(sentence, clauses)
    for clause in clauses.values():
        triples += clause_triples(sentence, clause)
    triples += member_triples(sentence, triples)
    triples += dated_triples(sentence, clauses, triples)

    tokens = {token for clause in clauses.values() for token in (clause.speaker, clause.subject)}
    for triple in triples:
        tokens.update((triple.arg1, triple.arg2, triple.object))
    tokens.update(token for token, tag in enumerate(sentence.tags) if tag in ("PRP", "PRP$"))
    tokens.update(name.head for name in sentence.names if name.type == "person")
    tokens.discard(-1)
    written = named = referents.resolve(sentence, tokens, apposed, in_quotes)
    written[-1] = NO_ARGUMENT
    if apposed:
        named = written | {
            description: written[thing]
            for thing, description in apposed
            if thing in written and written[thing].kind == "name"
        }
    # Stray symbols that the parser took for nouns have no head.
    triples = [
        each for each in triples if written[each.arg1].head and (each.arg2 == -1 or written[each.arg2].head)
    ]
    if sentence.furniture:
        triples = [
            each for each in triples if sentence.furniture.isdisjoint((each.arg1, each.trigger, each.arg2))
        ]
    if len(triples) > 1:
        triples.sort(key=_place)
        _demote_repeats(triples, written)
    return Analysis(sentence, clauses, apposed, triples, written, named, in_quotes, [])


def _demote_repeats(triples: list[Triple], arguments: dict[int, Argument]) -> None:
    """`Sells red cars and blue cars` counts (sell; car) once."""
    seen = set()
    for triple in triples:
        if triple.core:
            parts = (
                arguments[triple.arg1].head,
                triple.relation,
                arguments[triple.arg2].head,
                triple.negated,
            )
            triple.core = parts not in seen
            seen.add(parts)


def _place(triple: Triple) -> int:
    """Tuples are in the order of their verbs."""
    if triple.pattern in ("apposition", "title", "role"):
        return max(triple.arg1, triple.arg2)
    return triple.trigger
