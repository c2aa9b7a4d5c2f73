"""URLs without the secrets that they may carry."""

import re

_USER = re.compile(r"(?<=://)[^/?#]*@")
_SIGNED = re.compile(r"(?:^|&)(?:[\w.-]*signature|sig|hmac)=", re.IGNORECASE)
_SECRET = re.compile(
    r"[\w.-]*(?:token|key|secret|passw(?:or)?d|credentials?|session(?:_?id)?)|pass|pwd|jwt|auth(?:orization)?",
    re.IGNORECASE,
)


def without_secrets(url: str) -> str:
    """`url` less its user and password, its query if that is signed, and any token or key in it."""
    if "://" not in url:
        return url
    address, _, query = _USER.sub("", url).partition("?")
    if _SIGNED.search(query):
        return address
    kept = "&".join(pair for pair in query.split("&") if not _SECRET.fullmatch(pair.partition("=")[0]))
    return f"{address}?{kept}" if kept else address
