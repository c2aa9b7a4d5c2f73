"""`relgrams ask`, `search`, `entity`, `same` and `export`."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relgrams.cli.options import Json, queries
from relgrams.cli.output import print_rows
from relgrams.console import many, note, printable
from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    import polars as pl

    from relgrams.query.release import Release

app = typer.Typer()

LISTED = 10
QUOTED = 2
LIKELIEST = 5

Name = Annotated[str, typer.Argument(help="A name, or NAME@DOCUMENT for its use in one document.")]
Top = Annotated[
    int | None, typer.Option(min=1, help=f"How many to show; by default {LISTED}, or all with --json.")
]


def _limit(top: int | None, as_json: bool) -> int:
    from relgrams.query.arguments import row_limit

    return row_limit(top or (None if as_json else LISTED))


@app.command()
@queries
def ask(
    release: "Release",
    question: Annotated[str, typer.Argument(help='Such as "Who owns Fox?" or "When did Flynn resign?".')],
    top: Top = None,
    as_json: Json = False,
) -> None:
    """Answer a question from the facts, incidents, quotes and tuples, with probabilities and evidence."""
    from relgrams.query.asking.answers import reply

    rows, why_none, sentences = reply(release, question, LIKELIEST)
    shown = rows.head(_limit(top, as_json))
    if as_json:
        print_rows(shown, as_json)
    else:
        for answer in shown.iter_rows(named=True):
            print(printable("\n".join(_answer_lines(answer))))
    if why_none:
        note(why_none + " The likeliest sentences:" * bool(sentences.height))
        for line in _sentence_lines(sentences):
            note(line) if as_json else print(printable(line))
    elif shown.height < rows.height:
        note(f"These are the first {shown.height} of {rows.height} answers. --top shows more.")


def _answer_lines(answer: dict[str, Any]) -> Iterator[str]:
    dates = " to ".join(dict.fromkeys(str(answer[end]) for end in ("first_seen", "last_seen") if answer[end]))
    notes = [many(answer["mentions"], "report"), dates, "only claimed" * (not answer["asserted"])]
    yield f"{answer['probability']:.2f}  {_line(answer['answer'])}  ({', '.join(filter(None, notes))})"
    for sentence in answer["evidence"][:QUOTED]:
        text = _line(sentence["text"])
        yield f"      {text + ' ' if text != answer['answer'] else ''}[{_source(sentence)}]"


def _line(text: str | None) -> str:
    return " ".join((text or "").split())


def _source(row: dict[str, Any]) -> str:
    about = [row["publisher"], row["date"], f"{row['doc_id']}:{row['sentence_no']}"]
    return ", ".join(_line(str(part)) for part in about if part)


def _sentence_lines(rows: "pl.DataFrame") -> Iterator[str]:
    for row in rows.iter_rows(named=True):
        yield _line(row["text"])
        yield "      " + "  ".join(
            filter(None, [_line(row["title"]), f"[{_source(row)}]", _line(row["url"])])
        )


@app.command()
@queries
def search(
    release: "Release",
    words: Annotated[
        list[str], typer.Argument(help='Names and words. Put a "fixed phrase" in double quotes.')
    ],
    top: Annotated[int, typer.Option(min=1, help="How many sentences to show.")] = 20,
    as_json: Json = False,
) -> None:
    """Find sentences, best first, with their headline, publisher, date and URL."""
    rows = release.search(" ".join(words), top=top + 1)
    shown = rows.head(_limit(top, as_json))
    if as_json:
        print_rows(shown, as_json)
    else:
        for line in _sentence_lines(shown):
            print(printable(line))
    if rows.is_empty():
        note("No sentence has any of these words.")
    elif not shown["complete"].all():
        note(f"Sentences with every word: {shown['complete'].sum()}. The others have some of them.")
    elif shown.height < rows.height:
        note(f"These are the first {shown.height:,}. --top shows more.")


@app.command()
@queries
def entity(
    release: "Release",
    name: Annotated[list[str], typer.Argument(help="A person, organization or place, or an `entity_id`.")],
    top: Annotated[
        int | None,
        typer.Option(min=1, help=f"How many of each kind to show; by default {LISTED}, or all with --json."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show an entity's names, and its facts, incidents and quotes by date."""
    import polars as pl

    rows = release.entity(" ".join(name))
    # The most reported are shown, and of quotes the latest.
    merit = pl.struct(pl.col("reports").fill_null(0), pl.col("probability").fill_null(0), "date")
    shown = rows.filter(merit.rank("ordinal", descending=True).over("kind") <= _limit(top, as_json))
    if as_json:
        print_rows(shown, as_json)
    elif rows.height:
        print(printable("\n".join(_profile_lines(shown, dict(rows["kind"].value_counts().rows())))))
    if rows.is_empty():
        note("The chosen articles do not name it.")
    elif shown.height < rows.height:
        note(f"These are {shown.height:,} of {rows.height:,} rows. --top shows more.")


def _profile_lines(rows: "pl.DataFrame", totals: dict[str, int]) -> Iterator[str]:
    yield f"{rows['name'][0]} ({rows['type'][0]}, entity {rows['entity_id'][0]})"
    names = rows.filter(kind="name").select("text", "reports").rows()
    yield "Named as " + ", ".join(f"{text} ({count:,})" for text, count in names)
    for kind in ("fact", "implied fact", "incident", "quote"):
        if (listed := rows.filter(kind=kind)).height:
            yield f"\n{many(totals[kind], kind)}{f', of which {listed.height}' * (listed.height < totals[kind])}:"
        for row in listed.iter_rows(named=True):
            notes = [
                row["probability"] is not None and f"{row['probability']:.2f}",
                row["reports"] and many(row["reports"], "report"),
                row["asserted"] is False and "only claimed",
                kind == "quote" and row["publisher"],
            ]
            about = ", ".join(text for text in notes if text)
            yield f"  {row['date'] or ''!s:10}  {_line(row['text'])}{f'  ({about})' * bool(about)}"


@app.command()
@queries
def same(release: "Release", first: Name, second: Name, as_json: Json = False) -> None:
    """The probability that two names, or two mentions, are one entity."""
    rows = release.same(first, second)
    if rows.is_empty():
        note("The corpus has no mention of one of these names.")
    else:
        print_rows(rows, as_json)


@app.command()
@queries
def export(
    release: "Release",
    what: Annotated[str, typer.Argument(help="`facts` or `incidents`.")] = "facts",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A .graphml or .ttl file, or a folder for Neo4j's two."
        ),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="`graphml`, `turtle` or `neo4j`; by default what --output's ending says."
        ),
    ] = None,
    min_probability: Annotated[float, typer.Option(help="Leave out less sure facts and incidents.")] = 0.5,
) -> None:
    """Write the facts or the incidents as a graph: GraphML, Turtle, or CSV for Neo4j."""
    if output:
        nodes, edges = release.export(what, output, format=format, min_probability=min_probability)
        note(f"Wrote {many(nodes, 'node')} and {many(edges, 'edge')} to {output}.")
        return
    if format == "neo4j":
        raise RelgramsError("Neo4j takes two files. Give --output FOLDER.")
    with TemporaryDirectory() as folder:
        file = Path(folder, "graph.graphml")
        release.export(what, file, format=format, min_probability=min_probability)
        with file.open("rb") as written:
            shutil.copyfileobj(written, sys.stdout.buffer)
