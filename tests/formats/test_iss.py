"""Strings of Interactive Sudoku Solver, and the two killer strings."""

from urllib.parse import quote

import pytest

import deduce

TWO, THREE = "r1c1 r1c2", "r1c1 r1c2 r1c3"


def rule(type, cells=None, **keys):
    return {"type": type, **({"cells": cells} if cells else {}), **keys}


MEANINGS = {
    ".~R1C1_1_3_5_7_9~R1C2_2_4_6_8": [rule("odd", "r1c1"), rule("even", "r1c2")],
    ".~R1C1_1_2": [rule("candidates", "r1c1", digits=[1, 2])],
    ".Diagonal~1.Diagonal~-1": [rule("diagonal", direction="up-right"), rule("diagonal", direction="down-right")],
    ".AntiKnight.AntiKing": [rule("anti-knight"), rule("anti-king")],
    ".AntiConsecutive.DisjointSets": [rule("non-consecutive"), rule("disjoint-groups")],
    ".Whisper~R1C1~R1C2.Whisper~4~R1C1~R1C2": [rule("whispers", TWO, difference=d) for d in (5, 4)],
    ".Modular~2~R1C1~R1C2": [rule("modular-line", TWO, modulus=2)],
    ".Lockout~3~R1C1~R1C2~R1C3": [rule("lockout-line", THREE, difference=3)],
    ".Arrow~R1C3~R1C1~R1C2": [rule("arrow", TWO, bulb="r1c3")],
    ".PillArrow~2~R2C2~R2C1~R1C1~R1C2~R1C3": [rule("arrow", THREE, bulb="r2c1 r2c2")],
    ".WhiteDot~R1C1~R1C3~R1C2.StrictKropki": [rule("kropki", white=[TWO, "r1c3 r1c2"], negative=True)],
    ".X~R1C1~R1C2.V~R2C1~R2C2": [rule("xv", x=[TWO], v=["r2c1 r2c2"])],
    ".GreaterThan~R1C2~R1C1": [rule("greater-than", pairs=["r1c2 r1c1"])],
    ".Cage~0~R1C1~R1C2.Cage~7~R1C1~R1C2": [rule("killer-cage", TWO), rule("killer-cage", TWO, sum=7)],
    ".Sum~0_=_2_-1~R1C1~R1C2": [rule("sum", TWO, sum=0, weights=[2, -1])],
    ".Quad~R1C1~3~3": [rule("quadruple", f"{TWO} r2c1 r2c2", digits=[3, 3])],
    ".Indexing~C~R1C1~R1C2": [rule("indexer", TWO, kind="column")],
    ".Sandwich~0~C3": [rule("sandwich", line="c3", sum=0)],
    ".LittleKiller~9~R1C2": [rule("little-killer", "r1c2 r2c1", sum=9)],
    ".XSum~R3~~20": [rule("x-sum", line="r3", side="right", sum=20)],
    ".Skyscraper~C5~5": [rule("skyscraper", line="c5", side="top", count=5)],
    ".Pair~CI~_A%20rule~R1C1~R1C2": [rule("allowed-pairs", pairs=[TWO], allowed=[[1, 2], [2, 1]], label="A rule")],
    ".NumberedRoom~R3~~2": [rule("numbered-room", line="r3", side="right", digit=2)],
    ".Shape~4x4.HiddenSkyscraper~C1~~2": [rule("skyline", "r4c1 r3c1 r2c1 r1c1", gives="first-hidden", value=2)],
    ".SumLine~9~R1C1~R1C2~R1C3~LOOP": [rule("ten-line", f"{THREE} r1c1", sum=9)],
    ".LookAndSay~13~R1C1~R1C2.ContainExact~3_3~R1C1~R1C2": [rule("look-and-say", TWO, clue=c) for c in ("13", "23")],
    ".CountingCircles~R1C1~R1C2": [rule("counting-circles", TWO)],
    ".CountDistinct~R2C2~R1C1~R1C2": [rule("counter", TWO, cell="r2c2", counts="different")],
    ".Or.~R1C1_1.And.Renban~R1C1~R1C2.Thermo~R1C1~R1C2.End.End": [
        rule(
            "either",
            options=[[rule("candidates", "r1c1", digits=[1])], [rule("renban", TWO), rule("thermometer", TWO)]],
        )
    ],
    ".Shape~16x16.And.Thermo~RaCg~RaCf.End": [rule("thermometer", "r10c16 r10c15")],
    **{
        f".{name}~R1C1~R1C2~R1C3": [rule(ours, THREE)]
        for name, ours in {
            "Renban": "renban",
            "Entropic": "entropic-line",
            "RegionSumLine": "region-sum-line",
            "Between": "between-line",
            "Palindrome": "palindrome",
            "Zipper": "zipper",
            "DoubleArrow": "double-arrow",
            "AllDifferent": "killer-cage",
        }.items()
    },
}


