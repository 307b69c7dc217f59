"""What users see for each of the terms."""

from django.utils.translation import gettext_lazy as _

from citations.models.choices import labelled
from halachot.terms import AlertKind, Correction, Effect, Hold, State, Status

STATUSES = labelled(
    {
        Status.PENDING: _("Pending review"),
        Status.APPROVED: _("Approved"),
        Status.PUBLISHED: _("Published"),
        Status.REJECTED: _("Rejected"),
    }
)
HOLDS = labelled(
    {
        Hold.DEMOTED: _("Demoted"),
        Hold.REOPENED: _("Reopened"),
        Hold.DEFERRED: _("Deferred"),
        Hold.EDITED: _("Edited"),
        Hold.UNDONE: _("Decision undone"),
    }
)
CORRECTIONS = labelled(
    {Correction.CONFIRMED: _("Confirmed"), Correction.ASSIGNED: _("Assigned"), Correction.DISMISSED: _("Dismissed")}
)
EFFECTS = labelled(
    {
        Effect.COUNTS: _("Counts"),
        Effect.NONE: _("Does not count"),
        Effect.NEGATIVE: _("Negative"),
        Effect.UNCERTAIN: _("Uncertain negative"),
        Effect.UNREAD: _("Unread discussion"),
    }
)
STATES = labelled(
    {
        State.OVERRULED: _("Overruled"),
        State.NEGATIVE: _("Negative"),
        State.UNCERTAIN: _("Uncertain negative"),
        State.UNREAD: _("Unread discussion"),
        State.CORROBORATED: _("Corroborated"),
        State.SHORT: _("Short of sources"),
        State.UNSUPPORTED: _("No sources"),
        State.UNASSESSED: _("Not yet assessed"),
    }
)
ALERT_KINDS = labelled(
    {
        AlertKind.DEMOTED: _("Overruled, and returned to review"),
        AlertKind.OVERRULED: _("Overruled, and its status was left as it is"),
        AlertKind.REPORTED_AGAIN: _("Another report of an overruling that the chair has answered"),
        AlertKind.POSSIBLY_OVERRULED: _("It may have been overruled"),
        AlertKind.NEGATIVE: _("A new negative treatment"),
        AlertKind.UNREAD: _("An unread discussion may have overruled it"),
        AlertKind.BASIS_LOST: _("The automatic approval has lost its basis"),
        AlertKind.NO_TARGET: _("An overruling of a ruling that could not be identified"),
        AlertKind.RELIANCE: _("The committee's own decision relied on a halacha that was overruled or rejected"),
        AlertKind.ORIGIN_FELL: _("The rule that it restates was overruled"),
        AlertKind.ORIGIN_DOUBTED: _("A case that approved halachot restate may have been overruled"),
        AlertKind.AMENDED: _("The section that it construes was amended"),
    }
)
