"""Searching halachot and rulings."""
