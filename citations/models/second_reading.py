from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.errors import InputError
from citations.models.choices import TREATMENTS
from citations.models.citation import Citation


class SecondReading(models.Model):
    """What came of asking the language model one question. It is both the record and the cache."""

    class Result(models.TextChoices):
        ANSWERED = "answered", _("Answered")
        DROPPED = "dropped", _("The answer was dropped")  # only under version 0.1
        UNREAD = "unread", _("No answer; it will be asked again")

    digest = models.CharField(max_length=64, unique=True)  # of the question, the model and the prompt
    citation = models.ForeignKey(  # the one that prompted the question
        Citation, models.SET_NULL, null=True, related_name="second_readings", verbose_name=_("citation")
    )
    model_name = models.TextField(_("language model"))
    result = models.CharField(_("result"), max_length=10, choices=Result)
    treatment = models.CharField(_("treatment"), max_length=20, choices=TREATMENTS, blank=True)
    quote = models.TextField(_("quote"), blank=True)
    reply = models.TextField(_("reply"), blank=True)
    failure = models.TextField(blank=True)  # an English message, translated when it is shown
    failure_params = models.JSONField(default=dict)
    asked_at = models.DateTimeField(_("asked"), auto_now=True)

    class Meta:
        verbose_name = _("second reading")
        verbose_name_plural = _("second readings")

    def __str__(self) -> str:
        return self.get_result_display()

    @property
    def explanation(self) -> str:
        return InputError(self.failure, **self.failure_params).translated(gettext) if self.failure else ""
