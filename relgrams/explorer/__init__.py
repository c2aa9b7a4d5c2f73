"""A release in the browser. Each view is data, shown as a page or given as JSON."""
