"""A digit on a small arrow says how far away a cell is, of which something is true. It is read as a formula."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Said, Wording

#: By note, the test of the cell that is pointed at, and its words.
_TARGETS = {
    "holds": ("d[d[0]] == {}", "is {}"),
    "total": ("d[d[0]] + d[0] == {}", "adds up with N to {}"),
    "echo": ("d[d[0]] == d[0]", "is N too"),
}


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    for note, (test, words) in _TARGETS.items():
        if note in said.notes and figure.shape == "arrow" and figure.path:
            yield {
                "type": "formula",
                "cells": (*figure.cells, *figure.path),
                "holds": f"d[0] < len(d) and {test.format(said.notes[note])}",
                "sentence": f"With N in an arrow's circle, the Nth digit along it {words.format(said.notes[note])}.",
                "draw": "arrow",
            }


_N = "(n | x)"
_THERE = "[indicated | same] direction [arrow] [points | pointing]"
_FAR = f"(({_N} | that! many) (cells | steps) [away] | (nth | xth) digit) {_THERE}"
_OWN = f"(that! digit [{_N}] | {_N} | it!)"
_BOTH = f"({_FAR} and {_OWN} | {_OWN} and {_FAR})"
_DISTANCE = "[show | equal [to]] (distance | how far [away] | (how many | number of!) (cells | steps) [away]) [to]"

POINTING = Wording(
    "spot",
    says=[
        f"[if] [{_N}] [show] {_FAR} (#holds | [same digit] {_N} <echo> | same digit <echo>)",
        f"[if] [{_N}] [show] (#holds | {_N} <echo>) {_FAR}",
        f"[if] [{_N}] (sum {_BOTH} $equals | {_BOTH} $sum_to) #total",
        f"{_DISTANCE} [nearest] #holds [away] [{_THERE}]",
        f"point [to | towards] #holds [$its_line] [and] [cell] {_DISTANCE} [#holds | it!] [away]",
    ],
    names="search 9 <holds=9>",
    also=[_N, "point [to | towards] #holds [$its_line]"],
    tables=_tables,
)
