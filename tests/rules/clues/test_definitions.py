"""What each rule means, on one finished grid; what it refuses to read; and that its page in the docs is true."""

import re
from pathlib import Path

import pytest
from clues import explained, puzzle, rule

import deduce
from deduce.core.puzzle import filled
from deduce.core.registry import installed

ROWS = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179"
GRID = [int(digit) for digit in ROWS.replace(" ", "")]
PAGE = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")

# A clue that the grid meets, and keys that make it one that the grid does not.
MEANINGS = [
    (rule("extra-region", "r1c1 r2c2 r3c3"), {"cells": "r1c1 r2c2 r4c4"}),
    (rule("odd", "r1c1 r1c2"), {"cells": "r1c1 r1c3"}),
    (rule("even", "r1c3 r1c4"), {"cells": "r1c3 r1c5"}),
    (rule("candidates", "r1c1 r1c2", digits=[3, 5]), {"digits": [3, 4]}),
    (rule("maximum", "r3c2"), {"cells": "r3c3"}),
    (rule("maximum", "r3c2 r3c3 r4c3"), {"cells": "r3c2 r3c3"}),
    (rule("minimum", "r3c1"), {"cells": "r1c1"}),
    (rule("indexer", "r3c1", kind="column"), {"kind": "row"}),
    (rule("indexer", "r1c8", kind="row"), {"kind": "column"}),
    (rule("indexer", "r3c2", kind="box"), {"kind": "column"}),
    (rule("kropki", white=["r1c2 r1c3"], black=["r1c8 r1c9"]), {"black": ["r1c2 r1c3"]}),
    (rule("kropki", white=["r1c8 r1c9"]), {"negative": True}),
    (rule("difference", pairs=["r1c1 r1c2"], value=2), {"value": 1}),
    (rule("ratio", pairs=["r2c1 r2c3"], value=3), {"value": 2}),
    (rule("xv", x=["r1c3 r1c4"], v=["r4c8 r4c9"]), {"v": ["r1c3 r1c4"]}),
    (rule("xv", x=["r1c3 r1c4"]), {"negative": True}),
    (rule("greater-than", pairs=["r1c1 r1c2"]), {"pairs": ["r1c2 r1c1"]}),
    (rule("allowed-pairs", pairs=["r1c1 r1c2"], allowed=[[5, 3]]), {"allowed": [[3, 5]]}),
    (rule("killer-cage", "r1c1 r1c2", sum=8), {"sum": 9}),
    (rule("killer-cage", "r1c3 r1c4 r2c4"), {"cells": "r1c3 r2c3 r2c4 r3c4 r3c5"}),
    (rule("sum", "r1c3 r3c5", sum=8), {"sum": 4}),
    (rule("sum", "r1c1 r1c2", weights=[1, -2], sum=-1), {"weights": [-2, 1]}),
    (rule("quadruple", "r3c2 r3c3 r4c2 r4c3", digits=[9, 9, 5]), {"digits": [9, 5, 5]}),
    (rule("clone", "r1c1 r1c2", copy="r2c6 r2c7"), {"copy": "r2c7 r2c6"}),
    (rule("thermometer", "r1c2 r1c3 r1c4"), {"cells": "r1c4 r1c3 r1c2"}),
    (rule("thermometer", "r4c2 r3c2 r4c3", slow=True), {"slow": False}),
    (rule("arrow", "r1c3 r1c2", bulb="r2c2"), {"bulb": "r2c1"}),
    (rule("arrow", "r2c8 r2c9", bulb="r1c8 r1c9"), {"bulb": "r1c9 r1c8"}),
    (rule("double-arrow", "r1c1 r1c2 r1c3 r2c3"), {"cells": "r1c1 r1c2 r1c3 r1c4"}),
    (rule("palindrome", "r3c2 r3c3 r4c3"), {"cells": "r3c2 r3c3 r4c3 r4c4"}),
    (rule("between-line", "r1c6 r1c5 r1c4 r1c3"), {"cells": "r1c5 r1c6 r1c4 r1c3"}),
    (rule("lockout-line", "r1c3 r1c2 r2c3 r3c3"), {"difference": 5}),
    (rule("lockout-line", "r1c3 r2c3 r3c3"), {"cells": "r1c3 r2c2 r3c3"}),
    (rule("renban", "r1c1 r1c2 r1c3 r1c4"), {"cells": "r1c2 r1c3 r1c4"}),
    (rule("nabner", "r1c2 r1c1 r2c2"), {"cells": "r1c2 r2c2 r1c3"}),
    (rule("whispers", "r2c2 r2c3 r3c3"), {"difference": 6}),
    (rule("region-sum-line", "r2c2 r2c3 r2c5"), {"cells": "r2c2 r2c3 r2c4"}),
    (rule("zipper", "r1c2 r2c2 r1c3"), {"cells": "r1c2 r2c1 r1c3"}),
    (rule("zipper", "r1c3 r1c4 r1c5 r1c7"), {"cells": "r1c3 r1c4 r1c5 r1c6"}),
    (rule("modular-line", "r1c1 r1c2 r1c3 r2c3"), {"closed": True}),
    (rule("modular-line", "r1c2 r1c3", modulus=2), {"cells": "r1c1 r1c2"}),
    (rule("entropic-line", "r2c1 r2c2 r2c3 r1c3"), {"cells": "r2c1 r2c2 r2c3 r2c4"}),
    (rule("sandwich", line="r5", sum=0), {"sum": 10}),
    (rule("sandwich", line="c1", sum=19), {"line": "c2"}),
    (rule("x-sum", line="r1", side="right", sum=3), {"side": "left"}),
    (rule("skyscraper", line="r1", count=5), {"side": "right"}),
    (rule("little-killer", "r1c3 r2c2 r3c1", sum=12), {"sum": 13}),
]


