"""Files and folder listings over HTTP, through any proxy that the environment names."""

import re
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import urldefrag, urljoin

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

TIMEOUTS = (15, 60)
"""Seconds to connect, and to wait for a silent server. A download may take any time."""
RETRIES = Retry(
    total=4,
    connect=1,
    read=1,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    retry_after_max=60,
    raise_on_status=False,
)
DEEPEST_FOLDER = 20
LARGEST_LISTING = 64 << 20

_NO_PAGE = re.compile(rb"<(?:\w+:)?(?:rss|feed|rdf)\b|\A\W*\{\s*\"", re.IGNORECASE)


def download(url: str, copy: IO[bytes]) -> str:
    """Write what `url` serves to `copy`, and give its media type."""
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRIES))
        with session.get(url, stream=True, timeout=TIMEOUTS) as response:
            response.raise_for_status()
            copy.writelines(response.iter_content(1 << 20))
    copy.seek(0)
    return response.headers.get("Content-Type", "text/html")


def is_listing(media_type: str, copy: IO[bytes]) -> bool:
    """Whether an answer is a page of links. Some servers call a feed HTML too."""
    head = copy.read(512)
    copy.seek(0)
    return "html" in media_type and not _NO_PAGE.search(head)


def files_listed(folder: str, listing: IO[bytes], depth: int = DEEPEST_FOLDER) -> Iterator[str]:
    """The addresses of the files under `folder`, down to `depth` folders below it."""
    for link in _links(folder, listing):
        if not link.endswith("/"):
            yield link
        elif depth:
            with TemporaryFile() as inner:
                if is_listing(download(link, inner), inner):
                    yield from files_listed(link, inner, depth - 1)


def _links(folder: str, listing: IO[bytes]) -> list[str]:
    """A listing also links to its parent, and to itself sorted in other ways."""
    from lxml import etree

    page = etree.fromstring(b"<html>" + listing.read(LARGEST_LISTING), etree.HTMLParser(encoding="utf-8"))
    # A link that is written in full lacks the folder's user and password.
    public = re.sub(r"(?<=://)[^/]*@", "", folder)
    links = {urldefrag(urljoin(public, href)).url for href in page.xpath("//a/@href")}
    below = (link.removeprefix(public) for link in links if link.startswith(public) and "?" not in link)
    return sorted(folder + name for name in below if name)
