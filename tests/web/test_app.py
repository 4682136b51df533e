"""The app in a browser, used as a person would. Nothing here depends on which way the engine runs."""

import json

import pytest
from browsing import PHONE
from fogs import MIST
from serving import HOSTILE, PARTLY_READ, SMALL, SOLUTION, WITH_MARKUP
from sudokupad import pad

import deduce

expect = pytest.importorskip("playwright.sync_api", reason="these tests need the playwright package").expect


@pytest.fixture
def page(visit, address):
    return visit(address, permissions=["clipboard-read", "clipboard-write"])


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, tab):
    page.get_by_role("navigation", name="This puzzle").get_by_role("link", name=tab).click()


def paste(page, text):
    page.get_by_label("deduce: open another puzzle").click()
    page.get_by_label("A puzzle’s link or text").fill(text)
    click(page, "Open")


def play(page, text):
    paste(page, text)
    page.get_by_role("region", name="Keypad").wait_for()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def said(page, cell):
    """What a screen reader says of a cell, after its name."""
    return page.locator(f"#{cell}").get_attribute("aria-label").partition(", ")[2]


def selected(page):
    return " ".join(page.locator("[aria-selected=true]").evaluate_all("cells => cells.map(cell => cell.id)"))


def centre(page, cell):
    box = page.locator(f"#{cell}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def advice(page):
    return expect(page.locator(".advice"))


def test_playing_by_keyboard_alone_and_coming_back(page):
    press(page, "Escape")
    page.locator(".tiles").wait_for()
    press(page, "Tab Tab")
    page.keyboard.insert_text(SMALL)
    press(page, "Enter")
    page.get_by_role("grid").wait_for()
    press(page, "Tab 4")
    assert (selected(page), said(page, "r1c1")) == ("r1c1", "given 1")
    press(page, "ArrowRight Shift+Digit2 Shift+Digit6 Control+Digit4 Control+Shift+Digit4 7")
    assert said(page, "r1c2") == "centre 4, corner 2 6, green"
    press(page, "1")
    assert said(page, "r1c2") == "1, repeated, green"
    press(page, "Delete Delete")
    assert said(page, "r1c2") == "corner 2 6, green"
    press(page, "Shift+ArrowRight Shift+ArrowRight x 2")
    assert [said(page, cell) for cell in selected(page).split()] == ["corner 2 6, green", "given 3", "corner 2"]
    press(page, "2 Space 5 Control+z Control+z Control+y")
    page.reload()
    page.get_by_role("grid").wait_for()
    assert (said(page, "r1c2"), said(page, "r1c4")) == ("corner 6, green", "")
    press(page, "Control+z ArrowUp ArrowUp ArrowLeft")
    assert (said(page, "r1c4"), selected(page)) == ("corner 2", "r6c6")

    play(page, "size = 16")
    press(page, "ArrowUp c ArrowRight Shift+G")
    assert (said(page, "r1c1"), said(page, "r1c2")) == ("12", "corner 16")
    page.get_by_label("deduce: open another puzzle").click()
    page.locator(".recent a").last.click()
    expect(page.locator("#r1c4")).to_have_attribute("aria-label", "r1c4, corner 2")


def test_the_mouse_hints_mistakes_and_the_finish(page):
    play(page, SMALL)
    page.mouse.move(*centre(page, "r1c1"))
    page.mouse.down()
    page.mouse.move(*centre(page, "r4c4"))
    page.mouse.up()
    page.click("#r2c2", modifiers=["Control"])
    assert selected(page) == "r1c1 r3c3 r4c4"
    page.dblclick("#r1c3")
    assert selected(page) == "r1c3 r2c6 r3c2"

    page.click("#r1c2")
    click(page, "4")
    page.click("#r6c6")
    click(page, "2")
    click(page, "Hint")
    advice(page).to_contain_text("Something is wrong")
    assert "r1c2" not in page.inner_text(".advice") and not page.get_attribute(".wrong", "d")
    click(page, "Show me where")
    assert "r1c2" in page.inner_text(".advice") and page.get_attribute(".wrong", "d")
    click(page, "Undo back to before it")
    assert (said(page, "r1c2"), said(page, "r6c6"), page.inner_text(".advice")) == ("", "", "")

    press(page, "h")
    advice(page).to_contain_text("Hint 1 of 3")
    assert page.get_attribute(".looked", "d") and not page.locator(".above *").count()
    press(page, "h h")
    assert page.locator(".above .placed").count() == 1
    click(page, "Write it in")
    assert page.locator(".writing .digit").count() == 1 and not page.locator(".above *").count()

    for cell, digit in enumerate(SOLUTION):
        if not said(page, name := f"r{cell // 6 + 1}c{cell % 6 + 1}"):
            page.mouse.click(*centre(page, name), delay=0)
            press(page, digit)
    advice(page).to_contain_text("Solved!")
    click(page, "How hard was it?")
    advice(page).to_contain_text("easy")


def test_fog_lifts_for_a_right_digit_on_a_phone(visit, address):
    page = visit(address, PHONE, has_touch=True, is_mobile=True)
    right = deduce.check(deduce.load(MIST)).grids[0][2][2]
    play(page, MIST)
    page.tap("#r3c3")
    page.get_by_role("button", name=str(right), exact=True).tap()
    expect(page.locator("#r4c4")).not_to_have_attribute("aria-label", "r4c4, fog")
    assert (said(page, "r5c4"), page.locator(".veil .lifted").count()) == ("fog", 14)
    page.get_by_role("button", name=str(right % 6 + 1), exact=True).tap()
    assert (said(page, "r4c4"), page.locator(".veil .lifted").count()) == ("fog", 9)
    page.get_by_label("Select several").tap()
    page.tap("#r1c1")
    assert selected(page) == "r1c1 r3c3"
    for tab in ("Rules", "Edit", "Play"):
        go(page, tab)
        expect(page.locator("#view")).to_have_attribute("data-view", tab.lower())
        assert said(page, "r6c6") == "fog"
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    keys = page.get_by_role("group", name="What to write").bounding_box()
    assert keys["y"] + keys["height"] <= PHONE[1]


def test_a_reading_is_shown_corrected_checked_and_shared(page):
    page.locator("input[type=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": PARTLY_READ.encode()})
    page.click("#r6c6")
    press(page, "2")
    page.get_by_role("link", name="See what is missing").click()
    expect(page.locator("tr.unread").first).to_contain_text("my cat's name")
    expect(page.locator("tr.read", has_text="Digits in a cage sum")).to_contain_text("add up to its clue")
    page.get_by_role("link", name="Correct the reading").click()

    editor = page.get_by_label("The puzzle as TOML")
    editor.fill(f'size = 6\ngivens = "{SMALL}"\n[[rule]]\ntype = "renbam"')
    page.get_by_text("Did you mean 'renban'?").wait_for()
    page.reload()
    page.get_by_text("Did you mean 'renban'?").wait_for()
    editor.fill("size = 6")
    click(page, "Check the puzzle")
    advice(page).to_contain_text("Several solutions")
    editor.fill(f'size = 6\ngivens = "4.{SMALL[2:]}"')
    expect(page.locator("#r1c1")).to_have_attribute("aria-label", "r1c1, given 4")
    page.click("#r1c1")
    press(page, "1 ArrowRight 4 Delete")
    expect(page.locator("#r1c1")).to_have_attribute("aria-label", "r1c1, given 1")
    assert deduce.load(editor.input_value()).givens == deduce.load(SMALL).givens
    press(page, "Escape")
    page.click("#r1c2")
    press(page, "Shift+ArrowLeft")
    page.get_by_label("add a rule on them").select_option("thermometer")
    click(page, "Add")
    assert editor.input_value().endswith('type = "thermometer"\ncells = "r1c2 r1c1"\n')
    click(page, "Check the puzzle")
    advice(page).to_contain_text("No solution")
    editor.fill(editor.input_value().replace("r1c2 r1c1", "r1c1 r1c2"))
    click(page, "Check the puzzle")
    advice(page).to_contain_text("One solution")
    assert said(page, "r1c2").startswith("the thermometer")

    go(page, "Play")
    expect(page.locator("#r6c6")).to_have_attribute("aria-label", "r6c6, 2")
    click(page, "Share")
    for button, start in (("For SudokuPad", "https://sudokupad.app/"), ("Copy a link", "http://127.0.0.1")):
        click(page, button)
        page.wait_for_function(
            "([box, start]) => box.value.startsWith(start)", arg=[page.query_selector("dialog input"), start]
        )
    page.get_by_text("Copied.").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    press(page, "Escape")
    play(page, link.replace("127.0.0.1", "a-friend.test"))
    assert "thermometer" in said(page, "r1c2")


