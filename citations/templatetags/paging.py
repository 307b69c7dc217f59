from typing import Any

from django import template
from django.template.defaulttags import querystring

register = template.Library()


@register.inclusion_tag("citations/pager.html", takes_context=True)
def pager(context: Any, page: Any, anchor: str = "") -> dict[str, Any]:
    """For a page from `citations.admin.paging`. Its links lead to the element whose id is `anchor`."""

    def address(number: int) -> str:
        return querystring(context, None, **{page.parameter: number}) + (f"#{anchor}" if anchor else "")

    return {
        "page": page,
        "previous": page.number > 1 and address(page.number - 1),
        "next": page.has_next() and address(page.number + 1),
    }
