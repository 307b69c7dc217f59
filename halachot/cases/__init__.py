"""What the library knows of a cited case, stored or not. docs/cases.md gives an example."""

# Raise it when a change may give other sums, so that the next rebuild makes them again.
VERSION = 1
