from django.db import models
from django.db.models import Q

from citations.models import Citation
from citations.parsing import format_key
from halachot.models.halacha import Halacha
from halachot.terms import Effect

KEY_COLUMNS = tuple(f"key{number}" for number in range(8))


class Family(models.Model):
    """Two or more halachot that state one rule. All of it is derived, and its members are found by `Assessment`."""

    id = models.BigIntegerField(primary_key=True)  # that of its lowest-numbered halacha
    size = models.PositiveIntegerField()
    best = models.ForeignKey(Halacha, models.PROTECT, related_name="+")
    latest = models.ForeignKey(Halacha, models.PROTECT, related_name="+")
    origin_key = models.CharField(max_length=120)  # the case that first stated the rule, stored or not
    origin = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="+")  # that case's member, if any
    decided = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="+")  # whose decision stands for all
    doubted = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="+")  # has the gravest negative

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def origin_docket(self) -> str:
        return format_key(self.origin_key)


class Placement(models.Model):
    """Where its wording and its citations place a halacha, before the chair's ties. See `families.placing`."""

    halacha = models.OneToOneField(Halacha, models.PROTECT, primary_key=True, related_name="placement")
    stamp = models.CharField(max_length=16)  # of all that it was read from
    terms = models.TextField(blank=True)  # a line each, as are the next
    cases = models.TextField(blank=True)
    seniority = models.BigIntegerField()  # the oldest ruling has the lowest
    founder = models.BigIntegerField(db_index=True)  # the halacha that it restates, or itself
    founds = models.BooleanField(default=False)
    placed = models.BooleanField(default=False)
    # Two halachot are compared only if one of these is equal.
    key0 = models.BigIntegerField(null=True)
    key1 = models.BigIntegerField(null=True)
    key2 = models.BigIntegerField(null=True)
    key3 = models.BigIntegerField(null=True)
    key4 = models.BigIntegerField(null=True)
    key5 = models.BigIntegerField(null=True)
    key6 = models.BigIntegerField(null=True)
    key7 = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["placed", "seniority"], name="placement_order"),
            *(models.Index(fields=[key, "founds"], name=f"placement_by_{key}") for key in KEY_COLUMNS),
        ]

    def __str__(self) -> str:
        return f"#{self.pk} → #{self.founder}"


class Footing(models.Model):
    """A case that a halacha's ruling cites for that very rule."""

    halacha = models.ForeignKey(Halacha, models.PROTECT, related_name="footings")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="footings")
    key = models.CharField(max_length=120, db_index=True)  # the citation's, without a venue

    def __str__(self) -> str:
        return format_key(self.key)


class Tie(models.Model):
    """The chair joined a halacha's family to another's or, with no `other`, parted it from its family."""

    halacha = models.ForeignKey(Halacha, models.PROTECT, related_name="ties")
    other = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="+")
    # Digests of the two rules as she saw them. One that is reworded keeps the tie, but brings no family into it.
    wording = models.CharField(max_length=16)
    other_wording = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(other=models.F("halacha")), name="no_tie_to_itself")]

    def __str__(self) -> str:
        return f"#{self.halacha_id} → #{self.other_id}"


class Fall(models.Model):
    """A halacha restates a rule that was overruled in another ruling: its origin, or another of its family.

    One that is not certain holds the halacha all the same, until the chair has said what each doubtful passage does.
    """

    halacha = models.ForeignKey(Halacha, models.PROTECT, related_name="falls", db_index=False)
    key = models.CharField(max_length=120)  # of the case that was overruled
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="falls")  # which says so
    effect = models.CharField(max_length=10, default=Effect.NEGATIVE.value)  # that citation's, as a link would have it
    doubts = models.JSONField(default=list)  # unless it is certain, the ids of all the citations that may overrule

    class Meta:
        constraints = [models.UniqueConstraint(fields=["halacha", "key"], name="one_fall_per_halacha_and_case")]
        indexes = [models.Index(fields=["effect", "key"], name="fall_by_effect")]

    def __str__(self) -> str:
        return format_key(self.key)

    @property
    def is_certain(self) -> bool:
        return self.effect == Effect.NEGATIVE
