"""The record of who decided what, and the checks on it."""
