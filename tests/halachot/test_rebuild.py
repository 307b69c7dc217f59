import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from citations.errors import InputError
from citations.models import ImportBatch
from citations.services.intake.batches import end_batch
from halachot.matching import linker
from halachot.models import Alert, Halacha, Link, RebuildRun, ReviewEvent
from halachot.services import corroboration
from halachot.services.rebuilding.runs import rebuild as run_rebuild
from tests.library import (
    CASE,
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    argued,
    contents,
    distinguishes,
    follows,
    fresh,
    overrules,
    rebuild,
    reports_overruling,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def halacha():
    add_precedent()
    return add_halacha()


def status(halacha):
    return fresh(halacha).review_status


def alerts():
    return sorted(Alert.objects.values_list("kind", flat=True))


def test_two_independent_adoptions_approve_and_log_their_evidence(halacha):
    sources = add_sources(3)
    sibling = add_halacha(OBJECTOR)
    report = rebuild()
    halacha = fresh(halacha)
    assert (halacha.review_status, halacha.reviewer) == ("approved", "corroborated (3 judicial citations ≥ 2)")
    assert halacha.reviewed_at
    assert status(sibling) == "pending_review"
    event = halacha.events.get(automatic=True)
    assert (event.run, event.snapshot["thresholds"]["min_cites"]) == (report.run, 2)
    assert [link["ruling"] for link in event.snapshot["links"]] == [source.pk for source in sources]
    assert ROOF in sources[0].text[slice(*event.snapshot["links"][0]["passage"])]
    assert (report.run.before["approved"], report.run.after["approved"]) == (0, 1)


def test_one_ruling_counts_once_however_often_it_cites(halacha):
    add_ruling('עמ"נ 80001-01-19', follows(), follows())
    add_ruling('עמ"נ 80001-01-19', follows(), "ההליך הסתיים.", date="1.9.2020")
    add_ruling('עמ"נ 80002-01-19', argued())
    rebuild()
    assert (status(halacha), fresh(halacha).assessment.sources) == ("pending_review", 1)
    assert sorted(halacha.links.values_list("reason", flat=True)) == [
        "adopts",
        "adopts",
        "same_source",
        "unread_raised",
    ]


def test_stages_of_one_litigation_are_one_source(halacha):
    add_ruling('עמ"נ 80001-01-19', follows())
    head = 'בקשת רשות ערעור על פסק דינו של בית המשפט המחוזי בחיפה בעמ"נ 80001-01-19'
    add_ruling('בר"ם 7500/20', follows(), "הבקשה נדחית.", head=head, date="1.1.2021")
    rebuild()
    assert fresh(halacha).assessment.sources == 1


def test_a_negative_blocks_its_own_halacha_and_no_sibling(halacha):
    sibling = add_halacha(OBJECTOR)
    add_sources(2)
    add_sources(2, OBJECTOR, first=3)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    assert (status(halacha), status(sibling)) == ("pending_review", "approved")


def test_a_negative_that_fits_no_single_halacha_holds_them_all(halacha):
    sibling, approved = add_halacha(OBJECTOR), add_halacha("כלל שלישי בדבר ריבית פיגורים", status="approved")
    add_sources(2)
    add_ruling('עע"ם 7600/20', f"אנו מבטלים את ההלכה שנקבעה ב{CITE}.")
    rebuild()
    assert [fresh(one).assessment.state for one in (halacha, sibling)] == ["uncertain", "uncertain"]
    assert (status(halacha), status(approved), alerts()) == ("pending_review", "approved", ["possibly_overruled"])


def test_a_negative_with_another_date_holds_and_never_demotes(halacha):
    add_sources(2)
    rebuild()
    add_ruling('עע"ם 7600/20', overrules(cite=f"{CITE} (9.9.2014)"))
    rebuild()
    assert (status(halacha), alerts()) == ("approved", ["possibly_overruled"])


def test_an_overruling_returns_an_approved_halacha_to_the_chair(halacha):
    add_sources(2)
    rebuild()
    add_ruling('עע"ם 7600/20', overrules())
    assert rebuild().totals["demoted"] == 1
    halacha = fresh(halacha)
    assert (halacha.review_status, halacha.reviewed_at) == ("pending_review", None)
    assert halacha.reviewer == "flagged: overruled by later citation"


def test_a_lower_forum_can_report_an_overruling_but_not_make_one():
    add_precedent()
    departed, reported = add_halacha(status="approved"), add_halacha(OBJECTOR, status="approved")
    add_ruling("ערר (חיפה) 9001/21", overrules())
    add_ruling("ערר (חיפה) 9002/21", reports_overruling('עע"ם 7600/20', OBJECTOR))
    rebuild()
    assert (status(departed), status(reported)) == ("approved", "pending_review")
    assert (departed.links.get().treatment, alerts()) == ("criticized", ["demoted", "negative"])


def test_a_full_reversal_demotes_and_takes_away_the_ruling_as_a_source(halacha):
    add_sources(2)
    below = add_halacha(ROOF, case='עמ"נ 80001-01-19', status="approved")
    head = 'ערעור על פסק דינו של בית המשפט המחוזי בחיפה בעמ"נ 80001-01-19'
    add_ruling('עע"ם 7600/20', "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=head, date="1.1.2021")
    rebuild()
    assert (status(below), fresh(below).assessment.reasons[0]["code"]) == ("pending_review", "reversed")
    assert (status(halacha), fresh(halacha).assessment.sources) == ("pending_review", 1)


def test_an_overruled_published_halacha_stays_and_raises_one_alert():
    add_precedent()
    halacha = add_halacha(status="published")
    add_ruling('עע"ם 7600/20', overrules(), overrules())
    rebuild()
    rebuild(full=True)
    assert (status(halacha), alerts()) == ("published", ["overruled"])


def test_an_overruling_of_nothing_known_is_an_alert_of_its_own():
    add_ruling('עע"ם 7600/20', "לפיכך אנו מבטלים את הלכת ברקוביץ.")
    rebuild()
    rebuild()
    assert (alerts(), Alert.objects.get().halacha) == (["no_target"], None)


def test_own_decisions_that_relied_on_an_overruled_halacha_are_listed(halacha):
    own = add_ruling("ערר (חיפה) 9001/21", follows(), own=True)
    add_ruling("ערר (חיפה) 9002/21", follows())
    add_ruling('עע"ם 7600/22', overrules(), date="1.1.2023")
    rebuild()
    assert [alert.citation.citing for alert in Alert.objects.filter(kind="reliance")] == [own]


def test_with_the_switch_off_links_and_alerts_are_built_and_no_status_changes(halacha, settings):
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = False
    approved = add_halacha(OBJECTOR, status="approved")
    add_sources(2)
    add_ruling('עע"ם 7600/20', overrules(OBJECTOR))
    assert corroboration.reconcile_approvals(halacha.ruling_id) == {"approved": 0, "demoted": 0, "disabled": True}
    assert (status(halacha), status(approved), Link.objects.count()) == ("pending_review", "approved", 3)
    assert alerts() == ["overruled"]
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = True
    rebuild()
    assert (status(halacha), status(approved)) == ("approved", "pending_review")


def test_raising_the_threshold_alerts_and_undoes_nothing(halacha, settings):
    add_sources(2)
    rebuild()
    settings.HALACHA_CORROBORATION_MIN_CITES = 3
    rebuild()
    assert (status(halacha), alerts()) == ("approved", ["basis_lost"])


@pytest.mark.parametrize(
    ("rule", "quote"),
    [(ROOF, ROOF.replace("הגג", "המרפסת")), (ROOF.replace("ישולם רק", "לא ישולם"), ROOF), (OBJECTOR, ROOF), (ROOF, "")],
)
def test_a_wording_that_is_not_the_rulings_waits(rule, quote):
    add_precedent()
    halacha = add_halacha(rule, quote)
    add_sources(2)
    rebuild()
    assert status(halacha) == "pending_review"


def test_a_placeholder_waits_until_its_text_arrives():
    halacha = add_halacha()
    add_sources(2)
    rebuild()
    assert fresh(halacha).assessment.reasons[0] == {"code": "no_text"}
    assert add_precedent() == halacha.ruling
    rebuild()
    assert (status(halacha), fresh(halacha).paragraph) == ("approved", "2")


def test_nothing_is_approved_from_half_a_batch(halacha):
    batch = ImportBatch.objects.create(actor_name="test")
    add_sources(2)
    rebuild()
    assert status(halacha) == "pending_review"
    end_batch(batch)
    rebuild()
    assert status(halacha) == "approved"


def test_a_second_run_changes_nothing_and_redoes_only_what_changed(halacha):
    add_sources(2)
    add_ruling('בר"ם 7002/14', OBJECTOR)
    add_halacha(OBJECTOR, case='בר"ם 7002/14')
    assert rebuild().totals["precedents"] == 2
    before = contents()
    assert rebuild().totals["precedents"] == 0
    assert corroboration.build_all() == {"precedents": 2, "citations": 2, "linked": 2, "approved": 0, "demoted": 0}
    assert contents() == before
    add_sources(1, first=3)
    assert rebuild().totals["precedents"] == 1


def test_a_dry_run_says_what_would_change_and_writes_nothing(halacha):
    add_sources(2)
    before = contents()
    report = rebuild(dry_run=True)
    assert [(change.halacha_id, change.new_status) for change in report.changes] == [(halacha.pk, "approved")]
    assert (contents(), RebuildRun.objects.count(), report.after["approved"]) == (before, 0, 1)
    assert corroboration.build_for_precedent(halacha.ruling_id) == {
        "citations": 2,
        "linked": 2,
        "approved": 1,
        "demoted": 0,
    }


def test_one_failing_precedent_is_reported_and_tried_again(halacha, monkeypatch):
    add_sources(2)
    add_ruling('בר"ם 7002/14', OBJECTOR)
    add_halacha(OBJECTOR, case='בר"ם 7002/14')
    real = linker.rules_joined_in
    with monkeypatch.context() as patch:
        patch.setattr(linker, "rules_joined_in", lambda rule, quote: real(rule, quote) if rule == ROOF else 1 / 0)
        report = run_rebuild(actor_name="test")
    assert status(halacha) == "approved"
    assert ["7002/14" in failure["ruling"] for failure in report.run.failures] == [True]
    assert rebuild().totals["precedents"] == 1


@pytest.fixture
def readings(monkeypatch):
    """The rules whose wording a rebuild reads in their ruling."""
    rules, real = [], linker.read_wording
    monkeypatch.setattr(linker, "read_wording", lambda text, rule, quote: rules.append(rule) or real(text, rule, quote))
    return rules


def test_a_wording_that_was_read_on_arrival_is_read_again_only_by_a_full_rebuild(halacha, readings):
    add_sources(2)
    rebuild()
    assert (status(halacha), readings) == ("approved", [])
    rebuild(full=True)
    assert readings == [ROOF]


@pytest.mark.parametrize("version", ["halachot.matching.VERSION", "halachot.services.rebuilding.stamps.READER_VERSION"])
def test_a_newer_version_reads_a_wording_again_once(halacha, readings, monkeypatch, version):
    monkeypatch.setattr(version, 999)
    for _ in range(2):
        corroboration.build_for_precedent(halacha.ruling_id)
    assert readings == [ROOF]


@pytest.mark.parametrize("changes", [{"supporting_quote": OBJECTOR}, {"quote_start": 0, "quote_end": 5}])
def test_a_wording_is_not_trusted_once_anything_of_it_has_changed(halacha, readings, changes):
    Halacha.objects.update(**changes)
    rebuild()
    assert readings == [ROOF]
    halacha = fresh(halacha)
    assert halacha.ruling.text[halacha.quote_start : halacha.quote_end] == halacha.supporting_quote


def test_an_unknown_precedent_is_an_error():
    with pytest.raises(InputError, match="No stored ruling"):
        corroboration.build_for_precedent(404)


def test_the_queries_of_a_rebuild_do_not_grow_with_the_citations(halacha):
    def queries():
        rebuild()
        with CaptureQueriesContext(connection) as captured:
            rebuild(full=True)
        return len(captured)

    add_sources(2)
    few = queries()
    add_sources(6, first=3)
    assert queries() == few


def test_the_database_refuses_to_change_or_delete_an_event(halacha):
    statements = ["UPDATE {} SET reason = 'x'", "DELETE FROM {}"]
    if connection.vendor == "sqlite":
        statements.append("REPLACE INTO {0} SELECT * FROM {0}")
    else:
        connection.check_constraints()
        statements.append("TRUNCATE {} CASCADE")
    for statement in statements:
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement.format(ReviewEvent._meta.db_table))
    assert halacha.events.count() == 1


def test_the_database_refuses_a_decision_with_no_reviewer(halacha):
    with pytest.raises(IntegrityError):
        Halacha.objects.update(review_status="approved")


def test_a_citation_of_the_same_number_in_another_court_is_no_source():
    add_precedent('ע"א 7001/14')
    halacha = add_halacha(case='ע"א 7001/14')
    for number in 1, 2:
        add_ruling(f'עמ"נ 8000{number}-01-19', follows(cite='ע"א (ת"א) 7001/14'), follows(cite=CASE))
    rebuild()
    assert not halacha.links.exists()
