"""Settings of the Rel-grams database and its language model."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field, field_validator

from relgrams.section import Section

Level = Literal[
    "concrete",
    "word_any",
    "any_word",
    "any_any",
    "type_any",
    "any_type",
    "type_word",
    "word_type",
    "type_type",
]


class GramSettings(Section):
    """The Rel-grams database and its language model."""

    window: int = Field(default=10, ge=1, le=100)
    """Pairs are counted up to this many tuples apart."""

    min_documents: int = Field(default=2, ge=1)
    """A pair of generalized tuples is kept, whole, if this many documents hold it; 1 keeps all."""

    min_concrete_documents: int = Field(default=1, ge=1)
    """The same in the group that holds `concrete`. On a large archive, 2 drops most of `bigram_counts`."""

    level_groups: tuple[tuple[Level, ...], ...] = (
        ("concrete",),
        ("word_any", "any_word"),
        ("any_any",),
        ("type_any", "any_type"),
        ("type_word", "word_type", "type_type"),
    )
    """Two tuples are counted as a pair if their levels are in one group; one group of all nine keeps all."""

    @field_validator("level_groups")
    @classmethod
    def _each_level_once(cls, groups: tuple[tuple[Level, ...], ...]) -> tuple[tuple[Level, ...], ...]:
        levels = [level for group in groups for level in group]
        if len(levels) > len(set(levels)) or not all(groups) or "concrete" not in levels:
            raise ValueError("no group may be empty, no level may be in two, and `concrete` must be in one")
        return groups

    def least_documents(self, group: Sequence[str]) -> int:
        """The documents that a pair of this group needs to be kept."""
        return self.min_concrete_documents if "concrete" in group else self.min_documents
