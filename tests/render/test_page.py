"""The HTML page, in headless Chromium."""

from functools import cache

import pytest
from browsing import DESKTOP, LANDSCAPE, PHONE
from reading import AWKWARD, small, trace

import deduce
from deduce.walkthrough import Walkthrough

#: The size on the screen, in pixels, of the least digit on a board.
PENCIL = """board => board.getScreenCTM().a *
    Math.min(...[...board.querySelectorAll(".over > text[x*=' ']")].map(text => text.getAttribute("font-size")))"""


@cache
def passages(name):
    return Walkthrough(trace(name)).passages


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Gives the address of an example's page."""

    @cache
    def address(name):
        file = tmp_path_factory.mktemp("pages") / f"{name}.html"
        solve = deduce.explain(small(givens="1..1" + "." * 12)) if name == "clash" else trace(name)
        file.write_text(solve.render("html"), encoding="utf-8")
        return file.as_uri()

    return address


def current(page):
    return page.get_attribute("[aria-current]", "id")


def count(page, selector):
    return page.eval_on_selector_all(selector, "all => all.filter(element => element.checkVisibility()).length")


def box(page, selector):
    return page.eval_on_selector(selector, "element => element.getBoundingClientRect().toJSON()")


def in_view(page, selector, under=None):
    """Whether the start of the element is on the screen, with nothing over it but what is `under` a selector."""
    return page.eval_on_selector(
        selector,
        """(element, under) => {
            const {x, y} = element.getClientRects()[0], top = document.elementFromPoint(x + 8, y + 8);
            return under ? Boolean(top?.closest(under)) : element.contains(top);
        }""",
        under,
    )


def test_the_page_opens_on_the_puzzle_and_loads_nothing_else(visit, saved):
    page = visit(saved("streets"))
    assert current(page) == "start"
    assert [count(page, f".board .{kind}") for kind in ("line", "cage", "circle")] == [7, 7, 5]
    assert not page.evaluate("performance.getEntriesByType('resource').length")


def test_keys_step_forward_and_back_and_stop_at_the_ends(visit, saved):
    page = visit(saved("streets"))
    page.uncheck("#slowly")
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
    page.click("#back", modifiers=["Shift"])
    assert page.text_content("#where") == f"1 of {len(passages('streets'))}"
    assert page.evaluate("location.hash") == "#step-1"


def test_each_step_marks_what_it_places_and_removes(visit, saved):
    page = visit(saved("chains"))
    for passage in passages("chains"):
        page.keyboard.press("Shift+ArrowRight")
        assert count(page, ".board .placed") == passage.placed.bit_count()
        assert count(page, ".board .removed") == passage.removed.bit_count()


def test_a_run_of_singles_is_gone_through_one_by_one(visit, saved):
    run = next(passage for passage in passages("streets") if passage.folded and passage.moves[3:])
    page = visit(f"{saved('streets')}#step-{run.number}")
    for index, move in enumerate(run.moves, 1):
        page.keyboard.press("ArrowRight")
        cell, digit = run.board.model.pair(move.deduction.placed.bit_length() - 1)
        assert page.text_content(".now") in (cell, f"{cell} = {digit}")
        assert page.text_content("#where").startswith(f"{run.number}.{index} of")
        assert page.locator(".board .placed").all_text_contents() == [str(digit)] and count(page, ".board .lit")
    page.keyboard.press("ArrowRight")
    assert current(page) != f"step-{run.number}"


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


@pytest.mark.parametrize("name, size", [("streets", PHONE), ("cascade", PHONE), ("streets", LANDSCAPE)])
def test_on_a_phone_the_board_the_buttons_the_words_and_the_key_are_in_view(visit, saved, name, size):
    page = visit(saved(name), size)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for _ in range(5):
        button = box(page, "#next")
        assert button["height"] >= 40 and button["bottom"] <= size[1]
        page.keyboard.press("ArrowRight")
        assert in_view(page, ".now") and count(page, "#known .sign")
        assert page.eval_on_selector("#known", "key => key.scrollHeight <= key.clientHeight + 1")
    board = box(page, ".board")
    assert board["top"] >= -1 and board["bottom"] <= size[1]
    assert page.eval_on_selector(".board", PENCIL) >= 9


def test_the_grid_can_be_made_larger_and_then_follows_the_step(visit, saved):
    page = visit(saved("chains"), PHONE)
    page.click("#more")
    page.check("#zoom")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        assert in_view(page, ".board .placed, .board .removed", ".view")
    assert page.eval_on_selector(".board", PENCIL) >= 14


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_after_a_reload_the_current_step_is_in_view(visit, saved, size):
    page = visit(saved("streets") + "#step-12", size)
    page.evaluate("scrollTo(0, 0)")
    page.reload()
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert current(page) == "step-12" and in_view(page, "#step-12 a")


def test_an_unfinished_solve_says_so_at_the_top_and_a_clash_is_marked_at_the_end_and_in_print(visit, saved):
    page = visit(saved("clash"), PHONE)
    assert page.text_content(".warning").startswith("No solution") and in_view(page, ".warning")
    page.click(".warning a")
    assert current(page) == "end" and count(page, ".board .fails") == 1
    page.emulate_media(media="print")
    assert "fails" in page.inner_text("#end .printed .key")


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
