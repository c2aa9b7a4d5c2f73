"""Articles written for the tests of queries and of the explorer, and the one store that those tests share."""

import shutil
from functools import cache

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
ASKED_ABOUT = [
    ("summit", "2025-03-05", "Herald", "World", SUMMIT),
    ("reprint", "2025-04-02", "Gazette", "World", SUMMIT),
    (
        "visit",
        "2025-03-12",
        "Herald",
        "World",
        "Ada Moreau, the president of France, visited Peru on Friday. Ada Moreau also visited Japan. "
        '"The pipeline will open in June," Moreau said.',
    ),
    (
        "mosul",
        "2025-03-20",
        "Courier",
        "World",
        "A bomb exploded near the market in Mosul on Tuesday. The blast killed 26 people in Mosul. "
        "Police arrested Omar Haddad in Baghdad on Wednesday. Iraq closed the bridge because of the flood. "
        "Eva Roche, the mayor of Lyon, sent a message.",
    ),
    (
        "markup",
        "2025-03-21",
        "Courier",
        "Business",
        "Nora Quill, the chief executive of Norda Bank, resigned. "
        "Norda & Sons sued Vast Media in Lyon. The <b>ferry</b> \x1b[2J left the harbour at dawn. "
        "Luc Moreau, the former president of France, praised the plan. Ivo Stark allegedly robbed Norda Bank.",
    ),
    (
        "mayor",
        "2025-11-03",
        "Sun",
        "World",
        "Paul Girard, the mayor of Lyon, opened a school. Mark T. Reed praised it. Mark J. Reed criticized it.",
    ),
]
BROWSED = [
    {
        "id": "trip",
        "date": "2026-03-05",
        "publisher": "Post",
        "title": "=1+1 <summit",
        "url": "https://post.example/trip",
        "text": "Chilean President Rita Lund visited Kenya on Monday. "
        '"The railway will open in June," Lund said. '
        "A bomb exploded near the market in Aleppo on Tuesday. The blast killed 31 people in Aleppo.",
    },
    {
        "id": "claim",
        "date": "2026-03-12",
        "publisher": "Tribune",
        "title": "A visit in doubt",
        "url": "javascript:alert(1)",
        "text": "Tom Vega said that Rita Lund visited Kenya. Rita Lund did not visit Kenya in January. "
        "Rita Lund, the president of Chile, praised the plan.",
    },
]


@cache
def with_written(built):
    """A copy of that store, with a second release that has these articles too."""
    rows = [
        {
            "id": id,
            "date": day,
            "title": f"The {id}",
            "publisher": publisher,
            "section": section,
            "text": text,
        }
        | {"url": f"https://{publisher.lower()}.example/{id}"}
        for id, day, publisher, section, text in ASKED_ABOUT
    ]
    folder = shutil.copytree(built, built.with_name("written") / "data")
    run(folder, newsroom.save(folder.with_name("written.jsonl"), rows + BROWSED))
    return folder
