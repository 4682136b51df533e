"""Small puzzles written in one line, for the tests of the rules."""

import deduce
from deduce.core.puzzle import from_table


def rule(kind, cells=None, /, **keys):
    return {"type": kind, **({"cells": cells} if cells else {}), **keys}


def puzzle(*rules, marks="", size=9, **keys):
    """`marks` is like "r1c1=5 r1c2=123": one digit is a given, and several are the cell's only candidates."""
    givens, limits = [["."] * size for _ in range(size)], []
    for cell, digits in (mark.split("=") for mark in marks.split()):
        if len(digits) == 1:
            row, column = map(int, cell[1:].split("c"))
            givens[row - 1][column - 1] = digits
        else:
            limits.append(rule("candidates", cell, digits=[int(digit) for digit in digits]))
    block = "\n".join(" ".join(row) for row in givens)
    return from_table({"size": size, "givens": block, "rule": [*limits, *rules], **keys})


def explained(*rules, upto=2.5, without=(), **keys):
    """The trace as far as steps of this difficulty go. It has been verified."""
    trace = deduce.explain(puzzle(*rules, **keys), max_difficulty=upto, without=without)
    verdict = deduce.verify(trace.to_json())
    assert verdict, verdict.message
    return trace


def left(trace, cells):
    """What some cells may still hold, written as `marks` are."""
    digits = trace.candidates

    def held(cell):
        row, column = map(int, cell[1:].split("c"))
        return digits.get(cell) or [trace.grid[row - 1][column - 1]]

    return " ".join(f"{cell}={''.join(map(str, held(cell)))}" for cell in cells)


def told(trace, technique):
    """The texts of one technique's steps."""
    return [step.text for step in trace.steps if step.technique == technique]
