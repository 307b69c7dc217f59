"""Why one statement is no general rule."""

import re
from enum import StrEnum
from typing import NamedTuple

from halachot.generality.signs import Place, Signs

_FEWEST_WORDS = 4
_SUBJECT_WORDS = 3  # the subject stands among a statement's first words
PARTICULAR = re.compile(
    r'\d\d?[./]\d\d?[./]\d{2,4}|\d[\d,.]{0,20} ?(?:מיליון )?(?:ש"ח|₪)'  # a date, or a sum in shekels
    r"|(?:גוש|חלקה|מגרש|נאשם|בן|רחוב \S{2,12}) \d+"  # a parcel, an accused by his number, an age or an address
    r"|כנית (?:מס' )?[א-ת]{1,3}/\S{0,4}\d+"  # a local plan by its number
)
# The ש of "that", unless it may be a word's own, as in של, שומה, שמאי, שיקול, שימוש, שינוי, שטח or שאלה.
THAT = r"ש(?!ל\b|ו(?!ו?עד)|מא|י[קמנה]|טח|אל|כ[חר])"
_DESCRIBED_NOUN = re.compile(rf"[א-ת]{{3,}} (?:[א-ת]{{3,}}ית? )?(?:{THAT}[א-ת]{{2}}|אשר )")
_WAS = ("היה", "הייתה", "היתה", "היו")


class NoRule(StrEnum):
    APPLICATION = "applied"
    FINDING = "finding"
    FACTS = "facts"
    RESULT = "result"
    REMARK = "remark"
    FRAGMENT = "fragment"


class Objection(NamedTuple):
    kind: NoRule
    words: str = ""  # those of the passage that show it


def objection_to(statement: Signs) -> Objection | None:
    """None for a general rule. "The appellant need not pay" gives (APPLICATION, "the appellant")."""
    return about_the_case(statement) or _lacks_a_rule(statement)


def about_the_case(statement: Signs) -> Objection | None:
    """The words, if any, that tie a statement to the case before the forum."""
    supposed_from = statement.first("condition")
    tests = (
        (NoRule.RESULT, [place for place in statement.places("result") if place[0] < supposed_from]),
        (NoRule.FINDING, statement.places("own_finding")),
        (NoRule.APPLICATION, statement.places("this_case", "party", unless="harmless")),
        (NoRule.APPLICATION, _parties_by_role(statement)),
        (NoRule.FACTS, _events(statement)),
        (NoRule.FINDING, _assessments(statement)),
    )
    for kind, places in tests:
        if places:
            return Objection(kind, statement.written(places[0]))
    particular = PARTICULAR.search(statement.text)
    if particular and not statement.has("settled") and not (statement.has("condition") and statement.has_norm()):
        return Objection(NoRule.FACTS, particular[0])
    return None


def _parties_by_role(statement: Signs) -> list[Place]:
    """ "The applicant" is anyone in "leave is given when the applicant was wronged", where the rule comes first."""
    roles = statement.places("role", unless="harmless")
    if not roles or is_about_anyone(statement) or names_a_class(statement):
        return []
    general_from = statement.first("settled", "condition")
    # A norm alone is not enough: "the applicant is not to be sent to prison" has one. Its subject must be the law's,
    # as "a permit" or a second legal term shows.
    of_law = [*indefinite_terms(statement), *(start for start, _ in statement.places("legal_term")[1:])]
    if of_law:
        general_from = min(general_from, max(statement.first_norm, min(of_law)))
    return [place for place in roles if place[0] <= general_from]


def _events(statement: Signs) -> list[Place]:
    """Verbs of the past in the main clause. "A levy that was paid" and "if it was paid" tell no event."""
    if names_a_class(statement):
        return []
    inner_from = statement.first("condition", "relative", "settled")
    events = []
    for start, end in statement.places("past", unless="legal_term"):  # עסקה is "a deal" before it is "dealt"
        is_relative = statement.words[start].text.startswith(("ש", "כש", "מש")) and not _is_verb_in_shin(
            statement, start
        )
        if start >= inner_from or is_relative or _follows_relative_verb(statement, start):
            break
        if not _is_within_norm(statement, start):
            events.append((start, end))
    return events


