"""Renban lines."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import (
    Automaton,
    Distinct,
    Fact,
    Filled,
    Model,
    Proposal,
    Sketch,
    Technique,
    Ways,
    Words,
    bits,
    braces,
    capital,
    counted,
    digit_marks,
    listed,
    union,
)

from ..basic.misfit_words import holdings, homes, reasons_text
from .line import Line

RENBAN = Technique(
    "renban",
    1.3,
    "A renban line is a run of consecutive digits. Only runs that each of its cells can join, "
    "and whose every digit has a cell, remain.",
)


class Renban(Line):
    """The `cells` hold a run of consecutive digits, in any order and without repeats."""

    type = "renban"
    noun = "renban line"
    colour = "#e9a8f0"
    sentence = "A renban line holds a run of consecutive digits in any order, without repeats."

    def holds(self, digits: Filled) -> bool:
        held = sorted(digits.at(self.cells))
        return held == list(range(held[0], held[0] + len(held)))

    def facts(self, model: Model) -> Iterator[Fact]:
        length = len(self.cells)
        if length > self.grid.size:
            yield self.impossible(f"has {length} cells, more than there are different digits")
            return
        yield Distinct(self.cells)
        if length < self.grid.size:
            reason = f"it holds {counted(length, 'consecutive digit')}"
            run = partial(Automaton, self.cells, (self.grid.size, 1), self._step, reason=reason, technique=RENBAN)
            if length > 2:
                yield run(tag="range", say=self._say_range, difficulty=1.6, apart=False, alone=True)
            yield run(tag="run", say=self._say_runs)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(2, 6, lambda digits: len(set(digits)) == len(digits) == max(digits) - min(digits) + 1)
        return {"cells": sketch.names(cells + cells[: sketch.chance(0.1)])}

    def _step(self, span: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        """Different digits are consecutive just when they span no more than their number."""
        low, high = min(span[0], digit), max(span[1], digit)
        return (low, high) if high - low < len(self.cells) else None

    def _say_range(self, w: Words, ways: Ways) -> str | None:
        """A step by the lowest and highest cells alone."""
        if not ways.support:
            return self._say_runs(w, ways)
        reach, lost = len(self.cells) - 1, {w.model.value_of[candidate] for candidate in bits(w.lost)}
        lowest = min(self.cells, key=lambda cell: w.values(cell)[-1])
        highest = max(self.cells, key=lambda cell: w.values(cell)[0])
        floor, ceiling = w.values(highest)[0] - reach, w.values(lowest)[-1] + reach
        if any(floor <= digit <= ceiling for digit in lost):
            return self._say_runs(w, ways)
        causes = list(dict.fromkeys([highest] * (min(lost) < floor) + [lowest] * (max(lost) > ceiling)))
        limits = [f"below {floor}"] * (min(lost) < floor) + [f"above {ceiling}"] * (max(lost) > ceiling)
        return f"{self._opening}. As {holdings(w, causes)}, none is {' or '.join(limits)}: {w.result()}."

    @property
    def _opening(self) -> str:
        return f"{capital(self.name)} holds {counted(len(self.cells), 'consecutive digit')}"

    @property
    def _all_runs(self) -> list[range]:
        return [range(low, low + len(self.cells)) for low in range(1, self.grid.size - len(self.cells) + 2)]

    def _runs(self, w: Words) -> tuple[list[range], list[str]]:
        """The runs that every cell can join and whose every digit has a cell, and what rules the others out."""
        runs, held = self._all_runs, w.digits_in(self.cells)
        blocks = {w.holding(cell): {run for run in runs if not set(run) & set(w.values(cell))} for cell in self.cells}
        for digit in set(self.grid.digits) - set(held):
            blocks[f"it has no place for {digit}"] = {run for run in runs if digit in run}
        blocked = set().union(*blocks.values())
        waiting, reasons = set(blocked), []
        while waiting:
            reasons.append(max(blocks, key=lambda reason: len(blocks[reason] & waiting)))
            waiting -= blocks[reasons[-1]]
        absent = sorted(int(reason.split()[-1]) for reason in reasons if reason.startswith("it"))
        reasons = [reason for reason in reasons if not reason.startswith("it")]
        return [run for run in runs if run not in blocked], reasons + [
            f"it has no place for {listed(absent, 'or')}"
        ] * bool(absent)

    def _say_runs(self, w: Words, ways: Ways) -> str | None:
        """A step by the runs that are left, and the digits that all of them hold."""
        runs, causes = self._runs(w)
        because = f"As {listed(causes)}, " if causes else ""
        if not runs:
            return f"{self._opening}. {capital(f'{because}no run fits')}."
        if not ways.support:
            return None
        usable = union(w.board.digit_masks[digit] for run in runs for digit in run)
        certain = [digit for digit in runs[0] if digit in runs[-1]]
        cells = [cell for cell in self.cells if not w.is_placed(cell)]
        certain = [digit for digit in certain if digit not in w.digits_in(set(self.cells) - set(cells))]
        reasons, covered = homes(w.concluding(w.lost & usable), cells, certain, w.candidates)
        if w.lost & usable & ~covered:
            return self._say_partners(w) or self._say_layouts(w, ways)
        offered = (
            listed(map(braces, runs), "or") if len(runs) < 4 or not reasons else f"bound to hold {listed(certain)}"
        )
        found = f"{because}it is {offered}{f', and {listed(reasons)}' if reasons else ''}"
        return f"{self._opening}. {capital(found)}: {w.result()}."

    def _say_partners(self, w: Words) -> str | None:
        """A step where each digit that goes would leave a digit of its run without a cell."""
        reasons = []
        for candidate in bits(w.lost):
            cell, digit = w.model.variable_of[candidate], w.model.value_of[candidate]
            held = {digit, *w.digits_in(other for other in self.cells if other != cell)}
            lacking = [set(run) - held for run in self._all_runs if digit in run]
            if not all(lacking):
                return None
            needed = sorted({min(digits, key=lambda other: abs(other - digit)) for digits in lacking})
            reasons.append(f"{digit} in {w.name(cell)} would need {listed(needed, 'or')}")
        others = "which the other cell cannot hold" if len(self.cells) == 2 else "which no other cell can hold"
        return f"{self._opening}. {capital(reasons_text(reasons))}, {others}: {w.result()}."

    def _say_layouts(self, w: Words, ways: Ways) -> str:
        """A step by which runs can be laid out, with a different cell for each digit."""
        runs = sorted(map(bits, ways.collections(digit_marks(w.board))))
        reasons = [f"only {listed(map(braces, runs), 'or')} can be laid out"] * (len(runs) < len(self._all_runs))
        for candidate in bits(w.lost):
            cell, digit = w.model.variable_of[candidate], w.model.value_of[candidate]
            if rests := [braces(set(run) - {digit}) for run in runs if digit in run]:
                reasons.append(f"with {digit} in {w.name(cell)}, the other cells cannot take {listed(rests, 'or')}")
        return f"{self._opening}. {capital(reasons_text(reasons))}. So {w.result()}."
