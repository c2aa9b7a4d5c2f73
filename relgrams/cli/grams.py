"""`relgrams next`, `score`, `order` and `extract`."""

import os
import sys
from codecs import getincrementaldecoder
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import relgrams
from relgrams.cli.options import DEFAULT_DATA, Config, Data, Json, Set, Version, queries, settings_from
from relgrams.cli.output import excerpt, print_rows
from relgrams.cli.reading import Paths, Reading, reads_files
from relgrams.console import note, printable
from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    from relgrams.query.release import Release
    from relgrams.settings import Settings

app = typer.Typer()

EXCERPT = 110

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A file that holds one text, or - for standard input.")
]
Model = Annotated[str, typer.Option(metavar="NAME", help="`fitted`, or `paper` for its equations 1 to 3.")]
PaperK = Annotated[
    int | None, typer.Option("--k", "-k", help="The window of the paper's model; by default 5.")
]
Delta = Annotated[float | None, typer.Option(help="The smoothing of equation 1; by default 0.00001.")]
BackOff = Annotated[bool, typer.Option(help="Let the paper's model back off to generalized tuples.")]


@app.command("next")
@queries
def next_(
    release: "Release",
    pattern: Annotated[str, typer.Argument(help='Such as "Bombs; exploded; ?" or "?; arrest; \\<person>".')],
    direction: Annotated[str, typer.Option(metavar="WAY", help="`after`, `before` or `around`.")] = "after",
    by: Annotated[
        str, typer.Option(metavar="SCORE", help="`relevance`, `probability` (equation 1) or `association`.")
    ] = "relevance",
    k: Annotated[
        int | None, typer.Option("--k", "-k", help="How far to look; by default the whole window.")
    ] = None,
    top: Annotated[int, typer.Option(help="How many tuples to show.")] = 20,
    level: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The level to predict, such as `concrete` or `any_any`."),
    ] = None,
    recount: Annotated[
        bool,
        typer.Option("--recount", help="Count afresh, with no pruning."),
    ] = False,
    events: Annotated[
        bool,
        typer.Option("--events", help="Leave out say, be, have and the like, and the pattern's own verb."),
    ] = False,
    examples: Annotated[bool, typer.Option(help="Show a sentence for each tuple.")] = True,
    delta: Delta = None,
    as_json: Json = False,
) -> None:
    """Show what follows, precedes or accompanies a tuple."""
    import polars as pl

    rows = release.next(
        pattern,
        direction=direction,
        by=by,
        k=k,
        top=top,
        level=level,
        recount=recount,
        examples=examples,
        events=events,
        delta=delta,
    )
    if as_json:
        print_rows(rows, as_json)
    elif rows.height:
        given, count, k = rows.select("given", "given_count", "k").row(0)
        note(f"{direction.capitalize()} {given}, which occurs {count:,} times, within {k} tuples:")
        lists = (pl.col(f"{arg}_values").list.join(", ").replace("", None) for arg in ("arg1", "arg2"))
        shown = rows.with_columns(
            excerpt("example", EXCERPT), values=pl.concat_str(lists, separator=" | ", ignore_nulls=True)
        )
        quoted = ["example"] * (rows["example"].count() > 0)
        print_rows(shown, as_json, columns=["tuple", by, "count", "values", *quoted])
        if rows.height < top and by == "relevance":
            note("--by association and --by probability list every neighbour.")
        elif rows.height < top and not recount and rows["documents"].min() != 1:
            note("--recount shows rarer pairs too.")