@pytest.mark.parametrize(("met", "change"), MEANINGS, ids=lambda keys: keys.get("type", ""))
def test_a_rule_means_what_the_docs_say(met, change):
    assert puzzle(met).accepts(GRID)
    assert not puzzle(met | change).accepts(GRID)


@pytest.mark.parametrize(
    ("clue", "rows"),
    [
        (rule("diagonal", direction="down-right"), "1234 3412 4321 2143"),
        (rule("anti-knight"), "1243 3421 4312 2134"),
        (rule("disjoint-groups"), "1234 3412 2143 4321"),
    ],
)
def test_a_rule_of_the_whole_grid_tells_two_grids_apart(clue, rows):
    def holds(rows):
        (read,) = puzzle(clue, size=4).rules
        return read.holds(filled([read], [int(digit) for digit in rows.replace(" ", "")]))

    assert holds(rows)
    assert not holds("1234 3421 4312 2143")


def test_one_name_is_one_value():
    def cages(other):
        return puzzle(rule("killer-cage", "r1c1 r1c2", sum="A"), rule("killer-cage", other, sum="A"))

    assert cages("r2c1 r2c3").accepts(GRID)
    assert not cages("r2c1 r2c2").accepts(GRID)


@pytest.mark.parametrize(
    ("clue", "advice"),
    [
        (rule("arrow", "r1c1 r1c2", bulb="r1c1"), "List only the cells of the shaft"),
        (rule("clone", "r1c1 r1c2", copy="r5c5"), "Give 2"),
        (rule("candidates", "r1c1", digits=[]), "the list is empty"),
        (rule("quadruple", "r1c1 r1c2", digits=[1, 2, 3]), "Give at most 2"),
        (rule("sum", "r1c1 r1c2", sum=5, weights=[1]), "one for each cell"),
        (rule("allowed-pairs", pairs=["r1c1 r1c2"], allowed=[1, 2]), "two digits in brackets"),
        (rule("little-killer", "r1c1 r1c2", sum=5), "do not run along a diagonal"),
        (rule("thermometer", "r1c1 r1c1"), "Give at least 2"),
        (rule("whispers", "r1c1 r1c2", difference=9), "from 1 to 8"),
        (rule("x-sum", line="r1", side="top", sum=9), "'top' is not allowed"),
        (rule("skyscraper", line="r1", count=10), "from 1 to 9"),
        (rule("unknown-difference", between=["A", "B"], value=1), "no clue has the unknown 'A'"),
        (rule("renban", "r1c1 r1c2", closd=True), "unknown key 'closd'"),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_a_malformed_clue_is_refused_with_advice(clue, advice):
    with pytest.raises(deduce.PuzzleError, match=re.escape(advice)):
        puzzle(clue)


TEN = " ".join([*(f"r1c{column}" for column in range(1, 10)), "r2c9"])


@pytest.mark.parametrize(
    ("clue", "reason"),
    [
        (rule("thermometer", TEN), "has 10 cells"),
        (rule("thermometer", "r1c1 r1c2 r2c2 r1c1"), "comes back to a cell"),
        (rule("renban", TEN), "has 10 cells"),
        (rule("killer-cage", TEN), "has 10 cells"),
        (rule("killer-cage", "r1c1 r1c2", sum=18), "different digits makes 18"),
        (rule("nabner", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"), "two are consecutive"),
        (rule("whispers", "r1c1 r1c2 r2c2 r1c1"), "odd number of steps"),
        (rule("modular-line", "r1c1 r1c2 r2c2 r2c1", closed=True), "cannot close up after 4"),
        (rule("between-line", "r1c1 r1c2 r2c2 r1c1"), "one of its own ends"),
        (rule("sandwich", line="r1", sum=1), "cannot be made"),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_a_clue_that_no_digits_meet_says_why(clue, reason):
    trace = explained(clue)
    assert trace.status == "contradiction"
    assert reason in trace.steps[-1].text


@pytest.mark.parametrize("kind", sorted(installed().rules))
def test_the_docs_have_every_rule(kind):
    assert re.search(rf"^\| (`[a-z-]+`, )?`{kind}`", PAGE, re.MULTILINE)


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL), ids=lambda text: "")
def test_each_example_in_the_docs_has_solutions(example):
    assert deduce.check(deduce.load(example)).solutions == 2
