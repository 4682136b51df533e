"""A booklet's content, and its pages as Chromium lays them out."""

import json
import re

import pytest

import deduce
from deduce import Puzzle, examples
from deduce.cli import main

EASY, OPEN, BROKEN = "1.34.41221.34.21", "1" + "." * 15, "11" + "." * 14
MARKUP = "<script>alert(1)</script> & <img src=x>"


def small(givens=EASY, **keys):
    return Puzzle.build(size=4, givens=givens, **keys)


def wordy(sentences):
    texts = (
        f"Rule {n} is long, and says no more than that this cell holds some digit or other." for n in range(sentences)
    )
    rules = [{"type": "formula", "cells": "r1c1", "holds": "d[0] > 0", "sentence": text} for text in texts]
    return small(rules=[*rules, {"type": "sandwich", "line": "r1", "sum": 5}], title="A long title " * 30)


def section(html, heading):
    return re.search(rf"<h1>{heading}</h1>(.*?)</section>", html, re.DOTALL)[1]


def test_it_has_ratings_hints_and_solutions_easiest_first():
    puzzles = [small(OPEN, title="Open"), examples.load("classic"), small(title="Tiny")]
    html, warnings = deduce.booklet(puzzles, sort=True, time_limit=None)
    assert re.findall(r'"name">(Tiny|Open)?', html) == ["Tiny", "", "Open"]
    rating = deduce.explain(puzzles[1]).rating
    assert f"{rating.band.capitalize()}, {rating.score:.1f}" in html and "Unrated" in html
    assert "The hardest step" in section(html, "Hints")
    digits = [re.findall(r">(\d)</text>", figure) for figure in section(html, "Solutions").split("</figure>")]
    assert [*map(len, digits)] == [16, 81, 0, 0]
    assert warnings == ["Puzzle 3: No solution is given, since the puzzle has several."]


def test_fog_and_broken_puzzles_are_warned_of():
    html, warnings = deduce.booklet([small(fog={"lit": ""}), small(BROKEN)])
    assert "no fog" in warnings[0] and "has none" in warnings[1]
    assert len(re.findall(r">\d</text>", html.partition("</article>")[0])) == 12


def test_other_peoples_text_stays_text():
    rule = {"type": "formula", "cells": "r1c1", "holds": "d[0] > 0", "sentence": MARKUP, "label": "<img>"}
    html = deduce.booklet([small(title=MARKUP, author=MARKUP, notes=MARKUP + "!", rules=[rule])], title=MARKUP).text
    assert "<script" not in html and "<img" not in html and html.count("&lt;script&gt;") >= 6


@pytest.mark.parametrize("keys", [{"per_page": 3}, {"paper": "a5"}, {"puzzles": []}])
def test_a_bad_order_is_refused(keys):
    with pytest.raises(deduce.PuzzleError):
        deduce.booklet(**{"puzzles": [small()]} | keys)


def test_the_command_reads_any_bank_and_goes_on_past_a_bad_line(tmp_path, capsys):
    bank, book = tmp_path / "bank.jsonl", tmp_path / "book.html"
    texts = [EASY, "nonsense", deduce.convert(small(title="Typed")).text]
    bank.write_text("".join(json.dumps({"puzzle": text}) + "\n" for text in texts))
    assert main(["booklet", str(bank), "--paper", "Letter", "-o", str(book)]) == 2
    assert "bank.jsonl:2" in capsys.readouterr().err
    assert book.read_text(encoding="utf-8").count("<article") == 2


@pytest.mark.parametrize("per_page, paper", [(2, "a4"), (6, "letter")])
def test_everything_keeps_to_its_place_on_paper(per_page, paper, visit, tmp_path):  # noqa: F811
    file = tmp_path / "book.html"
    puzzles = [wordy(count) for count in (0, 1, 3, 5, 9, 40)]
    file.write_text(deduce.booklet(puzzles, per_page=per_page, paper=paper, title="Class 4").text, encoding="utf-8")
    page = visit(file.as_uri())
    places = page.eval_on_selector_all(
        ".puzzle", "all => all.map(p => [p.scrollHeight - p.clientHeight, p.querySelector('figure').clientHeight])"
    )
    assert all(spill <= 1 and height > 180 for spill, height in places)
    assert "Rule 39 is long" in page.inner_text("#rules-6")
    assert page.locator(".page").count() == -(-6 // per_page)
    printed = len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))
    assert 3 <= printed - page.locator(".page").count() <= 4
