"""Fictional rulings that restate the rule of `tests.library`."""

from collections import defaultdict

from halachot.models import Halacha
from tests.library import CITE, ROOF, add_halacha, add_ruling, follows


def add_restatement(number, rule=ROOF, cite=CITE, status="", year=None):
    docket = f'עמ"נ {81000 + number}-01-17'
    add_ruling(docket, follows(rule, cite) if cite else f"הכלל הוא כי {rule}.", date=f"1.6.{year or 2017 + number % 3}")
    return add_halacha(rule, case=docket, status=status)


def families():
    """Each as its rulings' keys, so that two libraries can be compared."""
    found = defaultdict(list)
    for pk, family, key in Halacha.objects.values_list("pk", "assessment__family", "ruling__key"):
        found[family or pk].append(key)
    return sorted(map(sorted, found.values()))


def sizes():
    return sorted(map(len, families()))
