"""What running relgrams costs beyond its science: overhead, idle runs, increments, workers and kills.

python -m benchmarks.operations idle DEMO_STORE
python -m benchmarks.operations increment FILE.jsonl.gz FOLDER
python -m benchmarks.operations workers FILE.jsonl.gz
python -m benchmarks.operations kills FILE.jsonl.gz
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import polars as pl
import typer

import relgrams
from relgrams.store.releases import faults
from tests.running import contents

app = typer.Typer(pretty_exceptions_enable=False)

QUICK = ["--entities=spacy", "--set=world.sweeps=16"]
EMPTY_FLOW = "from prefect import flow; flow(lambda: None, name='empty')()"


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "relgrams", "run", *map(str, arguments)]


def timed(arguments: list[str], **environment: str) -> tuple[float, str]:
    started = time.perf_counter()
    result = subprocess.run(arguments, capture_output=True, text=True, env=os.environ | environment)
    if result.returncode:
        sys.exit(result.stderr)
    return time.perf_counter() - started, result.stderr


def stage_seconds(log: str) -> dict[str, float]:
    lines = [line.removesuffix(" s").split(": done in ") for line in log.splitlines() if ": done in " in line]
    return {name: float(seconds) for name, seconds in lines}


@app.command()
def idle(store: Path) -> None:
    """The demo when it is up to date, beside an empty flow on Prefect's temporary server; then with every suite run."""
    demo = [sys.executable, "-m", "relgrams", "demo", "--data", str(store)]
    with tempfile.TemporaryDirectory() as home:
        quiet = {"PREFECT_HOME": home, "DO_NOT_TRACK": "1", "PREFECT_SERVER_ANALYTICS_ENABLED": "false"}
        prefect = min(timed([sys.executable, "-c", EMPTY_FLOW], **quiet)[0] for _ in range(3))
    ours = min(timed(demo)[0] for _ in range(3))
    print(
        f"an empty Prefect flow {prefect:.1f} s; a run with nothing new {ours:.1f} s ({ours - prefect:+.1f} s)"
    )
    for results in store.glob("artifacts/*/*/validation.json"):
        results.unlink()
    print(f"orchestration with every artifact validated again {timed(demo)[0]:.1f} s")


@app.command()
def increment(articles: Path, folder: Path, entities: str = "dslim/distilbert-NER") -> None:
    """Build the store FOLDER/data from 99% of the articles, then add the last 1%."""
    rows = pl.read_ndjson(articles)
    cut = rows.height - rows.height // 100
    (folder / "news").mkdir(parents=True)
    seconds = []
    for name, part in {"most": rows[:cut], "rest": rows[cut:]}.items():
        part.write_ndjson(folder / "news" / f"{name}.jsonl")
        before = sum(os.times()[2:4])
        took, log = timed(command(folder / "news", "--data", folder / "data", "--entities", entities))
        seconds.append(sum(os.times()[2:4]) - before)
        print(
            f"{part.height:,} articles: {took:.0f} s, {seconds[-1]:.0f} CPU s {stage_seconds(log)}",
            flush=True,
        )
    print(f"adding 1% costs {seconds[1] / seconds[0]:.1%} of the build's CPU time")


@app.command()
def workers(articles: Path, count: int = 1000) -> None:
    """Annotation and extraction on one worker, then on two."""
    with tempfile.TemporaryDirectory() as name:
        folder, seconds = Path(name), []
        pl.read_ndjson(articles, n_rows=count).write_ndjson(folder / "news.jsonl")
        for number in (1, 2):
            options = [f"--set=resources.workers={number}", *QUICK[1:]]
            _, log = timed(command(folder / "news.jsonl", "--data", folder / f"data{number}", *options))
            seconds.append(stage_seconds(log)["annotate and extract"])
        same = contents(folder / "data1") == contents(folder / "data2")
    print(
        f"one worker {seconds[0]:.1f} s, two {seconds[1]:.1f} s: {seconds[0] / seconds[1]:.2f}x; same tables: {same}"
    )


@app.command()
def kills(articles: Path, count: int = 100, size: int = 8, seed: int = 0) -> None:
    """Kill runs at random moments. The release must stay whole, and each finished run must equal a clean one."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows, news, data = pl.read_ndjson(articles, n_rows=size), folder / "news", folder / "data"
        news.mkdir()
        rows[: size // 2].write_ndjson(news / "old.jsonl")
        timed(command(news, "--data", folder / "start", *QUICK))
        rows[size // 2 :].write_ndjson(news / "new.jsonl")
        timed(command(news, "--data", folder / "clean", *QUICK))
        shutil.copytree(folder / "start", folder / "timed")
        length, _ = timed(command(news, "--data", folder / "timed", *QUICK))
        allowed = [contents(folder / "start"), contents(folder / "clean")]
        finished, after = 0, Counter[str]()
        shutil.copytree(folder / "start", data)
        while True:
            run = subprocess.Popen(
                command(news, "--data", data, *QUICK),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
            try:
                moment = rng.uniform(0.1, 1) * length if after.total() < count else None
                _, errors = run.communicate(timeout=moment)
            except subprocess.TimeoutExpired:
                os.killpg(run.pid, signal.SIGKILL)
                after[["start", *stage_seconds(run.communicate()[1])][-1]] += 1
                print(f"kill {after.total()}", end="\r", file=sys.stderr)
                assert contents(data) in allowed
                assert not faults(Path(relgrams.open(data).location))
                continue
            assert run.returncode == 0, errors
            assert contents(data) == allowed[1]
            finished += 1
            if after.total() >= count:
                break
            shutil.rmtree(data)
            shutil.copytree(folder / "start", data)
    print(f"{count} kills over {finished} builds: every release whole, every build equal to a clean one")
    print(f"The last stage to end before a kill: {dict(after)}")


if __name__ == "__main__":
    app()
