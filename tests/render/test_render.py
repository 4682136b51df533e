"""Text, Markdown, HTML and SVG: colour only where it is wanted, and users' text kept as text."""

import os
import re
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from reading import AWKWARD, CLASSICS, puzzle, small, trace, with_clue

import deduce
from deduce.cli import main
from deduce.core.registry import installed
from deduce.plugin import Shape, SimpleRule, Spec
from deduce.render.text import Text

SVG = "{http://www.w3.org/2000/svg}"
STEERING = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]"
COLOUR = r"\x1b\[[0-9;]*m"


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def of_class(svg, name):
    return [element for element in ElementTree.fromstring(svg).iter() if name in element.get("class", "").split()]


def awkward():
    pairs = {"type": "allowed-pairs", "pairs": ["r1c2 r1c3"], "allowed": [[2, 3]], "label": "<i>*odd*</i>"}
    made = small(pairs, title=AWKWARD, author=AWKWARD, notes=f"{AWKWARD}\n# no heading\n    no code\n```\n1. no list")
    made.warnings.append(AWKWARD)
    return deduce.explain(made)


def with_plugin(drawing=None):
    class Rising(SimpleRule):
        sentence = "Digits rise <b>here</b>."

        def allows(self, digits):
            return list(digits) == sorted(digits)

        def draw(self):
            return drawing(self.cells) if drawing else super().draw()

    plain = small()
    rule = Rising(Spec({"cells": "r1c2 r1c3"}, plain.grid, ""))
    rule.type = "rising"
    return deduce.Puzzle(plain.grid, plain.givens, [rule])


