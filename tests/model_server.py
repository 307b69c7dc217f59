"""A server on 127.0.0.1 that speaks the chat-completions protocol, and the fixture that configures it.

    def test_something(model_server):
        model_server.reply = "The claim. [E1]"

`reply` is the answer's text, a `Reply`, or a function from the user message to either.
"""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@dataclass
class Reply:
    text: str = ""
    status: int = 200
    finish_reason: str = "stop"
    hang: bool = False  # no answer until the test ends
    body: bytes | None = None  # in place of a well-formed completion
    location: str = ""
    retry_after: str = ""
    prompt_tokens: int | None = None


@dataclass
class Request:
    headers: dict
    body: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return self.body["messages"][-1]["content"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request({name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        reply = self.server.reply(request.data) if callable(self.server.reply) else self.server.reply
        if self.path != "/v1/chat/completions":
            reply = Reply(status=404)
        self.answer(Reply(reply) if isinstance(reply, str) else reply, body["model"])

    def answer(self, reply, model):
        if reply.hang:
            self.server.stopped.wait()
            return
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": reply.text},
            "finish_reason": reply.finish_reason,
        }
        completion = {"id": "test", "object": "chat.completion", "created": 0, "model": model, "choices": [choice]}
        if reply.prompt_tokens is not None:
            completion["usage"] = {"prompt_tokens": reply.prompt_tokens}
        content = completion if reply.status == 200 else {"error": {"message": "refused"}}
        body = json.dumps(content).encode() if reply.body is None else reply.body
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if reply.location:
            self.send_header("Location", reply.location)
        if reply.retry_after:
            self.send_header("Retry-After", reply.retry_after)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = "A reply."
        self.requests = []
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def model_server(settings, monkeypatch):
    pytest.importorskip("openai")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ModelServer()
    settings.LLM_BASE_URL, settings.LLM_MODEL = server.url, "test-model"
    yield server
    server.stop()
