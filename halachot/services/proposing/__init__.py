"""New pending halachot from rulings."""
