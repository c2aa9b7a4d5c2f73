"""Plain text: the file is one article."""

from collections.abc import Iterator

from relgrams.reading.content import Content
from relgrams.reading.drafts import Draft


def read(content: Content) -> Iterator[Draft]:
    # One character past the limit is enough to have the document refused.
    text = content.text().read(content.settings.max_characters + 1)
    if len(text) <= content.settings.max_characters:
        text = "\n".join(line.rstrip() for line in text.split("\n"))
    yield Draft(text=text, whole_file=True)
