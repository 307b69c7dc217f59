"""Checking a draft, and drafting from the library."""
