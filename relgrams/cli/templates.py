"""`relgrams templates`, `incidents` and `events`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated, Any

import typer

import relgrams
from relgrams.cli.options import DEFAULT_DATA, Config, Data, Json, Set, Version, queries, settings_from
from relgrams.cli.output import Format, FormatOption, Output, chosen_format, print_rows, write_rows
from relgrams.cli.reading import Paths, Reading, reads_files
from relgrams.console import note, printable

if TYPE_CHECKING:
    import polars as pl

    from relgrams.query.release import Release

app = typer.Typer()

LISTED = 20
BRIEF = 6
"""Tuples, and roles, of each template in a list."""
MOST_ROLES = 30


@app.command()
@queries
def templates(
    release: "Release",
    pattern: Annotated[
        str | None, typer.Argument(help='A seed such as "?; kidnap; ?", or a template\'s rank or id.')
    ] = None,
    top: Annotated[
        int | None, typer.Option(help=f"How many to show; by default {LISTED}, or all with --json.")
    ] = None,
    grow: Annotated[
        bool, typer.Option("--grow", help="Grow a template around the seed even if one holds it.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the event templates, or show in full the one that a seed belongs to."""
    rows = release.templates(pattern, top=LISTED if top is None and not as_json else top, grow=grow)
    if as_json:
        print_rows(rows, as_json)
    else:
        for template in rows.iter_rows(named=True):
            print(printable("\n".join(_template_lines(template, brief=pattern is None))), end="\n\n")
    if pattern is None and rows.is_empty():
        note(release.why_no_templates())
    elif pattern is None and not as_json:
        note('Give a rank, or a seed such as "?; arrest; ?", to see one template in full. --top shows more.')


def _template_lines(template: dict[str, Any], *, brief: bool) -> Iterator[str]:
    place = "Grown around the seed:" if template["grown"] else f"{template['rank']}."
    yield f"{place} {template['label']}  ({template['documents']:,} articles, {template['stories']:,} stories)"
    tuples, slots = template["tuples"], template["slots"]
    if brief:
        yield "   " + " ".join(member["tuple"] for member in tuples[:BRIEF])
    else:
        yield f"\n  Tuples of {template['template_id']}, with the commonest values of their open slots"
        yield from _aligned([(member["tuple"], _open_values(member)) for member in tuples])
        yield "\n  Roles"
    shown = slots[: BRIEF if brief else MOST_ROLES]
    yield from _aligned([(slot["label"], f"<{slot['type']}>", ", ".join(slot["values"])) for slot in shown])
    if len(shown) < len(slots) and not brief:
        yield f"     and {len(slots) - len(shown)} rarer ones, which --json lists"
    if template["steps"] and not brief:
        yield "\n  Steps"
        yield from _aligned(
            [(verb, "then", ", ".join(later)) for verb, later in _later_verbs(template["steps"])]
        )


def _later_verbs(steps: list[dict[str, Any]]) -> list[tuple[str, list[str]]]:
    """Each verb with those that follow it. The more follow a verb, the earlier it stands."""
    followers = Counter(step["first_verb"] for step in steps)
    later: dict[str, list[str]] = {verb: [] for verb, _ in followers.most_common()}
    for step in sorted(steps, key=lambda step: -followers[step["second_verb"]]):
        later[step["first_verb"]].append(step["second_verb"])
    return list(later.items())


def _open_values(member: dict[str, Any]) -> str:
    return " | ".join(", ".join(member[arg][:3]) for arg in ("arg1_values", "arg2_values") if member[arg])


@app.command()
@queries
def incidents(
    release: "Release",
    pattern: Annotated[
        str | None, typer.Argument(help='A seed such as "?; arrest; ?", or a template\'s rank or id.')
    ] = None,
    top: Annotated[
        int | None, typer.Option(help=f"How many; by default {LISTED} on the screen, or all as JSON or CSV.")
    ] = None,
    as_json: Json = False,
    format: FormatOption = None,
    output: Output = None,
) -> None:
    """List what happened, one row an incident, with its date, place, participants and numbers."""
    chosen = chosen_format(as_json, format, output)
    if chosen is not Format.table:
        write_rows(release.incidents(pattern, top=top), chosen, output)
        return
    rows = release.incidents(pattern, top=LISTED if top is None else top)
    for incident in rows.iter_rows(named=True):
        print(printable("\n".join(_incident_lines(incident))), end="\n\n")
    note(
        "The most reported come first. -o FILE.csv writes all, as a table."
        if rows.height
        else "No such incident."
    )


def _incident_lines(incident: dict[str, Any]) -> Iterator[str]:
    from relgrams.query.incidents import FIXED, TRAILING

    first, last, reports = incident["date_from"], incident["date_to"], incident["reports"]
    when = first and (str(first) if first == last else f"{first} to {last}")
    yield "  ".join(
        filter(
            None, [when, incident["place"], incident["label"], f"({reports:,} report{'s' * (reports > 1)})"]
        )
    )
    filled = [
        (name, value)
        for name, value in incident.items()
        if name not in (*FIXED, *TRAILING) and value is not None
    ]
    yield from _aligned(
        [(name, f"{value:,.15g}" if isinstance(value, int | float) else value) for name, value in filled]
    )
    if incident["sentence"]:
        yield "     " + " ".join(incident["sentence"].split())


@app.command()
@reads_files
def events(
    reading: Reading,
    paths: Paths,
    min_confidence: Annotated[
        float | None, typer.Option(help="Leave out less sure rows; by default as the release does.")
    ] = None,
    data: Data = DEFAULT_DATA,
    version: Version = None,
    as_json: Json = False,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Fill the templates from new text."""
    from relgrams.reading.records import read_articles

    release = relgrams.open(data, version)
    settings = settings_from(config, assignments, reading)
    articles = read_articles(paths, settings.reading)
    rows = release.events(articles, min_confidence=min_confidence, settings=settings)
    if as_json:
        print_rows(rows, as_json)
    else:
        for line in _event_lines(rows):
            print(printable(line))
    note(
        f"Events: {rows['event_id'].n_unique():,}, in {rows['doc_id'].n_unique():,} of {articles.height:,} documents."
    )


def _event_lines(rows: "pl.DataFrame") -> Iterator[str]:
    for _, group in groupby(rows.iter_rows(named=True), itemgetter("event_id")):
        first, *_ = event = list(group)
        source = first["source_id"] or first["source"]
        yield f"{source}: {first['trigger']}  ({first['template']}; {first['probability']:.2f})"
        yield from _aligned(
            [(row["slot"], " ".join(row["text"].split()) + " (hedged)" * row["hedged"]) for row in event]
        )
        yield ""


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "     " + "  ".join(map(str.ljust, row, widths)).rstrip()
