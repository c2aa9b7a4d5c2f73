"""DOCX and RTF: a vendor's export, or else one article."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain

from lxml import etree
from striprtf.striprtf import rtf_to_text

from relgrams.reading.content import HEAD_BYTES, LARGEST_PIECE, MIB, Content, too_large
from relgrams.reading.dates import is_date
from relgrams.reading.drafts import Draft, Unreadable
from relgrams.reading.lines import lines_of, paragraphs
from relgrams.reading.markup import release
from relgrams.reading.vendors import exports

LONGEST_HEADLINE = 200

_DAMAGE = (StopIteration, zipfile.BadZipFile, zlib.error, SyntaxError, EOFError, OSError, RuntimeError)
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PICTURE = re.compile(r"(?<![0-9a-fA-F\r\n])[0-9a-fA-F\r\n]{512,}")
_RTF_BREAK = re.compile(r"\\\\|\\(line|cell|nestcell)(?![a-z]) ?")


def read_docx(content: Content) -> Iterator[Draft]:
    with content.seekable() as file:
        try:
            archive = zipfile.ZipFile(file)
            body = next(
                one for one in archive.infolist() if re.fullmatch(r"word/document\d*\.xml", one.filename)
            )
            content.limit.check(body.file_size, body.compress_size)
            yield from _drafts(_docx_paragraphs(archive, body), content)
        except _DAMAGE as error:
            raise Unreadable("the file is damaged, cut short, locked or not DOCX") from error


def read_rtf(content: Content) -> Iterator[Draft]:
    """striprtf takes a whole file, so that is held, less its pictures."""
    chunks, size = [], 0
    stream = content.text()
    while chunk := stream.read(MIB):
        chunks.append(_PICTURE.sub(" ", chunk))
        if (size := size + len(chunks[-1])) > LARGEST_PIECE:
            raise too_large("it")
    markup = "".join(chunks)
    if "{\\rtf" not in markup[:20]:
        raise Unreadable("the file is not RTF")
    # striprtf would join a table's cells with bars and end a paragraph at a line break. It would also print
    # a link's address, which it looks for in quadratic time unless a line end follows `fldinst`.
    markup = _RTF_BREAK.sub(
        lambda found: {None: found[0], "line": "\v"}.get(found[1], "\\par "),
        markup.replace("\\fldinst", "\\fldinst\n"),
    )
    try:
        text = rtf_to_text(markup, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise Unreadable("the RTF is damaged") from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    bare = re.sub(r"\\[\\{}]", "", markup)
    is_cut = bare.count("{") > bare.count("}") and not bare.rstrip("\x00 \r\n").endswith("}}")
    for draft in _drafts((line.replace("\v", "\n") for line in text.split("\n")), content):
        if not (is_cut and draft.whole_file):
            yield draft
    if is_cut:
        raise Unreadable("the RTF is cut short")


def _docx_paragraphs(archive: zipfile.ZipFile, body: zipfile.ZipInfo) -> Iterator[str]:
    """Streamed, where python-docx would hold the whole document. Text boxes and deleted text are left out."""
    with archive.open(body) as stream:
        for _, paragraph in etree.iterparse(stream, tag="{*}p", resolve_entities=False, no_network=True):
            if next(paragraph.iterancestors("{*}p"), None) is not None:
                paragraph.clear()
                continue
            yield "".join(
                inner.text or "" if name == "t" else _CHARACTERS.get(name, "")
                for run in paragraph.iter("{*}r")
                for inner in run.iterchildren("{*}*")
                if (name := inner.tag.rpartition("}")[2])
            )
            release(paragraph)


def _drafts(written: Iterator[str], content: Content) -> Iterator[Draft]:
    opening, size = [], 0
    for paragraph in written:
        opening.append(paragraph)
        if (size := size + len(paragraph) + 1) > max(HEAD_BYTES, content.settings.max_characters):
            break
    if layout := exports.layout_of("\n".join(opening), content.settings):
        yield from exports.articles(layout, lines_of(chain(opening, written)))
    else:
        yield _single_article([line.strip() for line in opening if line.strip()])


def _single_article(lines: list[str]) -> Draft:
    """A first line that is no sentence is the headline, and a byline and a date may follow it."""
    fields: dict[str, object] = {}
    while len(lines) > 1 and len(lines[0]) < LONGEST_HEADLINE and not lines[0].rstrip("\"”’'").endswith("."):
        is_day = lines[0].count(" ") < 8 and bool(fields) and is_date(lines[0])
        name = "date" if is_day else "byline" if fields and lines[0].startswith("By ") else "title"
        if name in fields:
            break
        fields[name] = lines.pop(0)
    return Draft(text=paragraphs(lines), fields=fields, whole_file=True)
