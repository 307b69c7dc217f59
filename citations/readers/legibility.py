"""Whether what a file calls its text can be Hebrew.

Five Hebrew letters have a form that only ever ends a word, so where those stand tells reversed and scrambled text.
"""

import re

FINAL_FORMS = "ךםןףץ"
OPENS_WORD = re.compile(f"(?<![א-ת])[{FINAL_FORMS}][א-ת]")
ENDS_WORD = re.compile(f"[א-ת][{FINAL_FORMS}](?![א-ת])")
BEFORE_LETTER = re.compile(f"[{FINAL_FORMS}][א-ת]")
# What a font without a table of its characters gives, and Hebrew under Latin codes.
NO_LETTER = re.compile("[\ufffd\x00-\x08\x0e-\x1f\ue000-\uf8ffà-ú]")
HEBREW_OR_ENGLISH = re.compile(r"[א-ת]{2}|\b(?:the|of|and|in|v)\b", re.IGNORECASE)
SAMPLE = 20_000  # characters


def is_reversed(text: str) -> bool:
    """As in "ןיד קספ" for "פסק דין"."""
    opening = len(OPENS_WORD.findall(text, 0, SAMPLE))
    return opening >= 3 and opening > 2 * len(ENDS_WORD.findall(text, 0, SAMPLE))


def lacks_letters(text: str) -> bool:
    return len(NO_LETTER.findall(text)) > len(text) / 4


def is_scrambled(text: str) -> bool:
    """Whether a font has put other letters in place of those that it shows."""
    misplaced = len(BEFORE_LETTER.findall(text, 0, SAMPLE))
    if misplaced >= 5 and misplaced > len(ENDS_WORD.findall(text, 0, SAMPLE)):
        return True
    return len(text) > 200 and not HEBREW_OR_ENGLISH.search(text)
