"""The HTML page, in headless Chromium."""

from functools import cache

import pytest
from browsing import DESKTOP, PHONE
from reading import AWKWARD, small, trace

import deduce
from deduce.walkthrough import Walkthrough


@cache
def passages(name):
    return Walkthrough(trace(name)).passages


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Gives the address of an example's page."""

    @cache
    def address(name):
        file = tmp_path_factory.mktemp("pages") / f"{name}.html"
        file.write_text(trace(name).render("html"), encoding="utf-8")
        return file.as_uri()

    return address


def current(page):
    return page.get_attribute("[aria-current]", "id")


def count(page, selector):
    return page.eval_on_selector_all(selector, "all => all.filter(element => element.checkVisibility()).length")


def box(page, selector):
    return page.eval_on_selector(selector, "element => element.getBoundingClientRect().toJSON()")


def test_the_page_opens_on_the_puzzle_and_loads_nothing_else(visit, saved):
    page = visit(saved("streets"))
    assert current(page) == "start"
    assert [count(page, f".board .{kind}") for kind in ("line", "cage", "circle")] == [7, 7, 5]
    assert not page.evaluate("performance.getEntriesByType('resource').length")


def test_keys_step_forward_and_back_and_stop_at_the_ends(visit, saved):
    page = visit(saved("streets"))
    keys = ["ArrowLeft", "ArrowRight", "j", "ArrowRight", "k", "ArrowLeft", "End", "ArrowRight", "Home"]
    stops = ["start", "step-1", "step-2", "step-3", "step-2", "step-1", "end", "end", "start"]
    for key, stop in zip(keys, stops, strict=True):
        page.keyboard.press(key)
        assert current(page) == stop


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_buttons_and_the_list_move_too(visit, saved, size):
    page = visit(saved("streets"), size)
    for button, stop in [("#last", "end"), ("#first", "start"), ("#next", "step-1"), ("#step-2 a", "step-2")]:
        page.click(button)
        assert current(page) == stop
    page.click("#back")
    assert (page.text_content("#where"), page.evaluate("location.hash")) == (
        f"1 of {len(passages('streets'))}",
        "#step-1",
    )


@pytest.mark.parametrize("name", ["streets", "chains"])
def test_each_step_marks_what_it_places_and_removes_and_lights_its_premises(visit, saved, name):
    page = visit(saved(name))
    for passage in passages(name):
        page.keyboard.press("ArrowRight")
        assert count(page, ".board .placed") == passage.placed.bit_count()
        assert count(page, ".board .removed") == (passage.removed & (1 << 729) - 1).bit_count()
        assert passage.folded or count(page, ".board .lit, .board .house")


def test_a_step_lights_its_clue_and_shows_line_colours_with_their_meaning(visit, saved):
    number = next(passage.number for passage in passages("streets") if passage.heading == "Line colouring")
    page = visit(f"{saved('streets')}#step-{number}")
    assert current(page) == f"step-{number}"
    assert count(page, ".board .halo") >= 1 and count(page, ".board .colour") >= 3
    assert any(kind in page.text_content("#known") for kind in ("{1,4,7}", "{2,5,8}", "{3,6,9}"))


def test_a_chain_is_drawn_as_arrows(visit, saved):
    passage = max(passages("chains"), key=lambda passage: len(passage.moves[0].deduction.chain))
    page = visit(f"{saved('chains')}#step-{passage.number}")
    assert count(page, ".board .link") == len(passage.moves[0].deduction.chain) - 1 >= 3
    assert page.eval_on_selector(".board .weak path", "path => getComputedStyle(path).strokeDasharray") != "none"


def test_the_unknowns_narrow_as_the_steps_go_by(visit, saved):
    page = visit(saved("cascade") + "#step-1")
    assert "A = 15" not in page.text_content("#known") and "row step" in page.text_content("#known")
    assert count(page, ".board .outside") == 2 and count(page, ".board .wrap")
    page.click(f"#step-{len(passages('cascade')) - 1} a")
    assert "1→3→5→7→9→2→4→6→8→1" in page.text_content("#known")
    page.keyboard.press("End")
    assert all(words in page.text_content("#end") for words in ("A = 15", "B = 20", "1→3→5→7→9→2→4→6→8→1"))


def test_all_pencil_marks_can_be_shown(visit, saved):
    page = visit(saved("streets") + "#step-1")
    assert not count(page, ".board .many")
    page.click("#marks")
    assert count(page, ".board .many") > 50


@pytest.mark.parametrize("name", ["streets", "cascade"])
def test_on_a_phone_the_board_and_the_start_of_each_step_are_both_in_view(visit, saved, name):
    page = visit(saved(name), PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    assert box(page, "#next")["height"] >= 40
    for _ in range(8):
        page.keyboard.press("ArrowRight")
        stage, step = box(page, "#stage"), box(page, "[aria-current]")
        assert stage["top"] >= -1 and stage["bottom"] - 1 <= step["top"] <= PHONE[1] - 120


def test_print_has_the_puzzle_every_step_and_the_solution_but_no_controls(visit, saved):
    page = visit(saved("streets") + "#step-5")
    page.emulate_media(media="print")
    assert not count(page, "nav") and count(page, "ol > li") == len(passages("streets"))
    assert count(page, ".printed") >= 2 and count(page, "#end .printed") == 1
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert current(page) == "start"
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert current(page) == "step-5"


def test_without_scripts_the_text_and_the_solution_are_still_there(visit, saved):
    page = visit(saved("streets"), java_script_enabled=False)
    assert not count(page, "nav") and count(page, "ol > li") == len(passages("streets"))
    assert count(page, ".board") == count(page, "#end .printed") == 1


def test_a_title_that_looks_like_markup_is_shown_and_not_run(visit, tmp_path):
    file = tmp_path / "page.html"
    file.write_text(deduce.explain(small(title=AWKWARD, notes=AWKWARD)).render("html"), encoding="utf-8")
    page = visit(file.as_uri(), PHONE)
    assert page.text_content("h1").startswith("<script>document.title='ran'</script><img src=x>")
    assert page.title() != "ran" and not count(page, "img")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