@pytest.mark.parametrize("text", MEANINGS)
def test_each_type_is_its_rule(text):
    assert deduce.load(text).to_table()["rule"] == MEANINGS[text]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: f"# A comment\n{text[:13]}\r\n  {text[13:]}\n",
        lambda text: f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(text)}",
        lambda text: f"(https://sigh.github.io/Interactive-Sudoku-Solver/?x=1&q={text.replace('~', '%7E')}).",
    ],
)
def test_a_string_may_span_lines_or_be_a_link(wrap):
    puzzle = deduce.load(wrap(".Shape~4x4.~R1C2_4.Cage~3~R2C1~R2C2"))
    assert puzzle.givens == (0, 4, *[0] * 14) and puzzle.rules[0].table["sum"] == 3


ROWS = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179"


@pytest.mark.parametrize(
    "true, false",
    [
        (".EqualityCage~R1C3~R1C5", ".EqualityCage~R1C1~R1C4"),
        (".RellikCage~6~R1C1~R1C2~R1C3", ".RellikCage~9~R1C1~R1C2~R1C3"),
        (".Lunchbox~10~R1C1~R1C2~R1C3~R1C4~R1C5", ".Lunchbox~13~R1C1~R1C2~R1C3~R1C4~R1C5"),
        (".ValueIndexing~R1C3~R1C9~R2C1~R2C8", ".ValueIndexing~R1C3~R1C9~R2C8~R2C1"),
        (".SameValues~2~R1C2~R1C3~R2C8~R2C7", ".SameValues~2~R1C2~R1C3~R1C1~R1C9"),
    ],
)
def test_a_type_that_becomes_a_formula_means_the_same(true, false):
    grid = [int(digit) for digit in ROWS.replace(" ", "")]
    assert [deduce.load(text).accepts(grid) for text in (true, false)] == [True, False]


@pytest.mark.parametrize(
    "text, cell, digits",
    [
        (".GlobalEntropy.~R1C1_1~R1C2_2~R2C1_4", "r2c2", [7, 8, 9]),
        (".GlobalMod.~R1C1_1~R1C2_4~R2C1_2", "r2c2", [3, 6, 9]),
        (".DutchFlatmates.~R9C1_5~R8C1_1_2_3", "r8c1", [1]),
        (".DutchFlatmates.~R5C1_5~R4C1_2", "r6c1", [9]),
    ],
)
def test_a_rule_of_the_whole_grid_narrows_a_cell(text, cell, digits):
    trace = deduce.explain(deduce.load(text), max_difficulty=2.5)
    assert list(trace.candidates.get(cell) or [trace.grid[int(cell[1]) - 1][int(cell[3]) - 1]]) == digits


def test_a_jigsaw_replaces_the_boxes_only_when_told():
    text = ".Shape~4x4.Jigsaw~0001011122232333"
    assert deduce.load(text + ".NoBoxes").to_table()["regions"].split() == ["AAAB", "ABBB", "CCCD", "CDDD"]
    both = deduce.load(text)
    assert both.grid.has_boxes and [rule.type for rule in both.rules] == ["extra-region"] * 4


def test_windoku_has_four_windows():
    corners = [rule.table["cells"][:4] for rule in deduce.load(".Windoku").rules]
    assert corners == ["r2c2", "r2c6", "r6c2", "r6c6"]


@pytest.mark.parametrize(
    "text, complaint",
    [
        (".FullRank~R1~5.NFA~x", "types FullRank, NFA"),
        (".Or.End", "one or more clues"),
        (".Or.X~R1C1~R1C2.V~R1C1~R1C2.End.StrictXV", "Or beside"),
        (".SameValues~2~R1C1~R1C2~R1C3", "equal sets"),
        (".CountingCircles~R1C1~R1C1", "a cell twice"),
        (".Shape~6x9", "Shape~6x9"),
        (".Shape~9x9~0-8", "Shape~9x9~0-8"),
        (".Termo~R1C1~R1C2", "Did you mean 'Thermo'"),
        (".Cage~R1C1~R1C2", "whole number"),
        (".Thermo~R1C1~RaC1", "'RaC1' is not a cell"),
        (".WhiteDot~R1C1~R5C5", "neighbours"),
        (".And.~R1C1_1", "never closed"),
        (".AntiKing~2", "more than this type takes"),
        ("3x3::k:1:2:", "needs 81"),
        ("<" * 81, "never reach a sum"),
    ],
)
def test_what_is_not_read_is_refused_by_name(text, complaint):
    with pytest.raises(deduce.PuzzleError, match=complaint):
        deduce.load(text)


@pytest.mark.parametrize("text", ["j<<<<<<<<" * 9, "3x3::k:" + "".join(f"{45 * 256 + n // 9}:" for n in range(81))])
def test_killer_strings(text):
    rows = [" ".join(f"r{row}c{column}" for column in range(1, 10)) for row in range(1, 10)]
    assert deduce.load(text).to_table()["rule"] == [rule("killer-cage", row, sum=45) for row in rows]
