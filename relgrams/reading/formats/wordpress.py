"""WordPress exports (WXR). Only posts that anyone could read on the site are articles."""

import re
from collections.abc import Iterator
from typing import Any

from relgrams.reading.content import Content
from relgrams.reading.drafts import HEADLINE_ONLY, NO_ARTICLE, Draft
from relgrams.reading.markup import html_to_text, text_at, xml_elements

_BODY = "{*}encoded"
_MEDIA = "caption|wp_caption|embed|gallery|audio|video|playlist|youtube|vimeo|tweet|wpvideo|googlemaps|contact-form"
_ENCLOSED_MEDIA = re.compile(rf"\[({_MEDIA})\b[^\[\]]*\](?:(?!\[/?\1\b).)*+\[/\1\]", re.DOTALL)
_SHORTCODE = re.compile(r"\[(/?)([a-z][\w-]*)((?: [^\[\]]*)?)\]")
_EMBEDDED_ADDRESS = re.compile(r"^[ \t]*https?://\S+[ \t]*$", re.MULTILINE)
_EMPTY_LINE = re.compile(r"\n[ \t]*\n")


def read(content: Content) -> Iterator[Draft]:
    site, authors, number = None, {}, 0
    for element in xml_elements(content.stream, "item", "author", "title", under="channel"):
        name = element.tag.rpartition("}")[2]
        if name == "author":
            authors[text_at(element, "author_login")] = text_at(element, "author_display_name")
        elif name == "title":
            site = site or element.text
        else:
            number += 1
            hidden = _why_not_public(element)
            # Of what is not public, not even the title is kept.
            draft = Draft(reason=f"{NO_ARTICLE}: {hidden}") if hidden else _post(element, site, authors)
            draft.place = f"entry {number}"
            yield draft


def _why_not_public(item: Any) -> str | None:
    kind, status = text_at(item, "post_type") or "post", text_at(item, "status")
    if kind != "post":
        return f"a WordPress {kind[:40]}"
    if status != "publish":
        return f"a WordPress post whose status is {(status or 'not given')[:40]}"
    return "a WordPress post behind a password" if item.findtext("{*}post_password") else None


def _post(item: Any, site: str | None, authors: dict[str | None, str | None]) -> Draft:
    body = next((one.text for one in item.iterfind(_BODY) if "excerpt" not in one.tag), None)
    text, title = _text(body or ""), html_to_text(item.findtext("title") or "")
    login, link = text_at(item, "creator"), text_at(item, "link")
    return Draft(
        text=text,
        source_id=text_at(item, "guid") or link,
        fields={
            "date": _time(item, "post_date") or text_at(item, "pubDate"),
            "title": title,
            "url": link,
            "publisher": site,
            "byline": authors.get(login) or login,
            "section": text_at(item, "category[@domain='category']"),
        },
        updated=_time(item, "post_modified_gmt"),
        reason=HEADLINE_ONLY if title and not text else None,
    )


def _time(item: Any, name: str) -> str | None:
    stated = text_at(item, name)
    return None if stated and stated.startswith("0000") else stated


def _text(body: str) -> str:
    """As WordPress shows it: an empty line ends a paragraph, and shortcodes are not words. `[sic]` is."""
    closed = {found[2] for found in _SHORTCODE.finditer(body) if found[1]}

    def shown(code: re.Match[str]) -> str:
        is_code = code[2] in closed or "=" in code[3] or "_" in code[2] or re.fullmatch(_MEDIA, code[2])
        return "" if is_code else code[0]

    body = _EMBEDDED_ADDRESS.sub("", _SHORTCODE.sub(shown, _ENCLOSED_MEDIA.sub("\n\n", body)))
    return html_to_text(_EMPTY_LINE.sub("<br><br>", body))
