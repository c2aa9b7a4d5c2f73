"""One small release for the queries' tests: made-up news from two publishers, with a few articles written for them."""

import pytest

import relgrams
from tests import newsroom
from tests.running import run

SUMMIT = (
    "French President Ada Moreau met Ben Ortiz in Lyon on Monday. "
    'Moreau said that the pipeline was "a gift to the whole region". '
    "Ben Ortiz, the vice president of Peru, did not visit Chile. "
    "Ortiz may visit Bolivia next year. "
    "Vast Media bought Lumen Air for $38 million. "
    "Selim Doğançay founded Vast Media in 1998."
)
WRITTEN = [
    ("summit", "2024-03-05", "Herald", "World", SUMMIT),
    ("reprint", "2024-04-02", "Gazette", "World", SUMMIT),
    (
        "visit",
        "2024-03-12",
        "Herald",
        "World",
        "Ada Moreau, the president of France, visited Peru on Friday. Ada Moreau also visited Japan. "
        '"The pipeline will open in June," Moreau said.',
    ),
    (
        "mosul",
        "2024-03-20",
        "Courier",
        "World",
        "A bomb exploded near the market in Mosul on Tuesday. The blast killed 26 people in Mosul. "
        "Police arrested Omar Haddad in Baghdad on Wednesday. Iraq closed the bridge.",
    ),
    (
        "markup",
        "2024-03-21",
        "Courier",
        "Business",
        "Nora Quill, the chief executive of Norda Bank, resigned. "
        "Norda & Sons sued Vast Media in Lyon. The <b>ferry</b> \x1b[2J left the harbour at dawn. "
        "Luc Moreau, the former president of France, praised the plan.",
    ),
]


@pytest.fixture(scope="package")
def store(prefect, tmp_path_factory):
    folder = tmp_path_factory.mktemp("query")
    rows = [row | {"publisher": "Wire", "section": "Local"} for row in newsroom.articles(48)]
    rows += [
        {
            "id": id,
            "date": day,
            "title": f"The {id}",
            "publisher": publisher,
            "section": section,
            "text": text,
        }
        | {"url": f"https://{publisher.lower()}.example/{id}"}
        for id, day, publisher, section, text in WRITTEN
    ]
    run(folder / "data", newsroom.save(folder / "news.jsonl", rows))
    return folder / "data"


@pytest.fixture(scope="package")
def release(store):
    return relgrams.open(store)
