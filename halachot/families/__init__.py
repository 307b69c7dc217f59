"""Which halachot state one rule. docs/families.md gives examples."""

from halachot.families.founding import group
from halachot.families.rule import Rule
from halachot.families.sameness import same_rule

# Raise it when a change may give other families, so that the next rebuild finds them again.
VERSION = 1

__all__ = ["VERSION", "Rule", "group", "same_rule"]
