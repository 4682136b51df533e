"""Runs `deduce serve` on a free port of loopback, and holds the small puzzles that the app's tests use."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from sudokupad import GREEN, PURPLE, cage, line, pad

SOLUTION = "123456456123231564564231312645645312"
#: A 6x6 that singles solve.
SMALL = "1.3.5..5.1.323.5.45.42...1.6.56.5.1."
#: A link whose purple line has a rule that nobody could read.
PARTLY_READ = json.dumps(
    pad(
        "Normal sudoku rules apply. Digits in a cage sum to its total. The purple line spells my cat's name.",
        solution=SOLUTION,
        cages=[cage(11, 12, value="3")],
        lines=[line(31, 32, 33, colour=PURPLE)],
    )
)
HOSTILE = '<img src=x onerror="window.hacked=1"></svg><script>window.hacked=1</script>'
WITH_MARKUP = json.dumps(
    pad(cages=[cage(11, 12, value="<b>")], lines=[line(31, 32, colour=GREEN)])
    | {"metadata": {"title": HOSTILE, "author": HOSTILE, "rules": HOSTILE}}
)


@contextmanager
def serving(*options):
    """Gives the address. The server must end quietly when it is told to."""
    command = [sys.executable, "-m", "deduce", "serve", "--port", "0", "--no-browser", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()
            _, complaints = server.communicate()
    assert (server.returncode, complaints) == (0, "")


def send(address, method="POST", path="/ask", body=None, **headers):
    """The response. Whatever the headers say, the connection is to the server at this address."""
    connection = HTTPConnection("127.0.0.1", urlsplit(address).port, timeout=120)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): text for name, text in headers.items()}
    connection.request(method, path, body and json.dumps(body), headers)
    return connection.getresponse()


def reply_from(address, **request):
    with send(address, body=request) as response:
        return json.loads(response.read().splitlines()[-1])["reply"]
