"""What a text says about its other rules, and what it says that is no rule."""

import pytest

from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.formats.prose import read

GRID = Grid(9, box_layout(9))
ROW, BACK = "r1c1 r1c2 r1c3", "r1c3 r1c2 r1c1"


def line(*paths, colour="#67F067"):
    return Figure("line", tuple(dict.fromkeys(sum(paths, ()))), paths, colour=colour)


LINE, OTHER, RED = line((0, 1, 2)), line((30, 31, 32)), line((60, 61), colour="#FF4040")
CAGES = [Figure("cage", (18, 19), text="12"), Figure("cage", (70, 71), text="14")]
DOTS = [Figure("dot", (at, at + 1), shape="circle", colour="#FFFFFF") for at in (45, 54)]
ARROW = Figure("arrow", (36,), ((37, 38),), shape="circle")
WHISPERS = "Neighbours on a green line differ by at least 5"


def tables(text, *figures):
    reading = read(text, figures, GRID)
    assert (reading.unread, reading.left) == ([], [])
    return [found.table for found in reading.rules]


def outline(table):
    """Its type, and those of the tables in it."""
    inner = table.get("options") or table.get("clues")
    return f"{table['type']}{table.get('count', '')}({' '.join(map(outline, inner))})" if inner else table["type"]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Each line is a renban or a palindrome; it is for you to decide which.", "either(renban palindrome)"),
        ("Every line is one of three types: renban, nabner or whisper.", "either(renban nabner whispers)"),
        (
            "A line either holds consecutive digits in any order, or reads the same both ways.",
            "either(renban palindrome)",
        ),
        ("Lines are either renbans or whispers, but not both.", "liars1(renban whispers)"),
        ("A line is exactly two of renban, entropic or palindromic.", "liars1(renban entropic-line palindrome)"),
        (
            "Renban: a line holds consecutive digits.\nWhisper: neighbours on a line differ by at least 5.\n"
            "Each line is either a renban or a whisper (or both).",
            "either(renban whispers)",
        ),
        (
            "A line is either a renban (consecutive, in any order) or a whisper (neighbours differ by 5 or more).",
            "either(renban whispers)",
        ),
        (
            "Each line obeys one of two rules.\nRenban: a line holds consecutive digits.\n"
            "Palindrome: a line reads the same both ways.",
            "either(renban palindrome)",
        ),
        (
            "The lines are thermometers. Along a line, digits rise from one end to the other.",
            "either(thermometer thermometer)",
        ),
        ("Digits on a line increase from one end to the other.", "either(thermometer thermometer)"),
        ("The digit at one end of a line is the sum of the rest.", "either(arrow arrow)"),
    ],
)
def test_a_choice_is_made_for_each_line(text, expected):
    assert [*map(outline, tables(text, LINE, OTHER))] == [expected] * 2


def test_an_option_takes_its_own_definition():
    text = "Lines are whispers or renbans. Neighbours on a whisper line differ by at least 4."
    assert tables(text, LINE)[0]["options"][0] == {"type": "whispers", "cells": ROW, "difference": 4}


def test_cages_of_two_kinds():
    text = "Each cage is either a killer cage or a look-and-say cage, with each to be determined by the solver. "
    text += "Digits may repeat in a look-and-say cage."
    assert [*map(outline, tables(text, *CAGES))] == ["either(killer-cage look-and-say)"] * 2


def test_what_is_said_of_all_the_figures_holds_beside_the_choice():
    found = tables("Lines are palindromes or whispers. Digits on a line add up to 20.", LINE)
    assert [*map(outline, found)] == ["either(palindrome whispers)", "sum"]


def test_definitions_are_not_both_applied_where_the_choice_is_unread():
    text = "Renban: a line holds consecutive digits.\nPalindrome: a line reads the same both ways.\n"
    assert read(text + "Which of these goes with which line is a secret.", [LINE], GRID).rules == []
    text = "A cage is either a sum cage or a product cage. A cage adds up to its clue. A cage multiplies to its clue."
    assert read(text, CAGES, GRID).rules == []


def test_a_bulb_may_be_at_any_end_of_the_lines_that_no_other_rule_takes():
    text = "Red lines are palindromes. Thermometers rise from the bulb, which may be at either end."
    assert [option["cells"] for option in tables(text, LINE, RED)[1]["options"]] == [ROW, BACK]
    assert len(tables(text, line((0, 1, 2), (1, 10)), RED)[1]["options"]) == 3


@pytest.mark.parametrize(
    "ending, expected",
    [
        ("Exactly one clue in the grid is a lie.", ["liars1(whispers whispers killer-cage killer-cage)"]),
        ("One of each type of clue is wrong.", ["liars1(whispers whispers)", "liars1(killer-cage killer-cage)"]),
        ("Exactly one cage is false.", ["whispers", "whispers", "liars1(killer-cage killer-cage)"]),
        ("However, every clue is wrong.", ["liars(whispers)"] * 2 + ["liars(killer-cage)"] * 2),
    ],
)
def test_liars(ending, expected):
    found = tables(f"{WHISPERS}. Cages add up to their clues. {ending}", LINE, OTHER, *CAGES)
    assert [*map(outline, found)] == expected


def test_a_denial_is_not_denied_again_where_all_clues_are_wrong():
    text = "All clues are wrong. Digits on an arrow do not add up to its circle."
    assert [*map(outline, tables(text, ARROW))] == ["liars(arrow)"]


