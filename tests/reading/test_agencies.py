"""Agencies' formats, APIs' answers, WordPress exports and Hugging Face folders."""

import io
import json
from datetime import date

import pyarrow as pa
import pytest

from relgrams.reading.formats import json_records

FIRST, SECOND = "The ferry lost power near São Paulo.", "It was towed to port on Tuesday."
TEXT, HTML = f"{FIRST}\n\n{SECOND}", f"<p>{FIRST}</p><p>{SECOND}</p>"
TITLE, WHEN = "Ferry towed", "2024-03-05T10:00:00Z"

NEWSML = f"""<newsItem xmlns="http://iptc.org/std/nar/2006-10-01/" guid="urn:a"><itemMeta>
<itemClass qcode="ninat:text"/><provider><name>Herald</name></provider><firstCreated>{WHEN}</firstCreated>
<versionCreated>2024-04-01T10:00:00Z</versionCreated><pubStatus qcode="stat:usable"/></itemMeta><contentMeta>
<headline>{TITLE}</headline><by>Jo Sample</by></contentMeta><contentSet><inlineXML><html><head><title>x</title>
</head><body>{HTML}</body></html></inlineXML></contentSet></newsItem>"""
RCV1 = f"""<newsitem itemid="7" date="2024-03-05"><title>UK: {TITLE}</title><headline>{TITLE}</headline>
<byline>Jo Sample</byline><text>{HTML}</text><copyright>(c) Herald</copyright>
<metadata><dc element="dc.source" value="Herald"/></metadata></newsitem>"""
FACTIVA = f"""<PPSResponse><ppsarticle xmlns="urn:x"><article><accessionNo>HER1</accessionNo><byline>By Jo Sample
</byline><headline><paragraph>{TITLE}</paragraph></headline><leadParagraph>{FIRST}</leadParagraph><tailParagraphs>
<paragraph>It was <hlt>towed</hlt> to port on Tuesday.</paragraph></tailParagraphs><sourceName>Herald</sourceName>
<publicationDate><date>2024-03-05</date></publicationDate></article></ppsarticle></PPSResponse>"""
NINJS = {"uri": "urn:a", "copyrightholder": "Herald"}
NINJS_LISTS = {
    "by": "Jo Sample",
    "headlines": [{"role": "sub", "value": "x"}, {"role": "main", "value": TITLE}],
}
GUARDIAN = {"id": "a", "webTitle": TITLE, "webPublicationDate": WHEN}
FIELDS = {"byline": "Jo Sample", "publication": "Herald"}
TIMES = {"web_url": "https://example.org/a", "lead_paragraph": TEXT, "snippet": "The", "source": "Herald"}
TIMES |= {"headline": {"main": TITLE}, "pub_date": WHEN, "byline": {"original": "By Jo Sample"}}
NEWSAPI = {
    "source": {"id": None, "name": "Herald"},
    "author": "Jo Sample",
    "title": TITLE,
    "publishedAt": WHEN,
}


def post(status="publish", kind="post", password=""):
    body = (
        f'[caption id="a"]<img src="q.jpg"/> A quay[/caption]{FIRST}\x0b\n\n[gallery]\n\n[box]{SECOND}[/box]'
    )
    return f"""<item><title>{TITLE}</title><dc:creator>jo</dc:creator><pubDate>Wed, 06 Mar 2024 01:00:00 +0000
</pubDate><content:encoded><![CDATA[{body}]]></content:encoded><wp:post_date>2024-03-05 20:00:00</wp:post_date>
<wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type><wp:post_password>{password}</wp:post_password>
</item>"""


def wordpress(*items):
    return f"""\n<?xml version="1.0"?><rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:dc="urn:dc"
xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Herald</title><wp:author>
<wp:author_login>jo</wp:author_login><wp:author_display_name>Jo Sample</wp:author_display_name></wp:author>
{"".join(items)}</channel></rss>"""


