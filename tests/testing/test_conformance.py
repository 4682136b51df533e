"""The property tests catch rules and techniques that are wrong on purpose."""

from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, core, find, settings, strategies

from deduce import PluginError
from deduce.core import registry
from deduce.plugin import Deduction, Distinct, HasValue, Rule, SimpleRule, Sum, Table, Technique, lowest
from deduce.search.solver import GaveUp, Solver
from deduce.testing import assert_conforms, assert_sound, assert_traces, positions, properties, puzzles, solved_grids
from deduce.testing.cases import blank, position, with_clues, with_givens
from deduce.testing.conformance import brute_force
from deduce.testing.grids import solved_grid
from deduce.testing.profiles import DEEP, attack


@pytest.fixture(autouse=True)
def without_shrinking():
    settings.register_profile("as before", settings())
    settings.register_profile("unshrunk", phases=[Phase.generate])
    settings.load_profile("unshrunk")
    yield
    settings.load_profile("as before")


class Rising(Rule):
    """The first cell is at most the second."""

    type, sentence = "rising", "The digits do not fall."

    def read(self, spec):
        self.cells = spec.cells("cells", 2, 2)

    def holds(self, digits):
        return digits[self.cells[0]] <= digits[self.cells[1]]

    def facts(self, model):
        yield Table(self.cells, lambda a, b: a <= b)

    @classmethod
    def propose(cls, sketch):
        return {"cells": sketch.names(sketch.scatter(2, 2))}


def rising(*facts):
    return type("Wrong", (Rising,), {"__doc__": "Wrong.", "facts": lambda self, model: [f(self.cells) for f in facts]})


def test_a_right_rule_passes_and_is_not_left_installed():
    assert_conforms(Rising, examples=5, sizes=[4])
    assert "rising" not in registry.installed().rules


def test_puzzles_are_made_and_traced_with_a_class_that_is_not_installed():
    def check(at):
        assert Rising in map(type, at.case.puzzle.rules) and "rising" not in registry.installed().rules
        assert_sound(at)
        assert_traces(at.case)

    attack(positions(puzzles(Rising, [Rising, "kropki"], sizes=[4])), check, 3, 0)
    with pytest.raises(ValueError, match="Pass its class"):
        attack(puzzles("rising"), check, 1, 0)


def test_the_seed_that_pytest_is_given_chooses_the_examples(monkeypatch):
    def examples(seed):
        monkeypatch.setattr(core, "global_force_seed", seed)
        attack(strategies.integers(), (seen := []).append, 10, 0)
        return seen

    monkeypatch.delenv(DEEP, raising=False)
    assert examples(None) == examples(None) != examples(1) == examples(1) != examples(2)


@pytest.mark.parametrize(
    "rule, why",
    [
        (rising(lambda cells: Table(cells, lambda a, b: a < b)), "facts reject a grid"),
        (rising(lambda cells: Table(cells, lambda a, b: a <= b), Distinct), "facts reject a grid"),
        (rising(lambda cells: Table(cells, lambda a, b: a <= b or (a, b) == (4, 2))), "facts admit a grid"),
        (rising(), "facts admit a grid"),
        (rising(lambda c: Table(c, lambda a, b: a <= b), lambda c: Table(c, lambda a, b: True)), "a `tag` of its own"),
    ],
    ids=["too strict", "a false extra fact", "one case too many", "no facts", "one key for two facts"],
)
def test_a_wrong_rule_is_caught(rule, why):
    with pytest.raises(AssertionError, match=why):
        assert_conforms(rule, sizes=[4])


def test_a_rule_that_is_never_met_does_not_pass_by_default():
    class Never(SimpleRule):
        """Never."""

        type, sentence = "never", "Never."

        def read(self, spec):
            spec.number("missing")

    with pytest.raises(AssertionError, match="never exercised"):
        assert_conforms(Never, examples=1, sizes=[4])


