"""Files become stored rulings."""
