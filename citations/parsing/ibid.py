"""שם ("ibid.", "there"): it means the last source cited, and is left unresolved in doubt."""

import re
from bisect import bisect_left

from citations.mentions import Mention
from citations.parsing.details import PINPOINT
from citations.parsing.short_forms import HOLDING, add_pinpoint, short_form

_REACH = 2500  # characters; a source further back is no longer in the reader's mind
_NARRATIVE_REACH = 250

_IBID = re.compile(
    r"שם(?<![א-ת\"]שם)(?![א-ת])|שם(?<=[\s(]ושם)(?![א-ת])",
)
_PINPOINTED = re.compile(rf",?\s?\(?{PINPOINT}|,\sשם")
_ALONE = re.compile(r"(?:\(|(?:ראו|ראה|השוו)(?:\sגם)?[:,]?\s|;\s)$")  # after a bracket, "see" or "compare"
_NARRATIVE = re.compile(rf"\s(?:\S+\s)??{HOLDING}")
_HELD_THERE = re.compile(rf"{HOLDING}\s$")
_NOUN = re.compile(r"\s(?:טוב|לב|דגש|ה[א-ת]+:)")  # the same letters spell "name" and "puts"
_STATUTE = r"(?<![א-ת])[ובלה]{0,2}(?:חוק|תקנות|תקנה|פקודת|פקודה|תוספת)(?![א-ת])"
_OTHER_SOURCE = re.compile(
    rf"(?P<statute>{_STATUTE})"
    r"|פרוטוקול|תמליל|תצהיר|נספח|מוצג|סיכומי|כתב\sה|חוות\sה?דעת\s|ספר[והם]|מאמר|מהדורה|כרך|דברי\sה(?:הסבר|כנסת)"
    r"""|ה"ח|ס"ח|דו"ח|עיוני\sמשפט|הפרקליט|\((?:19|20)[0-9]{2}\)|\(ה?תש\w?"\w\)|[0-9]\s?ל(?:עתירה|בקשה|תגובה|ערעור|ערר|שומה)"""
    r"|עמ'\s?[0-9]|(?:בית[\s-]ה?משפט\s(?:המחוזי|קמא|השלום)|ועדת\sהערר|השמאי)\s(?:\S+\s)?(?:קבע|ציי[ןנ]|דח|הוסי|סבר)"
)
_PARAGRAPH_OR_PAGE = re.compile(r",?\s?ב?(?:פי?ס|עמ)")
_OPENING_QUOTE = re.compile(r'[\s(:]"(?=\S)')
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
    gap = start - chain[-1].outer_end
    if _PINPOINTED.match(text, end) or (
        text[end : end + 1] in ").;," and _ALONE.search(text, max(0, start - 12), start)
    ):
        return _cited(text, start, end, chain) if gap <= _REACH else None
    if gap <= 3 and not _NOUN.match(text, end):
        return [chain[-1]]
    opens_clause = text[max(0, start - 3) : start].rstrip("ו \n").endswith((",", ".", ")", "(", ";", "-"))
    tells_of_it = (opens_clause and _NARRATIVE.match(text, end)) or _HELD_THERE.search(text, max(0, start - 9), start)
    if gap <= _NARRATIVE_REACH and tells_of_it:
        between = text[chain[-1].outer_end : start]
        return None if _OTHER_SOURCE.search(between) or between.count(". ") > 1 else [chain[-1]]
    return None


def _cited(text: str, start: int, end: int, chain: list[Mention]) -> list[Mention] | None:
    # The sources inside a quotation are the quoted writer's, and the שם after it gives the quotation's own.
    edge = _quotation_start(text, start)
    place = bisect_left(chain, edge, key=lambda mention: mention.start) - 1
    if place < 0 or edge - chain[place].outer_end > _REACH:
        return None
    last = chain[place]
    if others := list(_OTHER_SOURCE.finditer(text, last.outer_end, edge)):
        only_statutes = all(other["statute"] for other in others)
        as_in_a_ruling = _PARAGRAPH_OR_PAGE.match(text, end)  # a statute is cited by its sections
        return [last, short_form(start, end, [])] if only_statutes and as_in_a_ruling else None
    rival = chain[place - 1] if place else None
    if rival and rival.key != last.key and rival.outer_start != last.outer_start and _rivals(text, rival, last, edge):
        return [rival, last]
    return [last]


def _quotation_start(text: str, start: int) -> int:
    closing = _AFTER_QUOTE.search(text, max(0, start - 10), start)
    openings = list(_OPENING_QUOTE.finditer(text, max(0, start - _REACH), closing.start())) if closing else []
    return openings[-1].start() if openings else start


def _rivals(text: str, earlier: Mention, last: Mention, start: int) -> bool:
    """Whether the last source is only one of a string, or an aside in the discussion of the one before it."""
    if _STRING_JOINT.fullmatch(text, earlier.outer_end, last.outer_start):
        return True
    if last.outer_start - earlier.outer_end > 500:
        return False
    between, after = text[earlier.outer_end : last.outer_start], text[last.outer_end : start]
    in_aside = between.rfind("(") > between.rfind(")") and ")" in after
    return in_aside and "\n" not in between and not between.lstrip().startswith((")", ";"))
