"""The four types of name, from the labels of CoNLL, OntoNotes and their kin."""

from typing import NamedTuple

from relgrams.errors import RelgramsError

_TYPES = {
    "person": "PER PERS PERSON",
    "organization": "ORG ORGANIZATION ORGANISATION CORPORATION GROUP",
    "place": "LOC LOCATION GPE FAC FACILITY GEO PLACE",
    "": "O DATE TIME TIM PERCENT MONEY QUANTITY ORDINAL CARDINAL",
}
_TYPE_OF = {label: kind for kind, labels in _TYPES.items() for label in labels.split()}


class Entity(NamedTuple):
    """A name among some words."""

    start: int
    end: int
    type: str
    score: float


def type_of(label: str) -> str:
    """The type of name that a model's label stands for. Empty for dates and amounts, which are not names."""
    return _TYPE_OF.get(label.upper() or "O", "other")


def flair_label(label: str) -> str:
    """A token classifier's label in the BIOES scheme, from that, from BILOU, or with no position at all."""
    position, dash, kind = label[0], label[1:2], label[2:]
    if dash in ("-", "_") and position in "BIESLU":
        return f"{position.replace('L', 'E').replace('U', 'S')}-{kind}"
    return label if label == "O" else f"I-{label}"


def check_labels(model: str, labels: list[str]) -> None:
    """Refuse a model that tags something other than names."""
    if all(type_of(flair_label(label)[2:]) in ("", "other") for label in labels):
        raise RelgramsError(
            f"The entity model {model} has no label for people, organizations or places "
            f"(it has {', '.join(labels[:5]) or 'none'}). Change models.entities."
        )
