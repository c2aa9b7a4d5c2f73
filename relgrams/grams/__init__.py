"""The Rel-grams database and its language model."""
