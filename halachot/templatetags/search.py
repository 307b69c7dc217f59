from django import template
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.safestring import SafeString

from halachot.models import Halacha

register = template.Library()


@register.simple_tag
def quotation(halacha: Halacha) -> SafeString:
    """The quote and its citation as a decision gives them, with the parties in bold. Word obeys `dir` and `lang`."""
    ruling = halacha.ruling
    rest = ruling.citation_at(halacha.paragraph).removeprefix(str(ruling))
    parties = format_html(" <b>{}</b>", ruling.parties) if ruling.parties else ""
    text = format_html("{}{}{}", ruling.docket, parties, rest)
    if halacha.supporting_quote:
        text = format_html('"{}" ({}).', linebreaksbr(halacha.supporting_quote), text)
    return format_html('<p dir="rtl"><span dir="rtl" lang="he">{}</span></p>', text)
