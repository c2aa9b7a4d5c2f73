"""The explorer, by its JSON and in Chromium."""

import shutil

import httpx
import polars as pl
import pytest

from relgrams.explorer.quoting import pieces
from tests import newsroom
from tests.running import pointer, served, table

MARKUP = '<img src=x onerror="alert(1)"> Police arrested the <b>driver</b>. A bomb exploded near the bank.'


@pytest.fixture(scope="module")
def url(built):
    with served(built) as address:
        yield address


@pytest.fixture(scope="module")
def addresses(built):
    """One of each kind of page."""
    fact = table(built, "facts").row(0, named=True)
    return [
        "/",
        "/templates",
        "/relations",
        "/release",
        "/article",
        "/search?q=Norvale",
        "/search?q=Who+is+the+chairman+of+Norvale+Corp%3F",
        "/tuple?q=Bombs%3B+exploded+near%3B+%3F",
        f"/template?id={table(built, 'templates')['template_id'][0]}",
        f"/entity?id={fact['arg1_id']}",
        f"/relation?id={fact['relation_id']}",
    ]


def view(url, page, **query):
    return httpx.get(f"{url}/{page}", params=query | {"format": "json"}, timeout=300).json()


def test_the_one_box_finds_answers_tuples_templates_and_entities(url):
    assert (
        view(url, "search", q="Who is the chairman of Norvale Corp?")["answers"][0]["answer"] == "Anna Holt"
    )
    found = view(url, "search", q="arrested")
    assert (found["tuples"][0]["tuple"], bool(found["templates"])) == ("(?; arrest; ?)", True)
    assert view(url, "search", q="anna holt")["entities"][0]["name"] == "Anna Holt"
    assert "The corpus does not say" in httpx.get(f"{url}/search", params={"q": "Who owns Atlantis?"}).text


def test_a_tuples_view_agrees_with_the_tables(built, url):
    found = view(url, "tuple", q="police; arrest; ?")
    rows = table(built, "extractions").filter(pl.col("position").is_not_null(), arg1="police", rel="arrest")
    assert found["count"] == rows.height == sum(period["count"] for period in found["timeline"])
    assert found["values"] == {"arg2": [{"value": "suspect", "count": rows.height}]}
    assert [piece["text"] for piece in found["sentences"][0]["pieces"] if piece["mark"]][:2] == [
        "Police",
        "arrested",
    ]


def test_a_templates_events_mark_their_fillers(built, url):
    found = view(url, "template", id=table(built, "templates")["template_id"][0])
    assert found["graph"]["edges"]
    event = found["events"][0]
    marked = {piece["text"] for sentence in event["sentences"] for piece in sentence if piece["mark"]}
    assert marked
    assert marked <= {role["text"] for role in event["roles"]}


def test_spans_that_overlap_or_lie_elsewhere_never_change_the_sentence():
    spans = [
        {"start": start, "end": end, "mark": 1} for start, end in [(12, 21), (16, 30), (0, 5), (None, None)]
    ]
    cut = pieces("🚢 The ferry left.", 10, spans)
    assert [(piece["text"], piece["mark"]) for piece in cut] == [
        ("🚢 ", None),
        ("The ferry", 1),
        (" left.", None),
    ]


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("/tuple?q=polise%3B+arest%3B+%3F", "(police; arrest; ?)"),
        ("/entity?id=99999999999999999999", "no such entity"),
        ("/template?id=%27", "no such template"),
        ("/search?q=+", "Type a word"),
        ("/?release=nothing", "no such release"),
    ],
)
def test_a_dead_end_says_what_to_do(url, address, advice):
    reply = httpx.get(url + address)
    assert (reply.status_code, advice in reply.text) == (404, True)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_it_works_by_keyboard_on_a_phone_and_loads_nothing_from_elsewhere(built, url, addresses):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, asked = browser.new_page(viewport={"width": 360, "height": 740}), []
        page.set_default_timeout(120_000)
        page.on("request", lambda request: asked.append(request.url))
        for address in addresses:
            assert page.goto(url + address).status == 200, address
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
            lasting = page.get_by_text("Its JSON").evaluate("link => link.href")
            assert httpx.get(lasting, timeout=60).json()["release"] == pointer(built)

        page.goto(url)
        for key in ["Tab"] * 3 + [*"Norvale", "Enter"]:
            page.keyboard.press(key)
        page.get_by_role("link", name="Norvale Corp").press("Enter")
        page.get_by_role("heading", name="Anna Holt").first.wait_for()

        page.goto(f"{url}/article")
        page.locator("textarea").fill(f"</textarea>{MARKUP} {newsroom.articles(1, seed=5)[0]['text']}")
        page.get_by_role("button", name="Read it").press("Enter")
        page.get_by_role("link", name="(bomb; explode near; bank)").first.wait_for()
        assert MARKUP in page.locator("textarea").input_value()
        assert (page.locator("img").count(), page.locator("article mark").count() > 0) == (0, True)
    assert [address for address in asked if not address.startswith(url)] == []