def test_a_minimising_rule_with_the_wrong_cost_is_caught():
    class Least(Rule):
        """The first cell is as low as it can be."""

        type, sentence, objective = "least", "The first cell is as low as it can be.", "first"

        def holds(self, digits):
            return True

        def readings(self, digits):
            return {"first": digits[0]}

        def facts(self, model):
            yield Table([0, model.unknown("first", self.grid.digits)], self.agrees)

        @classmethod
        def propose(cls, sketch):
            return {}

    Least.agrees = lambda self, digit, cost: digit == cost
    assert_conforms(Least, examples=3, sizes=[4])
    Least.agrees = lambda self, digit, cost: digit == 5 - cost
    with pytest.raises((AssertionError, PluginError), match="its reading|do not fix its cost"):
        assert_conforms(Least, examples=3, sizes=[4])


def open_position():
    random = Random(0)
    return position(random, with_givens(random, blank(*solved_grid(random, 6, False, "boxes")), 0.1, False), 0, 0)


def stepping(removed):
    def steps(state):
        yield Deduction(2, lambda w: "Because.", [HasValue(0, state.model.masks[0])], removed)

    return [Technique("wrong", 2, "Wrong.", find=steps)]


def test_a_wrong_technique_is_caught():
    at = open_position()
    unplaced = at.candidates & ~at.placed
    for removed, why in [
        (1 << lowest(unplaced & at.truth), "removes a candidate of the solution"),
        (1 << lowest(unplaced & ~at.truth), "the checker rejects it"),
        (1 << lowest(~at.candidates), "not open"),
        (0, "no progress"),
    ]:
        with pytest.raises(AssertionError, match=why):
            assert_sound(at, stepping(removed))


def test_steps_that_cite_derived_sums_are_attacked(monkeypatch):
    citing, assert_step = Counter(), properties._assert_step

    def counting(position, state, move, replay):
        citing[move.technique.name] += any(
            isinstance(cited, Sum) and bool(cited.parts) for cited in move.deduction.cites
        )
        return assert_step(position, state, move, replay)

    monkeypatch.setattr(properties, "_assert_step", counting)
    random = Random(0)
    case = with_clues(random, blank(*solved_grid(random, 6, False, "boxes")), ["killer-cage"] * 6 + ["arrow"])
    assert_sound(position(random, with_givens(random, case, 0.1, False), 0.3, 0), seconds=60)
    assert citing.pop("rule-of-45") and len(+citing) >= 3, citing


def test_the_strategies_reach_every_kind_of_grid_and_puzzle():
    quick = {"settings": settings(max_examples=200, database=None, phases=[Phase.generate]), "random": Random(0)}
    for size, torus in ((4, False), (6, True), (9, True)):
        assert find(solved_grids(), lambda drawn, wanted=(size, torus): drawn[0][::2] == wanted, **quick)
    mixed = puzzles(others=["killer-cage", "kropki", "arrow"], sizes=[4])
    for unique in (False, True):

        def wanted(case, unique=unique):
            return case.unique == unique and len({rule.type for rule in case.puzzle.rules}) > 1

        case = find(mixed, wanted, **quick)
        assert case.puzzle.accepts(case.solution) and (not unique or len(brute_force(case.puzzle)) == 1)


def test_a_case_is_finished_even_if_every_search_gives_up(monkeypatch):
    def give_up(*_):
        raise GaveUp

    case = blank(*solved_grid(Random(1), 4, False, "boxes"))
    monkeypatch.setattr(Solver, "solve", give_up)
    assert tuple(with_givens(Random(1), case, 0, unique=True).puzzle.givens) == case.solution


def test_a_case_has_no_more_than_two_modifiers():
    cases = (blank(*solved_grid(Random(seed), 4, False, "boxes")) for seed in range(5))
    assert max(len(with_clues(Random(0), case, ["modifier"] * 4).puzzle.rules) for case in cases) == 2
