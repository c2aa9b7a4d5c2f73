"""All settings as one typed model, from `relgrams.toml`, then the environment, then options."""

import logging
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from relgrams.annotation.settings import ModelSettings
from relgrams.corpus.settings import RepeatSettings
from relgrams.entities.settings import EntitySettings
from relgrams.errors import RelgramsError
from relgrams.grams.settings import GramSettings
from relgrams.reading.settings import ReadSettings
from relgrams.resources import Resources
from relgrams.section import Section
from relgrams.serving.settings import ServeSettings
from relgrams.store.settings import PublishSettings, SourceName, SourceSettings
from relgrams.templates.settings import TemplateSettings
from relgrams.world.settings import WorldSettings

log = logging.getLogger(__name__)

SETTINGS_FILE = "relgrams.toml"

# A scheduled run should not stop over a setting of a model that has since been replaced.
_RETIRED = {
    "templates.members": "merge_share min_likeness",
    "world": "aliases vectors",
    "world.priors": "ties word_class phrase syntax vagueness type kind fame link",
}


class Settings(Section):
    """Everything that a user can set."""

    seed: int = Field(default=0, ge=0, lt=2**31)
    """Seeds everything random. The same documents, settings and seed give the same tables."""

    sources: dict[SourceName, SourceSettings] = Field(default_factory=dict)
    reading: ReadSettings = ReadSettings()
    models: ModelSettings = ModelSettings()
    repeats: RepeatSettings = RepeatSettings()
    entities: EntitySettings = EntitySettings()
    grams: GramSettings = GramSettings()
    templates: TemplateSettings = TemplateSettings()
    world: WorldSettings = WorldSettings()
    publish: PublishSettings = PublishSettings()
    resources: Resources = Resources()
    serve: ServeSettings = ServeSettings()

    def recorded(self) -> dict[str, Any]:
        """What a manifest records. How and where a run works decides nothing in a table, and may hold a secret."""
        unrecorded = {"sources", "resources", "serve", "publish"}
        return self.model_dump(mode="json", exclude=unrecorded) | {
            "publish": {"wording": self.publish.wording}
        }


class _Environment(BaseSettings, Settings):
    """Names the variables: `RELGRAMS_SEED`, `RELGRAMS_GRAMS__WINDOW` and so on."""

    model_config = SettingsConfigDict(env_prefix="RELGRAMS_", env_nested_delimiter="__")


def load_settings(file: Path | None = None, overrides: Mapping[str, Any] | None = None) -> Settings:
    """Read `file` (else `RELGRAMS_CONFIG`, else `./relgrams.toml` if it exists) and lay the others over it.

    The keys of `overrides` are dotted, as in `grams.window`.
    """
    named = file or os.environ.get("RELGRAMS_CONFIG")
    file = Path(named or SETTINGS_FILE)
    try:
        values = tomllib.loads(file.read_text("utf-8-sig")) if named or file.exists() else {}
        _merge(values, EnvSettingsSource(_Environment)())
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError, SettingsError) as error:
        raise RelgramsError(f"Cannot read the settings in {file}: {error}") from error
    for key, value in (overrides or {}).items():
        for part in reversed(key.split(".")):
            value = {part: value}
        _merge(values, value)
    _drop_retired(values)
    try:
        settings = Settings.model_validate(values)
    except ValidationError as error:
        faults = "; ".join(
            ".".join(map(str, fault["loc"]))
            + (": there is no such setting" if fault["type"] == "extra_forbidden" else f": {fault['msg']}")
            for fault in error.errors()
        )
        raise RelgramsError(
            f"Bad settings (in {file}, a RELGRAMS_ variable or an option): {faults}"
        ) from None
    sources = {name: source.starting_at(file.parent) for name, source in settings.sources.items()}
    return settings.model_copy(
        update={"sources": sources, "publish": settings.publish.starting_at(file.parent)}
    )


def _drop_retired(values: dict[str, Any], section: str = "") -> None:
    for name, value in list(values.items()):
        if name in _RETIRED.get(section, "").split():
            log.warning("%s.%s no longer has any effect, and can be removed.", section, name)
            del values[name]
        elif isinstance(value, dict):
            _drop_retired(value, f"{section}.{name}".lstrip("."))


def _merge(values: dict[str, Any], changes: Mapping[str, Any]) -> None:
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(values.get(key), dict):
            _merge(values[key], change)
        else:
            values[key] = change
