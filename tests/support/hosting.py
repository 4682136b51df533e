"""Builds the static site, and serves a folder on loopback as the plainest web host would."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from browsing import needed

from deduce.web.site.build import build

PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide"


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".wasm": "application/octet-stream", ".mjs": "application/octet-stream"}

    def send_head(self):
        # A date in whole seconds cannot tell two builds of one test apart.
        del self.headers["If-Modified-Since"]
        self.server.asked.append(self.path)
        return super().send_head()

    def log_message(self, format, *args):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        """A browser that closes in the middle of a download is no fault."""


@contextmanager
def hosting(folder):
    """Gives the folder's address, which is a sub-path, and a list of the paths that are asked for."""
    with _Host(("127.0.0.1", 0), partial(_Handler, directory=folder.parent)) as host:
        host.asked = []
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{folder.name}/", host.asked
        finally:
            host.shutdown()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    needed(PYODIDE.is_dir(), "Pyodide: run `npm install`")
    folder = tmp_path_factory.mktemp("host") / "puzzles"
    assert build(folder, PYODIDE).compiled
    return folder


@pytest.fixture(scope="session")
def hosted(built):
    with hosting(built) as (address, _):
        yield address
