import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from django.db import connection

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder in which a release was recorded."""
    return request.param


@pytest.fixture
def library(release, tmp_path, db):
    """The settings that open the release's library, which no later code has touched."""
    folder = tmp_path / "data"
    shutil.unpack_archive(release / "library.zip", folder)
    if connection.vendor == "sqlite":
        yield {"LEGALREVIEW_DATA_DIR": folder, "DATABASE_URL": ""}
        return
    name, server = f"release_{uuid4().hex}", os.environ["DATABASE_URL"]
    url = urlsplit(server)._replace(path=f"/{name}").geturl()
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            with psycopg.connect(url) as loading:
                loading.execute((folder / "postgresql.sql").read_text("utf-8"))
            yield {"LEGALREVIEW_DATA_DIR": folder, "DATABASE_URL": url}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
