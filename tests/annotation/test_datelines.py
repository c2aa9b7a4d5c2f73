"""Datelines are sentences of their own, which name the report's place and agency."""

import pytest

from tests.annotation.annotating import names, parse

STORY = "Vexo Airways bought Lumen Air."


@pytest.mark.parametrize(
    ("dateline", "places", "agency"),
    [
        ("DUBAI (Reuters) - ", ["Dubai"], "Reuters"),
        ("BADEN BADEN, Germany, March 18 (Reuters) - ", ["Baden Baden", "Germany"], "Reuters"),
        ("RIO DE JANEIRO/LONDON (AP) _ ", ["Rio de Janeiro", "London"], "AP"),
        ("ST. PAUL, Minn. (AP) — ", ["St. Paul", "Minn."], "AP"),
        ("BEIJING, March 8 (Xinhua) -- ", ["Beijing"], "Xinhua"),
        ("MOSCOW, March 8. /TASS/. ", ["Moscow"], "TASS"),
        ("NEW YORK--(BUSINESS WIRE)--", ["New York"], "BUSINESS WIRE"),
        ("AUSTIN, Texas, Jan. 5, 2020 /PRNewswire/ -- ", ["Austin", "Texas"], "PRNewswire"),
        ("LONDON, Tuesday (Reuters) - ", ["London"], "Reuters"),
        ("Washington (CNN)", ["Washington"], "CNN"),
        ("(CNN) ", [], "CNN"),
        ("WASHINGTON—", ["Washington"], None),
        ("NEW DELHI: ", ["New Delhi"], None),
        ("Balukhali, Bangladesh - ", ["Balukhali", "Bangladesh"], None),
    ],
)
def test_a_dateline_is_its_own_sentence(dateline, places, agency):
    parses = parse(dateline + STORY)
    assert parses.select("text", "dateline").rows() == [(dateline.strip(), True), (STORY, False)]
    expected = [(place, "place") for place in places] + [(agency, "organization")] * bool(agency)
    assert names(parses.head(1)) == expected


@pytest.mark.parametrize("heading", ["Airline is sold\n\nBy Ann Lee\n\n", "Airline is sold. "])
def test_a_dateline_may_follow_a_heading(heading):
    assert parse(f"{heading}BANTAM — {STORY}").filter("dateline")["text"].to_list() == ["BANTAM —"]


@pytest.mark.parametrize(
    "text",
    [
        "Paris - Europe's busiest city - has voted.",
        "The Associated Press (AP) Stylebook has changed.",
        "Apple (AAPL) Chief Tim Cook spoke.",
        "TRUMP: We will win.",
        "NOTE - Earnings exclude a gain.",
        "THIS PROPOSAL -- WHICH ENTAILS A DECISION -- FAILED.",
    ],
)
def test_other_openings_are_no_datelines(text):
    assert not parse(text)["dateline"].any()
