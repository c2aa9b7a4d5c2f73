"""The explorer, by its JSON and in Chromium."""

import io
import re
import shutil
from collections import Counter
from datetime import date
from html import unescape
from urllib.parse import parse_qs, urlsplit

import httpx
import polars as pl
import pytest

import relgrams
from relgrams.explorer.article import LONGEST_ARTICLE
from relgrams.explorer.view import PAGE, pieces
from relgrams.query.browsing.lists import one
from relgrams.query.browsing.summaries import timeline, verbs_in_order
from relgrams.query.dates import in_words
from relgrams.release.tables import Tables
from tests.running import pointer, served, table
from tests.written import BROWSED, with_written

PLAIN_LISTS = ("/templates", "/incidents", "/facts", "/relations", "/articles", "/publishers")
"""Other pages have all the markup of these."""
MARKUP = '<img src=x onerror="alert(1)"> Police arrested the <b>driver</b>. A bomb exploded near the bank.'


@pytest.fixture(scope="module")
def store(built):
    return with_written(built)


@pytest.fixture(scope="module")
def web(store):
    with served(store) as url, httpx.Client(base_url=url, timeout=300) as client:
        yield client


@pytest.fixture(scope="module")
def ids(store):
    facts = table(store, "facts").filter(pl.col("statement").str.contains("Lund visit"))
    return {
        "fact": facts["fact_id"].item(),
        "entity": facts["arg1_id"].item(),
        "relation": facts["relation_id"].item(),
        "template": table(store, "events").filter(verb="kill")["template_id"][0],
        "incident": table(store, "incidents").filter(place="Aleppo")["incident_id"][0],
        "article": table(store, "documents").filter(source_id="trip")["doc_id"].item(),
    }


@pytest.fixture(scope="module")
def addresses(ids):
    """One of each kind of page."""
    return [
        *("/", "/entities", "/release", "/article", *PLAIN_LISTS),
        *(f"/{name}?id={id}" for name, id in ids.items()),
        "/search?q=Who+is+the+chairman+of+Norvale+Corp%3F",
        "/tuple?q=Bombs%3B+exploded+near%3B+%3F",
    ]


@pytest.fixture(scope="module")
def page():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.set_default_timeout(120_000)
        yield page


def view(web, name, **query):
    return web.get(f"/{name}", params=query | {"format": "json"}).raise_for_status().json()


def links_in(html):
    found = re.findall(r'(?:href|src|srcset)="\.(/[^"#]*)', html)
    return [unescape(address) for address in dict.fromkeys(found)]


def marked(pieces):
    return [piece["text"] for piece in pieces if piece["mark"]]


def findings(article):
    cut = [piece for sentence in article["sentences"] for piece in sentence["pieces"]]
    return (
        {piece["entity_id"] for piece in cut if "entity_id" in piece},
        [(row["sentence_no"], row["tuple"], row["pattern"]) for row in article["tuples"]],
        [
            (event["sentence_no"], event["trigger"], event["roles"])
            for event in article["events"]
            if event["roles"]
        ],
    )


def test_the_one_box_finds_answers_tuples_templates_and_entities(web):
    assert (
        view(web, "search", q="Who is the chairman of Norvale Corp?")["answers"][0]["answer"] == "Anna Holt"
    )
    found = view(web, "search", q="arrested")
    assert (found["tuples"][0]["tuple"], bool(found["templates"])) == ("(?; arrest; ?)", True)
    assert marked(found["sentences"][0]["pieces"]) == ["arrested"]
    assert "never mentions Atlantis" in web.get("/search", params={"q": "Who owns Atlantis?"}).text


def test_search_forgives_accents_typos_and_loose_words(web):
    for typed in ("selim dogancay", "Selim Doğançay", "Selim Dogancey"):
        assert view(web, "search", q=typed)["entities"][0]["name"] == "Selim Doğançay"
    assert "Dogancey" in view(web, "search", q="Selim Dogancey")["notices"][0]
    assert "Rita Lund" in view(web, "search", q="president of Chile")["facts"][0]["statement"]
    assert view(web, "search", q="terrorist killing")["templates"]
    found = view(web, "search", q="killed in Aleppo")
    assert ({row["place"] for row in found["incidents"]}, found["answers"]) == ({"Aleppo"}, [])


def test_a_claim_is_not_reported_by_the_publisher_that_only_passes_it_on(web, ids):
    asserted = [view(web, "fact", id=ids["fact"], publisher=name)["asserted"] for name in ("Post", "Tribune")]
    assert asserted == [True, False]


