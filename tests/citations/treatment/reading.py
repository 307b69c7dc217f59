"""Reads fictional passages, in which § stands for the case in question and ¤ for another."""

from citations.parsing import scan

CASE, OTHER = 'עע"ם 9123/10', 'דנ"ם 9777/19'


def spell(passage):
    return passage.replace("§", CASE).replace("¤", OTHER)


def mentions(passage, case=CASE):
    return [mention for mention in scan(spell(passage)) if case.split()[1][:4] in mention.key]


def read(passage, case=CASE):
    return mentions(passage, case)[0]
