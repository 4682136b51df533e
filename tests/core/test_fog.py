"""The fog's table, and what can be seen through it."""

import pickle
from random import Random

import pytest
from fogs import MIST, admits, fogged

import deduce
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.core.views import Views
from deduce.formats.sheets.forms import stated_forms
from deduce.formats.toml_writer import to_toml
from deduce.plugin import Modifier, Rule, Shape, SimpleRule
from deduce.solve.loop import Options, start
from deduce.testing.cases import installing

TRIGGERS = 'triggers = [{when = "r1c2 r4c2", lights = "r5c4 r6c6"}]\nforms = [{type = "arrow", length = 3}]\n'
CAGES = [{"type": "killer-cage", "apart": True}]


def seen(lit, *rules, forms=()):
    """The view of a 9x9 with these rules."""
    puzzle = from_table({"rule": list(rules), "fog": {"lit": lit} | ({"forms": forms} if forms else {})})
    return Views(puzzle).at(puzzle._lit_by(()))


def left(view, *names):
    """The digits that one look at each clue of a view leaves in some cells."""
    state = start(view, Options())
    for relation in view.model().relations:
        state.change(relation.scope & ~state.ways(relation).support, 0)
    return ["".join(map(str, state.values(view.model().numbers[name]))) for name in names]


@pytest.mark.parametrize("text", [MIST, MIST + TRIGGERS, "[fog]\n"])
def test_fog_survives_toml_and_pickling(text):
    puzzle = deduce.load("size = 4\n" * (text == "[fog]\n") + text)
    assert puzzle.fog is not None
    assert deduce.load(to_toml(puzzle)).fog == pickle.loads(pickle.dumps(puzzle)).fog == puzzle.fog


def test_a_digit_lights_its_block_a_given_its_cell_and_triggers_replace_both():
    usual, custom = deduce.load(MIST), deduce.load(MIST + TRIGGERS)
    start, names = usual._lit_by(()), usual.grid.names
    assert names(sorted(usual._lit_by([35]) - start)) == "r5c5 r5c6 r6c5 r6c6"
    assert names(usual._lit_by([27]) - start) == "r5c4"
    assert custom._lit_by([1, 35]) == start
    assert names(sorted(custom._lit_by([1, 19]) - start)) == "r5c4 r6c6"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("lights = 3", "unknown key 'lights'"),
        ('regions = "none"', "Move it above [fog]"),
        ("triggers = []", "list 1 to 5,000 tables"),
        ('triggers = [{when = "r9c9", lights = ""}]', "trigger 1, key 'when': 'r9c9' is not a cell"),
        ('triggers = [{when = "r1c1", lights = "", and = 1}]', "unknown key 'and'"),
        ('forms = [{type = "arow"}]', "Did you mean 'arrow'?"),
        ('forms = [{type = "arrow", length = 4}]', "the arrow at r4c2 has 3 cells"),
        ('forms = [{type = "arrow", orthogonal = true}]', "goes from r4c2 to r5c1"),
        ('forms = [{type = "killer-cage", apart = true}]', "share r2c2"),
        ('forms = [{type = "kropki", apart = true}]', "is not one line or cage"),
    ],
)
def test_a_bad_fog_is_refused(more, message):
    with pytest.raises(deduce.PuzzleError) as error:
        deduce.load(MIST + more)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("prose", "forms"),
    [
        ("Every line is three cells long.", [("renban", 3, False, False), ("whispers", 3, False, False)]),
        ("Renban lines have exactly 3 cells, only move orthogonally and never cross.", [("renban", 3, True, True)]),
        ("Whispers do not branch or overlap.", [("whispers", 0, False, True)]),
        ("Every line is four cells long. Cages do not overlap.", []),
        ("Red lines are three cells long. Digits on a line do not cross 5.", []),
        ("Lines do not cross box borders. Lines move orthogonally or diagonally.", []),
        ("Lines do not overlap, but may share their ends.", []),
    ],
)
def test_a_form_is_read_only_if_it_is_said_of_that_clue_and_true(prose, forms):
    lines = [{"type": "renban", "cells": "r1c1 r1c2 r2c2"}, {"type": "whispers", "cells": "r4c1 r4c2 r4c3"}]
    assert list(stated_forms(prose, from_table({"rule": lines}).rules)) == forms


@pytest.mark.parametrize("kind", sorted(installed().rules))
def test_whatever_is_seen_of_a_rule_is_true(kind):
    for seed in range(6 if kind in ("killer-cage", "arrow", "renban", "region-sum-line") else 1):
        puzzle, solution = fogged(seed, [kind, kind])
        views, random = Views(puzzle), Random(seed)
        for share in (0.3, 0.6, 0.9):
            view = views.at({cell for cell in puzzle.grid.cells if random.random() < share})
            assert admits(view, solution), (puzzle.to_table(), view.to_table())


