"""People's work on a stored ruling."""
