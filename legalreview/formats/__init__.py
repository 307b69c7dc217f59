"""Dates as Israeli decisions write them, in either language. Django finds these by FORMAT_MODULE_PATH."""
