"""Whether a clause is of the past, the present or the future."""

from relgrams.extraction.clauses import Clause
from relgrams.extraction.sentence import Sentence

_MODAL_SPELLINGS = {
    "wo": "will",
    "'ll": "will",
    "’ll": "will",
    "ll": "will",
    "ca": "can",
    "'d": "would",
    "’d": "would",
}
_AUXILIARIES = ("aux", "auxpass")


def mark_tense(sentence: Sentence, clause: Clause) -> None:
    """Set `tense` and `modal` on a clause whose stance is known, after the clause that it lies in."""
    tags, lemmas, governor = sentence.tags, sentence.lemmas, clause.governor
    auxiliaries = [kid for kid in sentence.kids[clause.verb] if sentence.deps[kid] in _AUXILIARIES]
    first = auxiliaries[0] if auxiliaries else clause.verb
    perfect = any(lemmas[auxiliary] == "have" for auxiliary in auxiliaries)
    if tags[first] == "MD":
        word = sentence.words[first].lower()
        clause.modal = _MODAL_SPELLINGS.get(word, word)
        clause.tense = _modal_tense(clause, perfect=perfect)
    elif perfect or tags[first] == "VBD":
        clause.tense = "past"
    elif tags[first] in ("VBZ", "VBP"):
        clause.tense = "present"
    elif governor and clause.link == "conj":
        clause.tense, clause.modal = governor.tense, governor.modal
    elif clause.hedge == "planned":
        clause.tense = "future"
    elif tags[first] == "VBN":
        clause.tense = "past"
    elif governor:
        clause.tense = governor.tense


def _modal_tense(clause: Clause, *, perfect: bool) -> str:
    if clause.modal in ("will", "shall"):
        return "future"
    if perfect or (clause.modal in ("could", "would") and clause.negated):
        return "past"  # "could not be reached on Tuesday"
    return "present" if clause.modal == "can" else "future"
