"""What a ruling says of amendments: that there was one, and that a rule is the law as it stood before."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from citations.statutes.phrases import phrases
from citations.statutes.reader import Legislation, legislation_of
from citations.statutes.sections import Section
from citations.text.plain import Plain

LONGEST_PASSAGE = 900
MOST_SECTIONS = 6  # of one sentence
_NUMBERED = r"תיקון\s(?:מס['׳]\s?|מספר\s)?(?P<number>\d{1,3}א?)(?![\d./]\d|\d)\)?"  # "amendment no. 116"
_OF_A_PAPER = re.compile(r" ל(?:חוזה|הסכם|תו?כנית|כתב|שומה|היתר|תשקיף)")
_IN_FORCE = re.compile(r"(?:לתוקף|לתוקפו|תחילתו)[^.\d]{0,20}(\d\d?)[./](\d\d?)[./](\d{4})")  # "into force on"
_LEGISLATIVE_HISTORY = "החקיקתית "  # which always precedes its amendment
# To amend a pleading, a plan or an assessment is not to amend the law.
_NOT_OF_LAW = re.compile(r" (?:כתב|ה?תו?כנית|ה?שומ|ה?בקשה|ה?היתר|ה?הסכם|ה?חוזה|ה?ערר|ה?ליקוי|ה?פגם|ה?טעות)")


class Spoken(NamedTuple):
    """An amendment that a ruling speaks of."""

    section: Section  # the whole law, if the passage names no section
    number: str
    date: date | None  # when it came into force, if the passage says
    passage: str


def calls_former_law(passage: str) -> bool:
    """True of "כך נפסק לפני תיקון 116", and not if it goes on "וכך גם לאחריו"."""
    if not _may_call_former_law().search(passage):
        return False
    text = Plain(passage).text
    said = [found for found in phrases("former_law").finditer(text) if not _is_of_no_rule(text, found)]
    return bool(said) and not phrases("survives").search(text)


def amendments_in(text: str) -> list[Spoken]:
    """Each section and number once, with its first passage, or the first that gives the date."""
    cues = list(_cue().finditer(text))
    if not cues:
        return []
    legislation = legislation_of(text)
    document = legislation.document
    in_sentence: dict[int, list[Section]] = {}
    for reference in legislation.references:
        own = [section for section in reference.sections if not section.part.startswith("תיקון")]
        in_sentence.setdefault(document.sentence_at(reference.start), []).extend(own)
    found: dict[tuple[str, str], Spoken] = {}
    unblanked = (cue for cue in cues if document.text[cue.start()] != " ")  # not a publisher's addition
    for sentence in dict.fromkeys(document.sentence_at(cue.start()) for cue in unblanked if document.sentences):
        for spoken in _spoken_in(legislation, sentence, in_sentence.get(sentence, [])):
            known = found.get((spoken.section.key, spoken.number))
            if not known or (spoken.date and not known.date):
                found[spoken.section.key, spoken.number] = spoken
    return list(found.values())


def amendments_in_each(texts: dict[int, str]) -> dict[int, list[Spoken]]:
    return {ruling_id: amendments_in(text) for ruling_id, text in texts.items()}


def _spoken_in(legislation: Legislation, sentence: int, sections: list[Section]) -> Iterator[Spoken]:
    text = legislation.document.sentence_text(sentence)
    cues = [cue for cue in _cue().finditer(text) if not _OF_A_PAPER.match(text, cue.end())]
    for cue in [cue for cue in cues if cue["number"]] or cues:
        amended, start = sections, max(cue.start() - LONGEST_PASSAGE // 2, 0)
        if cue["number"]:
            law = legislation.law_after(text, cue.end(), legislation.document.sentences[sentence][0])
            of_the_law = [section for section in sections if law and section.whole_law == law.whole_law]
            names_its_law = text.startswith(" ל", cue.end())
            amended = of_the_law or ([] if names_its_law else sections) or ([law] if law else [])
        passage = text[start : start + LONGEST_PASSAGE]
        for section in amended[:MOST_SECTIONS]:
            yield Spoken(section, cue["number"] or "", _date_in_force(passage), passage)


def _date_in_force(passage: str) -> date | None:
    found = _IN_FORCE.search(passage)
    try:
        return date(*map(int, reversed(found.groups()))) if found else None
    except ValueError:
        return None


def _is_of_no_rule(text: str, said: re.Match[str]) -> bool:
    amends_a_paper = said[0].endswith("תיקון") and _NOT_OF_LAW.match(text, said.end())
    return bool(amends_a_paper) or text.endswith(_LEGISLATIVE_HISTORY, 0, said.start())


@cache
def _cue() -> re.Pattern[str]:
    return re.compile(f"{_NUMBERED}|{phrases('amended').pattern}")


@cache
def _may_call_former_law() -> re.Pattern[str]:
    """A quick test on the stored text, whose words may be more than one space apart."""
    return re.compile(phrases("former_law").pattern.replace(r"\s", r"\W+"))
