"""The rows that one text gives to each of the extractor's tables."""

from collections.abc import Iterator
from typing import Any

from relgrams.extraction.analysis import Analysis, analyse
from relgrams.extraction.names import Name, name_rows
from relgrams.extraction.paths import name_pairs
from relgrams.extraction.quotations import find_quotations
from relgrams.extraction.rows import clause_rows, quotation_rows
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.speakers import attribute
from relgrams.schemas.extraction import CLAUSES, NAME_PAIRS, QUOTATIONS
from relgrams.schemas.names import TEXT_NAMES

Row = tuple[Any, ...]

TABLES = (CLAUSES, TEXT_NAMES, NAME_PAIRS, QUOTATIONS)


def document_rows(text_id: str, sentences: list[Sentence]) -> dict[str, list[Row]]:
    """The rows of each of `TABLES`, with their values in the declared order of the columns."""
    marked = list(find_quotations(sentences))
    analyses = analyse(sentences, marked)
    quotations = attribute(analyses, marked)
    return {
        CLAUSES.name: [row for analysis in analyses for row in clause_rows(text_id, analysis)],
        TEXT_NAMES.name: name_rows(text_id, sentences),
        QUOTATIONS.name: list(quotation_rows(text_id, sentences, quotations)),
        NAME_PAIRS.name: [row for analysis in analyses for row in _pair_rows(text_id, analysis)],
    }


def _name_span(sentence: Sentence, name: Name) -> tuple[int, int]:
    """Its own tokens and no more: a quotation mark that `points` would add may belong to the next name."""
    end = sentence.ends[name.last]
    return sentence.start + sentence.offsets[name.first], sentence.start + end


def _quoted(analysis: Analysis, name: Name) -> str | None:
    return next(
        (speaker.head for (first, last), speaker in analysis.quoted if first <= name.head <= last), None
    )


def _pair_rows(text_id: str, analysis: Analysis) -> Iterator[Row]:
    sentence = analysis.sentence
    if sentence.dateline:
        return
    for number, pair in enumerate(name_pairs(sentence, analysis.clauses, analysis.apposed)):
        earlier, later = pair.earlier, pair.later
        yield (
            text_id, sentence.sentence_no, number, earlier.text, pair.path, later.text, earlier.type, later.type,
            *_name_span(sentence, earlier), *_name_span(sentence, later),
            pair.negated, pair.hedged, analysis.named[pair.speaker].head or _quoted(analysis, earlier),
        )  # fmt: skip
