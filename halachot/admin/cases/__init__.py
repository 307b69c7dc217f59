"""The page of a cited case."""
