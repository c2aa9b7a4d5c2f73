"""Writes the corpora that quality is measured on, as plain articles with no labels.

python -m benchmarks.corpora DATA FOLDER
"""

import argparse
import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

STRETCHES = {"heldout": ("2019-03-01", 1000), "fresh": ("2018-03-01", 900)}
"""The first day, and the number of articles, of each corpus that is cut from AllSides."""
LABELLED = {
    "relations": ("relations/conll04_train", "relations/redocred_dev"),
    "lgl": ("events/lgl",),
    "timebank": ("events/timebank",),
    "ecbplus": ("events/ecbplus_1_35",),
    "muc4": ("muc4/docs",),
}

Row = dict[str, Any]


def read(data: Path, name: str) -> list[Row]:
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def write(file: Path, rows: Iterable[Row], columns: Iterable[str] = ("id", "date", "text")) -> None:
    kept = ({name: row[name] for name in columns if row.get(name)} for row in rows)
    file.write_text("".join(json.dumps(row) + "\n" for row in kept))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    for name, files in LABELLED.items():
        write(given.folder / f"{name}.jsonl", [row for file in files for row in read(given.data, file)])
    news = [row | {"publisher": row["source"]} for row in read(given.data, "news/allsides") if row["date"]]
    news.sort(key=lambda row: (row["date"], row["id"]))
    columns = ("id", "date", "title", "text", "url", "publisher")
    for name, (first_day, size) in STRETCHES.items():
        write(
            given.folder / f"{name}.jsonl", [row for row in news if row["date"] >= first_day][:size], columns
        )


if __name__ == "__main__":
    main()
