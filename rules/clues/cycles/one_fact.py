"""Takes the cycle rules' facts one at a time, once no argument about a whole cycle is left."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import (
    Automaton,
    Board,
    Case,
    Deduction,
    Model,
    Relation,
    State,
    Words,
    bits,
    capital,
    narrowing,
    technique,
)

from .cycles import BY_CELL, OWN, UNEVEN, WHAT_IF, Directed, cycles_of
from .fit import cycle_fit
from .incongruent_neighbours import IncongruentNeighbours
from .relations import Copy, Lap, Run
from .shift import commuting_cycles, cycle_shift, with_theorem
from .step import cycle_step
from .tours import Tour
from .window_congruence import cycle_windows

_ARGUMENTS = (cycle_windows, commuting_cycles, cycle_shift, cycle_fit, cycle_step)


def _is_own(relation: Relation) -> bool:
    """Other families leave steps to their own techniques too."""
    return relation.difficulty == OWN and isinstance(relation.rule, Directed | IncongruentNeighbours)


def _has_facts(model: Model) -> bool:
    return any(map(_is_own, model.relations))


def _facts(board: Board) -> list[Relation]:
    """All but the runs, whose ways are whole lines and grids, and those that have a technique to themselves."""
    own = filter(_is_own, board.model.relations)
    return [fact for fact in own if not isinstance(fact, Run | Lap) and fact.technique is not cycle_windows]


def _can_argue(state: State) -> bool:
    """Whether this run may take a step about a whole cycle, which can spare hundreds of steps about single cells."""
    finders = (argument.find for argument in _ARGUMENTS if argument.find and argument in state.techniques)
    steps = (next(find(state), None) for find in finders)
    return any(isinstance(step, Deduction) and step.difficulty <= state.ceiling for step in steps)


def _spent(state: State) -> dict[Relation, int]:
    """By fact, the candidates with which it gave nothing."""
    return {}


def _step(state: State, fact: Relation) -> Deduction | None:
    model, cycles = state.model, cycles_of(state.model)
    if isinstance(fact, Tour):
        step = fact.step(state)
    else:
        step = narrowing(state, ways, BY_CELL) if (ways := state.ways(fact)) else None
    if step is None:
        state.cache(_spent)[fact] = state.candidates & fact.scope
    elif cycles.rigid and cycles.shift in fact.variables:
        # It must not be told before the step that shows what m is.
        looks_at = model.scope(fact.compared(state.candidates)) if isinstance(fact, Copy) else fact.scope
        step = step._replace(difficulty=with_theorem(state, step.difficulty), looks_at=looks_at)
    return step


@technique("cycle-clue", BY_CELL, applies=_has_facts, one_clue=True)
def cycle_clue(state: State) -> Iterator[Deduction]:
    """No way to meet one fact of a cycle uses this candidate: a successor, a window, a pair of neighbours or a cost.

    The solution meets the fact in one of the ways that are left.
    """
    spent, cycles = state.cache(_spent), cycles_of(state.model)
    facts = [fact for fact in state.board.table(_facts) if spent.get(fact) != state.candidates & fact.scope]
    if waits := _can_argue(state):
        # What a rule demands of an even cycle's steps does not wait, since it leaves the argument fewer cases.
        facts = [] if UNEVEN in state.values(cycles.k) else [fact for fact in facts if isinstance(fact, Automaton)]
    harder = []
    for step in filter(None, map(partial(_step, state), facts)):
        if not waits or step.contradiction or step.removed & state.model.scope(cycles.unknown_steps):
            if step.difficulty == BY_CELL:
                yield step
            else:
                harder.append(step)
    yield from sorted(harder, key=lambda step: step.difficulty)


def _say_fails(tour: Tour, w: Words) -> str:
    return f"No cycle closes up that suits {tour.name}."


def _say_tried(tour: Tour, w: Words) -> str:
    model = w.model
    tried = (w.holding(v, model.values_in(w.removed, v)) for v in model.variables_in(w.removed))
    lines = [f"Suppose {values}. {_say_fails(tour, w)}" for values in tried]
    return "\n".join([f"{capital(tour.reason)}. Try the cycles that are left.", *lines, "So all of these go."])


@technique("cycle-tour", WHAT_IF, applies=_has_facts, what_if=True)
def cycle_tour(state: State) -> Iterator[Deduction]:
    """Suppose a successor or a cost, and follow the cycle round in every way. If none closes up, it goes.

    The solution's cycle is one of those followed. They are too many to tell, which makes this a what-if.
    """
    for tour in state.model.relations:
        if isinstance(tour, Tour) and tour.judges and (ways := state.ways(tour)):
            lost = state.candidates & (tour.scope if ways.support else state.model.masks[tour.variables[0]])
            if lost := lost & ~ways.support:
                failure = Deduction(WHAT_IF, partial(_say_fails, tour), (tour,), contradiction=True)
                cases = [Case(candidate, (failure,)) for candidate in bits(lost)]
                yield Deduction(WHAT_IF, partial(_say_tried, tour), (), lost, cases=cases)
