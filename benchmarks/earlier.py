"""Speed side by side with a checkout of an earlier relgrams, whose libraries must be installed here too.

    python -m benchmarks.earlier DATA CHECKOUT [--only extraction|run|first-run] [--repeats N]

Extraction is `relgrams.extract` on one thread, in CPU seconds, after a warm-up on other articles. A run is
`relgrams run` into a new store, by the clock; a first run also compiles Numba's kernels. The two sides take turns,
and each one's least time counts.
"""

import argparse
import os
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


def run(folder: Path, checkout: Path, *, first: bool) -> float:
    """A run that is not the `first` takes the kernels that the checkout's latest first run compiled."""
    kernels = folder / f"kernels-{checkout == HERE}"
    if not first and not kernels.exists():
        run(folder, checkout, first=True)
    with tempfile.TemporaryDirectory(dir=folder) as store:
        if first and kernels.exists():
            kernels.rename(Path(store, "old-kernels"))
        command = ["-m", "relgrams", "run", str(folder / "news.jsonl"), "--data", f"{store}/data"]
        start = time.perf_counter()
        python(checkout, *command, NUMBA_CACHE_DIR=str(kernels))
        return time.perf_counter() - start


def main() -> None:
    measures: dict[str, Callable[[Path, Path], float]] = {
        "extraction": extraction,
        "first-run": partial(run, first=True),
        "run": partial(run, first=False),
    }
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("checkout", type=Path)
    options.add_argument("--only", choices=measures)
    options.add_argument("--repeats", type=int, default=1)
    given = options.parse_args()

    news = pl.read_ndjson(given.data / "news/allsides.jsonl.gz")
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
