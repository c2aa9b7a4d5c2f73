"""What a sentence's own words say of its place: counted over the corpus, and read off new sentences.

Frames of sentences here have a `row` number and a `text`.
"""

import polars as pl

from relgrams.grams.counts import look_up

EVERY_SENTENCE = "*"
LONGEST_SENTENCE = 2000
"""Characters. What lies beyond is a list or a table, not prose."""
# Words that agree this far count as one: a stemmer that is blunt, but the same for every archive.
STEM = 6
# A marker's habits are trusted as much as the average sentence's once this many sentences have it.
TRUST = 30

OPENERS = {
    "pronoun": ("he", "she", "they", "his", "her", "their"),
    "it": ("it", "its", "this", "that", "these", "those", "such", "both"),
    "speaker": ("i", "we", "you", "my", "our"),
    "link": ("but", "and", "however", "so", "yet", "also", "still", "instead", "then", "meanwhile"),
    "the": ("the",),
    "a": ("a", "an"),
}

TEXT = pl.col("text").str.slice(0, LONGEST_SENTENCE).str.replace_all("[“”]|''|``", '"').str.strip_chars()
TOKENS = TEXT.str.extract_all(r"\w+")
FIRST_WORD = TEXT.str.extract(r"(\w+)").str.to_lowercase().fill_null("")


def shape() -> pl.Expr:
    """How a sentence starts, where it quotes and whether it attributes, as in `pronoun/end/said`."""
    classes = {word: name for name, words in OPENERS.items() for word in words}
    opener = FIRST_WORD.replace_strict(classes, default="other", return_dtype=pl.String)
    marks, starts = TEXT.str.count_matches('"'), TEXT.str.starts_with('"')
    closes = TEXT.str.contains(r'\S"(?:\W|$)')
    quoting = (
        pl.when(marks == 0).then(pl.lit("none"))
        .when((marks % 2 == 1) & closes & ~starts).then(pl.lit("closes"))
        .when(marks % 2 == 1).then(pl.lit("opens"))
        .when(starts).then(pl.lit("start"))
        .when(TEXT.str.contains(r'"\W?$')).then(pl.lit("end"))
        .otherwise(pl.lit("within"))
    )  # fmt: skip
    says = r"(?:said|says|added|told|wrote)\b"
    attribution = (
        pl.when(TEXT.str.contains(rf"(?i)\b(?:he|she|they|it) (?:also )?{says}")).then(pl.lit("pronoun"))
        .when(TEXT.str.contains(rf"(?i)\b{says}")).then(pl.lit("said"))
        .otherwise(pl.lit("plain"))
    )  # fmt: skip
    return pl.concat_str(opener, quoting, attribution, separator="/")


def words_of(sentences: pl.DataFrame) -> pl.DataFrame:
    """Each sentence's distinct words (`marker`), and how they are introduced there.

    A word is `full` after another capitalized word, as in a full name; `short` if capitalized alone; `new` soon
    after "a" or "an"; and `known` soon after "the".
    """
    tokens = sentences.select("row", token=TOKENS).explode("token").drop_nulls()
    lower, capital = pl.col("token").str.to_lowercase(), pl.col("token").str.contains(r"^\p{Lu}")

    def after(condition: pl.Expr, *steps: int) -> pl.Expr:
        near = (condition.shift(step) & (pl.col("row") == pl.col("row").shift(step)) for step in steps)
        return pl.any_horizontal(near).fill_null(False)

    titled = capital & ~lower.is_in(
        [word for words in OPENERS.values() for word in words] + ["mr", "ms", "mrs"]
    )
    marked = tokens.select(
        "row",
        marker=lower.str.strip_suffix("s").str.slice(0, STEM),
        full=capital & after(titled, 1),
        short=capital & ~after(titled, 1) & ~after(titled, -1),
        new=after(lower.is_in(["a", "an"]), 1, 2, 3),
        known=after(lower == "the", 1, 2),
    )
    return marked.group_by("row", "marker").agg(pl.all().any())


def markers_of(sentences: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Each sentence's markers: its words, its first word, its shape and `EVERY_SENTENCE`."""
    own = [pl.lit(EVERY_SENTENCE), "^" + FIRST_WORD, "#" + shape()]
    return pl.concat(
        [words.select("row", "marker"), *(sentences.select("row", marker=marker) for marker in own)]
    )


def count_markers(sentences: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of `marker_counts` and of `shape_counts`, from whole documents."""
    place, last = pl.int_range(pl.len()).over("doc_id"), pl.len().over("doc_id").cast(pl.Int64) - 1
    rows = sentences.sort("doc_id", "sentence_no").with_row_index("row").with_columns(place=place, last=last)
    places = rows.select(
        "row",
        doc_no=pl.col("doc_id").rle_id(),
        opening=pl.col("place") == 0,
        closing=pl.col("place") == pl.col("last"),
        lateness=(100 * pl.col("place") / pl.col("last") - 50).fill_nan(0).round().cast(pl.Int64),
    )
    markers = (
        markers_of(rows, words_of(rows))
        .join(places, on="row")
        .group_by("marker")
        .agg(
            pl.len().alias("count"),
            pl.n_unique("doc_no").alias("documents"),
            pl.sum("opening", "closing", "lateness"),
        )
    )
    shapes = rows.select("place", second_shape=shape()).with_columns(
        first_shape=pl.col("second_shape").shift()
    )
    adjacent = shapes.filter(pl.col("place") > 0).group_by("first_shape", "second_shape").len("count")
    return markers.cast({pl.UInt32: pl.Int64}), adjacent.cast({"count": pl.Int64})


def weigh_markers(markers: pl.DataFrame, marker_counts: pl.LazyFrame) -> pl.DataFrame:
    """Add each marker's `rarity` (its IDF, from 0 to 1), and how it leans to `opening`, `closing` and `lateness`."""
    counts = look_up(marker_counts, pl.concat([pl.Series("marker", [EVERY_SENTENCE]), markers["marker"]]))
    everything, own = counts.row(0, named=True), counts[1:]

    def leaning(end: str) -> pl.Expr:
        usual = (everything[end] + 1) / (everything["count"] + 2)
        return ((pl.col(end) + TRUST * usual) / (pl.col("count") + TRUST) / usual).log().alias(end)

    articles = everything["documents"] + 2
    weights = own.select(
        leaning("opening"),
        leaning("closing"),
        lateness=pl.col("lateness") / (pl.col("count") + TRUST) / 50,
        rarity=(articles / (pl.col("documents") + 1)).log(articles),
    )
    return markers.hstack(weights)


def shape_affinities(shape_counts: pl.DataFrame) -> pl.DataFrame:
    """The smoothed PMI of each two shapes being adjacent, as `affinity`."""
    firsts, seconds = (
        shape_counts.group_by(f"{side}_shape").agg(pl.sum("count").alias(side))
        for side in ("first", "second")
    )
    pairs = firsts.join(seconds, how="cross").join(
        shape_counts, on=["first_shape", "second_shape"], how="left"
    )
    expected = pl.col("first") * pl.col("second") / shape_counts["count"].sum()
    return pairs.select(
        "first_shape", "second_shape", affinity=((pl.col("count").fill_null(0) + 3) / (expected + 3)).log()
    )
