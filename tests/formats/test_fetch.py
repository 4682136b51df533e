"""Short links. Every request goes to a server that the test starts on loopback, whatever the code under test does."""

import json
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import serving as app
from format_samples import FPUZZLES, compressed

import deduce
from deduce.formats import fetch, load_bytes

DATA = "fpuz" + compressed(json.dumps(FPUZZLES))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.replies.get(self.path.removeprefix("/api/puzzle/"), (404, {}, ""))
        if status is None:
            self.server.over.wait(5)
            return
        with suppress(OSError):
            self.send_response(status)
            for header in ({"Content-Length": len(body)} | headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(context):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.replies, server.over = [], {"good": (200, {}, DATA)}, threading.Event()
        server.api = f"{'https' if context else 'http'}://127.0.0.1:{server.server_port}/api/puzzle/"
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.over.set()
            server.shutdown()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is needed to make the mock's certificate")
    file = tmp_path_factory.mktemp("mock") / "mock.pem"
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    command = f"openssl req -x509 {key} -subj /CN=mock -addext subjectAltName=IP:127.0.0.1".split()
    subprocess.run([*command, "-keyout", file.with_suffix(".key"), "-out", file], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, file.with_suffix(".key"))
    return file, context


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No proxy is used, and no name is looked up."""
    look_up = socket.getaddrinfo

    def guarded(host, *rest, **keys):
        assert host == "127.0.0.1"
        return look_up(host, *rest, **keys)

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def mock(certificate, monkeypatch):
    with serving(certificate[1]) as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        monkeypatch.setattr(fetch, "API", server.api)
        yield server


def fetched(name):
    return deduce.load(f"https://sudokupad.app/{name}", fetch=True)


@pytest.mark.parametrize(
    "link, name",
    [
        ("https://sudokupad.app/good?setting-nogrid=1", "good"),
        ("Try sudokupad.app/a-setter/a-title.", "a-setter/a-title"),
        ("https://app.crackingthecryptic.com/sudoku/Good7", "Good7"),
        ("https://app.crackingthecryptic.com/webapp/?puzzleid=good", "good"),
        ("https://sudokupad.app/sclera", "sclera"),
    ],
)
def test_a_short_link_is_downloaded_only_when_asked(mock, link, name):
    mock.replies[name] = mock.replies["good"]
    with pytest.raises(deduce.PuzzleError) as refusal:
        deduce.load(link)
    assert "--fetch" in str(refusal.value) and f"open {mock.api}{name} in" in str(refusal.value) and not mock.asked
    assert load_bytes(link.encode(), "file", fetch=True).to_table() == deduce.load(DATA).to_table()
    assert mock.asked == [f"/api/puzzle/{name}"]


def test_the_address_to_paste_from_is_sudokupads():
    with pytest.raises(deduce.PuzzleError, match="open https://sudokupad.app/api/puzzle/abc123 in"):
        deduce.load("sudokupad.app/abc123")


@pytest.mark.parametrize(
    "link", ["https://example.org/good", "https://sudokupad.app.example.org/good", "https://sudokupad.app/a/../../good"]
)
def test_no_other_link_is_downloaded(mock, link):
    with pytest.raises(deduce.PuzzleError, match="only from SudokuPad"):
        deduce.load(link, fetch=True)
    assert not mock.asked


@pytest.mark.parametrize(
    "reply, complaint",
    [
        ((404, {}, ""), "no puzzle of that name"),
        ((429, {}, ""), "Wait a minute"),
        ((503, {}, ""), "error 503"),
        ((200, {}, "<!DOCTYPE html><html></html>"), "a web page"),
        ((200, {}, "sudokupad.app/good"), "not a puzzle"),
        ((200, {}, "{" * 1_000_001), "over 1 MB"),
        ((200, {"Content-Length": 9999}, DATA), "cut short"),
        ((302, {"Location": "bad"}, ""), "again and again"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_explained(mock, reply, complaint):
    mock.replies["bad"] = reply
    with pytest.raises(deduce.PuzzleError, match=complaint):
        fetched("bad")


def test_a_redirect_within_the_host_is_followed(mock):
    mock.replies["moved"] = (301, {"Location": "/api/puzzle/good"}, "")
    assert fetched("moved").title == FPUZZLES["title"]


@pytest.mark.parametrize("secure", [True, False])
def test_a_redirect_elsewhere_is_refused(mock, certificate, secure):
    with serving(certificate[1] if secure else None) as elsewhere:
        mock.replies["moved"] = (302, {"Location": elsewhere.api + "good"}, "")
        with pytest.raises(deduce.PuzzleError, match="only from SudokuPad, over https"):
            fetched("moved")
        assert not elsewhere.asked


def test_a_silent_server_is_given_up(mock, monkeypatch):
    monkeypatch.setattr(fetch, "SECONDS", 0.2)
    mock.replies["slow"] = (None, {}, "")
    with pytest.raises(deduce.PuzzleError, match="no whole answer in 0.2 seconds"):
        fetched("slow")


def test_a_certificate_that_is_not_trusted_is_refused(mock, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(deduce.PuzzleError, match="certificate"):
        fetched("good")
    assert not mock.asked


def test_no_network_is_explained(mock, monkeypatch):
    def offline(*arguments, **keys):
        raise socket.gaierror(-3, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", offline)
    with pytest.raises(deduce.PuzzleError, match="cannot be reached .* Check the network"):
        fetched("good")


def test_the_app_downloads_only_under_its_flag(mock, tmp_path):
    # The server's jobs are processes of their own, so a plugin points them at the mock.
    plugin = tmp_path / "mocked.py"
    rule = "class Idle(deduce.plugin.Rule):\n    type = 'idle'\n"
    plugin.write_text(f"import deduce.formats.fetch, deduce.plugin\ndeduce.formats.fetch.API = {mock.api!r}\n{rule}")
    request = {"ask": "read", "text": "https://sudokupad.app/good"}
    with app.serving("--plugin", plugin) as address:
        assert app.reply_from(address, **request)["address"] == f"{mock.api}good" and not mock.asked
    with app.serving("--plugin", plugin, "--fetch") as address:
        packed = app.reply_from(address, **request)["packed"]
        assert app.reply_from(address, ask="read", puzzle=packed)["title"] == FPUZZLES["title"]
    assert mock.asked == ["/api/puzzle/good"]
