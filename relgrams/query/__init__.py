"""All that answers a user: `Release`, its filter, and its queries."""
