"""Merging two rulings, withdrawing one, and taking either back."""

import pytest
from django.apps import apps
from django.urls import reverse

from citations.analysis import File
from citations.errors import InputError
from citations.models import CaseHistory, CaseLaw, Citation, Docket, Original
from citations.services.intake.importing import import_files
from citations.services.rulings.duplicates import likely_duplicates
from halachot.models import Halacha, Link
from halachot.services.audit.replay import verify
from halachot.services.card import corrections
from halachot.services.card.undo import undo
from halachot.services.card.versions import version_of
from halachot.services.cases.corrections import correct_citation
from halachot.services.exports.rows import export
from halachot.services.rulings import relations
from halachot.services.rulings.editing import decide_edit, edit_details, merge_rulings, take_back, withdraw_ruling
from halachot.services.rulings.stages import add_stage
from tests import library as lib
from tests.library import CASE, OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, add_sources, fresh, rebuild

pytestmark = pytest.mark.django_db


def add_copy(ruling, old="לפנינו", new="בפנינו"):
    """A second ruling from nearly the same text, as the first release would have stored it."""
    [receipt] = import_files([File("copy.txt", ruling.text.replace(old, new).encode())], answer="different")
    if receipt.error:
        raise receipt.error
    receipt.ruling.distinct_from.clear()
    return receipt.ruling


def graph():
    tables = [
        CaseLaw.objects.values_list("pk", "key", "date", "is_own", "litigation", "is_unsettled", "corrected"),
        Docket.objects.values_list("ruling", "key"),
        Original.objects.values_list("pk", "ruling"),
        Citation.objects.values_list("pk", "citing", "start", "retired", "key", "target", "candidates__ruling"),
        CaseHistory.objects.values_list("pk", "earlier", "corrected"),
        Halacha.objects.values_list("pk", "ruling", "review_status", "reviewer", "reviewed_at", "automatic", "hold"),
        Link.objects.values_list("halacha", "citation", "effect", "correction", "corrected_at"),
    ]
    return [sorted(map(str, rows)) for rows in tables]


def is_accounted_for():
    return not any(faults for _, faults in verify())


def test_every_relation_to_a_ruling_is_accounted_for():
    pointing = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in [*model._meta.fields, *model._meta.many_to_many]
        if field.related_model is CaseLaw
    }
    listed = [*relations.MOVED, *relations.HANDLED, *relations.STAYING]
    assert sorted(pointing) == sorted(listed), "Say in services/rulings/relations.py what a merge does with each."


def test_a_merge_gives_the_first_copy_its_sources_back_and_takes_the_seconds_halachot(staff):
    kept, halacha = add_precedent(), add_halacha()
    copy = add_copy(kept)
    other = add_halacha(OBJECTOR, quote="בפנינו הליך בענייני תכנון")
    add_sources(2)
    rebuild()
    assert (fresh(halacha).assessment.sources, other.ruling, likely_duplicates()) == (0, copy, [(kept, copy)])

    assert merge_rulings(copy.pk, kept.pk, staff).state == "applied"

    assert (fresh(halacha).review_status, fresh(other).ruling) == ("approved", kept)
    assert (kept.originals.count(), likely_duplicates()) == (2, [])
    assert other.events.latest("pk").action == "merge"
    assert lib.add_text(copy.text + "\n") == kept
    assert is_accounted_for()


def test_taking_a_merge_back_restores_both_rulings(staff, chair):
    kept = add_precedent()
    copy = add_copy(kept)
    add_halacha(quote="בפנינו הליך בענייני תכנון")
    edit_details(copy.pk, {"date": "2015-03-04", "is_own": True}, staff)
    add_stage('דנ"מ 7900/16', CaseLaw.objects.get(pk=copy.pk), "further_hearing", staff)
    add_sources(1)
    rebuild()
    before = graph()
    edit = merge_rulings(copy.pk, kept.pk, staff)
    kept.refresh_from_db()
    assert (edit.state, str(kept.date), kept.is_own, kept.is_unsettled) == ("applied", "2015-03-04", True, True)

    assert take_back(edit.pk, chair).state == "applied"

    assert graph() == before
    assert is_accounted_for()
    with pytest.raises(InputError, match="nothing to take back"):
        take_back(edit.pk, chair)


@pytest.mark.parametrize("is_in_both", [True, False])
def test_the_chairs_correction_of_a_link_moves_with_its_citing_copy(staff, chair, is_in_both):
    add_precedent()
    halacha = add_halacha()
    [copy] = add_sources(1)
    kept = add_copy(copy) if is_in_both else add_copy(copy, lib.follows(), "הערעור נדחה.")
    rebuild()
    corrections.correct_treatment(
        halacha.links.get(citation__citing=copy).pk, "criticized", chair, version_of(halacha.pk)
    )
    before = graph()

    edit = merge_rulings(copy.pk, kept.pk, staff)

    rebuild(full=True)
    assert list(halacha.links.values_list("citation__citing", "treatment")) == [(kept.pk, "criticized")]
    take_back(edit.pk, staff)
    assert graph() == before


