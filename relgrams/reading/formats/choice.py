"""Which format a file is in: by its first bytes where they tell, else by its name."""

import re
from collections.abc import Callable, Iterator

from relgrams.english.words import word_set
from relgrams.reading.columns import count_main_fields, match_columns
from relgrams.reading.content import HEAD_BYTES, Content
from relgrams.reading.drafts import Draft, NoArticles, Unreadable
from relgrams.reading.settings import Format

LONGEST_COLUMN_NAME = 60

_SUFFIXES: dict[Format, str] = {
    "json": ".json .jsonl .ndjson .jl .jsonlines",
    "csv": ".csv .tsv .tab .psv",
    "excel": ".xlsx .xlsm .xlsb .xls .ods",
    "parquet": ".parquet .pq",
    "arrow": ".arrow .feather",
    "docx": ".docx",
    "rtf": ".rtf",
    "pdf": ".pdf",
    "html": ".html .htm .xhtml",
    "feed": ".rss .atom",
    "warc": ".warc .wet",
    "nitf": ".nitf",
    "sgml": ".sgm .sgml",
}
_BY_SUFFIX = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_ROOT: dict[str, Format] = {
    "html": "html",
    "head": "html",
    "body": "html",
    "rss": "feed",
    "feed": "feed",
    "rdf": "feed",
    "nitf": "nitf",
    "newsmessage": "newsml",
    "ppsresponse": "factiva-xml",
    "ppsarticleresponse": "factiva-xml",
    "doc": "sgml",
    "reuters": "sgml",
}
_NO_ARTICLE_SUFFIXES = word_set(
    ".dtd .xsd .xsl .xslt .css .js .py .ipynb .r .sh .bat .sql .toml .yaml .yml .ini .cfg .log .md5 .sha1 "
    ".sha256 .crc .cdx .idx .svg .png .jpg .jpeg .gif .webp .ico .mp3 .mp4 .doc .odt .pptx "
    ".db .sqlite .pkl .bak .tmp .part .crdownload"
)
_BY_INNER_ELEMENT: dict[str, Format] = {
    r"<(?:\w+:)?newsItem[\s>]": "newsml",
    "<newsitem ": "rcv1",
    "<accessionNo>": "factiva-xml",
    "<nitf": "nitf",
    "<DOC[ >]": "sgml",
}
_README_AND_THE_LIKE = re.compile(
    r"(readme|licen[cs]e|copying|_success|(md5|sha\d+)sums)(\.\w+)?", re.IGNORECASE
)
_HUGGING_FACE_NOTES = re.compile(r"dataset_(?:info|infos|dict)\.json|cache-[0-9a-f_of]+\.arrow")
_BY_FIRST_BYTES: dict[bytes, Format] = {
    b"PAR1": "parquet",
    b"ARROW1": "arrow",
    b"\xff\xff\xff\xff": "arrow",
    b"WARC/": "warc",
    b"%PDF-": "pdf",
    b"{\\rtf": "rtf",
}
_NEVER_EMPTY = (".parquet", ".arrow", ".xlsx", ".docx", ".pdf", ".zip", ".gz", ".bz2", ".xz", ".zst")
_PROLOGUE = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+", re.DOTALL | re.I)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s>/]")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\ufffd]")


def read_content(content: Content, *, alone: bool) -> Iterator[Draft]:
    """The records of `content`. If it was not named `alone`, a README beside the articles is not one of them."""
    if not alone and _is_about_the_collection(content):
        raise NoArticles("a note on the collection")
    if not content.head and content.as_stored and content.name.lower().endswith(_NEVER_EMPTY):
        raise Unreadable("the file has no bytes, so it is probably cut short")
    if len(content.head) < HEAD_BYTES and not content.head.strip() and not content.stream.read().strip():
        yield Draft(whole_file=True)
        return
    name = content.settings.format or _format_of(content)
    # Read as a feed, a WordPress export would give its drafts away.
    read = _reader("wordpress" if name == "feed" and "://wordpress.org/export/" in content.opening else name)
    try:
        yield from read(content)
    except UnicodeError as error:
        raise Unreadable(f"the file is not {content.encoding} throughout") from error
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        # A library's parser may fail in any way on a damaged file, which must not hold back the others.
        raise Unreadable(f"it cannot be read as {name} ({type(error).__name__})") from error


