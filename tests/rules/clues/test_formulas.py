"""The `formula` rule: its language, its refusals, its facts and its words."""

import re
import subprocess
import sys
import warnings
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

import pytest
from clues import explained, left, puzzle, rule, told
from formulas import by_python, formula

import deduce
from deduce.plugin import Distinct, Sum
from deduce.search.filters import Filter
from deduce.tables.board import board_of
from deduce.tables.ways import find_ways
from deduce_rules.clues.formulas import _terms
from deduce_rules.clues.formulas._interpreter import Run
from deduce_rules.clues.formulas._language import parse
from deduce_rules.clues.formulas._operations import Fault

PAGE = (Path(__file__).parents[3] / "docs/formulas.md").read_text(encoding="utf-8")
THREE = "r1c1 r1c2 r2c2"
LONG = " ".join([*(f"r1c{n}" for n in range(1, 10)), *(f"r2c{n}" for n in range(9, 0, -1)), "r3c1", "r3c2"])
RED = "all(abs(a - b) != 2 for a, b in zip(d, d[1:])) and sum(d) in (11, 13, 17)"


def clue(holds, cells=THREE, **keys):
    return rule("formula", cells, holds=holds, **keys)


def facts(*rules, **keys):
    return [fact for fact in puzzle(*rules, **keys).model().facts if fact.rule]


def admits(fact, digits):
    if isinstance(fact, Distinct):
        return len({digits[cell] for cell in fact.variables}) == len(fact.variables)
    if isinstance(fact, Sum):
        return sum(digits[variable] * weight for variable, weight in fact.weights.items()) == fact.total
    state = fact.start
    while state is not None and (cell := fact.ask(state)) is not None:
        state = fact.tell(state, digits[cell])
    return state is not None


def test_the_interpreter_agrees_with_python_whichever_digits_are_known():
    random, outcomes = Random(1), set()
    for _ in range(250):
        text, run = formula(random, random.randint(2, 4)), Run()
        try:
            open_form = (
                run.holds(parse(text), [_terms.digit(place, 4) for place in range(3)]),
                _terms.some(*run.hazards),
            )
        except Fault:
            open_form = 0, 1
        for digits in (random.choices(range(1, 5), k=3) for _ in range(6)):
            known, (value, fails) = None, open_form
            with suppress(Fault):
                known = Run().holds(parse(text), digits)
            for place in random.sample(range(3), 3):
                value, fails = Run().given((value, fails), {place: digits[place]})
            assert by_python(text, digits) == known == (None if fails else value), (text, digits)
            outcomes.add(known)
    assert outcomes == {0, 1, None}


def test_a_formula_is_refused_if_it_can_fail_and_otherwise_its_facts_admit_what_python_does():
    random, cells = Random(2), (10, 0, 7)
    for _ in range(120):
        text = formula(random, random.randint(1, 3))
        wanted = {digits: by_python(text, digits) for digits in product(range(1, 5), repeat=3)}
        if None in wanted.values():
            with pytest.raises(deduce.PuzzleError, match="at character .* when d is"):
                puzzle(clue(text, "r3c3 r1c1 r2c4"), size=4)
            continue
        model = puzzle(clue(text, "r3c3 r1c1 r2c4"), size=4).model()
        own = [fact for fact in model.facts if fact.rule]
        for digits, holds in wanted.items():
            totals = product(*(model.values[unknown] for unknown in model.unknowns))
            grids = (dict(zip((*cells, *model.unknowns), digits + total, strict=True)) for total in totals)
            assert any(all(admits(fact, grid) for fact in own) for grid in grids) == holds, (text, digits)


def test_damaged_formulas_are_read_or_refused_without_a_warning():
    random, read = Random(3), 0
    junk = [
        *"()[]{},:*-.'\\#=@~\0é\n",
        " if ",
        " for x in ",
        "lambda",
        "await ",
        "yield",
        "d",
        "1if",
        "9" * 120,
        "not ",
    ]
    for _ in range(600):
        pieces = re.findall(r"\w+|\W", formula(random, 2))
        for _ in range(random.randint(1, 2)):
            at = random.randrange(len(pieces))
            pieces[at : at + random.randint(0, 1)] = [random.choice(random.choice([junk, pieces]))]
        with warnings.catch_warnings(record=True) as caught, suppress(deduce.PuzzleError):
            warnings.simplefilter("always")
            read += bool(facts(clue("".join(pieces)), size=4))
        assert not caught
    assert read > 10


