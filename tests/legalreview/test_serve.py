import socket
from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from legalreview.management.commands.serve import Command


def test_two_servers_cannot_share_a_port_even_where_reuse_allows_it(monkeypatch):
    if hasattr(socket, "SO_REUSEPORT"):  # which does what SO_REUSEADDR does on Windows
        monkeypatch.setattr(socket, "SO_REUSEADDR", socket.SO_REUSEPORT)
        monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
    first = Command().listen("127.0.0.1", 0)
    try:
        with pytest.raises(CommandError, match="Try another --host or --port"):
            Command().listen("127.0.0.1", int(first.effective_port))
    finally:
        first.close()
        first.task_dispatcher.shutdown()
