"""What users see for each of the terms."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from citations.terms import Area, Form, Kind, LegalSubject, Level, Outcome, Resolution, Treatment, Unread, Voice


def labelled(labels: Mapping[Any, Any]) -> dict[Any, Any]:
    """Field choices keyed by plain values, so that migrations never import an enum."""
    return {term.value if isinstance(term, Enum) else term: label for term, label in labels.items()}


FORMS = labelled({Form.FULL: _("Full citation"), Form.SHORT: _("Short form")})
VOICES = labelled(
    {
        Voice.COURT: _("The deciding forum"),
        Voice.PARTY: _("A party's argument"),
        Voice.BELOW: _("The instance below"),
        Voice.DISSENT: _("A dissent"),
        Voice.UNPLACED: _("An opinion not shown to be the majority's"),
    }
)
TREATMENTS = labelled(
    {
        Treatment.FOLLOWED: _("Followed"),
        Treatment.EXPLAINED: _("Explained"),
        Treatment.MENTIONED: _("Mentioned"),
        Treatment.DISTINGUISHED: _("Distinguished"),
        Treatment.QUESTIONED: _("Questioned"),
        Treatment.CRITICIZED: _("Criticized"),
        Treatment.OVERRULED: _("Overruled"),
    }
)
UNREAD = labelled(
    {
        Unread.RAISED: _("Raised, with no recognised answer"),
        Unread.SPOKEN_OF: _("Spoken of in words that were not recognised"),
        Unread.TURNED: _("Stated, and then turned from"),
        Unread.REHEARD: _("Taken up by a further hearing or an enlarged panel"),
        Unread.REPORTED: _("Reported, and not seen to be adopted"),
    }
)
LEVELS = labelled(
    {
        Level.SUPREME: _("Supreme Court"),
        Level.DISTRICT: _("District or administrative court"),
        Level.MAGISTRATE: _("Magistrates' court"),
        Level.COMMITTEE: _("Appeals committee"),
        Level.UNKNOWN: _("Unknown forum"),
    }
)
KINDS = labelled(
    {
        Kind.JUDGMENT: _("Judgment"),
        Kind.DECISION: pgettext_lazy("kind", "Decision"),
        Kind.INTERIM: _("Interim decision"),
    }
)
AREAS = labelled(
    {
        Area.LICENSING: _("Licensing"),
        Area.BETTERMENT_LEVY: _("Betterment levy"),
        Area.COMPENSATION: _("Section 197 compensation"),
        Area.PLANNING: _("Planning and building"),
        Area.ADMINISTRATIVE: _("Administrative"),
        Area.CIVIL: _("Civil"),
        Area.CRIMINAL: _("Criminal"),
    }
)
SUBJECTS = labelled(
    {
        LegalSubject.LICENSING: _("Licensing"),
        LegalSubject.BETTERMENT_LEVY: _("Betterment levy"),
        LegalSubject.COMPENSATION: _("Section 197 compensation"),
        LegalSubject.PLANNING: _("Plans and planning institutions"),
        LegalSubject.ENFORCEMENT: _("Building offences and enforcement"),
        LegalSubject.MUNICIPAL_CHARGES: _("Municipal tax and development levies"),
        LegalSubject.LAND: _("Land and expropriation"),
        LegalSubject.ADMINISTRATIVE: _("Administrative law"),
        LegalSubject.INTERPRETATION: _("Interpretation of statutes"),
        LegalSubject.PROCEDURE: _("Appeals and court procedure"),
        LegalSubject.CIVIL: _("Civil law"),
        LegalSubject.CRIMINAL: _("Criminal law"),
    }
)
OUTCOMES = labelled(
    {
        Outcome.AFFIRMED: _("Affirmed"),
        Outcome.REVERSED: _("Reversed"),
        Outcome.PARTLY_REVERSED: _("Partly reversed"),
        Outcome.REMANDED: _("Remanded"),
        Outcome.FURTHER_HEARING: _("Further hearing ordered"),
        Outcome.UNREAD: _("Result not recognised"),
        Outcome.UNDECIDED: _("No decision on the merits"),
    }
)
RESOLUTIONS = labelled(
    {
        Resolution.RESOLVED: _("Resolved"),
        Resolution.AMBIGUOUS: _("Several rulings fit"),
        Resolution.OTHER_DATE: _("Stored with another date"),
        Resolution.OTHER_DETAILS: _("Stored with another district or other parties"),
        Resolution.MISSING: _("Not in the library"),
        Resolution.UNRESOLVED: _("Short form with no docket"),
    }
)