def test_a_merge_that_would_lose_a_negative_waits_for_the_chair(staff, chair):
    add_precedent()
    halacha = add_halacha()
    kept = add_ruling('עע"ם 7600/20', "הערעור נדחה.")
    copy = add_ruling('עע"ם 7600/20', lib.overrules())
    edit = merge_rulings(copy.pk, kept.pk, staff)
    assert (edit.state, list(edit.relieves.all())) == ("waiting", [halacha])
    assert fresh(halacha).assessment.state == "overruled"
    assert merge_rulings(copy.pk, kept.pk, staff) == edit
    decide_edit(edit.pk, True, chair)
    assert fresh(halacha).assessment.state == "unsupported"
    assert take_back(edit.pk, staff).state == "waiting"


def test_merging_two_copies_of_an_overruling_removes_nothing(staff):
    add_precedent()
    halacha = add_halacha()
    kept = add_ruling('עע"ם 7600/20', lib.overrules())
    assert merge_rulings(add_copy(kept).pk, kept.pk, staff).state == "applied"
    assert (fresh(halacha).assessment.state, halacha.links.count()) == ("overruled", 1)


def test_a_reversal_that_the_chair_answered_stays_answered_when_its_placeholder_is_merged(staff, chair):
    precedent, halacha = add_precedent(), add_halacha()
    placeholder = add_stage('דנ"מ 7990/16', precedent, "reversed", staff).ruling
    lib.decide(halacha, "approve", chair)
    kept = add_ruling('דנ"מ 7900/16', "נימוקים.")
    assert merge_rulings(placeholder.pk, kept.pk, staff).state == "applied"
    assert CaseHistory.objects.get().citation.citing == kept
    assert (fresh(halacha).review_status, halacha.alerts.count()) == ("approved", 0)


def test_a_mistyped_docket_that_is_corrected_to_a_stored_one_joins_that_ruling(staff):
    stored, halacha = add_precedent(), add_halacha(case='בר"ם 7010/14')
    add_sources(2)
    edit_details(halacha.ruling_id, {"dockets": [CASE]}, staff)
    assert (fresh(halacha).ruling, fresh(halacha).review_status) == (stored, "approved")
    add_halacha(case='בר"ם 7010/14')
    assert (Halacha.objects.count(), CaseLaw.objects.filter(fingerprint="").count()) == (1, 0)


def test_a_mistyped_docket_of_several_decisions_is_settled_by_the_quote(staff):
    stored, halacha = add_precedent(), add_halacha(case='בר"ם 7010/14')
    add_ruling(CASE, "הבקשה תידון לפני הרכב.", date="1.1.2015")
    edit_details(halacha.ruling_id, {"dockets": [CASE]}, staff)
    rebuild()
    assert (fresh(halacha).ruling, CaseLaw.objects.filter(fingerprint="").count()) == (stored, 0)


def test_what_cannot_be_one_decision_is_not_merged(staff):
    stored, placeholder = add_precedent(), add_halacha(case='בר"ם 7010/14').ruling
    later = add_stage('דנ"מ 7900/16', stored, "affirmed", staff).ruling
    for copy, kept, why in (stored, stored, "itself"), (stored, placeholder, "has a text"), (later, stored, "reviews"):
        with pytest.raises(InputError, match=why):
            merge_rulings(copy.pk, kept.pk, staff)


def test_merges_are_taken_back_in_the_opposite_order(staff):
    last = add_precedent()
    first, second = add_copy(last), add_copy(last, new="בפני")
    earlier, later = merge_rulings(first.pk, second.pk, staff), merge_rulings(second.pk, last.pk, staff)
    with pytest.raises(InputError, match="Take that back first"):
        take_back(earlier.pk, staff)
    take_back(later.pk, staff)
    take_back(earlier.pk, staff)
    assert [ruling.originals.count() for ruling in CaseLaw.objects.all()] == [1, 1, 1]


def test_a_withdrawn_source_counts_no_more_and_its_file_does_not_bring_it_back(staff):
    add_precedent()
    halacha, source = add_halacha(), add_sources(2)[0]
    rebuild()
    edit = withdraw_ruling(source.pk, "יובא בטעות", staff)
    assert (fresh(halacha).assessment.sources, halacha.alerts.get().kind) == (1, "basis_lost")
    [receipt] = import_files([File("again.txt", source.text.encode())])
    assert "was withdrawn" in str(receipt.error)
    take_back(edit.pk, staff)
    assert fresh(halacha).assessment.sources == 2


def test_a_withdrawn_rulings_pending_halachot_leave_and_return_with_it(staff):
    ruling, halacha = add_precedent(), add_halacha()
    edit = withdraw_ruling(ruling.pk, "יובא בטעות", staff)
    assert (fresh(halacha).review_status, CaseLaw.objects.count()) == ("rejected", 0)
    assert list(export([halacha.pk])) == []
    add_sources(2)
    rebuild(full=True)
    take_back(edit.pk, staff)
    assert fresh(halacha).review_status == "approved"
    assert is_accounted_for()


