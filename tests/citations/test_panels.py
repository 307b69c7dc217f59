"""Every name here is fictional."""

import pytest

from citations.parsing.panels import share_a_member


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("השופטת ר' אלון", "הנשיאה רות אלון; השופט מ' גפן", True),
        ("המשנה לנשיאה (בדימ') ד' ברוש", "השופט ד' ברוש", True),
        ('עו"ד נעמה שקד – יושבת ראש', "נעמה שקד, יו\"ר; אדר' בועז הדס", True),
        ("השופט א' שקד", "השופט ב' שקד", False),
        ("השופט א' שקד, סגן הנשיא", "השופט א' הדס, סגן הנשיא", False),
        ("", "", False),
    ],
)
def test_two_panels_share_a_member_by_surname_and_initial(first, second, shared):
    assert share_a_member(first, second) is shared
