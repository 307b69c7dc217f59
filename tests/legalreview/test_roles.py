"""Walks every URL with each role and with none. A new page fails here until `EXPECTED` says who may use it."""

import re

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from halachot.services.card.versions import version_of
from tests import library as lib
from tests.pages import furnish, pages, routes

NOBODY = set()
DECIDERS = {"chair"}
MAINTAINERS = DECIDERS | {"staff"}
READERS = MAINTAINERS | {"auditor"}
LOGGED_IN = READERS | {"no role"}
ANYONE = LOGGED_IN | {"anonymous"}

# Who may GET, and whose POST may act. Anyone else is refused, but a page may answer a POST as it does a GET.
READ = (READERS, NOBODY)
MAINTAIN = (MAINTAINERS, MAINTAINERS)
DECIDE = (DECIDERS, DECIDERS)
MAINTAIN_BY_POST = (NOBODY, MAINTAINERS)
DECIDE_BY_POST = (NOBODY, DECIDERS)
CLOSED = (NOBODY, NOBODY)
HOLDS_NO_DATA = (LOGGED_IN, NOBODY)


def stock(model, listed=READ, record=READ):
    """The admin gives each model these. The last only redirects to the record."""
    views = {"changelist": listed, "change": record, "history": listed, "add": CLOSED, "delete": CLOSED}
    redirect = {f"admin/{model.replace('_', '/')}/<path:object_id>/": HOLDS_NO_DATA}
    return {f"{model}_{view}": who for view, who in views.items()} | redirect


EXPECTED = {
    "": (ANYONE, NOBODY),
    "set_language": (ANYONE, ANYONE),
    "login": (ANYONE, ANYONE),
    "logout": (NOBODY, LOGGED_IN),
    "password_change": (LOGGED_IN, LOGGED_IN),
    "password_change_done": HOLDS_NO_DATA,
    "jsi18n": HOLDS_NO_DATA,
    "index": HOLDS_NO_DATA,  # for a user with no role; see test_dashboard
    "app_list": READ,
    "autocomplete": CLOSED,
    "view_on_site": CLOSED,
    "admin/(?P<url>.*)": CLOSED,
    **stock("auth_user", CLOSED, CLOSED),
    **stock("auth_group", CLOSED, CLOSED),
    "auth_user_password_change": CLOSED,
    # Statutes
    "statutes": READ,
    "record_amendment": MAINTAIN,
    "withdraw_amendment": MAINTAIN_BY_POST,
    "keep_amendment": DECIDE_BY_POST,
    "dismiss_suggestion": MAINTAIN_BY_POST,
    "answer_amendment": DECIDE_BY_POST,
    "tie_section": DECIDE_BY_POST,
    # Rulings
    **stock("citations_caselaw"),
    "citations_caselaw_original": READ,
    "citations_caselaw_scan": READ,
    "citations_caselaw_scan_picture": READ,
    "citations_caselaw_scan_confirm": MAINTAIN_BY_POST,
    "citations_caselaw_scan_withdraw": DECIDE_BY_POST,
    "citations_caselaw_details": MAINTAIN,
    "citations_caselaw_new_stage": MAINTAIN,
    "citations_caselaw_stage": MAINTAIN,
    "citations_caselaw_duplicates": READ,
    "citations_caselaw_distinct": MAINTAIN_BY_POST,
    "citations_caselaw_merge": MAINTAIN,
    "citations_caselaw_withdraw": MAINTAIN,
    "halachot_edit_take_back": MAINTAIN_BY_POST,
    "citations_caselaw_add_halacha": DECIDE,
    **stock("citations_citation"),
    **stock("citations_casehistory"),
    **stock("citations_secondreading"),
    **stock("halachot_edit"),
    "halachot_edit_decide": DECIDE_BY_POST,
    # Review
    **stock("halachot_halacha", record=(READERS, DECIDERS)),
    "halachot_halacha_next": READ,
    "halachot_halacha_previous": READ,
    "halachot_halacha_bulk": DECIDE,
    "halachot_halacha_outdated": DECIDE,
    "halachot_halacha_undo": DECIDE_BY_POST,
    "halachot_halacha_family": READ,
    "halachot_halacha_join": DECIDE_BY_POST,
    "halachot_halacha_part": DECIDE_BY_POST,
    "halachot_halacha_add_link": DECIDE,
    "halachot_halacha_correct_link": DECIDE,
    **stock("halachot_alert", record=(READERS, DECIDERS)),
    "halachot_alert_lost_basis": DECIDE,
    **stock("halachot_link"),
    "halachot_halacha_draft": (NOBODY, READERS),
    # Search and drafts
    "search": READ,
    "export_search": READ,
    "export_halachot": READ,
    "check_draft": READ,
    "drafting": READ,
    "basket": READ,
    "change_basket": (NOBODY, READERS),
    "download_basket": READ,
    # Cases
    "halachot_case": READ,
    "halachot_case_halacha": DECIDE_BY_POST,
    "halachot_case_correct": DECIDE_BY_POST,
    # The desk
    "scope": (READERS, DECIDERS),
    "sift_ruling": DECIDE,
    "set_subject": DECIDE_BY_POST,
    "set_tag": DECIDE_BY_POST,
    "recommend": MAINTAIN_BY_POST,
    "note": MAINTAIN_BY_POST,
    "follow": (NOBODY, READERS),
    "following": READ,
    "mark_news_read": (NOBODY, READERS),
    "overview": READ,
    # Audit
    **stock("halachot_reviewevent"),
    "halachot_reviewevent_export": READ,
    "automatic_approvals": READ,
    **stock("halachot_rebuildrun"),
    # Intake
    "citations_importbatch_changelist": READ,
    "citations_importbatch_change": READ,
    "upload_rulings": MAINTAIN,
    "start_upload": MAINTAIN_BY_POST,
    "add_to_upload": MAINTAIN_BY_POST,
    "finish_upload": MAINTAIN_BY_POST,
    "waiting_files": MAINTAIN,
    "give_details": MAINTAIN_BY_POST,
    "end_import": MAINTAIN_BY_POST,
    "answer_likeness": MAINTAIN_BY_POST,
    "propose_for_import": MAINTAIN_BY_POST,
    "start_rebuild": MAINTAIN,
    "rebuild_ruling": MAINTAIN_BY_POST,
    "halachot_tableupload_changelist": READ,
    "halachot_tableupload_change": READ,
    "upload_halachot": MAINTAIN,
    "halachot_template": MAINTAIN,
    "import_tried_table": MAINTAIN_BY_POST,
    "halachot_pointeranswer_changelist": READ,
    "halachot_pointeranswer_change": READ,
    "pointer_lines": MAINTAIN,
    "ask_model": MAINTAIN_BY_POST,
    "propose_halachot": MAINTAIN_BY_POST,
    "citations_missingruling_changelist": READ,
    "fetch_missing": MAINTAIN_BY_POST,
    "add_missing_ruling": MAINTAIN_BY_POST,
    "mark_unobtainable": MAINTAIN_BY_POST,
}
WRITES = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|halachot_(?:basketitem|visit|follow))(\w+)')
HERS_ALONE = {"halachot_reviewevent", "halachot_halacha", "auth_user", "auth_user_groups", "auth_group_permissions"}


