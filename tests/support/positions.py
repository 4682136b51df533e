"""Positions that hold one pattern in an otherwise empty grid, and the checked steps that a technique makes in them."""

import re
from contextlib import suppress

from deduce.checker.logic import Rejected
from deduce.checker.replay import Replay
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.plugin import Deduction, Grave, Rectangle
from deduce.solve.certificate import certificate
from deduce.solve.loop import Move, Options, start
from deduce.trace import Step

JIGSAW = {"regions": "AAAABBCCC AAABBBCCC AADBBBBCC DDDEEEFFC DDDEEEFFF DDGEEEFFF GGGHHHHIF GGGHHHIII GGHHIIIII"}
KNIGHTS = {"rule": [{"type": "anti-knight"}]}
TORUS_KINGS = {"topology": "torus", "rule": [{"type": "anti-king"}]}


def clue(type, **keys):
    return {"rule": [{"type": type, **keys}]}


class Position:
    """`marks` lists, with commas between: "r1c1 12" (its candidates), "r1c1 = 5" (solved, and not a given) or
    "5 in row 1 at r1c2 r1c7" (its places). The keywords are those of a puzzle's TOML."""

    def __init__(self, marks, **table):
        self.puzzle = from_table(table)
        self.state = start(self.puzzle, Options(time_limit=None, assume_unique=True))
        model = self.state.model
        for mark in filter(None, marks.split(", ")):
            if places := re.fullmatch(r"(\d) in (.+) at (.+)", mark):
                house = next(group for group in model.groups if group.name == places[2])
                others = set(house.variables) - {model.numbers[name] for name in places[3].split()}
                self.state.change(sum(model.only(cell, [int(places[1])]) for cell in others), 0)
            else:
                name, *solved, digits = mark.split()
                kept = model.only(model.numbers[name], map(int, digits))
                self.state.change(model.masks[model.numbers[name]] ^ kept, kept if solved else 0)

    def steps(self, name):
        """The steps that the technique of that name finds, each with a certificate that holds."""
        state, technique = self.state, installed().techniques[name]
        for found in technique.find(state) if technique in state.techniques else ():
            if isinstance(found, Deduction):
                self.check(found)
                move = Move(found.technique or technique, found, state.candidates, state.placed)
                yield Step(self.puzzle, state.board, move)

    def first(self, name):
        return next(self.steps(name))

    def spare_citations(self, step):
        """How many of a step's citations its certificate could do without."""
        deduction, spare = step._move.deduction, 0
        for left_out in deduction.cites:
            with suppress(Rejected):
                self.check(deduction._replace(cites=[cited for cited in deduction.cites if cited is not left_out]))
                spare += 1
        return spare

    def check(self, deduction):
        replay = Replay(self.puzzle)
        replay.live = self.state.candidates
        unique = any(isinstance(cited, Rectangle | Grave) for cited in deduction.cites)
        labels = {"technique": "", "difficulty": deduction.difficulty, "what_if": bool(deduction.cases)}
        replay.take(labels | {"assumes_unique": unique} | certificate(self.state.model, deduction))


def assert_step(names, difficulty, table, marks, text):
    """`names` is the technique that looks, then "/" and the one that is reported if that is another."""
    finder, _, reported = names.partition("/")
    position = Position(marks, **table)
    step = position.first(finder)
    assert (step.technique, step.difficulty, step.text) == (reported or finder, difficulty, text)
    return position.spare_citations(step)
