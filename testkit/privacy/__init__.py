"""A seeded walk that looks, from outside the server, for what was erased, hidden or deleted."""
