"""URLs without the secrets that they may carry."""

import re

# The second form is a password with a slash in it, as S3's keys have.
_USER = re.compile(r"(?<=://)(?:[^/?#]*@|[^/?#:\[]*:(?!\d*(?:[/?#]|$))[^@]*@)")
_SIGNED = re.compile(r"(?:^|&)(?:[\w-]*signature|sig|hmac)=", re.IGNORECASE)
# What S3, Google, CloudFront and Azure put beside a signature. It changes each time that a link is signed.
_SIGNING = re.compile(
    r"x-(?:amz|goog)-.*|[\w-]*signature|sig|hmac|expires|policy|key-pair-id|\w*access(?:key)?id|"
    r"response-content-\w+|s[a-z]|s[kaipu][a-z]{1,3}",
    re.IGNORECASE,
)
_SECRET = re.compile(
    r"[\w.-]*(?:token|(?:api|access|auth|secret)[_-]?key|secret|passw(?:or)?d|credentials?)|"
    r"pass|pwd|jwt|auth(?:orization)?",
    re.IGNORECASE,
)


def without_secrets(url: str, *, of_article: bool = False) -> str:
    """`url` less its user and password, and less any signature, token or key in its query.

    The rest of the query stays, since it may be all that tells two files apart. So may an article's `key`.
    """
    if "://" not in url:
        return url
    address, mark, query = _USER.sub("", url).partition("?")
    signed = _SIGNED.search(query)

    def is_secret(name: str) -> bool:
        bare_key = name.lower().endswith("key") and not of_article
        return bool(bare_key or _SECRET.fullmatch(name) or (signed and _SIGNING.fullmatch(name)))

    kept = [pair for pair in query.split("&") if not is_secret(pair.partition("=")[0])]
    return address + (mark + "&".join(kept) if kept else "")
