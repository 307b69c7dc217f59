"""Puts into words what later rulings have said against a halacha or a ruling."""

from collections import defaultdict
from collections.abc import Iterable

from citations.errors import gettext_noop
from citations.parsing import format_key
from citations.terms import Outcome, Treatment
from halachot.cases.flag import HISTORY
from halachot.drafts.facts import Negative
from halachot.drafts.findings import Code, Finding
from halachot.terms import Effect

_MOST_NAMED = 5

_OVERRULED = gettext_noop("The halacha was overruled in %(by)s.")
_REPORTED = gettext_noop("The halacha was overruled, according to %(by)s.")
_REPORTED_CASE = gettext_noop("The halacha was overruled in %(authority)s, according to %(by)s.")
_REPORTED_STATUTE = gettext_noop("The halacha was overruled by legislation, according to %(by)s.")
_POSSIBLY_OVERRULED = gettext_noop("The ruling, or one of its rules, may have been overruled: see %(by)s.")
_POSSIBLY_REVERSED = gettext_noop("The ruling may have been reversed on appeal: see %(by)s.")
_UNCERTAIN = gettext_noop("There is a negative treatment that may concern this rule: see %(by)s.")
_UNREAD = gettext_noop("A discussion that may concern this rule has not been read: see %(by)s.")
_TREATED: dict[str, str] = {
    Treatment.DISTINGUISHED: gettext_noop("The halacha was distinguished in %(by)s."),
    Treatment.QUESTIONED: gettext_noop("The halacha was questioned in %(by)s."),
    Treatment.CRITICIZED: gettext_noop("The halacha was criticized in %(by)s."),
}


def findings_of(negatives: Iterable[Negative], halacha_id: int | None = None) -> list[Finding]:
    """One for each kind of negative, naming the latest rulings."""
    named: dict[tuple[Code, str, str], list[Negative]] = defaultdict(list)
    for negative in negatives:
        code = Code.OVERRULED if negative.weight.overrules else Code.NEGATIVE
        sentence = _sentence(negative)
        authority = format_key(negative.weight.evidence.overruled_by) if sentence == _REPORTED_CASE else ""
        named[code, sentence, authority].append(negative)
    return [
        Finding(code, sentence, {"by": name_rulings(alike), "authority": authority}, halacha_id)
        for (code, sentence, authority), alike in named.items()
    ]


def name_rulings(negatives: list[Negative]) -> str:
    return name_some(negative.by for negative in reversed(negatives))


def name_some(citations: Iterable[str]) -> str:
    names = list(dict.fromkeys(citations))
    more = f" (+{len(names) - _MOST_NAMED})" if len(names) > _MOST_NAMED else ""
    return "; ".join(names[:_MOST_NAMED]) + more


def _sentence(negative: Negative) -> str:
    weight, evidence = negative.weight, negative.weight.evidence
    if evidence.outcome:
        is_doubtful = evidence.outcome == Outcome.REVERSED and not weight.overrules
        return _POSSIBLY_REVERSED if is_doubtful else HISTORY[evidence.outcome]
    if weight.effect == Effect.UNREAD:
        return _UNREAD
    if weight.effect == Effect.UNCERTAIN:
        return _POSSIBLY_OVERRULED if weight.treatment == Treatment.OVERRULED else _UNCERTAIN
    if not weight.overrules:
        return _TREATED[weight.treatment]
    if not evidence.reported:
        return _OVERRULED
    return _REPORTED_CASE if "|" in evidence.overruled_by else _REPORTED_STATUTE if evidence.overruled_by else _REPORTED
