"""Tells the rule that a negative attacks from those that it leaves standing."""

import re

from citations.passages.layout import phrases
from citations.text.empty_words import has_content

_CLAUSE_END = re.compile(  # but, whereas, unlike, the other, and not
    r"(?<=[.;–])\s|(?<=\s-)\s|,\s(?=(?:ו?(?:אך|אולם|אבל|אילו|להבדיל|בעוד|יתר|שאר|מבלי|בלי)|ואין|ואיננו|ואיני)\s)"
)
_DENIED = re.compile(r"(?<![א-ת])[וש]?(?:לא|אין|אינ[א-ת]{1,3})(?:\s[א-ת]+){0,4}\s$")  # "not", a few words back
_DENIAL_REACH = 50
_SUBJECT_END = re.compile(r"[,.;:–]")


def names_subject(text: str) -> bool:
    """Whether a text names the question that it is about ("on the question of"), or restates the rule."""
    after_topics = [text[end:] for _, end in phrases("topics").spans(text)]
    after_topics += [text[text.rfind(" ", 0, end) + 2 :] for _, end in phrases("attached_topics").spans(text)]
    if any(has_content(" ".join(rest.split()[:1]), 1) for rest in after_topics):
        return True
    return any(has_content(text[end:], 2) for _, end in phrases("restatements").spans(text))


def subjects_named(text: str) -> list[str]:
    """The words by which a verdict bounds itself: "overruled on the question of interest" gives "interest"."""
    starts = [end for name in ("topics", "restatements", "bounds") for _, end in phrases(name).spans(text)]
    starts += [text.rfind(" ", 0, end) + 1 for _, end in phrases("attached_topics").spans(text)]
    subjects = (_SUBJECT_END.split(text[start:], maxsplit=1)[0].strip() for start in sorted(starts))
    return [subject for subject in subjects if has_content(subject, 1)]


def without_savings(proposition: str) -> str:
    """Without the clauses that name a rule only to leave it standing."""
    return " ".join(clause for clause in _CLAUSE_END.split(proposition) if not _saves(clause))


def _saves(clause: str) -> bool:
    """A denied standing ("it cannot be left in place") is the negative itself."""
    return bool(phrases("savings").spans(clause)) or any(
        not _DENIED.search(clause, max(0, at - _DENIAL_REACH), at) for at, _ in phrases("standings").spans(clause)
    )
