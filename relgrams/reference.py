"""The settings, described from their model: for the commented file that `relgrams init` writes."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from relgrams.settings import Settings
from relgrams.store.settings import SourceSettings

_HEADER = """# Settings of relgrams. Each line shows a default: remove its "#" to change it.
# A variable such as RELGRAMS_GRAMS__WINDOW=5 overrides this file, and --set grams.window=5 overrides both.
"""


def sections(
    model: type[BaseModel] = Settings, name: str = ""
) -> Iterator[tuple[str, str, dict[str, FieldInfo]]]:
    """Each table of the settings file: its name, its meaning and its own fields."""
    inner = {
        key: type(field.default)
        for key, field in model.model_fields.items()
        if isinstance(field.default, BaseModel)
    }
    own = {key: field for key, field in model.model_fields.items() if key not in inner and key != "sources"}
    yield name, one_line(model.__doc__) if name else "", own
    if model is Settings:
        yield (
            "sources.NAME",
            one_line(SourceSettings.__doc__),
            {key: SourceSettings.model_fields[key] for key in SourceSettings.__annotations__},
        )
    for key, section in inner.items():
        yield from sections(section, f"{name}.{key}".lstrip("."))


def settings_file(source: str | None) -> str:
    """Every setting, commented out. With `source`, that path is the one source."""
    lines = [_HEADER]
    for name, meaning, fields in sections():
        is_source = name == "sources.NAME"
        if name:
            heading = f"{'' if source else '# '}[sources.news]" if is_source else f"[{name}]"
            lines += ["", _comment(meaning), heading, ""]
        for key, field in fields.items():
            setting = f"# {key} = {default_in_toml(field) or '...'}"
            if is_source and key == "path":
                setting = (
                    f"path = {json.dumps(source, ensure_ascii=False)}" if source else '# path = "articles/"'
                )
            lines += [_comment(one_line(field.description)), setting, ""]
    return "\n".join(lines)


def default_in_toml(field: FieldInfo) -> str:
    """Empty if there is none, or if it depends on the machine."""
    value: Any = None if field.is_required() or field.default_factory else field.default
    return "" if value is None else json.dumps(value, default=list)


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _comment(text: str) -> str:
    return textwrap.fill(text, 110, initial_indent="## ", subsequent_indent="## ")
