"""The full names that a document's short ones stand for: `Merkel`, `Acme`, `FBI`."""

from collections import defaultdict
from collections.abc import Mapping

from relgrams.english.lexicon import COMPANY_ENDINGS
from relgrams.english.nouns import nouns

LONGEST_NAME = 8
"""In words. A longer one is a tagger's mistake, and nothing is short for it."""

_AFTER_SURNAMES = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III"})


def full_names(types: Mapping[str, str], counts: Mapping[str, int]) -> dict[str, str]:
    """The form to use for each name that the document writes in several ways.

    A name that is short for two different ones, as `Clinton` may be, stands for neither.
    """
    longer: dict[str, list[str]] = defaultdict(list)
    for text, kind in types.items():
        if 0 < text.count(" ") < LONGEST_NAME:
            for short in _short_forms(text.split(), kind):
                if short in types and short != text and _may_shorten(short, types[short], kind):
                    longer[short].append(text)
    fullest: dict[str, str] = {}
    for short in sorted(longer, key=len, reverse=True):
        meant = {fullest.get(text, text) for text in longer[short]}
        if len(meant) == 1:
            fullest[short] = meant.pop()
    forms = defaultdict(list)
    for short, text in fullest.items():
        forms[text].append(short)
    chosen = {}
    for text, shorts in forms.items():
        best = text
        if types[text] == "person":
            # "Robert Mugabe", not "Robert Gabriel Mugabe": it is what other documents call him.
            whole = [form for form in (text, *shorts) if " " in form and form[0].isupper()] or [text]
            best = max(whole, key=lambda form: (counts[form], -len(form), form))
        chosen.update(dict.fromkeys((text, *shorts), best))
    return chosen


def _short_forms(words: list[str], kind: str) -> set[str]:
    if kind == "person":
        given, *rest = [word for word in words if word not in _AFTER_SURNAMES] or words
        forms = {given, *(" ".join(rest[start:]) for start in range(len(rest)))}
        # "Alfredo Cristiani Burkard" is also "Cristiani" and "Alfredo Cristiani".
        return forms | ({f"{given} {rest[-1]}", rest[0], f"{given} {rest[0]}"} if len(rest) > 1 else set())
    initials = [word[0] for word in words if word[0].isupper()]
    forms = (
        {"".join(initials), ".".join(initials) + "."}
        if len(initials) > 1 and not words[0].isupper()
        else set()
    )
    if kind == "organization" and words[-1].lower() in COMPANY_ENDINGS:
        forms.update(" ".join(words[:end]) for end in range(1, len(words)))
        if len(initials) > 2:
            forms.add("".join(initials[:-1]))
    elif kind == "organization" and "of" in words[2:]:
        forms.add(" ".join(words[: words.index("of", 2)]))
    return forms


def _may_shorten(short: str, short_type: str, full_type: str) -> bool:
    """Taggers often mistype a bare surname or brand, but `China` is never short for `China Airlines`."""
    if full_type == "place":
        return True
    if short_type == "place" and (full_type != "person" or short in nouns().classes):
        return False
    return full_type == "person" or (
        short not in nouns().places and (short_type != "person" or " " not in short)
    )
