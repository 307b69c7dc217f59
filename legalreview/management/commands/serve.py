import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server
from waitress.adjustments import Adjustments

from citations.readers.limits import MAX_REQUEST_BYTES, MEGABYTE
from legalreview.management.service import ServiceCommand
from legalreview.supervisor import workers
from legalreview.warm_up import warm_up

THREADS = 8
IN_MEMORY_BYTES = 32 * MEGABYTE  # Waitress spools anything larger to a file, and a draft must not reach the disk.
PROXY_HEADERS = {"x-forwarded-for", "x-forwarded-proto"}
EVERY_ADDRESS = ("0.0.0.0", "::")


def _sockets(host: str, port: int) -> list[socket.socket]:
    """Waitress would bind with SO_REUSEADDR, which on Windows lets a second server take a port that is in use."""
    addresses: Any = Adjustments(host=host, port=port).listen
    return [socket.create_server(address, family=family) for family, _, _, address in addresses]


class Command(ServiceCommand):
    help = "Run the web server and a worker together."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--workers", type=int, default=1, help="how many workers to run (default: 1)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535 or options["workers"] < 0:
            raise CommandError("--port is a number from 0 to 65535, and --workers is 0 or more.")
        self.prepare()
        connection.close()
        name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name]
        server = self.listen(host, port)
        warm_up()
        with suppress(KeyboardInterrupt), workers(options["workers"]):
            self.stdout.write(f"Serving at http://{name}:{getattr(server, 'effective_port', port)}/ (Ctrl-C stops it)")
            self.stdout.flush()
            server.run()

    def listen(self, host: str, port: int) -> Any:
        application = get_wsgi_application()
        proxy: dict[str, Any] = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": PROXY_HEADERS}
        try:
            return create_server(
                application,
                sockets=_sockets(host, port),
                threads=THREADS,
                max_request_body_size=MAX_REQUEST_BYTES,
                inbuf_overflow=IN_MEMORY_BYTES,
                outbuf_overflow=IN_MEMORY_BYTES,
                **(proxy if settings.TRUSTED_PROXY else {}),
            )
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from error
