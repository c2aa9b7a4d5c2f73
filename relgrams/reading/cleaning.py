"""Text made fit to parse. Clean text comes through unchanged."""

import ast
import html
import json
import re
import unicodedata
import warnings
from html.entities import html5

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_REPLACEMENTS = {
    **dict.fromkeys(map(chr, [*range(9), *range(0x0E, 0x20), *range(0x7F, 0xA0), 0xAD, 0x200B, 0xFEFF]), ""),
    # In news, these control codes are Windows' quotes and dashes, which something once read as Latin-1.
    **{chr(code): bytes([code]).decode("cp1252") for code in (0x85, *range(0x91, 0x98))},
    **dict.fromkeys("\r\v\f\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2007\u202f", " "),
}
_UNFIT = re.compile(f"[{''.join(_REPLACEMENTS)}\ud800-\udfff]")
_BLOCK_MARKUP = re.compile(r"</(?:p|div|li|h[1-6]|P>\s*<P)>|<br ?/?>|^\s*<p>")
_ENTITY = re.compile(r"&(?:amp;){0,2}(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z][A-Za-z\d]{1,30};)")
_LITERAL = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_LIST = re.compile(rf"\s*\[\s*+(?:u?(?:{_LITERAL.pattern})[\s,]*+)*+\]\s*")
_CUT_MARK = re.compile(r"\S*(?:…|\.\.\.)\s*\[\+?\d+ chars\]\s*$|\[\+\d+ chars\]\s*$")

# UTF-8 that something once read as Windows-1252, as in "SÃ£o" and "minersâ€™".
_MOJIBAKE = re.compile("â[€\x80]|[ÂÃ][\xa0-\xbf]")

# A tool that could not decode a curly quote, an apostrophe or a dash left `"?` for it and the next character.
# Clean text never has `"?` between two words with no space after it, nor `n"t`; no other text is touched.
_LOST_MARK = re.compile(r'[\w.,!?]"\?[^\W\d_]|[\w.!] "\?[^\W\d_]+(?:[ ,\']|$)|n"t\b')
_QUOTE_OR_LOST_MARK = re.compile(r'"[?\ufffd]?|\n')
_LOST_APOSTROPHE = re.compile(
    r'(?<=[A-Za-z])"\ufffd?(?=(?:[stdm]|re|ve|ll)\b)|(?<=\b[OD])"\ufffd?(?=[A-Z])', re.I
)


def clean_text(text: str) -> str:
    """An article's text: a printed list or HTML turned to paragraphs, then as `clean_characters` leaves it."""
    if (items := printed_list(text)) is not None:
        text = "\n\n".join(filter(None, map(str.strip, items)))
    if not is_markup(text):
        text = unescaped(text)
    if is_markup(text):
        from relgrams.reading.markup import html_to_text

        text = unescaped(html_to_text(clean_characters(text)))
    return clean_characters(text)


def is_markup(text: str) -> bool:
    return "<" in text and bool(_BLOCK_MARKUP.search(text))


def unescaped(text: str) -> str:
    """HTML's entities as characters. Only those with their semicolon, so that `R&D` and `&copy=1` stay."""

    def character(found: re.Match[str]) -> str:
        name = found[1]
        return html.unescape(f"&{name}") if name[0] == "#" or name in html5 else found[0]

    return _ENTITY.sub(character, text) if "&" in text else text


def printed_list(text: str) -> list[str] | None:
    """The strings of a list as Python, NumPy or JSON prints it; None for any other text."""
    if not _LIST.fullmatch(text):
        return None
    try:
        return list(json.loads(text))
    except ValueError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return [ast.literal_eval(item.replace("\n", "\\n")) for item in _LITERAL.findall(text)]
    except (SyntaxError, ValueError):
        return None


def without_cut_mark(text: str) -> str:
    """A text less the `[+980 chars]` that NewsAPI ends it with, and less the cut word before that."""
    found = "chars]" in text[-20:] and _CUT_MARK.search(text, max(0, len(text) - 200))
    return text[: found.start()] if found else text


def clean_line(text: str) -> str:
    """A title or an id, on one line."""
    return " ".join(clean_characters(text).split())


def clean_characters(text: str) -> str:
    """Composed Unicode with plain spaces and line ends, no control characters, and known damage mended."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if not text.isascii():
        if ("â" in text or "Ã" in text or "Â" in text) and _MOJIBAKE.search(text):
            import ftfy

            text = ftfy.fix_encoding(text)
        text = unicodedata.normalize("NFC", text)
    if not text.replace("\n", " ").isprintable():
        text = _UNFIT.sub(lambda found: _REPLACEMENTS.get(found[0], "\ufffd"), text.replace("\r\n", "\n"))
    if ('"?' in text or 'n"t' in text) and _LOST_MARK.search(text):
        text = _restore_marks(_LOST_APOSTROPHE.sub("'", text))
    return text.strip()


def _restore_marks(text: str) -> str:
    """Each `"?` becomes a closing quote, an apostrophe or a dash, by what stands before it."""
    quoting = False

    def restore(found: re.Match[str]) -> str:
        nonlocal quoting
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        if found[0] == "\n":
            quoting = False
            return "\n"
        if found[0] != '"?':
            quoting = after.isalnum() or (not before.strip() and not after.isspace())
            return '"'
        if not before.strip():
            mark = "—"
        elif quoting or before in ".,!?":
            mark, quoting = '"', False
        else:
            mark = "'" if before == "s" else " —"
        return mark + " " if after.strip() else mark

    return _QUOTE_OR_LOST_MARK.sub(restore, text)
