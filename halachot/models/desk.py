from django.conf import settings
from django.db import models
from django.db.models import Q

from halachot.models.event import ReviewEvent
from halachot.models.halacha import Halacha

# A case is kept by its base key, since it need not be stored.
HALACHA_OR_CASE = Q(halacha__isnull=False, case_key="") | Q(halacha__isnull=True, case_key__gt="")


class Note(models.Model):
    """What a person wrote on a halacha or a case. It changes nothing, and all who read the library see it."""

    halacha = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="notes")
    case_key = models.CharField(max_length=120, blank=True, db_index=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=HALACHA_OR_CASE, name="a_note_is_on_one_thing")]

    def __str__(self) -> str:
        return self.text


class Follow(models.Model):
    """A person's home page tells her what is new about this halacha or case."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    halacha = models.ForeignKey(Halacha, models.CASCADE, null=True, related_name="+")
    case_key = models.CharField(max_length=120, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(condition=HALACHA_OR_CASE, name="one_thing_is_followed"),
            models.UniqueConstraint(fields=["user", "halacha"], name="a_halacha_is_followed_once"),
            models.UniqueConstraint(
                fields=["user", "case_key"], condition=Q(halacha__isnull=True), name="a_case_is_followed_once"
            ),
        ]

    def __str__(self) -> str:
        return self.case_key or f"#{self.halacha_id}"


class Recommendation(models.Model):
    """A decision or a wording that staff suggest. It does nothing until the chair accepts it."""

    halacha = models.ForeignKey(Halacha, models.PROTECT, related_name="recommendations")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    action = models.CharField(max_length=20)  # approve, reject or edit
    rejection = models.CharField(max_length=20, choices=ReviewEvent.Rejection, blank=True)
    rule_statement = models.TextField(blank=True)  # empty if the wording is to stay
    reason = models.TextField(blank=True)
    version = models.CharField(max_length=60)  # of the card that its author saw
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"#{self.halacha_id} {self.action}"


class Visit(models.Model):
    """How far the library had come when a person was last at her home page. See `services.desk.visits`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    seen_at = models.DateTimeField()
    seen = models.JSONField()
    since_at = models.DateTimeField()  # the same two, as the visit before this one left them
    since = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.seen_at)
