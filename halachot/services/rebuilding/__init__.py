"""Rebuild runs."""
