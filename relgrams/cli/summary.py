"""What a run prints when it ends."""

import shlex
import shutil
import sys
import textwrap
from pathlib import Path

import polars as pl

import relgrams
from relgrams.console import many, printable
from relgrams.query.highlights import examples, top_facts, top_templates
from relgrams.query.release import Release
from relgrams.tasks.publish import Outcome

TEMPLATES_SHOWN = 6
FACTS_SHOWN = 6
REASONS_SHOWN = 3


def print_summary(outcome: Outcome, data: str) -> None:
    release = relgrams.open(outcome.release)
    ending = {
        "published": f"Published release {release.version}.",
        "unchanged": f"Nothing is new, so the latest release is still {release.version}.",
        "rolled back": f"The store is rolled back, so release {release.version} waits for `relgrams accept`.",
    }[outcome.status]
    templates, facts = top_templates(release, TEMPLATES_SHOWN), top_facts(release, FACTS_SHOWN)
    sections = [
        _corpus(release),
        _templates(release, templates),
        _facts(release, facts),
        f"{ending}\nIts files are in {outcome.release}",
        _suggestions(templates, facts, data),
    ]
    print(printable("\n" + "\n\n".join(sections)))


def _count(release: Release, table: str, noun: str | None = None) -> str:
    return many(release.manifest["relgrams"]["tables"][table]["rows"], noun or table.removesuffix("s"))


def _corpus(release: Release) -> str:
    counts = release.table("documents").select(pl.col("duplicate_of").count(), pl.col("date").null_count())
    duplicates, undated = counts.collect().row(0)
    lines = [
        f"Read {_count(release, 'documents', 'article')}: {_count(release, 'sentences')}, "
        f"{_count(release, 'extractions', 'tuple')}, {_count(release, 'entity_mentions', 'name')}."
    ]
    reasons = (
        release.table("rejects")
        .group_by("reason")
        .len()
        .sort("len", "reason", descending=[True, False])
        .collect()
    )
    if duplicates or reasons.height:
        ending = ":" if reasons.height else "."
        lines.append(
            f"In all, the archive has {many(duplicates, 'duplicate')} and {_count(release, 'rejects')}{ending}"
        )
    lines += [f"  {count:,} × {reason}" for reason, count in reasons.head(REASONS_SHOWN).iter_rows()]
    if undated:
        lines.append(
            f"Found no date for {many(undated, 'article')}. If a column holds them, name it with --date-column."
        )
    return "\n".join(lines)


def _templates(release: Release, top: pl.DataFrame) -> str:
    if top.is_empty():
        return textwrap.fill(release.why_no_templates(), 100)
    lines = [f"{_count(release, 'templates', 'event template')}, led by:"]
    for row in top.iter_rows(named=True):
        lines.append(f"  {row['rank']}. {row['label']} ({many(row['documents'], 'article')})")
        lines.append("     " + "  ".join(row["tuple"]))
    return "\n".join(lines)


def _facts(release: Release, top: pl.DataFrame) -> str:
    if top.is_empty():
        return "No facts: a fact needs a sentence that plainly relates two names."
    lines = [f"{_count(release, 'facts')} in {_count(release, 'relations')}, such as:"]
    for row in top.iter_rows(named=True):
        lines.append(
            f"  {row['statement']} (probability {row['probability']:.2f}, {many(row['mentions'], 'mention')})"
        )
    return "\n".join(lines)


def _suggestions(templates: pl.DataFrame, facts: pl.DataFrame, data: str) -> str:
    commands = [["sql", "SELECT statement, probability, mentions FROM facts ORDER BY mentions DESC LIMIT 10"]]
    commands += [["templates"]] * bool(templates.height) + [
        list(pair) for pair in examples(templates, facts).items()
    ]
    return "\n".join(
        [
            "Try:",
            *(
                f"  {shlex.join([_program(), *command, '--data', data])}"
                for command in [*commands, ["explore"]]
            ),
        ]
    )


def _program() -> str:
    """How to call this very relgrams, which `make demo` does not put on the PATH."""
    beside = Path(sys.executable).with_name("relgrams")
    if shutil.which("relgrams") == str(beside) or not beside.exists():
        return "relgrams"
    return str(beside.relative_to(Path.cwd()) if Path.cwd() in beside.parent.parents else beside)
