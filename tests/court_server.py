"""A stand-in for the Supreme Court's site, on this machine. Its rulings are fictional."""

import json
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from citations.court_site import client


class Court:
    def __init__(self):
        self.rows, self.files, self.requests = [], {}, []
        self.override = None  # a status, headers and body, given for every request

    def add(self, docket, day, text=None, **row):
        name = f"{len(self.rows)}.A01"
        listed = {"CaseDesc": docket, "VerdictsDtString": day, "Type": "פסק-דין", "Pages": 3, "Technical": False}
        self.rows.append(listed | {"PathForWeb": "HebrewVerdicts/1", "FileName": name} | row)
        if text:
            body = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
            self.files[name, "2"] = f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>'.encode()

    def reply(self, path, body):
        if self.override:
            return self.override
        if body:
            serial = f" {json.loads(body)['document']['CaseNum']}/"
            return 200, {}, json.dumps({"data": [row for row in self.rows if serial in row["CaseDesc"]]}).encode()
        query = parse_qs(urlsplit(path).query)
        file = self.files.get((query["fileName"][0], query["type"][0]))
        return (200, {}, file) if file else (404, {}, b"")


@pytest.fixture
def court(settings, monkeypatch):
    court = Court()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            court.requests.append((self.path, self.headers["User-Agent"], body))
            status, headers, reply = court.reply(self.path, body)
            self.send_response(status)
            for name, value in ({"Content-Length": len(reply)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply)

        do_POST = do_GET

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        settings.COURT_URL = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(client, "PAUSE_SECONDS", 0)
        yield court
        server.shutdown()
