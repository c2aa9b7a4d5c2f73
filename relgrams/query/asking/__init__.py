"""`ask`: from a question to its answers. `answers` is the way in."""
