"""The chair's desk: her scope, the order of her work, notes, recommendations, and what is new."""
