"""A short run in Firefox: the saved page, and the app in both its ways of running."""

import shutil
from importlib.util import find_spec

import pytest
from browsing import needed
from firefox import RIGHT, driving
from hosting import hosting
from reading import trace
from serving import SMALL

pytestmark = pytest.mark.site


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on PATH")
    needed(find_spec("websockets"), "the websockets package")
    with driving(program, tmp_path_factory.mktemp("profile")) as browser:
        yield browser
    assert not browser.errors


def step_through(firefox):
    assert firefox.text("#where") == "Puzzle"
    firefox.press([RIGHT, RIGHT])
    assert firefox.text("#where") != "Puzzle" and firefox.text(".board .placed").isdigit()


def play(firefox, address):
    firefox.open(address)
    firefox.click("textarea")
    firefox.press(SMALL + "\ue006")
    firefox.click("#r1c2")
    firefox.press("2h")
    firefox.until("document.querySelector('#r1c2').ariaLabel === 'r1c2, 2'")
    firefox.until("document.querySelector('.advice').textContent.includes('Hint 1')")
    firefox.click("#tabs [href^='#walkthrough']")
    step_through(firefox)


def test_the_saved_page(firefox, tmp_path):
    (tmp_path / "page.html").write_text(trace("easy").render("html"), encoding="utf-8")
    firefox.open((tmp_path / "page.html").as_uri())
    step_through(firefox)


def test_the_served_app(firefox, served):
    play(firefox, served)


def test_the_static_site_and_then_offline(firefox, built):
    with hosting(built) as (address, _):
        play(firefox, address)
        firefox.until("Boolean(navigator.serviceWorker.controller)")
    firefox.open(firefox.until("location.href")["value"])
    assert firefox.text(".walkthrough ol a")
