"""The rules: tuples and pairs of names from a parse."""
