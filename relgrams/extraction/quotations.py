"""Who speaks in the sentences of a quotation that do not say so themselves."""

import re

LONGEST_QUOTATION = 8
"""In sentences. A mark that nothing closes by then is taken for a stray one."""
UNKNOWN_SPEAKER = "unknown"

_MARK = re.compile(r"""(?P<opening>“|``|(?:^|(?<=[\s(]))"(?=\w))|”|''|\"""")
_OPENINGS = ('"', "“", "``")


def quoted_speakers(texts: list[str], speakers: list[str]) -> list[str]:
    """For each sentence that is wholly quoted and names no speaker, the speaker; else the empty string.

    `speakers` holds the one that each sentence names, or the empty string.
    """
    found = [""] * len(texts)
    start = None
    for index, text in enumerate(texts):
        if start is not None and index - start >= LONGEST_QUOTATION:
            start = None
        if '"' not in text and "”" not in text and "“" not in text and "''" not in text and "``" not in text:
            continue
        *_, last = _MARK.finditer(text)
        if last["opening"]:
            # A quotation of several paragraphs opens each, and closes only the last.
            start = index if start is None or last.start() else start
            continue
        if start is None and text.startswith(_OPENINGS) and last.end() >= len(text) - 1:
            start = index
        if start is not None:
            before = speakers[start - 1] or found[start - 1] if start else ""
            speaker = speakers[index] or speakers[start] or before or UNKNOWN_SPEAKER
            for inside in range(start + (not texts[start].startswith(_OPENINGS)), index + 1):
                found[inside] = "" if speakers[inside] else speaker
        start = None
    return found
