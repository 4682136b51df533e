"""Nabner lines."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from deduce.plugin import (
    Automaton,
    Distinct,
    Fact,
    Filled,
    Link,
    Model,
    Proposal,
    Sketch,
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    banning,
    bits,
    braces,
    by_trouble,
    capital,
    digit_sets,
    homes,
    listed,
    union,
)

from .line import Line, whole

NABNER = Technique(
    "nabner",
    1.2,
    "A digit on a nabner line keeps itself and the digits next to it off the whole line, so few sets of digits fit.",
)
_APART = banning("nabner", lambda a, b: abs(a - b) > 1, "equal to or one away from", NABNER)
_MOST_LISTED = 5


_EITHER = "([(same | repeat) or/nor] consecutive [or/nor (same | repeat)])"


class Nabner(Line):
    """No two of the `cells`, neighbours or not, hold equal or consecutive digits."""

    type = "nabner"
    takes_values = True
    noun = "nabner line"
    piecewise = True
    colour = "#f0cf60"
    sentence = "No two digits anywhere on a nabner line are equal or consecutive."
    wordings = (
        Wording(
            "line",
            says=[
                f"(no [2 | pair] | none | 2 digits not) [same] {_EITHER}",
                f"[set] [non repeat] (not | non | nor) {_EITHER} [set] [other]",
                "if digit appears digits consecutive not appear",
            ],
            names="nabner",
            also=[
                "$no_repeats",
                "$any_order",
                "(regardless | no matter) (position | where they are!)",
                "[even] if not adjacent | wherever they are!",
            ],
            tables=whole,
        ),
    )

    def holds(self, digits: Filled) -> bool:
        return all(_APART.allows(*pair) for pair in combinations(digits.at(self.cells), 2))

    def facts(self, model: Model) -> Iterator[Fact]:
        most = (self.grid.size + 1) // 2
        if len(self.cells) > most:
            yield self.impossible(f"has {len(self.cells)} cells, but among more than {most} digits two are consecutive")
            return
        yield Distinct(self.cells)
        yield from (Link(self.grid, pair, _APART, self.name) for pair in combinations(self.cells, 2))
        if len(self.cells) > 2:
            yield Automaton(
                self.cells,
                0,
                lambda barred, index, digit: None if barred >> digit & 1 else barred | 7 << digit - 1,
                reason="no two of its digits are equal or consecutive",
                technique=NABNER,
                say=self._say,
            )

    def _say(self, w: Words, ways: Ways) -> str | None:
        """A step by the sets of digits that fit, or by the room that a digit leaves the others."""
        if not ways.support:
            return None
        sets, stages = digit_sets(w, ways), Stages(w)
        if len(sets) <= _MOST_LISTED:
            unused = ~union(w.board.digit_masks[digit] for digits in sets for digit in digits)
            stages.add(f"only {listed(map(braces, sets), 'or')} can fill its open cells", unused)
            certain = [digit for digit in sets[0] if all(digit in digits for digits in sets)]
            cells = [cell for cell in self.cells if not w.is_placed(cell)]
            stages.extend(homes(stages.now, cells, certain) if stages else ())
        w, troubles = stages.now, []
        for candidate in bits(w.lost):
            cell, digit = w.model.variable_of[candidate], w.model.value_of[candidate]
            left = {c: [d for d in w.values(c) if abs(d - digit) > 1] for c in self.cells if c != cell}
            crowd = _cramped(left)
            digits = sorted({d for c in crowd for d in left[c]})
            whom = "the other cells" if len(crowd) == len(left) > 2 else w.names(crowd)
            close = ", too close together" * (len(digits) >= len(crowd))
            room = f"only {w.choice(cell, digits)} for {whom}{close}" if digits else f"nothing for {whom}"
            troubles.append((1 << candidate, f"leave {room}"))
        stages.add(*by_trouble(w, troubles))
        if w.said is not None:
            return about("On", self.name, stages)
        return f"On {self.name}, no two digits are equal or consecutive. {capital(str(stages))}."

    def value_facts(self, model: Model) -> Iterator[Fact]:
        return self.unordered(_APART.allows, "no two are equal or consecutive")

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(2, 4, lambda digits: all(_APART.allows(*pair) for pair in combinations(digits, 2)))
        return {"cells": sketch.names(cells)}


def _cramped(left: Mapping[int, Sequence[int]]) -> Sequence[int]:
    """The fewest cells whose digits cannot be kept apart."""

    def spread(cells: Sequence[int], barred: int) -> bool:
        free = (digit for digit in left[cells[0]] if not barred >> digit & 1) if cells else ()
        return not cells or any(spread(cells[1:], barred | 7 << digit - 1) for digit in free)

    crowds = (crowd for count in range(1, min(len(left), 4)) for crowd in combinations(left, count))
    return next((crowd for crowd in crowds if not spread(crowd, 0)), list(left))
