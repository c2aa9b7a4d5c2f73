"""The documents: which records are one article, which revision stands, and which sentences repeat."""
