"""A committee's decision is found by either spelling of its docket."""

import pytest

from citations.admin.search import rulings_matching
from citations.models import MissingRuling
from citations.services.rulings.naming import rulings_named
from citations.services.search.sought_docket import as_committee_number, sought_docket
from tests.library import add_ruling

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("stored", ["ערר גר/9469-74/0925", "ערר 9470/25"])
@pytest.mark.parametrize("typed", ["ערר 9470/25", "ערר (חיפה) גר/9470/0925", "9470/25", "גר/9470/0925"])
def test_search_and_commands_find_it(stored, typed):
    ruling = add_ruling(stored)
    sought = sought_docket(typed)
    assert (sought.rulings, sought.rest.strip()) == ([ruling.pk], "")
    assert [row["ruling"] for row in rulings_matching(typed)] == [ruling.pk]
    assert not typed.startswith("ערר") or rulings_named(typed) == [ruling]


@pytest.mark.parametrize("typed", ["9470-25", "9470-09-25"])
def test_the_missing_list_finds_it(typed):
    for key in "ערר(חיפה)|9470-09-25", "ערר|9470-25", "ערר|19470-25", "עא|9470-25":
        MissingRuling.objects.create(key=key)
    found = MissingRuling.objects.filter(as_committee_number(typed, "key"))
    assert {row.key for row in found} == {"ערר(חיפה)|9470-09-25", "ערר|9470-25"}
