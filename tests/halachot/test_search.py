import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from citations.models import RulingEntry
from citations.search import terms
from citations.search.ranking import Ranking
from citations.services import planner
from citations.services.search import inverted_index, loose_matches, matches
from halachot.models import Halacha, HalachaEntry
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import undo
from halachot.services.intake.tables import import_rows
from halachot.services.rulings.editing import edit_details, withdraw_ruling
from halachot.services.search import results
from halachot.services.search.indexing import is_outdated
from halachot.services.search.results import Search, similar_halachot
from halachot.tables import Row
from tests.faults.conftest import only_postgresql
from tests.library import (
    CASE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    overrules,
    rebuild,
)

pytestmark = pytest.mark.django_db
PAGE = "/admin/search/"
FIRST = slice(0, 50)


def halachot(text, statuses=(), **filters):
    return Search(text, statuses, **filters).halachot(FIRST).ids


def rulings(text, **filters):
    return Search(text, **filters).rulings(FIRST).ids


def add_many(count, status="approved"):
    import_rows([Row(n, "", CASE, f"היטל השבחה {status} מספר {n}", "", status) for n in range(count)], "test")


@pytest.fixture
def roof():
    add_precedent()
    return add_halacha(status="approved")


@pytest.mark.parametrize("text", ["בהיטלי ההשבחה", '"זכויות בניה" גג', "צבעוני", "היתר צבעוני"])
def test_words_phrases_and_parties_find_the_halacha_and_its_ruling(roof, text):
    add_ruling('עע"ם 7002/15', "עניין אחר לגמרי.")
    assert (halachot(text), rulings(text)) == ([roof.pk], [roof.ruling_id])


@pytest.mark.parametrize("text", [CASE, "ברמ 7001-14", "בר״ם 7001/2014", "7001/14", "ברמ|7001-14", f'"{CASE}"'])
def test_a_citation_in_any_spelling_finds_its_ruling_and_then_those_that_cite_it(roof, text):
    [citing] = add_sources(1)
    add_halacha(case='עע"ם 7002/15')
    assert (halachot(text), rulings(text)) == ([roof.pk], [roof.ruling_id, citing.pk])


def test_words_narrow_a_citation(roof):
    objector = add_halacha(OBJECTOR)
    assert halachot(f"{CASE} מתנגד") == halachot("מתנגד 7001/14") == [objector.pk]


def test_a_quoted_number_is_text_even_when_a_docket_has_it(roof):
    plan = add_halacha("תכנית 7001/14 אינה פוגעת", case='עע"ם 7002/15')
    assert halachot('תכנית "7001/14"') == [plan.pk]


def test_a_phrase_is_found_at_the_end_of_a_very_long_ruling():
    ruling = add_ruling(CASE, "מרפסת אחת מקורה. " * 6000, "מרפסת מקורה.")
    assert (rulings('"מרפסת מקורה"'), rulings('"מקורה אחת"')) == ([ruling.pk], [])


@pytest.mark.parametrize("text", ["*", "%", '""', "' OR x=x --", "\\"])
def test_query_syntax_is_only_text(roof, text):
    assert halachot(text) == rulings(text) == []


@pytest.mark.parametrize("text", ["היטל OR מתנגד", "NEAR(היטל)", "terms:היטל"])
def test_an_operator_is_one_more_word_that_the_halacha_lacks(roof, text):
    assert halachot(text) == Search(text).loose_halachot.ids


def test_signs_round_a_word_mean_nothing(roof):
    assert halachot('-היטל* & !(השבחה) "') == [roof.pk]


def test_of_equal_matches_what_may_be_relied_on_comes_first_and_the_rejected_last(roof):
    rejected = add_halacha("היטל השבחה נדחה", status="rejected")
    pending = add_halacha(f"{ROOF} ממש")
    assert Search("היטל השבחה").halachot(FIRST).ids == [roof.pk]
    assert halachot("היטל השבחה") == [roof.pk, pending.pk, rejected.pk]


def test_words_side_by_side_in_the_rule_rank_first():
    together = add_halacha("שימוש חורג טעון פרסום", "")
    apart = add_halacha("שימוש בקרקע שאינו חורג מותר", "")
    in_quote = add_halacha("כלל אחר", "השימוש בקרקע אינו חורג")
    assert halachot("שימוש חורג") == [together.pk, apart.pk, in_quote.pk]


@pytest.mark.parametrize(("many", "many_rulings"), [(9, 9), (1, 9), (9, 1), (1, 1)])
def test_each_filter_narrows(roof, chair, monkeypatch, many, many_rulings):
    monkeypatch.setattr(matches, "MANY", many)
    monkeypatch.setattr(results, "MANY_RULINGS", many_rulings)
    add_halacha(case='עמ"נ 7002-01-19')
    edit_details(roof.ruling_id, {"area": "betterment_levy"}, chair)
    decide(roof, "edit", chair, draft=Rewording(ROOF, ROOF, tags=["מועד המימוש"]))
    right = {"level": 4, "area": "betterment_levy", "tag": "מועד המימוש", "from_year": 2015, "to_year": 2015}
    wrong = {"level": 0, "area": "licensing", "tag": "מועד", "from_year": 2016, "to_year": 2014}
    assert halachot("היטל", **right) == halachot("", **right) == halachot(CASE, **right) == [roof.pk]
    assert (halachot("היטל", level=4), rulings("היטל", level=4)) == ([roof.pk], [roof.ruling_id])
    for name, value in wrong.items():
        assert halachot("היטל", **right | {name: value}) == halachot(CASE, **right | {name: value}) == []


