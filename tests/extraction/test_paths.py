"""Dependency paths."""

from relgrams.extraction.paths import path_between
from tests.extraction.examples import parse


def test_the_path_between_given_spans_runs_from_the_earlier():
    row = parse("It rained. The old mill stands on the river.").row(1, named=True)
    assert path_between(row, (38, 43), (15, 23)) == "<-nsubj<-stand->prep->on->pobj->"
    assert path_between(row, (15, 23), (19, 30)) is None
    assert path_between(row, (0, 2), (15, 23)) is None
