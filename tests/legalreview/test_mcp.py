"""The SDK's own client, against `manage.py mcp` in a process of its own."""

import asyncio
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from mcp import Client, StdioServerParameters

from halachot.models import RebuildRun
from halachot.services.rebuilding.settings_changes import in_force
from tests.halachot.families.restating import add_restatement
from tests.library import (
    CASE,
    CITE,
    OBJECTOR,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    contents,
    follows,
    fresh,
    overrules,
)

MANAGE = Path(__file__).parents[2] / "manage.py"


def converse(talk, tmp_path, **options):
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    env = {"DATABASE_URL": database, "LEGALREVIEW_DATA_DIR": str(tmp_path)}
    server = StdioServerParameters(command=sys.executable, args=[str(MANAGE), "mcp"], env=env)

    async def run():
        async with Client(server, **options) as client:
            return await talk(client)

    return asyncio.run(run())


def calling(*calls):
    async def talk(client):
        return [await client.call_tool(name, arguments) for name, arguments in calls]

    return talk


def test_an_assistant_rebuilds_searches_and_checks(transactional_db, tmp_path):
    ruling = add_precedent()
    add_sources(2)
    halacha, pending = add_halacha(), add_halacha(OBJECTOR)
    talk = calling(
        ("corroboration_rebuild", {"case_law_id": ruling.pk}),
        ("corroboration_rebuild", {"case_law_id": ""}),
        ("search_halachot", {"query": "בהיטלי ההשבחה", "court": 4}),
        ("search_halachot", {"query": "מתנגד", "statuses": ["pending_review"]}),
        ("halacha_corroboration", {"halacha_id": halacha.pk}),
        ("classify_citation", {"citation": "ברמ 7001-14"}),
        ("check_draft", {"text": follows(cite=CITE)}),
    )
    one, everything, found, waiting, evidence, cited, checked = (r.structured_content for r in converse(talk, tmp_path))
    assert (one["approved"], everything["approved"], everything["precedents"]) == (1, 0, 1)
    assert fresh(halacha).review_status == "approved"
    assert RebuildRun.objects.get(pk=one["run_id"]).actor_name.startswith("MCP (")
    assert [(hit["id"], hit["warnings"]) for hit in found["halachot"]] == [(halacha.pk, [])]
    assert [(hit["id"], len(hit["warnings"])) for hit in waiting["halachot"]] == [(pending.pk, 1)]
    assert [link["counted"] for link in evidence["evidence"]] == [True, True]
    assert evidence["reasons"][0].isascii()
    assert (cited["tier"], cited["rulings"][0]["id"]) == ("supreme", ruling.pk)
    assert [finding["code"] for finding in checked["findings"]] == ["ok"]


def test_an_assistant_is_told_a_halachas_family(transactional_db, tmp_path):
    first, second = add_restatement(0), add_restatement(1)
    talk = calling(("corroboration_rebuild", {"case_law_id": ""}), ("halacha_corroboration", {"halacha_id": second.pk}))
    told = converse(talk, tmp_path)[1].structured_content
    assert (told["family"], told["family_members"]["origin"]) == (first.pk, "ברמ|7001-14")
    assert [other["id"] for other in told["family_members"]["others"]] == [first.pk]


def test_an_assistant_asks_whether_an_unstored_case_is_good_law(transactional_db, tmp_path):
    add_sources(2)
    add_ruling('בר"ם 9001/20', overrules())
    talk = calling(
        ("corroboration_rebuild", {}),
        ("case_report", {"case": "הלכת צבעוני", "limit": 1}),
        ("search_halachot", {"query": "הלכת צבעוני"}),
        ("case_report", {"case": "הלכת ערמוני"}),
    )
    _, asked, found, unknown = converse(talk, tmp_path)
    report = asked.structured_content
    assert (report["flag"], report["passages_count"], report["rules"][0]["rulings"]) == ("overruled", 3, 2)
    assert [passage["treatment"] for passage in report["passages"]] == ["overruled"]
    assert [case["flag"] for case in found.structured_content["cases_named"]] == ["overruled"]
    assert "no case of that name" in unknown.content[0].text


def test_only_the_rebuild_writes_and_bad_input_is_explained(transactional_db, tmp_path):
    add_precedent()
    halacha = add_halacha()
    before = contents()
    calls = calling(
        ("halacha_corroboration", {"halacha_id": 10**30}),
        ("corroboration_rebuild", {"case_law_id": 0}),
        ("search_halachot", {"query": "א" * 501}),
        ("search_halachot", {"query": "היטל\0", "limit": 0}),
        ("halacha_corroboration", {"halacha_id": halacha.pk}),
        ("search_halachot", {"query": f"{CASE}\0", "tag": "\0"}),
        ("classify_citation", {"citation": "שלום"}),
        ("check_draft", {"text": follows()}),
    )

    async def talk(client):
        return (await client.list_tools()).tools, await calls(client)

    tools, results = converse(talk, tmp_path, mode="legacy")
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
        "search_halachot": True,
        "halacha_corroboration": True,
        "case_report": True,
        "classify_citation": True,
        "check_draft": True,
        "corroboration_rebuild": False,
    }
    assert [result.is_error for result in results] == [True] * 4 + [False] * 4
    for result, words in zip(results, ["no halacha", "No stored ruling", "500 characters", "limit"], strict=False):
        assert words in result.content[0].text
    assert contents() == before
    assert not RebuildRun.objects.exists()


def test_without_the_extra_the_command_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(CommandError, match="pip install"):
        call_command("mcp")


def test_an_assistant_without_the_offices_model_may_not_rebuild(transactional_db, tmp_path):
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    RebuildRun.objects.create(thresholds=in_force() | {"model": "the-offices-model"})
    [result] = converse(calling(("corroboration_rebuild", {})), tmp_path)
    assert result.is_error
    assert "LEGALREVIEW_LLM_MODEL" in result.content[0].text
    assert (fresh(halacha).review_status, RebuildRun.objects.count()) == ("pending_review", 1)