def test_where_all_clues_are_given_each_missing_one_is_broken():
    text = "Cages add up to 12, and all such dominoes are given."
    _, missing = tables(text, CAGES[0])
    assert missing["missing"] and len(missing["clues"]) == 143
    assert missing["clues"][0] == {"type": "killer-cage", "cells": "r1c1 r1c2", "sum": 12}
    assert read("Cages add up to their clues. All such dominoes are given.", CAGES, GRID).unread


@pytest.mark.parametrize("claim", ["contain odd digits", "contain prime digits"])
def test_all_dots_are_given_says_nothing_of_circles_in_cells(claim):
    dot = Figure("dot", (0, 1), shape="circle", colour="#FFFFFF", outline="#000000")
    circle = Figure("spot", (40,), shape="circle", colour="#CCCCCC")
    text = f"A white dot joins consecutive digits. All dots are given. Cells with a grey circle {claim}."
    found = tables(text, dot, circle)
    assert [table["cells"] for table in found if table["type"] not in ("kropki", "difference")] == ["r5c5"]
    assert sum(bool(table.get("negative")) for table in found) == 1


def test_a_title_that_could_be_a_rule_is_only_a_title():
    assert [*map(outline, tables("Consecutive line rule: a line reads the same both ways.", LINE))] == ["palindrome"]


def test_each_type_of_clue_is_a_set_of_its_own():
    text = f"{WHISPERS}. White dots join consecutive digits. No digit repeats within a type of clue."
    assert tables(text, LINE, OTHER, *DOTS)[-2:] == [
        {"type": "unique-digits", "lines": ["r6c1 r6c2", "r7c1 r7c2"], "label": "white dot"},
        {"type": "unique-digits", "lines": [ROW, "r4c4 r4c5 r4c6"], "label": "green line"},
    ]


@pytest.mark.parametrize(
    "ending",
    [
        " (i.e. the line keeps swinging)",
        " (like 172). 1729 would be fine",
        ". The shades of green have no significance",
        ". Where two lines cross, they go straight on",
        ". A mysterious fog gradually melts as correct digits go in. Please do not guess, it ruins the fun",
        ". P.S. This one is for my sister",
        ". A calculator is not needed",
        ". Different lines may have different differences",
        ". (If a cell holds a 4, its neighbours are 9)",
        ". Lines are also labelled with letters for colourblind solvers",
        ". No other constraints are in play",
    ],
)
def test_what_adds_no_rule_is_passed_over(ending):
    assert [*map(outline, tables(f"{WHISPERS}{ending}.", LINE))] == ["whispers"]


def test_a_title_is_passed_over_if_the_text_explains_it():
    assert len(tables(f"Sudoku, Green Lines\nNormal sudoku rules apply. {WHISPERS}.", LINE)) == 1
    assert read(f"Green Lines, Argyle\n{WHISPERS}.", [LINE], GRID).unread == ["Green Lines, Argyle"]


def test_a_pet_name_means_the_one_sort_of_figure_that_is_left():
    text = "Neighbours along the vine differ by at least 5."
    assert tables(f"{text} Red lines are renbans.", LINE, RED)[0]["cells"] == ROW
    assert read(text, [LINE, RED], GRID).unread == [text]
    assert read("White dots join consecutive digits. All buoys are given.", DOTS, GRID).unread


@pytest.mark.parametrize(
    "text",
    [
        "Lines are either all renbans or all whispers.",
        "Lines are not renbans or whispers.",
        "Some lines are renbans or whispers.",
        "Lines are renbans or zigzags.",
        "Lines are renbans. Each line obeys one of three rules.",
        "Lines are thermometers, whose bulbs must be found.",
        "Lines are thermometers. A bulb may be at either end, or in the middle.",
        "Lines are renbans. The solver must find which is which.",
        "Lines are renbans. At least one clue is wrong.",
        "Lines are renbans. One clue may be wrong.",
        "Lines are renbans. Not all clues are wrong.",
        "Lines are renbans. Each type of clue repeats a digit.",
        "Lines are renbans. No odd digit repeats within a type of clue.",
        "Lines are renbans, if they are covered in fog.",
        "Lines are renbans. The fog hides a copy of each line.",
        "Lines are renbans. Lines that cross share a factor.",
        "Lines are renbans. We are on a torus!",
        "Digits on a line add up to 10 in the afterlife.",
        f"{WHISPERS} (i.e. 9 counts as 0).",
        f"{WHISPERS}, so that the ends tell a story of 3 kings.",
        f"{WHISPERS} (i.e. the cages swing).",
        f"{WHISPERS} (i.e. by a prime leap).",
        f"{WHISPERS} (i.e. modulo 9).",
        f"{WHISPERS}, so the line starts with 1.",
        f"{WHISPERS}. I lied about everything above!",
        f"{WHISPERS}. We were told that nothing here is what it seems.",
        f"{WHISPERS}. Oh, and threes hate fours!",
        f"{WHISPERS}. Fog cannot cover a 1.",
        "All lines have the same sum. Different lines may have different sums.",
        f"{WHISPERS}. (If a 9 is on a line, it counts as 0.)",
        f"{WHISPERS}. The following rules do not apply.",
        f"{WHISPERS}. Not all region borders are necessarily given.",
        "On some lines, digits read the same both ways.",
        "Lines are renbans. Adjacent digits (i.e. orthogonally or diagonally, say) are never consecutive.",
        "Lines are renbans. As you will have guessed, the numbers need not be whole.",
    ],
)
def test_a_near_miss_is_unread(text):
    assert read(text, [LINE, OTHER], GRID).unread
