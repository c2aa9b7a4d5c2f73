"""Settings of the models."""

from pydantic import Field

from relgrams.section import Section

SPACY_ENTITIES = "spacy"
"""The value of `entities` that chooses the parser's own entity recognizer."""


class ModelSettings(Section):
    """The models that parse the text and find its names."""

    parser: str = Field(default="en_core_web_sm", min_length=1)
    """An English spaCy pipeline: a folder, an installed package, or one that conda-forge has."""

    entities: str = Field(default="dslim/distilbert-NER", min_length=1)
    """A Flair tagger or Hugging Face token classifier, by path, name or `name@revision`; or `spacy`, for speed."""

    sentence_tokens: int = Field(default=200, ge=20, le=1000)
    """The most tokens in a sentence. A longer one is cut into several, at punctuation where it has any."""

    tag_every_sentence: bool = False
    """Show the entity model every sentence whole, not each name once an article, which takes several times as long."""

    full_precision: bool = False
    """Run a Hugging Face classifier in 32 bits, not in 8 on a CPU or TF32 on a GPU, which is slower."""