def test_a_tuples_view_agrees_with_the_tables(store, web):
    found = view(web, "tuple", q="police; arrest; ?")
    rows = table(store, "extractions").filter(pl.col("position").is_not_null(), arg1="police", rel="arrest")
    assert found["count"] == rows.height
    early = view(web, "tuple", q="police; arrest; ?", until="2024-02")
    assert 0 < early["count"] == sum(period["count"] for period in early["timeline"])
    assert {row["value"]: row["count"] for row in found["values"]["arg2"]} == Counter(rows["arg2"])
    assert marked(found["sentences"][0]["pieces"])[:2] == ["Police", "arrested"]


def test_a_neighbours_count_opens_the_sentences_in_which_it_is_one(web):
    pattern = "(police; arrest; ?)"
    neighbour = view(web, "tuple", q=pattern, by="probability")["after"][0]
    (link,) = [
        address
        for address in links_in(web.get("/tuple", params={"q": pattern, "by": "probability"}).text)
        if parse_qs(urlsplit(address).query).items()
        >= {"q": [neighbour["tuple"]], "after": [pattern]}.items()
    ]
    assert web.get(f"{link}&format=json").json()["documents"] == neighbour["documents"]


def test_a_tuple_page_says_when_it_shows_another_pattern(web):
    assert 'class="notice"' in web.get("/tuple", params={"q": "Bombs; exploded near; ?"}).text
    assert 'class="notice"' not in web.get("/tuple", params={"q": "bomb; explode near; ?"}).text


def test_every_link_on_a_chart_leads_to_a_page(web, ids):
    for name in ("entity", "template"):
        html = web.get(f"/{name}", params={"id": ids[name]}).text
        spots = links_in("".join(re.findall(r"<svg class.*?</svg>", html, re.S)))
        assert spots and [address for address in spots[-4:] if web.get(address).is_error] == []


def test_counts_agree_between_pages_and_with_the_tables(store, web, ids):
    home = view(web, "")["rows"]
    for name in ("incidents", "templates", "entities", "facts"):
        assert home[name] == view(web, name)["lists"][name]["count"] == table(store, name).height
    template = view(web, "template", id=ids["template"])
    (listed,) = [row for row in view(web, "templates")["templates"] if row["template_id"] == ids["template"]]
    events = table(store, "events").filter(template_id=ids["template"])
    assert listed["event_count"] == template["lists"]["events"]["count"] == events.height
    assert listed["incident_count"] == template["lists"]["incidents"]["count"]
    assert listed["articles"] == template["articles"] == events["doc_id"].n_unique()


def test_the_pages_of_a_list_hold_every_row_once(store, web):
    seen, start = [], 0
    while start is not None:
        found = view(web, "articles", sort="title", start=start)
        seen, start = seen + found["articles"], found["next"]
    assert sorted(row["doc_id"] for row in seen) == sorted(table(store, "documents")["doc_id"])
    titles = [row["title"].lower() for row in seen]
    assert titles == sorted(titles)


def test_every_list_downloads_as_many_rows_as_it_counts(web, addresses):
    for address in addresses:
        joined = address + ("&" if "?" in address else "?")
        for name, about in web.get(f"{joined}format=json").json()["lists"].items():
            sort = next(iter(about["sorts"].values()), "")
            reply = web.get(f"{joined}format=csv&list={name}&sort={sort}").raise_for_status()
            assert pl.read_csv(reply.content, infer_schema=False).height == about["count"], (address, name)


def test_every_page_bears_a_filter_that_leaves_nothing(web, addresses):
    for address in addresses:
        assert web.get(address + ("&" if "?" in address else "?") + "since=2100").status_code == 200, address


def test_a_fact_opens_its_sentences_with_their_sources_and_speakers(web, ids):
    found = view(web, "fact", id=ids["fact"])
    sources = {(row["publisher"], row["date"], row["speaker"]) for row in found["sentences"]}
    assert sources == {("Post", "2026-03-05", None), ("Tribune", "2026-03-12", "Tom Vega")}
    assert [row["negated"] for row in found["doubts"]] == [True]
    html = web.get("/fact", params={"id": ids["fact"]}).text
    assert set(re.findall(r'<blockquote class="(\w*)"', html)) == {"", "claimed", "hedged"}
    assert 'href="https://post.example/trip"' in html
    assert ('href="javascript' in html, "<summit" in html) == (False, False)
    assert len(view(web, "fact", id=ids["fact"], publisher="post")["sentences"]) == 1


def test_an_answer_opens_all_its_sentences(web):
    question = "How many people were killed in Aleppo?"
    answer = view(web, "search", q=question)["answers"][0]["answer"]
    (sentence,) = view(web, "answer", q=question, answer=answer)["sentences"]
    assert sentence["sentence"] == "The blast killed 31 people in Aleppo."


