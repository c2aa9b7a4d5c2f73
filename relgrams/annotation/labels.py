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
