"""Great Expectations suites: checks derived from `schemas`, and rules of the domain."""