def test_an_incident_lists_each_sentence_once_with_all_its_roles(store, web, ids):
    events = table(store, "events").filter(incident_id=ids["incident"])
    sentences = view(web, "incident", id=ids["incident"])["sentences"]
    assert [row["sentence_no"] for row in sentences] == sorted(set(events["sentence_no"]))
    assert set(events["trigger"]) <= {text for row in sentences for text in marked(row["pieces"])}


def test_a_date_far_from_the_rest_is_left_off_a_timeline():
    days = [date(1945, 8, 6), None, *(date(2024, 3, day) for day in range(1, 21))]
    assert [bar["count"] for bar in timeline(pl.Series(days))] == [1] * 20


def test_a_templates_events_mark_their_fillers(web, ids):
    event = view(web, "template", id=ids["template"])["events"][0]
    assert {role["text"] for role in event["roles"]} | {event["trigger"]} == set(marked(event["pieces"]))


def test_no_two_roles_on_a_page_look_alike(web, ids):
    html = web.get("/article", params={"id": ids["article"]}).text
    looks = set(re.findall(r'<mark class="([^"]+)" title="([^"]+)"', html))
    assert len(looks) == len({look for look, _ in looks}) == len({role for _, role in looks}) > 3


def test_a_pasted_article_looks_like_a_stored_one_and_its_links_work(web, ids):
    stored = view(web, "article", id=ids["article"])
    pasted = web.post("/article?format=json", data={"text": BROWSED[0]["text"]}).json()
    assert (
        " ".join("".join(p["text"] for p in s["pieces"]) for s in stored["sentences"]) == BROWSED[0]["text"]
    )
    assert findings(pasted) == findings(stored)
    assert all(findings(stored))
    html = web.post("/article", data={"text": "Zed Quill juggled in Oslo. Rita Lund visited Kenya."}).text
    assert [address for address in links_in(html) if web.get(address).is_error] == []
    assert view(web, "article", text="Police arrested the driver.")["tuples"]


def test_a_paste_past_the_limit_is_refused_and_kept(web):
    text = "é" * LONGEST_ARTICLE + " end"
    reply = web.post("/article", data={"text": text})
    assert (reply.status_code, "This was not read" in reply.text, text in reply.text) == (413, True, True)


def test_spans_that_overlap_or_lie_elsewhere_never_change_the_sentence():
    spans = [(12, 21, "long"), (16, 21, "short"), (16, 40, "past"), (0, 5, "before"), (None, None, "none")]
    cut = pieces(
        "🚢 The ferry left.", 10, [dict(zip(("start", "end", "mark"), s, strict=True)) for s in spans]
    )
    expected = [("🚢 ", None), ("The ", "long"), ("ferry", "short"), (" left.", None)]
    assert [(piece["text"], piece["mark"]) for piece in cut] == expected


def test_steps_become_stages_and_a_weak_step_closes_no_circle():
    steps = [
        ("charge", "convict", 0.9),
        ("arrest", "charge", 0.8),
        ("convict", "arrest", 0.6),
        ("arrest", "hold", 0.7),
    ]
    named = [dict(zip(("first_verb", "second_verb", "probability"), step, strict=True)) for step in steps]
    assert verbs_in_order(named) == [["arrest"], ["charge", "hold"], ["convict"]]


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ((2, 1), "1 Feb 2024"),
        ((2, 9), "1 to 9 Feb 2024"),
        ((2, 29), "February 2024"),
        ((3, 2), "1 Feb to 2 Mar 2024"),
    ],
)
def test_a_range_of_days_is_written_as_people_write_it(last, words):
    assert in_words(date(2024, 2, 1), date(2024, *last)) == words


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("/tuple?q=polise%3B+arest%3B+%3F", "(police; arrest; ?)"),
        ("/entity?id=99999999999999999999", "no such entity"),
        ("/template?id=%27", "no such template"),
        ("/search?q=+", "Type a word"),
        ("/?release=nothing", "no such release"),
        ("/facts?since=soon", "since must be a date"),
        ("/facts?sort=colour", "sort must be one of"),
        ("/facts?list=colours", "no such list"),
    ],
)
def test_a_dead_end_says_what_to_do(web, address, advice):
    reply = web.get(address)
    assert (reply.status_code, advice in reply.text) == (404, True)


