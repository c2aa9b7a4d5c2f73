"""Feeds, pages, crawls and the wires' own formats."""

import gzip
import io
from datetime import date, datetime

import brotli
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

FIRST, SECOND = "The ferry lost power near São Paulo.", "It was towed to port on Tuesday."
TEXT = f"{FIRST}\n\n{SECOND}"
DAY = date(2024, 3, 5)

RSS = f"""<?xml version="1.0"?><rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel><title>Harbour</title><item><title>Ferry towed</title><guid isPermaLink="false">f1</guid>
<pubDate>Tue, 05 Mar 2024 23:10:00 -0500</pubDate><description>A teaser.</description>
<content:encoded><![CDATA[<p>{FIRST}</p><figure>A caption</figure><p>{SECOND}</p>]]></content:encoded></item>
</channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>f1</id><title>Ferry towed</title>
<published>2024-03-05T23:10:00-05:00</published><updated>2024-03-07T10:00:00+01:00</updated>
<content type="html">{FIRST}&lt;br>&lt;br>{SECOND}</content></entry></feed>"""
NITF = f"""<nitf xmlns="http://iptc.org/std/NITF/2006-10-18/"><head><docdata>
<doc-id id-string="f1"/></docdata>
<meta name="publication_year" content="2024"/><meta name="publication_month" content="3"/>
<meta name="publication_day_of_month" content="5"/></head><body><body.head><hedline><hl1>Ferry towed</hl1>
</hedline></body.head><body.content><block class="lead_paragraph"><p>{FIRST}</p></block>
<block class="full_text"><p>{FIRST}</p><p>It was towed to <location>port</location><br/>on Tuesday.</p>
</block></body.content></body></nitf>"""
GIGAWORD = f"""<DOC id="HBR_ENG_20240305.0001" type="story" >\n<HEADLINE>\nFerry towed\n</HEADLINE>
<DATELINE>\nSANTOS\n</DATELINE>\n<TEXT>\n<P>\n{FIRST}\n</P>\n<P>\nIt was towed to port\non Tuesday.\n</P>
</TEXT>\n</DOC>\n"""
REUTERS = f"""<!DOCTYPE lewis SYSTEM "lewis.dtd">\n<REUTERS OLDID="9" NEWID="1">
<DATE> 5-MAR-2024 15:37:46.03</DATE><UNKNOWN>&#5;f2882</UNKNOWN><TEXT>&#2;<TITLE>Ferry towed</TITLE>
<DATELINE>SANTOS - </DATELINE><BODY>{FIRST}\n    It was towed to port\non Tuesday.\n Reuter\n&#3;</BODY>
</TEXT></REUTERS>\n"""
PAGE = f"""<!DOCTYPE html><html><head><title>Ferry towed | Harbour</title>
<meta property="article:published_time" content="2024-03-05T23:10:00-05:00"></head><body>
<div class="menu"><a href="/">Home</a> <a href="/sport">Sport</a></div><article><h1>Ferry towed</h1>
<p>{FIRST}</p><p>It was <b>towed</b>\nto port on Tuesday.</p></article>
<footer>All rights</footer></body></html>"""


