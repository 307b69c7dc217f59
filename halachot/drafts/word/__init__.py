"""Adds Word comments to a DOCX file, in memory. Its text, its formatting and its other parts stay as they are."""

from collections import defaultdict
from collections.abc import Callable

from citations.errors import InputError, gettext_noop
from halachot.drafts.findings import LABELS, Checked, DraftReport
from halachot.drafts.word.comments import Comments
from halachot.drafts.word.letters import Letters
from halachot.drafts.word.package import EditedPackage


def is_docx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def with_comments(data: bytes, report: DraftReport, gettext: Callable[[str], str]) -> bytes:
    """`report` is of the text that was read from `data`. Each citation, and each passage at fault, gets one."""
    if not is_docx(data):
        raise InputError(gettext_noop("Comments can be added only to a DOCX file. Save the draft as DOCX in Word."))
    if not report.checked:
        return data
    package = EditedPackage(data)
    letters, comments = Letters(package), Comments(package, gettext("Draft check"))
    places = [letters.find(report.text, checked.mention) for checked in report.checked]
    set_aside = defaultdict(list)
    for one in report.set_aside:
        set_aside[one.beside].append(one.message(gettext))
    numbers = [comments.add(_lines(one, gettext) + set_aside[one.mention.start]) for one in report.checked]
    comments.anchor(zip(numbers, places, strict=True))
    return package.saved()


def _lines(checked: Checked, gettext: Callable[[str], str]) -> list[str]:
    """It opens with the citation, since those of a footnote all stand at its mark."""
    return [checked.words, *(f"{gettext(LABELS[one.code])}: {one.full_message(gettext)}" for one in checked.findings)]
