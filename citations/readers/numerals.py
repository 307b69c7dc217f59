"""The ways that a list is numbered. A number that has no such form is given in digits."""

from string import ascii_lowercase

HEBREW_LETTERS = "אבגדהוזחטיכלמנסעפצקרשת"
HEBREW_UNITS = ("", *HEBREW_LETTERS[:9])
HEBREW_TENS = ("", *HEBREW_LETTERS[9:18])
HEBREW_HUNDREDS = ("", *HEBREW_LETTERS[18:])
ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def hebrew_numeral(number: int) -> str:
    """11 is יא. By custom 15 and 16 are written as 9 + 6 and 9 + 7."""
    if not 0 < number < 500:
        return str(number)
    hundreds, rest = divmod(number, 100)
    ending = {15: "טו", 16: "טז"}.get(rest) or HEBREW_TENS[rest // 10] + HEBREW_UNITS[rest % 10]
    return HEBREW_HUNDREDS[hundreds] + ending


def hebrew_letter(number: int) -> str:
    """By the order of the alphabet: 11 is כ."""
    return HEBREW_LETTERS[number - 1] if 0 < number <= len(HEBREW_LETTERS) else str(number)


def latin_letter(number: int) -> str:
    return ascii_lowercase[number - 1] if 0 < number <= len(ascii_lowercase) else str(number)


def roman_numeral(number: int) -> str:
    return "x" * (number // 10) + ROMAN_UNITS[number % 10] if 0 < number < 40 else str(number)
