"""Finds cited keys by the words of their names, without reading them all."""

from collections.abc import Collection

from django.db.models import QuerySet

from citations.models import CaseName, CitedKey
from halachot.cases.names import telling_words


def index_names(records: Collection[CitedKey]) -> None:
    """Call in the transaction that saves them. Names seldom change, so only the difference is written."""
    due = {(word, record.key) for record in records for word in telling_words(record.name_words.split())}
    rows = CaseName.objects.filter(cited__in=[record.key for record in records]).values_list("word", "cited", "pk")
    stored = {(word, key): pk for word, key, pk in rows}
    CaseName.objects.filter(pk__in=[stored[name] for name in stored.keys() - due]).delete()
    CaseName.objects.bulk_create(CaseName(word=word, cited_id=key) for word, key in sorted(due - stored.keys()))


def bearing(words: Collection[str]) -> QuerySet[CitedKey]:
    """The keys whose names hold all these folded words."""
    records = CitedKey.objects.all()
    for word in sorted(telling_words(words)):
        records = records.filter(key__in=CaseName.objects.filter(word=word).values("cited"))
    for word in words:
        records = records.filter(name_words__contains=f" {word} ")
    return records
