"""The stages that build the Rel-grams database and fit its language model."""

from relgrams.grams.contexts import fit_word_contexts
from relgrams.grams.counting import count
from relgrams.grams.fitting import fit_language_model
from relgrams.grams.occurrences import list_occurrences

STAGES = (list_occurrences, count, fit_language_model, fit_word_contexts)
