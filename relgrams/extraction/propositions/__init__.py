"""Whole statements about two names: the mentions from which the world of facts is inferred."""
