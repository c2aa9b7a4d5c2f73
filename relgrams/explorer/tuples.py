"""The view of a tuple."""

from functools import partial

from relgrams.explorer.notices import catching
from relgrams.explorer.view import View
from relgrams.grams.levels import ARGUMENTS, PARTS, TYPED_PARTS
from relgrams.grams.patterns import parse_pattern
from relgrams.query.arguments import MOST_ROWS
from relgrams.query.browsing import evidence, lists, summaries
from relgrams.query.neighbours import find_pattern, occurrences
from relgrams.query.release import Release
from relgrams.query.threads import side_by_side

OCCURRENCE = (
    *("doc_id", "sentence_no", "position", "confidence", "attribution", "hedged", "negated", *TYPED_PARTS),
    *(f"{part}_{end}" for part in PARTS for end in ("start", "end")),
)
VALUES = 10


def tuple_view(release: Release, q: str, by: str = "relevance", before: str = "", after: str = "") -> View:
    """What comes before and after a pattern, its argument values, its frequency over time and its sentences.

    Given `before` or `after`, it counts only those of its occurrences that stand so to another pattern.
    """
    # The page says in its own words that it shows another pattern, or that a side is empty.
    with catching():
        pattern, _ = find_pattern(release, q)
        sides = () if before or after else ("before", "after")
        found, *neighbours = side_by_side(
            lambda: occurrences(release, pattern, q, OCCURRENCE).collect(),
            *(
                partial(release.next, q, direction=side, by=by, top=MOST_ROWS, examples=False)
                for side in sides
            ),
        )
    if before or after:
        found = evidence.beside(release, found, before or after, "before" if before else "after")
    sentences = evidence.tuple_sentences(release, found)
    values = {
        name: lists.value_listing(found[name])
        for name in ARGUMENTS
        if (part := getattr(pattern, name)) is None or part.startswith("<")
    }
    return {
        "typed": str(parse_pattern(q)),
        "tuple": str(pattern),
        "count": found.height,
        "documents": found["doc_id"].n_unique(),
        "by": by,
        "beside": ("before", before) if before else ("after", after) if after else None,
        "timeline": summaries.timeline(sentences.sources(found.select("doc_id"))["date"]),
        **{side: lists.neighbour_listing(rows) for side, rows in zip(sides, neighbours, strict=True)},
        "values": {name: listing.rows.head(VALUES).to_dicts() for name, listing in values.items()},
        **{f"{name}_values": listing for name, listing in values.items()},
        "sentences": sentences,
    }
