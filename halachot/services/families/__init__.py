"""Finds the families, keeps what the lists show of them, and acts on them for the chair."""