def _is_within_norm(statement: Signs, at: int) -> bool:
    """Whether a verb only qualifies an earlier "shall" or "must": "the levy shall follow the use that was allowed"."""
    between = statement.words[statement.first_norm : at]
    return bool(between) and statement.words[at].text in _WAS and re.match(THAT, between[-1].text) is not None


def _is_verb_in_shin(statement: Signs, at: int) -> bool:
    """Whether the ש is the verb's own letter, as in שגה ("erred"), and not "that"."""
    return not Signs(statement.words[at].text.partition("ש")[2]).has("past")


def _follows_relative_verb(statement: Signs, at: int) -> bool:
    """As "built" does in "whoever pulled a house down and built another", where the first verb is not listed."""
    is_joined = statement.words[at].text.startswith("ו")
    return any(word.text.startswith("שה" if not is_joined else "ש") for word in statement.words[max(1, at - 6) : at])


def _assessments(statement: Signs) -> list[Place]:
    """ "The sentence is not excessive" and "there is no cause to intervene", when no class of cases is named."""
    if statement.has("settled") or is_about_anyone(statement):
        return []
    supposed_from = statement.first("condition")
    is_bounded = supposed_from < len(statement.words)
    assessments = [] if is_bounded else statement.places("assessment")
    if assessments and assessments[0][0] <= statement.first_norm:
        return assessments
    if is_bounded or statement.has_norm():
        return []
    is_subject = statement.first("thing") < min(_SUBJECT_WORDS, statement.first("legal_term") + 1)
    return statement.places("thing") if is_subject else []


def names_a_class(statement: Signs) -> bool:
    """Whether it lays something down for "a claimant whose claim was allowed": an indefinite noun, described."""
    if not _DESCRIBED_NOUN.match(statement.text) or statement.opens_with("not_a_noun", "role", "past", "thing"):
        return False
    is_indefinite = statement.opens_with("indefinite") or not statement.text.startswith(("ה", "ו", "ב", "ל", "מה"))
    main_verb = min(statement.first_norm, statement.first("predicate"))
    # "An appeal that was filed was dismissed" tells of one appeal: its second verb belongs to no "that" or "and".
    later_verbs = [statement.words[start].text for start, _ in statement.places("past")[1:] if start < main_verb]
    tells_event = any(not verb.startswith(("ש", "ו")) for verb in later_verbs)
    return is_indefinite and main_verb < len(statement.words) and not tells_event


def indefinite_terms(statement: Signs) -> list[int]:
    """Where it may speak of "a permit", and not of "the permit" or "the owner's permit"."""
    words = [word.text for word in statement.words]
    found = []
    for at, _ in statement.places("legal_term"):
        noun = words[at].removeprefix("ו").removeprefix("ש").removeprefix("מ")
        has_article = noun.startswith("ה") and Signs(noun[1:]).has("legal_term")
        is_bound_to_definite = any(word.startswith("ה") for word in words[at + 1 : at + 2])
        if not (has_article or is_bound_to_definite):
            found.append(at)
    return found


def is_about_anyone(statement: Signs) -> bool:
    """ "A claim about the sentence is no cause" is. "This claim is no cause" is not."""
    if not statement.opens_with("anyone"):
        return False
    subject_end = statement.places("anyone")[0][1]
    return all(start != subject_end for start, _ in statement.places("dangling"))


def _lacks_a_rule(statement: Signs) -> Objection | None:
    if sum(word.text.isalpha() for word in statement.words) < _FEWEST_WORDS:
        return Objection(NoRule.FRAGMENT)
    if statement.opens_with("dangling") and not statement.opens_with("harmless"):
        return Objection(NoRule.FRAGMENT, statement.written((0, 1)))
    if statement.text.rstrip('" ').endswith(("?", "!")):
        return Objection(NoRule.REMARK)
    if statement.has("settled") or statement.has_norm():
        return None
    is_bounded = statement.has("condition", "only")
    marks = [statement.has_predicate(), is_bounded, statement.has("legal_term")]
    return None if sum(marks) >= 2 else Objection(NoRule.REMARK)
