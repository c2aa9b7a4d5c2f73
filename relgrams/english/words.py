"""How the word lists are written."""


def word_set(text: str) -> frozenset[str]:
    """Underscores join the words of one entry."""
    return frozenset(word.replace("_", " ") for word in text.split())
