from typing import Any

from django import template
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.safestring import SafeString

from halachot.models import Halacha
from halachot.services.drafts import basket
from halachot.services.drafts.copying import copied

register = template.Library()


@register.simple_tag
def quotation(halacha: Halacha) -> SafeString:
    """The quote and its citation as a decision gives them, and its warning. Word obeys `dir` and `lang`."""
    one = copied(halacha)
    parties = format_html(" <b>{}</b>", one.parties) if one.parties else ""
    text = format_html("{}{}{}", one.docket, parties, one.details)
    if one.quote:
        text = format_html('"{}" ({}).', linebreaksbr(one.quote), text)
    warning = format_html(" <b><mark>{}</mark></b>", one.warning) if one.warning else ""
    return format_html('<p dir="rtl"><span dir="rtl" lang="he">{}{}</span></p>', text, warning)


@register.simple_tag(takes_context=True)
def in_basket(context: Any, halacha: Halacha) -> bool:
    """The basket is read once for a page."""
    request = context["request"]
    if not hasattr(request, "basket_ids"):
        request.basket_ids = set(basket.ids_in(request.user))
    return halacha.pk in request.basket_ids
