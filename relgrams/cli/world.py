"""`relgrams ask` and `same`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

import relgrams
from relgrams.cli.options import DEFAULT_DATA, Data, Json, Version
from relgrams.cli.output import print_rows
from relgrams.console import note, printable

app = typer.Typer()

LISTED = 10
QUOTED = 2

Name = Annotated[str, typer.Argument(help="A name, or NAME@DOCUMENT for its use in one document.")]


@app.command()
def ask(
    question: Annotated[
        str, typer.Argument(help='Such as "Who owns Fox?" or "? is the president of France".')
    ],
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many answers; by default {LISTED}, or all with --json.")
    ] = None,
    data: Data = DEFAULT_DATA,
    version: Version = None,
    as_json: Json = False,
) -> None:
    """Answer a question from the corpus's facts, with probabilities and evidence."""
    release = relgrams.open(data, version)
    rows = release.ask(question)
    shown = rows.head(top or (rows.height if as_json else LISTED))
    if as_json:
        print_rows(shown, as_json)
    else:
        for answer in shown.iter_rows(named=True):
            print(printable("\n".join(_lines(answer))))
    if rows.is_empty():
        note(release.why_unanswered(question))
    elif shown.height < rows.height:
        note(f"These are the first {shown.height} of {rows.height} answers. --top shows more.")


def _lines(answer: dict[str, Any]) -> Iterator[str]:
    dates = " to ".join(dict.fromkeys(str(answer[end]) for end in ("first_seen", "last_seen") if answer[end]))
    notes = [
        f"{answer['mentions']} report{'s' * (answer['mentions'] > 1)}",
        dates,
        "only claimed" * (not answer["asserted"]),
    ]
    yield f"{answer['probability']:.2f}  {answer['answer']}  ({', '.join(filter(None, notes))})"
    for sentence in answer["evidence"][:QUOTED]:
        yield f"      {' '.join((sentence['text'] or '').split())} [{sentence['doc_id']}:{sentence['sentence_no']}]"


@app.command()
def same(
    first: Name, second: Name, data: Data = DEFAULT_DATA, version: Version = None, as_json: Json = False
) -> None:
    """The probability that two names, or two mentions, are one entity."""
    rows = relgrams.open(data, version).same(first, second)
    if rows.is_empty():
        note("The corpus does not say: it has no mention of one of these names.")
    else:
        print_rows(rows, as_json)
