"""spaCy's rules for lemmas, run once for each word and tag. Run on every token, they cost as much as the parser."""

import re
from functools import cache

import polars as pl
from spacy.language import Language
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc

from relgrams.annotation.tokens import plain

_UNINFLECTED = ["NN", "NNP", "NNPS", "JJ", "CD"]
_MISTAKEN_ENDING = re.compile(r"(?<=([bdgmnp]))\1e$|(?:(?<=^sing)|(?<=^swing))e$")
"""The rules make `wiretappe` of `wiretapped`, a verb that they do not know, and `singe` of `singing`."""


class Lemmas:
    """Takes over a pipeline's attribute ruler and lemmatizer."""

    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        self._pipes = [nlp.remove_pipe(name)[1] for name in ("attribute_ruler", "lemmatizer")]
        self._lemma = cache(self._lemmatize)
        # The lemmatizer searches these for every new word, and they come as lists.
        index = self._pipes[1].lookups.get_table("lemma_index", {})  # type: ignore[attr-defined]
        for part_of_speech, lemmas in list(index.items()):
            index[part_of_speech] = set(lemmas)

    @staticmethod
    def suit(nlp: Language) -> bool:
        """Whether the pipeline finds lemmas by rule. A trained lemmatizer needs each word's context."""
        return "attribute_ruler" in nlp.pipe_names and isinstance(
            dict(nlp.pipeline).get("lemmatizer"), Lemmatizer
        )

    def __call__(self, words: list[str], tags: pl.Series) -> pl.Series:
        """The lemmas, in lower case."""
        lower = pl.Series(words).str.to_lowercase()
        inflected = (~tags.is_in(_UNINFLECTED)).arg_true()
        lemmas = map(self._lemma, lower.gather(inflected).to_list(), tags.gather(inflected).to_list())
        return lower.scatter(inflected, pl.Series(list(lemmas), dtype=pl.String))

    def _lemmatize(self, word: str, tag: str) -> str:
        ruler, lemmatizer = self._pipes
        lemma = lemmatizer(ruler(Doc(self._vocab, [plain(word)], tags=[tag])))[0].lemma_.lower()
        return _MISTAKEN_ENDING.sub("", lemma) if tag[0] == "V" else lemma
