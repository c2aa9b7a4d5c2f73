"""A Hugging Face token classifier as a Flair tagger."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

import flair
import numpy as np
import torch
from flair.data import Dictionary, Sentence, Token
from flair.embeddings import TokenEmbeddings
from flair.models import SequenceTagger
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification, AutoTokenizer

from relgrams.annotation.encoder import Encoder, Input, suits
from relgrams.annotation.labels import flair_label
from relgrams.annotation.quantized import BATCH_PIECES

ASKED = "asked"
"""The metadata of a sentence that lists the places of the words to label."""

MOST_PIECES = 12
"""Word pieces that the model reads of one word."""

PADDED_BATCH = 256 if flair.device.type == "cuda" else 64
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


class _Part(NamedTuple):
    """An input, and the tokens that its scores are for."""

    input: Input
    tokens: list[Token]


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
        self.quantized = not full_precision and flair.device.type == "cpu" and suits(model)
        self._tf32 = not full_precision and flair.device.type == "cuda"
        self._classify: Callable[[list[Input]], torch.Tensor]
        if self.quantized:
            sample = next(self._parts(Sentence(" ".join(_SAMPLE).split()), asked={0}))
            self._classify = Encoder(model, sample.input.pieces)
        else:
            self._classify = partial(
                _classify_padded, model.to(flair.device), self._tokenizer.pad_token_id or 0
            )

    @property
    def embedding_length(self) -> int:
        return len(self.labels)

    def _add_embeddings_internal(self, sentences: list[Sentence]) -> None:
        """A word that is not `ASKED` about is in no name."""
        outside = torch.tensor([float(label == "O") for label in self.labels], device=flair.device)
        for token in chain.from_iterable(sentences):
            token.set_embedding(self.name, outside)
        parts = [part for each in sentences for part in self._parts(each, set(each.get_metadata(ASKED)))]
        # oneDNN's GELU keeps a kernel for every shape, and those scatter the heap: 35 MB more a shard, for good.
        without_onednn = torch.backends.mkldnn.flags(enabled=False, allow_tf32=None, fp32_precision=None)
        with without_onednn, _in_tf32() if self._tf32 else nullcontext():
            for batch in self._batches(parts):
                scores = self._classify([part.input for part in batch]).float()
                tokens = chain.from_iterable(part.tokens for part in batch)
                for token, vector in zip(tokens, scores.unbind(), strict=True):
                    token.set_embedding(self.name, vector)

    def _split(self, word: str) -> list[int]:
        pieces = self._tokenizer.encode(word, add_special_tokens=False)
        return pieces[:MOST_PIECES] or [self._tokenizer.unk_token_id or 0]

    def _parts(self, sentence: Sentence, asked: Collection[int]) -> Iterator[_Part]:
        """The model's inputs for a sentence: one, unless it is very long."""
        words = [self._pieces(token.text) for token in sentence]
        windows = np.cumsum([0, *map(len, words[:-1])]) // self._window
        for _, window in groupby(range(len(words)), key=windows.__getitem__):
            pieces, firsts, tokens = list(self._before), [], []
            for word in window:
                if word in asked:
                    firsts.append(len(pieces))
                    tokens.append(sentence[word])
                pieces += words[word]
            if tokens:
                yield _Part(Input(pieces + self._after, firsts), tokens)

    def _batches(self, parts: list[_Part]) -> Iterator[list[_Part]]:
        """Parts of like length: in 8 bits so many word pieces, and at full precision so many sentences."""
        parts = sorted(parts, key=lambda part: len(part.input.pieces))
        sizes = [len(part.input.pieces) if self.quantized else 1 for part in parts]
        numbers = np.cumsum([0, *sizes]) // (BATCH_PIECES if self.quantized else PADDED_BATCH)
        for _, batch in groupby(range(len(parts)), key=numbers.__getitem__):
            yield [parts[n] for n in batch]


@contextmanager
def _in_tf32() -> Iterator[None]:
    """Let a GPU multiply on its tensor cores. The setting is the whole process's, so it is put back."""
    before = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision("high")
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(before)


def _classify_padded(model: Any, padding: int, inputs: list[Input]) -> torch.Tensor:
    """The scores of the asked pieces."""
    batch = [torch.tensor(each.pieces) for each in inputs]
    ids = pad_sequence(batch, batch_first=True, padding_value=padding)
    mask = pad_sequence(list(map(torch.ones_like, batch)), batch_first=True)
    scores = model(input_ids=ids.to(flair.device), attention_mask=mask.to(flair.device)).logits
    return scores[
        [n for n, each in enumerate(inputs) for _ in each.asked], [n for each in inputs for n in each.asked]
    ]


def as_tagger(scores: LabelScores) -> SequenceTagger:
    """A tagger that decodes the scores into spans."""
    labels = Dictionary(add_unk=False)
    for label in scores.labels:
        labels.add_item(label)
    tagger = SequenceTagger(scores, labels, "ner", use_rnn=False, use_crf=False, reproject_embeddings=False)
    torch.nn.init.eye_(tagger.linear.weight)
    torch.nn.init.zeros_(tagger.linear.bias)
    return tagger
