"""שם ("ibid.", "there"): it means the last source cited, and is left unresolved in doubt."""

import re
from bisect import bisect_left

from citations.mentions import Mention
from citations.parsing.details import PINPOINT
from citations.parsing.leads import HOLDING
from citations.parsing.short_forms import add_pinpoint, short_form
from citations.text.quotations import pair_quotation_marks

_REACH = 2500  # characters; a source further back is no longer in the reader's mind
_NARRATIVE_REACH = 250

_IBID = re.compile(r"שם(?<![א-ת\"]שם)(?![א-ת])|שם(?<=[\s(]ושם)(?![א-ת])")
_PINPOINTED = re.compile(rf",?\s?\(?{PINPOINT}|,\sשם")
_ALONE = re.compile(r"(?:\(|(?:ראו|ראה|השוו)(?:\sגם)?[:,]?\s|;\s)$")  # after a bracket, "see" or "compare"
_NARRATIVE = re.compile(rf"\s(?:\S+\s)??{HOLDING}")
_HELD_THERE = re.compile(rf"{HOLDING}\s$")
_NOUN = re.compile(r"\s(?:טוב|לב|דגש|ה[א-ת]+:)")  # the same letters spell "name" and "puts"
_STATUTE = r"(?<![א-ת])[ובלה]{0,2}(?:חוק|תקנות|תקנה|פקודת|פקודה|תוספת)(?![א-ת])"
# A plan or an agreement as a source: its regulations, its provisions, or a section of it.
_INSTRUMENT = (
    r"""תקנון|הוראות\sה?(?:תו?כנית|תמ"א|תב"ע)"""
    r"""|[0-9)']\s?ל(?:תו?כנית|תמ"א|תב"ע|הסכם|חוזה|היתר|הנחיות|נוהל)"""
)
_OTHER_SOURCE = re.compile(
    rf"(?P<in_sections>{_STATUTE}|{_INSTRUMENT})"
    r"|פרוטוקול|תמליל|תצהיר|נספח|מוצג|סיכומי|כתב\sה|חוות\sה?דעת\s"  # the record and the pleadings
    r"""|ספר[והם]|מאמר|מהדורה|כרך|דברי\sה(?:הסבר|כנסת)|ה"ח|ס"ח|דו"ח|עיוני\sמשפט|הפרקליט"""  # literature, bills
    r"""|\((?:19|20)[0-9]{2}\)|\(ה?תש\w?"\w\)"""  # a year of publication
    r"|[0-9]\s?ל(?:עתירה|בקשה|תגובה|ערעור|ערר|שומה)|עמ'\s?[0-9]"  # a paragraph of a paper, a page
    r"|(?:בית[\s-]ה?משפט\s(?:המחוזי|קמא|השלום)|ועדת\sהערר|השמאי)\s(?:\S+\s)?(?:קבע|ציי[ןנ]|דח|הוסי|סבר)"  # held below
)
# A numbered provision, a plan's provisions, or a statute by its name or its year.
_PROVISION = re.compile(
    r"(?:סעי(?:ף|פים)|ס'|תקנ(?:ה|ות)|פרט)\s?[0-9]|תקנון|הוראות|(?:חוק|תקנות|פקודת|תוספת)\sה|תש\w?\"\w"
)
_PLAN = re.compile(r"""תו?כנית|תמ"א|תב"ע""")
_PARAGRAPH_OR_PAGE = re.compile(r",?\s?ב?(?:פי?ס|עמ)")
_SECTION = re.compile(r",?\s?\(?ב?(?:סעי|ס')")
_AFTER_QUOTE = re.compile(r'"[.,]?\s?[(\[](?:ראו:?\s)?$')
_STRING_JOINT = re.compile(r"\)?[;,]?\s?(?:ו?כן\s|ו?ראו:?\s|גם:?\s){0,3}ו?[בל]?-?")


