"""Seeded chains from dispersed starts, run in parallel, with their traces, samples and checkpoints."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from relgrams.world.diagnostics import Floats, Ints
from relgrams.world.paper.evidence import Evidence, Hypothesis, begin, blank_state, hypothesis_of, schedule
from relgrams.world.paper.state import OBJECTS, UNSEEN_RELATIONS, State
from relgrams.world.paper.sweeps import advance
from relgrams.world.settings import Priors, WorldSettings

CHECKPOINT_SECONDS = 60.0
MOST_TRACED = 1000
TRACED = ("log_joint", "relations", "facts", "all_relations", "all_objects")
"""`all_relations` and `all_objects` are the paper's K and N, which count the unreported too."""
MOST_ASSIGNMENTS = 24_000_000
"""Of mentions, in all samples together. A large corpus gets fewer samples, which bounds memory."""
MEMORY_FOR_CHAINS = 1.5e9
"""Bytes. Fewer chains run at once if their states would take more."""


@dataclass
class Chain:
    trace: Floats
    """A row for each traced sweep: its number, then `TRACED`."""
    samples: list[Ints]
    """Each mention's relation, in each kept world."""


def sweeps_for(mentions: int, settings: WorldSettings) -> int:
    return settings.sweeps or int(np.clip(4e6 / mentions, 32, 400))


def full_schedule(mentions: int) -> Any:
    """The mixture of all kernels, at a cost linear in the corpus."""
    return schedule(
        gibbs=1,
        candidates=4,
        facts=3,
        paths=2,
        smart_splits=2 + mentions // 1000,
        smart_merges=2,
        guided=2 + mentions // 60,
        sizes=6,
    )


def run_chains(
    evidence: Evidence,
    settings: WorldSettings,
    *,
    seed: int = 0,
    workers: int = 1,
    checkpoints: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Chain]:
    """Run every chain to its end. The result depends on neither `workers` nor any interruption."""
    blank, mentions = blank_state(evidence, settings.priors), len(evidence.paths)
    kernels = full_schedule(mentions)
    sweeps, done, stop = sweeps_for(mentions, settings), [0] * settings.chains, Event()
    traced = np.unique(np.linspace(0, sweeps, min(sweeps, MOST_TRACED) + 1).astype(int))[1:]
    kept = traced[traced > sweeps // 2][::-1]
    samples = int(np.clip(MOST_ASSIGNMENTS // (mentions * settings.chains), 1, settings.samples))
    kept = kept[:: max(len(kept) // samples, 1)][:samples]
    # The start's chance relations take many merges.
    merging = kernels.copy()
    merging["guided"] = 12 * kernels["guided"]
    run = _fingerprint(blank, kernels, settings, seed) if checkpoints else ""

    def one(number: int) -> Chain:
        rng = np.random.default_rng([seed, number])
        s = begin(blank, start(evidence, settings.priors, number, rng), int(rng.integers(2**63)))
        file = checkpoints and checkpoints / f"chain-{run}-{number}.npz"
        if file and file.exists():
            chain = _restore(file, s)
        else:
            chain = Chain(np.zeros((0, 1 + len(TRACED))), [])
            # Merges come first, or the sizes would settle on values that suit the start.
            advance(s, schedule(guided=100, sizes=40), 1)
        rows, saved = list(chain.trace), time.monotonic()
        done[number] = int(rows[-1][0]) if rows else 0
        for sweep in traced[len(rows) :]:
            if stop.is_set():
                break
            advance(s, kernels if sweep > sweeps // 4 else merging, int(sweep) - done[number])
            done[number] = int(sweep)
            rows.append(_trace_row(s, int(sweep)))
            if sweep in kept:
                chain.samples.append(hypothesis_of(s).relations)
            overdue = time.monotonic() - saved >= CHECKPOINT_SECONDS
            if file and (overdue or sweep == sweeps):
                _save(file, s, Chain(np.array(rows), chain.samples))
                saved = time.monotonic()
            if progress:
                progress(sum(done), sweeps * settings.chains)
        return Chain(np.array(rows), chain.samples)

    fit = int(MEMORY_FOR_CHAINS / sum(array.nbytes for array in blank[1:]))
    with ThreadPoolExecutor(max(min(workers, fit), 1)) as pool:
        try:
            futures = [pool.submit(one, number) for number in range(settings.chains)]
            for future in as_completed(futures):
                future.result()
        finally:
            stop.set()
    return [future.result() for future in futures]


def start(evidence: Evidence, priors: Priors, chain: int, rng: np.random.Generator) -> Hypothesis:
    """A relation for each path; in every fourth chain, a few relations at random."""
    few = rng.integers(int(np.sqrt(evidence.vocabulary)), size=evidence.vocabulary)[evidence.paths]
    relations = np.unique(few if chain % 4 == 3 else evidence.paths, return_inverse=True)[1]
    wide = np.exp(rng.uniform(0, 1.5, size=4))
    populations = np.ceil(wide[2:] * [relations.max(), evidence.pairs.max() + 1])
    return Hypothesis(relations, np.array([wide[0] / 2, priors.rarity or 100 * wide[1], *populations]))


def _trace_row(s: State, sweep: int) -> Floats:
    totals = s.totals[0]
    counts = [totals[name] for name in ("log_joint", "relations", "facts")]
    sizes = [totals["relations"] + totals["sizes"][UNSEEN_RELATIONS], totals["sizes"][OBJECTS]]
    return np.array([sweep, *counts, *sizes])


def _fingerprint(blank: State, kernels: Any, settings: WorldSettings, seed: int) -> str:
    """Names a run, so that no checkpoint of other data or settings is taken for its own."""
    digest = blake2b(f"{seed} {settings.model_dump_json()}".encode(), digest_size=12)
    for array in (*blank.model, kernels):
        digest.update(array.tobytes())
    return digest.hexdigest()


def _save(file: Path, s: State, chain: Chain) -> None:
    arrays: dict[str, Any] = dict(
        zip(s._fields[1:], s[1:], strict=True), trace=chain.trace, samples=np.array(chain.samples)
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".partial.npz")
    np.savez(partial, **arrays)
    partial.replace(file)


def _restore(file: Path, s: State) -> Chain:
    with np.load(file) as saved:
        for name, array in zip(s._fields[1:], s[1:], strict=True):
            array[:] = saved[name]
        return Chain(saved["trace"], list(saved["samples"]))
