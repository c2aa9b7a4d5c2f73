"""A real package, since a dependency installs a `tests` of its own that would shadow a bare folder."""
