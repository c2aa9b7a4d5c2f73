"""Each vendor's layout gives the same articles from every container."""

import html
import io
import textwrap
import tracemalloc
import zipfile
from datetime import date
from multiprocessing import get_context
from unittest.mock import patch

import pytest

from relgrams.reading.finding import find_files
from relgrams.reading.records import read_records
from relgrams.reading.settings import ReadSettings

BODY = [
    "LONDON: The café by the harbour wall closed on Monday, after the board & its auditors found gaps in the "
    "accounts that nobody on the staff could explain.",
    "Location: nobody knows where the money went, and the police have asked the public for help.",
    "IN THE END the union called off its strike.",
]
ARTICLES = [("Board sacks its chief", 8), ("Source: floods close the road", 13)]
EXPECTED = [
    (title, date(2021, 3, day), "The Coast Herald", "Jo Sample", "News", "\n\n".join(BODY))
    for title, day in ARTICLES
]
NOTICE = "Copyright 2021 Coast Herald Ltd All Rights Reserved"


def nexis(title, day):
    above = [
        f"{day} of 90 DOCUMENTS",
        "The Coast Herald",
        f"March {day}, 2021 Monday\nEdition 1;\nIreland",
        title,
    ]
    fields = ["BYLINE: By Jo Sample", "SECTION: News; Pg. 3", "DESK: Ports", "LENGTH: 40 words"]
    below = ["TYPE: Report", "GRAPHIC: The café.", "The quay at dawn.", "LOAD-DATE: May 1, 2021", NOTICE]
    return [*above, *fields, *BODY, *below]


def nexis_uni(title, day):
    above = [title, "The Coast Herald", f"March {day}, 2021 Monday 9:20 AM GMT", "Final Edition", NOTICE]
    fields = [
        "Section:\xa0News; Version:2",
        "Length:\xa040 words",
        "Byline:\xa0Jo Sample",
        "Highlight: A teaser.",
    ]
    below = ["Graphic", "The quay at dawn.", "Classification", "Language: ENGLISH", "Load-Date: May 1, 2021"]
    return [*above, *fields, "Body", *BODY, *below, "End of Document"]


def factiva(title, day):
    above = ["News", title, "By Jo Sample", "1,040 Wörter", f"{day} März 2021", "09:20", "The Coast Herald"]
    below = ["Coast Herald Ltd.", f"Dokument COHER000202103{day:02}eh3800000"]
    return [*above, "COHER", "Late Edition", "3", "Englisch", "Coast Herald 2021", *BODY, *below]


def factiva_with_codes(title, day):
    fields = {"SE": "News", "HD": title, "BY": "Jo Sample", "WC": "40 words", "PD": f"{day} March 2021"}
    fields |= {"SN": "The Coast Herald", "SC": "COHER", "LA": "English", "CY": NOTICE, "LP": BODY[0]}
    below = [
        "RE",
        "uk : United Kingdom",
        "PUB",
        "Herald Ltd",
        "AN",
        f"Document COHER000202103{day:02}eh3800000",
    ]
    return [*(cell for field in fields.items() for cell in field), "TD", *BODY[1:], *below]


def proquest(title, day):
    above = [
        "_" * 60,
        title,
        "Author: Jo Sample",
        f"Publication info: The Coast Herald ; Leith {day} Mar 2021: 3.",
    ]
    text = ["Abstract: A summary.", f"Full text: {BODY[0]}", *BODY[1:], "CAPTION: The quay.", "Credit: Staff"]
    below = ["Subject: Ports", "Ship: Vexo", f"Title: {title}", "Publication title: The Coast Herald; Leith"]
    record = [f"Publication date: Mar {day}, 2021", "Section: News", f"ProQuest documentID: 2000{day}"]
    return [*above, *text, *below, *record, f"Copyright: {NOTICE}", "Database: Newsstream"]


COVERS = {
    nexis: [
        "Download Request: Selected Items: 1-2\nTime Of Request: Friday, March 20, 2022",
        "Terms: harbour",
    ],
    nexis_uni: [
        "Date and Time: July 5, 2022",
        "Job Number: 1",
        "Documents (2)",
        "1. Board",
        "Search Terms: x",
    ],
    factiva: ["Dow Jones Factiva"],
    factiva_with_codes: [],
    proquest: ["Search Strategy", "Table of contents", "1. Board sacks its chief"],
}


def export(layout, articles=ARTICLES):
    return [*COVERS[layout], *(paragraph for article in articles for paragraph in layout(*article))]


def as_text(paragraphs):
    return "\n\n".join(paragraphs) + "\n"


def as_wrapped_text(paragraphs):
    wrapped = ["\n".join(textwrap.fill(line, 78) for line in one.split("\n")) for one in paragraphs]
    return as_text(wrapped).replace("\n", "\r\n").encode("cp1252")


def as_html(paragraphs):
    body = "".join(f"<div><p><span>{html.escape(one)}</span></p></div>" for one in paragraphs)
    return "<html><head><title>Export</title></head><body>" + body.replace("\n", "<br>")


def as_docx(paragraphs):
    runs = (html.escape(one).replace("\n", "</w:t><w:br/><w:t>") for one in paragraphs)
    body = "".join(
        f"<w:p><w:r><w:t>{run}</w:t></w:r><w:r><w:delText>x</w:delText></w:r></w:p>" for run in runs
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        )
    return stream.getvalue()


def as_rtf(paragraphs):
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.org/a"}}{\fldrslt {\ul harbour}}}'
    body = (
        "".join(rf"\pard {one}\par " for one in paragraphs).replace("\n", r"\line ").replace("harbour", link)
    )
    body = "".join(char if char.isascii() else rf"\u{ord(char)}?" for char in body)
    return r"{\rtf1\ansi{\header Page 1\par}{\pict " + "ab" * 600 + "}" + body + "}"


