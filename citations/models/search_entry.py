from django.db import models

from citations.models.ruling import CaseLaw


class SearchEntry(models.Model):
    """A record as search reads it; see `citations.search.terms`. It is derived, and can always be made again.

    Each engine keeps an inverted index on `terms`, which `citations.services.search.inverted_index` describes.
    """

    version = models.CharField(max_length=12, db_index=True)
    words = models.TextField()
    terms = models.TextField()

    class Meta:
        abstract = True


class RulingEntry(SearchEntry):
    ruling = models.OneToOneField(CaseLaw, models.CASCADE, primary_key=True, related_name="search_entry")

    def __str__(self) -> str:
        return str(self.ruling)
