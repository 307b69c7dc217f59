"""What speaks against relying on a halacha or a ruling. A new kind of caution is one more finding here."""

from collections.abc import Iterable, Iterator

from citations.errors import gettext_noop
from citations.terms import Treatment
from halachot.drafts.differences import brief
from halachot.drafts.facts import StoredHalacha, StoredRuling
from halachot.drafts.findings import Code, Finding
from halachot.drafts.negatives import findings_of, name_rulings
from halachot.terms import RELIABLE, Status

_PENDING = gettext_noop("The halacha is pending review.")
_REJECTED = gettext_noop("The chair rejected this halacha.")
_ALERT = gettext_noop("The halacha has an open alert, which waits for the chair.")
_AMENDED = gettext_noop("The halacha predates an amendment of %(section)s, in force from %(date)s.")
_SUPERSEDED = gettext_noop(
    "The chair held the halacha superseded by an amendment of %(section)s, in force from %(date)s."
)
_SIBLING = gettext_noop("The ruling may be cited here for a halacha that %(by)s treats as overruled: “%(rule)s”.")


def of_halacha(halacha: StoredHalacha, ruling: StoredRuling) -> list[Finding]:
    """Empty when it may be relied on."""
    halacha_id = halacha.candidate.id
    findings = findings_of([*halacha.negatives, *ruling.negatives], halacha_id)
    findings += halacha.family.findings(halacha_id)
    for caution in halacha.cautions:
        values = {"section": caution.section, "date": f"{caution.date.day}.{caution.date.month}.{caution.date.year}"}
        findings.append(Finding(Code.AMENDED, _SUPERSEDED if caution.is_superseded else _AMENDED, values, halacha_id))
    if halacha.status == Status.REJECTED:
        findings.append(Finding(Code.REJECTED, _REJECTED, {}, halacha_id))
    elif halacha.status not in RELIABLE and not halacha.family.is_decided:
        findings.append(Finding(Code.UNREVIEWED, _PENDING, {}, halacha_id))
    elif halacha.has_open_alert and not findings:
        findings.append(Finding(Code.UNREVIEWED, _ALERT, {}, halacha_id))
    return findings


def of_ruling(ruling: StoredRuling) -> list[Finding]:
    """For a citation that is about none of its halachot, or about one that cannot be told."""
    halachot = ruling.halachot.values()
    everywhere = [negative for halacha in halachot for negative in halacha.negatives if negative.concerns_ruling]
    return [*findings_of([*everywhere, *ruling.negatives]), *may_be_meant(halachot)]


def may_be_meant(halachot: Iterable[StoredHalacha]) -> Iterator[Finding]:
    """A warning for each of these that was overruled."""
    for halacha in halachot:
        yield from halacha.family.may_be_meant(halacha.candidate)
        own = [negative for negative in halacha.negatives if not negative.concerns_ruling]
        if overrulings := [negative for negative in own if negative.weight.treatment == Treatment.OVERRULED]:
            values = {"by": name_rulings(overrulings), "rule": brief(halacha.candidate.quote or halacha.candidate.rule)}
            yield Finding(Code.NEGATIVE, _SIBLING, values, halacha.candidate.id)
