"""A name where it is written."""

from dataclasses import dataclass


@dataclass(slots=True)
class Name:
    """`first`, `last` and `head` are tokens of its sentence."""

    first: int
    last: int
    head: int
    text: str
    """At first as written here; in the end the article's fullest name for the same thing."""
    type: str
    """Empty until known."""
    tagged: bool
    """Whether the tagger found it; if not, it is a run of proper nouns."""
    form: str = ""
    """As written here, with its case restored."""
    confidence: float = 1.0
    gender: str | None = None
    """`he` or `she` for a person, if an honorific or a given name tells."""
    demonym: bool = False
    declared: bool = False
    """Whether the article says outright that `form` means `text`."""