@pytest.mark.parametrize("text", ["היטל", '"היטל השבחה"', ""])
@pytest.mark.parametrize("many", [4, matches.MANY])
def test_pages_hold_every_match_once(monkeypatch, text, many):
    monkeypatch.setattr(matches, "WINDOW", 4)
    monkeypatch.setattr(matches, "PHRASE_WINDOW", 4)
    monkeypatch.setattr(matches, "MANY", many)
    add_many(6)
    add_many(5, "pending_review")
    pages = [Search(text, ()).halachot(slice(start, start + 3)) for start in range(0, 12, 3)]
    assert sorted(pk for page in pages for pk in page.ids) == sorted(Halacha.objects.values_list("pk", flat=True))
    assert [(page.count, page.has_more) for page in pages] == [(4, True), (8, True), (11, False), (11, False)]


@pytest.mark.parametrize("text", ["היטל", "גג מתנגד", '"היטל השבחה"', '"השבחה היטל"', "היטל השבחה בשבת", "צבעוני"])
@pytest.mark.parametrize("statuses", [(), ("pending_review",), ("published", "rejected")])
def test_a_common_word_finds_what_it_would_if_it_were_rare(monkeypatch, chair, roof, text, statuses):
    for status in "published", "rejected", "pending_review":
        add_halacha(f"היטל השבחה {status}", OBJECTOR, status=status)
    decide(add_halacha("כלל אחר", ROOF), "defer", chair)
    add_halacha(OBJECTOR, case="עע\"ם 7002/15 צבעוני נ' זמורה")  # its ruling has no date
    monkeypatch.setattr(loose_matches, "COMMON", 1)
    as_rare = sorted(halachot(text, statuses)), sorted(rulings(text))
    monkeypatch.setattr(matches, "MANY", 1)
    assert (sorted(halachot(text, statuses)), sorted(rulings(text))) == as_rare
    assert as_rare != ([], []) or text == '"השבחה היטל"'


def test_words_among_the_parties_of_very_many_rulings_name_none_of_them(monkeypatch, roof):
    add_ruling('עע"ם 7002/15', "עניין אחר לגמרי.")
    monkeypatch.setattr(results, "MOST_NAMESAKES", 2)
    assert (Search("צבעוני").rulings_called(3), Search("הוועדה המקומית").rulings_called(3)) == ([roof.ruling_id], [])
    assert len(rulings("הוועדה המקומית")) == 2


def test_a_withdrawn_rulings_halachot_are_found_only_among_the_rejected(roof, chair):
    withdraw_ruling(roof.ruling_id, "יובא בטעות", chair)
    assert (halachot("היטל", ("approved", "pending_review")), halachot("היטל", ("rejected",))) == ([], [roof.pk])


def test_each_entry_is_ranked_once(monkeypatch, roof):
    loose = add_halacha("היטל השבחה אינו מס")
    scored, score = [], Ranking.of
    monkeypatch.setattr(Ranking, "of", lambda ranking, entry: scored.append(entry) or score(ranking, entry))
    assert halachot("היטל השבחה גג") == [roof.pk, loose.pk]
    assert len(scored) == 2


@only_postgresql
def test_a_search_leaves_the_planner_as_it_was(roof):
    assert halachot("היטל") == [roof.pk]
    with connection.cursor() as cursor:
        cursor.execute("SHOW enable_seqscan")
        assert cursor.fetchone() == ("on",)


@only_postgresql
def test_a_rebuild_leaves_fresh_statistics_and_a_sorted_index(monkeypatch, roof):
    monkeypatch.setattr(planner, "FEWEST_CHANGES", 0)
    monkeypatch.setattr(planner, "LEAST_SHARE", 0)
    add_many(6)
    rebuild()
    table = HalachaEntry._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT reltuples, gin_clean_pending_list(%s) FROM pg_class WHERE relname = %s", [f"{table}_gin", table]
        )
        assert cursor.fetchone() == (7, 0)


def test_the_index_follows_an_edit_and_its_undoing(roof, chair):
    event = decide(roof, "edit", chair, draft=Rewording(OBJECTOR, OBJECTOR))
    assert (halachot("מתנגד"), halachot("היטל")) == ([roof.pk], [])
    undo(event.pk, chair)
    assert (halachot("מתנגד"), halachot("היטל")) == ([], [roof.pk])


def test_the_index_follows_a_reworded_row():
    add_halacha(external_id="a")
    reworded = add_halacha(OBJECTOR, external_id="a")
    assert (halachot("מתנגד"), halachot("היטל")) == ([reworded.pk], [])


