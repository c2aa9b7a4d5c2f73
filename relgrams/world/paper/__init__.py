"""The model of Russell et al. (2016) as printed, and its exact sampler."""
