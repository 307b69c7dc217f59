"""The program in a process of its own, on this test's database or on another."""

import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

ROOT = Path(__file__).parent.parent
PATIENCE = 120  # seconds after which something has hung


def environment(**changes):
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    ours = {
        "DJANGO_SETTINGS_MODULE": "legalreview.settings",
        "DATABASE_URL": url,
        "LEGALREVIEW_DATA_DIR": str(Path(settings.MEDIA_ROOT).parent),
    }
    return os.environ | ours | {name: str(value) for name, value in changes.items()}


def start(*args, module="legalreview", **changes):
    command = [sys.executable, "-m", module, *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, cwd=ROOT, env=environment(**changes), **pipes)


def finish(process):
    try:
        output = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, *output)


def run(*args, **options):
    return finish(start(*args, **options))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
