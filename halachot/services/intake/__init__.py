"""Uploads, and tables of halachot."""
