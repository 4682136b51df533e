"""Doublers and their relatives: what they mean, how they are found, and how it is told."""

import json
import re
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest
from clues import explained, left, puzzle, rule, told

import deduce
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.plugin import Automaton, Rule
from deduce.testing import assert_conforms, assert_sound, assert_traces, positions, puzzles
from deduce.testing.cases import installing
from deduce.testing.profiles import attack

DOUBLER = rule("modifier", name="doubler", each_digit=True)
DOCS = Path(__file__).parents[3] / "docs"
CAGES = {
    "r1c1 r2c1 r3c1": 13, "r1c2 r2c2 r2c3": 7, "r1c3 r1c4": 11, "r1c5 r1c6": 5, "r2c4 r2c5 r3c5 r4c5 r4c6": 31,
    "r2c6 r3c6": 8, "r5c5 r5c6 r6c4 r6c5 r6c6": 19, "r3c2 r4c1 r4c2": 14, "r3c4 r4c4 r5c4": 7, "r3c3 r4c3": 10,
    "r5c1 r5c2 r6c1 r6c2 r6c3": 19, "r5c3": 3,
}  # fmt: skip
DIGITS = [int(digit) for digit in "325641641523164235532164213456456312"]
DOUBLED = "r1c1, r2c4, r3c3, r4c5, r5c2 and r6c6"


def cage(cells, total, **keys):
    return rule("killer-cage", cells, sum=total, **keys)


@cache
def killer():
    return puzzle(DOUBLER, *(cage(*clue) for clue in CAGES.items()), size=6)


def roles(trace, *cells):
    return [trace.answer.get(f"the role of {cell}") for cell in cells]


def test_a_killer_with_doublers_is_solved_told_and_drawn():
    trace = deduce.explain(killer(), no_what_if=True)
    assert (trace.status, sum(trace.grid, [])) == ("solved", DIGITS)
    assert deduce.verify(trace.to_json())
    assert f"{DOUBLED} are each a doubler" in " ".join(trace.render("text").split())
    assert trace.render("html").split('id="end"')[1].count('class="colour"') == 6


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ("r1c3 r1c4 r1c5", "can only be {1,2,3}, {2,3,4}, {3,4,5} or {4,5,3→6}. That puts 3 in r1c3, r1c4 or r1c5"),
        ("r1c1 r1c2 r1c3 r2c3 r2c2 r3c2", "would leave no cell worth"),
    ],
)
def test_a_line_is_told_by_its_sets_of_values(cells, said):
    low = rule("candidates", "r1c3 r1c4 r1c5", digits=[1, 2, 3, 4, 5], reads="digits")
    trace = deduce.explain(puzzle(DOUBLER, rule("renban", cells), low, size=6), max_difficulty=3.7)
    assert said in " ".join(step.text for step in trace.steps)


def test_an_unknown_total_is_bounded_by_the_values_that_reach_its_ends():
    line = rule("region-sum-line", "r1c2 r1c3 r1c4 r1c5 r1c6 r2c6 r3c6 r3c5")
    texts = [step.text for step in deduce.explain(puzzle(DOUBLER, line, size=6), max_difficulty=2.8).steps]
    assert "That is at most 17 (5, 6→12), so total(r1c2) is not {18-24}" in texts[0]


def test_doublers_are_found_under_fog():
    lit = " ".join(f"r{row}c{column}" for row in range(1, 7) for column in range(1, 5))
    trace = deduce.explain(from_table(killer().to_table() | {"fog": {"lit": lit}}))
    assert (trace.status, sum(trace.grid, [])) == ("solved", DIGITS)
    assert deduce.verify(trace.to_json())


def test_check_and_hints_know_the_doublers():
    found = deduce.check(killer())
    assert found.solutions == 1 and f"{DOUBLED} are each a doubler" in str(found)
    hint = deduce.hint(killer(), "".join(map(str, DIGITS[:12])) + "." * 24, level=3)
    assert hint.status == "hint" and hint.steps[-1].placed
    assert deduce.hint(killer(), "6" + "." * 35).status == "wrong"


