"""Drives a stock Firefox through WebDriver BiDi. Playwright needs a build of its own."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count
from time import monotonic, sleep

from browsing import PATIENCE

#: With no names to look up, only an address on loopback can be reached. Remote control turns off most of the rest.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.region.network.url": "",
    "browser.newtabpage.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
RIGHT = "\ue014"


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self.call("browsingContext.create", type="tab")["context"]}

    def call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE / 1000))).get("id") != number:
            self.errors += [message["params"]["text"]] * (message["params"].get("type") == "javascript")
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address):
        for url in ("about:blank", address):
            self.call("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def until(self, expression):
        """The expression's value, once it is true."""
        deadline = monotonic() + PATIENCE / 1000
        while monotonic() < deadline:
            answer = self.call("script.evaluate", expression=expression, target=self._tab, awaitPromise=True)
            assert answer["type"] == "success", answer
            if answer["result"].get("value"):
                return answer["result"]
            sleep(0.1)
        raise AssertionError(f"never true: {expression}")

    def text(self, selector):
        return self.until(f"document.querySelector({selector!r})?.textContent")["value"]

    def click(self, selector):
        element = self.until(f"document.querySelector({selector!r})")
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": element}}
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def press(self, keys):
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self.call("input.performActions", actions=[{"type": device, "id": device, "actions": actions}], **self._tab)


@contextmanager
def driving(program, profile):
    from websockets.sync.client import connect

    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "log.txt"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            deadline = monotonic() + PATIENCE / 1000
            while not (found := re.search(r"ws://127\.0\.0\.1:\d+(?=\s)", log.read_text())):
                assert process.poll() is None and monotonic() < deadline, log.read_text()
                sleep(0.1)
            with connect(f"{found[0]}/session", proxy=None, max_size=None, open_timeout=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
