"""A tuple's confidence."""

from relgrams.extraction.readings import Reading
from relgrams.extraction.sentence import Sentence

_BY_RULE = {"further": 0.3, "fronted": 0.3, "role": 0.3, "active": 0.3, "bare": 0.5}


def confidences(sentence: Sentence, readings: list[Reading]) -> list[float]:
    return [_BY_RULE.get(reading.rule, 0.8) for reading in readings]