@pytest.mark.parametrize(
    ("holds", "message"),
    [
        ("d[0] ** 2 == 4", "at character 6, '**' is not allowed. Write a * a"),
        ("d[0] / 2 == 4", "at character 6, '/' is not allowed. Write //"),
        ("sum(d) = 4", "at character 8, '=' is not allowed. Write =="),
        ("d.count(1)", "at character 2, '.' is not allowed"),
        ("__import__(d)", "at character 1, '__import__' is not a function"),
        ("1 < summ(d)", "at character 5, 'summ' is not a function. Did you mean 'sum'?"),
        ("x > 1", "at character 1, 'x' has no value here"),
        ("all(x for x in d) and x", "at character 23, 'x' has no value here"),
        ("sum(d, 1)", "'sum(d, 1)' has 2 arguments. Give 1."),
        ("(lambda: 1)", "'lambda: 1' is not part of the language"),
        ("max(*d)", "at character 5, '*d' is not part of the language"),
        ("all(1 for sum in d)", "'sum' cannot follow 'for'"),
        ("sum(d", "cannot be read"),
        (" ", "it is empty"),
        ("sum(d) == d[3]", "at character 11, 'd[3]' has an index out of range"),
        ("d[d[0]] == 1", "'d[d[0]]' has an index out of range (the first is 0) when d is (9, 9, 9)"),
        ("d[0] % (d[1] - 7) == 0", "'d[0] % (d[1] - 7)' divides by zero when d is (8, 7, 4)"),
        ("0 * (1 // (sum(d) - 26)) == 0", "divides by zero when d is (8, 9, 9)"),
        ("min(x for x in d if x != 4) > 1", "has nothing to choose from when d is (4, 4, 4)"),
        ("d + 1 == 4", "'d + 1' mixes up numbers, tuples and sets"),
        ("all(a < b for a, b in d)", "'a, b' needs 2 values to each item"),
        ("sum(range(999999999999)) > 1", "at character 5, 'range(999999999999)' takes too much work"),
        ("sum(range(99999 if sum(d) == 7 else 1))", "at character 5, 'range(99999 if sum(d) == 7 else 1)' takes too"),
        ("len(d * 999999999999) > 1", "takes too much work"),
        ("len(((d,) * 999,) * 999) > 1", "takes too much work"),
        ("all(1 for a in range(99) for b in range(99) for c in range(99))", "takes too much work"),
        ("[1 for a in (d,)" + " for a in ((a, a),)" * 40 + "]", "takes too much work"),
        ("[1 for a in d" + " for a in (a * a,)" * 40 + "]", "over 100 digits"),
        ("prod(range(1, 999)) > 1", "over 100 digits"),
        ("9" * 101, "over 100 digits"),
        ("-" * 60 + "1", "nested too deeply"),
        ("-" * 1999 + "1", "nested too deeply"),
        ("(" * 900 + "1" + ")" * 900, "too many nested parentheses"),
        ("1 and " * 400 + "1", "is too long"),
    ],
    ids=lambda text: text[:25],
)
def test_a_refusal_points_at_the_place(holds, message):
    with pytest.raises(deduce.PuzzleError, match=rf"^rule 1 \(formula\).*'holds'.*{re.escape(message)}"):
        puzzle(clue(holds))


def test_the_formulas_of_a_puzzle_share_an_allowance():
    with pytest.raises(deduce.PuzzleError, match="together the formulas take too much work"):
        puzzle(*(clue(f"sum(range(20000)) > d[0] + {n}") for n in range(20)))


def test_a_failure_that_loading_cannot_find_is_refused_when_it_is_met():
    number = " + ".join(f"d[{place}] * {10**place}" for place in range(9))
    holds, row = f"1 // (({number}) % 1000003 - {987654321 % 1000003}) < 5", LONG[:44]
    loaded = puzzle(clue(holds, row), marks=" ".join(f"r1c{n}={n}" for n in range(1, 8)))
    for command in (deduce.explain, deduce.check):
        with pytest.raises(deduce.PuzzleError, match=r"rule 1 \(formula\), key 'holds': at character 1, .* fails on"):
            command(loaded)


