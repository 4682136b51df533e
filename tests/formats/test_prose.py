"""Sentences of our own, read against a few figures."""

import random
import re
from pathlib import Path

import pytest

import deduce
from deduce.core import registry
from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.core.puzzle import from_table
from deduce.formats.prose import read
from deduce.formats.prose.grammar import Grammar
from deduce.formats.prose.statements import Reader
from deduce.plugin import Rule, Wording

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "prose.md").read_text(encoding="utf-8")
GRID = Grid(9, box_layout(9))
GREEN, PURPLE, BLUE, RED, GREY = "#67F067", "#F067F0", "#2ECBFF", "#FF4040", "#CCCCCC"


def line(colour, *paths, **more):
    paths = paths or [(0, 1, 2, 3)]
    return Figure("line", tuple(dict.fromkeys(sum(paths, ()))), tuple(paths), colour=colour, **more)


def spot(shape, cell=40, colour=GREY):
    return Figure("spot", (cell,), shape=shape, colour=colour)


def dot(colour, first=9, text=""):
    return Figure("dot", (first, first + 1), text=text, shape="circle", colour=colour, outline="#000000")


def mark(letter, first=9):
    return Figure("dot", (first, first + 1), text=letter)


def shade(*cells):
    return Figure("shade", cells, colour=GREY)


WHITE, BLACK = dot("#FFFFFF"), dot("#000000", 18)
CAGE = Figure("cage", (0, 1), text="7")
THERMO = line(GREY)._replace(kind="thermometer", shape="circle", parts=(line(GREY), spot("circle", 0)))
TETHER = line(GREY)._replace(kind="tether", shape="circle", parts=(line(GREY), spot("circle", 0), spot("circle", 3)))
ARROW = Figure("arrow", (0,), ((1, 2),), shape="circle", colour=GREY, parts=(spot("circle", 0, "#FFFFFF"),))
QUAD = Figure("corner", (0, 1, 9, 10), text="112", shape="circle")
OUTSIDE = Figure("outside", GRID.column(2)[::-1], text="3")
POINTER = Figure("pointer", (1, 9), text="7")
DIAGONAL = Figure("diagonal", tuple(range(8, 73, 8)), colour=BLUE)
ROW = "r1c1 r1c2 r1c3 r1c4"
PAIR = ["r2c1 r2c2"]
KILLER = {"type": "killer-cage", "cells": "r1c1 r1c2", "sum": 7}


def tables(text, *figures, typed=()):
    """The tables of a text that is read whole."""
    reading = read(text, figures, GRID, typed)
    assert (reading.unread, reading.left, reading.doubted) == ([], [], [])
    return [found.table for found in reading.rules]


