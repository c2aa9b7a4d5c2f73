"""The records of ninjs and of the Guardian's and the New York Times's APIs, under the usual column names."""

from typing import Any

Record = dict[str, Any]


def with_usual_names(record: Record) -> Record | None:
    """`record`'s article, and its other single values; None if it is of none of these kinds."""
    if len(record.keys() & {"webTitle", "webPublicationDate", "fields"}) > 1:
        read = _guardian
    elif ("web_url" in record and record.keys() & {"lead_paragraph", "snippet", "abstract"}) or (
        "abstract" in record and str(record.get("uri")).startswith("nyt://")
    ):
        read = _new_york_times
    elif "uri" in record and any(name.lower() in _OF_NINJS for name in record):
        read = _ninjs
    else:
        return None
    rest = dict(record)
    article = read(rest)
    single = {name: value for name, value in rest.items() if not isinstance(value, dict | list)}
    return article | single | {name: value for name, value in article.items() if value}


_OF_NINJS = frozenset(["versioncreated", "firstcreated", "bodies", "headlines", "body_xhtml"])
_FULL_TEXT = ("text", "body", "content", "full_text", "article_text")


def _guardian(record: Record) -> Record:
    fields = _object(record.get("fields"))
    blocks = _objects(_object(record.get("blocks")).get("body"))
    in_blocks = "".join(f"<div>{block.get('bodyHtml') or ''}</div>" for block in blocks)
    title = record.pop("webTitle", None)
    return {
        "text": _take(record, *_FULL_TEXT) or fields.get("body") or fields.get("bodyText") or in_blocks,
        "title": fields.get("headline") or title,
        "date": record.pop("webPublicationDate", None),
        "updated": fields.get("lastModified"),
        "url": record.pop("webUrl", None),
        "publisher": fields.get("publication") or "The Guardian",
        "byline": fields.get("byline"),
        "section": record.pop("sectionName", None),
    }


def _new_york_times(record: Record) -> Record:
    """The API gives only an article's first paragraph, unless the user has added its text."""
    headline, byline = _take(record, "headline", "title"), record.pop("byline", None)
    return {
        "text": _take(record, *_FULL_TEXT) or _take(record, "lead_paragraph", "abstract", "snippet"),
        "id": _take(record, "_id", "uri"),
        "title": headline.get("main") if isinstance(headline, dict) else headline,
        "date": _take(record, "pub_date", "published_date"),
        "url": _take(record, "web_url", "url"),
        "publisher": record.pop("source", None) or "The New York Times",
        "byline": byline.get("original") if isinstance(byline, dict) else byline,
        "section": _take(record, "section_name", "section"),
    }


def _ninjs(record: Record) -> Record:
    """Version 1 has `headline` and `body_text`, version 2 has lists of them, and version 3 is in camel case."""
    for name in list(record):
        record[name.lower()] = record.pop(name)
    body = _take(record, "body_html", "body_xhtml", "body_html5", "body_text", *_FULL_TEXT)
    # Markup keeps the paragraphs apart, where plain text often does not.
    bodies = sorted(_objects(record.get("bodies")), key=lambda one: "</p>" not in str(one.get("value")))
    headlines = sorted(_objects(record.get("headlines")), key=lambda one: "main" not in str(one.get("role")))
    usable = record.get("pubstatus") not in ("canceled", "withheld")
    changed = record.pop("versioncreated", None)
    return {
        "text": (body or next((one.get("value") for one in bodies), None)) if usable else None,
        "id": _take(record, "id", "guid") or record.pop("uri"),
        "title": record.pop("headline", None) or next((one.get("value") for one in headlines), None),
        "date": _take(record, "firstcreated", "contentcreated") or changed,
        "updated": changed,
        "publisher": record.get("source") or record.get("copyrightholder"),
        "byline": _take(record, "byline", "by"),
    }


def _take(record: Record, *names: str) -> Any:
    """Remove `names` from the record, and give the first value among them."""
    return next(filter(None, [record.pop(name, None) for name in names]), None)


def _object(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
