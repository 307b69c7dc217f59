"""The findings for each citation of a draft. A citation is `ok` only when nothing else can be said of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from citations.errors import gettext_noop
from citations.mentions import Mention
from citations.parsing import format_date, format_key
from citations.terms import Resolution, Treatment
from citations.text import hebrew
from halachot.drafts.differences import brief
from halachot.drafts.facts import StoredHalacha, StoredRuling, Target
from halachot.drafts.findings import Checked, Code, Finding, Report
from halachot.drafts.negatives import findings_of, name_rulings, name_some
from halachot.drafts.quotations import Credit, Quotation
from halachot.drafts.reading import Cited, Draft
from halachot.drafts.swaps import swaps_a_term
from halachot.matching import Precedent
from halachot.terms import RELIABLE, Status

_WARNINGS = (Code.OVERRULED, Code.REJECTED, Code.NEGATIVE)

_APPROVED = gettext_noop("It matches an approved halacha, with no negative treatment and no open alert.")
_PUBLISHED = gettext_noop("It matches a published halacha, with no negative treatment and no open alert.")
_PENDING = gettext_noop("The halacha is pending review.")
_REJECTED = gettext_noop("The chair rejected this halacha.")
_ALERT = gettext_noop("The halacha has an open alert, which waits for the chair.")
_OPPOSITE = gettext_noop("The draft seems to say otherwise than the halacha: “%(rule)s”.")
_NO_MATCH = gettext_noop("No stored halacha of this ruling matches what it is cited for.")
_NO_HALACHOT = gettext_noop("The ruling is in the library, but none of its halachot is.")
_DRAFT = gettext_noop("The library holds only a draft of this ruling.")
_BY_OCR = gettext_noop("The ruling was read by OCR, which may misread it. Check what is cited against the scan.")
_SCAN_CONFIRMED = gettext_noop("The ruling was read by OCR. The halacha's quote was confirmed against the scan.")
_SIBLING = gettext_noop("The ruling may be cited here for a halacha that %(by)s treats as overruled: “%(rule)s”.")
_MISQUOTED = gettext_noop("The quotation differs from the ruling.")
_NOT_THERE = gettext_noop("The ruling has nothing like the quotation “%(quotation)s”.")
_NOT_SURE = gettext_noop("The ruling lacks the quotation “%(quotation)s”. Check that it is from another source.")
_NO_TEXT = gettext_noop("The quotation cannot be confirmed, because the library lacks the ruling's text.")
_MISSING = gettext_noop("The ruling is not in the library.")
_OTHER_DATE = gettext_noop("The draft gives the date %(date)s. The library has %(rulings)s.")
_OTHER_DETAILS = gettext_noop("The library has this number only with other parties or another district: %(rulings)s.")
_SEVERAL = gettext_noop("Several rulings fit. Add a date or a district: %(rulings)s.")
_SEVERAL_KEYS = gettext_noop("It is not clear which ruling this short form means. It may be %(rulings)s.")
_UNRESOLVED = gettext_noop("This short form leads to no full citation in the draft.")


def judge(draft: Draft, targets: Sequence[Target]) -> Report:
    """`targets` has one item for each of the draft's citations."""
    checked = [_check(cited, target, targets) for cited, target in zip(draft.citations, targets, strict=True)]
    return Report(draft.text, draft.own_keys, checked)


def _check(cited: Cited, target: Target, targets: Sequence[Target]) -> Checked:
    mention = cited.mention
    if target.resolution != Resolution.RESOLVED:
        # With no halacha to tie it to, a lesser negative of an absent ruling would mark every leading case.
        grave = [n for n in target.negatives if n.weight.evidence.outcome or n.weight.treatment == Treatment.OVERRULED]
        findings = [_unresolved(mention, target), *findings_of(grave), *_if_meant(cited, target)]
        is_lacking = target.resolution in (Resolution.MISSING, Resolution.OTHER_DATE)
        return Checked(mention, cited.words, _sorted(findings), wanted=_citation(mention) if is_lacking else "")
    [ruling] = target.rulings
    halacha, findings = _standing(cited, ruling)
    findings += filter(None, (_quoting(quotation, ruling, targets) for quotation in cited.quotations))
    halacha_id = halacha.candidate.id if halacha else None
    is_confirmed = halacha is not None and halacha.scan_confirmed
    if ruling.by_ocr and (findings or not is_confirmed):
        findings.append(Finding(Code.UNREVIEWED, _BY_OCR))
    if halacha and not findings:
        findings = [Finding(Code.OK, _PUBLISHED if halacha.status == Status.PUBLISHED else _APPROVED, {}, halacha_id)]
        findings += [Finding(Code.OK, _SCAN_CONFIRMED, {}, halacha_id)] if ruling.by_ocr else []
    wanted = "" if ruling.text else _citation(mention)
    return Checked(mention, cited.words, _sorted(findings), ruling.id, halacha_id, wanted)


def _unresolved(mention: Mention, target: Target) -> Finding:
    if not mention.key:
        keys = name_some(map(format_key, mention.possible_keys))
        return Finding(Code.AMBIGUOUS, _SEVERAL_KEYS, {"rulings": keys}) if keys else Finding(Code.UNKNOWN, _UNRESOLVED)
    values = {"rulings": name_some(ruling.citation for ruling in target.rulings)}
    if target.resolution == Resolution.OTHER_DATE:
        return Finding(Code.WRONG_DATE, _OTHER_DATE, values | {"date": _date(mention)})
    if target.resolution == Resolution.AMBIGUOUS:
        return Finding(Code.AMBIGUOUS, _SEVERAL, values)
    return Finding(Code.UNKNOWN, _OTHER_DETAILS if target.rulings else _MISSING, values)


