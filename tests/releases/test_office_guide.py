"""The blocks of docs/office.md, run as they are written, but on scratch folders and on loopback."""

import getpass
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import quote

import pytest
from django.urls import reverse

from legalreview.backups.archive import is_backup
from tests import processes
from tests.programs import required_program
from tests.releases import surface

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the guide is for a Debian server")

HOST = "halacha.example.org"
CRONS_ENVIRONMENT = {"PATH": "/usr/bin:/bin", "SHELL": "/bin/sh"}  # as in crontab(5)
OFFICES_PATHS = re.compile(r"/(?:etc|opt|var|usr/local)/")


def block(containing, root):
    """The guide's one block with these words, with the office's paths moved under `root`."""
    guide = (processes.ROOT / "docs/office.md").read_text("utf-8")
    [text] = [text for text in re.findall(r"^```\w*\n(.*?)^```", guide, re.M | re.S) if containing in text]
    return OFFICES_PATHS.sub(lambda path: f"{root}{path[0]}", text)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o700)


def shell(script, environment):
    done = subprocess.run(["/bin/sh", "-ec", script], env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def office(library, tmp_path):
    """The root of an office that has a release's library, its settings and the guide's wrapper, but no program yet."""
    required_program("runuser")
    root = tmp_path / "office"
    (root / "var/lib").mkdir(parents=True)
    shutil.move(library["LEGALREVIEW_DATA_DIR"], root / "var/lib/legalreview")
    settings = block("LEGALREVIEW_DATA_DIR=", root).replace("postgres:///legalreview", library["DATABASE_URL"])
    write(root / "etc/legalreview.env", settings)
    # Only root may run runuser. Anyone else gets as far as finding it.
    as_user = f" -u {getpass.getuser()} --" if os.geteuid() == 0 else " --version >/dev/null && exec"
    wrapper = block("#!/bin/sh", root).replace(" -u legalreview --", as_user)
    write(root / "usr/local/sbin/legalreview", wrapper if os.geteuid() == 0 else wrapper.replace("\nexec ", "\n"))
    return root


def test_the_cron_lines_run_with_crons_environment(office):
    program = f'#!/bin/sh\nexec "{sys.executable}" "{processes.ROOT}/manage.py" "$@"\n'
    write(office / "opt/legalreview/bin/legalreview", program)
    shell(f"{office}/usr/local/sbin/legalreview migrate", {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"})
    write(old := office / "var/lib/legalreview/backups/old.zip", "")
    os.utime(old, (0, 0))
    for line in block("* * * root", office).splitlines():
        *_, user, command = line.split(maxsplit=6)
        assert (user, "%" in command) == ("root", False)  # cron ends a command at a percent sign
        shell(command, CRONS_ENVIRONMENT)
    [backup] = old.parent.iterdir()
    assert is_backup(backup)


def test_the_upgrade_steps_install_this_version_and_migrate(office, release, tmp_path):
    """What is installed first is this code under the release's version, since a shallow clone has no other."""
    git, version = required_program("git"), surface.version(processes.ROOT)
    if version == release.name:
        pytest.skip("this is that release")
    source = tmp_path / "source"
    for name in *surface.APPS, "templates":
        shutil.copytree(processes.ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "requirements.txt", "README.md":
        shutil.copy(processes.ROOT / name, source)
    identity = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false"
    shell(f"cd {source}; {git} init -q; {git} add .; {git} {identity} commit -qm release", CRONS_ENVIRONMENT)
    project = source / "pyproject.toml"
    project.write_text(project.read_text("utf-8").replace(f'version = "{version}"', f'version = "{release.name}"'))

    home = office / "opt/legalreview"
    venv.create(home, symlinks=True)
    write(next(home.glob("lib/*/site-packages")) / "dependencies.pth", sysconfig.get_path("purelib"))
    write(home / "bin/pip", f'#!/bin/sh\nexec {home}/bin/python -m pip "$@" --no-index --no-build-isolation\n')
    write(office / "usr/local/sbin/systemctl", '#!/bin/sh\necho "systemctl $*"\n')
    environment = {"PATH": f"{office}/usr/local/sbin:/usr/bin:/bin", "HOME": str(tmp_path)}
    shell(f"{home}/bin/pip install {source}", environment)

    said = shell(block("--upgrade", office).replace("NEW_WHEEL_OR_GIT_URL", f"git+file://{source}"), environment)
    assert f"Successfully installed legalreview-{version}" in said
    assert re.search(r"systemctl stop.*\.zip.*Running migrations.*systemctl start.*precedents", said, re.S)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(process):
    try:
        yield process
    finally:
        process.terminate()
        processes.finish(process)


@contextmanager
def nginx(root, upstream):
    """Gives a connection to each of the guide's two servers."""
    program, openssl = required_program("nginx"), required_program("openssl")
    plain, secure = free_port(), free_port()
    for folder in "etc/ssl/certs", "etc/ssl/private", "var/log/nginx":
        (root / folder).mkdir(parents=True)
    certificate, key = root / "etc/ssl/certs/halacha.pem", root / "etc/ssl/private/halacha.key"
    options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -addext subjectAltName=IP:127.0.0.1"
    shell(f"{openssl} req {options} -subj /CN={HOST} -keyout {key} -out {certificate}", CRONS_ENVIRONMENT)
    site = block("proxy_pass", root).replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")
    site = site.replace("listen 80", f"listen 127.0.0.1:{plain}").replace("listen 443", f"listen 127.0.0.1:{secure}")
    logs = root / "var/log/nginx"
    temporary = "".join(
        f"{kind}_temp_path {root}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    write(
        root / "nginx.conf",
        f"daemon off; master_process off; pid {root}/nginx.pid; error_log {logs}/error.log; events {{}}\n"
        f"http {{ access_log {logs}/access.log; {temporary}\n{site}}}",
    )
    command = [program, "-p", root, "-e", logs / "error.log", "-c", root / "nginx.conf"]
    with running(subprocess.Popen(command)) as process:
        processes.wait_until(lambda: process.poll() is not None or is_listening(secure))
        assert process.poll() is None, (logs / "error.log").read_text()
        trusting = ssl.create_default_context(cafile=certificate)
        yield HTTPConnection("127.0.0.1", plain), HTTPSConnection("127.0.0.1", secure, context=trusting)


def get(connection, address):
    with closing(connection):
        connection.request("GET", address, headers={"Host": HOST})
        reply = connection.getresponse()
        return reply.status, reply.getheader("Location")


def test_the_nginx_block_passes_the_longest_search_link_and_logs_no_query(transactional_db, tmp_path):
    link = f"{reverse('admin:search')}?q=confidential{quote('א' * 488)}"
    port = free_port()
    with nginx(tmp_path, port) as (plain, secure):
        server = processes.start("serve", "--port", port, "--workers", 0, LEGALREVIEW_URL=f"https://{HOST}")
        with running(server):
            assert server.stdout.readline().startswith("Serving")
            assert get(plain, link) == (301, f"https://{HOST}{link}")
            status, log_in = get(secure, link)
            assert status == 302
            assert get(secure, log_in) == (200, None)
        with socket.socket() as stopped:  # Keeps the port, and answers nobody.
            stopped.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            stopped.bind(("127.0.0.1", port))
            assert get(secure, link) == (502, None)
    logged = "".join(log.read_text() for log in (tmp_path / "var/log/nginx").iterdir())
    assert ("502" in logged, "confidential" in logged) == (True, False)
