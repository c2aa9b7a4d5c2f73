import itertools
import random

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

from relgrams.schemas.templates import ARTICLE_REPORTS
from relgrams.templates.grouping import Threshold, group

COUNTRY, TOWN, SUBURB, FAR_TOWN = (
    {"areas": areas, "latitude": degrees, "longitude": degrees}
    for areas, degrees in (([1], 5), ([2, 1], 0), ([3, 1], 0.1), ([4, 1], 9))
)


def on(day):
    return {"first_day": day, "last_day": day}


def grouped(accounts, links=None, thresholds=((0.5, 0.5),), one_death=False):
    """Without `links`, every pair is likely one."""
    rows = [{"patients": [], "exclusive": True, "mutual": False} | account for account in accounts]
    if links is None:
        links = [(*pair, 0.9) for pair in itertools.combinations(range(len(rows)), 2)]
    frame = pl.DataFrame(links, {"one": pl.Int64, "other": pl.Int64, "probability": pl.Float64}, orient="row")
    found = group(
        pl.DataFrame(rows, ARTICLE_REPORTS.schema),
        frame.with_columns(one_death=pl.lit(one_death)),
        *itertools.starmap(Threshold, thresholds),
    )
    return [labels.tolist() for labels in found]


def test_a_meeting_is_the_same_from_either_side_but_not_with_a_third_party():
    meetings = [{"patients": names, "mutual": True} for names in ([7, 8], [8, 7], [7, 9])]
    assert grouped(meetings) == [[0, 0, 2]]


def test_a_vague_account_does_not_bridge_two_that_disagree():
    chain = [(0, 1, 0.9), (1, 2, 0.8)]
    for first, vague, last in (
        (on(98), {}, on(99)),
        (TOWN, COUNTRY, FAR_TOWN),
        ({"patients": [1]}, {}, {"patients": [2]}),
    ):
        assert grouped([first, vague, last], chain) == [[0, 0, 2]]


def test_a_town_its_suburb_and_their_country_may_be_one_place():
    assert grouped([COUNTRY, TOWN, SUBURB]) == [[0, 0, 0]]


def test_nothing_is_reported_before_it_happens():
    assert grouped([{"published": 90}, on(99)]) == [[0, 1]]


def test_nobody_is_killed_twice_though_the_reports_give_two_days():
    assert grouped([on(92), on(99)], one_death=True) == [[0, 0]]


def test_one_likely_link_does_not_outweigh_unlikely_ones():
    links = [(0, 1, 0.99), (1, 2, 0.8), (0, 2, 0.05)]
    assert grouped([{}] * 3, links, [(0.7, 0.7), (0.7, 0.4)]) == [[0, 0, 2], [0, 0, 0]]


def test_with_no_least_mean_the_groups_are_the_connected_components():
    rng = random.Random(0)
    links = [(*pair, rng.random()) for pair in rng.sample(list(itertools.combinations(range(60), 2)), 90)]
    components = DisjointSet(range(60))
    for one, other, probability in links:
        if probability >= 0.5:
            components.merge(one, other)
    assert grouped([{}] * 60, links, [(0.5, 0)]) == [[min(components.subset(n)) for n in range(60)]]
