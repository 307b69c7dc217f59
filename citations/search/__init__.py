"""What search knows of words: what is indexed, what a query asks, and how well a text answers it."""
