"""The optional language model: what it is asked, and the client that asks."""
