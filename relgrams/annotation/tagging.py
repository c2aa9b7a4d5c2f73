"""Named entities from a Flair tagger."""

import logging
import warnings
from collections.abc import Iterator, Sequence

import torch
import transformers
from flair.data import Sentence
from flair.nn import Classifier

from relgrams.annotation.classifiers import ASKED, PADDED_BATCH, LabelScores, as_tagger
from relgrams.annotation.fetching import Model, brief
from relgrams.annotation.labels import Entity, check_labels, type_of
from relgrams.annotation.tokens import Excerpt, plain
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
        self.exact = False
        """Whether a sentence's scores are the same to the last bit in any batch."""
        try:
            with warnings.catch_warnings(action="ignore"):
                if model.path.is_file():
                    self._tagger = Classifier.load(model.path)
                else:
                    scores = LabelScores(model.path, full_precision=full_precision)
                    self._tagger, self.exact = as_tagger(scores), scores.quantized
            labels = self._tagger.eval().label_dictionary.get_items()
        except Exception as error:  # a damaged file or a missing library can raise anything
            raise RelgramsError(f"Cannot load the entity model {model.name}: {brief(error)}") from error
        check_labels(model.name, labels)

    def __call__(self, excerpts: Sequence[Excerpt]) -> list[list[Entity]]:
        """The names in each excerpt."""
        starts = range(0, len(excerpts), SENTENCES_AT_ONCE)
        return [found for start in starts for found in self._tag(excerpts[start : start + SENTENCES_AT_ONCE])]

    def _tag(self, excerpts: Sequence[Excerpt]) -> Iterator[list[Entity]]:
        sentences = [Sentence(list(map(plain, words))) for words, _ in excerpts]
        for sentence, excerpt in zip(sentences, excerpts, strict=True):
            sentence.add_metadata(ASKED, excerpt.asked)
            # Or Flair would give each the one before it, often far off in the text, as its context.
            sentence._has_context = True
        with torch.inference_mode():
            self._tagger.predict(sentences, mini_batch_size=SENTENCES_AT_ONCE if self.exact else PADDED_BATCH)
        for sentence in sentences:
            spans = sentence.get_spans(self._tagger.label_type)
            yield [Entity(s[0].idx - 1, s[-1].idx, type_of(s.tag), s.score) for s in spans if type_of(s.tag)]
