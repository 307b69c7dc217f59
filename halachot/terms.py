"""The closed sets of terms in which halachot and their evidence are described."""

from enum import StrEnum


class Status(StrEnum):
    PENDING = "pending_review"
    APPROVED = "approved"
    PUBLISHED = "published"
    REJECTED = "rejected"


RELIABLE = (Status.APPROVED, Status.PUBLISHED)


class Hold(StrEnum):
    """Why a pending halacha waits for the chair, whatever its evidence."""

    DEMOTED = "demoted"
    REOPENED = "reopened"
    DEFERRED = "deferred"
    EDITED = "edited"
    UNDONE = "undone"


class Standing(StrEnum):
    """How far a rule statement may be trusted to say what its quote says."""

    CONFIRMED = "confirmed"  # it is the quote's own words, or a person confirmed it
    UNCHECKED = "unchecked"  # a paraphrase in which no fault was found: the halacha stands on its quote
    FAULTY = "faulty"  # it visibly differs from the quote, so the halacha waits


class Tab(StrEnum):
    """The part of the queue in which a halacha is listed: its status, with the deferred ones apart."""

    PENDING = "pending"
    DEFERRED = "deferred"
    APPROVED = "approved"
    PUBLISHED = "published"
    REJECTED = "rejected"


class Fold(StrEnum):
    """Whether the queue lists a halacha, since it shows a family once."""

    LISTED = ""
    BEHIND = "behind"  # another member stands for it
    RESTATED = "restated"  # it is pending, and its family has been decided


class Correction(StrEnum):
    """What the chair said of a link."""

    CONFIRMED = "confirmed"
    ASSIGNED = "assigned"  # confirmed, and the citation is about no other halacha
    DISMISSED = "dismissed"


class Effect(StrEnum):
    """What a link does to its halacha."""

    COUNTS = "counts"
    NONE = "none"
    NEGATIVE = "negative"
    UNCERTAIN = "uncertain"  # a negative that holds the halacha and never demotes it
    UNREAD = "unread"  # a discussion with no recognised verdict: no negative and no source, but it holds the halacha


AGAINST = (Effect.NEGATIVE, Effect.UNCERTAIN, Effect.UNREAD)


class State(StrEnum):
    """A halacha's evidence in one word."""

    OVERRULED = "overruled"
    NEGATIVE = "negative"
    UNCERTAIN = "uncertain"
    UNREAD = "unread"
    CORROBORATED = "corroborated"
    SHORT = "short"
    UNSUPPORTED = "unsupported"
    UNASSESSED = "unassessed"


class AlertKind(StrEnum):
    DEMOTED = "demoted"
    OVERRULED = "overruled"  # and the policy may not demote it
    REPORTED_AGAIN = "reported_again"
    POSSIBLY_OVERRULED = "possibly_overruled"
    NEGATIVE = "negative"
    UNREAD = "unread"
    BASIS_LOST = "basis_lost"
    NO_TARGET = "no_target"
    RELIANCE = "reliance"
    ORIGIN_FELL = "origin_fell"
    ORIGIN_DOUBTED = "origin_doubted"  # of a case, for all the halachot that restate it
    AMENDED = "amended"
