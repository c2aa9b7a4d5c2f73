"""How long a person waits: each query from the shell and from Python, and the explorer's pages.

python -m benchmarks.interfaces STORE
"""

import asyncio
import logging
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import httpx
import numpy as np
import psutil
import typer

import relgrams
from benchmarks.operations import timed
from relgrams.query.browsing.summaries import publishers
from relgrams.query.highlights import examples, top_facts, top_templates

READERS = 20
PAGES_A_READER = 6
SECONDS_A_PAGE = 3
"""How long a reader looks at a page, on average, before asking for the next."""
ALONE = 5
"""So many pages of each kind are timed one at a time. The first of them is the largest."""

Pages = dict[str, list[dict[str, str]]]


def best_of(times: int, run: Callable[[], object]) -> float:
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - started)
    return min(seconds)


def queries(store: Path, folder: Path) -> None:
    release = relgrams.open(store)
    facts = top_facts(release, 2)
    asked, (name, other) = examples(top_templates(release, 1), facts), facts["subject"]
    limit = 0.5 + 2 * best_of(3, partial(timed, [sys.executable, "-c", "import polars"]))
    print(f"Twice the start of Polars, and half a second, is {limit:.2f} s.")
    relgrams_command = [sys.executable, "-m", "relgrams"]
    for method, *arguments in [
        ("sql", "SELECT * FROM unigrams ORDER BY count DESC LIMIT 10"),
        ("next", asked["next"]),
        ("templates", "?; arrest; ?"),
        ("incidents", "?; arrest; ?"),
        ("ask", asked["ask"]),
        ("ask", f"When did {other} meet {name}?"),
        ("ask", f"What did {name} say about {other}?"),
        ("ask", "How many people were killed in the attack?"),
        ("search", f"{name} police"),
        ("entity", name),
        ("same", name, other),
    ]:
        shell = best_of(2, partial(timed, [*relgrams_command, method, *arguments, "--data", str(store)]))
        python = best_of(2, partial(getattr(release, method), *arguments))
        print(f"{method:10} shell {shell:.2f} s, Python {1000 * python:.0f} ms  {' '.join(arguments)}")
    for arguments in [
        ["ask", asked["ask"], "--since", str(facts["first_seen"][0] or "1900")],
        ["releases"],
        ["export", "facts", "-o", str(folder / "facts.graphml")],
        ["export", "facts", "-o", str(folder / "facts.ttl")],
        ["export", "incidents", "-o", str(folder / "neo4j")],
    ]:
        shell = best_of(1, partial(timed, [*relgrams_command, *arguments, "--data", str(store)]))
        print(f"{arguments[0]:10} shell {shell:.2f} s  {' '.join(arguments[1:])}")


def distinct_pages(store: Path, count: int) -> Pages:
    """No page comes twice, so none is from the cache. A kind's first word is its address."""
    release, rng = relgrams.open(store), random.Random(0)

    def some(table: str, column: str, by: str) -> list[str]:
        top = release.table(table).sort(by, column, descending=True).head(20 * count).collect()[column]
        largest, *rest = map(str, top.unique(maintain_order=True))
        return [*rng.sample(rest, min(count, len(rest))), largest]

    def by_id(table: str, column: str, by: str, **more: str) -> list[dict[str, str]]:
        return [{"id": id, **more} for id in some(table, column, by)]

    names, outlets = some("entities", "name", "mentions"), publishers(release)["publisher"].to_list()
    days = release.table("documents").select("date").drop_nulls().unique().sort("date").collect()["date"]
    filters = [{"since": str(day)} for day in rng.sample(days.to_list(), min(count, len(days)))]
    entities = by_id("entities", "entity_id", "mentions")
    return {
        "tuple": [{"q": words} for words in some("template_tuples", "tuple", "weight")],
        "template": by_id("templates", "template_id", "documents"),
        "entity": entities,
        "relation": by_id("relations", "relation_id", "facts"),
        "fact": by_id("facts", "fact_id", "mentions"),
        "incident": by_id("incidents", "incident_id", "reports"),
        "article": by_id("documents", "doc_id", "doc_id"),
        "search": [{"q": name} for name in names],
        "search (question)": [{"q": f"Who criticized {name}?"} for name in names],
        **{
            name: [{"start": str(25 * page)} for page in range(count, -1, -1)]
            for name in ("templates", "incidents", "entities", "facts", "relations", "articles", "publishers")
        },
        "entity (timeline)": by_id("entities", "entity_id", "documents", format="svg", chart="timeline"),
        "entity (network)": by_id("entities", "entity_id", "documents", format="svg", chart="graph"),
        "incidents (map)": [{"first": day["since"], "format": "svg", "chart": "places"} for day in filters],
        "entity (new filter)": [page | day for page, day in zip(entities[::-1], filters, strict=False)][
            :ALONE
        ],
        " (home, new filter)": [{"publisher": name} for name in outlets[:ALONE]],
        "release": [{}],
    }


async def browse(url: str, pages: Pages) -> None:
    async with httpx.AsyncClient(base_url=url, timeout=120) as client:

        async def wait_for(name: str) -> float:
            address, parameters = f"/{name.split(' ')[0]}", pages[name].pop()
            if "chart" in parameters:  # a browser asks for a chart after its page
                await client.get(address, params=parameters | {"format": "html"})
            started = time.perf_counter()
            reply = await client.get(address, params=parameters)
            assert not reply.is_server_error, reply.url  # a template may list a tuple that is not counted
            return 1000 * (time.perf_counter() - started)

        async def reader(rng: random.Random) -> list[float]:
            waits = []
            for _ in range(PAGES_A_READER):
                await asyncio.sleep(rng.uniform(0, 2 * SECONDS_A_PAGE))
                waits.append(await wait_for(rng.choice([name for name in pages if pages[name]])))
            return waits

        for name in (name for name in pages if pages[name]):
            waits = [await wait_for(name) for _ in pages[name][:ALONE]]
            print(f"{name.strip():22} alone: median {np.median(waits):.0f} ms, slowest {max(waits):.0f}")
        crowd = np.concatenate(await asyncio.gather(*(reader(random.Random(n)) for n in range(READERS))))
        print(
            f"{READERS} readers: median {np.median(crowd):.0f} ms, 95th percentile {np.percentile(crowd, 95):.0f}"
        )


def wait_until_idle(server: psutil.Process) -> None:
    """The explorer loads its tables after it starts to listen."""
    started = time.perf_counter()
    while server.cpu_percent(interval=1) > 5:
        pass
    print(
        f"It loaded in {time.perf_counter() - started:.0f} s, and holds {server.memory_info().rss / 1e9:.1f} GB."
    )


def main(store: Path, port: int = 8417) -> None:
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        queries(store, Path(folder))
    pages = distinct_pages(store, 80)
    explore = [sys.executable, "-m", "relgrams", "explore", "--data", str(store), "--port", str(port)]
    with subprocess.Popen(explore, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            print(server.stderr.readline().strip())
            Thread(target=server.stderr.read, daemon=True).start()  # a full pipe would stop the server
            wait_until_idle(psutil.Process(server.pid))
            asyncio.run(browse(f"http://127.0.0.1:{port}", pages))
        finally:
            server.terminate()


if __name__ == "__main__":
    typer.run(main)
