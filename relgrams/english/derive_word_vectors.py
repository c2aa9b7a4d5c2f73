"""Derives `word_vectors.npz`: `python -m relgrams.english.derive_word_vectors FOLDER`.

FOLDER is the `vocab` of spaCy's `en_core_web_lg` 3.8.0 (MIT), whose vectors are Explosion's (CC0). A verb's vector is
that of its inflected forms, since `charged` and `sentenced` are verbs where `charge` and `sentence` may not be.
"""

import sys
from pathlib import Path

import numpy as np
from spacy.vectors import Vectors

from relgrams.english.inflection import lemminflect_table
from relgrams.english.word_vectors import FILE, LENGTH, unit

DIMENSIONS = 96


def lemma_vectors(model: Vectors, part: str) -> dict[str, np.ndarray]:
    found = {}
    for lemma, listed_part, *forms in (line.split(",") for line in lemminflect_table("infl_lu").splitlines()):
        if listed_part != part or not lemma.islower() or " " in lemma:
            continue
        # A verb's forms are its past, its two participles and its present; a noun's is its plural.
        forms = [form.split("/")[0] for form in (forms[:3] if part == "verb" else [lemma, *forms]) if form]
        rows = [row for form in forms if (row := model.find(key=form)) >= 0]
        if rows:
            found[lemma] = unit(unit(model.data[rows]).mean(axis=0))
    return found


def derive(folder: Path) -> dict[str, np.ndarray]:
    """Each part's lemmas, and their vectors less what all verbs, or all nouns, have in common."""
    model = Vectors().from_disk(folder)
    lemmas = {part: lemma_vectors(model, part) for part in ("verb", "noun")}
    centred = {part: (rows := np.array([*own.values()])) - rows.mean(axis=0) for part, own in lemmas.items()}
    _, strengths, directions = np.linalg.svd(np.vstack([*centred.values()]), full_matrices=False)
    # Undamped, the first few directions, which are about style and frequency, would decide every cosine.
    projection = directions[:DIMENSIONS].T / np.sqrt(strengths[:DIMENSIONS])
    arrays = {}
    for part, rows in centred.items():
        arrays[f"{part}s"] = np.frombuffer(" ".join(lemmas[part]).encode(), np.uint8)
        arrays[f"{part}_vectors"] = np.rint(LENGTH * unit(rows @ projection)).astype(np.int8)
    return arrays


if __name__ == "__main__":
    np.savez_compressed(FILE, allow_pickle=False, **derive(Path(sys.argv[1])))
