"""Halachot as files."""
