"""A case's flag, wherever it is shown."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from halachot.cases.flag import Flag, FlagKind
from halachot.models.reasons import LINK_REASONS
from halachot.policy.weighing import Weight
from halachot.templatetags.halachot import badge

register = template.Library()

TONES = {FlagKind.OVERRULED: "bad", FlagKind.DOUBTED: "warn", FlagKind.FOLLOWED: "good", FlagKind.UNKNOWN: ""}


@register.filter
def tone(flag: Flag) -> str:
    return TONES[flag.kind]


@register.simple_tag
def flag_badge(flag: Flag) -> SafeString:
    return badge(gettext(flag.label), tone(flag))


@register.simple_tag
def flag_reason(flag: Flag) -> SafeString:
    def isolated(docket: str) -> str:
        return format_html('<bdi class="nowrap">{}</bdi>', docket)

    return mark_safe(flag.reason(lambda sentence: escape(gettext(sentence)), isolated))


@register.simple_tag
def weight_reason(weight: Weight) -> str:
    return str(LINK_REASONS.get(weight.reason, ""))
