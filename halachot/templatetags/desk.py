"""The desk's panels on a card and on a case's page: `{% load desk %}`."""

from typing import Any

from django import template

from citations.models.choices import SUBJECTS
from citations.permissions import DECIDE, MAINTAIN
from halachot.admin.desk.recommending import RecommendationForm
from halachot.models import Halacha
from halachot.services.cases.identity import CitedCase
from halachot.services.desk import notes, recommendations
from halachot.terms import Tab

register = template.Library()

HELD_SHOWN = 10


@register.inclusion_tag("halachot/desk/notes.html", takes_context=True)
def notes_panel(context: Any, about: Halacha | CitedCase) -> dict[str, Any]:
    user = context["request"].user
    if isinstance(about, Halacha):
        topic, field = notes.Topic.of_halacha(about.pk), ("halacha", str(about.pk))
    else:
        topic, field = notes.Topic.of_case(about), ("key", about.key)
    return {
        "notes": notes.notes_on(topic),
        "is_followed": notes.is_followed(topic, user),
        "field": field,
        "user": user,
        "may_write": user.has_perm(MAINTAIN),
        "longest": notes.LONGEST,
    }


@register.inclusion_tag("halachot/desk/recommendations.html", takes_context=True)
def recommendations_panel(context: Any) -> dict[str, Any]:
    user, halacha = context["request"].user, context["halacha"]
    may_decide = user.has_perm(DECIDE)
    return {
        "card": context["card"],
        "family": context["family"],
        "halacha": halacha,
        "advice": recommendations.unanswered().filter(halacha=halacha).select_related("author").order_by("-pk"),
        "may_decide": may_decide,
        "form": RecommendationForm(halacha) if user.has_perm(MAINTAIN) and not may_decide else None,
    }


@register.inclusion_tag("halachot/desk/place.html", takes_context=True)
def place_panel(context: Any) -> dict[str, Any]:
    """Its subject, and the others that the same doubt holds."""
    halacha = context["halacha"]
    held_by = halacha.assessment.held_by
    held = Halacha.objects.filter(assessment__held_by=held_by, assessment__tab=Tab.PENDING).exclude(pk=halacha.pk)
    return {
        "halacha": halacha,
        "subjects": SUBJECTS,
        "also_held": held.order_by("pk")[:HELD_SHOWN] if held_by else (),
        "may_decide": context["request"].user.has_perm(DECIDE),
    }
