from django.db import models

from citations.models.search_entry import SearchEntry
from halachot.models.halacha import Halacha


class HalachaEntry(SearchEntry):
    halacha = models.OneToOneField(Halacha, models.CASCADE, primary_key=True, related_name="search_entry")
    parties = models.TextField()  # its ruling's, when it was indexed

    def __str__(self) -> str:
        return str(self.halacha)
