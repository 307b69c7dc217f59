"""What reading a ruling's text yields. Offsets index the text exactly as it was given."""

from dataclasses import dataclass
from datetime import date

from citations.terms import Form, Treatment, Unread, Voice


@dataclass(slots=True, kw_only=True)
class Mention:
    """One place where a text refers to a ruling.

    `citations.parsing` fills in what is referred to, and `citations.treatment` returns a copy that also says how it is
    treated.
    A resolved short form carries the key, venue, date and parties of its full citation.
    """

    start: int  # the docket number, or the short reference
    end: int
    outer_start: int  # the whole citation: type, venue, parties, reporter, pinpoint, date, declared alias
    outer_end: int
    form: Form
    key: str = ""  # empty for a short form that is not resolved
    possible_keys: tuple[str, ...] = ()  # what an unresolved short form may mean
    venue: str = ""  # the normalised district named beside it, also where the key has none
    cited_date: date | None = None
    parties: str = ""
    pinpoint: tuple[str, ...] = ()  # paragraph numbers or letters
    in_caption: bool = False

    voice: Voice = Voice.COURT
    treatment: Treatment = Treatment.MENTIONED
    unread: Unread | None = None  # set on one mention of each rule whose discussion has no recognised verdict
    cue: str = ""  # the text's own words that decided the treatment or the voice
    cue_start: int | None = None
    compare: bool = False  # under the signal השוו ("compare")
    doubtful: bool = False  # a negative whose wording is not certain
    reported: bool = False  # the text reports an overruling by another, rather than making one; or, if unread, may
    overruled_by: str = ""  # that other, where named: a key, "statute" or "statute:<amendment number>"
    discussed: tuple[int, int] | None = None  # all that is said of the rule that it is about
    stated: tuple[int, int] | None = None  # where that rule is reported, if it is
    unjudged: tuple[tuple[int, int], ...] = ()  # paragraphs that touch on the case, and gave no verdict on it
