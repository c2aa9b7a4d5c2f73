"""The rules, applied to the sentences of one text in order."""

from dataclasses import dataclass

from relgrams.extraction.appositions import appositions, noun_triples
from relgrams.extraction.clauses import Clause, find_clauses
from relgrams.extraction.names import mark_names
from relgrams.extraction.nominals import nominal_triples
from relgrams.extraction.quotations import quoted_speakers
from relgrams.extraction.referents import NO_ARGUMENT, Argument, Referents
from relgrams.extraction.repairs import repair
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.stance import mark_stances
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
    quoted: Argument
    """The speaker of the quotation that the sentence lies in, if it names none itself."""

    def speaker_of(self, clause: Clause | None) -> Argument:
        """Who says a clause; `NO_ARGUMENT` if the article does."""
        return self.named[clause.speaker] if clause and clause.speaker >= 0 else self.quoted


def analyse(sentences: list[Sentence]) -> list[Analysis]:
    """The analysis of each sentence of one text."""
    mark_names(sentences)
    referents = Referents()
    analyses = [_analyse_sentence(sentence, referents) for sentence in sentences]
    speakers = [
        next((each.named[clause.speaker] for clause in each.clauses.values() if clause.speaker >= 0), None)
        for each in analyses
    ]
    by_head = {speaker.head: speaker for speaker in speakers if speaker}
    heads = [speaker.head if speaker else "" for speaker in speakers]
    for analysis, head in zip(
        analyses, quoted_speakers([each.text for each in sentences], heads), strict=True
    ):
        if head:
            analysis.quoted = by_head.get(head) or Argument(head, "", None, None, None)
    return analyses


def _analyse_sentence(sentence: Sentence, referents: Referents) -> Analysis:
    repair(sentence)
    clauses = find_clauses(sentence)
    mark_stances(sentence, clauses)
    apposed = appositions(sentence)
    triples = noun_triples(sentence, apposed, clauses) + nominal_triples(sentence, clauses)
    for clause in clauses.values():
        triples += clause_triples(sentence, clause)

    tokens = {clause.speaker for clause in clauses.values()}
    for triple in triples:
        tokens.update((triple.arg1, triple.arg2, triple.object))
    tokens.update(token for token, tag in enumerate(sentence.tags) if tag in ("PRP", "PRP$"))
    tokens.discard(-1)
    written = named = referents.resolve(sentence, tokens, apposed)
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
    if len(triples) > 1:
        triples.sort(key=_place)
        _demote_repeats(triples, written)
    return Analysis(sentence, clauses, apposed, triples, written, named, NO_ARGUMENT)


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