def _is_about_the_collection(content: Content) -> bool:
    name = content.name.rpartition("/")[2]
    is_state = name == "state.json" and b'"_data_files"' in content.head
    return is_state or bool(_README_AND_THE_LIKE.fullmatch(name) or _HUGGING_FACE_NOTES.fullmatch(name))


def _reader(name: Format) -> Callable[[Content], Iterator[Draft]]:
    """Import statements, and no table of names, so that the fingerprint of reading covers each reader's code."""
    match name:
        case "json":
            from relgrams.reading.formats.json_records import read
        case "csv":
            from relgrams.reading.formats.delimited import read
        case "excel":
            from relgrams.reading.formats.workbooks import read
        case "parquet":
            from relgrams.reading.formats.columnar import read_parquet as read
        case "arrow":
            from relgrams.reading.formats.columnar import read_arrow as read
        case "docx":
            from relgrams.reading.formats.word import read_docx as read
        case "rtf":
            from relgrams.reading.formats.word import read_rtf as read
        case "pdf":
            from relgrams.reading.formats.pdf import read
        case "wordpress":
            from relgrams.reading.formats.wordpress import read
        case "newsml":
            from relgrams.reading.formats.xml_items import read_newsml as read
        case "rcv1":
            from relgrams.reading.formats.xml_items import read_rcv1 as read
        case "factiva-xml":
            from relgrams.reading.formats.xml_items import read_factiva as read
        case "text":
            from relgrams.reading.formats.plain import read
        case "html":
            from relgrams.reading.formats.pages import read
        case "feed":
            from relgrams.reading.formats.feeds import read
        case "warc":
            from relgrams.reading.formats.crawls import read
        case "nitf":
            from relgrams.reading.formats.xml_items import read_nitf as read
        case "sgml":
            from relgrams.reading.formats.sgml import read
    return read


def _format_of(content: Content) -> Format:
    for first_bytes, name in _BY_FIRST_BYTES.items():
        if content.head.startswith(first_bytes):
            return name
    if content.suffix in _NO_ARTICLE_SUFFIXES:
        raise NoArticles(f"a {content.suffix} file")
    named = _BY_SUFFIX.get(content.suffix)
    if content.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "docx" if named == "docx" or (not named and b"word/" in content.head) else "excel"
    if named in ("excel", "parquet", "arrow", "docx", "pdf", "warc"):
        return named
    sample = content.opening[:4096].rstrip("\x00")
    if not named and len(_CONTROL.findall(sample)) > 2 + len(sample) // 20:
        raise NoArticles("binary data in no known format")
    if named in ("csv", "json", "sgml"):
        return named
    return _markup_format(content) or named or _unnamed_format(content)


def _markup_format(content: Content) -> Format | None:
    prologue = _PROLOGUE.match(content.opening)
    root = _ROOT.match(content.opening, prologue.end() if prologue else 0)
    if root and root[1].lower() in _BY_ROOT:
        return _BY_ROOT[root[1].lower()]
    if content.opening.lstrip()[:14].lower() == "<!doctype html":
        return "html"
    for element, name in _BY_INNER_ELEMENT.items():
        if root and re.search(element, content.opening):
            return name
    if content.suffix == ".xml":
        raise NoArticles("XML in no known format of news")
    return None


def _unnamed_format(content: Content) -> Format:
    """JSON and tables are often saved as .txt, or with no suffix."""
    if _JSON_START.match(content.opening):
        return "json"
    cells = re.split("[\t,;|]", content.opening.lstrip()[:1000].partition("\n")[0])
    names = tuple(cell for cell in cells if len(cell) < LONGEST_COLUMN_NAME)
    fields = match_columns(names, content.settings) if len(names) > 1 else {}
    return "csv" if "text" in fields and count_main_fields(fields) > 1 else "text"