@pytest.mark.parametrize(
    ("name", "content", "source_id"),
    [
        ("a.rss", RSS, "f1"),
        ("rss.xml", RSS, "f1"),
        ("feed", ATOM, "f1"),
        ("a.xml", NITF, "f1"),
        ("hbr_eng_202403", GIGAWORD, "HBR_ENG_20240305.0001"),
        ("a.sgm", REUTERS, "1"),
        ("a.html", PAGE, "a.html"),
        ("windows.htm", PAGE.encode("cp1252"), "windows.htm"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_each_format_gives_the_article_and_nothing_else(read, name, content, source_id):
    (row,) = read(name, content)
    assert (row["source_id"], row["date"], row["title"], row["text"]) == (source_id, DAY, "Ferry towed", TEXT)


def test_a_feeds_update_is_kept_in_utc(read):
    assert read("a.atom", ATOM)[0]["updated"] == datetime(2024, 3, 7, 9)


def test_a_feed_that_is_cut_short_says_so(read):
    records = read("a.rss", RSS.removesuffix("</channel></rss>"), damaged="a.rss: the feed is cut short")
    assert [row["reason"] for row in records] == [None, "the feed is cut short"]


def test_a_pages_ambiguous_date_is_not_guessed(read, caplog):
    assert read("a.html", PAGE.replace("2024-03-05T23:10:00-05:00", "05/03/2024"))[0]["date"] is None
    assert "could not be read" in caplog.text


def test_an_unclosed_wire_does_not_take_the_next_with_it(read):
    records = read("a.sgml", GIGAWORD.replace("</DOC>", "") + GIGAWORD)
    assert [(row["place"], row["text"]) for row in records] == [("line 1", None), ("line 18", TEXT)]


def test_a_reuters_flash_has_no_text(read):
    flash = '<REUTERS NEWID="2"><TEXT TYPE="BRIEF"><TITLE>PORT SHUTS</TITLE>Blah blah blah.</TEXT></REUTERS>'
    assert read("a.sgm", flash)[0]["reason"] == "empty document: a headline with no text"


@pytest.mark.parametrize(
    ("root", "body"), [("nitf", NITF), ("feed", ATOM), ("html", PAGE)], ids=lambda x: x[:4]
)
def test_outside_entities_are_neither_fetched_nor_expanded(write, records_at, server, root, body):
    private = write("private.txt", "hunter2")
    doctype = (
        f'<!DOCTYPE {root} SYSTEM "http://{server.host}/a.dtd" [<!ENTITY here SYSTEM "{private.as_uri()}">'
        f'<!ENTITY there SYSTEM "http://{server.host}/private.txt">]>\n'
    )
    (row,) = records_at(write(f"a.{root}", doctype + body.replace("lost power", "lost &here; &there; power")))
    assert "São Paulo" in row["text"]
    assert "hunter2" not in row["text"]
    assert server.requests == []


def test_an_entity_of_the_dtd_is_read_by_its_html_name(read):
    (row,) = read("a.xml", '<!DOCTYPE nitf SYSTEM "nitf.dtd">' + NITF.replace("ã", "&atilde;"))
    assert row["text"] == TEXT


def crawl(*responses):
    """A WARC file of (status, content type, body), compressed record by record as crawlers do."""
    writer = WARCWriter(stream := io.BytesIO(), gzip=True)
    writer.write_record(writer.create_warcinfo_record("a.warc.gz", {"software": "test"}))
    for number, (status, kind, body) in enumerate(responses):
        http = StatusAndHeaders(status, [("Content-Type", kind), ("Content-Encoding", "gzip")], "HTTP/1.1")
        record = writer.create_warc_record(
            f"https://example.org/{number}", "response", io.BytesIO(gzip.compress(body)), http_headers=http
        )
        writer.write_record(record)
    return stream.getvalue()


def test_a_crawl_gives_its_pages_and_sets_the_rest_aside(read):
    content = crawl(
        ("404 Not Found", "text/html", b"<html>Gone</html>"),
        ("200 OK", "image/png", b"\x89PNG"),
        ("200 OK", "text/html; charset=iso-8859-1", PAGE.encode("cp1252")),
    )
    gone, image, page = read("a.warc.gz", content)
    assert (gone["reason"], gone["place"]) == ("not an article: the server answered 404", "record 2")
    assert image["reason"] == "not an article: image/png"
    assert (page["source_id"], page["date"], page["text"]) == ("https://example.org/2", DAY, TEXT)


def response(body, *headers, uri="https://example.org/a", warc=None):
    writer = WARCWriter(stream := io.BytesIO(), gzip=False)
    http = StatusAndHeaders("200 OK", list(headers), "HTTP/1.1")
    writer.write_record(
        writer.create_warc_record(
            uri, "response", io.BytesIO(body), http_headers=http, warc_headers_dict=warc
        )
    )
    return stream.getvalue()


def test_a_crawls_page_may_be_in_brotli_and_in_the_charset_that_its_server_names(read):
    page = PAGE.replace("São Paulo", "Łódź").encode("iso-8859-2")
    headers = ("Content-Type", 'text/html; charset="ISO-8859-2"'), ("Content-Encoding", "br")
    good, bad = read("a.warc", response(brotli.compress(page), *headers) + response(page, *headers))
    assert good["text"] == TEXT.replace("São Paulo", "Łódź")
    assert bad["text"] is None


def test_a_crawlers_own_log_and_a_truncated_page_are_no_articles(read):
    writer = WARCWriter(log := io.BytesIO(), gzip=False)
    words = io.BytesIO(b"The crawl ran with --password hunter2.")
    uri = "metadata://gnu.org/software/wget/warc/wget.log"
    writer.write_record(writer.create_warc_record(uri, "resource", words, warc_content_type="text/plain"))
    (row,) = read("a.warc", log.getvalue() + response(PAGE.encode(), warc={"WARC-Truncated": "length"}))
    assert row["reason"].startswith("cut short")


def test_a_crawl_that_is_cut_short_says_so(read):
    whole = response(PAGE.encode()) * 2
    assert read("a.warc", whole[:-50], damaged="cut short, at record 2")[0]["text"] == TEXT


def test_a_body_in_several_blocks_is_read_whole(read):
    texts = [
        f"The harbour board met for time number {n}, and it dismissed nobody that day." for n in range(9)
    ]
    blocks = ("".join(f"<p>{text}</p>" for text in texts[at : at + 3]) for at in (0, 3, 6))
    rows = (f'<div class="row"><div class="story-body">{block}</div></div>' for block in blocks)
    page = (
        "<html><body>" + '<div class="promo"><a href="/s">Subscribe</a></div>'.join(rows) + "</body></html>"
    )
    assert read("a.html", page)[0]["text"] == "\n\n".join(texts)


def wet_record(text, error=0):
    body = text.encode()
    return (
        b"WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: https://example.org/a\r\n"
        b"WARC-Date: 2024-03-05T10:00:00Z\r\nContent-Type: text/plain\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
    ) % (len(body) + error, body)


@pytest.mark.parametrize("error", [-9, 30, 9000])
def test_a_crawls_record_of_the_wrong_length_is_one_reject(read, error):
    records = read("a.wet", wet_record(FIRST) + wet_record(FIRST, error) + wet_record(f"{FIRST}\n{SECOND}"))
    assert [(row["text"], row["date"]) for row in records] == [(FIRST, DAY), (None, None), (TEXT, DAY)]
