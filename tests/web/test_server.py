"""`deduce serve` and its guards. Every request goes to a server that these tests start on loopback."""

import json
import os
import socket
import time
from urllib.parse import urlsplit

import pytest
from serving import SMALL, reply_from, send, serving

from deduce.cli import main
from deduce.web.files import files
from deduce.web.server import Server

READ = {"ask": "read", "text": SMALL}
#: A rule that never finishes being read, or that kills its process. It first says which process that is.
PLUGIN = """
import os, pathlib, time
from deduce.plugin import Rule

class Trouble(Rule):
    type = "trouble"

    def read(self, spec):
        pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
        os._exit(1) if spec.flag("fatal") else time.sleep(600)
"""


def test_it_serves_the_pages_files_and_no_others(served):
    for name, content in files().items():
        assert send(served, "GET", f"/{name}").read() == content
    page = send(served, "GET", "/?from=a-friend")
    assert page.read() == files()["index.html"]
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert not page.headers["Access-Control-Allow-Origin"]
    for path in ("/../server.py", "/%2e%2e/server.py", "/static/main.js", "/api.py", "/ask"):
        assert send(served, "GET", path).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test:PORT"},
        {"Host": "elsewhere.test:PORT", "Origin": "http://elsewhere.test:PORT"},
        {"Host": "127.0.0.1.elsewhere.test:PORT"},
        {"Host": "127.0.0.1:1"},
        {"Host": ""},
        {"Origin": "https://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:PORT.elsewhere.test"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_turned_away(served, headers):
    headers = {name: text.replace("PORT", str(urlsplit(served).port)) for name, text in headers.items()}
    for method, path in (("POST", "/ask"), ("GET", "/"), ("OPTIONS", "/ask")):
        assert send(served, method, path, **headers).status == 403


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_answered(served, name):
    host = f"{name}:{urlsplit(served).port}"
    response = send(served, body=READ, Host=host, Origin=f"http://{host}")
    assert json.loads(response.read().splitlines()[-1])["reply"]["size"] == 6


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Content_Type": "text/plain"}, 415),
        ({"Content_Length": "-1"}, 411),
        ({"Content_Length": "8000000"}, 413),
        ({"Content_Length": "9" * 5000}, 413),
    ],
)
def test_a_request_is_refused_before_its_body_is_read(served, headers, status):
    assert send(served, **headers).status == status


def test_it_listens_on_loopback_alone(monkeypatch):
    monkeypatch.setattr("deduce.web.server.Jobs", lambda fetch: None)
    with Server(0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_port_that_cannot_be_had_is_bad_input(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another --port" in capsys.readouterr().err
    assert main(["serve", "--port", "70000"]) == 2


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.skipif(os.name != "posix", reason="signal 0 asks after a process only on POSIX")
def test_leaving_ends_a_job_and_a_job_that_dies_costs_only_itself(tmp_path):
    (tmp_path / "trouble.py").write_text(PLUGIN)
    pid = tmp_path / "pid"
    with serving("--plugin", tmp_path / "trouble.py") as address:
        with send(address, body={"ask": "read", "text": '[[rule]]\ntype = "trouble"'}) as response:
            while not (pid.exists() and pid.read_text()):
                assert response.readline() == b"\n"
            assert send(address, "GET", "/").status == 200
        for _ in range(1200):
            time.sleep(0.1 * is_running(int(pid.read_text())))
        assert not is_running(int(pid.read_text()))
        assert "stopped" in reply_from(address, ask="read", text='[[rule]]\ntype = "trouble"\nfatal = true')["error"]
        assert reply_from(address, **READ)["size"] == 6
