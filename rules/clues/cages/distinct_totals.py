"""Totals, or letters, that must all differ."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.plugin import Automaton, Model, Name, Relation, Sum, Table, Technique, Ways, Words, capital

from ._total_words import comparing

DIFFERENT = Technique(
    "different-totals",
    1.6,
    "A value that one total takes is barred from the others. With just enough values to go round, each is used.",
)


def all_different(model: Model, variables: Sequence[int], noun: str) -> Iterator[Relation]:
    """That no two of these have one value. Cells that see each other need no telling."""
    reason = f"the {noun}s all differ"
    for one, other in combinations(variables, 2):
        is_plain = one != other and max(one, other) < model.cell_count and model.grid.sees(one, other)
        if not is_plain and not set(model.values[one]).isdisjoint(model.values[other]):
            say = comparing("differs from")
            yield Table((one, other), int.__ne__, tag="differ", reason=reason, technique=DIFFERENT, say=say)
    values = sorted({value for variable in variables for value in model.values[variable]})
    if len(values) == len(set(variables)) == len(variables) > 2:
        crowd = f"the {len(values)} different {noun}s have just {len(values)} values between them"
        yield Sum(variables, sum(values), name=Name(f"set of different {noun}s"), technique=DIFFERENT, extra=1.0)
        for value in values:
            homes = [variable for variable in variables if value in model.values[variable]]
            yield _used(homes, value, crowd)


def _used(homes: Sequence[int], value: int, crowd: str) -> Automaton:
    def step(state: bool, index: int, held: int) -> object:
        return Automaton.DONE if held == value else state

    def say(w: Words, ways: Ways) -> str:
        ending = f"only one can be {value}: {w.result()}" if ways.support else f"none can be {value}"
        return f"{capital(crowd)}, so each is used, and {ending}."

    reason = f"{crowd}, so one is {value}"
    return Automaton(
        homes, False, step, bool, tag=f"uses {value}", reason=reason, technique=DIFFERENT, say=say, difficulty=2.6
    )