def as_pdf(*pages):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        shown = "BT /F1 10 Tf 14 TL 50 750 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(f"<</Length {len(shown)}>>\nstream\n{shown}\nendstream")
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode("cp1252")


CONTAINERS = {
    "a.txt": as_text,
    "b.TXT": as_wrapped_text,
    "a.html": as_html,
    "a.docx": as_docx,
    "a.doc": as_rtf,
}


def seen(rows):
    return [
        tuple(row[name] for name in ("title", "date", "publisher", "byline", "section", "text"))
        for row in rows
    ]


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("layout", COVERS)
def test_an_export_gives_each_article_with_its_fields_and_nothing_else(read, layout, name):
    assert seen(read(name, CONTAINERS[name](export(layout)))) == EXPECTED


@pytest.mark.parametrize("layout", COVERS)
def test_an_export_that_is_cut_short_keeps_its_whole_articles_and_says_so(read, layout):
    whole = as_text(export(layout))
    rows = read("a.txt", whole[: whole.rindex("the police")], damaged="middle of an article, at article 2")
    assert seen(rows[:-1]) == EXPECTED[:1]


@pytest.mark.parametrize("layout", COVERS)
def test_no_break_spaces_hide_no_label(read, layout):
    assert seen(read("a.txt", as_text(export(layout)).replace(" ", "\xa0"))) == EXPECTED


def test_a_saved_factiva_page_marks_its_headline_by_style(read):
    above = (
        '<div>Foreign and Commonwealth Desk</div><div id="hd"><span class="enHeadline">Sacked</span></div>'
    )
    page = as_html(factiva("", 8)[3:]).replace(
        "<body>", f'<body><![x]>{above}<div class="author">Staff</div>'
    )
    (row,) = read("a.html", page)
    assert (row["section"], row["title"], row["byline"]) == (
        "Foreign and Commonwealth Desk",
        "Sacked",
        "Staff",
    )


def test_a_vendors_own_number_is_an_id_in_any_file(read):
    assert read("a.txt", as_text(export(factiva)))[0]["source_id"] == "urn:factiva:COHER00020210308eh3800000"
    assert read("a.txt", as_text(export(proquest)))[0]["source_id"] == "urn:proquest:20008"


@pytest.mark.parametrize(
    "heading", [["Board sacks its chief", "Jo Sample"], ["News", "Board sacks its chief", "Jo Sample"]]
)
def test_a_factiva_byline_needs_no_by(read, heading):
    (row,) = read("a.txt", "\n".join([*heading, *factiva("", 8)[3:]]))
    assert (row["title"], row["byline"]) == ("Board sacks its chief", "Jo Sample")


@pytest.mark.parametrize("name", CONTAINERS)
def test_an_export_in_an_unknown_layout_is_refused(read, name):
    paragraphs = ["Byline: Jo Sample", "Record Number: 17", *BODY] * 2
    rows = read(name, CONTAINERS[name](paragraphs), damaged="layout that is not known: it repeats the fields")
    assert [row["text"] for row in rows] == [None]


def test_an_export_as_pdf_is_refused(read):
    read("a.pdf", as_pdf(nexis_uni(*ARTICLES[0])), damaged="layout that is not known")


def test_nexis_unis_list_of_documents_is_passed_over(write, records_at):
    write("files/a_doclist.docx", as_docx(COVERS[nexis_uni]))
    listed, story = records_at(write("files/b.docx", as_docx(nexis_uni(*ARTICLES[0]))).parent)
    assert listed["reason"].startswith("not an article")
    assert seen([story]) == EXPECTED[:1]


@pytest.mark.parametrize(("name", "save"), [("a.docx", as_docx), ("a.rtf", as_rtf)])
def test_a_document_of_one_article_is_that_article(read, name, save):
    (row,) = read(name, save(["Board sacks its chief", "By Jo Sample", "8 March 2021", *BODY]))
    assert seen([row]) == [
        ("Board sacks its chief", date(2021, 3, 8), None, "Jo Sample", None, "\n\n".join(BODY))
    ]
    assert row["source_id"] == name
    read(name, save(BODY)[:-60], damaged="cut short")


def test_a_pdf_gives_paragraphs_without_its_running_heads(read):
    lines = [line for paragraph in BODY for line in textwrap.wrap(paragraph, 62)]
    (row,) = read("a.pdf", as_pdf(["Herald, page 1", *lines[:2]], ["Herald, page 2", *lines[2:]]))
    assert row["text"] == "\n\n".join(BODY)
    assert "scan" in read("a.pdf", as_pdf([]))[0]["reason"]


@patch("relgrams.reading.records.BATCH_ROWS", 10)
@patch("relgrams.reading.content.HEAD_BYTES", 5000)
@patch("relgrams.reading.formats.word.HEAD_BYTES", 5000)
def memory_for_first_articles(path):
    """Run this in a process of its own: in Python 3.11, to stop tracing can crash one that has native threads."""
    (file,) = find_files(str(path))
    tracemalloc.start()
    tracemalloc.clear_traces()
    next(read_records(file, ReadSettings(max_characters=5000)))
    return tracemalloc.get_traced_memory()[1]


@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.docx"])
def test_the_first_articles_come_before_the_file_is_read_through(write, name):
    short, long = (
        write(f"{copies}{name}", CONTAINERS[name](export(nexis, ARTICLES * copies))) for copies in (150, 600)
    )
    with get_context("spawn").Pool(1) as pool:
        _with_imports, *peaks = pool.map(memory_for_first_articles, [short, short, long])
    assert peaks[1] < 1.3 * peaks[0]
