"""The manual's links lead somewhere, and it names the commands that exist."""

import re

import pytest
from django.core.management import get_commands

from tests.processes import ROOT

APPS = ("citations", "halachot", "legalreview")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_link_leads_to_a_page_and_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


@each_page
def test_every_path_into_the_code_exists(page):
    paths = re.findall(rf"`((?:{'|'.join(APPS)}|templates)/[a-z_/.]+)`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in re.findall(r"\]\((docs/[^)#]+\.md)\)", prose(PAGES[0]))}
    assert listed == set(PAGES[1:])


def test_every_command_is_listed():
    manual = prose(ROOT / "docs/commands.md")
    ours = [name for name, app in get_commands().items() if app in APPS]
    assert ours
    assert [name for name in ours if not re.search(rf"`{name}\b", manual)] == []
