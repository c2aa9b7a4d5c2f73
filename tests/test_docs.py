"""The manual is true: its generated pages are fresh, its links lead somewhere, and its examples run."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from tests import newsroom
from tests.running import QUICK_TOML

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_generated_pages_are_fresh():
    pages = runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]()
    assert [path.name for path, text in pages.items() if path.read_text() != text] == [], "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    def exists(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    assert [link for link in links if not exists(*link)] == []


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any("relgrams" in block for block in blocks(page, "(?:sh|python)"))],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, data, cli, tmp_path):
    """Blocks marked `sh`, `python` and `sql` run, on made-up news. Those marked `console` are only shown."""
    data.rename(tmp_path / "relgrams-data")
    (tmp_path / "relgrams-demo").symlink_to("relgrams-data")
    (tmp_path / "relgrams.toml").write_text(QUICK_TOML)
    rows = newsroom.articles(4, seed=3, prefix="c")
    newsroom.save(tmp_path / "archive/news.jsonl", rows)
    (tmp_path / "article.txt").write_text(rows[0]["text"])

    lines = [line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("relgrams ")]
    for command in commands + [["sql", query] for query in blocks(page, "sql")]:
        result = cli(*command)
        assert result.returncode == 0, (command, result.stderr)
    names = {}
    for program in blocks(page, "python"):
        exec(program, names)
