"""A view as a page: the Jinja environment, and links that keep the release and the filter."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

PAGES = Path(__file__).with_name("pages")
FILTER = ("since", "until", "publisher")


@dataclass(frozen=True)
class Links:
    """Addresses as seen from one page."""

    page: str
    query: Mapping[str, str]

    def to(self, page: str, **parameters: Any) -> str:
        """Another page, of the same release and under the same filter."""
        return _address(page, parameters | self.kept("release", *FILTER))

    def here(self, **changes: Any) -> str:
        """This page with other parameters. None takes one away."""
        return _address(self.page, {**self.query, **changes})

    def kept(self, *names: str) -> dict[str, str]:
        return {name: self.query[name] for name in names if name in self.query}

    def beside_filter(self) -> dict[str, str]:
        """What a change of filter keeps. It starts a list from the top."""
        return self.kept(*(name for name in self.query if name not in (*FILTER, "start")))


def _address(page: str, parameters: Mapping[str, Any]) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "")}
    return f"./{page}?{urlencode(given)}".removesuffix("?")


def days(first: date | None, last: date | None = None) -> str:
    """A day, a month, a year, or any other range of days, as people write it."""
    if not first:
        return ""
    if not last or last == first:
        return f"{first.day} {first:%b} {first.year}"
    if first.day == 1 and last.year == first.year and (last == date.max or (last + timedelta(1)).day == 1):
        if last.month == first.month:
            return f"{first:%B} {first.year}"
        if (first.month, last.month) == (1, 12):
            return str(first.year)
    if last.year == first.year:
        return f"{first.day}{f' {first:%b}' * (last.month != first.month)} to {days(last)}"
    return f"{days(first)} to {days(last)}"


_environment = Environment(
    loader=FileSystemLoader(PAGES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters["number"] = "{:,}".format
_environment.globals["days"] = days


def render(name: str, **context: Any) -> str:
    return _environment.get_template(name).render(context, role_numbers={})
