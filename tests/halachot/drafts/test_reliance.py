import pytest

from halachot.services.drafts.reliance import reliance_on
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    follows,
    fresh,
    overrules,
    rebuild,
)

RELYING = [
    (f"המשיבה טוענת כי {ROOF}, ומפנה ל{CITE}.", "הדין עם המשיבה, ואנו מקבלים את טענתה."),
    (f"לפי הלכת צבעוני, {ROOF}. הלכה זו מחייבת אותנו.",),
    (f'בפס"ד צבעוני נקבע כי {ROOF}.',),
    (f'ב{CITE} נקבע כי {OBJECTOR}. בית המשפט הוסיף וקבע: "{ROOF}". כך ננהג גם כאן.',),
    (f"ב{CITE} נקבע כי {OBJECTOR}. עוד נקבע כי {ROOF}. אנו מאמצים את שתי הקביעות.",),
    (follows(OBJECTOR), "העורר מכר את דירתו.", f"כידוע, {ROOF}."),
]
NOT_RELYING = [(follows(OBJECTOR),), ("מר צבעוני העיד לפנינו.",), (f"כידוע, {ROOF}.",)]


@pytest.mark.django_db
def test_a_decision_is_listed_however_it_relied_on_the_fallen_rule():
    add_precedent()
    add_halacha(OBJECTOR, status="approved")
    roof = add_halacha(status="approved")
    own = [
        add_ruling(f"ערר (חי') {8100 + number}/19", *paragraphs, own=True, date="1.1.2020")
        for number, paragraphs in enumerate(RELYING + NOT_RELYING)
    ]
    add_ruling('בר"ם 7900/21', overrules(), date="1.1.2022")
    rebuild()
    relied, may_have_relied = reliance_on(fresh(roof))
    assert sorted(one.pk for one in relied + may_have_relied) == [one.pk for one in own[: len(RELYING)]]
