"""Time and memory after extraction, and of one more day, on a store's archive and on multiples of it.

python -m benchmarks.scale STORE FOLDER [--times 1 --times 10] [--workers 4]
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import psutil
import typer

import relgrams
from benchmarks.enlarge import DAY, enlarge
from benchmarks.operations import command, stage_seconds
from tests.running import contents


@dataclass
class Cost:
    """Of one run, with all its processes."""

    seconds: float
    cpu_seconds: float
    gigabytes: float
    log: str

    def __str__(self) -> str:
        stages = {name: seconds for name, seconds in stage_seconds(self.log).items() if seconds >= 1}
        return f"{self.seconds:.0f} s, {self.cpu_seconds:.0f} CPU s, {self.gigabytes:.1f} GB at most {stages}"


def measure(*arguments: object) -> Cost:
    started, cpu, most = time.perf_counter(), sum(os.times()[2:4]), 0
    with tempfile.TemporaryFile("w+") as log:
        run = subprocess.Popen(command(*arguments), stdout=subprocess.DEVNULL, stderr=log)
        process = psutil.Process(run.pid)
        while run.poll() is None:
            with suppress(psutil.Error):
                # Less the pages of mapped files, which the system takes back at need.
                sizes = [each.memory_info() for each in [process, *process.children(recursive=True)]]
                most = max(most, sum(size.rss - size.shared for size in sizes))
            time.sleep(0.25)
        log.seek(0)
        cost = Cost(time.perf_counter() - started, sum(os.times()[2:4]) - cpu, most / 1e9, log.read())
    if run.returncode:
        raise SystemExit(cost.log)
    return cost


def linked_copy(store: Path, target: Path) -> Path:
    return shutil.copytree(store, target, copy_function=os.link, ignore=shutil.ignore_patterns("lock"))


def scale(
    store: Path,
    folder: Path,
    times: Annotated[list[int], typer.Option()] = [1, 10],  # noqa: B006
    workers: Annotated[
        int, typer.Option(help="Also compare this many workers with one, at the first size.")
    ] = 0,
) -> None:
    for size in times:
        if not (archive := folder / f"times-{size}").exists():
            enlarge(store, archive, size)
        files, data = sorted((archive / "news").iterdir()), archive / "data"
        if workers and size == times[0]:
            copies = {count: linked_copy(data, archive / f"workers-{count}") for count in (1, workers)}
            for count, copy in copies.items():
                cost = measure(*files, "--data", copy, f"--set=resources.workers={count}")
                print(f"{count} worker(s): {cost}", flush=True)
            print("The same tables:", contents(copies[1]) == contents(copies[workers]))
        build = measure(*files, "--data", data)
        before = relgrams.open(data).manifest
        articles = before["relgrams"]["measures"]["documents"]
        print(f"{articles:,} articles, after extraction: {build}", flush=True)
        day = measure(*files, archive / "day.jsonl", "--data", data)
        print(f"{DAY} more, with their extraction: {day}")
        old = {entry["hash"] for entry in before["resources"]}
        resources = relgrams.open(data).manifest["resources"]
        new = sum(entry["bytes"] for entry in resources if entry["hash"] not in old)
        print(
            f"The release has {sum(entry['bytes'] for entry in resources) / 1e6:,.0f} MB, {new / 1e6:,.0f} new"
        )


if __name__ == "__main__":
    typer.run(scale)
