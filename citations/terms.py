"""The closed sets of terms in which rulings and citations are described."""

from enum import IntEnum, StrEnum


class Form(StrEnum):
    FULL = "full"
    SHORT = "short"


class Voice(StrEnum):
    COURT = "court"
    PARTY = "party"
    BELOW = "below"
    DISSENT = "dissent"
    UNPLACED = "unplaced"  # an opinion of a divided ruling that is not shown to be of the majority


class Treatment(StrEnum):
    FOLLOWED = "followed"
    EXPLAINED = "explained"
    MENTIONED = "mentioned"
    DISTINGUISHED = "distinguished"
    QUESTIONED = "questioned"
    CRITICIZED = "criticized"
    OVERRULED = "overruled"


POSITIVE = frozenset({Treatment.FOLLOWED, Treatment.EXPLAINED})
NEGATIVE = frozenset({Treatment.DISTINGUISHED, Treatment.QUESTIONED, Treatment.CRITICIZED, Treatment.OVERRULED})


class Unread(StrEnum):
    """Why a discussion needed a verdict, when the reader recognised none."""

    RAISED = "raised"  # a party, the instance below or a dissent raised the case
    SPOKEN_OF = "spoken_of"  # the forum speaks of the case or its rule
    TURNED = "turned"  # the forum states the rule, and then turns: "however", "from now on"
    REHEARD = "reheard"  # a further hearing or an enlarged panel takes it up
    REPORTED = "reported"  # the forum tells what the case held, and is not seen to adopt it


class Level(IntEnum):
    """A forum's rank. A higher one may overrule a lower one."""

    UNKNOWN = 0
    COMMITTEE = 1
    MAGISTRATE = 2
    DISTRICT = 3
    SUPREME = 4


class Kind(StrEnum):
    JUDGMENT = "judgment"  # פסק דין
    DECISION = "decision"  # החלטה
    INTERIM = "interim"  # החלטת ביניים


class Area(StrEnum):
    LICENSING = "licensing"
    BETTERMENT_LEVY = "betterment_levy"
    COMPENSATION = "compensation"  # section 197
    PLANNING = "planning"  # other planning and building law
    ADMINISTRATIVE = "administrative"
    CIVIL = "civil"
    CRIMINAL = "criminal"


class LegalSubject(StrEnum):
    """What a rule is about, which need not be its ruling's area. Each area is also a subject."""

    LICENSING = "licensing"
    BETTERMENT_LEVY = "betterment_levy"
    COMPENSATION = "compensation"
    PLANNING = "planning"
    ENFORCEMENT = "enforcement"
    MUNICIPAL_CHARGES = "municipal_charges"
    LAND = "land"
    ADMINISTRATIVE = "administrative"
    INTERPRETATION = "interpretation"
    PROCEDURE = "procedure"
    CIVIL = "civil"
    CRIMINAL = "criminal"


class Outcome(StrEnum):
    """What a later stage of a litigation did with the decision that it reviewed."""

    AFFIRMED = "affirmed"
    REVERSED = "reversed"
    PARTLY_REVERSED = "partly_reversed"
    REMANDED = "remanded"
    FURTHER_HEARING = "further_hearing"  # one was ordered, and its result is not in this decision
    UNREAD = "unread_result"  # a settlement, or a result that is not recognised: the decision may not have stood
    UNDECIDED = "undecided"  # an interim decision or a withdrawal


UNSETTLING = frozenset(Outcome) - {Outcome.AFFIRMED, Outcome.UNDECIDED}


class Resolution(StrEnum):
    """How a citation stands to the stored rulings."""

    RESOLVED = "resolved"
    AMBIGUOUS = "ambiguous"
    OTHER_DATE = "other_date"  # the docket is stored, with another date
    OTHER_DETAILS = "other_details"  # the docket is stored, with another district or other parties
    MISSING = "missing"
    UNRESOLVED = "unresolved"  # a short form that leads to no docket
