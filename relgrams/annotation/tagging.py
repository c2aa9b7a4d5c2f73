"""Names from a Flair tagger."""

import logging

import flair
import torch
import transformers
from flair.data import Dictionary, Sentence
from flair.embeddings import TransformerWordEmbeddings
from flair.models import SequenceTagger
from flair.nn import Classifier

from relgrams.annotation.fetching import Model
from relgrams.annotation.labels import entity_tag

_PLAIN = str.maketrans("‘’“”", "''\"\"")


class Tagger:
    def __init__(self, model: Model) -> None:
        logging.getLogger("flair").handlers = [logging.NullHandler()]
        transformers.logging.set_verbosity_error()
        if model.path.is_file():
            self.tagger = Classifier.load(model.path)
        else:
            classifier = transformers.AutoModelForTokenClassification.from_pretrained(model.path)
            tags = Dictionary(add_unk=False)
            for _, label in sorted(classifier.config.id2label.items()):
                tags.add_item(label)
            embeddings = TransformerWordEmbeddings(str(model.path), fine_tune=False)
            self.tagger = SequenceTagger(
                embeddings, tags, "ner", use_rnn=False, use_crf=False, reproject_embeddings=False
            )
            self.tagger.linear.load_state_dict(classifier.classifier.state_dict())
            if flair.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
                self.tagger.to(torch.bfloat16)
        self.tagger.eval()

    def tag(self, sentences: list[list[str]]) -> list[list[str]]:
        marked = [Sentence([word.translate(_PLAIN) for word in words]) for words in sentences]
        self.tagger.predict(marked, mini_batch_size=4)
        found = []
        for sentence in marked:
            tags = ["O"] * len(sentence)
            for span in sentence.get_spans(self.tagger.label_type):
                for n, token in enumerate(span.tokens):
                    tags[token.idx - 1] = entity_tag("I" if n else "B", span.tag)
            found.append(tags)
        return found
