"""The view of an article that someone pastes."""

from threading import Lock

from relgrams.errors import RelgramsError
from relgrams.explorer.quoting import View, events_in
from relgrams.grams.levels import in_words
from relgrams.query.batches import read_batches
from relgrams.query.release import Release
from relgrams.settings import Settings

LONGEST_ARTICLE = 30_000

# The models are loaded once, and are not made for several threads.
_models = Lock()


def article_view(release: Release, settings: Settings, text: str = "") -> View:
    """An article's tuples, its coherence and its events."""
    text = text.replace("\r\n", "\n")
    if len(text) > LONGEST_ARTICLE:
        raise RelgramsError(
            f"The page takes {LONGEST_ARTICLE:,} characters. For more, use `relgrams score` and `events`."
        )
    if not text.strip():
        return {"text": ""}
    with _models:
        (read,) = read_batches(text, settings, release.settings)
    score, tuples, filled = release.score(read), release.extract(read), release.events(read)
    sentences = read.sentences.select("sentence_no", sentence="text", sentence_start="start")
    ranks = release.table("template_slots").select("slot_id", slot_rank="rank").collect()
    filled = filled.join(sentences, on="sentence_no", maintain_order="left").join(
        ranks, on="slot_id", maintain_order="left"
    )
    shown = ("sentence_no", "tuple", "negated", "hedged", "attribution", "lift")
    return {
        "text": text,
        "coherence": score["coherence"].item(),
        "tuples": tuples.drop_nulls("position").with_columns(tuple=in_words()).select(shown).to_dicts(),
        "events": events_in(filled),
    }