@pytest.mark.parametrize(
    "holds", ["d[1] > 1 and d[0] // (d[1] - 1) == 2", "all(a == b or 12 % (a - b) == 0 for a, b in zip(d, d[1:]))"]
)
def test_a_guarded_part_is_no_failure(holds):
    assert "watch" not in {fact.tag for fact in facts(clue(holds, LONG))}


def test_the_keys_that_saved_traces_cite_never_change():
    rules = [
        clue(RED),
        clue("d[0] * 2 == sum(d[1:]) and len(set(d)) == 3"),
        clue("max(d) == 9 and prod(d) % 5", "r5c1 r5c2 r5c3 r5c4 r5c5"),
    ]
    model = puzzle(*rules).model()
    assert [model.keys[fact] for fact in model.facts if fact.rule] == [
        "rule 1 sum: r1c1, r1c1+r1c2+r2c2 in {11,13,17}, r1c2, r2c2 #11ef2f",
        "rule 1 formula: r1c1, r1c2",
        "rule 1 formula: r1c2, r2c2",
        "rule 2 distinct: r1c1, r1c2, r2c2",
        "rule 2 sum: r1c1, r1c2, r2c2 #b1ee3e",
        "rule 3 formula: r5c1 to r5c5 #9e50b4",
        "rule 3 formula 2: r5c1 to r5c5 #9e50b4",
    ]


def test_linear_formulas_are_sums_however_they_are_written():
    (fact,) = facts(clue("sum(i * d[i] for i in range(3)) * 2 + 4 == 2 * (d[0] + 7)"))
    assert (fact.weights, fact.total) == ({0: 1, 1: -1, 10: -2}, -5)


def test_the_rule_of_45_uses_a_formula():
    trace = explained(clue("sum(d) - 8 == 30", "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2"), upto=3, without=["formula"])
    assert left(trace, ["r3c3"]) == "r3c3=7" and told(trace, "rule-of-45")


def test_bounds_on_one_total_make_one_unknown():
    model = puzzle(clue("10 < sum(d) <= 16 and sum(d) % 2 == 0")).model()
    assert [model.values[unknown] for unknown in model.unknowns] == [[12, 14, 16]]


@pytest.mark.parametrize(
    "holds",
    [
        "sum(d) % 7 == 3",
        "prod(d) == 720",
        "len([x for x in d if x > 5]) == 3",
        "max(d) - min(d) == 4",
        "sum(a < b for a, b in zip(d, d[1:])) == 2",
        "any(a + b == 10 for a, b in zip(d, d[1:]))",
        "sum(d[:d[-1]]) == 20",
    ],
)
def test_a_running_total_is_followed_along_an_open_line_of_20_cells(holds):
    model = puzzle(clue(holds, LONG)).model()
    (fact,) = model.relations
    assert find_ways(board_of(model), fact.loosened, model.everything, lambda: None).count


def test_a_dear_formula_looks_at_the_clock_at_each_state():
    model = puzzle(clue("sum(a * b % 7 for a in d for b in d) == 999", LONG)).model()
    (fact,), ticks = model.relations, []
    assert find_ways(board_of(model), fact.loosened, model.everything, lambda: ticks.append(1)) is None
    assert len(ticks) == 6000 // fact.cost + 1 < 1000


@pytest.mark.parametrize(
    ("cells", "repeat", "topology", "count"),
    [
        ("r1c1 r1c2", "turned", "plane", 60),
        ("r1c1 r1c2", "shifted", "plane", 30),
        ("r1c1 r1c2", "turned", "torus", 72),
        ("r4c4 r5c6", "turned", "plane", 80),
        ("r1c1 r2c3", "turned", "torus", 144),
        ("r1c1 r1c2 r2c1 r2c2", "shifted", "plane", 25),
        ("r1c1 r1c2 r2c1 r2c2", "turned", "torus", 36),
    ],
)
def test_a_repeated_formula_has_a_fact_for_each_place(cells, repeat, topology, count):
    assert len(facts(clue("prod(d) != 12", cells, repeat=repeat), size=6, topology=topology)) == count


def test_a_turned_pair_is_read_in_both_orders():
    for repeat, below in (("shifted", "r2c2=12346"), ("turned", "r2c2=1236")):
        trace = explained(clue("d != (4, 5)", "r1c1 r2c1", repeat=repeat), marks="r1c2=5", size=6, upto=1.6)
        assert left(trace, ["r2c2"]) == below


