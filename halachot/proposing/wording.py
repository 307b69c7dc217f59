"""A rule statement from its quote, by leaving out only what cannot change the meaning."""

import re

from citations.text.hebrew import INVISIBLE
from citations.text.plain import Plain
from citations.text.quotations import DOUBLE_MARKS, pair_quotation_marks
from citations.vocabulary import any_of
from halachot.proposing.phrases import VOCABULARY


def as_written(*names: str) -> str:
    """A pattern for the entries of these `wording` lists, letter for letter, since what it finds is cut out."""
    choices = any_of(entry for name in names for entry in VOCABULARY["wording"][name]).replace(r"\s", r"[\s\-־]+")
    return rf"(?:ו?{choices}(?![\w\"״]))"


CITATION = "\ufffc"  # stands in for a citation that is part of the sentence's grammar
_GAP = r"[\s,]*+"
_CITED = rf"(?:[א-ת]{{0,3}}{CITATION}++)"
_WORDS = rf"(?:(?:{as_written('connectives', 'frames')}|{_CITED}){_GAP}){{1,12}}"
_FRAME = rf"{_WORDS}(?:{as_written('that')}|:){_GAP}"
_CONNECTIVE = rf"{as_written('connectives')}(?:\s*+{_CITED})?\s*+[,:]\s*+"
_LEAD_IN = re.compile(rf"(?:{_FRAME}|{_CONNECTIVE}){{0,4}}")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_BEFORE_PUNCTUATION = re.compile(r" (?=[,;:]|\.(?!\.))")


def _tidy(text: str) -> str:
    return _BEFORE_PUNCTUATION.sub("", " ".join(_INVISIBLE.sub("", text).split()))


def lead_in_length(text: str) -> int:
    """How much of the start only introduces the rule, as "it is settled law that" does."""
    found = _LEAD_IN.match(text)
    return found.end() if found else 0


def as_sentence(text: str) -> str:
    """With a full stop, and without the quotation marks that enclose all of it."""
    text = _tidy(text).rstrip(" ,;:.–-").lstrip(" ,;")
    plain = Plain(text).text
    pairs, unclosed = pair_quotation_marks(plain)
    has_lone_mark = not pairs and (unclosed == [0] or (not unclosed and plain.endswith('"')))
    if pairs == [(0, len(plain))] or has_lone_mark:
        text = text.strip(DOUBLE_MARKS).strip(" .")
    return text if text.endswith(("?", "!")) else f"{text}."
