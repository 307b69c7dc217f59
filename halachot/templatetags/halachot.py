"""The small pieces that every page draws alike: `{% load halachot %}`. Each is also a plain function, for a column."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from citations.models import CaseLaw
from citations.models.choices import TREATMENTS
from citations.terms import NEGATIVE, POSITIVE
from halachot.models import Assessment, Halacha, RebuildRun
from halachot.models.choices import EFFECTS, STATES, STATUSES
from halachot.services.families.cautions import family_warning
from halachot.terms import Effect, Standing, State, Status

register = template.Library()

STATUS_TONES: dict[str, str] = {Status.APPROVED: "good", Status.PUBLISHED: "info", Status.REJECTED: "bad"}
EFFECT_TONES: dict[str, str] = {
    Effect.COUNTS: "good",
    Effect.NEGATIVE: "bad",
    Effect.UNCERTAIN: "warn",
    Effect.UNREAD: "warn",
}
STATE_TONES: dict[str, str] = {
    State.OVERRULED: "bad",
    State.NEGATIVE: "bad",
    State.UNCERTAIN: "warn",
    State.UNREAD: "warn",
    State.CORROBORATED: "good",
    State.SHORT: "info",
}


@register.simple_tag
def badge(label: Any, tone: str = "") -> SafeString:
    """`tone` is good, bad, warn, info or empty."""
    return format_html('<span class="badge {}">{}</span>', tone, label)


@register.simple_tag
def marks(halacha: Any) -> SafeString:
    """For a halacha that came from `Halacha.objects.with_marks()`."""
    of_family = family_warning(halacha)
    tone = "bad" if halacha.has_fallen else "warn"
    return format_html("{} {}", own_marks(halacha), badge(of_family, tone)) if of_family else own_marks(halacha)


@register.simple_tag
def family_badge(halacha: Halacha) -> str:
    family = halacha.assessment.family
    return badge(_("One rule in %(size)s halachot") % {"size": f"{family.size:,}"}, "info") if family else ""


@register.simple_tag
def own_marks(halacha: Any) -> SafeString:
    overruled = hasattr(halacha, "assessment") and halacha.assessment.is_overruled
    due = [(overruled, _("Overruled"), "bad"), (halacha.has_open_alert, _("Open alert"), "warn")]
    due.append((hasattr(halacha, "assessment") and halacha.assessment.amended, _("Section amended"), "warn"))
    due.append((halacha.standing == Standing.UNCHECKED, _("Summary unchecked"), ""))
    due.append((halacha.standing == Standing.FAULTY, _("Summary differs"), "warn"))
    return format_html_join(" ", "{}", ([badge(label, tone)] for shown, label, tone in due if shown))


@register.simple_tag
def status_badge(status: str) -> SafeString:
    return badge(STATUSES.get(status, status), STATUS_TONES.get(status, ""))


@register.simple_tag
def state_badge(state: str) -> SafeString:
    return badge(STATES.get(state, state), STATE_TONES.get(state, ""))


@register.simple_tag
def effect_badge(effect: str) -> SafeString:
    return badge(EFFECTS.get(effect, effect), EFFECT_TONES.get(effect, ""))


@register.simple_tag
def treatment_badge(treatment: str) -> SafeString:
    tone = "bad" if treatment in NEGATIVE else "good" if treatment in POSITIVE else ""
    return badge(TREATMENTS.get(treatment, treatment), tone)


@register.simple_tag
def sources_badge(assessment: Assessment, label: str = "") -> SafeString:
    """In words, since a fraction reads backwards in a Hebrew line."""
    words = (
        _("%(sources)s (%(needed)s needed)")
        if assessment.sources > assessment.needed
        else _("%(sources)s of %(needed)s")
    )
    count = words % {"sources": assessment.sources, "needed": assessment.needed}
    return badge(f"{label}: {count}" if label else count, "good" if assessment.sources >= assessment.needed else "")


@register.simple_tag
def key(character: str | int) -> SafeString:
    """The attributes by which keys.js presses a button or a link."""
    kind = "Digit" if isinstance(character, int) else "Key"
    return format_html('data-key="{0}{1}" aria-keyshortcuts="{1}"', kind, character)


@register.simple_tag
def cite(ruling: CaseLaw, short: bool = False) -> SafeString:
    """Docket, parties and date, or the docket alone. It reads right to left on an English page too."""
    docket = format_html('<bdi class="nowrap">{}</bdi>', ruling.docket)
    if short:
        return format_html("{}{}", docket, ocr_badge(ruling))
    rest = ruling.full_citation.removeprefix(ruling.docket)
    return format_html('<bdi dir="rtl">{}{}</bdi>{}', docket, rest, ocr_badge(ruling))


@register.simple_tag
def ocr_badge(ruling: CaseLaw) -> str:
    return format_html(" {}", badge(_("Read by OCR"), "warn")) if ruling.by_ocr else ""


@register.simple_tag
def own_badge(is_own: bool) -> str:
    return badge(_("The committee's own decision"), "info") if is_own else ""


@register.simple_tag
def judge_badge(shares_judge: bool) -> str:
    """Of a source that had a judge in common with the ruling that it cites. It counts all the same."""
    return badge(_("Same judge")) if shares_judge else ""


@register.simple_tag
def moment(at: datetime) -> SafeString:
    local = timezone.localtime(at)
    shown = date_format(local, "DATETIME_FORMAT")
    return format_html('<time class="nowrap" datetime="{}">{}</time>', local.isoformat(), shown)


@register.simple_tag
def scope(run: RebuildRun) -> str:
    return run.scope or (_("The whole library") if run.full else _("All that changed"))
