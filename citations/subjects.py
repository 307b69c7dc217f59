"""What a rule is about, from its own words. subjects.toml holds them, and says how they are weighed."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.terms import Area, LegalSubject
from citations.text.phrases import Phrasebook, tokenise
from citations.text.plain import Plain

VERSION = 2
WEIGHTS = {"decisive": 5, "terms": 2, "hints": 1}
PLANNING_AREAS = (Area.LICENSING, Area.BETTERMENT_LEVY, Area.COMPENSATION, Area.PLANNING)
LONGEST = 2000  # characters that are read; a rule has shown its subject by then
# The Planning Law's chapter on enforcement, sections 203 to 254, and the amendment that rewrote it.
_ENFORCEMENT_CHAPTER = re.compile(r"סעי(?:ף|פים)\s*(?:20[3-9]|2[1-4]\d|25[0-4])(?!\d)|תיקון\s*116(?!\d)")


class Shown(NamedTuple):
    subject: str
    score: int  # how plainly the words show it


def subject_in(words: str, area: str) -> str:
    return read_subject(words, area).subject


def read_subject(words: str, area: str) -> Shown:
    """The subject that the words show, or "". `area` is that of their ruling.

    "Leave to appeal is granted sparingly" is procedure, in a ruling on a building permit too.
    """
    plain = Plain(words[:LONGEST]).text
    scores: Counter[str] = Counter()
    for phrase in {found.phrase for found in _book().find(tokenise(plain, 0, len(plain))[0])}:
        subject, kind = phrase.label.split()
        if kind != "hints" or area in PLANNING_AREAS:
            scores[subject] += WEIGHTS[kind]
    if area in PLANNING_AREAS and _ENFORCEMENT_CHAPTER.search(words[:LONGEST]):
        scores[LegalSubject.ENFORCEMENT] += WEIGHTS["terms"]
    if not scores:
        return Shown("", 0)
    if scores[LegalSubject.ENFORCEMENT] >= WEIGHTS["terms"]:
        # Planning law's own words are in every branch of it: "the local committee's demolition order" is enforcement.
        scores[LegalSubject.ENFORCEMENT] += scores.pop(LegalSubject.PLANNING, 0)
    tables = vocabulary.load("subjects")
    particular = [name for name, table in tables.items() if scores[name] and not table.get("is_general")]
    best = max(particular or list(tables), key=scores.__getitem__)
    # Every branch of planning law speaks of plans and committees, so there the ruling tells which branch it is.
    is_branch = best == LegalSubject.PLANNING and area in PLANNING_AREAS
    return Shown(str(area) if is_branch else best, scores[best])


@cache
def _book() -> Phrasebook:
    tables = vocabulary.load("subjects").items()
    return Phrasebook({f"{name} {kind}": table.get(kind, []) for name, table in tables for kind in WEIGHTS})
