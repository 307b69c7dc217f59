"""Gives each mention its voice and treatment."""

from citations.mentions import Mention
from citations.terms import Treatment, Voice
from citations.treatment.structure import read_structure

VERSION = 1


def read_treatments(text: str, mentions: list[Mention]) -> None:
    structure = read_structure(text)
    for mention in mentions:
        mention.voice = structure.voice_at(mention.start)
        if mention.voice is Voice.COURT and not mention.in_caption:
            mention.treatment = Treatment.FOLLOWED
