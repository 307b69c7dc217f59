"""The chair's actions on many halachot."""