#: A figure, the table that it gets, and sentences that each say so.
SAYINGS = [
    (None, "anti-knight", {}, "Equal digits are never a knight's move from one another.", "Anti-knight is in force."),
    (None, "anti-king", {}, "Two cells a king's move apart (as in chess) hold different numbers."),
    (None, "disjoint-groups", {}, "A digit never occupies the same position in two boxes.",
     "Cells at the same position of the boxes hold 1 to 9.", "Digits in the same place in their boxes never repeat."),
    (None, "non-consecutive", {}, "Cells sharing an edge never hold consecutive numbers."),
    (None, "indexer", {"kind": "column", "cells": GRID.names(GRID.column(4))},
     "Digits in the fifth column tell you which column holds the 5 in that row."),
    (None, "xv", {"negative": True}, "Cells that share a side never add up to 5 or 10."),
    (None, "kropki", {"negative": True}, "No two touching cells are consecutive or in a 1:2 ratio."),
    (DIAGONAL, "diagonal", {"direction": "up-right"}, "The positive diagonal has no repeats.",
     "The blue diagonal holds 1 through 9 as well."),
    (shade(*GRID.row(1)), "extra-region", {"cells": GRID.names(GRID.row(1))}, "The grey area has every digit once."),
    (spot("circle"), "odd", {"cells": "r5c5"}, "Grey circles mark odd numbers.",
     "The digit in a shaded circle is odd."),
    (spot("square"), "even", {"cells": "r5c5"}, "Any number on a gray square has to be even."),
    (shade(40), "candidates", {"cells": "r5c5", "digits": [2, 3, 5, 7]}, "Shaded cells hold only primes."),
    (shade(40), "maximum", {"cells": "r5c5"}, "A grey cell is larger than the white cells next to it."),
    (spot("inward"), "minimum", {"cells": "r5c5"}, "A cell with inward arrows is less than its orthogonal neighbours."),
    (WHITE, "kropki", {"white": PAIR}, "A white dot sits between consecutive numbers.",
     "If two cells share a white dot, then they differ by one.", "Usual kropki rules are in force."),
    (dot("#000000"), "kropki", {"black": PAIR}, "Across a black dot, one number is twice the other (2:1 ratio)."),
    (WHITE, "difference", {"pairs": PAIR, "value": 3}, "White dots link digits that differ by three."),
    (dot("", text="4"), "difference", {"pairs": PAIR, "value": 4},
     "A number in a dot shows the difference of the pair."),
    (dot("#000000"), "ratio", {"pairs": PAIR, "value": 3}, "Black dots link numbers in a 3:1 ratio."),
    (mark("X"), "xv", {"x": PAIR}, "An X links cells that total ten.",
     "Cells on an X or V make a sum of 10 or 5 respectively."),
    (Figure("chevron", (9, 10)), "greater-than", {"pairs": PAIR}, "Chevrons point towards the lesser digit.",
     "An arrow between cells points at the lower one."),
    (WHITE, "allowed-pairs", {"label": "product 5", "pairs": PAIR, "allowed": [[1, 5], [5, 1]]},
     "Digits sharing a dot multiply to 5."),
    (CAGE, "killer-cage", KILLER, "Caged digits are all different, and add up to the number in the corner.",
     "The clue of a cage is the total of its digits.", "Usual killer rules are in force."),
    (CAGE, "sum", KILLER, "Each cage adds up to its clue. Repeats are permitted."),
    (line(RED), "sum", {"cells": ROW, "sum": 20}, "The red line adds up to 20."),
    (QUAD, "quadruple", {"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 1, 2]},
     "Numbers listed in a circle occur among the four cells around it."),
    (THERMO, "thermometer", {"cells": ROW}, "Starting at the bulb, thermometers rise.",
     "Thermomters ascend from bulb to tip."),
    (THERMO, "thermometer", {"cells": ROW, "slow": True}, "From its bulb, a thermo never goes down."),
    (ARROW, "arrow", {"bulb": "r1c1", "cells": "r1c2 r1c3"}, "Arrows add up to their circles, and may have repeats.",
     "A circled number equals the total of the digits on its arrow."),
    (TETHER, "double-arrow", {"cells": ROW}, "Numbers on a line have the same total as the circles at its ends."),
    (TETHER, "between-line", {"cells": ROW}, "Numbers on a line lie between those in its end circles."),
    (TETHER, "lockout-line", {"cells": ROW, "difference": 3},
     "The ends of a line differ by 3 or more, and the other digits are not between the ends."),
    (line(GREY), "palindrome", {"cells": ROW}, "A grey line reads the same when reversed.",
     "The lines are palindromic."),
    (line(PURPLE), "renban", {"cells": ROW}, "Pink lines hold a run of consecutive numbers, in some order."),
    (line(RED), "nabner", {"cells": ROW}, "A red line has no repeats; nor may it have consecutive digits."),
    (line(GREEN), "whispers", {"cells": ROW, "difference": 5},
     "Along each green line, neighbours are at least 5 apart.",
     "The difference between successive cells of a line is five or greater.", "Lines are German whispers."),
    (line(RED), "whispers", {"cells": ROW, "difference": 4}, "The red line is a Dutch whisper."),
    (line(GREEN), "whispers", {"cells": ROW, "difference": 6}, "German whispers: line neighbours differ by ≥6."),
    (line(GREEN), "whispers", {"cells": ROW, "difference": 5}, "Rule 2: line neighbours differ by more than 4.",
     "Neighbours on the vines (green lines) of the grid differ by 5+.", "Four-cell lines = German whispers."),
    (WHITE, "whispers", {"cells": PAIR[0], "difference": 3}, "Digits around a dot are at least 3 apart."),
    (shade(0, 1), "renban", {"cells": "r1c1 r1c2"}, "The grey block holds a consecutive run."),
    (line(RED, (0, 1)), "palindrome", {"cells": "r1c1 r1c2"}, "Red lines link equal digits."),
    (line(BLUE), "region-sum-line", {"cells": ROW}, "A blue line has the same total in every box that it visits.",
     "Box borders cut lines into pieces. All pieces of a line have the same total, e.g. r1c1 + r1c2 + r1c3 = r1c4."),
    (line(PURPLE), "zipper", {"cells": ROW}, "Digits equally far from the middle of a line have the same total."),
    (line(BLUE), "modular-line", {"cells": ROW, "modulus": 3},
     "Any 3 successive cells of a line have one of 258, 147, 369."),
    (line(RED), "modular-line", {"cells": ROW, "modulus": 2}, "Odd and even digits alternate on red lines."),
    (line(RED), "entropic-line", {"cells": ROW},
     "Each run of three cells on a line has a high, a low and a medium digit."),
    (OUTSIDE, "sandwich", {"line": "c3", "sum": 3}, "Outside clues total the digits lying between 1 and 9."),
    (OUTSIDE, "x-sum", {"line": "c3", "side": "bottom", "sum": 3},
     "An outside clue totals the first N digits from that side, N being the nearest digit."),
    (OUTSIDE._replace(kind="pointer"), "skyscraper", {"line": "c3", "side": "bottom", "count": 3},
     "Outside clues count how many towers are visible."),
    (POINTER, "little-killer", {"cells": "r1c2 r2c1", "sum": 7},
     "An arrow outside the grid totals the diagonal it points along."),
]  # fmt: skip


@pytest.mark.parametrize("figure, kind, keys, text", [(*row[:3], text) for row in SAYINGS for text in row[3:]])
def test_a_sentence_gives_its_rule_to_its_figure(figure, kind, keys, text):
    assert tables(text, *filter(None, [figure])) == [keys | {"type": kind}]


def test_clones_are_paired_by_shape():
    found = tables("Shaded regions are clones.", shade(0, 1), shade(30, 39), shade(60, 61), shade(8, 17))
    assert [(table["cells"], table["copy"]) for table in found] == [
        ("r1c1 r1c2", "r7c7 r7c8"),
        ("r1c9 r2c9", "r4c4 r5c4"),
    ]


NEAR_MISSES = {
    WHITE: """Digits on a white dot may be consecutive.
        | Digits on a white dot don't have to be consecutive. | Consecutive digits are linked by a white dot.
        | If digits are consecutive, there is a white dot between them. | Some white dots link consecutive digits.
        | One white dot links consecutive digits. | White dots link consecutive digits, except in box 5.
        | White dots link consecutive even digits.
        | White dots link consecutive digits, e.g. 9 and 1 are treated as such.
        | Black dots link digits in a 1:2 ratio. | Sums on a dot are consecutive.
        | White dots link consecutive digits (that is, one is twice the other).
        | Do white dots link consecutive digits?""",
    line(GREEN): """Digits next to a line differ by at least 5.
        | Odd digits on a line differ by at least 5.
        | Neighbours on a line differ by at least 50. | Neighbours on a red line differ by at least 5.
        | No line is a palindrome. | Lines are almost palindromes.
        | Exactly one line is a renban. | The two lines are renbans. | A line holds two consecutive digits.
        | A line holds consecutive digits, and they may repeat. | Each line has the same sum.
        | Lines are drawn by the solver.
        | Lines are renbans, i.e. they read the same both ways.
        | Neighbours on a palindrome differ by at least 5. | Lines are renbans/whispers.
        | Lines are the same mod 3.
        | Any 3 successive cells of a line have the same remainder.
        | Any 3 successive cells of a line are in different groups. | Every line has the same region sum.
        | Digits of a line in the same box are the same. | The segments of a line hold the same digits.
        | Not all digits of a line are consecutive. | A line's digits must not all be consecutive.
        | Lines are possible palindromes. | Long lines are renbans.
        | Digits of a line have different parity. | Digits of a line are different mod 3.
        | Box borders cut a line into pieces with the same digits. | Digits on the same line differ by at least 2.
        | Lines wild be renbans.
        | Lines are unbroken.
        | Lines link equal digits. | Three-cell lines are renbans. | Lines (except one) are renbans.
        | Lines are renbans of 5 cells. | Every line is 5 cells long. | Digits on different lines are different.""",
    CAGE: """A cage adds up to a prime. | Every cage has the same total.
        | Cage totals are different. | Cage sums do not repeat. | A cage adds up to the number of its cells.
        | A cage adds up to one more than its clue.
        | Digits in a cage must repeat.
        | Digits outside cages do not repeat. | A cage adds up to 8. | Digits in a cage are different.
        | Cages are hidden. | Digits of a cage are not all different.
        | Digits of a cage do not always repeat. | A cage's clue is the total of its different digits.
        | Liars: a cage adds up to its clue. | In box 5: a cage adds up to its clue. | All cages are given.""",
    ARROW: """Arrows add up to twice their circles. | Arrow circles are not shown.
        | Arrows add up to their circles, e.g. 1 + 2 = 3, and all of them are prime.
        | Tips are doubled: arrows add up to their circles. | Paths are to be constructed.
        | The digit on an arrow is the sum of the circles. | Arrows add up to the digit in a different circle.""",
    THERMO: """Thermometers fall from the bulb. | Thermometers rise towards the bulb.
        | Thermometers rise or fall. | Thermometers never rise. | Some thermometer bulbs are not given.""",
    spot("circle"): "Digits next to a circle are odd. | Grey squares are even.",
    shade(0, 1): "The grey region holds 1 to 9.",
    shade(40): "A grey cell is larger than an adjacent digit. | A grey cell is larger than one of its neighbours.",
    QUAD: "Digits in a circle are not in the cells around it. | Circled digits occur exactly once in the cells around.",
    OUTSIDE: """Outside clues total the odd digits between 1 and 9.
        | Outside clues total the first X digits, where X is the last digit.""",
    None: """Cells a knight's move apart may hold the same digit.
        | Cells two knight's moves apart differ. | Odd digits never repeat a knight's move apart.
        | In cages, cells a knight's move apart differ.
        | Usual sudoku rules don't hold. | Boxes may have repeats.
        | Put 0 to 8 in each row, column and box. | Put 1 to 6 in each row, column and box. | r1c1 is above r1c2.
        | Enjoy, and mind that r5c5 is even. | For example, cages are odd too. | Fog hides the odd digits.
        | Cells in the fog do not repeat. | Ziffern in Käfigen ergeben die Summe. | The wizard hates twins.
        | Have fun with the doublers!""",
}


@pytest.mark.parametrize(
    "figure, text", [(figure, text.strip()) for figure, texts in NEAR_MISSES.items() for text in texts.split("|")]
)
def test_a_near_miss_is_quoted_and_gives_no_rule(figure, text):
    figures = [figure] if figure else []
    assert read(text, figures, GRID)[:4] == ([], [text], figures, [])


@pytest.mark.parametrize(
    "text",
    [
        "Complete the grid so that each row, column and 3x3 box has the numbers one to nine.",
        "Rules:\n1) Ordinary 9x9 sudoku.\n2) You never have to guess!",
        "Fog hides most of the grid, and lifts around correctly entered digits.",
        "Thanks to the testers. Happy new year! 🎂 Good luck :)",
        "Solve the grid using ordinary sudoku rules. No trial and error.",
        "Every row, column and irregular shape needs each number between 1 and 9.",
        "This time there is no anti-king rule.",
    ],
)
def test_what_is_no_rule_is_passed_over(text):
    assert tables(text) == []


def test_sudoku_rules_need_regions():
    bare = Grid(9, "." * 81)
    assert (
        read("Usual sudoku rules.", [], bare).unread and not read("Rows and columns have no repeats.", [], bare).unread
    )


def test_each_table_comes_with_its_sentence_and_figures():
    other = dot("#FFFFFF", 30)
    reading = read(
        "• Dots link consecutive numbers. Cats purr.\n• Usual killer rules.", [CAGE, WHITE, other, ARROW], GRID
    )
    assert reading.rules == [
        ({"type": "kropki", "white": ["r2c1 r2c2", "r4c4 r4c5"]}, "Dots link consecutive numbers.", (WHITE, other)),
        (KILLER, "Usual killer rules.", (CAGE,)),
    ]
    assert (reading.unread, reading.left) == (["Cats purr."], [ARROW])


def kinds(text, *figures):
    return [(table["type"], table["cells"][:4]) for table in tables(text, *figures)]


def test_colour_words_share_out_the_colours_and_a_bare_line_gets_the_rest():
    lines = line("#A040E0", (0, 1)), line("#F890D0", (9, 10)), line(GREEN, (18, 19))
    found = kinds("Lines are palindromes. Pink lines are renbans. Purple lines are nabners.", *lines)
    assert found == [("palindrome", "r3c1"), ("renban", "r2c1"), ("nabner", "r1c1")]
    assert len(tables("Green lines are renbans. All lines are palindromes.", *lines)) == 4


def test_two_rules_for_bare_lines_of_two_colours_are_ambiguous():
    text = "Renban: lines hold consecutive digits. Palindrome: lines read the same both ways."
    assert len(read(text, [line(GREEN), line(RED, (9, 10))], GRID).unread) == 2


def test_a_pronoun_or_heading_supplies_the_figures_but_a_new_subject_does_not():
    lines = line(GREEN), line(RED, (9, 10))
    found = kinds("Green lines are renbans. They read the same both ways.\nRed lines:\nDigits add up to 9.", *lines)
    assert found == [("renban", "r1c1"), ("palindrome", "r1c1"), ("sum", "r2c1")]
    assert read("Green lines are renbans. Adjacent digits differ by at least 2.", lines[:1], GRID).unread


def test_a_figure_is_taken_in_parts_if_no_sentence_wants_it_whole():
    assert kinds("Lines are palindromes. Circles are odd.", THERMO) == [("palindrome", "r1c1"), ("odd", "r1c1")]
    assert read("Lines are palindromes.", [THERMO], GRID).left == [spot("circle", 0)]
    assert kinds("Thermos rise. Circles are odd.", THERMO, spot("circle")) == [("thermometer", "r1c1"), ("odd", "r5c5")]


def test_squares_are_not_circles():
    found = kinds("Grey circles/squares hold odd/even digits.", spot("circle", 0), spot("square"))
    assert found == [("odd", "r1c1"), ("even", "r5c5")]


def test_a_fork_is_taken_only_where_its_meaning_is_plain():
    fork = line(BLUE, (0, 1, 2, 3), (1, 10))
    assert len(tables("Lines are whispers.", fork)) == 2 and len(tables("Lines are renbans.", fork)) == 1
    assert tables("The line is a region sum line.", fork)[0]["cells"] == "r1c1 r1c2 r1c3 r2c2 r1c4"
    assert read("The line is a palindrome.", [fork], GRID).unread


def test_both_rules_must_really_be_on_every_line():
    both = " Every line obeys both rules."
    assert len(tables("Lines are renbans and palindromes." + both, line(RED))) == 2
    reading = read("Red lines are renbans. Blue lines are palindromes." + both, [line(RED), line(BLUE, (9, 10))], GRID)
    assert reading.unread == [both.strip()]


def test_an_example_may_run_on_within_its_brackets():
    assert len(tables("Lines are palindromes. (For instance, r1c1 = r1c4. So r1c2 is r1c3.)", line(RED))) == 1
    assert read("Lines are palindromes. (Cats purr. So r1c2 is odd.)", [line(RED)], GRID).unread[1:]


@pytest.mark.parametrize(
    "aside",
    [
        "Some lines are in the grid.",
        "Lines run orthogonally or diagonally, and never cross themselves or other lines.",
        "The lines are hidden under the fog.",
        "If other rules allow it, digits may repeat.",
    ],
)
def test_a_remark_on_the_drawing_adds_nothing(aside):
    assert kinds(f"Lines are palindromes. {aside}", line(RED)) == [("palindrome", "r1c1")]


def test_figures_may_be_called_decoration():
    assert tables("The red lines are only decorative.", line(RED)) == []


@pytest.mark.parametrize(
    "ending, added",
    [
        ("Not every dot is shown.", []),
        ("Dots are not necessarily shown.", []),
        ("Some dots may be missing, so other consecutive pairs may exist.", []),
        ("Not all consecutive pairs are marked. Lack of a dot gives no information.", []),
        ("All white dots are shown, but not all black dots are.", ["difference"]),
        ("Every dot is shown.", ["kropki"]),
        ("Every black dot is shown. Some white dots may not be shown.", ["ratio"]),
        ("Every white dot is shown.", ["difference"]),
    ],
)
def test_negative_constraints(ending, added):
    found = tables(f"White dots link consecutive digits, and black dots a 1:2 ratio. {ending}", WHITE, BLACK)
    assert found[2:] == [{"type": kind, "negative": True} for kind in added]


def test_marks_that_are_all_given_need_not_be_drawn():
    both = "An X totals 10 and a V totals 5."
    assert (
        tables(f"{both} Every X and V is shown.")
        == tables("Every XV clue is shown.")
        == [{"type": "xv", "negative": True}]
    )
    assert read(both, [], GRID).unread == [both]
    unmarked = tables(f"{both} Every X is shown.", mark("X"))[1]
    assert [1, 4] in unmarked["allowed"] and [1, 9] not in unmarked["allowed"] and len(unmarked["pairs"]) == 143
    (rule,) = from_table({"rule": [unmarked]}).rules
    assert "anything but 1-9, 2-8" in rule.sentence and not list(rule.draw())


def test_prose_that_restates_a_typed_clue_adds_nothing():
    typed = [KILLER, {"type": "anti-king"}]
    assert tables("Cages add up to their clues. Anti-king.", CAGE._replace(typed="killer-cage"), typed=typed) == []


@pytest.mark.parametrize("text", ["Neighbours on a line differ by at least 4.", "Green lines are renbans."])
def test_prose_that_changes_a_typed_clue_is_noticed(text):
    figure = line(GREEN, typed="whispers")
    assert read(text, [figure], GRID, [{"type": "whispers", "cells": ROW}])[:4] == ([], [text], [], [figure])


def test_prose_that_denies_a_typed_negative_is_noticed():
    typed = [{"type": "kropki", "white": PAIR, "negative": True}]
    reading = read("Usual kropki rules. Not every dot is shown.", [WHITE._replace(typed="kropki")], GRID, typed)
    assert reading.unread == ["Not every dot is shown."]


def test_the_published_text_of_busy_streets():
    page = ROOT.parent / "shared" / "founding" / "published-busy-streets.txt"
    if not page.exists():
        pytest.skip("the published text is in ../shared, which is absent")
    # Between the page's title and its readers' comments.
    text = "\n".join(page.read_text(encoding="utf-8").partition("\nComments\n")[0].splitlines()[3:])
    assert tables(text, CAGE, WHITE, BLACK, line(GREY)) == [
        KILLER,
        {"type": "kropki", "white": PAIR},
        {"type": "kropki", "black": ["r3c1 r3c2"]},
        {"type": "modular-line", "cells": ROW, "modulus": 3},
    ]


@pytest.mark.parametrize(
    "piece",
    [
        "green line, ",
        "(",
        "1 ",
        "X V ",
        "dot and x or " * 30 + ". ",
        "a: ",
        "Lines are renbans. ",
        "no ",
        "\n",
        "- ",
        "'",
    ],
)
def test_a_huge_text_is_given_up_and_quoted(piece):
    reading = read(piece * (200_000 // len(piece)) + "Cats purr.", [line(GREEN)], GRID)
    assert reading.unread[-1].endswith(("Cats purr.", "[and all that follows]"))


def test_shuffled_words_never_raise():
    words, chance = " ".join(text for row in SAYINGS for text in row[3:]).split(), random.Random(0)
    figures = [row[0] for row in SAYINGS if row[0]]
    for _ in range(150):
        start = chance.randrange(len(words))
        text = " ".join(word if chance.random() < 0.9 else chance.choice(words) for word in words[start : start + 25])
        assert all(found.sentence in text for found in read(text, figures, GRID).rules)


@pytest.fixture
def leaving_nothing_installed(monkeypatch):
    installed = registry.installed()
    monkeypatch.setattr(installed, "_rules", dict(installed.rules))
    monkeypatch.setattr(installed, "files", [])


def test_the_guides_plugin_is_read(tmp_path, leaving_nothing_installed):
    (tmp_path / "product.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1], encoding="utf-8")
    deduce.load_plugin(tmp_path / "product.py")
    texts = re.search(r'this plugin, "(.*)" and\n"(.*)" are both read', GUIDE).groups()
    assert [tables(text, line(RED)) for text in texts] == [[{"type": "product", "cells": ROW, "value": 24}]] * 2


def worded(takes, says):
    return type("Mine", (Rule,), {"type": "mine", "wordings": (Wording(takes, says),)})


def test_the_guides_sentences_and_parts_are_understood():
    grammar = Grammar(list(registry.installed().rules.values()))
    examples = re.findall(r"^\| .* \| (.*[.!]) \|$", GUIDE.partition("## Which")[0], re.MULTILINE)
    assert len(examples) == 10 and not Reader(grammar, 9, "\n".join(examples)).unread
    parts = re.findall(r"^\| `(\$\w+)` \| (.*) \|$", GUIDE.partition("| Part |")[2], re.MULTILINE)
    grammar = Grammar([worded("", [f"say{'a' * at} {part} stop" for at, (part, _) in enumerate(parts)])])
    text = "\n".join(f"Say{'a' * at} {words} stop." for at, (_, words) in enumerate(parts))
    assert len(parts) > 15 and not Reader(grammar, 9, text).unread


@pytest.mark.parametrize("takes, says", [("line", "(a | b"), ("line", "a]"), ("line", "$nothing"), ("lines", "a")])
def test_a_badly_written_wording_names_its_rule(takes, says):
    with pytest.raises(deduce.PluginError, match="'mine' is badly written"):
        Grammar([worded(takes, says)])
