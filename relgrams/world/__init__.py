"""A world of entities, relations and facts, inferred by MCMC."""
