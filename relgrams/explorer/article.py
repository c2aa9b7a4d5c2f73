"""The views of articles: the release's own, and one that someone pastes."""

from collections import defaultdict
from collections.abc import Iterable
from threading import Lock
from typing import cast

from relgrams.explorer.view import View, pieces
from relgrams.query.batches import read_batches
from relgrams.query.browsing import lists, summaries
from relgrams.query.browsing.articles import Article, new_article, stored_article
from relgrams.query.release import Release
from relgrams.settings import Settings

LONGEST_ARTICLE = 30_000
TOO_LONG = (
    f"This was not read: the page takes up to {LONGEST_ARTICLE:,} characters. "
    "Paste less, or use `relgrams score` and `relgrams events`."
)

# The models are loaded once, and are not made for several threads.
_models = Lock()


def articles_view(release: Release) -> View:
    articles = lists.article_listing(release)
    return {"timeline": summaries.timeline(articles.rows["date"]), "articles": articles}


def article_view(settings: Settings, release: Release, id: str = "", text: str = "") -> View:
    """The article with this `id`, or else the pasted `text`, with its names, tuples and events marked."""
    if id:
        document = lists.one(release, "article", id)
        return {"document": document, **_marked(stored_article(release, id))}
    text = text.replace("\r\n", "\n")
    form = {"document": None, "text": text, "error": TOO_LONG if len(text) > LONGEST_ARTICLE else None}
    if form["error"] or not text.strip():
        return form | {"sentences": []}
    with _models:
        (read,) = read_batches(text, settings, release.settings)
    whole = cast(Release, release.whole)
    return form | {"coherence": whole.score(read)["coherence"].item(), **_marked(new_article(whole, read))}


def _marked(article: Article) -> View:
    """A piece's `mark` is its part in an event, and its `part` its part in a tuple."""
    tuples, events = article.tuples.to_dicts(), article.events.to_dicts()
    names, tuples_in, events_in = map(_by_sentence, (article.names.to_dicts(), tuples, events))
    sentences = []
    for number, start, text in article.sentences.iter_rows():
        spans = [
            *({key: name[key] for key in ("start", "end", "entity_id")} for name in names[number]),
            *(span for event in events_in[number] for span in event.pop("spans")),
            *({"part": span.pop("mark"), **span} for row in tuples_in[number] for span in row.pop("spans")),
        ]
        cut = pieces(text, start, spans)
        for event in events_in[number]:
            event["sentences"] = [cut]
        sentences.append({"sentence_no": number, "pieces": cut})
    return {"sentences": sentences, "tuples": tuples, "events": events}


def _by_sentence(rows: Iterable[View]) -> dict[int, list[View]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["sentence_no"]].append(row)
    return grouped
