"""A webhook receiver on loopback, which answers as the test tells it to."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Receiver(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received = []
        self.status, self.headers = 204, {}
        self.answering = threading.Event()
        self.answering.set()
        self.drips, self.hangs_on = False, ()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.drips, self.hangs_on = False, ()
        self.answering.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A sender that gave up, or was killed, has closed the connection."""

    def subscribe(self, operator, path="/hook"):
        answer = operator.post("/v1/webhooks", json={"url": self.url + path})
        assert answer.status_code == 201, answer.text
        self.id, self.secret = answer.json()["id"], answer.json()["secret"]

    def ids(self):
        return [request.headers["webhook-id"] for request in self.received]

    def messages(self):
        """As a backend reads them: only with a good signature."""
        return [Webhook(self.secret).verify(request.body, request.headers)["data"] for request in self.received]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        json.loads(body)  # a request that was cut off is not received
        self.server.received.append(Received(self.path, dict(self.headers), body))
        self.server.answering.wait()
        while self.headers["webhook-id"] in self.server.hangs_on:
            time.sleep(0.05)
        self.send_response(self.server.status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        while self.server.drips:
            self.send_header("x-wait", "1")
            self.flush_headers()
            time.sleep(0.05)
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


def eventually(condition, seconds=120):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