@pytest.mark.parametrize("holds", ["d[0] != d[1]", "len(set(d)) == len(d)"])
def test_a_repeated_inequality_is_the_anti_knight_rule(holds):
    ours, theirs = facts(clue(holds, "r1c1 r2c3", repeat="turned")), facts(rule("anti-knight"))
    assert {(type(f), f.variables) for f in ours} == {(Distinct, f.variables) for f in theirs}


@pytest.mark.parametrize(
    ("holds", "marks", "text"),
    [
        ("prod(d) == 24", "r1c1=2", "r1c2 × r2c2 must make 12: r1c2, r2c2 can only be {3,4}."),
        (
            "sum(d) in (6, 7)",
            "r1c1=4",
            "That needs r1c2 + r2c2 + 4 = the total at r1c1, which is {6,7}. Only 1+2+4 = 7 fits, in some order, "
            "so r1c2, r2c2 are {1,2}; the total at r1c1 = 7.",
        ),
        ("sum(d) == 7", "", "That needs r1c1 + r1c2 + r2c2 = 7. Only {1,2,4} fits, so r1c1, r1c2, r2c2 are {1,2,4}."),
        ("sum(d) > 27", "", "No digits can meet it."),
    ],
)
def test_a_step_quotes_the_sentence_and_shows_what_is_left(holds, marks, text):
    trace = explained(clue(holds, sentence="A rule of mine", draw="line"), marks=marks)
    assert trace.steps[0].text == f"The line at r1c1: “A rule of mine.” {text}"


def test_a_step_on_a_long_line_says_which_cells_count():
    trace = explained(
        clue("d[0] == sum(x == 9 for x in d[1:])", LONG[:49], sentence="A rule."), marks="r1c2=9", upto=3.4
    )
    assert told(trace, "formula") == [
        "The cage at r1c1: “A rule.” Of the cells that it looks at, r1c2 must count, r2c9 may count, and no other can, "
        "so r1c1 is {1,2}."
    ]


@pytest.mark.parametrize(
    ("holds", "marks", "text"),
    [
        ("len(set(d)) < 4", "r1c1=1 r2c2=2 r4c4=3", "It already has 1, 2 and 3, and can take no other digit, so"),
        ("max(d[1:]) < d[0]", "r2c2=7 r4c4=3 r5c5=2", "r2c2 = 7, so r1c1 is {8,9}"),
    ],
)
def test_a_step_on_a_long_clue_gives_its_reason(holds, marks, text):
    diagonal = " ".join(f"r{n}c{n}" for n in range(1, 10))
    assert text in told(explained(clue(holds, diagonal), marks=marks, upto=3.6), "formula")[0]


def test_a_dot_is_named_for_both_its_cells():
    dots = [clue("sum(d) % 2", f"r2c2 {cell}", draw="dot", label="grey") for cell in ("r2c3", "r3c2")]
    names = {fact.name for fact in facts(*dots)} | {rule.name for rule in puzzle(*dots).rules}
    assert names == {"the grey dot at r2c2-r2c3", "the grey dot at r2c2-r3c2"}


def test_a_line_of_pairs_is_told_as_a_whisper_is():
    line = clue("abs(d[0] - d[1]) >= 5", "r1c1 r1c2 r1c3 r1c4", window=2, sentence="A rule.", label="red")
    assert "By the red line, r1c3 must be at least 5 away from r1c4, which is 3: r1c3 is {8,9}." in told(
        explained(line, marks="r1c4=3"), "formula"
    )
    unpaired, cornered = told(explained(line), "formula")
    assert unpaired.endswith("Nothing pairs with 5, so r1c1, r1c2, r1c3, r1c4 ≠ 5.")
    assert "4 pairs only with 9 and 6 pairs only with 1, which cannot be in two cells that see" in cornered


@pytest.mark.parametrize(
    ("holds", "phrase"),
    [
        ("sum(d) != 10", "cannot make 10 with"),
        ("prod(d) % 2 or sum(d) % 2", "cannot be even together with"),
        ("max(d) - min(d) < 6", "cannot be at least 6 away from"),
        ("prod(d) != 12 and sum(d) != 4", "cannot make a barred pair with"),
    ],
)
def test_a_rule_on_all_neighbours_is_a_negative_rule(holds, phrase):
    assert facts(clue(holds, "r1c1 r1c2", repeat="turned"))[0].reason == f"r1c1 {phrase} r1c2"