def test_every_page_fits_a_phone_is_accessible_and_loads_nothing_from_elsewhere(web, page, addresses):
    from axe_playwright_python.sync_playwright import Axe

    url, asked, axe = str(web.base_url), [], Axe()
    page.on("request", lambda request: asked.append(request.url))
    for address in addresses:
        assert page.goto(url + address).status == 200, address
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        assert page.evaluate("document.documentElement.scrollHeight") < 12_000, address
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)"), address
        if address not in PLAIN_LISTS:
            violations = axe.run(page).response["violations"]
            assert [(rule["id"], rule["nodes"][0]["html"]) for rule in violations] == [], address
    charts = {name for address in asked for name in parse_qs(urlsplit(address).query).get("chart", [])}
    assert charts == {"timeline", "places", "graph", "traces"}
    assert [address for address in asked if not address.startswith(url)] == []


def test_a_reader_pages_sorts_filters_and_downloads(store, web, page):
    page.goto(f"{web.base_url}/articles")
    page.get_by_role("link", name="Next").click()
    page.get_by_text(f"{PAGE + 1} to {2 * PAGE} of {table(store, 'documents').height}").wait_for()
    page.get_by_role("link", name="headline").click()
    page.get_by_text("Filter by date and publisher").click()
    page.get_by_label("Published from").fill("2026-03-01")
    page.get_by_role("button", name="Apply").click()
    page.get_by_text("1 to 2 of 2").wait_for()
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    rows = pl.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert rows["title"].to_list() == ["'=1+1 <summit", "A visit in doubt"]

    page.get_by_text("Only articles from 2026-03-01").click()
    page.get_by_label("Publisher").select_option("Tribune")
    page.get_by_role("button", name="Apply").click()
    page.get_by_text("1 to 1 of 1").wait_for()
    page.get_by_role("link", name="Entities").click()
    page.get_by_role("link", name="Tom Vega").wait_for()
    assert page.get_by_role("link", name="Aleppo").count() == 0


def test_a_reader_picks_a_place_on_the_map_and_a_day_in_the_chart(web, page):
    page.goto(f"{web.base_url}/incidents")
    page.get_by_label("In or at").fill("aleppo")
    page.get_by_role("button", name="Choose").click()
    page.wait_for_url(re.compile("place=aleppo"))
    page.locator(".narrow a", has_text="Aleppo").click()
    page.wait_for_url(re.compile(r"place=\d"))
    page.locator(".narrow a", has_text="3 Mar 2026").click()
    page.wait_for_url(re.compile("first=2026-03-03&last=2026-03-03"))
    assert page.get_by_label("In or at").input_value() == "Aleppo"
    assert all("Aleppo" in text for text in page.locator(".told").all_inner_texts() or [""])


def test_a_reader_searches_by_keyboard_and_pastes_with_no_trace_in_the_address(web, page):
    page.goto(str(web.base_url))
    for key in ["Tab"] * 3 + [*"Norvale", "Enter"]:
        page.keyboard.press(key)
    page.get_by_role("link", name="Norvale Corp", exact=True).first.press("Enter")
    page.get_by_role("heading", name="Network").wait_for()

    page.goto(f"{web.base_url}/article")
    page.locator("textarea").fill(f"</textarea>{MARKUP}")
    page.get_by_role("button", name="Read it").press("Enter")
    page.get_by_label("Tuples").check()
    page.get_by_role("link", name="(bomb; explode near; bank)").wait_for()
    assert MARKUP in page.locator("textarea").input_value()
    assert (page.locator("img").count(), page.url) == (0, f"{web.base_url}/article")


def test_an_id_of_the_previous_release_opens_the_row_that_took_its_place(store, ids, caplog):
    release = relgrams.open(store)
    moved = pl.LazyFrame(
        {"kind": ["entity"], "previous_id": ["7"], "id": [str(ids["entity"])], "overlap": [1.0]}
    )
    tables = Tables({"entities": release.table("entities"), "id_changes": moved}, {})
    assert one(tables, "entity", "7")["name"] == "Rita Lund"
    assert "took its place" in caplog.text


def test_links_hold_across_two_releases(built, store, web, page):
    first, second = pointer(built), pointer(store)
    fact = relgrams.open(store, first).table("facts").sort("mentions").collect().row(-1, named=True)
    page.goto(f"{web.base_url}/facts?release={first}")
    page.get_by_role("link", name=fact["statement"]).first.click()
    page.get_by_role("heading", name=fact["statement"], level=1).wait_for()
    page.get_by_text(f"Release {first}").wait_for()
    page.get_by_role("link", name="This view in the latest release").click()
    page.get_by_text(f"Release {second}").wait_for()
    assert page.locator("h1").inner_text() == fact["statement"]
    assert web.get(page.get_by_text("Its JSON").evaluate("link => link.href")).json()["release"] == second

    assert f"release={first}" in web.get("/fact", params={"id": "7"}).text
    assert (
        view(web, "articles", release=first)["lists"]["articles"]["count"] == table(built, "documents").height
    )
