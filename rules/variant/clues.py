"""The clues that techniques may combine."""

from deduce.plugin import State, Ways

from .ledger import Ledger
from .rule_of_45 import ranked, rule_of_45, slack

_MOST_DERIVED = 40
_MOST_CELLS = 6


def _stated(state: State) -> list[Ways]:
    found = (state.ways(r) for r in state.model.relations if not r.alone and state.open_count(r))
    return [ways for ways in found if ways and ways.count > 1]


def _derived(state: State) -> list[Ways]:
    """The plainest of the derived sums that say much: those with few cells, or with little room."""
    if Ledger not in state.memo or rule_of_45.name in state.banned:
        return []
    found: list[Ways] = []
    seen = {ways.relation.scope & state.open for ways in stated_clues(state)}
    for _, cells, entry in ranked(state):
        if not 1 < cells <= _MOST_CELLS or (scope := entry.sum.scope & state.open) in seen:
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


def stated_clues(state: State) -> list[Ways]:
    """The ways of each of the rules' relations that is still open."""
    return state.view(_stated)


def derived_clues(state: State) -> list[Ways]:
    """The ways of the sums from the rule of 45 that serve as cages of their own."""
    return state.view(_derived)


def clues(state: State) -> list[Ways]:
    """Both kinds."""
    return stated_clues(state) + derived_clues(state)
