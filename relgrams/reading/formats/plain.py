"""Plain text: a vendor's export, or else one article."""

from collections.abc import Iterator

from relgrams.reading.content import Content
from relgrams.reading.drafts import Draft
from relgrams.reading.vendors import exports


def read(content: Content) -> Iterator[Draft]:
    if layout := exports.layout_of(content.head_as_text(), content.settings):
        # Exports that were joined into one file have a byte order mark each.
        yield from exports.articles(layout, (line.strip("\n\f\ufeff") for line in content.lines()))
        return
    # One character past the limit is enough to have the document refused.
    text = content.text().read(content.settings.max_characters + 1)
    if len(text) <= content.settings.max_characters:
        text = "\n".join(line.rstrip() for line in text.split("\n"))
    yield Draft(text=text, whole_file=True)
