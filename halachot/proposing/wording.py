"""A rule statement from its quote, by leaving out only what cannot change the meaning."""

import re

from citations import vocabulary
from citations.text.hebrew import INVISIBLE
from citations.text.plain import Plain
from citations.text.quotations import pair_quotation_marks
from halachot.generality.objections import THAT


def as_written(*groups: str) -> str:
    """A pattern for the phrases of these groups, letter for letter, since what it finds is cut out."""
    entries = [entry["phrase"] for group in groups for entry in vocabulary.load("proposing")[group]["phrases"]]
    choices = vocabulary.any_of(form for entry in entries for form in entry.split("|")).replace(r"\s", r"[\s\-־]+")
    return rf"(?:ו?{choices}(?![\w\"״]))"


CITATION = "\ufffc"  # stands in for a citation that is part of the sentence's grammar
_GAP = r"[\s,]*+"
_CITED = rf"(?:[א-ת]{{0,3}}-?{CITATION}++)"
_JUDGE = r"(?:(?:מפי |חברי |חברתי |כב' |כבוד )*(?:השופטת?|הנשיאה?) (?:[א-ת]' )?[א-ת'-]++)"  # by title and surname
_WORDS = rf"(?:(?:{as_written('connective', 'frame')}|{_CITED}|{_JUDGE}){_GAP}){{1,12}}"
# The ש after "is", "then", "was held", "teaches", "hence", "because", "since", "surely" or "clear".
_BEFORE_THAT = ("היא", "הוא", "הרי", "נפסק", "נקבע", "למדנו", "מלמדת", "מכאן", "משום", "מאחר", "ודאי", "ברור")
_ATTACHED_THAT = f"(?:{'|'.join(f'(?<={word} )' for word in _BEFORE_THAT)}){THAT}"
_FRAME = rf"{_WORDS}(?:{as_written('that')}|:|{_ATTACHED_THAT})[\s,:]*+"
_ACCORDING_TO = rf"(?:על[ -]פי|לפי|בהתאם) {_CITED}"
_CONNECTIVE = rf"(?:{as_written('connective')}(?:\s*+{_CITED})?|{_ACCORDING_TO})(?:\s*+[,:-]\s*+|\s++(?![שכ]))"
_LEAD_IN = re.compile(rf'(?:"?(?:{_FRAME}|{_CONNECTIVE})){{0,5}}')
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_BEFORE_PUNCTUATION = re.compile(r" (?=[,;:]|\.(?!\.))")
_LAST_MARK = re.compile(r'(?<=[^\s(])"(?![א-ת])')  # one that closes a quotation


def lead_in_length(text: str) -> int:
    """How much of the start only introduces the rule, as "it is settled law that" does."""
    found = _LEAD_IN.match(text)
    return found.end() if found else 0


def as_sentence(text: str) -> str:
    """With a full stop, and without quotation marks that enclose all of it or have lost their pair."""
    text = _BEFORE_PUNCTUATION.sub("", " ".join(_INVISIBLE.sub("", text).split())).rstrip(" ,;:.–-").lstrip(" ,;–-")
    plain = Plain(text)
    pairs, unclosed = pair_quotation_marks(plain.text)
    paired = {at for start, end in pairs for at in (start, end - 1)}
    lone = [*unclosed, *(mark.start() for mark in _LAST_MARK.finditer(plain.text) if mark.start() not in paired)]
    for mark in sorted(paired if pairs == [(0, len(plain.text))] else set(lone), reverse=True):
        text = text[: plain.start(mark)] + text[plain.end(mark + 1) :]
    text = text.strip(" .")
    return text if text.endswith(("?", "!")) else f"{text}."
