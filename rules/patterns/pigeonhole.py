"""The one search behind subsets and fish: some sets that, between them, have too little room to share.

The sets are cells' digits for a naked subset, digits' places for a hidden one, and lines' places for a fish.
"""

from collections.abc import Sequence
from functools import lru_cache


def confined(sets: Sequence[int], count: int, room: int, friends: Sequence[int] = ()) -> list[tuple[int, int]]:
    """Each choice of `count` sets with at most `room` members in all, as (their indexes, those members).

    Empty sets are left out. With `friends`, each chosen set must be a friend of the others.
    """
    found = []

    def extend(chosen: int, spread: int, options: int, wanted: int) -> None:
        while options.bit_count() >= wanted:
            option = options & -options
            options ^= option
            index = option.bit_length() - 1
            joined = spread | sets[index]
            if joined.bit_count() > room:
                continue
            if wanted == 1:
                found.append((chosen | option, joined))
            else:
                extend(chosen | option, joined, options & friends[index] if friends else options, wanted - 1)

    extend(0, 0, sum([1 << i for i, members in enumerate(sets) if members and members.bit_count() <= room]), count)
    return found


@lru_cache(maxsize=8192)
def crowding(sets: tuple[int, ...], count: int) -> list[tuple[int, int]]:
    """The choices of `count` sets that fill their room exactly, and so push some other set out of it."""
    if len(sets) - sets.count(0) <= count:
        return []
    return [
        (chosen, room)
        for chosen, room in confined(sets, count, count)
        if room.bit_count() == count and len([members for members in sets if members & room]) > count
    ]