def find_ibids(text: str, named: list[Mention]) -> list[Mention]:
    """`named` holds the text's other mentions, in order."""
    chain: list[Mention] = []
    found: list[Mention] = []
    taken = 0
    for word in _IBID.finditer(text):
        start, end = word.span()
        while taken < len(named) and named[taken].start < start:
            chain.append(named[taken])
            taken += 1
        if not chain or start < chain[-1].outer_end:
            continue
        candidates = _candidates(text, start, end, chain)
        if candidates is not None:
            mention = short_form(start, end, candidates)
            add_pinpoint(text, mention, named[taken].outer_start if taken < len(named) else len(text))
            chain.append(mention)
            found.append(mention)
    return found


def _candidates(text: str, start: int, end: int, chain: list[Mention]) -> list[Mention] | None:
    """What this שם may mean, or None if it means no case."""
    last = chain[-1]
    gap = start - last.outer_end
    if _is_a_reference(text, start, end):
        return _cited(text, start, end, chain) if gap <= _REACH else None
    if gap <= 3 and not _NOUN.match(text, end):
        return [last]
    if gap > _NARRATIVE_REACH or not _tells_of_a_holding(text, start, end):
        return None
    between = text[last.outer_end : start]
    has_moved_on = _OTHER_SOURCE.search(between) or between.count(". ") > 1
    return None if has_moved_on else [last]


def _is_a_reference(text: str, start: int, end: int) -> bool:
    """As in "שם, בפסקה 4" ("ibid., paragraph 4"), or "(שם)" alone."""
    if _PINPOINTED.match(text, end):
        return True
    return text[end : end + 1] in ").;," and _ALONE.search(text, max(0, start - 12), start) is not None


def _tells_of_a_holding(text: str, start: int, end: int) -> bool:
    """As in ", שם נקבע" ("where it was held") or "נקבע שם"."""
    opens_clause = text[max(0, start - 3) : start].rstrip("ו \n").endswith((",", ".", ")", "(", ";", "-"))
    if opens_clause and _NARRATIVE.match(text, end):
        return True
    return _HELD_THERE.search(text, max(0, start - 9), start) is not None


def _cited(text: str, start: int, end: int, chain: list[Mention]) -> list[Mention] | None:
    # The sources inside a quotation are the quoted writer's, and the שם after it gives the quotation's own.
    edge = _quotation_start(text, start)
    place = bisect_left(chain, edge, key=lambda mention: mention.start) - 1
    if place < 0 or edge - chain[place].outer_end > _REACH:
        return None
    last = chain[place]
    last_or_no_case = [last, short_form(start, end, [])]
    if others := list(_OTHER_SOURCE.finditer(text, last.outer_end, edge)):
        # A statute or a plan is cited by its sections, so a paragraph or a page may still be the ruling's.
        may_be_the_ruling = all(other["in_sections"] for other in others) and _PARAGRAPH_OR_PAGE.match(text, end)
        if not may_be_the_ruling:
            return None
        if _PROVISION.search(text, last.outer_end, edge):  # with none, as in "it has no basis in law", nothing is cited
            return last_or_no_case
    if _SECTION.match(text, end) and _PLAN.search(text, last.outer_end, edge):
        return last_or_no_case  # committees number their decisions in sections too
    rival = chain[place - 1] if place else None
    is_another_case = rival and rival.key != last.key and rival.outer_start != last.outer_start
    if rival and is_another_case and _rivals(text, rival, last, edge):
        return [rival, last]
    return [last]


def _quotation_start(text: str, start: int) -> int:
    """Where the quotation opens that this שם follows; or else where the שם itself starts."""
    closing = _AFTER_QUOTE.search(text, max(0, start - 10), start)
    if closing is None:
        return start
    floor = max(0, start - _REACH)
    quotations, _ = pair_quotation_marks(text[floor:start])
    return next((floor + opens for opens, closes in quotations if floor + closes == closing.start() + 1), start)


def _rivals(text: str, earlier: Mention, last: Mention, start: int) -> bool:
    """Whether the last source is only one of a string, or an aside in the discussion of the one before it."""
    if _STRING_JOINT.fullmatch(text, earlier.outer_end, last.outer_start):
        return True
    if last.outer_start - earlier.outer_end > 500:
        return False
    between, after = text[earlier.outer_end : last.outer_start], text[last.outer_end : start]
    in_aside = between.rfind("(") > between.rfind(")") and ")" in after
    return in_aside and "\n" not in between and not between.lstrip().startswith((")", ";"))
