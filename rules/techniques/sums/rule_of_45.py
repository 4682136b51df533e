"""Innies, outies and other sums that follow from adding up houses and clues."""

from collections.abc import Iterator
from math import prod

from deduce.plugin import Deduction, Distinct, Model, State, Sum, Technique, Ways, narrowing, technique

from .ledger import Entry, Ledger, addable

EASIEST, HARDEST = 2.4, 6.8
#: A sum that shows only once placed digits are left out is at least this hard to spot.
_SECOND_LOOK = 3.7
#: By open cells, what holding the sum in mind adds.
_LOAD = (0.0, 0.0, 0.3, 0.7, 1.1, 1.5, 1.9, 2.2, 2.5, 2.8, 3.0)
#: With more fillings than this, a sum rules something out only if its total is near the least or the most.
_FEW_FILLINGS = 100
#: The most sums that other techniques are given, and the most open cells in one.
_MOST_DERIVED, _MOST_CELLS = 40, 6

DIFFERENCE = Technique(
    "sum-difference",
    EASIEST,
    "Where two sums share cells, taking one from the other leaves a shorter sum.",
    "Difference of sums",
)


def _open_ledger(state: State) -> Ledger:
    opened = Ledger(state.board)
    opened.extend(state)
    return opened


def ledger(state: State) -> Ledger:
    """The solve's ledger, opened on first use."""
    return state.notes(_open_ledger)


def _difficulty(entry: Entry, cells: int) -> float:
    houses = sum(isinstance(fact, Distinct) for fact, _ in entry.parts)
    spread = 0.25 * max(houses - 1, 0) + 0.05 * max(len(entry.parts) - houses - 2, 0)
    return round(min(EASIEST + spread + _LOAD[cells], HARDEST), 1)


def _rankings(state: State) -> dict[tuple[int, int], list[tuple[float, int, Entry]]]:
    """The latest ranking, under the placed candidates now and at the ledger's last look."""
    return {}


def ranked(state: State) -> list[tuple[float, int, Entry]]:
    """The ledger's sums, easiest first, each with its difficulty and its count of open variables."""
    book, rankings = ledger(state), state.cache(_rankings)
    key = (state.placed, book.extended_at)
    if key not in rankings:
        unplaced = book.open_guards(state.placed)
        counted = [((entry.guards & unplaced).bit_count(), entry) for entry in book.entries.values()]
        found = [(_difficulty(e, n), n, e) for n, e in counted if n < len(_LOAD) and (n or not e.guards)]
        rankings.clear()
        rankings[key] = sorted(found, key=lambda item: (item[0], item[1], len(item[2].parts)))
    return rankings[key]


def slack(state: State, derived: Sum) -> int:
    """Roughly how far the total is from the least or the most that the variables can make."""
    model, peers = state.model, state.board.peers
    low = high = 0
    cliques: list[tuple[int, int, list[int], list[int]]] = []
    for variable, weight in derived.weights.items():
        values = state.candidates & model.masks[variable]
        least, most = model.value_of[(values & -values).bit_length() - 1], model.value_of[values.bit_length() - 1]
        seen = peers[variable] if variable < model.cell_count and least < most else 0
        for index, (common, times, leasts, mosts) in enumerate(cliques if seen else ()):
            if times == weight and common >> variable & 1:
                cliques[index] = common & seen, times, [*leasts, least], [*mosts, most]
                break
        else:
            cliques.append((seen, weight, [least], [most]))
    for _, weight, leasts, mosts in cliques:
        ends = weight * _climb(leasts), -weight * _climb([-most for most in mosts])
        low, high = low + min(ends), high + max(ends)
    return min(derived.total - low, high - derived.total)


def _climb(floors: list[int]) -> int:
    """The least total of different numbers, each at least its floor."""
    total, last = 0, min(floors) - 1
    for floor in sorted(floors):
        last = max(floor, last + 1)
        total += last
    return total


def _may_bite(state: State, derived: Sum, cells: int) -> bool:
    """Whether the sum is worth working through: it has few fillings, or little room."""
    if cells < 3:
        return True
    masks, candidates = state.model.masks, state.candidates
    counts = sorted([(candidates & masks[variable]).bit_count() for variable in derived.variables])
    return prod(counts[:-1]) <= _FEW_FILLINGS or slack(state, derived) < state.board.size - max(cells - 3, 1)


def _spent(state: State) -> dict[Entry, int]:
    """By sum, the candidates with which it gave nothing."""
    return {}


def _steps(state: State, floor: float, ceiling: float) -> Iterator[Deduction | float]:
    spent = state.cache(_spent)
    for difficulty, cells, entry in ranked(state):
        if difficulty > ceiling:
            return
        derived = entry.sum
        live = state.candidates & derived.scope
        if spent.get(entry) == live:
            continue
        if difficulty > floor:
            yield (floor := difficulty)
        ways = state.ways(derived) if _may_bite(state, derived, cells) else None
        step = narrowing(state, ways, floor) if ways else None
        if step and ways:
            by_house = any(isinstance(fact, Distinct) for fact, _ in entry.parts)
            yield step._replace(technique=None if by_house else DIFFERENCE)
        else:
            spent[entry] = live


def _as_clues(state: State) -> list[Ways]:
    """The plainest of the sums that say enough to serve as cages: those with few cells, or with little room."""
    found: list[Ways] = []
    seen = {ways.relation.scope & state.open for ways in state.stated_clues()}
    for _, cells, entry in ranked(state):
        if not 1 < cells <= _MOST_CELLS or (scope := entry.sum.scope & state.open) in seen:
            continue
        # Once its clues are full, it says only that houses hold every digit.
        if not any(fact.scope & state.open for fact, _ in entry.parts if not isinstance(fact, Distinct)):
            continue
        if cells <= 3 or _in_one_house(state, scope) or slack(state, entry.sum) < state.board.size - cells + 1:
            seen.add(scope)
            ways = state.ways(entry.sum)
            if ways and ways.count > 1:
                found.append(ways)
            if len(found) == _MOST_DERIVED:
                break
    return found


def _in_one_house(state: State, scope: int) -> bool:
    cells = state.model.variables_in(scope)
    return len(cells) < _MOST_CELLS and any(not scope & ~house.scope for house in state.board.houses)


def has_sums(model: Model) -> bool:
    return bool(addable(model))


@technique("rule-of-45", EASIEST, "Rule of 45", applies=has_sums, one_clue=True, derives=_as_clues)
def rule_of_45(state: State) -> Iterator[Deduction | float]:
    """Every house adds up to the same total, 45 on a 9x9. Take away the clues that lie in some houses, and the
    cells left inside (innies) or sticking out (outies) make a sum of their own.

    Each house and each clue is an equation that the solution meets, so it meets their sum too.
    """
    yield from _steps(state, EASIEST, _SECOND_LOOK)
    yield _SECOND_LOOK
    if ledger(state).extended_at != state.placed:
        ledger(state).extend(state)
    yield from _steps(state, _SECOND_LOOK, HARDEST)