def _if_meant(cited: Cited, target: Target) -> Iterator[Finding]:
    """A slip in a date or a name must not hide an overruling."""
    for ruling in target.rulings:
        for finding in _standing(cited, ruling)[1]:
            if finding.code in _WARNINGS:
                yield replace(finding, if_meant=ruling.citation)


def _standing(cited: Cited, ruling: StoredRuling) -> tuple[StoredHalacha | None, list[Finding]]:
    """The halacha that the ruling is cited for, and whatever speaks against relying on it."""
    question = cited.proposition, cited.passage, cited.mention.pinpoint
    match = ruling.precedent.match(*question, negative=False)
    findings = [Finding(Code.UNREVIEWED, _DRAFT)] if ruling.is_draft else []
    if match.halacha_id is not None:
        halacha = ruling.halachot[match.halacha_id]
        findings += _of_halacha(halacha, ruling)
        if not match.agrees or swaps_a_term(cited.proposition, halacha.candidate):
            findings.append(
                Finding(Code.UNREVIEWED, _OPPOSITE, {"rule": brief(halacha.candidate.rule)}, match.halacha_id)
            )
        return halacha, [*findings, *_also_cited(cited, halacha, ruling)]
    if (loose := _loosely(ruling, *question)) and loose.negatives:
        return loose, findings + _of_halacha(loose, ruling)
    findings.append(Finding(Code.UNREVIEWED, _NO_MATCH if ruling.halachot else _NO_HALACHOT))
    everywhere = [n for h in ruling.halachot.values() for n in h.negatives if n.concerns_ruling]
    warnings = [*findings_of([*everywhere, *ruling.negatives]), *_overruled(list(ruling.halachot.values()))]
    return None, findings + warnings


def _of_halacha(halacha: StoredHalacha, ruling: StoredRuling) -> list[Finding]:
    halacha_id = halacha.candidate.id
    findings = findings_of([*halacha.negatives, *ruling.negatives], halacha_id)
    if halacha.status == Status.REJECTED:
        findings.append(Finding(Code.REJECTED, _REJECTED, {}, halacha_id))
    elif halacha.status not in RELIABLE:
        findings.append(Finding(Code.UNREVIEWED, _PENDING, {}, halacha_id))
    elif halacha.has_open_alert and not findings:
        findings.append(Finding(Code.UNREVIEWED, _ALERT, {}, halacha_id))
    return findings


def _also_cited(cited: Cited, halacha: StoredHalacha, ruling: StoredRuling) -> Iterator[Finding]:
    """One citation may stand behind two rules, and the matcher names only the nearer."""
    explained = set(hebrew.terms(f"{halacha.candidate.rule} {halacha.candidate.quote}"))
    rest = " ".join(word for word in cited.proposition.split() if not explained.issuperset(hebrew.terms(word)))
    others = [other.candidate for other in ruling.halachot.values() if other is not halacha]
    if (other_id := Precedent("", others).match(rest, rest, (), negative=False).halacha_id) is not None:
        yield from _of_halacha(ruling.halachot[other_id], ruling)
    elif hinted := _loosely(ruling, rest, rest, ()):
        yield from _overruled([hinted] if hinted is not halacha else [])


def _loosely(ruling: StoredRuling, proposition: str, passage: str, pinpoint: tuple[str, ...]) -> StoredHalacha | None:
    """The looser match that ties a negative to its rule is enough for a warning, though never for `ok`."""
    halacha_id = ruling.precedent.match(proposition, passage, pinpoint, negative=True).halacha_id
    return None if halacha_id is None else ruling.halachot[halacha_id]


def _overruled(halachot: list[StoredHalacha]) -> Iterator[Finding]:
    for halacha in halachot:
        own = [n for n in halacha.negatives if not n.concerns_ruling]
        if overrulings := [negative for negative in own if negative.weight.treatment == Treatment.OVERRULED]:
            values = {"by": name_rulings(overrulings), "rule": brief(halacha.candidate.rule)}
            yield Finding(Code.NEGATIVE, _SIBLING, values, halacha.candidate.id)


def _quoting(quotation: Quotation, ruling: StoredRuling, targets: Sequence[Target]) -> Finding | None:
    sources = [targets[index] for index in quotation.sources]
    readable = [t.rulings[0] for t in sources if t.resolution == Resolution.RESOLVED and t.rulings[0].text]
    if any(one.original.holds(quotation.text) for one in readable):
        return None
    if difference := ruling.nearest.difference(quotation.text):
        return Finding(Code.MISQUOTED, _MISQUOTED, difference=difference)
    if quotation.credit is Credit.IF_NEAR:
        return None
    if not ruling.text:
        return Finding(Code.UNREVIEWED, _NO_TEXT)
    values = {"quotation": brief(quotation.text)}
    if quotation.credit is Credit.SURE and len(readable) == len(sources):
        return Finding(Code.MISQUOTED, _NOT_THERE, values)
    return Finding(Code.UNREVIEWED, _NOT_SURE, values)


def _sorted(findings: list[Finding]) -> list[Finding]:
    """The worst first, and each sentence once."""
    distinct = {(finding.message(str), finding.difference): finding for finding in findings}
    return sorted(distinct.values(), key=lambda finding: finding.code.rank)


def _date(mention: Mention) -> str:
    return format_date(mention.cited_date) if mention.cited_date else ""


def _citation(mention: Mention) -> str:
    parts = format_key(mention.key), mention.parties, f"({_date(mention)})" if mention.cited_date else ""
    return " ".join(filter(None, parts))