def test_digits_are_accepted_just_if_some_doublers_fit():
    """Held against every way to place four doublers."""
    digits, verdicts = [int(digit) for digit in "1234341221434321"], []
    for total in range(5, 12):
        small = puzzle(DOUBLER, cage("r1c1 r1c2 r1c3", total), size=4)
        placings = (
            {f"the role of r{r + 1}c{c + 1}": int(columns[r] == c) for r in range(4) for c in range(4)}
            for columns in permutations(range(4))
        )
        verdicts.append(small.accepts(digits))
        assert verdicts[-1] == any(small.accepts(digits, placing) for placing in placings)
    assert verdicts == [False, True, True, True, True, False, False]


def test_two_placings_of_the_doublers_are_two_solutions():
    full = puzzle(rule("modifier", name="doubler"), size=4, givens="1234341221434321")
    assert (deduce.explain(full).status, deduce.check(full).solutions) == ("stuck", 2)


def test_a_cage_that_is_out_of_reach_holds_its_boxs_doubler():
    trace = explained(DOUBLER, cage("r1c1 r1c2 r2c1", 25), upto=2.8)
    (text,) = told(trace, "modifier-in-clue")
    assert text.startswith("The 25 cage at r1c1 makes at most 24 without a doubler, so it holds box 1's doubler")
    assert roles(trace, "r1c1", "r1c3", "r3c3", "r1c4") == [None, 0, 0, None]


def test_two_clues_use_up_the_doublers_of_two_rows():
    trace = explained(DOUBLER, cage("r1c1 r2c1", 19), cage("r1c5 r2c5", 20), upto=3.6)
    assert roles(trace, "r1c8", "r2c8", "r3c8") == [0, 0, None]


def test_a_box_of_cages_gives_its_doubled_digit():
    rows = [cage(f"r{row}c1 r{row}c2 r{row}c3", total) for row, total in ((1, 17), (2, 17), (3, 18))]
    trace = explained(DOUBLER, *rows, upto=2.8)
    assert told(trace, "values-of-45")[0].endswith("(17 + 17 + 18 = 52). That leaves box 1's doubler digit = 7.")
    assert 7 not in trace.candidates["box 2's doubler digit"]


@pytest.mark.parametrize(
    ("modifier", "clue", "marks"),
    [
        (DOUBLER, cage("r1c1", 14), "r1c1=7"),
        (DOUBLER, cage("r1c1", 14, reads="digits"), None),
        (DOUBLER, rule("kropki", black=["r1c1 r1c2"]), "r1c1=123468"),
        (rule("modifier", name="negator"), cage("r1c1 r1c2", 1), "r1c1=123456789"),
        (rule("modifier", name="halver"), cage("r1c1", 1), "r1c1=12"),
        (rule("modifier", name="hot cell", plus=1), cage("r1c1 r1c2", 18), "r1c1=89"),
        (rule("modifier", name="mirror", times=-1, plus=10), cage("r1c1", 3), "r1c1=37"),
        (rule("modifier", name="pseudo cell", place="row * column"), cage("r4c5", 20), "r4c5=123456789"),
    ],
)
def test_a_clue_counts_values(modifier, clue, marks):
    trace = explained(modifier, clue, upto=2)
    assert trace.status == "contradiction" if marks is None else left(trace, [marks[:4]]) == marks


def test_equal_digits_may_rise_along_a_thermometer():
    trace = explained(DOUBLER, rule("thermometer", "r3c3 r4c4"), marks="r3c3=3 r4c4=3")
    assert roles(trace, "r3c3", "r4c4") == [0, 1]


