"""Named entities from a Flair tagger."""

import logging
import warnings
from itertools import groupby

import polars as pl
import torch
import transformers
from flair.data import Sentence
from flair.nn import Classifier

from relgrams.annotation.classifiers import LabelScores, as_tagger
from relgrams.annotation.fetching import Model, brief
from relgrams.annotation.labels import check_labels, entity_tags
from relgrams.annotation.tokens import plain
from relgrams.errors import RelgramsError

SENTENCES_AT_ONCE = 2000
"""Enough that most have others of their length to share a batch with."""


class FlairTagger:
    """A loaded Flair model, or a Hugging Face token classifier inside one. Flair picks a GPU if there is one."""

    def __init__(self, model: Model, *, full_precision: bool) -> None:
        # Flair logs to standard output.
        logging.getLogger("flair").handlers = [logging.NullHandler()]
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._exact = False
        """Whether a sentence's scores are the same to the last bit in any batch."""
        try:
            with warnings.catch_warnings(action="ignore"):
                if model.path.is_file():
                    self._tagger = Classifier.load(model.path)
                else:
                    scores = LabelScores(model.path, full_precision=full_precision)
                    self._tagger, self._exact = as_tagger(scores), scores.quantized
            labels = self._tagger.eval().label_dictionary.get_items()
        except Exception as error:  # a damaged file or a missing library can raise anything
            raise RelgramsError(f"Cannot load the entity model {model.name}: {brief(error)}") from error
        check_labels(model.name, labels)

    def __call__(self, sentences: pl.DataFrame) -> list[list[str]]:
        """The tags of each row's `words`. Where rounding depends on the batch, a batch is from one `text_id`."""
        found = []
        rows = sentences.select("text_id", "words").iter_rows()
        for _, group in groupby(rows, key=lambda row: self._exact or row[0]):
            words = [row[1] for row in group]
            for start in range(0, len(words), SENTENCES_AT_ONCE):
                found += self._tag(words[start : start + SENTENCES_AT_ONCE])
        return found

    def _tag(self, batch: list[list[str]]) -> list[list[str]]:
        sentences = [Sentence(list(map(plain, words))) for words in batch]
        for sentence in sentences:
            # Or Flair would give each the one before it, often far off in the text, as its context.
            sentence._has_context = True
        with torch.inference_mode():
            self._tagger.predict(sentences, mini_batch_size=SENTENCES_AT_ONCE if self._exact else 16)
        found = []
        for words, sentence in zip(batch, sentences, strict=True):
            spans = (
                (s[0].idx - 1, s[-1].idx - 1, s.tag) for s in sentence.get_spans(self._tagger.label_type)
            )
            found.append(_join_hyphenated(words, entity_tags(len(words), spans)))
        return found


def _join_hyphenated(words: list[str], tags: list[str]) -> list[str]:
    """Make one name of `Rolls`, `-` and `Royce`. Models learnt it as one word, and start a name at each part."""
    for hyphen in range(1, len(words) - 1):
        if words[hyphen] == "-" and "O" not in tags[hyphen - 1 : hyphen + 2]:
            end = hyphen + 2
            while end < len(tags) and tags[end][0] == "I":
                end += 1
            tags[hyphen:end] = ["I" + tags[hyphen - 1][1:]] * (end - hyphen)
    return tags
