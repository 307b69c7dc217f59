"""Compares every sentence of a draft with the halachot of the rulings that the draft cites."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from citations.document import Speaker
from citations.errors import gettext_noop
from citations.terms import Voice
from citations.text.plain import Span
from halachot.drafts import standing
from halachot.drafts.differences import brief
from halachot.drafts.facts import StoredHalacha, StoredRuling, Target
from halachot.drafts.findings import WARNINGS, Code, Finding
from halachot.drafts.reading import Draft
from halachot.drafts.restating import LIKELY, SURE, RestatedRule, Restatements
from halachot.generality import why_no_rule

_TIE = 0.05  # two halachot whose fits differ by less are stated alike
_FALLEN = (Code.OVERRULED, Code.REJECTED)
_DATE = re.compile(r"בשנת \d{4}|ביום \d")  # "in the year 2024", "on 3.3.2024"
_ARGUED = gettext_noop(
    "The argument “%(words)s” states a halacha that was overruled or rejected. Check that the draft does not accept it."
)
_MAY_STATE = gettext_noop("The words “%(words)s” may state a halacha that was overruled or rejected: “%(rule)s”.")


@dataclass(frozen=True, slots=True)
class Restated:
    span: Span  # of the sentence
    ruling: StoredRuling
    halacha: StoredHalacha
    findings: list[Finding]


def restated_halachot(draft: Draft, targets: Sequence[Target]) -> Iterator[Restated]:
    """Each sentence that states a halacha which may not be relied on."""
    rulings = {ruling.id: ruling for target in targets for ruling in target.rulings}
    owners = {pk: ruling for ruling in rulings.values() for pk in ruling.halachot}
    against = {pk: standing.of_halacha(ruling.halachot[pk], ruling) for pk, ruling in owners.items()}
    if not any(against.values()):
        return
    index = Restatements(ruling.halachot[pk].candidate for pk, ruling in owners.items())
    document = draft.document
    for start, end in document.sentences:
        start = document.after_number(start)
        said = document.plain_text(start, end)
        fits = index.fits(said)
        if not any(against[fit.halacha.id] for fit in fits):
            continue
        speaker = document.speaker_at(end - 1)
        for fit in _stated(said, fits, against):
            ruling, pk = owners[fit.halacha.id], fit.halacha.id
            if findings := _findings(said, fit, ruling, against[pk], speaker):
                yield Restated((start, end), ruling, ruling.halachot[pk], findings)


def _stated(said: str, fits: list[RestatedRule], against: dict[int, list[Finding]]) -> Iterator[RestatedRule]:
    """A sound halacha explains a sentence that it fits as well, unless the other was overruled."""
    sound = [fit for fit in fits if not against[fit.halacha.id]]
    for fit in fits:
        codes = {finding.code for finding in against[fit.halacha.id]}
        lead = _TIE if Code.OVERRULED in codes else -_TIE
        is_explained = any(one.share > fit.share + lead and _share_words(one, fit, said) for one in sound)
        if codes and not is_explained and not fit.is_denied_by(said):
            yield fit


def _share_words(sound: RestatedRule, fit: RestatedRule, said: str) -> bool:
    """Whether both fit by the same words. One sentence may also state two rules."""
    theirs = set(sound.wording.split())
    rest = " ".join(word for word in said.split() if word not in theirs)
    return not any(one.share >= LIKELY for one in Restatements([fit.halacha]).fits(rest))


def _findings(
    said: str, fit: RestatedRule, ruling: StoredRuling, against: list[Finding], speaker: Speaker
) -> list[Finding]:
    """What has fallen is reported in any voice, since the draft may go on to accept a party's argument."""
    is_forums = speaker.voice not in (Voice.PARTY, Voice.BELOW)
    stated = [replace(finding, passage=brief(said)) for finding in against]
    if not any(finding.code in _FALLEN for finding in against):
        return stated if fit.share >= SURE and is_forums else []
    stated = [finding for finding in stated if finding.code in WARNINGS]
    values = {"words": brief(said), "rule": brief(fit.halacha.quote or fit.halacha.rule)}
    if fit.share >= SURE:
        is_argued = not (is_forums or speaker.carried)
        return [Finding(Code.NEGATIVE, _ARGUED, values, fit.halacha.id)] if is_argued else stated
    # The facts of a case share many words with the rule for it. With a date, they are all that is told.
    is_rule = why_no_rule(said, said) is None
    if not is_forums or (not is_rule and _DATE.search(said)):
        return []
    match = ruling.precedent.match(said, said, (), negative=False)
    is_matched = match.halacha_id == fit.halacha.id and match.agrees
    if is_rule and is_matched and fit.share >= LIKELY:
        return stated
    return [Finding(Code.NEGATIVE, _MAY_STATE, values, fit.halacha.id)] if is_matched or fit.share >= LIKELY else []
