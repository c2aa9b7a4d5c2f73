"""The stages that build the Rel-grams database and fit its language model."""

from relgrams.grams.counting import count

STAGES = (count,)
