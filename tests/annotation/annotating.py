"""Short ways to annotate a few texts and read the result."""

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings

NEWS = [
    "Angela Merkel met Barack Obama in Berlin on Friday. They didn't discuss the tariffs that Congress had "
    "passed, which are rising.\n\nThe talks were short.",
    "Shares of Rolls-Royce fell in London after Air France cancelled its orders. “We’re sorry,” Maria Santos of "
    "the Pilots' Union told Reuters.",
    "Police arrested a man on Monday who had robbed three banks. German Chancellor Olaf Scholz thanked them.",
    "Which city did the mayors choose? Mr. Okafor, a director of Shell, said that Lagos had beaten Accra.",
]


def frame(texts):
    return pl.DataFrame(
        {"text_id": [f"{n:03}" for n in range(len(texts))], "text": texts}, schema=["text_id", "text"]
    )


def parse(*texts, **settings):
    return annotate(frame(texts), ModelSettings(**{"entities": "spacy", **settings}), threads=1)


def names(parses):
    """Each name's words and type, in order."""
    found = []
    for word, tag in parses.select("words", "entities").explode(pl.all()).iter_rows():
        if tag[0] == "B":
            found.append((word, tag[2:]))
        elif tag[0] == "I":
            found[-1] = (f"{found[-1][0]} {word}", found[-1][1])
    return found
