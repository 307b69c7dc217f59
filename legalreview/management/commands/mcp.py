from importlib.util import find_spec
from typing import Any

from django.core.management.base import CommandError

from citations.management import base


class Command(base.Command):
    help = "Serve the library to an assistant, over standard input and output (the Model Context Protocol)."

    def handle(self, *args: Any, **options: Any) -> None:
        if find_spec("mcp") is None:
            raise CommandError('This needs the optional MCP SDK. Install it with: pip install "mcp>=2,<3"')
        from legalreview.mcp_server import server

        server.run()
