"""The search index of rulings, and what both indexes share."""
