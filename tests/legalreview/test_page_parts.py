"""What all pages draw alike."""

from datetime import UTC, datetime

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.template import RequestContext, Template
from django.urls import path, reverse

from citations.admin.paging import page_of, uncounted_page
from citations.models import ImportBatch
from halachot.models import RebuildRun
from legalreview import urls

urlpatterns = [path("other/", admin.AdminSite("other").urls), *urls.urlpatterns]


def pager(request, page):
    return Template("{% load paging %}{% pager page 'rows' %}").render(RequestContext(request, {"page": page}))


def test_a_pager_keeps_the_filters_and_leads_to_its_list(rf):
    request = rf.get("/", {"q": "a", "alerts": 2})
    html = pager(request, page_of(request, range(30), 10, "alerts"))
    assert 'href="?q=a&amp;alerts=1#rows"' in html
    assert 'href="?q=a&amp;alerts=3#rows"' in html


@pytest.mark.parametrize(("asked", "number"), [("3", 3), ("0", 1), ("-1", 1), ("x", 1), ("9" * 18, 1), ("9" * 5000, 1)])
def test_an_uncounted_list_opens_at_its_first_page_unless_another_can_be_meant(rf, asked, number):
    request = rf.get("/", {"p": asked})
    page = uncounted_page(request, 10)
    assert (page.number, page.rows.stop) == (number, number * 10)
    assert pager(request, page).count("href") == (number > 1)


def test_the_command_line_is_named_in_the_language_of_the_page(client, chair):
    run = RebuildRun.objects.create(actor_name="command line (dana)", thresholds={})
    batch = ImportBatch.objects.create(actor_name=run.actor_name)
    client.force_login(chair)
    for url in [
        reverse("admin:overview"),
        reverse("admin:halachot_rebuildrun_changelist"),
        reverse("admin:halachot_rebuildrun_change", args=[run.pk]),
        reverse("admin:citations_importbatch_changelist"),
        reverse("admin:citations_importbatch_change", args=[batch.pk]),
    ]:
        assert "שורת הפקודה (dana)" in client.get(url).text  # the command line


def test_a_rebuild_of_what_changed_is_never_shown_as_one_of_the_whole_library(client, chair):
    RebuildRun.objects.create(actor_name="test", full=False, thresholds={})
    client.force_login(chair)
    client.cookies["django_language"] = "en"
    for name in ("admin:start_rebuild", "admin:halachot_rebuildrun_changelist"):
        assert "All that changed" in client.get(reverse(name)).text


@pytest.mark.parametrize("language", ["he", "en"])
def test_a_stock_list_writes_a_date_as_the_other_pages_do(client, chair, language):
    ImportBatch.objects.create(actor_name="test", ended_at=datetime(2020, 2, 1, 8, tzinfo=UTC))
    client.force_login(chair)
    client.cookies["django_language"] = language
    assert "1.2.2020 10:00" in client.get(reverse("admin:citations_importbatch_changelist")).text


@pytest.mark.urls(__name__)
def test_another_admin_site_can_draw_the_header(client, db):
    client.force_login(User.objects.create_superuser("root"))
    assert "masthead" in client.get("/other/").text
