"""A test of two digits as a bond, so that its steps are told as a dot's are. The pairs that pass give the words."""

from collections.abc import Callable, Iterator
from itertools import product
from math import gcd

from deduce.plugin import Bond, Technique, banning, braces, listed

Pairs = frozenset[tuple[int, int]]
_MOST_LISTED = 5
#: A number that two digits make, and what one then does to the other, as a verb and the rest.
_MEASURES: tuple[tuple[Callable[[int, int], int], str, str], ...] = (
    (lambda a, b: abs(a - b), "be", "{} away from"),
    (int.__add__, "make", "{} with"),
    (int.__mul__, "make", "a product of {} with"),
)
_TESTS: tuple[tuple[Callable[[int, int], bool], str, str], ...] = (
    (lambda a, b: (a + b) % 2 == 0, "have", "the same parity as"),
    (lambda a, b: (a + b) % 2 == 1, "have", "the opposite parity to"),
    (lambda a, b: a + b in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31), "make", "a prime total with"),
    (lambda a, b: (a + b) % 3 == 0, "make", "a multiple of 3 with"),
    (lambda a, b: (a - b) % 3 == 0, "be", "in the same class mod 3 as"),
    (lambda a, b: (a - 1) // 3 == (b - 1) // 3, "be", "in the same band of three as"),
    (lambda a, b: max(a, b) % min(a, b) == 0, "be", "a factor or a multiple of"),
    (lambda a, b: max(a, b) == 2 * min(a, b), "be", "double or half"),
    (lambda a, b: max(a, b) in (2 * min(a, b), min(a, b) + 1), "be", "double, half or one away from"),
    (lambda a, b: max(a, b) in (2 * min(a, b), 3 * min(a, b)), "be", "in a 1:2 or 1:3 ratio with"),
    (lambda a, b: gcd(a, b) > 1, "share", "a factor with"),
)


def bond_of(allowed: Pairs, size: int, mark: str, technique: Technique, is_everywhere: bool) -> Bond | None:
    """None if no few words fit the pairs. A rule that holds everywhere is told by what it forbids."""
    every = frozenset(product(range(1, size + 1), range(1, size + 1)))
    if not allowed or any((b, a) not in allowed for a, b in allowed):
        return None

    def allows(a: int, b: int) -> bool:
        return (a, b) in allowed

    demand, ban = (min(_ways_to_say(pairs, every), key=_length, default=None) for pairs in (allowed, every - allowed))
    if demand and not (is_everywhere and ban) and (not ban or _length(demand) <= _length(ban) + 2):
        return Bond(mark, allows, f"must {' '.join(demand)}", technique)
    verb, rest = ban or ("make", "a barred pair with")
    if is_everywhere:
        return banning(mark, allows, rest, technique, verb=verb)._replace(sort=_sort(every - allowed, every))
    return Bond(mark, allows, f"cannot {verb} {rest}", technique) if ban else None


def _length(words: tuple[str, str]) -> int:
    return len(words[1].split())


def _sort(pairs: Pairs, every: Pairs) -> str:
    """If the pairs are all those of some digits, what such a digit is: "even", "{7,8,9}"."""
    digits, all_digits = (sorted({a for a, _ in some}) for some in (pairs, every))
    if len(digits) < 2 or len(pairs) < len(digits) ** 2:
        return ""
    return "odd" if digits == all_digits[::2] else "even" if digits == all_digits[1::2] else braces(digits)


def _ways_to_say(pairs: Pairs, every: Pairs) -> Iterator[tuple[str, str]]:
    if sort := _sort(pairs, every):
        yield "be", f"{sort} together with"
    for test, verb, rest in _TESTS:
        if pairs == {pair for pair in every if test(*pair)}:
            yield verb, rest
    for measure, verb, rest in _MEASURES:
        made, missed = ({measure(*pair) for pair in some} for some in (pairs, every - pairs))
        if not made or not missed or made & missed:
            continue
        if len(made) <= _MOST_LISTED:
            yield verb, rest.format(listed(sorted(made), "or"))
        if min(made) > max(missed) or max(made) < min(missed):
            yield verb, rest.format(f"at least {min(made)}" if min(made) > max(missed) else f"at most {max(made)}")
