"""The front page, and the one search box."""

from contextlib import suppress

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.explorer.quoting import View
from relgrams.grams.levels import in_words
from relgrams.grams.patterns import LONGEST_PATTERN, near_matches, resolve
from relgrams.query.highlights import examples, top_facts, top_templates
from relgrams.query.names import names_like
from relgrams.query.release import Release
from relgrams.release.tables import Tables, rows_of

HITS = 8


def home_view(release: Release) -> View:
    """What the release holds, and what to try."""
    templates, facts = top_templates(release, 8), top_facts(release, 8)
    return {
        "rows": {
            name: table["rows"]
            for name, table in release.manifest["relgrams"]["tables"].items()
            if name in release.tables
        },
        "examples": examples(templates, facts),
        "templates": templates.to_dicts(),
        "why_none": None if templates.height else release.why_no_templates(),
        "facts": facts.drop("evidence").to_dicts(),
    }


def search_view(release: Release, q: str = "") -> View:
    """Whatever `q` may be: a question, a tuple, or words from a template, an entity or a relation."""
    text = " ".join(q.split())
    if not text or len(text) > LONGEST_PATTERN:
        raise RelgramsError(
            f"Type a word, a name, a tuple or a question, in {LONGEST_PATTERN} characters or fewer."
        )
    is_pattern = ";" in text
    is_question = not is_pattern and " " in text
    answers, tuples, why_none = [], [], None
    if is_question:
        with suppress(RelgramsError):
            answers = release.ask(text).head(HITS).to_dicts()
            why_none = release.why_unanswered(text) if "?" in text and not answers else None
    with suppress(RelgramsError):
        known = resolve(text, release.table("unigram_counts")).with_columns(tuple=in_words())
        if known.is_empty() and is_pattern:
            known = near_matches(text, release.table("tuples"), release.table("unigram_counts"))
        tuples = known.select("tuple", "count").to_dicts()

    # Templates and relations are labelled in lemmas, so a tuple that was understood lends its relation.
    words = [text.lower(), *(row["tuple"].split("; ")[1] for row in tuples[:1])]

    hits = release.once(_searchable).filter(pl.col("words").str.contains_any([f" {word}" for word in words]))

    members = hits.lazy().drop_nulls("template_id").group_by("template_id").agg(hits=pl.len())
    templates = members.join(release.table("templates"), on="template_id").sort(
        "hits", "rank", descending=[True, False]
    )
    entities = names_like(release, text, HITS).lazy()
    relations = rows_of(release.table("relations"), hits["relation_id"]).sort("facts", descending=True)
    found = pl.collect_all(rows.head(HITS) for rows in (templates, entities, relations))
    lists = dict(
        zip(("templates", "entities", "relations"), (rows.to_dicts() for rows in found), strict=True)
    )
    return {"q": text, "why_none": why_none, "answers": answers, "tuples": tuples, **lists}


def _searchable(release: Tables) -> pl.DataFrame:
    """The `words` of each template's tuple and relation's label, in lower case and after spaces."""
    labelled = [
        release.table("template_tuples").select("template_id", words="tuple"),
        release.table("relations").select("relation_id", words="label"),
    ]
    plain = " " + pl.col("words").str.to_lowercase().str.replace_all(r"[(;,)/]", " ")
    return pl.concat(labelled, how="diagonal").with_columns(words=plain).collect()
