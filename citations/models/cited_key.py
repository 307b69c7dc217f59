from django.db import models


class CitedKey(models.Model):
    """What the library's citations of one key add up to. All of it is derived, and a rebuild brings it up to date."""

    key = models.CharField(max_length=120, primary_key=True)
    number = models.CharField(max_length=30, db_index=True)  # of its base key, which the spellings of a case share
    citing = models.PositiveIntegerField()  # rulings
    name = models.CharField(max_length=120)  # as citing rulings call it, or else its first party
    parties = models.TextField()  # as they are usually given, like the date
    date = models.DateField(null=True)
    name_words = models.TextField()  # of all its names, folded, for search
    followers = models.TextField()  # a few of the litigations that follow it, a line each
    tally = models.JSONField(null=True)  # only of a key that is cited too often to be read for each page

    def __str__(self) -> str:
        return self.key


class CaseName(models.Model):
    """A telling word of a cited key's `name_words`, so that a search by name reads only the keys that bear it."""

    word = models.CharField(max_length=40)
    cited = models.ForeignKey(CitedKey, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word", "cited"], name="one_row_per_word_and_cited_key")]

    def __str__(self) -> str:
        return self.word


class TallyMark(models.Model):
    """The one row that says how far the cited keys have been summed."""

    stamp = models.CharField(max_length=16)  # of the settings and versions that were used
    last_summed = models.BigIntegerField(default=0)  # citations' ids
    last_seen = models.BigIntegerField(default=0)  # ahead of it while a rebuild is summing

    def __str__(self) -> str:
        return str(self.last_summed)


class Recount(models.Model):
    """A ruling has changed since its citations of a key were summed."""

    key = models.CharField(max_length=120)
    base_key = models.CharField(max_length=120, db_index=True)
    citing_id = models.BigIntegerField()

    def __str__(self) -> str:
        return self.key
