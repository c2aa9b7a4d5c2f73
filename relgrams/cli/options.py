"""Options that several commands share."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relgrams.console import note
from relgrams.errors import RelgramsError
from relgrams.release.format import DEFAULT_DATA as DEFAULT_DATA

if TYPE_CHECKING:
    from relgrams.settings import Settings


Data = Annotated[str, typer.Option("--data", metavar="DIR", envvar="RELGRAMS_DATA", help="The store.")]
Version = Annotated[
    str | None, typer.Option("--release", metavar="VERSION", help="A release other than the latest.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Config = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="A settings file other than ./relgrams.toml.")
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override one setting, as in --set grams.window=5."),
]


def _filter(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(name, metavar=metavar, help=meaning, rich_help_panel="Choosing articles")


_RELEASE_OPTIONS = {
    "data": (Data, DEFAULT_DATA),
    "version": (Version, None),
    "since": (Annotated[str | None, _filter("--since", "DATE", "The first day, as in 2017-03-01.")], None),
    "until": (Annotated[str | None, _filter("--until", "DATE", "The last day of publication.")], None),
    "publisher": (
        Annotated[list[str] | None, _filter("--publisher", "NAME", "A publisher. Repeat it for several.")],
        None,
    ),
    "where": (
        Annotated[str | None, _filter("--where", "SQL", "A condition on the columns of `documents`.")],
        None,
    ),
}


def queries(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that choose a release and filter it. It gets the result as its `release`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        import relgrams

        data, version, since, until, publisher, where = (given.pop(name) for name in _RELEASE_OPTIONS)
        release = relgrams.open(data, version).where(where, since=since, until=until, publisher=publisher)
        if release.narrowed and release.table("documents").head(1).collect().is_empty():
            note("No article matches the filter.")
        command(release=release, **given)

    parameters = [own for own in signature(command).parameters.values() if own.name != "release"]
    parameters += [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in _RELEASE_OPTIONS.items()
    ]
    with_options.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options


def settings_from(
    config: Path | None,
    assignments: list[str] | None,
    options: Mapping[str, Any] | None = None,
    recorded: Mapping[str, Any] | None = None,
) -> "Settings":
    """The settings under `--config`, `--set` and a command's own `options`, of which None means not given.

    What a manifest has `recorded` comes between the file and `--set`, but never turns the wording back on.
    """
    from relgrams.settings import Settings, load_settings

    overrides = {name: value for name, value in (recorded or {}).items() if name in Settings.model_fields}
    if overrides.get("publish", {}).get("wording"):
        del overrides["publish"]
    for assignment in assignments or []:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise RelgramsError(f"--set takes KEY=VALUE, as in --set grams.window=5, not {assignment!r}.")
        overrides[key.strip()] = value.strip()
    given = {key: value for key, value in (options or {}).items() if value is not None}
    return load_settings(config, overrides | given)
