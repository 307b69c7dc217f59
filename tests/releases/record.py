"""Records a release: `.ci/with-postgres .venv/bin/python -m tests.releases.record BACKUP [CHECKOUT]`.

BACKUP is of a fictional library in which the release's features were used. CHECKOUT is the release, by default this
one. Its own code writes everything, into a folder named for its version, which is never written again.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.releases import surface

HERE = Path(__file__).resolve().parent


def record(backup, checkout, scratch):
    postgresql = os.environ["DATABASE_URL"]
    folder = HERE / surface.version(checkout)
    folder.mkdir()

    def run(*arguments, database=""):
        settings = {"LEGALREVIEW_DATA_DIR": str(scratch), "DJANGO_SETTINGS_MODULE": "legalreview.settings"}
        environment = os.environ | settings | {"DATABASE_URL": database}
        return subprocess.check_output([sys.executable, *arguments], cwd=checkout, env=environment)

    (folder / "surface.json").write_bytes(run(surface.__file__))
    run("manage.py", "restore", backup)
    run("manage.py", "backup", folder / "backup.zip")
    run("manage.py", "export_halachot", "-o", folder / "export.jsonl")
    run("manage.py", "restore", backup, database=postgresql)
    dump = subprocess.check_output(["pg_dump", "--no-owner", "--no-acl", "--inserts", postgresql], encoding="utf-8")
    # Without what only psql, or only this version of the server, understands.
    ours_only = ("\\restrict", "\\unrestrict", "SET transaction_timeout")
    statements = [line for line in dump.split("\n") if not line.startswith(ours_only)]
    (scratch / "postgresql.sql").write_text("\n".join(statements), encoding="utf-8")
    (scratch / "secret_key").unlink()
    shutil.make_archive(str(folder / "library"), "zip", scratch)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        checkout = Path(sys.argv[2]) if sys.argv[2:] else HERE.parents[1]
        record(Path(sys.argv[1]).resolve(), checkout.resolve(), Path(scratch))
