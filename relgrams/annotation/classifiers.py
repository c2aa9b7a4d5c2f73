"""A Hugging Face token classifier as a Flair tagger."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, islice, pairwise
from pathlib import Path

import flair
import numpy as np
import torch
from flair.data import Dictionary, Sentence
from flair.embeddings import TokenEmbeddings
from flair.models import SequenceTagger
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification, AutoTokenizer

from relgrams.annotation import quantized
from relgrams.annotation.labels import flair_label

MOST_PIECES = 12
"""Word pieces that the model reads of one word."""

PADDED_BATCH = 64
"""Sentences in a batch at full precision."""

_SAMPLE = (
    "Foreign Minister Amara Okafor met Danish officials in Copenhagen on Tuesday , the ministry said .",
    '" We will not give up , " Luis Ferreira , a spokesman for the Dockers \' Union , told Radio Lisboa .',
    "Shares of Harwell Mining Corp fell 4.5 percent to $ 31 in New York after the U.S. Senate 's vote .",
    "Police in the Kenyan port of Mombasa arrested two men who had worked for the Red Cross since 2009 .",
    "Did Mr. Zhang , 58 , know that Leeds United had lost the European Cup final in Paris ?",
    "The storm ( which hit Texas and northern Mexico ) left thousands of homes without power , NASA reported .",
)
"""Made-up news, from which quantization learns the sizes of the model's channels."""


class LabelScores(TokenEmbeddings):
    """Embeds each word as the classifier's scores at its first piece."""

    def __init__(self, folder: Path, *, full_precision: bool) -> None:
        super().__init__()
        model, loading = AutoModelForTokenClassification.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True
        )
        if loading["missing_keys"]:
            raise ValueError(f"it lacks the weights {loading['missing_keys'][0]}")
        model.eval().requires_grad_(False)
        self.labels = [flair_label(label) for _, label in sorted(model.config.id2label.items())]
        self._tokenizer = AutoTokenizer.from_pretrained(
            folder, add_prefix_space=True, split_special_tokens=True
        )
        self._pieces = lru_cache(maxsize=1 << 16)(self._split)
        marked, word = self._tokenizer.encode("a"), self._split("a")
        self._before, self._after = marked[: marked.index(word[0])], marked[marked.index(word[-1]) + 1 :]
        # RoBERTa keeps two of its positions for padding.
        positions = min(getattr(model.config, "max_position_embeddings", 512), 512)
        self._window = positions - 2 - len(self._before + self._after) - MOST_PIECES
        self._model = model.to(flair.device)
        self.quantized = not full_precision and flair.device.type == "cpu" and quantized.suits(model)
        if self.quantized:
            quantized.quantize(model, next(self._windows(" ".join(_SAMPLE).split()))[0])

    @property
    def embedding_length(self) -> int:
        return len(self.labels)

    def _add_embeddings_internal(self, sentences: list[Sentence]) -> None:
        windows = [window for sentence in sentences for window in self._windows([t.text for t in sentence])]
        found = {}
        for batch in self._batches([len(ids) for ids, _ in windows]):
            for n, pieces in zip(batch, self._classify([windows[n][0] for n in batch]), strict=True):
                found[n] = pieces[windows[n][1]]
        scores = torch.cat([found[n] for n in range(len(windows))]).float()
        for token, vector in zip(chain.from_iterable(sentences), scores.unbind(), strict=True):
            token.set_embedding(self.name, vector)

    def _split(self, word: str) -> list[int]:
        pieces = self._tokenizer.encode(word, add_special_tokens=False)
        return pieces[:MOST_PIECES] or [self._tokenizer.unk_token_id or 0]

    def _windows(self, words: list[str]) -> Iterator[tuple[list[int], list[int]]]:
        """The model's inputs for a sentence, one unless it is very long, and each word's place in them."""
        pieces = list(map(self._pieces, words))
        places = np.cumsum([0, *map(len, pieces[:-1])])
        for start, end in pairwise(
            [*np.flatnonzero(np.diff(places // self._window, prepend=-1)), len(words)]
        ):
            ids = [*self._before, *chain.from_iterable(pieces[start:end]), *self._after]
            yield ids, (places[start:end] - places[start] + len(self._before)).tolist()

    def _batches(self, lengths: list[int]) -> Iterator[list[int]]:
        """Indices of inputs. In 8 bits those of one length go together, so that no padding alters the rounding."""
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        for length, group in groupby(order, key=lambda n: lengths[n] if self.quantized else 0):
            size = quantized.BATCH_PIECES // length if length else PADDED_BATCH
            while batch := list(islice(group, size)):
                yield batch

    def _classify(self, sequences: list[list[int]]) -> torch.Tensor:
        batch = list(map(torch.tensor, sequences))
        ids = pad_sequence(batch, batch_first=True, padding_value=self._tokenizer.pad_token_id or 0)
        mask = pad_sequence(list(map(torch.ones_like, batch)), batch_first=True)
        # oneDNN's GELU keeps a kernel for every shape, and those scatter the heap: 35 MB more a shard, for good.
        with torch.backends.mkldnn.flags(enabled=False, allow_tf32=None, fp32_precision=None):
            return self._model(input_ids=ids.to(flair.device), attention_mask=mask.to(flair.device)).logits


def as_tagger(scores: LabelScores) -> SequenceTagger:
    """A tagger that decodes the scores into spans."""
    labels = Dictionary(add_unk=False)
    for label in scores.labels:
        labels.add_item(label)
    tagger = SequenceTagger(scores, labels, "ner", use_rnn=False, use_crf=False, reproject_embeddings=False)
    torch.nn.init.eye_(tagger.linear.weight)
    torch.nn.init.zeros_(tagger.linear.bias)
    return tagger
