import pytest

from citations.errors import InputError
from citations.models import CaseLaw
from citations.services.missing import worklist
from halachot.models import Assessment
from halachot.services.desk import scope
from tests import library as lib
from tests.halachot.workbench.pages import QUEUE, text

LEAVE = "רשות ערעור בגלגול שלישי תינתן רק במקרים חריגים המעוררים שאלה עקרונית"
OTHER = 'בר"ם 7002/14'


def listed(desk, **query):
    return desk.get(QUEUE, query).context["halachot"]


def counts(desk):
    return {name: count for name, _, count, _ in desk.get(QUEUE).context["tabs"]}


def test_boilerplate_of_a_planning_ruling_is_one_tab_away_once_she_has_chosen(desk, halacha):
    CaseLaw.objects.update(area="betterment_levy")
    boilerplate = lib.add_halacha(LEAVE)
    assert listed(desk) == [halacha, boilerplate]
    desk.post("/admin/scope/", {"subject": ["betterment_levy"]})
    assert (listed(desk), listed(desk, tab="outside")) == ([halacha], [boilerplate])
    assert (counts(desk)["pending"], counts(desk)["outside"], counts(desk)["all"]) == (1, 1, 2)
    assert "גלגול" in text(desk.get("/admin/search/", {"q": "גלגול שלישי"}))
    desk.post("/admin/scope/", {})
    assert listed(desk) == [halacha, boilerplate]


def test_a_later_halacha_is_placed_by_the_scope_and_a_decided_one_is_in_its_own_tab(desk, halacha, chair):
    scope.choose(["licensing"], chair)
    later = lib.add_halacha(LEAVE)
    assert listed(desk, tab="outside") == [halacha, later]
    lib.decide(later, "approve", chair)
    assert (listed(desk, tab="outside"), listed(desk, tab="approved")) == ([halacha], [later])


def test_the_scope_hides_no_demoted_halacha_and_no_alert(desk, chair):
    lib.add_precedent()
    demoted = lib.add_halacha(status="approved")
    scope.choose(["criminal"], chair)
    lib.add_ruling('בר"ם 7500/19', lib.overrules())
    lib.rebuild()
    assert listed(desk) == [demoted]
    assert "Overruled, and returned to review" in desk.get("/admin/").text


def test_an_unknown_subject_is_refused(chair):
    with pytest.raises(InputError):
        scope.choose(["astronomy"], chair)


def test_what_her_committee_cites_comes_before_what_is_much_cited(desk, halacha):
    lib.add_precedent(OTHER, parties=("שקדיה", "עיריית נוף אלון"))
    hers = lib.add_halacha(lib.OBJECTOR, case=OTHER)
    lib.add_sources(1)
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    lib.rebuild()
    assert listed(desk) == [halacha, hers]
    lib.add_ruling("ערר 9001/20", lib.follows(lib.OBJECTOR, OTHER), own=True, court=lib.COMMITTEE)
    lib.rebuild()
    assert listed(desk) == [hers, halacha]


def test_a_family_is_worth_its_members_and_a_second_rebuild_adds_nothing(desk, halacha):
    for case in (OTHER, 'בר"ם 7003/14'):
        lib.add_precedent(case)
        lib.add_halacha(lib.OBJECTOR, case=case)
    lib.rebuild()
    needs = list(Assessment.objects.order_by("pk").values_list("need"))
    assert [one.rule_statement for one in listed(desk)] == [lib.OBJECTOR, lib.ROOF]
    lib.rebuild(full=True)
    assert list(Assessment.objects.order_by("pk").values_list("need")) == needs


def test_one_doubt_is_one_item_until_its_first_halacha_is_decided(desk, halacha, chair):
    second = lib.add_halacha(lib.OBJECTOR)
    lib.add_ruling('בר"ם 7500/19', f"ההלכה שנקבעה ב{lib.CITE} בטלה בזאת.")
    lib.rebuild()
    assert (listed(desk), counts(desk)["pending"]) == ([halacha], 1)
    assert listed(desk, q="7001/14") == [halacha, second]
    lib.decide(halacha, "reject", chair, reason="לא")
    assert (listed(desk), counts(desk)["pending"]) == ([second], 1)


def test_missing_rulings_are_ranked_by_what_they_are_cited_for(chair):
    for number in range(2):
        lib.add_ruling(f'עמ"נ 8000{number}-01-19', lib.follows(LEAVE, 'רע"א 7900/10'))
    lib.add_ruling('עמ"נ 80005-01-19', lib.follows(lib.ROOF, 'בר"ם 7901/10'))
    assert [(row.citing, row.in_scope) for row in worklist(0, 5)] == [(2, 0), (1, 0)]
    scope.choose(["betterment_levy"], chair)
    assert [(row.citing, row.in_scope) for row in worklist(0, 5)] == [(1, 1), (2, 0)]
