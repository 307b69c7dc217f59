"""The footnotes of a PDF, parted from the body of each page."""

import re
from collections import defaultdict
from statistics import median

from citations.readers.paragraphs import CLOSE, OPEN, note_mark
from citations.readers.pdf.lines import Line

MARK = re.compile(f"{OPEN}(\\d+){CLOSE}")
NOTE_START = re.compile(rf"{OPEN}(\d+){CLOSE} ?|(\d{{1,3}})(?:\.? |(?=[א-תA-Za-z]))")
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def split_footnotes(pages: list[list[Line]]) -> tuple[list[Line], dict[str, list[Line]]]:
    """The body's lines, and each note's lines by the key that its mark now has."""
    body_size = median(line.size for page in pages for line in page for _ in line.words)
    body: list[Line] = []
    notes: dict[str, list[Line]] = defaultdict(list)
    waiting: dict[str, Line] = {}  # the line of each mark whose note has not come yet
    note: list[Line] = []
    for page in pages:
        carried = note if note and note[-1].page == page[0].page - 1 else []
        note, start = [], len(body)
        for line in page:
            small = line.size < body_size - 0.5
            opening = NOTE_START.match(line.text)
            if opening and (number := opening[1] or opening[2]) in waiting and (opening[1] or small or note):
                key, marked = f"note {len(notes)}", waiting.pop(number)
                marked.text = marked.text.replace(note_mark(number), note_mark(key), 1)
                line.text, note = line.text[opening.end() :], notes[key]
                note.append(line)
            elif note and line.size < note[0].size + 0.5:
                note.append(line)
            else:
                body.append(line)
                waiting |= dict.fromkeys(MARK.findall(line.text), line)
        if carried and (rest := _rest_of_note(carried, body[start:], body_size)):
            del body[-len(rest) :]
            carried += rest
            note = note or carried
    for line in (line for page in pages for line in page):
        line.text = MARK.sub(lambda mark: mark[1].translate(SUPERSCRIPT), line.text)
    return body, notes


def _rest_of_note(note: list[Line], page: list[Line], body_size: float) -> list[Line]:
    """The lines at the foot of this page that finish the last note of the page before."""
    if note[-1].text.endswith(".") or note[-1].size > body_size - 0.5:
        return []
    start = len(page)
    while start and abs(page[start - 1].size - note[-1].size) < 0.5:
        start -= 1
    return page[start:]
