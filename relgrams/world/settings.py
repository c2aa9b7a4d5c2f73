"""Settings of the world model and its sampler."""

from typing import Any

from pydantic import Field

from relgrams.section import Section

EXTENSIONS = ("types", "sharing", "direction", "reporting_bias", "aliases", "links")
"""The parts that the default model adds to the paper's. Each is a switch in `WorldSettings`."""


class Priors(Section):
    """The model's priors. docs/world-derivation.md gives each one's symbol."""

    relations: float = Field(default=100, ge=1)
    """The median of the log-normal prior on the number of relations."""

    objects: float = Field(default=3000, ge=1)
    """The median of the log-normal prior on the number of objects."""

    ties: float = Field(default=30_000, ge=1)
    """The median of the log-normal prior on the number of pairs that have anything to do with each other."""

    breadth: float = Field(default=2.5, ge=0.1, le=4)
    """The standard deviation of the logarithm, in every log-normal prior."""

    sparsity: float | None = Field(default=None, ge=1e-9, le=0.5)
    """The mean of the Beta prior on a relation's sparsity σ; by default it is inferred."""

    sparsity_shape: float = Field(default=0.3, ge=0.05, le=100)
    """The first parameter of that Beta. Below 1, relations differ widely in size."""

    seen_share: float = Field(default=0.005, ge=1e-9, le=1)
    """The share of all possible wordings that the corpus has. Near 1, relations with one wording are duplicated."""

    dictionary: float = Field(default=3, ge=1e-9, le=1e6)
    """Without sharing, the sum of the pseudo-counts of a relation's Dirichlet dictionary."""

    word_class: float = Field(default=1e-6, ge=1e-12, le=100)
    """With sharing, how readily a relation takes words of another class. Lower keeps relations narrower."""

    phrase: float = Field(default=0.3, ge=1e-9, le=1000)
    """With sharing, how readily a relation takes another phrase from a class that it uses."""

    syntax: float = Field(default=300, ge=1e-9, le=1e6)
    """With sharing, how readily a relation takes another path for a phrase that it uses."""

    vagueness: float = Field(default=0.01, ge=1e-9, le=1000)
    """With sharing, how readily a relation is reported by text that states nothing."""

    type: float = Field(default=1, ge=1e-6, le=1000)
    """How readily a relation's argument takes another type."""

    kind: float = Field(default=20, ge=1e-6, le=1000)
    """How readily it takes another kind of name within a type."""

    fame: float = Field(default=0.3, ge=0.01, le=1000)
    """Each object's pseudo-count in the Dirichlet prior on who has ties. Lower makes celebrities."""

    link: float = Field(default=1e-10, ge=1e-20, le=1)
    """The prior odds that one given relation follows another."""

    @property
    def rarity(self) -> float | None:
        """The second parameter of the Beta prior on σ, unless it is inferred."""
        return self.sparsity and self.sparsity_shape * (1 / self.sparsity - 1)


class WorldSettings(Section):
    """The world model and its sampler."""

    types: bool = True
    """Give entities types, and let each relation prefer some types of argument."""

    sharing: bool = True
    """Let dictionaries back off from paths to phrases, to classes of words, and to text that states nothing."""

    direction: bool = True
    """Let a sentence name a fact's arguments in either order."""

    reporting_bias: bool = True
    """Let some entities and facts be mentioned far more than others, and one pair hold several relations."""

    aliases: bool = True
    """Infer which names stand for one entity."""

    links: bool = True
    """Let one relation be correlated with another."""

    vectors: str = "en_core_web_lg"
    """The spaCy pipeline, by name or folder, whose word vectors are used; empty for none."""

    priors: Priors = Priors()

    chains: int = Field(default=4, ge=1, le=64)
    """Chains, each from a different start."""

    sweeps: int | None = Field(default=None, ge=8, le=10_000_000)
    """Sweeps of each chain, half of them burn-in. By default 400, falling to 32 as the corpus grows."""

    samples: int = Field(default=16, ge=1, le=500)
    """The most worlds kept from each chain. Probabilities are shares of these. A huge corpus gets fewer."""

    @classmethod
    def paper(cls, **changes: Any) -> "WorldSettings":
        """The paper's model, with no extension but those that `changes` switch on."""
        return cls.model_validate(dict.fromkeys(EXTENSIONS, False) | changes)
