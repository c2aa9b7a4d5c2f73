"""The models: sentences, parses and named entities."""