def test_a_thermometer_is_told_by_its_least_and_greatest_runs():
    trace = explained(DOUBLER, rule("thermometer", "r1c1 r1c2 r1c3 r1c4"), upto=2.7)
    assert any("r1c1 to r1c4 run at least (1, 2, 3, 4) and at most (7, 8, 9, 18)" in step.text for step in trace.steps)


def test_no_cell_is_of_two_kinds():
    trace = explained(DOUBLER, rule("modifier", name="negator"), rule("sum", "r1c1", sum=-4), cage("r5c5", 16))
    assert roles(trace, "r1c1", "r5c5") == [2, 1] and trace.candidates["the role of r1c2"] == [0, 1]


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        (
            [DOUBLER, rule("odd", "r1c1")],
            "rule 2 (odd) cannot take the value of a doubler. If it is about digits, give",
        ),
        ([DOUBLER, cage("r1c1 r1c2", "A")], "rule 2 (killer-cage) cannot take"),
        ([DOUBLER, rule("odd", "r1c1", reads="values")], "rule 2 (odd) cannot take"),
        ([DOUBLER, cage("r1c1", 3, reads="worth")], "key 'reads'"),
        ([DOUBLER, DOUBLER], "each with a name of its own"),
        ([rule("modifier", name="ghost")], "nothing says what a ghost is worth"),
        ([rule("modifier", name="third", times=0.3)], "key 'times'"),
        ([rule("modifier", name="", plus=1)], "key 'name'"),
    ],
)
def test_a_puzzle_that_could_be_misread_is_refused(rules, advice):
    with pytest.raises(deduce.PuzzleError, match=re.escape(advice)):
        puzzle(*rules)


def test_the_checker_does_not_add_values_to_digits():
    saved = json.loads(deduce.explain(killer(), max_difficulty=3.6).to_json())
    step = next(step for step in saved["steps"] if step["technique"] == "values-of-45")
    step["proof"]["cites"][0]["add"][0][0] = "box 1"
    assert "as a house, which it is not" in deduce.verify(json.dumps(saved)).message


def test_every_technique_is_sound_on_values():
    kinds = [name for name, kind in installed().rules.items() if kind.takes_values]

    def check(at):
        found.update(assert_sound(at, seconds=0.1))
        assert_traces(at.case, 0.3)

    found = set()
    cases = puzzles("killer-cage", [*kinds, *["killer-cage"] * 9], 9, sizes=(4, 6), unique=False, modifier="modifier")
    attack(positions(cases), check, 4, 0.1)
    assert {"clue-values", "modified-digit"} <= found


def test_conformance_catches_a_rule_that_takes_its_values_for_digits():
    class Rising(Rule):
        """The `cells` rise."""

        type, sentence, takes_values = "rising", "They rise.", True

        def read(self, spec):
            self.cells = spec.cells("cells", 2, 2)

        def holds(self, digits):
            return digits[self.cells[0]] < digits[self.cells[1]]

        def facts(self, model):
            yield Automaton(self.cells, 0, lambda last, index, value: value if value > last else None)

    with pytest.raises(AssertionError, match="the facts reject a grid"):
        assert_conforms(Rising, examples=20, sizes=[4])


def test_the_guides_modifier_works():
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "plugins.md").read_text(encoding="utf-8"), re.DOTALL)
    exec(next(block for block in blocks if "class Squarer" in block), names := {})
    with installing([names["Squarer"]]):
        trace = explained(rule("squarer"), cage("r1c1 r1c2", 50))
    assert left(trace, ["r1c1"]) == "r1c1=17"
    assert_conforms(names["Squarer"], examples=3, sizes=[4])


def test_the_manual_lists_the_rules_that_take_values_and_its_example_loads():
    page = (DOCS / "modifiers.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`([a-z-]+)`", page.split("| Rules that take values")[1].split("\n\n")[0]))
    assert named <= {name for name, kind in installed().rules.items() if kind.takes_values}
    assert deduce.check(deduce.load(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])).solutions == 2
