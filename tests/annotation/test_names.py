"""Which words the tagger is shown, and how its answers reach the rest of the text."""

import pytest

from relgrams.annotation.labels import Entity
from relgrams.annotation.names import NameFinder
from relgrams.annotation.spans import joined
from tests.annotation.annotating import names, parse


def test_a_name_is_tagged_once_and_its_type_and_score_reach_every_mention():
    shown = []

    def tagger(excerpts):
        shown.extend(excerpts)
        return [
            [Entity(words.index("Clara"), words.index("Voss") + 1, "person", 0.8)] for words, _ in excerpts
        ]

    parses = parse(
        "Police said that Voss had fled.\n\nThey charged Clara Voss.\n\nClara Voss is in Peru.\n\nIt rained."
    )
    found = NameFinder(tagger, exact=True, whole=False)(parses)
    assert shown == [(("They", "charged", "Clara", "Voss", "."), [2, 3])]
    assert names(found) == [("Voss", "person"), *[("Clara Voss", "person")] * 2, ("Peru", "place")]
    assert found["entity_scores"][2].to_list() == pytest.approx([0.8, 0.8, 0, 0, 1, 0])


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        (("Port Authority of", "organization"), ("New York", "place"), "organization"),
        (("Pulkovo", "place"), ("Observatory", "organization"), "organization"),
        (("Texas", "place"), ("Senate", "organization"), None),
        (("Russian", "other"), ("Foreign Ministry", "organization"), None),
    ],
)
def test_spans_that_touch_are_joined_if_they_are_parts_of_one_name(first, second, kind):
    words, middle = tuple(f"{first[0]} {second[0]}".split()), len(first[0].split())
    parts = [Entity(0, middle, first[1], 0.9), Entity(middle, len(words), second[1], 0.7)]
    assert joined(words, parts) == ([Entity(0, len(words), kind, 0.7)] if kind else parts)
