"""Index lines."""

from collections.abc import Iterator
from itertools import permutations

from deduce.plugin import (
    Automaton,
    Distinct,
    Fact,
    Figure,
    Keys,
    Model,
    Name,
    Proposal,
    Said,
    Shape,
    Sight,
    Sketch,
    Spec,
    Ways,
    Wording,
    Words,
    capital,
)

from .indexer import INDEXING, Indexer

_TEAL = "#8ce0d7"


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """The line starts at the one end that bears a mark: of the shape that the text names, or of the line's colour."""
    ends = figure.path[:1] + figure.path[-1:] if not figure.closed else ()
    marks = [f for f in said.scene if f.kind == "spot" and f.shape and not f.text and f.cells[0] in ends]
    named = [mark for mark in marks if mark.shape == said.notes.get("start", "diamond")]
    marks = named or [mark for mark in marks if figure.colour in (mark.colour, mark.outline)]
    if len({mark.cells for mark in marks}) == 1:
        yield {"cells": figure.path[:: 1 if marks[0].cells[0] == ends[0] else -1], "with": marks}


_MARK = "(diamond <start=diamond> | circle/bulb <start=circle> | square <start=square>) [end | cell]"
_FIRST = "(start | position 1 | (first | 1st) [position])"
_START = (
    f"((start | counting | reading | numbered | measured) [end] {_MARK} [{_FIRST}] | [where] {_MARK} [show] {_FIRST})"
)
_N = "(n | x | k)"
_PLACE = f"((nth | xth | kth) [position] | position {_N}) [{_START} | from {_MARK}]"
_WHERE = f"(position [where] | where | which! (cell | position)) {_N} [may] [position | appear | is!]"
_AT = "({0} & (position {1} | {1}th [position]) [from {2}])"
_MUTUAL = " | ".join(
    f"{_AT.format(a, b, _MARK)} [show | implies] {_AT.format(b, a, _MARK)}" for a, b in permutations("xynmk", 2)
)


class IndexLine(Indexer):
    """Along the line of `cells`, a V in place N puts N in place V."""

    type = "index-line"
    sentence = "On an index line, counting from the diamond, the Nth digit gives the place of the digit N."
    wordings = (
        Wording(
            "line",
            says=[
                f"[{_START}] {_PLACE} [show | equal [to]] {_WHERE} [{_START}]",
                f"[{_START}] [if] ({_MUTUAL})",
                f"[{_START}] show position [where] digit (equal [to] | same as) [own] position [{_START}]",
            ],
            names="(index | indexing) line",
            also=[f"[positions] {_START}", f"{_FIRST} [show] {_MARK}", "[and] vice versa"],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells", 2, self.grid.size)

    @property
    def name(self) -> str:
        return Name("index line", "at", self.grid.name(self.cells[0]))

    def house(self, cell: int) -> tuple[str, tuple[int, ...]]:
        return self.name, self.cells

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """Any stretch has different digits. One from the diamond also indexes as far as it goes."""
        if sight.lit.issuperset(self.cells):
            yield self.table
            return
        for stretch in sight.stretches(self.cells):
            holds, sentence = "len(set(d)) == len(d)", "Its digits do not repeat."
            if stretch[0] in sight.lit:
                holds += " and all(d[n] > len(d) or d[d[n] - 1] == n + 1 for n in range(len(d)))"
                sentence = self.sentence
            else:
                stretch = min(stretch, stretch[::-1])
            keys = {"holds": holds, "sentence": sentence, "draw": "line", "label": "index"}
            yield {"type": "formula", "cells": self.grid.names(stretch), **keys}

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Distinct(self.cells)
        length = len(self.cells)
        if length < self.grid.size:
            yield Automaton(
                self.cells,
                0,
                lambda state, index, digit: state if digit <= length else None,
                technique=INDEXING,
                say=self._fit,
                difficulty=1.0,
                apart=False,
                alone=True,
            )
        yield from super().facts(model)

    def _fit(self, w: Words, ways: Ways) -> str:
        room = f"{capital(self.name)} has {len(self.cells)} places, so its digits are 1 to {len(self.cells)}"
        if ways.support:
            return f"{room}: {w.result()}."
        return f"{room}, but {w.holdings([c for c in self.cells if min(w.values(c), default=0) > len(self.cells)])}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        digits = list(range(1, sketch.random.randint(2, 4) + 1))
        one, other = sketch.random.sample(range(len(digits)), 2)
        digits[one], digits[other] = digits[other], digits[one]
        places = ([cell for cell in sketch.grid.cells if sketch.digits[cell] == digit] for digit in digits)
        return {"cells": sketch.names(map(sketch.random.choice, places))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.cells, colour=_TEAL, size=0.2)
        yield Shape("diamond", self.cells[:1], colour=_TEAL, fill=_TEAL, size=0.6)
