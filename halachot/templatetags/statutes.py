"""A halacha's sections and their amendments, wherever it is shown in full: `{% load statutes %}`."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.http import urlencode

from citations.statutes import Section
from halachot.models import Halacha
from halachot.services.statutes.cautions import bearing_on, relied_since
from halachot.services.statutes.constructions import standing

register = template.Library()


@register.simple_tag
def section_url(section: Section) -> str:
    return f"{reverse('admin:statutes')}?{urlencode({'section': str(section)})}"


@register.simple_tag
def constructions_of(halacha: Halacha) -> list[Any]:
    return list(standing().filter(halacha=halacha).order_by("key"))


@register.simple_tag
def amendments_of(halacha: Halacha) -> list[dict[str, Any]]:
    return [
        {"bearing": bearing, "relied": relied_since(halacha, bearing.amendment) if bearing.is_caution else []}
        for bearing in bearing_on([halacha])[halacha.pk]
    ]
