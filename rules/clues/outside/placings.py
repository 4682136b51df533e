"""What the clues that say where a digit stands share: each holds in one of a few cases."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from deduce.plugin import (
    Automaton,
    Fact,
    Model,
    Stages,
    Technique,
    Ways,
    Words,
    about,
    by_trouble,
    capital,
    listed,
    mask_of,
    union,
)

from .edge import EdgeClue

_MOST_LISTED = 3
#: A digit that a case needs, and the name of the cell that has lost it.
Lack = tuple[int, str]


class Placing(NamedTuple):
    """One case. `digits` has the digit in some cells, of which the first tells the case from the others."""

    digits: Mapping[int, int]
    #: The digits that some other cells cannot hold.
    barred: Mapping[int, Collection[int]] = {}

    def allows(self, cell: int, digit: int) -> bool:
        if cell in self.digits:
            return digit == self.digits[cell]
        return digit not in self.digits.values() and digit not in self.barred.get(cell, ())

    def key(self, model: Model) -> int:
        cell, digit = next(iter(self.digits.items()))
        return model.only(cell, [digit])


class PlacingClue(EdgeClue):
    """A subclass sets `placings`, and `demand`, which follows its name in a sentence."""

    technique: ClassVar[Technique]
    placings: list[Placing]
    demand: str

    def impossible(self, w: Words) -> Iterator[tuple[int, str]]:
        """The candidates that would start a case if there were room for one, each with what it would do."""
        raise NotImplementedError

    def facts(self, model: Model) -> Iterator[Fact]:
        fitting = {
            (index, digit): mask_of(at for at, case in enumerate(self.placings) if case.allows(cell, digit))
            for index, cell in enumerate(self.cells)
            for digit in self.grid.digits
        }

        def step(cases: int, index: int, digit: int) -> Any:
            return cases & fitting[index, digit] or None

        reason = f"it {self.demand}"
        yield Automaton(
            self.cells, -1, step, reason=reason, technique=self.technique, say=self._say, difficulty=1.8, apart=False
        )

    def _trouble(self, w: Words, case: Placing) -> str | Lack:
        """What would go wrong in a case; empty if it is open."""
        for cell, digit in case.digits.items():
            if digit not in w.values(cell):
                return digit, w.name(cell)
        for cell in self.cells:
            if not any(case.allows(cell, digit) for digit in w.values(cell)):
                return f"clash with {w.name(cell)}, which is {w.options(cell)}"
        return ""

    def _say(self, w: Words, ways: Ways) -> str:
        found = [(case, case.key(w.model), self._trouble(w, case)) for case in self.placings]
        cases = [case for case, _, trouble in found if not trouble]
        keys, faults = union(case.key(w.model) for case in cases), dict[int, list[str | Lack]]()
        for key, trouble in [*self.impossible(w), *((key, trouble) for _, key, trouble in found)]:
            if key & w.candidates & ~keys:
                faults.setdefault(key, []).append(trouble)
        reason = by_trouble(w, [(key, _any_of(each)) for key, each in faults.items()])
        opening = f"{capital(self.name)} {self.demand}"
        if not cases:
            return f"{opening}, but {reason[0] or 'it has no place left'}."
        if len(cases) == 1:
            cause = w.one_of(keys) if keys & w.known or not faults else reason[0]
            if len(faults) > _MOST_LISTED and not keys & w.known:
                cause = f"in {self.line}, only {w.one_of(keys)} leaves room for that"
            return f"{opening}. {capital(str(Stages(w, [(cause, -1)])))}."
        stages = Stages(w, [reason])
        if len(cases) > _MOST_LISTED or len(cases[0].digits) == 1:
            stages.add(w.one_of(keys))
        each = (listed(w.holding(cell, [digit]) for cell, digit in case.digits.items()) for case in cases)
        stages.add(f"either {', or '.join(each)}")
        return f"{opening}. {capital(str(stages))}." if w.first_time(self.sentence) else about("For", self.name, stages)


def _any_of(troubles: Sequence[str | Lack]) -> str:
    """Troubles as one, with the digits that would be needed after one verb."""
    needs = [f"{lack[0]} in {lack[1]}" for lack in dict.fromkeys(troubles) if not isinstance(lack, str)]
    others = [trouble for trouble in dict.fromkeys(troubles) if isinstance(trouble, str)]
    return listed([*others, *[f"need {listed(needs, 'or')}"] * bool(needs)], "or")
