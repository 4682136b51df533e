"""Unknowns that are part of the answer, through a plugin that shades cells."""

import json

import pytest

import deduce
from deduce.core.puzzle import from_table
from deduce.plugin import Answer, Rule, Table
from deduce.testing.cases import installing

DIGITS = [int(digit) for digit in "1234341221434321"]


class OneShaded(Rule):
    """One of the `cells` is shaded, and its digit is at least `least`."""

    type = "one-shaded"
    sentence = "One cell of the outline is shaded, and is large."

    def read(self, spec):
        self.cells, self.least = spec.cells("cells"), spec.number("least")
        self.shades = {cell: f"the shade of {self.grid.name(cell)}" for cell in self.cells}

    def answer_unknowns(self):
        return [Answer(name, ("unshaded", "shaded"), cell) for cell, name in self.shades.items()]

    def holds(self, digits):
        shaded = [digits[cell] for cell, name in self.shades.items() if digits.unknowns[name]]
        return len(shaded) == 1 and shaded[0] >= self.least

    def facts(self, model):
        shades = [model.numbers[name] for name in self.shades.values()]
        yield Table(shades, lambda *shaded: sum(shaded) == 1)
        for cell, shade in zip(self.cells, shades, strict=True):
            yield Table([cell, shade], lambda digit, shaded: not shaded or digit >= self.least)


@pytest.fixture(autouse=True)
def installed():
    with installing([OneShaded]):
        yield


def shading(least):
    rule = {"type": "one-shaded", "cells": "r1c2 r1c3 r1c4", "least": least}
    return from_table({"size": 4, "givens": "1...341221434321", "rule": [rule]})


def test_two_shadings_are_two_solutions():
    trace, found = deduce.explain(shading(3)), deduce.check(shading(3))
    assert (trace.status, trace.answer) == ("stuck", {"the shade of r1c2": 0})
    assert "every digit placed but the rest of the answer" in " ".join(trace.render("text").split())
    assert deduce.verify(trace.to_json())
    assert (found.solutions, found.differences) == (2, ["the shade of r1c3", "the shade of r1c4"])
    assert "same digits" in str(found) and "r1c3 is shaded." in str(found)
    assert json.loads(found.to_json())["answers"] == found.answers


def test_one_shading_is_solved_and_told():
    trace = deduce.explain(shading(4))
    assert trace.status == "solved" and deduce.check(shading(4), unneeded=True).solutions == 1
    assert json.loads(trace.to_json())["answer"] == {f"the shade of r1c{c}": int(c == 4) for c in (2, 3, 4)}
    assert " ".join(trace.render("text").split()).count("r1c4 is shaded") == 2
    assert deduce.verify(trace.to_json())


def test_the_checker_wants_the_whole_answer():
    stuck, solved = (json.loads(deduce.explain(shading(least)).to_json()) for least in (3, 4))
    assert "end 'stuck'" in deduce.verify(json.dumps(stuck | {"status": "solved"})).message
    solved["answer"]["the shade of r1c2"] = 1
    assert "the answer that it records" in deduce.verify(json.dumps(solved)).message


def test_digits_alone_are_accepted_if_some_shading_fits():
    assert [shading(least).accepts(DIGITS) for least in (3, 4, 5)] == [True, True, False]
    assert not shading(3).accepts(DIGITS, {f"the shade of r1c{c}": int(c == 2) for c in (2, 3, 4)})
    assert not shading(3).accepts([*DIGITS[:1], 0, *DIGITS[2:]])
