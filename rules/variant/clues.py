"""The clues that techniques may combine."""

from deduce.plugin import State, Ways


def _clues(state: State) -> list[Ways]:
    found = (state.ways(relation) for relation in state.model.relations if not relation.alone)
    return [ways for ways in found if ways and ways.count > 1]


def clues(state: State) -> list[Ways]:
    """The ways of each relation that is still open, derived sums included."""
    return state.view(_clues)
