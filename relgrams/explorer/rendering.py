"""A view as a page: the Jinja environment, and links that keep the release and the filter."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from relgrams.explorer.charts import lay_out
from relgrams.query.dates import in_words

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

    def beside(self, *fields: str) -> dict[str, str]:
        """What a form with these fields keeps. It starts a list from the top."""
        return self.kept(*(name for name in self.query if name not in (*fields, "start")))


def _address(page: str, parameters: Mapping[str, Any]) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "")}
    return f"./{page}?{urlencode(given)}".removesuffix("?")


_environment = Environment(
    loader=FileSystemLoader(PAGES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters["number"] = "{:,}".format
_environment.globals["days"] = in_words
_environment.globals["lay_out"] = lay_out


def compile_pages() -> None:
    for name in _environment.list_templates(["html"]):
        _environment.get_template(name)


def render(name: str, **context: Any) -> str:
    return _environment.get_template(name).render(context, role_numbers={})
