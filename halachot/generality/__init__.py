"""Whether a passage states a general rule. It gates every automatic approval, and proposing stands on it."""

from halachot.generality.objections import NoRule, Objection, objection_to
from halachot.generality.passages import why_no_rule

__all__ = ["NoRule", "Objection", "objection_to", "why_no_rule"]
