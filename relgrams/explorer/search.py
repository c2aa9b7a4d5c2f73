"""The front page, the one search box, and an answer's sentences."""

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.explorer.view import PREVIEW, View, with_pieces
from relgrams.grams.patterns import LONGEST_PATTERN
from relgrams.query.arguments import valid_text
from relgrams.query.browsing import lists, summaries
from relgrams.query.browsing.finding import answer_sentences, find
from relgrams.query.browsing.listing import Listing
from relgrams.query.highlights import examples, top_facts, top_templates
from relgrams.query.release import Release
from relgrams.release.tables import Tables

SHOWN = 8
COUNTED = ["documents", "entities", "facts", "incidents"]


def home_view(release: Release) -> View:
    """Which news the release covers, what it found there, and what to try."""
    templates, facts = lists.template_listing(release).rows, top_facts(release, SHOWN)
    dates = lists.article_listing(release).rows["date"]
    people = lists.entity_listing(release, lists.equal(type="person")).rows.head(SHOWN + 2)
    whole = {name: table["rows"] for name, table in release.manifest["relgrams"]["tables"].items()}
    return {
        "rows": {name: whole[name] for name in release.tables if not release.narrowed}
        | summaries.row_counts(release, COUNTED)
        | {"templates": templates.height},
        "first": dates.min(),
        "last": dates.max(),
        "timeline": summaries.timeline(dates),
        "publishers": release.once(summaries.publishers).to_dicts(),
        "examples": examples(release.whole.once(_leading_templates), facts),
        "templates": templates.head(SHOWN).to_dicts(),
        "incidents": [
            with_pieces(row) for row in lists.incident_listing(release).page("", 0, PREVIEW).to_dicts()
        ],
        "people": people.to_dicts(),
        "why_none": None if templates.height or release.narrowed else release.why_no_templates(),
        "facts": facts.join(release.once(lists.fact_sizes), on="fact_id", maintain_order="left").to_dicts(),
    }


def _leading_templates(release: Tables) -> pl.DataFrame:
    return top_templates(release, SHOWN)


def publishers_view(release: Release) -> View:
    sorts = {"articles": "articles", "publisher": "name", "first": "first article", "last": "last article"}
    return {"publishers": Listing(release.once(summaries.publishers), sorts)}


def search_view(release: Release, q: str = "") -> View:
    """Whatever `q` may be: a question, a name, a tuple, or words from a sentence."""
    return {"q": _typed(q), **find(release, _typed(q))._asdict()}


def answer_view(release: Release, q: str, answer: str, entity: str = "") -> View:
    row, sentences = answer_sentences(release, _typed(q), answer, entity)
    return row.row(0, named=True) | {"q": _typed(q), "sentences": sentences}


def _typed(q: str) -> str:
    text = valid_text(q)
    if not text or len(text) > LONGEST_PATTERN:
        raise RelgramsError(
            f"Type a word, a name, a tuple or a question, in {LONGEST_PATTERN} characters or fewer."
        )
    return text
