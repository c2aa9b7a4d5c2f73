"""Plain text: the file is one article."""

from collections.abc import Iterator

from relgrams.reading.drafts import Draft
from relgrams.reading.parts import Part


def read(part: Part) -> Iterator[Draft]:
    # One character past the limit is enough to have the document refused.
    text = part.text().read(part.reading.max_characters + 1)
    if len(text) <= part.reading.max_characters:
        text = "\n".join(line.rstrip() for line in text.split("\n"))
    yield Draft(text=text, whole_file=True)
