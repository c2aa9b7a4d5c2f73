"""Speed side by side with a checkout of an earlier relgrams, whose libraries must be installed here too.

    python -m benchmarks.earlier DATA CHECKOUT [--only MEASURE] [--repeats N]
    python -m benchmarks.earlier DATA CHECKOUT --stores EARLIER_STORE STORE

Extraction is `relgrams.extract` on one thread, in CPU seconds, after a warm-up on other articles. A run is
`relgrams run` into a new store, by the clock; a first run also compiles Numba's kernels. The two sides take turns,
and each one's least time counts. For the time after extraction, each side needs a store that it has made of AllSides.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl

ARTICLES, WARM_UP = 40, 3
HERE = Path(__file__).parent.parent
EXTRACTED = ("ingest", "annotate", "extract_rules", "sketch")
ALLSIDES = "news/allsides.jsonl.gz"
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")

EXTRACT = """
import sys, time, polars as pl, relgrams
warm_up, timed = (pl.read_ndjson(file)["text"].to_list() for file in sys.argv[1:])
relgrams.extract(warm_up)
start = time.process_time()
relgrams.extract(timed)
print(time.process_time() - start)
"""


def python(checkout: Path, *arguments: str | Path, **variables: str) -> str:
    environment = os.environ | variables | {"PYTHONPATH": str(checkout)}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=checkout, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def extraction(folder: Path, checkout: Path) -> float:
    return float(
        python(checkout, "-c", EXTRACT, folder / "warm-up.jsonl", folder / "news.jsonl", **ONE_THREAD)
    )


def timed_run(checkout: Path, news: Path, data: Path, kernels: Path) -> float:
    start = time.perf_counter()
    python(checkout, "-m", "relgrams", "run", news, "--data", data, NUMBA_CACHE_DIR=str(kernels))
    return time.perf_counter() - start


def kernels_of(folder: Path, checkout: Path) -> Path:
    return folder / f"kernels-{checkout == HERE}"


def first_run(folder: Path, checkout: Path) -> float:
    shutil.rmtree(kernels := kernels_of(folder, checkout), ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder) as store:
        return timed_run(checkout, folder / "news.jsonl", Path(store, "data"), kernels)


def compiled(folder: Path, checkout: Path) -> Path:
    """The kernels that a first run of the checkout has compiled."""
    if not kernels_of(folder, checkout).exists():
        first_run(folder, checkout)
    return kernels_of(folder, checkout)


def run(folder: Path, checkout: Path) -> float:
    with tempfile.TemporaryDirectory(dir=folder) as store:
        return timed_run(checkout, folder / "news.jsonl", Path(store, "data"), compiled(folder, checkout))


def after_extraction(news: Path, stores: list[Path], folder: Path, checkout: Path) -> float:
    """A run on a copy of the side's store that has only the extractions."""
    store = stores[checkout == HERE]
    with tempfile.TemporaryDirectory(dir=store.parent) as name:
        data = Path(name, "data")
        for stage in EXTRACTED:
            shutil.copytree(store / "artifacts" / stage, data / "artifacts" / stage, copy_function=os.link)
        for file in ("store.json", "ledger.json"):
            shutil.copy(store / file, data)
        return timed_run(checkout, news, data, compiled(folder, checkout))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("checkout", type=Path)
    options.add_argument("--only", choices=["extraction", "first-run", "run", "after-extraction"])
    options.add_argument("--stores", type=Path, nargs=2)
    options.add_argument("--repeats", type=int, default=1)
    given = options.parse_args()
    measures: dict[str, Callable[[Path, Path], float]] = {
        "extraction": extraction,
        "first-run": first_run,
        "run": run,
    }
    if given.stores:
        stores = [store.resolve() for store in given.stores]
        measures["after-extraction"] = partial(after_extraction, given.data.resolve() / ALLSIDES, stores)
    elif given.only == "after-extraction":
        options.error("after-extraction needs --stores")

    news = pl.read_ndjson(given.data / ALLSIDES)
    news = news.gather_every(news.height // (ARTICLES + WARM_UP)).head(ARTICLES + WARM_UP)
    words = news["text"].tail(ARTICLES).str.count_matches(r"\S+").sum()
    print(f"{ARTICLES} articles, {words:,} words")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        news.head(WARM_UP).write_ndjson(folder / "warm-up.jsonl")
        news.tail(ARTICLES).write_ndjson(folder / "news.jsonl")
        for title in [given.only] if given.only else measures:
            turns = [
                [measures[title](folder, checkout) for checkout in (given.checkout.resolve(), HERE)]
                for _ in range(given.repeats)
            ]
            earlier, now = map(min, zip(*turns, strict=True))
            print(f"{title}: earlier {earlier:.1f} s, now {now:.1f} s: {earlier / now:.2f}x", flush=True)


if __name__ == "__main__":
    main()
