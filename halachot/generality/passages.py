"""The test of a halacha, whose quote may hold a rule together with its application."""

import re
from functools import lru_cache

from citations.text.brackets import rewrite_brackets
from citations.text.plain import Span
from citations.text.sentences import sentences_of
from halachot.generality.objections import NoRule, Objection, about_the_case, objection_to
from halachot.generality.signs import Signs
from halachot.matching import similarity

_SHORTEST_ASIDE = 14  # characters of a bracket that is a reference or an aside, and no number of a subsection
# Where a new main clause may begin: at a semicolon, or at a comma or a dash before "and", "but", "since" or "note".
# "And second" only goes on with a list.
_TURN = re.compile(
    r"; ?|(?:,| -) (?=ו(?!שנית)[א-ת]|(?:אך|אולם|ברם|שכן|שהרי|שעה ש\S+|אלא ש\S+|יצוי?ין|הרי|כידוע)\b)"
    r"| (?=ובענייננו|ואין (?:זה )?המקרה)"  # and with no comma, at "and in our case" or "and this is no such case"
)
# An opening "but", "indeed" or "since", after which the subject is the next word.
_CONNECTIVE = re.compile(r"^(?:ו?אולם|ברם|אכן|עם זאת|זאת ועוד|זאת,? שכן),? ")
_REPEATS = 0.6  # the likeness from which a part of the statement repeats a part of the quote
_LONGEST_REREAD = 2000  # characters of a part whose signs are read again with each clause, so the work stays linear
_NEAR_ENOUGH = 0.4  # of the statement's likeness to the rest of the quote


@lru_cache(4096)
def why_no_rule(quote: str, rule_statement: str = "") -> Objection | None:
    """None when the quote states a general rule, and the statement is about that rule and not about the case."""
    rules, objections = _sort(quote)
    if not rules:
        return _most_telling(objections)
    if not objections or rule_statement == "":
        return None
    # The quote holds more than a rule, so it is the statement that shows which part the halacha is.
    to_rule = max(similarity(rule_statement, part) for part in rules)
    nearest = max(objections, key=lambda part: similarity(rule_statement, part))
    if to_rule < _NEAR_ENOUGH * similarity(rule_statement, nearest):
        return objections[nearest]
    about_case = [part for part, objection in objections.items() if _is_about_case(objection)]
    for stated, objection in _sort(rule_statement)[1].items():
        if _is_about_case(objection) and any(similarity(stated, part) >= _REPEATS for part in about_case):
            return objection
    return None


def _clauses(sentence: str) -> list[Span]:
    """The stretches of a plain sentence between the places where a new main clause may begin."""
    turns = list(_TURN.finditer(sentence))
    starts = [0, *(turn.end() for turn in turns)]
    ends = [*(turn.start() for turn in turns), len(sentence)]
    return list(zip(starts, ends, strict=True))


def parts(sentence: str) -> list[tuple[Span, Signs]]:
    """A plain sentence, cut where it turns from the law to the case or back.

    "Leave is given only rarely, and the applicant showed no cause" has two parts. A clause that goes on with the
    rule, such as "and only when the applicant was wronged", stays in its part.
    """
    (start, end), *rest = _clauses(sentence)
    part = Signs(sentence[start:end])
    found = []
    for clause_start, clause_end in rest:
        clause = Signs(sentence[clause_start:clause_end])
        if _turns(part, clause):
            found.append(((start, end), part))
            start, part = clause_start, clause
        elif clause_end - start <= _LONGEST_REREAD:
            part = Signs(sentence[start:clause_end])
        end = clause_end
    return [*found, ((start, end), part)]


def _turns(part: Signs, clause: Signs) -> bool:
    if about_the_case(part):
        return objection_to(clause) is None
    if objection_to(part):
        return False  # it is unfinished, as "when a permit was given" is
    objection = about_the_case(clause)
    if objection is None:
        return False
    # "..., and no harm was caused" may go on with the rule's condition. "..., and the applicant" never does.
    return objection.kind is not NoRule.FACTS or not part.has("condition", "relative")


def _sort(passage: str) -> tuple[list[str], dict[str, Objection]]:
    """The parts that are rules, and the objection to each of the others."""
    rules, objections = [], {}
    without_asides = rewrite_brackets(passage, lambda bracket: bracket if len(bracket) < _SHORTEST_ASIDE else "")
    for sentence in sentences_of(" ".join(without_asides.split())):
        for _, part in parts(_CONNECTIVE.sub("", sentence)):
            if objection := objection_to(part):
                objections[part.text] = objection
            else:
                rules.append(part.text)
    return rules, objections


def _is_about_case(objection: Objection) -> bool:
    return objection.kind not in (NoRule.REMARK, NoRule.FRAGMENT)


def _most_telling(objections: dict[str, Objection]) -> Objection:
    return max(objections.values(), key=_is_about_case, default=Objection(NoRule.FRAGMENT))
