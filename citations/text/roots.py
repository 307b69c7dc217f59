"""The root that a verb shares with its noun. Stems are spelled as `hebrew.defective` spells them."""

import re

from citations.text import hebrew

_CONJUGATION = re.compile(r"^(?:[המיתנא]ת(?=...)|[המיתנ](?=...))")
_SWAPPED_T = re.compile(r"^[המיתנ]([סש])ת(?=..)")  # השתמש, הסתמך: the ת of hitpael follows a sibilant
# A root that ends in a vowel letter loses it in some forms: ניכוי and מנכים ("deduction", "they deduct").
_WEAK = re.compile("^(?:[מית](..)|(..)[וי])$")
_BEFORE_ROOT = ("", "ה", "מ", "י", "ת", "נ", "הת", "מת", "ית", "תת")
_LONGEST_ROOT = 4


def root(stem: str) -> str:
    """A stem without the letters of conjugation: יעוכב ("will be stayed") gives עכב, as עיכוב ("a stay") does."""
    bare = hebrew.defective(stem)
    return _SWAPPED_T.sub(r"\1", bare) if _SWAPPED_T.match(bare) else _CONJUGATION.sub("", bare)


def stems_of_root(stem: str) -> set[str]:
    """The stems that the words of this one's root may have, real or not. It is among them."""
    bare, stems = root(stem), {stem}
    if 3 <= len(bare) <= _LONGEST_ROOT:
        stems.update(before + bare for before in _BEFORE_ROOT)
        if bare[0] in "סש":
            stems.update(f"{before}{bare[0]}ת{bare[1:]}" for before in "המית")
    if weak := _WEAK.match(bare):
        pair = weak[1] or weak[2]
        stems.update([f"{pair}ו", f"{pair}י", f"מ{pair}", f"י{pair}ה", f"ת{pair}ה"])
    return stems
