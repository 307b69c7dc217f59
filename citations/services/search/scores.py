"""How well entries answer one search. Each is read and ranked once, however often the search asks about it."""

from collections.abc import Collection

from citations.models.search_entry import SearchEntry
from citations.search.ranking import Ranking, Relevance
from citations.search.terms import Indexed
from citations.services.plain_rows import plain_rows


class Scores:
    def __init__(self, entries: type[SearchEntry], ranking: Ranking) -> None:
        self.entries, self.query = entries, ranking.query
        self._ranking = ranking
        self._read: set[int] = set()
        self._relevance: dict[int, Relevance] = {}

    def of(self, ids: Collection[int]) -> dict[int, Relevance]:
        """Of those among them that hold the query's phrases."""
        unread = self.entries._default_manager.filter(pk__in=set(ids) - self._read)
        for pk, words, terms in plain_rows(unread.values_list("pk", "words", "terms")):
            if self.query.has_phrases_in(words):
                self._relevance[pk] = self._ranking.of(Indexed(words, terms))
        self._read.update(ids)
        return {pk: self._relevance[pk] for pk in ids if pk in self._relevance}
