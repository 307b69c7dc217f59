from datetime import date

import pytest

from citations.parsing import first_citation, split_key
from citations.resolution import Stored, resolve
from citations.terms import Level

LIBRARY = [
    Stored(1, "ערר(חיפה)|9001-21", "חיפה", Level.COMMITTEE, date(2021, 5, 5), "אורנית הוועדה המקומית תל שקמה"),
    Stored(2, "ערר(מרכז)|9001-21", "מרכז", Level.COMMITTEE, date(2021, 6, 6), "צבעוני הוועדה המקומית גני רותם"),
    Stored(3, "עא|7001-14", "", Level.SUPREME, date(2015, 3, 3), "ורדימון מדינת ישראל"),
    Stored(4, "עא|7001-14", "", Level.SUPREME, date(2015, 2, 2), "ורדימון מדינת ישראל", is_draft=True),
    Stored(5, "ברמ|7002-14", "", Level.SUPREME),
    Stored(6, "עמנ|80001-01-19", "חיפה", Level.DISTRICT, date(2020, 1, 1)),
    Stored(7, "ערר(מרכז)|9002-04-21", "מרכז", Level.COMMITTEE),
]


@pytest.mark.parametrize(
    ("citation", "resolution", "ids"),
    [
        ("ערר (חי') 9001/21", "resolved", [1]),
        ("ערר 9001/21", "ambiguous", [1, 2]),
        ("ערר 9001/21 (6.6.2021)", "resolved", [2]),
        ("ערר 9001/21 צבעוני נ' הוועדה המקומית", "resolved", [2]),
        ("ערר 9001/21 צבעוני נ' הוועדה המקומית (5.5.2021)", "other_date", [2]),
        ("ערר (חיפה) 9001/0321", "resolved", [1]),
        ("ערר (מרכז) 9002/21", "resolved", [7]),
        ("ערר (מרכז) 9002/0421", "resolved", [7]),
        ("ערר (מרכז) 9002/0521", "missing", []),
        ("ערר (ארנונה חיפה) 9001/21", "missing", []),
        ("ערר (דרום) 9001/21", "missing", []),
        ('ע"א 7001/14', "resolved", [3]),
        ("ע\"א 7001/14 וורדימון נ' מדינת ישראל", "resolved", [3]),
        ("ע\"א 7001/14 פלוני נ' מדינת ישראל", "resolved", [3]),
        ("ע\"א 7001/14 קשתות נ' מדינת ישראל", "other_details", [3]),
        ('ע"א 7001/14 (4.4.2016)', "other_date", [3]),
        ('ע"א (ת"א) 7001/14', "missing", []),
        ('בר"ם 7002/14 (4.4.2016)', "resolved", [5]),
        ("עמ\"נ (חי') 80001-01-19", "resolved", [6]),
        ('עמ"נ (ת"א) 80001-01-19', "other_details", [6]),
    ],
)
def test_a_citation_resolves_to_the_ruling_that_agrees_with_all_it_gives(citation, resolution, ids):
    cited = first_citation(citation)
    stored = [ruling for ruling in LIBRARY if split_key(ruling.key)[0] == split_key(cited.key)[0]]
    assert resolve(cited, stored) == (resolution, ids)