@pytest.fixture
def terminal(capsys, monkeypatch):
    """Runs the command as if standard output were a terminal, and gives what it wrote."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("WT_SESSION", "1")

    def run(*words):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        main(list(words))
        return capsys.readouterr().out

    return run


def test_a_terminal_gets_the_same_words_in_colour(terminal):
    coloured = terminal("explain", "--example", "streets")
    assert "\x1b[32mr1c4 = 2\x1b[0m" in coloured
    assert re.sub(COLOUR, "", coloured) == trace("streets").render()
    assert "\x1b[" in terminal("hint", CLASSICS["easy"], "--level", "3")


@pytest.mark.parametrize("name, value", [("NO_COLOR", "1"), ("TERM", "dumb")])
def test_colour_can_be_turned_off(terminal, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert terminal("explain", CLASSICS["easy"]) == trace("easy").render()


def test_an_empty_no_color_leaves_colour_on(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    assert "\x1b[" in terminal("explain", CLASSICS["easy"])


def test_pipes_files_and_other_formats_get_no_colour(terminal, capsys, tmp_path):
    assert main(["explain", CLASSICS["easy"]]) == 0
    assert capsys.readouterr().out == trace("easy").render()
    terminal("explain", CLASSICS["easy"], "-o", str(tmp_path / "out.txt"))
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == trace("easy").render()
    assert terminal("explain", CLASSICS["easy"], "--format", "markdown") == trace("easy").render("markdown")


def test_text_fits_a_narrow_terminal(terminal, monkeypatch):
    monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((60, 24)))
    monkeypatch.setattr(sys.stdout, "fileno", lambda: 1)
    lines = re.sub(COLOUR, "", terminal("explain", CLASSICS["easy"])).splitlines()
    assert max(map(len, lines)) < 60
    assert not any(line.endswith(" =") or line.lstrip().startswith("=") for line in lines)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json"])
def test_users_text_cannot_steer_a_terminal(format):
    assert not re.search(STEERING, awkward().render(format, full=True))


def test_the_only_escapes_in_coloured_text_are_its_own():
    coloured = deduce.render.render(awkward(), text=Text(colour=True))
    assert "\ufffd[31m" in coloured
    assert not re.search(STEERING, re.sub(COLOUR, "", coloured))


def test_users_text_stays_text_in_html():
    page = Markup(awkward().render("html", full=True))
    assert page.tags.count("script") == 1 and not {"img", "i"} & set(page.tags)
    assert page.text.count("<script>document.title='ran'</script><img src=x> ]]> &amp;") >= 5
    assert "<i>*odd*</i>" in page.text


def test_users_text_stays_text_in_svg():
    solved = awkward()
    for svg in (solved.puzzle._repr_svg_(), *(step._repr_svg_() for step in solved.steps)):
        assert not {f"{SVG}script", f"{SVG}img", f"{SVG}i"} & {e.tag for e in ElementTree.fromstring(svg).iter()}
    assert ElementTree.fromstring(solved.puzzle._repr_svg_()).get("aria-label").startswith("<script>document")


def test_users_text_stays_text_in_markdown():
    prose = re.sub(r"(?s)\n```text\n.*?\n```\n", "", awkward().render("markdown", full=True))
    assert r"\<script\>" in prose and r"\*b\* \[a\](b) \`c\`" in prose
    assert not re.search(r"[<>\[\]`&]|\*(b|odd)\*", re.sub(r"\\.", "", prose))
    assert not re.search(r"(?m)^(# no heading| +no code|1\. no list)", prose)


def test_markdown_has_headings_numbered_steps_and_fenced_grids():
    text = trace("streets").render("markdown")
    assert re.findall(r"(?m)^## (.*)", text) == ["Rules", "Key idea", "Steps", "Solution"]
    numbers = list(map(int, re.findall(r"(?m)^(\d+)\. \*\*", text)))
    assert len(numbers) > 10 and numbers == list(range(1, len(numbers) + 1))
    assert text.count("```text\n+-------+") == text.count("-+\n```\n") >= 3
    assert trace("streets")._repr_markdown_() == text


@pytest.mark.parametrize("name, format", [("a.HTML", "html"), ("a.md", "markdown"), ("a.json", "json"), ("a", "text")])
def test_a_files_suffix_picks_the_format_unless_one_is_named(tmp_path, name, format):
    for words, written in ([], format), (["--format", "text"], "text"):
        main(["explain", CLASSICS["easy"], "-o", str(tmp_path / name), *words])
        assert (tmp_path / name).read_text(encoding="utf-8") == trace("easy").render(written)


def test_an_unknown_format_suggests_the_nearest():
    with pytest.raises(deduce.PuzzleError, match="html"):
        trace("easy").render("htm")


def test_the_page_refers_to_nothing_outside_itself():
    html = trace("streets").render("html")
    page = Markup(html)
    ids = [value for name, value in page.attributes if name == "id"]
    assert len(ids) == len(set(ids))
    assert {value for name, value in page.attributes if name in ("href", "src")} <= {f"#{name}" for name in ids}
    assert not re.search(r"url\(|@import", html)


def test_a_puzzle_shows_in_jupyter_with_its_givens_and_clues():
    assert [text for text in texts(puzzle("easy")._repr_svg_()) if text.isdigit()] == re.findall(
        r"\d", CLASSICS["easy"]
    )
    svg = puzzle("streets")._repr_svg_()
    assert [len(of_class(svg, kind)) for kind in ("line", "cage", "circle")] == [7, 7, 5]
    assert {"21", "3", "20", "22", "10", "24", "14"} <= set(texts(svg))


def test_a_step_shows_in_jupyter_with_what_it_places_and_removes():
    for step in trace("chains").steps[::3]:
        svg = step._repr_svg_()
        assert len(of_class(svg, "placed")) == len(step.placed)
        assert len(of_class(svg, "removed")) == len(step.removed)


def test_a_chain_is_drawn_as_strong_and_weak_arrows_in_turn():
    step = max(trace("chains").steps, key=lambda step: len(step._move.deduction.chain))
    kinds = [link.get("class") for link in of_class(step._repr_svg_(), "link")]
    assert len(kinds) >= 3 and kinds.count("strong link") == kinds.count("weak link") + 1 == (len(kinds) + 1) // 2


def test_line_colours_have_symbols_for_those_who_cannot_tell_colours():
    svg = next(step for step in trace("streets").steps if step.technique == "line-colouring")._repr_svg_()
    fills = {tint.get("fill") for tint in of_class(svg, "colour")}
    assert len(fills) >= 3
    assert len(set(texts(svg)) & set("●▲■abcdef")) == len(fills)


@pytest.mark.parametrize("kind", sorted(installed().rules))
def test_every_clue_that_has_cells_is_drawn_and_listed(kind):
    made = with_clue(kind)
    titles = {title.text for title in ElementTree.fromstring(made._repr_svg_()).iter(f"{SVG}title")}
    assert {rule.name for rule in made.rules if rule.cells} <= titles
    solved = deduce.explain(made, time_limit=None)
    page = Markup(solved.render("html"))
    assert all(rule.sentence and rule.sentence in page.text for rule in made.rules)


def test_a_line_that_leaves_a_torus_is_drawn_on_both_sides():
    line = {"type": "renban", "cells": "r1c4 r1c1"}
    (drawn,) = of_class(small(line, topology="torus")._repr_svg_(), "line")
    assert [g.get("transform") for g in drawn.iter(f"{SVG}g")][1:] == ["translate(0 0)", "translate(-240 0)"]


def test_a_plugins_rule_has_a_default_picture():
    svg = with_plugin()._repr_svg_()
    assert len(of_class(svg, "cage")) == 1 and "rising" in texts(svg)
    assert "Digits rise <b>here</b>." in Markup(deduce.explain(with_plugin()).render("html")).text


def test_a_plugins_rule_can_draw_itself_in_plain_colours_only():
    svg = with_plugin(lambda cells: [Shape("diamond", cells, "<&>", "url(elsewhere)", "#123456")])._repr_svg_()
    assert len(of_class(svg, "diamond")) == 1 and "<&>" in texts(svg)
    assert "#123456" in svg and "url(" not in svg


def test_an_unknown_shape_is_the_plugins_fault():
    with pytest.raises(deduce.PluginError, match="'rising' draws a 'star'"):
        with_plugin(lambda cells: [Shape("star", cells)])._repr_svg_()
