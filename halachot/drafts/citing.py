"""What a citation of the draft is cited for, and what speaks against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from citations.errors import gettext_noop
from citations.mentions import Mention
from citations.parsing import format_date, format_key
from citations.terms import Resolution
from citations.text import hebrew
from citations.text.empty_words import has_content
from halachot.drafts import standing
from halachot.drafts.departures import drops_a_condition, further_claim, swaps_a_term
from halachot.drafts.differences import brief
from halachot.drafts.facts import StoredHalacha, StoredRuling, Target
from halachot.drafts.findings import WARNINGS, Code, Finding
from halachot.drafts.negatives import findings_of, name_rulings, name_some
from halachot.drafts.reading import Cited
from halachot.matching import CandidateHalacha, Precedent, locate_quote
from halachot.matching.concepts import bag, covered, read

_OWN_CLAIM = 4  # content words, from which a clause says something of its own
_COPIED = 0.9  # the share of a rule statement that a copy of it repeats

_OPPOSITE = gettext_noop("The draft seems to say otherwise than the halacha: “%(rule)s”.")
_SUMMARY = gettext_noop("The draft follows a summary that nobody has checked. The ruling says: “%(quote)s”.")
_WIDER = gettext_noop("The draft leaves out part of the halacha, which may limit it: “%(rule)s”.")
_PINPOINT = gettext_noop("The draft points to paragraph %(cited)s. The quotation is in paragraph %(found)s.")
_SAYS_MORE = gettext_noop("The halacha does not cover the words “%(words)s”.")
_NO_MATCH = gettext_noop("No stored halacha of this ruling matches what it is cited for.")
_NO_HALACHOT = gettext_noop("The ruling is in the library, but none of its halachot is.")
_DRAFT = gettext_noop("The library holds only a draft of this ruling.")
_KNOWN_OVERRULED = gettext_noop("The draft says that the halacha was overruled, and the library agrees: see %(by)s.")
_NOT_OVERRULED = gettext_noop("The draft says that the rule was overruled. The library does not confirm it.")
_MISSING = gettext_noop("The ruling is not in the library.")
_OTHER_DATE = gettext_noop("The draft gives the date %(date)s. The library has %(rulings)s.")
_OTHER_DETAILS = gettext_noop("The library has this number only with other parties or another district: %(rulings)s.")
_SEVERAL = gettext_noop("Several rulings fit. Add a date or a district: %(rulings)s.")
_SEVERAL_KEYS = gettext_noop("It is not clear which ruling this short form means. It may be %(rulings)s.")
_UNRESOLVED = gettext_noop("This short form leads to no full citation in the draft.")


@dataclass(slots=True)
class CitationReading:
    halacha: StoredHalacha | None = None  # the one that the ruling is cited for
    findings: list[Finding] = field(default_factory=list)
    reports_overruling: bool = False  # the draft says that this halacha was overruled, and it was


def read_citation(cited: Cited, target: Target, quotations: Sequence[str]) -> CitationReading:
    """`quotations` are those that are credited to it and that its ruling holds."""
    if target.ruling is None:
        return CitationReading(
            None, [_unresolved(cited.mention, target), *_of_absent(target), *_if_meant(cited, target)]
        )
    reading = _read(cited, target.ruling, quotations)
    if reading.halacha and quotations:
        reading.findings += _wrong_pinpoint(cited.mention, reading.halacha, quotations)
    if target.ruling.is_draft:
        reading.findings.append(Finding(Code.UNREVIEWED, _DRAFT))
    return reading


def _wrong_pinpoint(mention: Mention, halacha: StoredHalacha, quotations: Sequence[str]) -> Iterator[Finding]:
    """Only for a quotation of the halacha's own quote, in plainly numbered paragraphs."""
    numbers = [int(number) for number in mention.pinpoint if number.isdecimal()]
    is_its_quote = all(locate_quote(halacha.candidate.quote, quotation) for quotation in quotations)
    can_be_told = numbers and is_its_quote and halacha.paragraph.isdecimal()
    if can_be_told and not min(numbers) <= int(halacha.paragraph) <= max(numbers):
        values = {"cited": ", ".join(mention.pinpoint), "found": halacha.paragraph}
        yield Finding(Code.UNREVIEWED, _PINPOINT, values, halacha.candidate.id)


def _unresolved(mention: Mention, target: Target) -> Finding:
    if not mention.key:
        keys = name_some(map(format_key, mention.possible_keys))
        return Finding(Code.AMBIGUOUS, _SEVERAL_KEYS, {"rulings": keys}) if keys else Finding(Code.UNKNOWN, _UNRESOLVED)
    values = {"rulings": name_some(ruling.citation for ruling in target.rulings)}
    if target.resolution == Resolution.OTHER_DATE and mention.cited_date:
        return Finding(Code.WRONG_DATE, _OTHER_DATE, values | {"date": format_date(mention.cited_date)})
    if target.resolution == Resolution.AMBIGUOUS:
        return Finding(Code.AMBIGUOUS, _SEVERAL, values)
    return Finding(Code.UNKNOWN, _OTHER_DETAILS if target.rulings else _MISSING, values)


def _of_absent(target: Target) -> list[Finding]:
    """As its page flags it. Beside an overruling, a lesser negative would only distract."""
    return findings_of([negative for negative in target.negatives if negative.weight.overrules] or target.negatives)


def _if_meant(cited: Cited, target: Target) -> Iterator[Finding]:
    """A slip in a date or a name must not hide an overruling."""
    for ruling in target.rulings:
        for finding in _read(cited, ruling, ()).findings:
            if finding.code in WARNINGS:
                yield replace(finding, if_meant=ruling.citation)


