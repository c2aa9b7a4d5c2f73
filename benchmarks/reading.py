"""Reading: speed and memory beside Polars' own reader, article pages against their labels, and language errors.

python -m benchmarks.reading DATA [--articles N] [--files N]

DATA holds `news/*.jsonl.gz`, vendors' samples in `formats/exports/`, and `formats/html/` with the
article-extraction-benchmark's `ground_truth.json`.
"""

import argparse
import gzip
import json
import re
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import polars as pl

from relgrams.reading.language import other_language
from relgrams.reading.records import read_articles, stream_articles
from relgrams.reading.settings import ReadSettings

COLUMNS = dict.fromkeys(["id", "date", "title", "text"], pl.String)
# Where the articles of each sample begin and end.
REPEATED = {
    "proquest_star.txt.gz": (b"_" * 60, b"_" * 60),
    "nexis_sun.html": (b'<A NAME="DOC_ID', b"</BODY>"),
    "nexisuni_guardian.docx": (b"<w:p", b"<w:sectPr"),
    "factiva_nyt.html": (b'<div id="article-', b'<div id="lastArticle"'),
    "factiva_reut.xml": (b"<ppsarticle>", b"</ppsarticleResultSet>"),
    "wordpress_export.xml": (b"<item>", b"</channel>"),
}


def with_relgrams(path: Path) -> int:
    return sum(batch.height for batch in stream_articles([str(path)], ReadSettings()))


def with_polars(path: Path) -> int:
    """The least that reading can cost: nothing is cleaned, checked or set aside."""
    if path.is_dir():
        return pl.DataFrame({"text": [file.read_text("utf-8") for file in sorted(path.iterdir())]}).height
    if path.suffix == ".gz":
        return pl.read_ndjson(path, schema=COLUMNS).height
    return (pl.read_csv(path) if path.suffix == ".csv" else pl.read_parquet(path)).height


def measure(reader: Callable[[Path], int], path: Path) -> tuple[int, float, int]:
    start = time.process_time()
    articles = reader(path)
    seconds = time.process_time() - start
    # getrusage's peak would include the parent's at the fork.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return articles, seconds, int(peak[1]) // 1024 if peak else 0


def speed(lines: list[bytes], files: int) -> None:
    frame = pl.read_ndjson(b"".join(lines), schema=COLUMNS)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, share in (("quarter", lines[::4]), ("all", lines)):
            (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress(b"".join(share), 1))
        frame.write_csv(folder / "all.csv")
        frame.write_parquet(folder / "all.parquet", row_group_size=10_000)
        (folder / "texts").mkdir()
        for number, text in enumerate(frame["text"].tail(files)):
            (folder / "texts" / f"{number}.txt").write_text(text, "utf-8")
        print(f"{'input':18}{'reader':15}{'articles':>9}{'CPU s':>8}{'a CPU s':>9}{'peak MB':>9}")
        for name in ("quarter.jsonl.gz", "all.jsonl.gz", "all.csv", "all.parquet", "texts"):
            for reader in (with_relgrams, with_polars):
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    articles, seconds, peak = fresh.submit(measure, reader, folder / name).result()
                print(
                    f"{name:18}{reader.__name__:15}{articles:9,}{seconds:8.2f}{articles / seconds:9,.0f}{peak:9}"
                )


def exports(folder: Path) -> None:
    """Each export beside one with ten times as many copies of its articles. Flat memory and linear time show."""
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{'export':26}{'MB':>7}{'articles':>9}{'CPU s':>8}{'peak MB':>9}")
        for name, (start, end) in REPEATED.items():
            for megabytes in (3, 30):
                path = Path(scratch, name.removesuffix(".gz"))
                _write_repeated(folder / name, path, start, end, megabytes << 20)
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    articles, seconds, peak = fresh.submit(measure, with_relgrams, path).result()
                print(f"{name:26}{megabytes:7}{articles:9,}{seconds:8.2f}{peak:9}")


def _write_repeated(sample: Path, path: Path, start: bytes, end: bytes, size: int) -> None:
    data = sample.read_bytes()
    if sample.suffix == ".docx":
        data = zipfile.ZipFile(sample).read("word/document.xml")
    data = gzip.decompress(data) if sample.suffix == ".gz" else data
    first, last = data.index(start), data.rindex(end)
    data = data[:first] + data[first:last] * max(1, size // (last - first)) + data[last:]
    if sample.suffix == ".docx":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("word/document.xml", data)
    else:
        path.write_bytes(data)


def pages(folder: Path) -> None:
    """F1 over runs of four words, a page at a time."""

    def runs(text: str) -> Counter[tuple[str, ...]]:
        words = re.findall(r"\w+", text)
        return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))

    scores = []
    for name, truth in json.loads((folder / "ground_truth.json").read_text("utf-8")).items():
        found = runs(" ".join(read_articles([str(folder / name)], ReadSettings())["text"]))
        wanted = runs(truth["articleBody"])
        scores.append(2 * (found & wanted).total() / (found.total() + wanted.total()))
    print(f"{len(scores)} pages: mean F1 {sum(scores) / len(scores):.3f}, worst {min(scores):.3f}")


def language(lines: list[bytes]) -> None:
    """The corpora are English, so each verdict is an error or a quotation. They are printed to be judged."""
    texts = [json.loads(line)["text"] for line in lines]
    sentences = [one for text in texts[::8] for one in re.split(r"(?<=[.!?])\s+|\n+", text)[:12]]
    for name, sample in (
        ("articles", texts),
        ("sentences", sentences),
        ("in capitals", [*map(str.upper, sentences)]),
    ):
        wrong = [text for text in sample if other_language(text)]
        print(
            f"{name}: {len(wrong)} of {len(sample):,} called not English", *(repr(t[:70]) for t in wrong[:5])
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, help="the most to take from each corpus")
    parser.add_argument("--files", type=int, default=10_000, help="how many text files to put in one folder")
    options = parser.parse_args()
    lines: list[bytes] = []
    for corpus in sorted(options.data.glob("news/*.jsonl.gz")):
        with gzip.open(corpus) as stream:
            lines += islice(stream, options.articles)
    speed(lines, options.files)
    exports(options.data / "formats/exports")
    pages(options.data / "formats/html")
    language(lines)


if __name__ == "__main__":
    main()
