"""Rules that a setter invents, read from prose as formulas."""

from pathlib import Path

import pytest

from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.core.puzzle import from_table
from deduce.core.rule import Filled
from deduce.formats.prose import read

GRID = Grid(9, box_layout(9))
LINE = Figure("line", (0, 1, 2, 3), ((0, 1, 2, 3),), colour="#FF4040")
RINGS = tuple(Figure("spot", (cell,), shape="circle", colour="#FFFFFF") for cell in (0, 3))
FIGURES = {
    "line": LINE,
    "dot": Figure("dot", (0, 1), shape="circle", colour="#30C030"),
    "cage": Figure("cage", (0, 1, 9, 10)),
    "corner": Figure("corner", (0, 1, 9, 10), shape="circle", colour="#FFFFFF"),
    "cross": Figure("corner", (0, 1, 9, 10), text="X"),
    "query": Figure("dot", (0, 1), text="?"),
    "arrow": Figure("arrow", (0,), ((1, 2, 3),), shape="circle", colour="#CCCCCC", parts=RINGS[:1]),
    "tether": LINE._replace(kind="tether", shape="circle", parts=(LINE, *RINGS)),
    "thermometer": LINE._replace(kind="thermometer", shape="circle", parts=(LINE, RINGS[0])),
    "pointer": Figure("pointer", (2, 10, 18), text="24"),
    "diagonal": Figure("diagonal", tuple(range(0, 81, 10)), colour="#2ECBFF"),
    "spot": Figure("spot", (40,), shape="circle", colour="#CCCCCC"),
}


def cases():
    for line in (Path(__file__).parents[2] / "data" / "invented-rules.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("="):
            heading = [part.strip() for part in line[1:].split("|")]
        elif line and not line.startswith("#"):
            yield pytest.param(line, *(heading + ["", ""])[:3], id=line[:70])


def drawn(name):
    """The figures, and the cells that digits are tried in."""
    kind = name.rstrip("0123456789")
    if kind not in FIGURES:
        return [], [GRID.cell(int(cell[1]) - 1, int(cell[3]) - 1) for cell in name.split()]
    figure = FIGURES[kind]._replace(text=name[len(kind) :] or FIGURES[kind].text)
    return [figure], figure.cells + (figure.path if kind == "arrow" else ())


def accepts(rules, cells, digits):
    """Whether these digits meet each clue, and each copy of a repeated formula, that lies within the cells."""
    grid = Filled([0] * 81)
    for cell, digit in zip(cells, digits, strict=True):
        grid[cell] = int(digit)
    for rule in rules:
        if rule.type != "formula":
            yield rule.holds(grid)
            continue
        facts = (
            [fact for fact in rule.facts(from_table({}).model()) if set(fact.variables) <= set(cells)]
            if "mirror" in rule.name
            else []
        )
        yield from (sum(grid.at(fact.variables)) == fact.total for fact in facts)
        yield from (rule._study.allows(grid.at(copy)) for copy in rule._copies if set(copy) <= set(cells))


@pytest.mark.parametrize("text, figure, good, bad", [*cases()])
def test_a_sentence_means_what_it_says_or_is_unread(text, figure, good, bad):
    figures, cells = drawn(figure)
    reading = read(text, figures, GRID)
    if not good:
        assert reading.unread, [found.table for found in reading.rules]
        return
    assert (reading.unread, reading.left) == ([], [])
    rules = from_table({"rule": [found.table for found in reading.rules]}).rules
    assert [digits for digits in good.split() if not all(accepts(rules, cells, digits))] == []
    assert [digits for digits in bad.strip("-").split() if all(accepts(rules, cells, digits))] == []


def test_a_mark_that_is_given_wherever_it_holds_is_missing_only_where_it_does_not():
    text = "Wherever two odd and two even digits form a checkerboard pattern, a circle is given."
    rules = from_table({"rule": [found.table for found in read(text, [FIGURES["corner"]], GRID).rules]}).rules
    marked, unmarked = (0, 1, 9, 10), (3, 4, 12, 13)
    assert [all(accepts(rules, marked, digits)) for digits in ("1243", "1234")] == [True, False]
    assert [all(accepts(rules, unmarked, digits)) for digits in ("1243", "1234")] == [False, True]
