"""Playwright fixtures for the Chromium on PATH. A page may load only local files and what is served on loopback."""

import os
import shutil
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

DESKTOP, PHONE, LANDSCAPE = (1200, 800), (375, 667), (667, 375)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
#: Milliseconds to wait for anything. It is generous, so that a busy machine fails no test.
PATIENCE = 120_000


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def needed(found, what):
    """Skips the test without something that it needs, unless DEDUCE_INSIST is set."""
    if not found:
        (pytest.fail if os.environ.get("DEDUCE_INSIST") else pytest.skip)(f"this test needs {what}")
    return found


@pytest.fixture(scope="session")
def chromium():
    path = needed(find_chromium(), "Chromium on PATH")
    needed(find_spec("playwright"), "the playwright package")
    from playwright import sync_api as api

    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address in a new profile. An uncaught error, or a request to another machine, fails the test."""
    contexts, faults = [], []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme not in ("file", "blob", "data") and address.hostname != "127.0.0.1":
            faults.append(f"asked for {request.url}")

    def opened(address, size=DESKTOP, **options):
        context = chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", check)
        context.on("weberror", lambda report: faults.append(str(report.error)))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
