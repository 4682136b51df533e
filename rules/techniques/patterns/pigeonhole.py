"""The one search behind subsets and fish: some sets that, between them, have too little room to share.

The sets are cells' digits for a naked subset, digits' places for a hidden one, and lines' places for a fish.
"""

from collections.abc import Sequence
from functools import lru_cache


def confined(sets: Sequence[int], count: int, room: int, friends: Sequence[int] = ()) -> list[tuple[int, int]]:
    """Each choice of `count` sets with at most `room` members in all, as (their indexes, those members).

    Empty sets are left out. With `friends`, each chosen set must be a friend of the others.
    """
    usable = [index for index, members in enumerate(sets) if 0 < members.bit_count() <= room]
    if len(usable) < count:
        return []
    options = [(1 << i, sets[i], ~friends[i] if friends else 0, after) for after, i in enumerate(usable, 1)]
    choices = [(option, members, after) for option, members, _, after in options]
    for last in range(len(usable) - count + 2, len(usable) + 1):
        choices = [
            (chosen | option, joined, after)
            for chosen, spread, first in choices
            for option, members, strangers, after in options[first:last]
            if (joined := spread | members).bit_count() <= room and not chosen & strangers
        ]
    return [(chosen, spread) for chosen, spread, _ in choices]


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
