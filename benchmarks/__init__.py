"""Commands that measure relgrams beside its peers."""