@pytest.mark.parametrize(
    "kind", ["whispers", "renban", "thermometer", "region-sum-line", "between-line", "entropic-line", "killer-cage"]
)
def test_what_is_seen_does_not_depend_on_how_a_clue_goes_on(kind):
    start, total = "r1c1 r1c2 r1c3 r1c4 r1c5", {"sum": 30} if kind == "killer-cage" else {}
    tails = ("", " r2c5", " r1c6 r2c6")
    views = [seen("r1c1 r1c2 r1c3 r1c4", {"type": kind, "cells": start + tail} | total) for tail in tails]
    assert views[0].rules
    assert views[0].to_table() == views[1].to_table() == views[2].to_table()


def test_a_partly_lit_cage_has_a_least_size_and_only_so_much_room():
    cage = {"type": "killer-cage", "cells": "r1c1 r1c2 r2c1", "sum": 7}
    assert left(seen("r1c1", cage), "r1c2") == ["124"]
    assert left(seen("r1c2", cage), "r1c2") == ["123456789"]
    corner = {"type": "killer-cage", "cells": "r9c7 r9c8 r9c9", "sum": 24}
    assert left(seen("r9c7", corner), "r9c9") == ["789"]
    whole = seen("r1c1", cage, forms=[{"type": "killer-cage", "length": 3}])
    assert [rule.table for rule in whole.rules] == [cage]


def test_a_cage_may_come_out_of_the_fog_into_another_piece():
    cage = {"type": "killer-cage", "cells": "r9c6 r9c7 r9c8 r9c9", "sum": 10}
    for forms in ((), CAGES):
        assert "1" in left(seen("r9c6 r9c8", cage, forms=forms), "r9c6")[0]
    assert left(seen("r9c6 r9c8", cage, forms=CAGES), "r9c6") == ["1234"]


def test_a_partly_lit_line_says_what_is_seen_of_it():
    thermometer = {"type": "thermometer", "cells": "r1c1 r1c2 r1c3 r1c4 r1c5"}
    assert left(seen("r1c1", thermometer), "r1c1", "r1c2") == ["12345678", "23456789"]
    assert left(seen("r1c3", thermometer), "r1c2", "r1c3") == ["123456789", "2345678"]
    arrow = {"type": "arrow", "bulb": "r1c1", "cells": "r1c2 r1c3 r1c4"}
    assert left(seen("r1c1 r1c2", arrow), "r1c1") == ["3456789"]
    assert left(seen("r1c1", {"type": "whispers", "cells": "r1c1 r1c2 r1c3"}), "r1c2", "r1c3")[0] == "12346789"


def test_lines_that_keep_apart_are_followed_into_the_fog():
    arrow, lit = {"type": "arrow", "bulb": "r1c3", "cells": "r1c2 r1c1"}, "r1c3 r2c1 r2c2 r2c3"
    assert left(seen(lit, arrow), "r1c3") == ["23456789"]
    assert left(seen(lit, arrow, forms=[{"type": "arrow", "apart": True}]), "r1c3") == ["3456789"]


def test_a_dot_or_the_lack_of_one_is_seen_from_either_side():
    dots = {"type": "kropki", "black": ["r1c1 r1c2", "r5c5 r5c6"], "negative": True}
    facts = seen("r1c1", dots).model().relations
    assert [str(fact.name) for fact in facts] == ["the black dot at r1c1-r1c2", "the missing dot at r1c1-r2c1"]


class _Even(SimpleRule):
    type = "even-total"

    def allows(self, digits):
        return sum(digits) % 2 == 0


class _Spots(_Even):
    type = "spots"

    def draw(self):
        return (Shape("circle", (cell,)) for cell in self.cells)


class _Sociable(_Even):
    type = "sociable"

    def join(self, rules: list[Rule]):
        self.company = len(rules)


def test_a_strangers_rule_says_nothing_unless_it_is_one_clue_and_wholly_lit():
    with installing([_Even, _Spots, _Sociable]):
        rules = [{"type": kind.type, "cells": "r1c1 r1c2"} for kind in (_Even, _Spots, _Sociable)]
        assert not seen("r1c1", *rules).rules
        assert [rule.type for rule in seen("r1c1 r1c2", *rules).rules] == ["even-total"]


class _Twice(Modifier):
    type, noun, effect = "twice", "doubler", "twice its digit"

    def worth(self, cell, digit):
        return 2 * digit


def test_beside_a_doubler_nothing_is_assumed_of_a_cages_digits():
    cage = {"type": "killer-cage", "cells": "r1c1 r1c2 r2c1", "sum": 30}
    with installing([_Twice]):
        view = seen("r1c1", cage, {"type": "twice"})
    assert [rule.table for rule in view.rules if rule.cells] == [{"type": "killer-cage", "cells": "r1c1 r1c2 r2c1"}]
