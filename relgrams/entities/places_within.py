"""Places inside other names: the town in `Corsicana Police Department`, the state in `University of Texas`."""

import re
from collections.abc import Iterator

import polars as pl

from relgrams.english.spellings import spellings
from relgrams.english.words import word_set
from relgrams.entities.gazetteer import gazetteer, name_key

MOST_WORDS = 3

_LOCAL_THINGS = word_set(
    "police sheriff fire court courthouse jail prison attorney coroner council commission board department office "
    "authority district county city town state legislature senate assembly chamber commerce school schools elementary "
    "college university academy library hospital medical health airport station port hall center centre park zoo "
    "museum church cathedral stadium club society association committee party republican republicans "
    "democrat democrats ministry embassy patrol house village river parliament government army navy railway"
)
"""Bodies and buildings that are where their names say. Any other may be, if its article names that place too."""
_PAPER = r"\b(?:Times|Post|News|Journal|Tribune|Herald|Daily|Today|TODAY|Weekly|Globe|Chronicle|Examiner)\b"
_COMPASS = (
    r"greater|metro|metropolitan|historic|downtown|central|(?:north|south|east|west)(?:east|west)?(?:ern)?"
)
_LOCAL = rf"(?i)\b(?:{'|'.join(sorted(_LOCAL_THINGS))})\b|^(?:{_COMPASS}) |^[DR]-"

_WORD = re.compile(r"[^\s,-]+")
_BEFORE_PLACE = re.compile(rf"(?i:\b(?:of|in|at|{_COMPASS})\s+)|^[DR]-")


def places_within(mentions: pl.DataFrame) -> pl.DataFrame:
    """A row for the longest place name that opens each mention's `text`, or follows `of` or a point of the compass.

    Rows keep their mention's columns, with their own `start`, `end`, `text` and `name`, and are `nested`.
    """
    outer = mentions.filter(pl.col("type") != "person", ~pl.col("demonym"), ~pl.col("dateline"))
    texts = outer["text"].unique()
    texts = texts.filter(texts.str.contains("[ -]") & ~texts.str.contains(_PAPER))
    texts = texts.filter(~_are_listed(texts))
    spans = pl.DataFrame(
        [(text, first, text[first:last]) for text in texts for first, last in _spans(text)],
        {"text": pl.String, "first": pl.Int32, "part": pl.String},
        orient="row",
    )
    size = pl.col("part").str.len_chars().cast(pl.Int32)
    longest = (
        spans.filter(_are_listed(spans["part"])).sort(size, -pl.col("first")).unique("text", keep="last")
    )
    people = mentions.filter(type="person").select("doc_id", part=pl.col("text").str.split(" ").list.last())
    # The Clinton Foundation is not named after a town.
    inner = outer.join(longest, on="text").join(people, on=["doc_id", "part"], how="anti")
    places = mentions.filter(type="place").select("doc_id", part="text", named=True).unique()
    inner = inner.join(places, on=["doc_id", "part"], how="left").filter(
        pl.col("named") | pl.col("text").str.contains(_LOCAL)
    )
    part = pl.col("part")
    in_ordinary_case = (
        pl.when(part.str.contains(r"^[^a-z.]{4,}$")).then(part.str.to_titlecase()).otherwise(part)
    )
    start = pl.col("start") + pl.col("first")
    return inner.with_columns(
        start=start, end=start + size, text="part", name=in_ordinary_case, type=pl.lit("place"), nested=True
    ).drop("first", "part", "named")


def _are_listed(names: pl.Series) -> pl.Series:
    keys, listed = pl.select(name_key(pl.lit(names))).to_series(), gazetteer().names["key"]
    return keys.is_in(listed.filter(listed.is_in(keys.implode())).implode())


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """The stretches of a name that could be a place's, by where they stand."""
    words = list(_WORD.finditer(text))
    starts = {0, *(before.end() for before in _BEFORE_PLACE.finditer(text))}
    for first, word in enumerate(words):
        if word.start() in starts and word[0][0].isupper():
            for last in range(first, min(first + MOST_WORDS, len(words))):
                # What follows a place says what kind of thing is there. `Paris Hilton` is one name.
                following = [other[0].lower() for other in words[last + 1 : last + 2]]
                if (first or following) and all(map(_is_ordinary, following)):
                    yield word.start(), words[last].end()


def _is_ordinary(word: str) -> bool:
    return spellings().is_common(re.split("['’]", word)[0]) or word in ("and", "of", "for", "&")
