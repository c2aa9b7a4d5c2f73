"""Write the pages of the manual that follow from the code: `python docs/generate.py`."""

from pathlib import Path

import typer.main

from relgrams.cli.main import app
from relgrams.reference import settings_page
from relgrams.release.datapackage import data_dictionary
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.grams import VIEWS

NOTICE = "<!-- Written by `make docs`. Edit the code that it describes. -->\n"


def tables_page() -> str:
    published = [table for table in TABLES.values() if table.published]
    views = "".join(
        f"### {name}\n\n```sql\n{' '.join(query.split())}\n```\n\n" for name, query in VIEWS.items()
    )
    return f"# Tables\n\n{data_dictionary(published, '##')}\n## Views\n\n{views}".rstrip() + "\n"


def commands_page() -> str:
    lines = ["# Commands\n", "Rows go to standard output; progress and notes go to standard error.\n"]
    for name, command in typer.main.get_command(app).commands.items():  # type: ignore[attr-defined]
        lines += [
            f"## {name}\n",
            " ".join(command.help.split()) + "\n",
            "| Argument or option | Meaning |\n|---|---|",
        ]
        for parameter in command.params:
            is_option = parameter.param_type_name == "option"
            written = ", ".join(parameter.opts) if is_option else parameter.metavar or parameter.name.upper()
            default = f" Default: `{parameter.default}`." if is_option and parameter.default else ""
            lines.append(f"| `{written}` | {(parameter.help or '').replace('|', '&#124;')}{default} |")
        lines.append("")
    return "\n".join(lines)


def pages() -> dict[Path, str]:
    settings = (
        "# Settings\n\n`relgrams init` writes these to `relgrams.toml`. A variable such as `RELGRAMS_GRAMS__WINDOW=5` "
        "overrides the file,\nand `--set grams.window=5` overrides both. `RELGRAMS_CONFIG` names another file, "
        f"`RELGRAMS_DATA` the store, and\n`RELGRAMS_CACHE` the folder for downloads.\n\n{settings_page()}"
    )
    written = {"tables.md": tables_page(), "commands.md": commands_page(), "settings.md": settings}
    return {Path(__file__).with_name(name): NOTICE + text for name, text in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
