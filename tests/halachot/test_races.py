"""Each race is held open at its worst moment: after the evidence is read and before the status is written."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from halachot.services.card import corrections, decisions
from halachot.services.card.versions import StaleCard, version_of
from halachot.services.evidence import settling
from tests.library import add_halacha, add_precedent, add_ruling, add_sources, decide, distinguishes, fresh, rebuild

pytestmark = pytest.mark.django_db(transaction=True)
HEAD_START = 0.5  # seconds in which an action that the lock failed to stop would finish


def race(monkeypatch, module, paused, first, second):
    """Runs `second` while `first` stands inside `paused`. Returns both results, and whether `second` had to wait."""
    inside, finished = threading.Event(), threading.Event()
    real, overtaken = getattr(module, paused), []

    def pausing(*args, **kwargs):
        if not inside.is_set():
            inside.set()
            overtaken.append(finished.wait(HEAD_START))
        return real(*args, **kwargs)

    def run(action):
        try:
            return action()
        except StaleCard as refusal:
            return refusal
        finally:
            finished.set()
            connection.close()

    monkeypatch.setattr(module, paused, pausing)
    with ThreadPoolExecutor(2) as pool:
        leading = pool.submit(run, first)
        assert inside.wait(30)
        following = pool.submit(run, second)
        return leading.result(), following.result(), overtaken == [False]


@pytest.fixture
def halacha(settings):
    """Corroborated and linked, but not yet approved."""
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = False
    rebuild()
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = True
    return halacha


def test_a_rejection_during_a_rebuild_is_refused_and_never_overwritten(halacha, chair, monkeypatch):
    version = version_of(halacha.pk)

    def reject():
        return decisions.decide(halacha.pk, "reject", chair, version, reason="שגוי")

    _, answer, waited = race(monkeypatch, settling, "snapshots", rebuild, reject)
    assert (waited, type(answer), fresh(halacha).review_status) == (True, StaleCard, "approved")


def test_a_rebuild_during_a_rejection_leaves_it_alone(halacha, chair, monkeypatch):
    _, report, waited = race(monkeypatch, decisions, "_move", lambda: decide(halacha, "reject", chair), rebuild)
    assert (waited, report.totals["approved"], fresh(halacha).review_status) == (True, 0, "rejected")


def test_a_rebuild_during_a_correction_sees_the_negative(halacha, chair, monkeypatch):
    link, version = halacha.links.first(), version_of(halacha.pk)

    def correct():
        corrections.correct_treatment(link.pk, "criticized", chair, version)

    _, _, waited = race(monkeypatch, corrections, "snapshots", correct, rebuild)
    assert (waited, fresh(halacha).review_status) == (True, "pending_review")


def test_a_negative_imported_during_a_rebuild_is_not_lost(halacha, monkeypatch):
    race(monkeypatch, settling, "snapshots", rebuild, lambda: add_ruling('עמ"נ 80009-01-19', distinguishes()))
    rebuild()
    assert list(halacha.alerts.values_list("kind", flat=True)) == ["negative"]


def test_two_rebuilds_approve_once(halacha, monkeypatch):
    first, second, _ = race(monkeypatch, settling, "snapshots", rebuild, rebuild)
    assert (first.totals["approved"], second.totals["approved"], halacha.events.count()) == (1, 0, 2)


def test_of_two_reviewers_on_one_card_the_second_is_told(halacha, chair, monkeypatch):
    version = version_of(halacha.pk)

    def deciding(action):
        return lambda: decisions.decide(halacha.pk, action, chair, version, reason="סיבה")

    _, answer, _ = race(monkeypatch, decisions, "_move", deciding("reject"), deciding("approve"))
    assert (type(answer), fresh(halacha).review_status) == (StaleCard, "rejected")
