"""The collapsed sampler, compiled with Numba. docs/world-derivation.md derives every formula here."""
