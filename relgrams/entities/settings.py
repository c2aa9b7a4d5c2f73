"""Settings of the entities."""

from itertools import combinations
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from relgrams.section import Section

Names = Annotated[
    tuple[Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)], ...], Field(min_length=2)
]


class EntitySettings(Section):
    """Which names are one entity."""

    join: tuple[Names, ...] = ()
    """Lists of names that are one entity, which takes the first as its name: `[["Vexo", "Vexo Airways"]]`."""

    split: tuple[Names, ...] = ()
    """Lists of names that are different entities. The first keeps its entity, and each other gets its own."""

    @model_validator(mode="after")
    def _agree(self) -> Self:
        for names in self.split:
            for one, other in combinations(names, 2):
                if one == other:
                    raise ValueError(f"split cannot part {one!r} from itself")
                if any(one in joined and other in joined for joined in self.join):
                    raise ValueError(f"{one!r} and {other!r} are in both join and split")
        return self
