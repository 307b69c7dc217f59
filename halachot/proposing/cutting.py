"""Cuts the rules out of one plain sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from halachot.generality import NoRule, objection_to
from halachot.generality.objections import PARTICULAR, about_the_case, names_a_class
from halachot.generality.passages import parts
from halachot.generality.signs import Signs
from halachot.proposing.standing import is_broken_off, is_commentary, leans
from halachot.proposing.wording import CITATION, lead_in_length

_FEWEST_WORDS = 6
_MOST_WORDS = 90
_BEFORE_QUOTATION = re.compile(r': ?(?=")')
# A closing ", as was held in X" or ", in line with the rule in X".
_AS_HELD = rf",? (?:וזאת,? )?(?:כפי ש|בהתאם ל|כאמור ב|כדברי )[^,;{CITATION}]{{0,30}}"
_SOURCE = re.compile(rf"(?:{_AS_HELD}|[;(] ?(?:ראו:? )?| (?:וכן )?רא[וה] ){CITATION}[^א-ת]*$| \)\.?$")
# What the forum makes of a rule: the words after ", and therefore" or ", and so".
_SEQUEL = re.compile(r"[,;] (?:ולכן|ולפיכך|ועל כן|ומשכך|וכך|וזו|וזה|ולא כזה) ")
# Where a second rule may be joined to a first: a semicolon that no "or", "but" or "provided" follows, or "and that".
_JOINT = re.compile(r"; (?!ו?(?:או|אך|אלא|אולם|בלבד|כן|זאת|כאשר|אם|רק)\b|ו)|[,;] וכי ")
# "But", "since", or the "first" of a list.
_NEW_CLAUSE = re.compile(r"[,;-] (?:(?:ו?אולם|ברם|שכן|שהרי),? |אך (?![בל]|ורק|אם))|: (?=ראשית)")
_AND = re.compile(r"ו(?!עד|יתור|דאי)(?=[א-ת]{2})")
_MOST_TURNS = 3
_MAIN_CLAUSE_WORDS = 10  # further on, "as is known" speaks only for an aside
# "Not", "whether", "from" or "claim", just before words of settled law.
_DISOWNS = re.compile(r"\b(?:ו?לא|ו?אין|אם|מן|(?<!זכיר )את|\w*טענ\w+)\W+(?:\w+\W+)?$")


class Cut(NamedTuple):
    """A rule's place in its sentence."""

    lead_in: int  # where the words that introduce it begin
    start: int
    end: int
    signs: Signs
    is_settled: bool  # the forum says that it is the law


def cut_rules(sentence: str) -> Iterator[Cut]:
    """ "It is settled that leave is rare, and the applicant showed no cause" gives "leave is rare"."""
    for start, end in _around_quotation(sentence):
        after = start + lead_in_length(sentence[start:end])
        for (part_start, part_end), _ in parts(sentence[after:end]):
            if whole := _rule_in(sentence, after + part_start if part_start else start, after + part_end):
                yield from _split(sentence, whole)


def limits_a_rule(sentence: str) -> bool:
    """Whether it is an exception to the rule before it, as "however, it may ask for a guarantee" is."""
    return Signs(sentence, "proposing").opens_with("exception") and not about_the_case(Signs(sentence))


def _around_quotation(sentence: str) -> list[tuple[int, int]]:
    """The forum's words and the quotation that bears them out are each read by themselves."""
    colon = _BEFORE_QUOTATION.search(sentence)
    if colon is None or lead_in_length(sentence) >= colon.end():
        return [(0, len(sentence))]
    return [(0, colon.start()), (colon.end(), len(sentence))]


