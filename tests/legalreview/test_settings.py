import os
import re
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from legalreview.environment import count, data_folder, database, ip_address, origin, secret_key, switch
from tests import processes
from tests.library import ruling_text


@pytest.mark.parametrize(("value", "on"), [("1", True), ("TRUE", True), (" Yes", True), ("On", True), ("OFF", False)])
def test_the_switch_is_read_in_any_case(monkeypatch, value, on):
    monkeypatch.setenv("SWITCH", value)
    assert switch("SWITCH", not on) is on


@pytest.mark.parametrize(
    ("read", "value"), [(switch, ""), (switch, "flase"), (count, "0"), (count, "1.5"), (count, "")]
)
def test_an_unclear_value_is_refused(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match="SETTING"):
        read("SETTING", True)


def test_an_unclear_switch_stops_start_up_with_one_line():
    environment = os.environ | {"HALACHA_CORROBORATION_AUTO_APPROVE": "maybe"}
    del environment["DJANGO_SETTINGS_MODULE"]
    done = subprocess.run([sys.executable, "manage.py", "check"], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot start: HALACHA_CORROBORATION_AUTO_APPROVE is 'maybe'")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_key_is_generated_once_and_only_its_owner_reads_it(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")  # as on a file system without hard links
    first, second = data_folder(tmp_path / "a"), data_folder(tmp_path / "b")
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(secret_key, [first] * 8))
    assert key == secret_key(first) != secret_key(second)
    assert os.name == "nt" or mode(first / "secret_key") == 0o600


@pytest.mark.parametrize("left", ["", "cut-short"])
def test_a_key_that_was_not_written_whole_is_not_used(tmp_path, left):
    (tmp_path / "secret_key").write_text(left)
    assert len(secret_key(tmp_path)) >= 50
    assert "cut-short" not in secret_key(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_the_data_folder_and_all_in_it_are_for_their_owner_alone(tmp_path):
    folder, ruling = tmp_path / "data", tmp_path / "ruling.txt"
    folder.mkdir(mode=0o755)
    ruling.write_text(ruling_text('עע"ם 1/20'), encoding="utf-8")
    own = {"LEGALREVIEW_DATA_DIR": folder, "DATABASE_URL": ""}
    for command in ["migrate"], ["import_rulings", ruling], ["backup"]:
        assert processes.run(*command, **own).returncode == 0
    assert {"library.sqlite3", "originals", "backups"} <= {path.name for path in folder.iterdir()}
    assert {mode(path) for path in (folder, *folder.rglob("*"))} == {0o600, 0o700}


@pytest.mark.parametrize(
    "url",
    [
        "hush",
        "postgress://u:hush@host/db",
        "mysql://u:hush@host/db",
        "postgres://u:hush@host",
        "postgres://u:hush@host:port/db",
        "postgres://u:hush/hush@host/db",
        "postgres://u:12/hush@host/db",
        "postgres://u:hush?@host/db",
        "sqlite://",
    ],
)
def test_a_bad_database_url_is_refused_without_being_repeated(monkeypatch, url):
    monkeypatch.setenv("URL", url)
    with pytest.raises(ImproperlyConfigured, match="URL is not understood") as caught:
        database("URL", None)
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    ("url", "read"),
    [
        ("postgresql://u:a%2Fb@host:5433/db?sslmode=require", {"PASSWORD": "a/b", "PORT": 5433, "NAME": "db"}),
        ("postgres:///legalreview", {"HOST": "", "NAME": "legalreview"}),
        ("sqlite:////srv/a@b/library", {"NAME": "/srv/a@b/library"}),
    ],
)
def test_a_database_url_is_read(monkeypatch, url, read):
    monkeypatch.setenv("URL", url)
    assert read.items() <= database("URL", None).items()


@pytest.mark.parametrize("url", ["example.org", "https://", "https://example.org/app", "https://*", "http://a:b"])
def test_a_site_address_must_be_a_bare_origin(monkeypatch, url):
    monkeypatch.setenv("URL", url)
    with pytest.raises(ImproperlyConfigured, match="URL must be"):
        origin("URL")


def test_not_everyone_can_be_trusted_as_the_proxy(monkeypatch):
    monkeypatch.setenv("PROXY", "*")
    with pytest.raises(ImproperlyConfigured, match="one IP address"):
        ip_address("PROXY", "127.0.0.1")


def test_the_deployment_check_is_clean_behind_tls():
    done = processes.run("check", "--deploy", "--fail-level", "WARNING", LEGALREVIEW_URL="https://Halacha.example/")
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (0 silenced).\n")


def test_every_variable_is_documented():
    source = (processes.ROOT / "legalreview/settings.py").read_text(encoding="utf-8")
    manual = (processes.ROOT / "docs/settings.md").read_text(encoding="utf-8")
    names = re.findall(r'"((?:LEGALREVIEW|HALACHA|DATABASE)_[A-Z_]+)"', source)
    assert names
    assert [name for name in names if f"`{name}`" not in manual] == []
