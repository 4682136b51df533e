"""Sets of small numbers held as ints."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_


def bits(mask: int) -> list[int]:
    """The members, lowest first."""
    found = []
    while mask:
        top = mask.bit_length() - 1
        found.append(top)
        mask ^= 1 << top
    found.reverse()
    return found


def lowest(mask: int) -> int:
    """The lowest member of a set that is not empty."""
    return (mask & -mask).bit_length() - 1


def mask_of(members: Iterable[int]) -> int:
    """The set with these members."""
    mask = 0
    for member in members:
        mask |= 1 << member
    return mask


def union(masks: Iterable[int]) -> int:
    """Everything that is in any of the sets."""
    return reduce(or_, masks, 0)


def gather(table: Sequence[int], members: int) -> int:
    """Everything that the table has for any of the members."""
    whole = 0
    while members:
        top = members.bit_length() - 1
        members ^= 1 << top
        whole |= table[top]
    return whole