@app.command()
@reads_files
def score(
    reading: Reading,
    paths: Paths,
    model: Model = "fitted",
    k: PaperK = None,
    delta: Delta = None,
    back_off: BackOff = True,
    data: Data = DEFAULT_DATA,
    version: Version = None,
    as_json: Json = False,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Give each document its coherence, its likelihood and its least expected sentences."""
    import polars as pl

    from relgrams.reading.records import read_articles

    release = relgrams.open(data, version)
    settings = settings_from(config, assignments, reading)
    articles = read_articles(paths, settings.reading)
    rows = release.score(articles, model=model, k=k, delta=delta, back_off=back_off, settings=settings)
    if not as_json:
        least = pl.col("least_expected").list.first().struct.field("text")
        rows = rows.with_columns(source_id=pl.coalesce("source_id", "source"), least_expected=least)
        rows = rows.with_columns(excerpt("least_expected", EXCERPT))
    print_rows(
        rows, as_json, columns=["source_id", "coherence", "log_likelihood", "tuples", "least_expected"]
    )


@app.command()
def order(
    file: File,
    lines: Annotated[bool, typer.Option("--lines", help="Take each line as one sentence.")] = False,
    data: Data = DEFAULT_DATA,
    version: Version = None,
    as_json: Json = False,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Print a text's sentences in their likeliest order."""
    release, settings = relgrams.open(data, version), settings_from(config, assignments)
    text = _one_text(file, settings)
    given = [line.strip() for line in text.splitlines() if line.strip()] if lines else text
    rows = release.order(given, settings=settings)
    if rows.is_empty():
        note("The text has no sentences.")
    elif as_json:
        print_rows(rows, as_json)
    else:
        for sentence in rows["text"]:
            print(printable(" ".join(sentence.split())))


@app.command()
def extract(
    file: File,
    model: Model = "fitted",
    k: PaperK = None,
    delta: Delta = None,
    back_off: BackOff = True,
    data: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The store; by default the usual one, if it has a release."),
    ] = None,
    version: Version = None,
    as_json: Json = False,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Show a text's tuples. With a release, each also gets its probability in context."""
    from relgrams.entities.texts import extract as extract_tuples
    from relgrams.release.format import POINTER

    settings = settings_from(config, assignments)
    text, store = _one_text(file, settings), data or os.environ.get("RELGRAMS_DATA") or DEFAULT_DATA
    columns = ["sentence_no", "arg1", "rel", "arg2", "hedged", "attribution", "confidence"]
    if data or version or model != "fitted" or "://" in store or Path(store, "releases", POINTER).exists():
        release = relgrams.open(store, version)
        rows = release.extract(text, model=model, k=k, delta=delta, back_off=back_off, settings=settings)
        columns += ["probability", "lift"]
    else:
        rows = extract_tuples(text, models=settings.models)
    if rows.is_empty():
        note("The text has no tuples.")
    else:
        print_rows(rows if as_json else rows.filter("core"), as_json, columns=columns)


def _one_text(file: str, settings: "Settings") -> str:
    """Plain text exactly as written, so that offsets count its own characters; any other format as a run reads it."""
    from relgrams.reading.content import encoding_of
    from relgrams.reading.records import read_articles

    reading = settings.reading
    plain = Path(file).suffix.lower() in ("", ".txt") and Path(file).exists() and not Path(file).is_dir()
    if file != "-" and not plain:
        articles = read_articles([file], reading)
        if articles.height != 1:
            raise RelgramsError(
                f"{file} holds {articles.height:,} articles, and this command takes one text."
            )
        return str(articles["text"].item())
    most_bytes = 4 * reading.max_characters + 12
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        data = stream.read(most_bytes)
    name, encoding = "Standard input" if file == "-" else file, reading.encoding or encoding_of(data)
    try:
        # What was read of too long a text may stop within a character.
        text = (
            getincrementaldecoder(encoding)()
            .decode(data, final=len(data) < most_bytes)
            .removeprefix("\ufeff")
        )
    except UnicodeError as error:
        raise RelgramsError(f"{name} is not in {encoding}: {error}. Set reading.encoding.") from error
    if len(text) > reading.max_characters:
        raise RelgramsError(f"{name} is over reading.max_characters, which is {reading.max_characters:,}.")
    if "\0" in text:
        raise RelgramsError(f"{name} is not text.")
    return text
