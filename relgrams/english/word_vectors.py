"""What English at large says of how alike two verbs or nouns are, which a small corpus cannot.

`derive_word_vectors` makes the table.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import numpy as np
import numpy.typing as npt

from relgrams.english.inflection import lemminflect_table

FILE = Path(__file__).with_suffix(".npz")
LENGTH = 100
"""Vectors are whole numbers at this length, so that their products are exact."""

PartOfSpeech = Literal["verb", "noun"]
Vectors = npt.NDArray[np.float64]


@cache
def _table(part: PartOfSpeech) -> tuple[dict[str, int], npt.NDArray[np.int8]]:
    """Each lemma's row. The last row is zeros."""
    with np.load(FILE) as stored:
        lemmas, vectors = stored[f"{part}s"].tobytes().decode().split(), stored[f"{part}_vectors"]
    return {lemma: row for row, lemma in enumerate(lemmas)}, np.pad(vectors, [(0, 1), (0, 0)])


def _rows(part: PartOfSpeech, lemmas: Iterable[str]) -> Vectors:
    rows, vectors = _table(part)
    return vectors[[rows.get(lemma, -1) for lemma in lemmas]].astype(np.float64)


def noun_vectors(nouns: Iterable[str]) -> Vectors:
    """A row for each noun, or for the last word of a compound: of length 1, or zeros if it is unknown."""
    return unit(_rows("noun", (noun.rpartition(" ")[2] for noun in nouns)))


def verb_vectors(verbs: Iterable[str]) -> Vectors:
    """The same for verbs. The noun of `claim responsibility` counts too, and so does a noun that is no verb."""
    words = [verb.partition(" ") for verb in verbs]
    own = _rows("verb", (first for first, _, _ in words))
    nouns = (rest if row.any() else first for (first, _, rest), row in zip(words, own, strict=True))
    return unit(own + _rows("noun", nouns))


@cache
def form_vectors() -> tuple[list[str], Vectors]:
    """Every inflected form of the verbs and nouns, each with its lemmas' vector at length 1."""
    from scipy import sparse

    entries = [line.split(",", 2) for line in lemminflect_table("infl_lu").splitlines()]
    forms: list[str] = []
    found = []
    for part in get_args(PartOfSpeech):
        known = [
            (form, lemma)
            for lemma, listed_part, inflections in entries
            if listed_part == part and lemma in _table(part)[0]
            for form in {lemma, *re.findall("[^,/]+", inflections)}
        ]
        forms += [form for form, _ in known]
        found.append(_rows(part, (lemma for _, lemma in known)))
    distinct, rows = np.unique(forms, return_inverse=True)
    summing = sparse.csr_array((np.ones(len(forms)), (rows, np.arange(len(forms)))))
    return distinct.tolist(), unit(summing @ np.concatenate(found))


def unit(vectors: Vectors) -> Vectors:
    """Each vector at length 1, unless it is zeros."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
