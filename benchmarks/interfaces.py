"""How long a person waits: each query from the shell and from Python, and the explorer's pages.

python -m benchmarks.interfaces STORE
"""

import asyncio
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import httpx
import numpy as np
import typer

import relgrams
from benchmarks.operations import timed
from relgrams.query.highlights import examples, top_facts, top_templates

READERS = 20
PAGES_A_READER = 10
SECONDS_A_PAGE = 3
"""How long a reader looks at a page, on average, before asking for the next."""


def best_of(times: int, run: Callable[[], object]) -> float:
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - started)
    return min(seconds)


def queries(store: Path) -> None:
    release = relgrams.open(store)
    facts = top_facts(release, 2)
    asked = examples(top_templates(release, 1), facts)
    limit = 0.5 + 2 * best_of(3, partial(timed, [sys.executable, "-c", "import polars"]))
    print(f"The limit from the shell is {limit:.2f} s.")
    for name, *arguments in [
        ("sql", "SELECT * FROM unigrams ORDER BY count DESC LIMIT 10"),
        ("next", asked["next"]),
        ("templates", "?; arrest; ?"),
        ("ask", asked["ask"]),
        ("same", *facts["subject"]),
    ]:
        shell = best_of(
            3, partial(timed, [sys.executable, "-m", "relgrams", name, *arguments, "--data", str(store)])
        )
        python = best_of(3, partial(getattr(release, name), *arguments))
        print(f"{name:10} shell {shell:.2f} s, Python {1000 * python:.0f} ms")


def distinct_pages(store: Path, count: int) -> dict[str, list[dict[str, str]]]:
    """No address comes twice, so no answer is from the cache."""
    release, rng = relgrams.open(store), random.Random(0)

    def some(table: str, column: str, by: str) -> list[str]:
        values = (
            release.table(table)
            .top_k(20 * count, by=by)
            .select(column)
            .unique()
            .sort(column)
            .collect()[column]
        )
        return rng.sample([str(value) for value in values], min(count, len(values)))

    return {
        "tuple": [{"q": words} for words in some("template_tuples", "tuple", "weight")],
        "template": [{"id": id} for id in some("templates", "template_id", "documents")],
        "entity": [{"id": id} for id in some("entities", "entity_id", "mentions")],
        "relation": [{"id": id} for id in some("relations", "relation_id", "facts")],
        "fact": [{"id": id} for id in some("facts", "fact_id", "mentions")],
        "incident": [{"id": id} for id in some("incidents", "incident_id", "reports")],
        "article": [{"id": id} for id in some("documents", "doc_id", "doc_id")],
        "search": [{"q": name} for name in some("entities", "name", "mentions")],
        "search (question)": [
            {"q": f"Who criticized {name}?"} for name in some("entities", "name", "mentions")
        ],
        "entity (chart)": [
            {"id": id, "format": "svg", "chart": "timeline"}
            for id in some("entities", "entity_id", "documents")
        ],
    }


async def browse(url: str, pages: dict[str, list[dict[str, str]]]) -> None:
    async with httpx.AsyncClient(base_url=url, timeout=120) as client:

        async def wait_for(name: str) -> float:
            started = time.perf_counter()
            (await client.get(f"/{name.split()[0]}", params=pages[name].pop())).raise_for_status()
            return 1000 * (time.perf_counter() - started)

        async def reader(rng: random.Random) -> list[float]:
            waits = []
            for _ in range(PAGES_A_READER):
                await asyncio.sleep(rng.uniform(0, 2 * SECONDS_A_PAGE))
                waits.append(await wait_for(rng.choice([name for name in pages if len(pages[name]) > 5])))
            return waits

        for name in pages:
            waits = [await wait_for(name) for _ in range(6)][1:]
            print(f"{name:18} alone: median {np.median(waits):.0f} ms, slowest {max(waits):.0f}")
        waits = np.concatenate(
            await asyncio.gather(*(reader(random.Random(n)) for n in range(READERS)))
        ).tolist()
        print(
            f"{READERS} readers: median {np.median(waits):.0f} ms, 95th percentile {np.percentile(waits, 95):.0f}"
        )
        waits = list(
            await asyncio.gather(*(wait_for(name) for name in pages for _ in range(READERS // len(pages))))
        )
        print(
            f"{READERS} new pages in one instant: median {np.median(waits):.0f} ms, slowest {max(waits):.0f}"
        )


def main(store: Path, port: int = 8417) -> None:
    queries(store)
    explore = [sys.executable, "-m", "relgrams", "explore", "--data", str(store), "--port", str(port)]
    with subprocess.Popen(explore, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            print(server.stderr.readline().strip())
            asyncio.run(browse(f"http://127.0.0.1:{port}", distinct_pages(store, 80)))
        finally:
            server.terminate()


if __name__ == "__main__":
    typer.run(main)
