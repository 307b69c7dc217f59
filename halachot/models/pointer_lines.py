from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.models import CaseLaw
from halachot.models.halacha import Halacha
from halachot.pointers import Fault, FaultCode


class PointerAnswer(models.Model):
    """Pointer lines about one ruling, exactly as a person or the language model gave them. Kept for the audit."""

    class Verdict(models.TextChoices):
        GROUNDED = "GROUNDED", _("Every line holds")
        HYBRID = "HYBRID", _("Some lines hold")
        UNGROUNDED = "UNGROUNDED", _("No line holds")

    ruling = models.ForeignKey(CaseLaw, models.PROTECT, related_name="pointer_answers", verbose_name=_("ruling"))
    author = models.TextField(_("written by"))  # a user's name, or the model's
    by_model = models.BooleanField(_("written by the language model"), default=False)
    question_digest = models.CharField(max_length=64, blank=True)  # of the model, prompt and evidence that it answers
    raw_text = models.TextField(_("lines as given"), blank=True)
    verdict = models.CharField(_("verdict"), max_length=10, choices=Verdict)
    created_at = models.DateTimeField(_("added"), auto_now_add=True)

    class Meta:
        verbose_name = _("set of pointer lines")
        verbose_name_plural = _("sets of pointer lines")

    def __str__(self) -> str:
        return f"{self.ruling}: {self.get_verdict_display()}"


class PointerLine(models.Model):
    """One claim of an answer, and what became of it."""

    class Result(models.TextChoices):
        PROPOSED = "proposed", _("Proposed as a halacha")
        DUPLICATE = "duplicate", _("The library already has this halacha, or the chair rejected it.")
        FAULTY = "faulty", _("The line has a fault")
        NOT_OWN = "not_own", _("The evidence reports an argument, the instance below or a dissent.")

    answer = models.ForeignKey(PointerAnswer, models.PROTECT, related_name="lines")
    raw_line = models.TextField(_("line"))
    claim_text = models.TextField(_("rule"))
    evidence_ids = models.JSONField(_("evidence ids"), default=list)
    faults = models.JSONField(default=list)  # a code and a detail each
    result = models.CharField(_("result"), max_length=10, choices=Result)
    halacha = models.ForeignKey(  # the one that it made, or that it duplicates
        Halacha, models.PROTECT, null=True, related_name="pointer_lines", verbose_name=_("halacha")
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("pointer line")
        verbose_name_plural = _("pointer lines")

    def __str__(self) -> str:
        return self.raw_line

    @property
    def explanations(self) -> list[str]:
        """Its faults, or else its result, as sentences."""
        faults = [Fault(FaultCode(code), detail).translated(gettext) for code, detail in self.faults]
        return faults or [self.get_result_display()]
