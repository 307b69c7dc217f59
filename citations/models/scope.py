from django.db import models


class ScopeEntry(models.Model):
    """One thing that the chair has chosen as her field. While there is none, everything is in it."""

    SUBJECT = "subject"
    SECTION = "section"  # its value is the citation of a law or a section

    kind = models.CharField(max_length=10, default=SUBJECT)
    value = models.CharField(max_length=200)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "value"], name="in_the_scope_once")]

    def __str__(self) -> str:
        return self.value

    @classmethod
    def subjects(cls) -> list[str]:
        return list(cls.objects.filter(kind=cls.SUBJECT).order_by("pk").values_list("value", flat=True))

    @classmethod
    def sections(cls) -> list[str]:
        return list(cls.objects.filter(kind=cls.SECTION).order_by("pk").values_list("value", flat=True))
