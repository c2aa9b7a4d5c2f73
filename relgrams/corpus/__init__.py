"""What depends on the whole corpus: identity, revisions, repeats and positions."""