def test_every_url_says_who_may_use_it():
    found = {name or route for route, name in routes()}
    assert not found - EXPECTED.keys(), "Add these to EXPECTED."
    assert not EXPECTED.keys() - found, "These no longer exist."


def a_decision(records):
    """What the chair's forms send, so that a missing check would show as a write."""
    halacha = records["halacha"]
    fields = {"action": "approve", "answer": "accept", "note": "נבדק", "post": "yes", "quote": lib.OBJECTOR}
    return fields | {"version": version_of(halacha.pk), "selected": halacha.pk, "treatment": "mentioned"}


def visit(client, method, url, data):
    """The response and the tables that it wrote to. Nothing is kept."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.post(url, data) if method == "POST" else client.get(url)
        written = {found[1] for query in queries if (found := WRITES.match(query["sql"]))}
        if response.streaming:
            list(response)
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    return response, written


def fault(role, method, who, response, written):
    may_see, may_act = (role in users for users in who)
    to_log_in = response.get("Location", "").startswith("/admin/login/") or response.get("Location") == "/admin/"
    sent_away = to_log_in and not may_see and (role == "anonymous" or method == "GET")
    refused = response.status_code in (403, 404, 405) or sent_away
    if response.status_code >= 500:
        return "fails"
    if written and not (method == "POST" and may_act and role in MAINTAINERS):
        return f"writes {written}"
    if role != "chair" and written & HERS_ALONE:
        return f"decides: {written}"
    if may_see if method == "GET" else may_act:
        return refused and "is refused"
    return not refused and not may_see and "is let in"


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_url_admits_only_those_whom_it_should(role, chair, staff, auditor):
    records, client = furnish(chair, staff), Client(raise_request_exception=False)
    users = {"chair": chair, "staff": staff, "auditor": auditor, "no role": User.objects.create(is_staff=True)}
    if role in users:
        client.force_login(users[role])
    data, faults = a_decision(records), []
    for name, url in set(pages(records)):
        for method in ("GET", "POST"):
            response, written = visit(client, method, url, data)
            if found := fault(role, method, EXPECTED.get(name, CLOSED), response, written):
                faults.append(f"{name}: {method} {url} {found} ({response.status_code})")
    assert not faults, "\n".join(sorted(faults))


def test_the_roles_hold_these_permissions_and_no_others(db):
    held = {group.name: {one.codename for one in group.permissions.all()} for group in Group.objects.all()}
    assert held == {
        "chair": {"read_library", "maintain_library", "decide_halacha"},
        "staff": {"read_library", "maintain_library"},
        "auditor": {"read_library"},
    }


def promotion(user):
    chair = Group.objects.get(name="chair")
    joined = {"date_joined_0": "2020-01-01", "date_joined_1": "10:00"}
    return {"username": user.username, "is_active": "on", "is_staff": "on", "groups": chair.pk, **joined}


def test_nobody_raises_her_own_role_even_with_the_stock_permissions_on_users(client, staff, chair):
    staff.user_permissions.set(Permission.objects.filter(content_type__app_label="auth"))
    client.force_login(staff)
    password = {"password1": "a long new password", "password2": "a long new password"}
    attempts = {
        f"user/{staff.pk}/change": promotion(staff),
        f"user/{chair.pk}/password": password,
        "user/add": {"username": "another", **password},
        f"group/{staff.groups.get().pk}/change": {
            "name": "staff",
            "permissions": Permission.objects.get(codename="decide_halacha").pk,
        },
    }
    assert {client.post(f"/admin/auth/{url}/", data).status_code for url, data in attempts.items()} == {403}
    assert not User.objects.get(pk=staff.pk).has_perm("halachot.decide_halacha")


def test_a_superuser_gives_a_role_in_the_browser(client, staff):
    client.force_login(User.objects.create_superuser("root"))
    client.post(f"/admin/auth/user/{staff.pk}/change/", promotion(staff))
    assert staff.groups.get().name == "chair"
