"""Options that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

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
