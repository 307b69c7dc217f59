"""One report for all the spellings of a case, and the same whether it is summed at once or bit by bit."""

import pytest

from citations.models import CitedKey, Recount
from citations.services.locking import library_lock
from citations.services.rulings.journal import Journal
from citations.services.rulings.removal import take_out
from halachot.services.cases import tallies
from halachot.services.cases.records import report_record
from tests import library as lib
from tests.halachot.cases.conftest import flag, report

PARTIES = "צבעוני נ' הוועדה המקומית גני רותם"


def cite_each(*dockets, parties=PARTIES, first=0):
    for number, docket in enumerate(dockets, first):
        lib.add_ruling(f'עמ"נ 700{number}-01-19', lib.follows(cite=f"{docket} {parties}"))


def whole():
    return report_record(report(), slice(0, 100))


@pytest.mark.parametrize(
    "spellings",
    [("ערר (חיפה) 9069/25", "ערר (חיפה) 9069/0925", "ערר 9069/25"), ('ר"ע 7001/84', 'רע"א 7001/84', 'ע"א 7001/84')],
)
def test_all_the_spellings_of_a_case_have_one_report(spellings):
    cite_each(*spellings)
    lib.rebuild()
    assert len({report(spelling).case.key for spelling in spellings}) == 1
    assert [report(spelling).counts["citing"] for spelling in spellings] == [3, 3, 3]


def test_one_number_with_other_parties_under_another_type_is_another_case():
    cite_each('ע"א 701/84')
    lib.add_ruling('בג"ץ 9001/20', lib.overrules(cite="בג\"ץ 701/84 ערמוני נ' עיריית כפר אלה"))
    lib.rebuild()
    assert (flag('ע"א 701/84')[0], flag('בג"ץ 701/84')[0]) == ("unknown", "overruled")


def test_a_negative_that_gives_no_district_is_doubt_on_each_district_with_that_number():
    cite_each("ערר (חיפה) 100/18", "ערר (מרכז) 100/18")
    lib.add_ruling('בר"ם 9001/20', lib.overrules(cite=f"ערר 100/18 {PARTIES}"))
    lib.rebuild()
    assert (flag("ערר (חיפה) 100/18")[0], flag("ערר (מרכז) 100/18")[0]) == ("doubted", "doubted")
    assert report("ערר (חיפה) 100/18").counts["followed"] == 1


def test_joined_dockets_and_several_decisions_are_one_case():
    judgment = lib.add_precedent(f'{lib.CASE}\nבר"ם 7002/14')
    interim = lib.add_ruling(lib.CASE, "הבקשה לעיכוב ביצוע נדחית.", date="1.1.2015", parties=("צבעוני", "הוועדה"))
    cite_each(lib.CASE, 'בר"ם 7002/14')
    lib.rebuild()
    assert report('בר"ם 7002/14').counts["citing"] == report().counts["citing"] == 2
    assert report('בר"ם 7002/14').case.rulings == report().case.rulings == [interim, judgment]


def test_rules_and_years_count_rulings_and_negatives_come_first():
    lib.add_ruling('עמ"נ 7001-01-19', lib.follows(), "ונוסיף.", lib.follows(), date="1.1.2019")
    lib.add_ruling('עמ"נ 7002-01-19', lib.follows(), lib.follows(lib.OBJECTOR), date="1.1.2021")
    lib.add_ruling('עמ"נ 7003-01-16', lib.distinguishes(), date="1.1.2017")
    record = whole()
    assert [(lib.ROOF in rule["wording"], rule["rulings"]) for rule in record["rules"]] == [(True, 2), (False, 1)]
    assert [tuple(year.values()) for year in record["years"]] == [(2017, 1, 0, 0), (2019, 0, 1, 0), (2021, 0, 1, 0)]
    assert [passage["citing"][-10:-6] for passage in record["passages"]][:2] == ["7003", "7002"]


def test_a_stored_tally_gives_what_reading_afresh_gives(monkeypatch):
    monkeypatch.setattr(tallies, "MOST_READ_AFRESH", 2)
    sources = lib.add_sources(4)
    lib.rebuild()
    assert len(CitedKey.objects.get().tally["uses"]) == 4
    lib.add_sources(2, lib.OBJECTOR, first=7)
    with library_lock():
        take_out(sources[0], Journal())
    before_rebuild = whole()
    assert before_rebuild["rulings_count"]["citing"] == 5
    lib.rebuild()
    assert whole() == before_rebuild
    assert (CitedKey.objects.get().citing, Recount.objects.count()) == (5, 0)
    lib.rebuild(full=True)
    assert whole() == before_rebuild


def test_a_rebuild_with_nothing_new_sums_nothing(django_assert_num_queries):
    lib.add_sources(2)
    lib.rebuild()
    with django_assert_num_queries(3):
        tallies.refresh_tallies()


def test_a_key_that_nothing_cites_any_more_is_forgotten():
    [source] = lib.add_sources(1)
    lib.rebuild()
    with library_lock():
        take_out(source, Journal())
    lib.rebuild()
    assert not CitedKey.objects.exists()


def test_passages_read_one_at_a_time_are_those_of_the_whole_report():
    lib.add_sources(2)
    for number in range(2):
        lib.add_ruling(f'עמ"נ 600{number}-01-20', lib.distinguishes())
    one_by_one = [report_record(report(), slice(at, at + 1))["passages"] for at in range(5)]
    assert [[one["treatment"] for one in page] for page in one_by_one] == [
        *[["distinguished"]] * 2,
        *[["followed"]] * 2,
        [],
    ]
    assert [page[0] for page in one_by_one[:4]] == whole()["passages"]
    assert whole()["passages_count"] == 4
