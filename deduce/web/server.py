"""Serves the app to this machine's own browser, and to no other site that is open in it."""

from __future__ import annotations

from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from os.path import splitext
from socketserver import TCPServer

from ..formats.limits import MOST_TEXT, too_long
from .files import TYPES, files
from .jobs import Jobs

HOST = "127.0.0.1"
#: JSON may spell one character with six.
_MOST_BODY = 7 * MOST_TEXT
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Server(ThreadingHTTPServer):
    # A page asks for all its modules at once.
    request_queue_size = 64

    def __init__(self, port: int, fetch: bool = False) -> None:
        """Port 0 takes any that is free. Raises `OSError` if the port cannot be had."""
        self.jobs: Jobs | None = None
        super().__init__((HOST, port), _Handler)
        self.files, self.jobs = files(), Jobs(fetch)
        self.address = f"http://{HOST}:{self.server_port}/"
        # A browser leaves out the usual port.
        self.hosts = [f"{name}:{self.server_port}".removesuffix(":80") for name in (HOST, "localhost")]

    def server_bind(self) -> None:
        """Without the usual look-up of this machine's name, which can take seconds."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def server_close(self) -> None:
        super().server_close()
        if self.jobs:
            self.jobs.close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # A page that goes away is how a job is cancelled.
        with suppress(OSError):
            super().handle()

    def parse_request(self) -> bool:
        """Another site can point its own name at this address, or post to it. The two headers give that away."""
        if not super().parse_request():
            return False
        hosts, origins = self.headers.get_all("Host", []), self.headers.get_all("Origin", [])
        if len(hosts) == 1 and hosts[0].lower() in self.server.hosts and set(origins) <= {f"http://{hosts[0]}"}:
            return True
        self._refuse(HTTPStatus.FORBIDDEN, f"deduce answers only its own page, at {self.server.address}")
        return False

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if name not in self.server.files:
            return self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        self._send(HTTPStatus.OK, TYPES[splitext(name)[1]], self.server.files[name])

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/ask":
            return self._refuse(HTTPStatus.NOT_FOUND, "Requests go to /ask.")
        # No form can send this type, and no other site's script may without leave, which is never given.
        if self.headers.get_content_type() != "application/json":
            return self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "A request's type must be application/json.")
        if not (length.isascii() and length.isdecimal()):
            return self._refuse(HTTPStatus.LENGTH_REQUIRED, "A request must give its Content-Length.")
        if len(length) > 9 or int(length) > _MOST_BODY:
            return self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(too_long()))
        request = self.rfile.read(int(length)).decode(errors="replace")
        self._send(HTTPStatus.OK, "application/x-ndjson")
        assert self.server.jobs
        with closing(self.server.jobs.run(request)) as lines:
            for line in lines:
                self.wfile.write(line.encode() + b"\n")

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send(status, "text/plain", reason.encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes | None = None) -> None:
        """With no body, one follows for as long as the connection lasts."""
        self.send_response(status)
        length = {} if body is None else {"Content-Length": str(len(body))}
        for header in ({"Content-Type": f"{kind}; charset=utf-8"} | length | _HEADERS).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, format: str, *args: object) -> None:
        pass