def test_the_index_follows_the_parties(chair):
    halacha = add_halacha(case=f"{CASE} צבעוני זמנית נ' הוועדה")
    assert (halachot("זמנית"), rulings("זמנית")) == ([halacha.pk], [halacha.ruling_id])
    add_precedent()
    rebuild()
    assert (halachot("רותם"), rulings("מתנגד")) == ([halacha.pk], [halacha.ruling_id])
    edit_details(halacha.ruling_id, {"parties": "ברקוביץ נ' הוועדה"}, chair)
    assert (halachot("ברקוביץ"), rulings("ברקוביץ מתנגד")) == ([halacha.pk], [halacha.ruling_id])


def test_what_is_rolled_back_or_deleted_leaves_no_terms(roof):
    with transaction.atomic():
        add_halacha(OBJECTOR)
        transaction.set_rollback(True)
    HalachaEntry.objects.all().delete()
    assert inverted_index.holders(HalachaEntry, [{terms.code("מתנגד"), terms.code("הטל")}]) == []


def test_a_rebuild_indexes_again_after_the_normaliser_changes(roof, monkeypatch):
    for entries in (RulingEntry, HalachaEntry):
        entries.objects.update(terms="old")
    monkeypatch.setattr(terms, "VERSION", "newer")
    rebuild(dry_run=True)
    assert is_outdated()
    rebuild()
    assert (is_outdated(), halachot("היטל"), rulings("היטל")) == (False, [roof.pk], [roof.ruling_id])


def test_the_whole_index_can_be_made_again(roof):
    RulingEntry.objects.all().delete()
    HalachaEntry.objects.all().delete()
    call_command("rebuild_search_index")
    assert (halachot("היטל"), rulings("היטל")) == ([roof.pk], [roof.ruling_id])


def test_similar_halachot_are_found_across_rulings(roof):
    add_halacha(OBJECTOR)
    rule = "היטל השבחה על זכויות בנייה בגג ישולם במועד הוצאת ההיתר"
    alike = add_halacha(rule, case='עע"ם 7002/15')
    assert similar_halachot(roof) == {alike.pk: rule}


def test_a_pinpoint_stands_before_the_date(roof):
    cited = [roof.ruling.citation_at(at).removeprefix(str(roof.ruling)) for at in ("", "2", "יב", "2-3", "עמ' 5")]
    assert cited == [f"{at} (3.3.2015)" for at in ("", ", פסקה 2", ", פסקה יב", ", פסקאות 2-3", ", עמ' 5")]


class TestPage:
    @pytest.fixture(autouse=True)
    def in_english(self, client, auditor):
        client.force_login(auditor, "django.contrib.auth.backends.ModelBackend")
        client.cookies["django_language"] = "en"

    def test_it_highlights_and_keeps_markup_as_text(self, client):
        add_halacha("בהיטלי <script>x</script>", status="approved")
        html = client.get(PAGE, {"q": "היטל <script>"}).text
        assert "<mark>בהיטלי</mark> &lt;<mark>script</mark>&gt;" in html
        assert "<script>" not in html

    @pytest.mark.parametrize(("treats", "mark"), [(overrules, "Overruled"), (distinguishes, "Negative")])
    def test_a_negative_treatment_shows_in_both_lists(self, client, treats, mark):
        add_precedent()
        add_halacha(status="published")
        add_ruling('עע"ם 7002/19', treats())
        rebuild()
        assert f">{mark}<" in client.get(PAGE, {"q": "היטל"}).text
        assert "Has a" in client.get(PAGE, {"q": "היטל", "tab": "rulings"}).text

    def test_it_shows_pending_halachot_and_marks_them(self, client):
        add_halacha()
        assert "may not be relied on" in client.get(PAGE, {"q": "היטל"}).text
        narrowed = client.get(PAGE, {"q": "היטל", "status": "reliable"}).text
        assert "Show them too" in narrowed
        assert "may not be relied on" not in narrowed

    def test_words_that_only_a_ruling_holds_show_the_ruling(self, client, roof):
        assert "<mark>מתנגד</mark> אינו רשאי" in client.get(PAGE, {"q": "מתנגד"}).text

    @pytest.mark.parametrize("query", [{"q": "א" * 501}, {"q": "\0"}, {"from_year": "0"}, {"status": "x"}])
    def test_bad_input_gets_a_message(self, client, query):
        assert 'role="alert"' in client.get(PAGE, query).text

    @pytest.mark.parametrize("number", ["0", "-1", "x", "99999", "9" * 30])
    def test_any_page_number_gives_a_page(self, client, roof, number):
        assert client.get(PAGE, {"q": "היטל", "p": number}).status_code == 200

    def test_queries_do_not_grow_with_the_results(self, client, roof):
        counts = []
        for more in (0, 10):
            add_many(more)
            with CaptureQueriesContext(connection) as queries:
                client.get(PAGE, {"q": "היטל"})
            counts.append(len(queries))
        assert counts[1] <= counts[0]

    @pytest.mark.parametrize("address", [PAGE, f"{PAGE}export/?format=csv", "/admin/export/?format=csv"])
    def test_it_needs_a_role(self, client, auditor, address):
        auditor.groups.clear()
        assert client.get(address).status_code == 403
