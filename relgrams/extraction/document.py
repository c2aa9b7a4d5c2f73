"""The rows that one text gives to each of the extractor's tables."""

from typing import Any

from relgrams.extraction.analysis import analyse
from relgrams.extraction.names import name_rows
from relgrams.extraction.propositions.rows import proposition_rows
from relgrams.extraction.quotations import find_quotations
from relgrams.extraction.rows import clause_rows, quotation_rows
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.speaker_choice import SpeakerChoice
from relgrams.extraction.speakers import attribute
from relgrams.schemas.extraction import CLAUSES, QUOTATIONS
from relgrams.schemas.names import TEXT_NAMES
from relgrams.schemas.propositions import PROPOSITIONS

Row = tuple[Any, ...]

TABLES = (CLAUSES, TEXT_NAMES, PROPOSITIONS, QUOTATIONS)


def document_rows(text_id: str, sentences: list[Sentence]) -> dict[str, list[Row]]:
    """The rows of each of `TABLES`, with their values in the declared order of the columns."""
    marked = list(find_quotations(sentences))
    analyses = analyse(sentences, marked)
    quotations = attribute(analyses, marked, SpeakerChoice(analyses))
    return {
        CLAUSES.name: [row for analysis in analyses for row in clause_rows(text_id, analysis)],
        TEXT_NAMES.name: name_rows(text_id, sentences),
        QUOTATIONS.name: list(quotation_rows(text_id, sentences, quotations)),
        PROPOSITIONS.name: [row for analysis in analyses for row in proposition_rows(text_id, analysis)],
    }
