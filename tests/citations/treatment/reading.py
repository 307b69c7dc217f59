"""Reads fictional passages, in which § stands for the case in question and ¤ for another."""

from citations.parsing import scan

CASE, OTHER = 'עע"ם 9123/10', 'דנ"ם 9777/19'


def spell(passage):
    return passage.replace("§", CASE).replace("¤", OTHER)


def mentions(passage, case=CASE):
    return [mention for mention in scan(spell(passage)) if case.split()[1][:4] in mention.key]


def read(passage, case=CASE):
    return mentions(passage, case)[0]


def outcome(mention):
    """Its treatment, or "unread". A case that is explained is also followed."""
    return "unread" if mention.unread else mention.treatment.replace("explained", "followed")


def outcomes(passage):
    return [outcome(mention) for mention in mentions(passage)]
