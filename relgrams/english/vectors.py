"""Short vectors that are alike for English words of like meaning: `python -m relgrams.english.vectors` derives them.

They are the first principal components of all-MiniLM-L6-v2's embeddings (Apache 2.0) of its own vocabulary.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import polars as pl

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 48
SCALE = 24
"""A stored component is this many times its value, whose standard deviation is about 1."""
_FILE = Path(__file__).with_suffix(".npz")


class Vectors(NamedTuple):
    words: pl.Series
    rows: npt.NDArray[np.float64]


@cache
def word_vectors() -> Vectors:
    """Each lower-case word that the model has whole, with its vector."""
    with np.load(_FILE) as stored:
        return Vectors(pl.Series(stored["words"].tobytes().decode().split()), stored["rows"] / SCALE)


def derive() -> None:
    import torch
    from sklearn.decomposition import PCA
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    words = sorted(word for word in tokenizer.get_vocab() if word.isascii() and word.isalpha() and word[2:])
    with torch.inference_mode():
        batches = tokenizer(words, return_tensors="pt")["input_ids"].split(512)
        embedded = torch.cat([model(ids).last_hidden_state.mean(1) for ids in batches])
    rows = PCA(DIMENSIONS, random_state=0).fit_transform(torch.nn.functional.normalize(embedded).numpy())
    rows = np.rint(SCALE * rows / rows.std()).clip(-127, 127).astype(np.int8)
    np.savez_compressed(_FILE, words=np.frombuffer(" ".join(words).encode(), np.uint8), rows=rows)


if __name__ == "__main__":
    derive()
