"""The stages that build the Rel-grams database and fit its language model."""

from relgrams.grams.counting import count
from relgrams.grams.fitting import fit_language_model

STAGES = (count, fit_language_model)
