"""A real Chromium against a live server. `chair_page.goto("/admin/")` opens a page as the chair."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running in this thread, so it must end before any other package's tests."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("No browser: install Chromium, or set CHROMIUM to its path.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=program)
        connections.close_all()  # Django opens separate ones under an event loop


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """`open_page(user, **options)` gives a page on which the user, if any, is logged in. A script error fails."""
    contexts, errors = [], []

    def open_as(user=None, **options):
        context = browser.new_context(**{"base_url": live_server.url, "viewport": LAPTOP} | options)
        contexts.append(context)
        if user:
            client, name = Client(), settings.SESSION_COOKIE_NAME
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_as
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def chair_page(open_page, chair):
    return open_page(chair)


@pytest.fixture
def staff_page(open_page, staff):
    return open_page(staff)


@pytest.fixture
def auditor_page(open_page, auditor):
    return open_page(auditor)


@pytest.fixture
def axe():
    """`axe(page)` lists what axe-core finds serious or critical, in light and in dark: `assert not axe(page)`."""

    def violations(page):
        found = []
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
            found += [
                (scheme, violation["id"], node["html"])
                for violation in Axe().run(page).response["violations"]
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
        return found

    return violations
