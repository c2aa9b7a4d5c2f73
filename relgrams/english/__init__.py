"""Word lists and inflection."""
