"""Hyphens that only break a word at a line's end or stand for a space, and hyphens inside a name."""

import re
from collections.abc import Sequence

from relgrams.english.spellings import spellings

LINE_BREAK = r"(?<=[^\W\d_][-\xad])[ \t]*\r?\n[ \t]*(?!(?:and|or|to) )(?=[^\W\d_])"
"""The white space in `govern-⏎ment`, but not that in `pre-⏎and post-war`."""

PARTY_LABEL = re.compile(r"[DR]-(?:[A-Z][a-z]+|[A-Z]{2}|[A-Z][a-z]{0,4}\.(?:[A-Z][a-z]?\.?)?)")
"""`R-Tenn.`, after an American legislator's name."""

_STRAY = re.compile(r"""-(?:(?<=[a-z][,:;!?]-)|(?<=[,.!?]["”]-)|(?<=[a-z]{3}\.-)(?![a-z]))(?![-\d])""")
AFTER_BRACKET = re.compile(r"(?<=\w\))-(?=[^\W\d_])")
"""The hyphen in `(ISIL)-claimed`, which spaCy takes for part of a word."""
_BREAK = re.compile(r"(?<=\w)(?:-\s+|\xad\s*)")
_PARTICLE = re.compile(r"(?i:[aeu]l|a[dnrstz]|ash|ud|abd|abu|ben|bin)")
_SYLLABLES = frozenset(
    {"in", "il", "un", "ho", "moon", "young", "sun", "min", "won", "woo", "sung", "bin", "nam"}
)
"""Ends of Korean and Chinese given names that are English words too."""


def without_stray_hyphens(text: str) -> str:
    """A space for each hyphen that follows punctuation, as where a no-break space was lost: `in Turkey,-has`."""
    return _STRAY.sub(" ", text)


def rejoin(run: str) -> tuple[str, Sequence[int]]:
    """A run without its breaks, and where each of its characters, and its end, lies in the run as written."""
    if not _BREAK.search(run):
        return run, range(len(run) + 1)
    dropped = set[int]()
    for match in _BREAK.finditer(run):
        before = re.split(r"\W", run[max(0, match.start() - 30) : match.start()])[-1]
        after = re.split(r"\W", run[match.end() : match.end() + 30])[0]
        stays = match[0][0] == "-" and _is_compound(before, after)
        dropped.update(range(match.start() + stays, match.end()))
    kept = [place for place in range(len(run)) if place not in dropped]
    return "".join(run[place] for place in kept), [*kept, len(run)]


def _is_compound(before: str, after: str) -> bool:
    """Whether the hyphen between these would stand in the middle of a line too: `well-known`, `Rolls-Royce`."""
    if _is_word(before + after):
        return False
    return after.istitle() or (_is_word(before) and _is_word(after) and len(after) > 3)


def _is_word(word: str) -> bool:
    return spellings().is_common(word.lower()) or word.lower() in spellings().names


def keep_names_whole(tokens: list[str]) -> list[str]:
    """Make one token of `al-Khatib`, `Geun-hye` and `R-Tenn.`, and leave `London-based` and `US-China` as three."""
    joined: list[str] = []
    for token in tokens:
        if joined[-1:] == ["-"] and len(joined) > 1 and _is_one_word(joined[-2], token):
            joined[-2:] = [f"{joined[-2]}-{token}"]
        elif token == "." and joined and PARTY_LABEL.fullmatch(joined[-1] + token):
            joined[-1] += token
        else:
            joined.append(token)
    return joined


def _is_one_word(before: str, after: str) -> bool:
    if after[0].isupper():
        return before in ("D", "R") or bool(_PARTICLE.fullmatch(before))
    if not (before.istitle() and after.isalpha() and len(before) <= 6 and len(after) <= 5):
        return False
    if after in _SYLLABLES:
        return len(before) <= 3 or before.lower() in _SYLLABLES or not spellings().is_common(before.lower())
    return not spellings().is_common(after) and after not in (
        "the",
        "of",
        "to",
        "and",
        "for",
        "upon",
        "esque",
    )
