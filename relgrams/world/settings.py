"""Settings of the world model and its samplers."""

from typing import Any

from pydantic import Field

from relgrams.section import Section

EXTENSIONS = ("types", "sharing", "direction", "reporting_bias", "links")
"""The parts that the default model adds to the paper's. Each is a switch in `WorldSettings`."""


class Priors(Section):
    """The priors of the paper's model. docs/world-derivation.md gives each one's symbol."""

    relations: float = Field(default=100, ge=1)
    """The median of the log-normal prior on the number of relations."""

    objects: float = Field(default=3000, ge=1)
    """The median of the log-normal prior on the number of objects."""

    breadth: float = Field(default=2.5, ge=0.1, le=4)
    """The standard deviation of the logarithm, in every log-normal prior."""

    sparsity: float | None = Field(default=None, ge=1e-9, le=0.5)
    """The mean of the Beta prior on a relation's sparsity σ; by default it is inferred."""

    sparsity_shape: float = Field(default=0.3, ge=0.05, le=100)
    """The first parameter of that Beta. Below 1, relations differ widely in size."""

    seen_share: float = Field(default=0.005, ge=1e-9, le=1)
    """The share of all possible wordings that the corpus has. Near 1, relations with one wording are duplicated."""

    dictionary: float = Field(default=3, ge=1e-9, le=1e6)
    """The sum of the pseudo-counts of a relation's Dirichlet dictionary."""

    @property
    def rarity(self) -> float | None:
        """The second parameter of the Beta prior on σ, unless it is inferred."""
        return self.sparsity and self.sparsity_shape * (1 / self.sparsity - 1)


class WorldSettings(Section):
    """The world model and its sampler. With its five switches off, the model is the paper's."""

    types: bool = True
    """Doubt a mention whose arguments are of types that its head word seldom has."""

    sharing: bool = True
    """Join a phrase to its synonyms, and back off from rare roles to `works for`, `is from` and `is in`."""

    direction: bool = True
    """Let two wordings of one relation name its arguments in opposite order."""

    reporting_bias: bool = True
    """Count a reprint once, doubt lone reports, and ignore much-reported pairs when joining phrases."""

    links: bool = True
    """Learn rules between relations, derive implied facts, and doubt a second holder of an office."""

    priors: Priors = Priors()

    chains: int = Field(default=4, ge=1, le=64)
    """Chains, each from a different start."""

    sweeps: int | None = Field(default=None, ge=8, le=10_000_000)
    """Sweeps of each chain, half of them burn-in. By default 300; in the paper's model, 32 to 400 by corpus size."""

    samples: int = Field(default=16, ge=1, le=500)
    """The most worlds kept from each chain of the paper's model."""

    @classmethod
    def paper(cls, **changes: Any) -> "WorldSettings":
        """The paper's model. If `changes` switch anything on, it is the default model with only that on."""
        return cls.model_validate(dict.fromkeys(EXTENSIONS, False) | changes)

    @property
    def is_paper(self) -> bool:
        return not any(getattr(self, name) for name in EXTENSIONS)