def _read(cited: Cited, ruling: StoredRuling, quotations: Sequence[str]) -> CitationReading:
    if cited.called_overruled:
        return _called_overruled(cited, ruling)
    if quoted := _quoted_whole(cited, ruling, quotations):
        return CitationReading(quoted, standing.of_halacha(quoted, ruling))
    question = cited.proposition, cited.passage, cited.mention.pinpoint
    match = ruling.precedent.match(*question, negative=False)
    if match.halacha_id is not None:
        halacha = ruling.halachot[match.halacha_id]
        departures = list(_departures(cited, halacha, ruling, match.agrees))
        return CitationReading(halacha, standing.of_halacha(halacha, ruling) + departures)
    if (loose := _loosely(ruling, *question)) and loose.negatives:
        return CitationReading(loose, standing.of_halacha(loose, ruling))
    unmatched = Finding(Code.UNREVIEWED, _NO_MATCH if ruling.halachot else _NO_HALACHOT)
    return CitationReading(None, [unmatched, *standing.of_ruling(ruling)])


def _called_overruled(cited: Cited, ruling: StoredRuling) -> CitationReading:
    """A draft that itself says that the rule was overruled does not rely on it."""
    halacha = _loosely(ruling, cited.proposition, cited.passage, cited.mention.pinpoint)
    overruled = [one for one in ruling.halachot.values() if one.overrulings]
    if halacha is None and len(overruled) == len(ruling.halachot) == 1:
        [halacha] = overruled
    if halacha and halacha.overrulings:
        agreed = Finding(Code.OK, _KNOWN_OVERRULED, {"by": name_rulings(halacha.overrulings)}, halacha.candidate.id)
        return CitationReading(halacha, [agreed], reports_overruling=True)
    known = standing.of_halacha(halacha, ruling) if halacha else standing.of_ruling(ruling)
    return CitationReading(halacha, [Finding(Code.UNREVIEWED, _NOT_OVERRULED), *known])


def _quoted_whole(cited: Cited, ruling: StoredRuling, quotations: Sequence[str]) -> StoredHalacha | None:
    """The halacha whose whole quote is all that the citation stands for. Of two with one quote, the sounder."""
    if not quotations or has_content(_without(cited.proposition, " ".join(quotations)), _OWN_CLAIM):
        return None
    spans = filter(None, (locate_quote(ruling.text, quotation) for quotation in quotations))
    quoted = [halacha for span in spans for halacha in ruling.quoted_in(span)]
    return min(quoted, key=lambda halacha: len(standing.of_halacha(halacha, ruling)), default=None)


def _departures(cited: Cited, halacha: StoredHalacha, ruling: StoredRuling, agrees: bool) -> Iterator[Finding]:
    """Where the proposition says otherwise than its halacha, or more."""
    candidate = halacha.candidate
    if not agrees or swaps_a_term(cited.proposition, candidate):
        yield Finding(Code.UNREVIEWED, _OPPOSITE, {"rule": brief(candidate.quote or candidate.rule)}, candidate.id)
    elif drops_a_condition(cited.proposition, candidate):
        yield Finding(Code.UNREVIEWED, _WIDER, {"rule": brief(candidate.quote or candidate.rule)}, candidate.id)
    elif halacha.quote_leads and _rests_on_summary(cited.proposition, candidate):
        yield Finding(Code.UNREVIEWED, _SUMMARY, {"quote": brief(candidate.quote)}, candidate.id)
    wording = f"{candidate.rule} {candidate.quote}"
    # One citation may stand behind two rules, and the matcher names only the nearer.
    rest = _without(cited.proposition, wording)
    others = [other.candidate for other in ruling.halachot.values() if other is not halacha]
    if (other_id := Precedent("", others).match(rest, rest, (), negative=False).halacha_id) is not None:
        yield from standing.of_halacha(ruling.halachot[other_id], ruling)
    elif (hinted := _loosely(ruling, rest, rest, ())) and hinted is not halacha and hinted.overrulings:
        yield from standing.may_be_meant([hinted])
    elif claim := further_claim(cited.proposition, wording):
        yield Finding(Code.UNREVIEWED, _SAYS_MORE, {"words": brief(claim)}, candidate.id)


def _rests_on_summary(proposition: str, halacha: CandidateHalacha) -> bool:
    """Whether it copies the rule statement rather than the quote, or matches the halacha by that statement alone."""
    said = bag(read(proposition))
    of_rule, of_quote = (covered(bag(read(wording)), said) for wording in (halacha.rule, halacha.quote))
    only_in_rule = bag(read(halacha.rule)).keys() - bag(read(halacha.quote)).keys()
    if of_rule >= _COPIED and of_rule > of_quote and only_in_rule & said.keys():
        return True
    on_its_quote = Precedent("", [replace(halacha, rule=halacha.quote, span=(0, 0))])
    return on_its_quote.match(proposition, "", (), negative=False).halacha_id is None


def _without(proposition: str, known: str) -> str:
    explained = set(hebrew.terms(known))
    return " ".join(word for word in proposition.split() if not explained.issuperset(hebrew.terms(word)))


def _loosely(ruling: StoredRuling, proposition: str, passage: str, pinpoint: tuple[str, ...]) -> StoredHalacha | None:
    """The looser match that ties a negative to its rule is enough for a warning, though never for relying on it."""
    halacha_id = ruling.precedent.match(proposition, passage, pinpoint, negative=True).halacha_id
    return None if halacha_id is None else ruling.halachot[halacha_id]