def test_no_decision_is_taken_on_a_halacha_of_a_withdrawn_ruling(chair):
    ruling, halacha = add_precedent(), add_halacha()
    withdraw_ruling(ruling.pk, "יובא בטעות", chair)
    with pytest.raises(InputError, match="was withdrawn"):
        lib.decide(halacha, "reopen", chair)


def test_withdrawing_an_approved_halachas_ruling_waits_for_the_chair_and_can_be_taken_back(staff, chair):
    ruling, halacha = add_precedent(), add_halacha()
    add_sources(2)
    rebuild()
    before = graph()
    edit = withdraw_ruling(ruling.pk, "יובא בטעות", staff)
    assert (edit.state, graph()) == ("waiting", before)
    decide_edit(edit.pk, True, chair)
    assert (fresh(halacha).review_status, is_accounted_for()) == ("rejected", True)
    take_back(edit.pk, chair)
    assert (graph(), is_accounted_for()) == (before, True)


def test_a_link_that_the_chair_confirmed_goes_with_its_withdrawn_source(staff, chair):
    add_precedent()
    halacha, [source] = add_halacha(), add_sources(1)
    rebuild()
    corrections.correct_treatment(halacha.links.get().pk, "explained", chair, version_of(halacha.pk))
    before = graph()
    assert withdraw_ruling(source.pk, "יובא בטעות", staff).state == "waiting"
    edit = withdraw_ruling(source.pk, "יובא בטעות", chair)
    assert fresh(halacha).assessment.sources == 0
    take_back(edit.pk, chair)
    assert graph() == before


def test_withdrawing_an_overruling_waits_even_when_the_overruled_case_is_not_stored(staff):
    assert withdraw_ruling(add_ruling('עע"ם 7600/20', lib.overrules()).pk, "יובא בטעות", staff).state == "waiting"


def test_the_list_has_copies_and_placeholders_but_not_other_decisions_or_answered_pairs(browse):
    kept = add_precedent()
    copy = add_copy(kept)
    add_ruling(CASE, f"הבקשה לעיכוב ביצוע נדחית, שכן {ROOF[::-1]}.", date="3.3.2015")
    assert likely_duplicates() == likely_duplicates(copy) == [(kept, copy)]
    assert "Compare and merge" in browse.get(reverse("admin:citations_caselaw_change", args=[kept.pk])).text
    page = browse.post(reverse("admin:citations_caselaw_distinct", args=[copy.pk]), {"other": kept.pk}, follow=True)
    assert "No likely duplicates" in page.text


def test_an_auditor_sees_a_merge_and_where_the_copy_went(client, settings, auditor, staff):
    settings.LANGUAGE_CODE = "en"
    kept = add_precedent()
    edit = merge_rulings(add_copy(kept).pk, kept.pk, staff)
    client.force_login(auditor)
    assert "Merge into another ruling" in client.get(reverse("admin:halachot_edit_changelist")).text
    assert "Halachot that moved" in client.get(reverse("admin:halachot_edit_change", args=[edit.pk])).text
    removed = client.get(reverse("admin:citations_caselaw_change", args=[edit.ruling_id])).text
    assert ("was merged into" in removed, "Take the merge back" in removed) == (True, False)


@pytest.mark.parametrize(
    ("said", "treatment"), [(lib.argued, ""), (lib.argued, "overruled"), (lib.follows, "mentioned")]
)
def test_staff_may_not_withdraw_an_unread_discussion_or_her_word_on_an_unstored_case(chair, staff, said, treatment):
    ruling = add_ruling('בר"ם 9001/20', said())
    if treatment:
        correct_citation(ruling.citations.get().pk, treatment, chair, 0)
    assert withdraw_ruling(ruling.pk, "a mistake", staff).state == "waiting"


def test_staff_may_not_withdraw_a_pending_halacha_whose_links_she_corrected(chair, staff):
    precedent, halacha = add_precedent(), add_halacha()
    add_sources(1)
    rebuild()
    corrections.dismiss(halacha.links.get().pk, chair, version_of(halacha.pk))
    assert withdraw_ruling(precedent.pk, "a mistake", staff).state == "waiting"


def test_an_overruling_that_she_found_on_a_cases_page_outlives_a_merge_into_a_text_that_lacks_it(chair):
    copy, kept = add_ruling('בר"ם 9011/20', lib.argued()), add_ruling('בר"ם 9001/20', "אין צו להוצאות.")
    correct_citation(copy.citations.get().pk, "overruled", chair, 0)
    merge_rulings(copy.pk, kept.pk, chair)
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    rebuild()
    assert (fresh(halacha).review_status, fresh(halacha).assessment.state) == ("pending_review", "uncertain")


def test_no_undo_brings_back_an_approval_in_a_withdrawn_ruling(chair):
    precedent, halacha = add_precedent(), add_halacha(status="approved")
    rejection = lib.decide(halacha, "reject", chair)
    withdraw_ruling(precedent.pk, "a mistake", chair)
    with pytest.raises(InputError, match="cannot be undone"):
        undo(rejection.pk, chair)
