"""The queries behind the explorer's pages."""
