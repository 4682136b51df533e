"""Sets of cells with a digit or two to spare, which almost locked sets and Sue de Coq are made of."""

from functools import lru_cache

#: The most digits in an almost locked set.
MOST_ROOM = 7


@lru_cache(maxsize=1024)
def nearly_crowding(sets: tuple[int, ...]) -> dict[tuple[int, int], list[tuple[int, int]]]:
    """By (count, room), the choices of sets that have one or two members to spare, up to `MOST_ROOM`."""
    choices = [(0, 0)]
    for index, members in enumerate(sets):
        if 0 < members.bit_count() <= MOST_ROOM:
            option = 1 << index
            choices += [
                (c | option, room) for c, spread in choices if (room := spread | members).bit_count() <= MOST_ROOM
            ]
    found: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for choice in choices:
        count, room = choice[0].bit_count(), choice[1].bit_count()
        if 0 < room - count < 3:
            found.setdefault((count, room), []).append(choice)
    return found