def test_long_work_can_be_cancelled_and_a_walkthrough_stepped_through(page):
    page.get_by_label("Size").select_option("16")
    page.get_by_label("Hardest step").select_option("jellyfish")
    click(page, "Make a puzzle")
    click(page, "Cancel")
    expect(page.locator(".toast")).to_have_count(0)
    page.get_by_label("Size").select_option("4")
    page.get_by_label("Hardest step").select_option("")
    page.get_by_role("checkbox", name="killer-cage").check()
    click(page, "Make a puzzle")
    expect(page.get_by_role("gridcell")).to_have_count(16)
    expect(page.get_by_role("region", name="Rules")).to_contain_text("cage")
    play(page, SMALL)
    assert not page.locator(".walkthrough").count()
    go(page, "Walkthrough")
    expect(page.locator(".rating")).to_contain_text("easy")
    press(page, "ArrowRight")
    expect(page.locator("#step-1")).to_have_attribute("aria-current", "step")
    page.reload()
    expect(page.locator("#step-1")).to_have_attribute("aria-current", "step")
    steps = page.locator(".walkthrough ol > li").count()
    click(page, "Every step")
    page.locator(f"#step-{steps + 1}").wait_for()


def test_other_peoples_text_stays_text_and_bad_input_is_kept(page, address):
    play(page, WITH_MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    for tab, sign in (("Rules", ".reading"), ("Edit", ".code")):
        go(page, tab)
        page.locator(sign).wait_for()
        assert not page.locator("#view img, #view script, svg b").count()
    paste(page, "https://sudokupad.app/abc")
    expect(page.locator("#refusal a")).to_have_attribute("href", "https://sudokupad.app/api/puzzle/abc")
    assert page.get_by_label("A puzzle’s link or text").input_value() == "https://sudokupad.app/abc"
    assert not page.locator("#view img, #view script").count() and page.evaluate("window.hacked") is None
    page.goto(address + "#play/eJwrSS0u")
    expect(page.locator("#refusal")).to_contain_text("damaged or cut short")


def test_a_dropped_file_a_stuck_puzzle_and_two_tabs(page):
    page.locator(".tiles").wait_for()
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "mine.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, json.dumps(pad("Digits rhyme.", solution=SOLUTION)))
    click(page, "Hint")
    click(page, "Reveal a cell")
    page.click("#r2c1")
    click(page, "Reveal it")
    expect(page.locator("#r2c1")).to_have_attribute("aria-label", "r2c1, 4")
    other = page.context.new_page()
    other.goto(page.url)
    other.click("#r1c1")
    press(other, "1")
    expect(page.locator("#r1c1")).to_have_attribute("aria-label", "r1c1, 1")