def _rule_in(sentence: str, start: int, end: int) -> Cut | None:
    """The whole stretch or, if that is no rule or leans, a rule that stands alone inside it."""
    if source := _SOURCE.search(sentence, start, end):
        end = source.start()
    if (sequel := _SEQUEL.search(sentence, start, end)) and not _goes_on_with_law(sentence[sequel.end() : end]):
        end = sequel.start()
    whole = _after_lead_in(sentence, start, end)
    is_rule = _is_rule(whole.signs) and not _settled_after_the_case(whole.signs)
    if is_rule and not leans(whole.signs.text):
        return whole
    turns = (_after_lead_in(sentence, whole.start + turn, end) for turn in _turns_to_law(whole.signs))
    rules = [whole] * is_rule + [rule for rule in turns if _is_rule(rule.signs)]
    return min(rules, key=lambda rule: leans(rule.signs.text), default=None)


def _goes_on_with_law(sequel: str) -> bool:
    """ "And so no fee may be asked" does. "And so we allowed it" does not."""
    signs = Signs(sequel)
    return signs.has_norm() and signs.has("legal_term") and not about_the_case(signs) and not is_commentary(sequel)


def _after_lead_in(sentence: str, lead_in: int, end: int) -> Cut:
    start = lead_in + lead_in_length(sentence[lead_in:end])
    if lead_in and _AND.match(sentence, start, end) and _opens_a_rule(Signs(sentence[start + 1 : end])):
        start += 1
    signs = Signs(sentence[start:end])
    # Inside a sentence, "usually" may only describe: "he usually works nights".
    is_stated = signs.opens_with("settled") or signs.has_norm() or signs.has("predicate")
    is_announced = start > lead_in and Signs(sentence[lead_in:start]).has("settled")
    is_settled = is_announced or (signs.has("settled") and signs.first("settled") < _MAIN_CLAUSE_WORDS and is_stated)
    return Cut(lead_in, start, end, signs, is_settled)


def _opens_a_rule(signs: Signs) -> bool:
    """After "and", anything else goes on with the subject of the clause before."""
    return signs.has("settled") or signs.opens_with("anyone", "condition", "legal_term") or names_a_class(signs)


def _turns_to_law(signs: Signs) -> list[int]:
    """Where a rule may begin inside a sentence: after "; but", or at "the rule that" in "it fails by the rule that".

    Before such words there must be the case's own, since "in tax cases it was held that" bounds a rule.
    """
    turns = [turn.end() for turn in _NEW_CLAUSE.finditer(signs.text)]
    turns += [at for at in _settled_after_the_case(signs) if not _DISOWNS.search(signs.text[:at][-40:])]
    return sorted(turns)[:_MOST_TURNS]


def _settled_after_the_case(signs: Signs) -> list[int]:
    """Where words of settled law follow words about the case, as in "there is cause to intervene, by the rule that"."""
    offsets = map(signs.offset, signs.places("settled")[:_MOST_TURNS])
    return [at for at in offsets if at and about_the_case(Signs(signs.text[:at])) and lead_in_length(signs.text[at:])]


def _stands_alone(rule: Signs) -> bool:
    return _is_rule(rule) and not leans(rule.text)


def _is_rule(rule: Signs) -> bool:
    """Whether it is a rule once the reader knows what its "it" or "this" stands for."""
    objection = objection_to(rule)
    opens_with_pronoun = objection and objection.kind is NoRule.FRAGMENT and objection.words
    if objection and not (opens_with_pronoun and (rule.has("settled") or rule.has_norm())):
        return False
    length = sum(word.text.isalpha() for word in rule.words)
    if is_broken_off(rule.text) or not _FEWEST_WORDS <= length <= _MOST_WORDS:
        return False
    if rule.has("result") or PARTICULAR.search(rule.text):
        return False
    return not is_commentary(rule.text)


def _split(sentence: str, whole: Cut) -> list[Cut]:
    """Two rules that a semicolon joins are two, if each has a norm of its own. A colon makes them items of one."""
    joints = list(_JOINT.finditer(sentence, whole.start, whole.end))
    if not joints or ":" in whole.signs.text:
        return [whole]
    starts = [whole.lead_in, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), whole.end]
    rules = [_after_lead_in(sentence, start, end) for start, end in zip(starts, ends, strict=True)]
    if all(rule.signs.has_norm() and _stands_alone(rule.signs) for rule in rules):
        return [rule._replace(is_settled=whole.is_settled) for rule in rules]
    return [whole]
