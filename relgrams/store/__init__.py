"""Immutable artifacts, their fingerprints, and the releases made of them."""
