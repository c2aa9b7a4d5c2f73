"""Word vectors, and the groups made with them: classes of phrases, and kinds of names."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import numpy.typing as npt
import polars as pl
from lemminflect import getAllInflections

from relgrams.annotation.fetching import fetch_pipeline
from relgrams.errors import RelgramsError
from relgrams.schemas.world import SIMILAR_WORDS
from relgrams.world.phrases import AGENTS, content, contrasted
from relgrams.world.wording import Wording, inflect

Matrix = npt.NDArray[np.float32]

SAME_CLASS = 0.7
"""The cosine from which two words are of one class: lawyer and attorney 0.92, reporter and correspondent 0.77."""
SIMILAR = 0.65
"""The cosine from which a question's word may stand for another: ambassador and envoy 0.69."""
COMMON_WORDS = 20_000
MOST_KINDS = 12
"""Of each type. With 24 or 48, relations split by region and agree less with the labelled sets."""
NAMES_A_KIND = 20


class Vectors:
    """The vectors of a spaCy pipeline, read from disk as they are needed."""

    def __init__(self, pipeline: str) -> None:
        import srsly
        from spacy.strings import get_string_id

        self._key = get_string_id
        try:
            self._folder = fetch_pipeline(pipeline).path / "vocab"
            self._table = np.load(self._folder / "vectors", mmap_mode="r")
            self._rows = srsly.read_msgpack(self._folder / "key2row")
        except (RelgramsError, OSError, ValueError) as error:
            cause = str(error).replace("models.parser", "world.vectors")
            raise RelgramsError(f"Cannot read the word vectors of {pipeline}: {cause}") from error
        if not self._rows:
            raise RelgramsError(
                f"{pipeline} has no word vectors. Set world.vectors to another, or to nothing."
            )

    def of(self, texts: Sequence[str]) -> Matrix:
        """For each text, the direction of the sum of its words' vectors; zeros if none has one."""
        result = np.zeros((len(texts), self._table.shape[1]), dtype=np.float32)
        table = np.asarray(self._table)
        for n, text in enumerate(texts):
            for word in re.findall(r"[^\W_]+", text):
                if (
                    row := self._rows.get(self._key(word), self._rows.get(self._key(word.lower())))
                ) is not None:
                    result[n] += table[row]
        return result / np.maximum(np.linalg.norm(result, axis=1, keepdims=True), 1e-9)

    def common_words(self) -> list[str]:
        strings = json.loads((self._folder / "strings.json").read_bytes())
        words = (word for word in strings if word.isalpha() and word.islower())
        return sorted(word for word in words if self._rows.get(self._key(word), COMMON_WORDS) < COMMON_WORDS)


def _key_word(wording: Wording) -> str:
    """The word of the head that a synonym replaces: `minister` of `prime_minister`, `take` of `take_over`."""
    return wording.head.split("_")[0 if wording.head_is_verb else -1]


def _key_vectors(wordings: Sequence[Wording], vectors: Vectors) -> Matrix:
    """A verb's inflected forms show its sense better than its lemma does: "owns" and "founded", not "own"."""
    keys = [(_key_word(wording), wording.head_is_verb) for wording in wordings]
    return vectors.of([f"{inflect(key, 'VBZ')} {inflect(key, 'VBN')}" if verb else key for key, verb in keys])


def phrase_classes(wordings: Sequence[Wording], vectors: Vectors) -> list[int]:
    """For each phrase, given commonest first, the commonest phrase of its class.

    A phrase joins the nearest earlier leader that differs from it in one word alone, or else becomes a leader.
    """
    points, classes = _key_vectors(wordings, vectors), []
    leaders: dict[tuple[str, str, bool], list[int]] = defaultdict(list)
    for n, wording in enumerate(wordings):
        key = _key_word(wording)
        before, _, after = wording.phrase.rpartition(key) if key else (wording.phrase, "", "")
        rivals = leaders[before, after, wording.head_is_verb]
        cosines = points[rivals] @ points[n]
        near = [rivals[m] for m in np.argsort(-cosines, kind="stable")[:3] if cosines[m] >= SAME_CLASS]
        classes.append(next((m for m in near if not contrasted(key, _key_word(wordings[m]))), n))
        if classes[-1] == n:
            rivals.append(n)
    return classes


def k_means(
    fitted: Matrix, weights: npt.ArrayLike, clusters: int
) -> Callable[[Matrix], npt.NDArray[np.int64]]:
    """Fit k-means. Returns the function that gives points their clusters."""
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # the order of a parallel sum could change the result
        means = KMeans(clusters, max_iter=20, random_state=0).fit(fitted, sample_weight=weights)
    return lambda points: means.predict(points).astype(np.int64)


def name_kinds(names: Sequence[str], mentions: Sequence[int], vectors: Vectors) -> npt.NDArray[np.int64]:
    """Group names of one type, given commonest first, by k-means. Those with no vector are kind 0.

    A name weighs as much as it has mentions, so that the kinds tell apart the names that fill many facts.
    """
    kinds = np.zeros(len(names), dtype=np.int64)
    fitted, rows = np.unique(vectors.of(names[:COMMON_WORDS]), axis=0, return_inverse=True)
    weights = np.bincount(rows, mentions[:COMMON_WORDS]) * fitted.any(axis=1)
    wanted = min(int(np.count_nonzero(weights)) // NAMES_A_KIND, MOST_KINDS)
    if wanted > 1:
        nearest = k_means(fitted, weights, wanted)
        for start in range(0, len(names), COMMON_WORDS):
            points = vectors.of(names[start : start + COMMON_WORDS])
            kinds[start : start + len(points)] = (nearest(points) + 1) * points.any(axis=1)
    return kinds


def similar_words(wordings: Sequence[Wording], vectors: Vectors | None) -> pl.DataFrame:
    """The words by which a question may mean a phrase's lemma: its inflections, and its near neighbours."""
    lemmas = {part for wording in wordings for word in content(wording.phrase) for part in word.split("_")}
    rows = [(form, lemma, 1.0) for lemma in lemmas for form in _forms(lemma)]
    rows += [(noun, verb, 1.0) for noun, verb in AGENTS.items() if verb in lemmas]
    if vectors:
        heads = list({(_key_word(w), w.head_is_verb): w for w in wordings if w.head}.values())
        common = vectors.common_words()
        lemma_of = {form: lemma for form, lemma, _ in sorted(rows, reverse=True)}
        candidates = vectors.of(common).T
        for start in range(0, len(heads), 1000):
            cosines = _key_vectors(heads[start : start + 1000], vectors) @ candidates
            for n, m in zip(*np.nonzero(cosines >= SIMILAR), strict=True):
                word, lemma = common[m], _key_word(heads[start + n])
                if not contrasted(lemma_of.get(word, word), lemma):
                    rows.append((word, lemma, min(round(cosines[n, m].item(), 2), 0.99)))
    found = pl.DataFrame(rows, schema=SIMILAR_WORDS.schema, orient="row")
    return SIMILAR_WORDS.conform(found.group_by("word", "lemma").max())


def _forms(lemma: str) -> set[str]:
    return {lemma, *(form for forms in getAllInflections(lemma).values() for form in forms)}
