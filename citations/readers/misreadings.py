"""Tesseract's habitual misreadings of a citation, where only one reading is possible. Digits are never guessed."""

import re

from citations import vocabulary

QUOTATION_MARK = "[\"'י/]{1,2}"  # it is often seen as two small strokes, such as the letter י twice
LOOKALIKES = {"ם": "םסמ", "מ": "מםס", "ץ": "ץצ\\"}
BEFORE_DOCKET = r"(?= (?:\([^()]{1,20}\) )?\d{1,6}[/-]\d\d)"
TYPES = [spelling for group in vocabulary.load("proceedings")["group"] for spelling in group["types"]]
# Each type by its letters, however the last one is read: ("בר", "ס") is בר"ם.
SPELLINGS = {
    (spelling[:-2], last): spelling
    for spelling in TYPES
    if spelling[-2:-1] == '"'
    for last in LOOKALIKES.get(spelling[-1], spelling[-1])
}
ABBREVIATION = re.compile(rf"(?<![א-ת])([א-ת]{{1,7}}?){QUOTATION_MARK}([א-ת\\]){BEFORE_DOCKET}")
VERSUS = re.compile(r"(?<= )ני(?= )")  # נ', "v."; ני is no word
PREPOSITION = re.compile("ו?ש?[בלמכה]?")  # and; that; in, to, from, as, the


def mended(text: str) -> str:
    """בעייא 9001/20 פלוני ני אלמוני becomes בע"א 9001/20 פלוני נ' אלמוני."""
    return VERSUS.sub("נ'", ABBREVIATION.sub(_proceeding_type, text))


def _proceeding_type(word: re.Match[str]) -> str:
    head, last = word.groups()
    for cut in range(len(head)):
        if PREPOSITION.fullmatch(head[:cut]) and (spelling := SPELLINGS.get((head[cut:], last))):
            return head[:cut] + spelling
    return word[0]
