"""The HTML page, in headless Chromium."""

import pytest
from browser import Browser, find_chromium
from reading import AWKWARD, small, trace

import deduce
from deduce.walkthrough import Walkthrough

pytestmark = pytest.mark.skipif(not find_chromium(), reason="the page's tests need Chromium, and none is on PATH")
PHONE = (375, 667)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """By name, a page's file and its passages."""
    made = {}
    for name in ("streets", "cascade", "chains"):
        file = tmp_path_factory.mktemp("pages") / f"{name}.html"
        file.write_text(trace(name).render("html"), encoding="utf-8")
        made[name] = file, Walkthrough(trace(name)).passages
    return made


def current(browser):
    return browser.value("document.querySelector('[aria-current]').id")


def test_the_page_opens_on_the_puzzle_with_no_error_and_no_request(browser, pages):
    file, _ = pages["streets"]
    browser.open(file)
    assert current(browser) == "start"
    assert [browser.count(f".board .{kind}") for kind in ("line", "cage", "circle")] == [7, 7, 5]
    assert not browser.reported("Runtime.exceptionThrown") and not browser.reported("Log.entryAdded")
    assert [sent["request"]["url"] for sent in browser.reported("Network.requestWillBeSent")] == [file.as_uri()]


def test_keys_step_forward_and_back_and_stop_at_the_ends(browser, pages):
    browser.open(pages["streets"][0])
    keys = ["ArrowLeft", "ArrowRight", "j", "ArrowRight", "k", "ArrowLeft", "End", "ArrowRight", "Home"]
    stops = ["start", "step-1", "step-2", "step-3", "step-2", "step-1", "end", "end", "start"]
    for key, stop in zip(keys, stops, strict=True):
        browser.press(key)
        assert current(browser) == stop


@pytest.mark.parametrize("size", [(1200, 800), PHONE])
def test_buttons_and_the_list_move_too(browser, pages, size):
    file, passages = pages["streets"]
    browser.open(file, size=size)
    for button, stop in [("#last", "end"), ("#first", "start"), ("#next", "step-1"), ("#step-2 a", "step-2")]:
        browser.click(button)
        assert current(browser) == stop
    browser.click("#back")
    assert (browser.text("#where"), browser.value("location.hash")) == (f"1 of {len(passages)}", "#step-1")


@pytest.mark.parametrize("name", ["streets", "chains"])
def test_each_step_marks_what_it_places_and_removes_and_lights_its_premises(browser, pages, name):
    file, passages = pages[name]
    browser.open(file)
    for passage in passages:
        browser.press("ArrowRight")
        assert browser.count(".board .placed") == passage.placed.bit_count()
        assert browser.count(".board .removed") == (passage.removed & (1 << 729) - 1).bit_count()
        assert passage.folded or browser.count(".board .lit, .board .house")


def test_a_step_lights_its_clue_and_shows_line_colours_with_their_meaning(browser, pages):
    file, passages = pages["streets"]
    number = next(passage.number for passage in passages if passage.heading == "Line colouring")
    browser.open(file, f"#step-{number}")
    assert current(browser) == f"step-{number}"
    assert browser.count(".board .halo") >= 1 and browser.count(".board .colour") >= 3
    assert any(kind in browser.text("#known") for kind in ("{1,4,7}", "{2,5,8}", "{3,6,9}"))


def test_a_chain_is_drawn_as_arrows(browser, pages):
    file, passages = pages["chains"]
    passage = max(passages, key=lambda passage: len(passage.moves[0].deduction.chain))
    browser.open(file, f"#step-{passage.number}")
    assert browser.count(".board .link") == len(passage.moves[0].deduction.chain) - 1 >= 3
    assert browser.value("getComputedStyle(document.querySelector('.board .weak path')).strokeDasharray") != "none"


def test_the_unknowns_narrow_as_the_steps_go_by(browser, pages):
    file, passages = pages["cascade"]
    browser.open(file, "#step-1")
    assert "A = 15" not in browser.text("#known") and "row step" in browser.text("#known")
    assert browser.count(".board .outside") == 2 and browser.count(".board .wrap")
    browser.click(f"#step-{len(passages) - 1} a")
    assert "1→3→5→7→9→2→4→6→8→1" in browser.text("#known")
    browser.press("End")
    assert all(words in browser.text("#end") for words in ("A = 15", "B = 20", "1→3→5→7→9→2→4→6→8→1"))


def test_all_pencil_marks_can_be_shown(browser, pages):
    browser.open(pages["streets"][0], "#step-1")
    assert not browser.count(".board .many")
    browser.click("#marks")
    assert browser.count(".board .many") > 50


@pytest.mark.parametrize("name", ["streets", "cascade"])
def test_on_a_phone_the_board_and_the_start_of_each_step_are_both_in_view(browser, pages, name):
    file, passages = pages[name]
    browser.open(file, size=PHONE)
    assert browser.value("document.documentElement.scrollWidth") <= PHONE[0]
    assert browser.box("#next")["height"] >= 40
    for passage in passages[:8]:
        browser.press("ArrowRight")
        stage, step = browser.box("#stage"), browser.box(f"#step-{passage.number}")
        assert stage["top"] >= -1 and stage["bottom"] - 1 <= step["top"] <= PHONE[1] - 120


def test_print_has_the_puzzle_every_step_and_the_solution_but_no_controls(browser, pages):
    file, passages = pages["streets"]
    browser.open(file, "#step-5", media="print")
    assert not browser.count("nav") and browser.count("ol > li") == len(passages)
    assert browser.count(".printed") >= 2 and browser.count("#end .printed") == 1
    browser.value("dispatchEvent(new Event('beforeprint'))")
    assert current(browser) == "start"
    browser.value("dispatchEvent(new Event('afterprint'))")
    assert current(browser) == "step-5"


def test_without_scripts_the_text_and_the_solution_are_still_there(browser, pages):
    file, passages = pages["streets"]
    browser.open(file, scripts=False)
    assert not browser.count("nav") and browser.count("ol > li") == len(passages)
    assert browser.count(".board") == browser.count("#end .printed") == 1


def test_a_title_that_looks_like_markup_is_shown_and_not_run(browser, tmp_path):
    file = tmp_path / "page.html"
    file.write_text(deduce.explain(small(title=AWKWARD, notes=AWKWARD)).render("html"), encoding="utf-8")
    browser.open(file, size=PHONE)
    assert browser.text("h1").startswith("<script>document.title='ran'</script><img src=x>")
    assert browser.value("document.title") != "ran" and not browser.count("img")
    assert browser.value("document.documentElement.scrollWidth") <= PHONE[0]
