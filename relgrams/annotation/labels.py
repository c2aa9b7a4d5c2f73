"""The four types of name, from the labels of CoNLL, OntoNotes and their kin."""

_TYPES = {
    "person": "PER PERS PERSON",
    "organization": "ORG ORGANIZATION ORGANISATION CORPORATION GROUP",
    "place": "LOC LOCATION GPE FAC FACILITY GEO PLACE",
    "": "O DATE TIME TIM PERCENT MONEY QUANTITY ORDINAL CARDINAL",
}
_TYPE_OF = {label: kind for kind, labels in _TYPES.items() for label in labels.split()}


def entity_tag(position: str, label: str) -> str:
    """A token's tag, from `B` or `I` and a model's label. Dates and amounts are not names."""
    kind = _TYPE_OF.get(label.upper() or "O", "other")
    return f"{position}-{kind}" if kind else "O"


def flair_label(label: str) -> str:
    """A token classifier's label in the BIOES scheme, from that, from BILOU, or with no position at all."""
    position, dash, kind = label[0], label[1:2], label[2:]
    if dash in ("-", "_") and position in "BIESLU":
        return f"{position.replace('L', 'E').replace('U', 'S')}-{kind}"
    return label if label == "O" else f"I-{label}"


def knows_names(labels: list[str]) -> bool:
    """Whether a model with these labels finds people, organizations or places."""
    return any(entity_tag("B", flair_label(label)[2:]) not in ("O", "B-other") for label in labels)
