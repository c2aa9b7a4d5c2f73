"""From a batch's tokens to its sentences."""

import numpy as np
import numpy.typing as npt
import polars as pl
import pyarrow as pa

from relgrams.annotation.tokens import Indices, Tokens
from relgrams.schemas.annotation import PARSES


def sentence_firsts(heads: Indices) -> npt.NDArray[np.bool_]:
    """Whether each token is the first of its sentence: whether no arc joins it or a later one to an earlier one."""
    tokens = np.arange(len(heads))
    opened = np.bincount(np.minimum(tokens, heads) + 1, minlength=len(heads) + 1)
    closed = np.bincount(np.maximum(tokens, heads) + 1, minlength=len(heads) + 1)
    return (opened - closed).cumsum()[:-1] == 0


def sentence_rows(texts: pl.DataFrame, tokens: Tokens, found: pl.DataFrame) -> pl.DataFrame:
    """Fold the tokens, and what was `found` of each, into rows of `parses` with no entities."""
    heads = found["heads"].to_numpy()
    firsts = np.flatnonzero(sentence_firsts(heads))
    edges = np.append(firsts, len(heads))
    first = np.repeat(firsts, np.diff(edges))
    owners, starts = tokens.texts[firsts], tokens.offsets[firsts]
    ends = tokens.ends[edges[1:] - 1]
    written = texts["text"].to_list()

    def fold(values: pl.Series | Indices) -> pl.Series:
        return pl.Series(pa.LargeListArray.from_arrays(edges, pl.Series(values).to_arrow()))

    return (
        pl.DataFrame(
            {
                "text_id": texts["text_id"].gather(owners),
                "sentence_no": np.arange(len(owners)) - np.searchsorted(owners, owners),
                "start": starts,
                "text": [
                    written[owner][start:end] for owner, start, end in np.c_[owners, starts, ends].tolist()
                ],
                "dateline": tokens.in_dateline[firsts],
                "words": fold(pl.Series(tokens.words)),
                "offsets": fold(tokens.offsets - tokens.offsets[first]),
                "ends": fold(tokens.ends - tokens.offsets[first]),
                "heads": fold(heads - first),
                **{name: fold(found[name]) for name in ("lemmas", "tags", "deps")},
            }
        )
        .with_columns(entities=None, entity_scores=None)
        .cast(PARSES.schema)
    )
