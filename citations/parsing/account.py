"""The decisions that a ruling names in its caption or its account of the proceedings, in whatever words.

`stages` reads the formula "an appeal against the decision in". Here the presumption is the other way: a lower forum's
decision that is named before the reasoning is a stage of this litigation, unless it is seen to be cited as authority.
"""

import datetime
import re

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing import litigants
from citations.parsing.caption import Caption
from citations.parsing.dates import CIVIL_DATE
from citations.parsing.keys import level_of
from citations.parsing.stages import Unnumbered, forum_and_date
from citations.terms import Level
from citations.text.plain import Plain

_LONGEST_UNHEADED = 5000  # characters of the account, in a ruling that has no heading over its reasoning
_DATED_ACCOUNT = 2000  # and those of it in which a forum and a date may name the decision under review
_LEAD_IN = 80  # characters before a docket
_REASONING = re.compile(r"דיון(?:\s?והכרעה|(?<=\nדיון):?\s*\n)")  # the heading "discussion and decision"
_LONGEST_LITIGATION = datetime.timedelta(days=4 * 365)  # from a decision to the last ruling on it
_FORUM = r"(?:ועדת\sה?ערר|בית[\s-]ה?משפט(?!\sהעליון|\sזה))(?:\s[^\s.0-9]+){0,8}"  # and the words that describe it
# "On 6.6.2019 held the committee", or "the committee, in its decision of 6.6.2019".
_DATED_FORUM = re.compile(rf"{CIVIL_DATE},?(?:\s[^\s.]+){{0,3}}?\s{_FORUM}|{_FORUM}\s\(?{CIVIL_DATE}")
_SIGNALS = "|".join(vocabulary.load("results")["authority"])
# A signal, and at most four words of the same sentence: "see also", "relied on the decision in".
_AS_AUTHORITY = re.compile(rf"(?<![א-ת])[ושכ]{{0,2}}(?:{_SIGNALS})[:,]?(?:\s[^\s.(]+){{0,4}}\s?$")
_IN_A_LIST = re.compile(r"[\s,;]*(?:וכן\s|ו)?ב?-?")  # "and", "and also"


def rank_of(caption: Caption) -> Level:
    """The ruling's level, which its docket gives if its letterhead does not."""
    return caption.level or max(map(level_of, caption.keys), default=Level.UNKNOWN)


def is_further_hearing(key: str) -> bool:
    return key.startswith("דנ")


def is_in_time(decided: datetime.date, reviewed: datetime.date) -> bool:
    return decided < reviewed <= decided + _LONGEST_LITIGATION


def named_in_account(text: str, caption: Caption, mentions: list[Mention]) -> list[Mention]:
    """Of these mentions of other dockets, those that may be stages of this litigation.

    "The committee thought not (ערר 9200/17), hence this appeal" names one. "(See ערר 9200/17)" does not.
    """
    heading = _REASONING.search(text, caption.end)
    end = heading.start() if heading else caption.end + _LONGEST_UNHEADED
    named = []
    last_end, is_authority = 0, False
    for mention in mentions:
        if mention.start >= end:
            break
        lead_in = Plain(text[max(last_end, mention.outer_start - _LEAD_IN) : mention.outer_start]).text
        continues_authorities = is_authority and _IN_A_LIST.fullmatch(lead_in) is not None
        is_authority = continues_authorities or _is_authority(mention, lead_in, caption)
        last_end = mention.outer_end
        if not is_authority and _may_be_reviewed(mention, caption):
            named.append(mention)
    return named


def dated_in_account(text: str, caption: Caption) -> Unnumbered | None:
    """The last decision below that is given a forum and a date: "on 6.6.2019 the appeals committee held"."""
    if rank_of(caption) <= Level.COMMITTEE:
        return None
    account = Plain(text[caption.end : caption.end + _DATED_ACCOUNT]).text
    named = filter(None, map(forum_and_date, _DATED_FORUM.findall(account)))
    earlier = [one for one in named if caption.date is None or is_in_time(one.date, caption.date)]
    return max(earlier, key=lambda one: one.date, default=None)


def _is_authority(mention: Mention, lead_in: str, caption: Caption) -> bool:
    """A precedent is cited with its parties or under a signal. A stage needs no parties, as they are the ruling's."""
    is_between_others = bool(mention.parties) and not litigants.agree(mention.parties, caption.party_names)
    return is_between_others or _AS_AUTHORITY.search(lead_in) is not None


def _may_be_reviewed(mention: Mention, caption: Caption) -> bool:
    if any(map(is_further_hearing, caption.keys)):
        return True
    rank = rank_of(caption)
    return rank > Level.COMMITTEE and level_of(mention.key) < rank