SAVED = {
    "newsml.xml": NEWSML,
    "message.xml": f"<newsMessage><itemSet>{NEWSML}</itemSet></newsMessage>",
    "rcv1.xml": f'<?xml version="1.0" encoding="iso-8859-1"?>{RCV1}'.encode("latin-1"),
    "factiva.xml": FACTIVA,
    "wordpress.xml": wordpress(post()),
    "ninjs1.json": NINJS
    | {"versioncreated": WHEN, "headline": TITLE, "byline": "Jo Sample", "body_text": TEXT},
    "ninjs2.json": NINJS
    | NINJS_LISTS
    | {"versioncreated": WHEN, "bodies": [{"value": "x"}, {"value": HTML}]},
    "ninjs3.json": [NINJS | NINJS_LISTS | {"versionCreated": WHEN, "bodies": [{"value": TEXT}]}],
    "item.json": {
        "response": {"content": GUARDIAN | {"fields": FIELDS | {"body": f"{HTML}<aside>x</aside>"}}}
    },
    "search.json": {
        "response": {"results": [GUARDIAN | {"fields": FIELDS, "blocks": {"body": [{"bodyHtml": HTML}]}}]}
    },
    "times.json": {"response": {"docs": [TIMES]}},
    "with_text.json": [TIMES | {"lead_paragraph": FIRST, "text": TEXT}],
    "newsapi.json": {"articles": [NEWSAPI | {"content": f"{TEXT} Nobo… [+980 chars]"}]},
}


@pytest.mark.parametrize("name", SAVED)
def test_each_format_gives_the_article_and_its_fields(read, name):
    (row,) = read(name, json.dumps(SAVED[name]) if name.endswith(".json") else SAVED[name])
    fields = [row[field] for field in ("text", "title", "date", "publisher", "byline")]
    assert fields == [TEXT, TITLE, date(2024, 3, 5), "Herald", "Jo Sample"]


def test_cut_texts_are_counted(read, caplog):
    read("a.json", json.dumps(SAVED["newsapi.json"]["articles"] * 3))
    assert "a.json: 3 text(s) are cut short" in caplog.text


def test_a_withdrawn_item_is_no_article(read):
    assert (
        read("a.xml", NEWSML.replace("usable", "canceled"))[0]["reason"] == "not an article: a canceled item"
    )


@pytest.mark.parametrize("named", [None, "feed"])
def test_of_a_wordpress_export_only_public_posts_leave_any_words(read, named):
    hidden = [*map(post, ["draft", "private", "future", "trash"]), post(password="x"), post(kind="feedback")]
    *rejects, public = read("a.xml", wordpress(*hidden, post()), format=named)
    assert public["text"] == TEXT
    assert [(row["text"], row["title"]) for row in rejects] == [(None, None)] * 6


def test_a_wordpress_export_cut_before_a_password_gives_nothing_away(read):
    whole = wordpress(post(), post(password="x"))
    rows = read("a.xml", whole[: whole.rindex("<wp:post_password")], damaged="cut short")
    assert [row["text"] for row in rows] == [TEXT, None]


@pytest.mark.parametrize("writer", [pa.ipc.new_stream, pa.ipc.new_file])
def test_a_hugging_face_folder_gives_its_rows(write, records_at, writer):
    table = pa.table({"text": [FIRST, SECOND], "label": [0, 1]})
    with writer(stream := io.BytesIO(), table.schema) as saved:
        saved.write_table(table)
    write("set/train/data-00000-of-00001.arrow", stream.getvalue())
    write("set/train/cache-0a1b.arrow", stream.getvalue())
    write("set/train/dataset_info.json", '{"features": {"text": {"dtype": "string"}}}')
    write("set/train/state.json", '{"_data_files": []}')
    rows = records_at(write("set/dataset_dict.json", '{"splits": ["train"]}').parent)
    kept = [(row["text"], row["other_columns"]) for row in rows if not row["reason"]]
    assert kept == [(FIRST, '{"label":0}'), (SECOND, '{"label":1}')]


def test_a_long_answer_is_read_an_item_at_a_time(read, monkeypatch):
    answer = json.dumps({"copyright": "x", "response": {"docs": [TIMES] * 40, "meta": {"hits": 40}}})
    whole = read("a.json", answer + "\n" * (1 << 16) + answer)
    monkeypatch.setattr(json_records, "MIB", 1500)
    monkeypatch.setattr(json_records, "LARGEST_PIECE", 6000)
    indented = json.dumps(json.loads(answer), indent=1)
    items = read("a.json", indented)
    assert [row["text"] for row in items] == [row["text"] for row in whole[:40]] == [TEXT] * 40
    assert items[-1]["place"] == "line 1, record 1, item 40"
    assert len(read("a.json", indented[: len(indented) // 2], damaged="cut short")) == 20
