"""Ranges of dates and the sample are functions of the corpus, and a new day disturbs little of either."""

import random
from itertools import pairwise

import numpy as np
import pytest

from relgrams.store.partitions import PARTITION_DOCUMENTS, SMALL_CORPUS, date_ranges, layer_ends, oldest_count


@pytest.mark.parametrize("seed", range(5))
def test_a_new_document_changes_only_its_own_range(seed):
    rng = random.Random(seed)
    places = [(rng.choice([rng.randrange(9000), 77]) << 24) + rng.getrandbits(24) for _ in range(3000)]
    before, after = (dict(date_ranges(np.sort(some), 100)) for some in (places[:-1], places))
    assert (sum(after.values()), max(after.values()) <= 100) == (3000, True)
    assert list(after) == sorted(after)
    assert len(before.items() - after.items()) <= 1


def test_the_sample_is_all_of_a_small_corpus_and_moves_only_with_a_tenth_more():
    assert [oldest_count(size) for size in (0, 7, SMALL_CORPUS)] == [0, 7, SMALL_CORPUS]
    sizes = range(SMALL_CORPUS, 40 * SMALL_CORPUS, 97)
    assert all(size / 1.11 < oldest_count(size) <= size for size in sizes)
    assert all(later > 1.1 * earlier for earlier, later in pairwise(sorted(set(map(oldest_count, sizes)))))


@pytest.mark.parametrize("seed", range(3))
def test_layers_are_whole_partitions_and_the_old_one_holds_until_a_refit(seed):
    rng = np.random.default_rng(seed)
    keys = np.sort((rng.integers(0, 900, 60_000) << 24) + rng.integers(0, 2**24, 60_000))
    old_ends = {}
    for size in range(SMALL_CORPUS + 1, len(keys), 397):
        ends = layer_ends(keys[:size])
        cuts = np.cumsum([count for _, count in date_ranges(keys[:size], PARTITION_DOCUMENTS)])
        assert ends == sorted(ends)
        assert set(ends) <= set(cuts)
        assert size - ends[1] <= 2500
        assert old_ends.setdefault(oldest_count(size), ends[0]) == ends[0]