@pytest.mark.parametrize(
    ("cells", "keys", "copies"),
    [
        ("r1c1 r1c2 r2c2 r2c3", {"window": 3}, 2),
        ("r1c1 r1c2 r2c2 r2c1 r1c1", {"window": 3}, 4),
        ("r1c1 r1c2", {"window": 3}, 0),
        ("r1c1 r2c3", {"repeat": "turned", "within": "boxes"}, 72),
        ("r1c1 r1c2", {"repeat": "turned", "within": "r5c5 r5c6 r6c6 r8c8"}, 2),
        ("r1c1 r1c2", {"repeat": "turned", "unless": ["r1c2 r1c1", "r4c4 r5c4"]}, 142),
    ],
)
def test_keys_pick_the_copies(cells, keys, copies):
    assert len(facts(clue("prod(d) != 12", cells, **keys))) == copies


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"within": "boxes"}, "Add 'repeat'"),
        ({"window": 2, "repeat": "turned"}, "but not both"),
        ({"repeat": "turned", "unless": ["r1c1 r1c2"]}, "Give 3"),
        ({"repeat": "turned", "within": "r1c1 r1c2", "draw": "line"}, "are an area"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(keys, message):
    with pytest.raises(deduce.PuzzleError, match=message):
        puzzle(clue("sum(d) > 4", **keys))


def test_the_search_looks_at_the_clock_while_it_waits_for_few_fillings():
    model, ticks = puzzle(clue("sum(a * b % 7 for a in d for b in d) == 999", LONG)).model(), []
    (fact,) = model.relations
    Filter(model, fact, 0, lambda: ticks.append(1)).support(sum(model.only(cell, [1]) for cell in fact.variables))
    assert ticks


def test_a_label_is_drawn_and_clues_of_one_name_are_told_apart():
    rules = puzzle(clue("prod(d) == 24", label="×24"), clue("d[0] > 1"), clue("d[1] > 1")).rules
    assert [each.name for each in rules] == ["the ×24 cage at r1c1", *(f"the cage at r1c1 (rule {n})" for n in (2, 3))]
    assert [shape.text for shape in rules[0].draw()] == ["×24"]


@pytest.mark.parametrize(
    ("draw", "kinds"),
    [("cage", ["cage"]), ("line", ["line"]), ("arrow", ["arrow", "circle"]), ("dot", ["circle"]), ("none", [])],
)
def test_it_says_how_it_is_drawn(draw, kinds):
    assert [shape.kind for shape in puzzle(clue(RED, draw=draw)).rules[0].draw()] == kinds


def test_other_puzzles_do_not_load_the_interpreter():
    code = "import deduce, sys; deduce.load('[[rule]]\\ntype=\"anti-king\"'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "formulas.formula" in modules and "formulas._" not in modules


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL), ids=lambda text: "")
def test_the_pages_examples_have_solutions(example):
    assert deduce.check(deduce.load(example)).solutions == 2


@pytest.mark.parametrize(("holds", "good", "bad"), re.findall(r"`(.*)` \| ([\d ]+) \| ([\d ]+) \|", PAGE))
def test_the_pages_formulas_mean_what_it_says(holds, good, bad):
    puzzle(clue(holds))
    assert [Run().holds(parse(holds), map(int, digits.split())) for digits in (good, bad)] == [1, 0]


def test_the_pages_refusal_is_real():
    with pytest.raises(deduce.PuzzleError, match=re.escape(re.search(r"```text\n(.*)", PAGE)[1])):
        puzzle(clue("d[0] // (d[1] - 1) == 2", "r1c1 r1c2"))


def test_plain_text_lists_a_formula_by_its_sentence():
    rules = 'type = "formula"\ncells = "r1c1 r1c2"\nholds = "d[0] < d[1]"\nsentence = "It rises."\ndraw = "line"'
    assert "Formula: r1c1 r1c2 (“It rises.”)." in deduce.explain(deduce.load(f"size = 4\n[[rule]]\n{rules}")).render()
