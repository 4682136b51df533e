"""The cheapest cycle that the other rules allow."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deduce.plugin import (
    DIRECTIONS,
    Fact,
    Filled,
    Model,
    Name,
    Proposal,
    PuzzleError,
    Rule,
    Sketch,
    Spec,
    Ways,
    Wording,
    Words,
    listed,
)

from .cycles import LINE, Cycles, Directed, cycles_of, ending, lines
from .relations import when_even
from .tours import Tour


def cost(cycle: Sequence[int]) -> int:
    """The sum of the differences between neighbours, all the way round."""
    return sum(abs(digit - cycle[index - 1]) for index, digit in enumerate(cycle))


class MinimalCycle(Directed):
    """Of the grids that satisfy all other rules, only those count whose cycle in `direction` has the least sum of
    differences between neighbours. Needs a `same-cycle` in that direction."""

    type = "minimal-cycle"
    wordings = (Wording("", f"{LINE} cycle cost sum differences between neighbours small as other rules allow"),)
    objective = "cycle cost"
    claim = 1

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.sentence = (
            f"The {self.noun} cycle's cost, the sum of the differences between neighbours, is as small as the other"
            " rules allow."
        )

    def join(self, rules: Sequence[Rule]) -> None:
        if not any(isinstance(r, Directed) and r.whole_cycle and r.direction == self.direction for r in rules):
            raise PuzzleError(f'there is no cycle to minimise. Add a same-cycle with direction = "{self.direction}".')

    @property
    def name(self) -> str:
        return Name("cost", "of", f"the {self.noun} cycle")

    def holds(self, digits: Filled) -> bool:
        """Any grid has a cost. Whether it is the least depends on all the other rules."""
        return True

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return {self.objective: cost([digits[cell] for cell in lines(self.grid, self.direction)[0]])}

    def facts(self, model: Model) -> Iterator[Fact]:
        cycles, size = cycles_of(model), self.grid.size
        # A cycle goes down as far as it goes up, and from the lowest digit to the highest at least once.
        total = model.unknown(self.objective, range(2 * (size - 1), size**2 // 2 + 1, 2), spoken="the cost")

        def say(w: Words, ways: Ways) -> str:
            steps = cycles.steps_left(self.direction, w)
            costs: dict[int, list[int]] = {}
            for step in steps:
                costs.setdefault(cost(cycles.orbit(step)), []).append(step)
            name = "k =" if self.direction == cycles.base else "step"
            prices = listed(f"{price} with {name} {cycles.told(those)}" for price, those in costs.items())
            known = f", but {w.holding(total)}" if w.lost & ~model.masks[total] or not ways.support else ""
            if not w.first_time(f"costs {self.direction} {prices}") and known:
                return f"As {w.holding(total)}, {w.result()}." if ways.support else f"No step costs {w.options(total)}."
            return f"The differences round the {self.noun} cycle add up to {prices}{known}. {ending(w, ways)}"

        follow = {total: lambda step: cost(cycles.orbit(step))}
        reason = "the step fixes the differences between neighbours"
        yield from when_even(cycles, self.direction, bool, follow, reason=reason, say=say)
        yield _Cost(cycles, self.direction, total)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        direction = sketch.random.choice(list(DIRECTIONS))
        return [{"direction": direction}, {"type": "same-cycle", "direction": direction}]


class _Cost(Tour):
    """An uneven cycle's differences add up to the cost. The memory is what remains to be spent."""

    tag = "cost"
    judges = True

    def __init__(self, cycles: Cycles, direction: str, total: int) -> None:
        k = cycles.k if cycles.steering(direction) else None
        reason = "the cost is the sum of the differences between each digit and its successor"
        super().__init__(cycles.successors(direction), k, total, reason=reason)

    def first(self, lead: int) -> Any:
        return lead

    def advance(self, memory: Any, digit: int, following: int) -> Any:
        left = memory - abs(digit - following)
        return left if left >= following - 1 else None

    def close(self, memory: Any) -> bool:
        return not memory
