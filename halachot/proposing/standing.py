"""Whether a rule stands alone: whole, with nothing that points outside it, and with no word of who said it."""

import re

from halachot.generality.signs import Signs
from halachot.proposing.wording import CITATION

# Within how many words each kind of word points outside the rule. Further on, it mostly points to something inside.
_REACHES = {"leaning_opening": 1, "leaning": 10, "leaning_anywhere": 30}
# It opens with "its purpose", and has no "of" to say whose.
_POSSESSED = re.compile(r"(?:(?:אין|יש) )?[א-ת]{3,}ת[והםן] (?!של |ו[א-ת]+ של )")
# It opens with "and" (but ועדה and ויתור own their ו), a number or an ellipsis.
_LOST_ITS_HEAD = re.compile(r'[" ]*(?:ו(?!עד|יתור)|[.[(\d]|[א-ת][.)])')
# It ends with a colon, a lone letter or "that"; or it has the first item of a list without the second.
_LOST_ITS_TAIL = re.compile(r"(?::| [בלמש]| כי)[ .]*$|[:,-] (?:ראשית|האח[דת])\b(?!.*(?:שנית|השני))")
_LONE_OPENING = re.compile(r"(?:גם אם |אף אם |כאשר |ב?אשר ל)[^,:-]*")  # "when" or "as to", and no second clause
_NUMBER = re.compile(r"\d+")
_MOST_NUMBERS = 3


def is_broken_off(text: str) -> bool:
    if "ושנית" in text and "ראשית" not in text:  # "and second", without "first"
        return True
    is_a_list = ";" in text and len(_NUMBER.findall(text)) > _MOST_NUMBERS  # as of charges, with their sections
    if (is_a_list or _LONE_OPENING.fullmatch(text)) and not Signs(text).places("norm", unless="not_a_norm"):
        return True
    has_open_bracket = text.count("(") > text.count(")")
    return has_open_bracket or bool(_LOST_ITS_HEAD.match(text) or _LOST_ITS_TAIL.search(text))


def is_commentary(text: str) -> bool:
    """Whether it tells what a ruling, a judge or a statute says, or is the writer's aside."""
    return CITATION in text or Signs(text, "proposing").has("statute", "remark")


def leans(text: str) -> bool:
    """Whether it needs what came before, as "such a flaw is no cause" does."""
    wording = Signs(text, "proposing")
    for group, reach in _REACHES.items():
        if any(start < reach for start, _ in wording.places(group, unless="standing")):
            return True
    if "הסעיף" in text and not any(map(str.isdigit, text)):  # "the section", and no word of which
        return True
    signs = Signs(text)
    return bool(_POSSESSED.match(text)) or (signs.opens_with("dangling") and not signs.opens_with("harmless"))
