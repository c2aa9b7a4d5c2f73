"""`relgrams read`."""

import json
import subprocess
import sys

from typer.testing import CliRunner

from relgrams.cli.reading import app

TABLE = 'ref,day,copy\n7,01/02/2024,"The port closed. [bold]' + "It rained. " * 40 + '"\n'
OPTIONS = ["--id-column", "ref", "--date-column", "day", "--text-column", "copy", "--date-order", "day-first"]


def test_json_has_every_text_in_full(write):
    result = CliRunner().invoke(app, [str(write("a.csv", TABLE)), *OPTIONS, "--json"])
    assert json.loads(result.stdout) == {
        "source": "a.csv",
        "source_id": "7",
        "date": "2024-02-01",
        "title": None,
        "url": None,
        "publisher": None,
        "byline": None,
        "section": None,
        "other_columns": None,
        "text": ("The port closed. [bold]" + "It rained. " * 40).strip(),
    }


def test_people_get_the_start_of_each_text_and_a_count(write):
    result = CliRunner().invoke(app, [str(write("a.csv", TABLE)), *OPTIONS])
    assert "The port closed. [bold]It rained." in result.stdout
    assert "…" in result.stdout
    assert "1 article." in result.stderr


def test_it_warns_of_what_a_run_would_replace(write, caplog):
    write("news/a.csv", "url,date,text\nhttps://example.org/a,2024-03-05,Jo Sample was held on Monday.\n")
    later = write(
        "news/b.csv", "url,date,text\nhttps://example.org/a,2024-03-06,Jo Simple was held on Monday.\n"
    )
    CliRunner().invoke(app, [str(later.parent)])
    assert "A run would set aside news/a.csv, line 2" in caplog.text


def test_a_damaged_file_holds_back_no_other(write):
    write("news/a.parquet", b"PAR1")
    result = CliRunner().invoke(app, [str(write("news/b.txt", "The port closed.").parent)])
    assert "The port closed." in result.stdout
    assert "Cannot read news/a.parquet" in str(result.exception)


def test_a_table_is_read_without_the_other_formats_libraries(write):
    script = (
        "import sys; from relgrams.reading.records import ReadSettings, read_articles;"
        "read_articles(sys.argv[1:], ReadSettings()); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, write("a.csv", "text\nIt rained.\n")]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert not loaded & {
        "fsspec",
        "trafilatura",
        "lxml",
        "feedparser",
        "warcio",
        "requests",
        "pypdfium2",
        "dateparser",
        "pyarrow",
        "python_calamine",
    }
