"""Words for a person at a terminal."""

import sys
import unicodedata


def note(message: str) -> None:
    """Tell the user something that is not a row."""
    print(printable(message), file=sys.stderr)


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def printable(text: str) -> str:
    """`text` without the control characters that would let an article drive the terminal."""
    return "".join(" " if unicodedata.category(char) == "Cc" and char != "\n" else char for char in text)
