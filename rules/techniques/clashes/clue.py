"""One clue at a time: a candidate that no way of meeting the clue uses is removed."""

from bisect import insort
from collections.abc import Iterator
from math import factorial, inf

from deduce.plugin import Board, Deduction, Relation, State, Sum, Ways, has_clues, narrowing, technique

#: By open cells, the difficulty of holding a clue in mind.
_LOAD = (1.0, 1.3, 1.6, 2.0, 2.4, 2.8, 3.1, 3.4)


def _loads(board: Board) -> list[tuple[Relation, int, list[float]]]:
    """Each relation that may be taken alone, its scope, and how hard that is by the number of digits placed on it."""
    found = []
    for relation in board.model.relations:
        counts = range(len(relation.variables) - relation.uncounted, -relation.uncounted - 1, -1)
        if relation.difficulty is None:
            loads = [round(_LOAD[min(count, len(_LOAD) - 1)] + relation.extra, 1) for count in counts]
        else:
            loads = [relation.difficulty] * len(counts)
        if relation.difficulty != inf:
            found.append((relation, relation.scope, loads))
    return found


def _combinations(state: State, ways: Ways) -> float:
    """What a sum's combinations add to its load: 0.1 each time that they double, up to 0.4."""
    cells = state.open_count(ways.relation)
    if not isinstance(ways.relation, Sum) or ways.relation.difficulty is not None or cells < 3:
        return 0
    return 0.1 * min(max((ways.count // factorial(cells)).bit_length() - 1, 0), 4)


def due(waiting: list[Deduction], floor: float = inf) -> Iterator[Deduction | float]:
    """Before work on steps of this difficulty: takes out those that waited and are no harder, then gives the floor."""
    waiting.sort(key=lambda step: step.difficulty)
    while waiting and waiting[0].difficulty <= floor:
        yield waiting.pop(0)
    if floor < inf:
        yield floor


def _spent(state: State) -> dict[Relation, int]:
    """By clue, the candidates with which it gave nothing."""
    return {}


@technique("clue", 1.0, applies=has_clues, one_clue=True)
def clue(state: State) -> Iterator[Deduction | float]:
    """Of all the ways to meet one clue, none uses this candidate, so it goes.

    The solution meets the clue in one of the ways that are left, with different digits in cells that see
    each other.
    """
    spent = state.cache(_spent)
    candidates, placed, clues = state.candidates, state.placed, state.board.table(_loads)
    changed = [
        (loads[(placed & scope).bit_count()], index)
        for index, (relation, scope, loads) in enumerate(clues)
        if spent.get(relation) != candidates & scope
    ]
    reached = 1.0
    waiting: list[Deduction] = []
    for difficulty, index in sorted(changed):
        while waiting and waiting[0].difficulty <= difficulty:
            yield waiting.pop(0)
        if difficulty > reached:
            yield (reached := difficulty)
        relation = clues[index][0]
        ways = state.ways(relation)
        step = narrowing(state, ways, difficulty) if ways else None
        if not step or not ways:
            spent[relation] = candidates & relation.scope
        elif extra := _combinations(state, ways):
            insort(waiting, step._replace(difficulty=round(difficulty + extra, 1)), key=lambda s: s.difficulty)
        else:
            yield step
    yield from waiting
