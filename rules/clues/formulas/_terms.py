"""Arithmetic on digits that are not known yet.

Each function here gives a number if its arguments settle it, and otherwise a `Term` in its simplest form. Equal
terms are one object, so fillings that leave the same thing to be met reach the same state. True is 1 and false 0.
None of them fails: where Python would, the value is arbitrary, and the interpreter has noted a hazard.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import gcd, prod
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from ._language import Refusal

#: A number, a tuple of values, a frozenset of known values, or a term.
Value = Any
_LARGEST = 10**100


class Term:
    """`make(*fixed, *parts)`, which waits for the digits of `cells`, a set of places in `d`.

    `bounds` are its least and most, or None if it may not be a number. The cells in `keys` are best read first.
    """

    __slots__ = ("make", "fixed", "parts", "bounds", "cells", "keys", "__weakref__")
    make: Callable[..., Value]
    fixed: tuple[Any, ...]
    parts: tuple[Value, ...]
    bounds: tuple[int, int] | None
    cells: int
    keys: int

    @property
    def next_cell(self) -> int:
        cells = self.keys or self.cells
        return (cells & -cells).bit_length() - 1


_terms: WeakValueDictionary[object, Term] = WeakValueDictionary()
_making = Lock()


def term(
    make: Callable[..., Value], fixed: tuple[Any, ...], parts: Iterable[Value], ends: Iterable[int] = (), keys: int = 0
) -> Value:
    """The one term of this form; or its value, if that lies between equal `ends`."""
    ends, parts = sorted(ends), tuple(parts)
    if ends and limited(ends[0]) == limited(ends[-1]):
        return ends[0]
    with _making:
        found = _terms.get((make, fixed, parts))
        if found is None:
            found = _terms[make, fixed, parts] = Term()
            found.make, found.fixed, found.parts = make, fixed, parts
            found.bounds = (ends[0], ends[-1]) if ends else None
            cells = 1 << fixed[0] if make is digit else 0
            for part in parts:
                if type(part) is Term:
                    cells, keys = cells | part.cells, keys | part.keys
                elif type(part) is tuple:
                    cells |= cells_of(part)
            found.cells, found.keys = cells, keys
    return found


def limited(number: int) -> int:
    if not -_LARGEST < number < _LARGEST:
        raise Refusal("can make a number of over 100 digits. Use smaller numbers.")
    return number


def cells_of(value: Value) -> int:
    cells = value.cells if type(value) is Term else 0
    for item in value if type(value) is tuple else ():
        cells |= cells_of(item)
    return cells


def numeric(*values: Value) -> bool:
    return all(type(value) is int or (type(value) is Term and value.bounds) for value in values)


def made_by(make: Callable[..., Value], value: Value) -> bool:
    return type(value) is Term and value.make is make


def of_digits(x: Term) -> bool:
    return all(made_by(digit, part) for part in x.parts)


def bounds(x: Value) -> tuple[int, int]:
    return (x, x) if type(x) is int else x.bounds


def digit(place: int, size: int) -> Value:
    return term(digit, (place, size), (), (1, size))


def addends(x: Value) -> tuple[int, tuple[int, ...], tuple[Term, ...]]:
    """A number as a constant, weights and the terms that they multiply."""
    return (x, (), ()) if type(x) is int else (*x.fixed, x.parts) if x.make is linear else (0, (1,), (x,))


def linear(constant: int, weights: Iterable[int], *xs: Value) -> Value:
    merged: dict[Value, int] = {}
    for weight, x in zip(weights, xs, strict=True):
        if type(x) is int:
            constant += weight * x
        elif x.make is linear:
            constant += weight * x.fixed[0]
            for inner, part in zip(x.fixed[1], x.parts, strict=True):
                merged[part] = merged.get(part, 0) + weight * inner
        else:
            merged[x] = merged.get(x, 0) + weight
    parts = sorted([x for x, weight in merged.items() if weight], key=lambda x: x.cells)
    weights, low, high = tuple([merged[x] for x in parts]), constant, constant
    for weight, x in zip(weights, parts, strict=True):
        low, high = low + weight * x.bounds[weight < 0], high + weight * x.bounds[weight > 0]
    return parts[0] if (constant, weights) == (0, (1,)) else term(linear, (constant, weights), parts, (low, high))


def plus(*xs: Value) -> Value:
    return linear(0, [1] * len(xs), *xs)


def minus(x: Value, y: Value) -> Value:
    return linear(0, (1, -1), x, y)


def negated(test: Value) -> Value:
    return 1 - test if type(test) is int else minus(1, test)


@lru_cache(1 << 12)
def _reduced(x: Term) -> tuple[int, int, Value]:
    """`x` as constant + scale * core, where the core's weights share no factor and the first is positive."""
    constant, weights, parts = addends(x)
    scale = gcd(*weights) * (1 if weights[0] > 0 else -1)
    return constant, scale, x if (constant, scale) == (0, 1) else linear(0, [w // scale for w in weights], *parts)


def product(*xs: Value) -> Value:
    scale = prod(x for x in xs if type(x) is int)
    parts = [part for x in xs if type(x) is Term for part in (x.parts if x.make is product else (x,))]
    ends = [1]
    for x in parts:
        ends = [limited(pick(a * b for a in ends for b in bounds(x))) for pick in (min, max)]
    return linear(0, (scale,), parts[0] if len(parts) == 1 else term(product, (), parts, ends))


def quotient(x: Value, y: Value) -> Value:
    (low, high), (least, most) = bounds(x), bounds(y)
    divisors = [n for n in (least, -1, 1, most) if n and least <= n <= most]
    return term(quotient, (), (x, y), [n // by for n in (low, high) for by in divisors] + [0] * (least <= 0 <= most))


def remainder(x: Value, y: Value) -> Value:
    if type(y) is int:
        constant, weights, parts = addends(x)
        x = linear(constant % y, [weight % y for weight in weights], *parts) if y else 0
        if type(x) is int:
            return x
    least, most = bounds(y)
    return term(remainder, (), (x, y), (min(least + 1, 0), max(most - 1, 0)))


def magnitude(x: Value) -> Value:
    low, high = bounds(x)
    if low >= 0 or high <= 0:
        return x if low >= 0 else minus(0, x)
    return term(magnitude, (), [x if addends(x)[1][0] > 0 else minus(0, x)], (0, max(-low, high)))


def among(values: Iterable[int], x: Value) -> Value:
    if type(x) is int:
        return int(x in values)
    constant, scale, core = _reduced(x)
    low, high = core.bounds
    left = frozenset(n for v in values if not (v - constant) % scale and low <= (n := (v - constant) // scale) <= high)
    return term(among, (left,), [core], (int(len(left) > high - low), int(bool(left))))


def at_least(least: int, x: Value) -> Value:
    low, high = bounds(x)
    if not low < least <= high:
        return int(least <= low)
    constant, scale, core = _reduced(x)
    if scale < 0:
        return negated(at_least((least - constant) // scale + 1, core))
    least = -((constant - least) // scale)
    return among([least], core) if least == core.bounds[1] else term(at_least, (least,), [core], (0, 1))


def equal(x: Value, y: Value) -> Value:
    return among([0], minus(x, y))


def below(gap: int, x: Value, y: Value) -> Value:
    return at_least(gap, minus(y, x))


def truth(x: Value) -> Value:
    return x if bounds(x) == (0, 1) else negated(among([0], x))


def every(*tests: Value) -> Value:
    parts = dict.fromkeys(part for test in tests for part in conjuncts(test))
    return 0 if 0 in parts else next(iter(parts), 1) if len(parts) < 2 else term(every, (), parts, (0, 1))


def conjuncts(test: Value) -> tuple[Value, ...]:
    return test.parts if made_by(every, test) else () if test == 1 else (test,)


def some(*tests: Value) -> Value:
    return negated(every(*map(negated, tests)))


def choose(test: Value, x: Value, y: Value) -> Value:
    if type(test) is int:
        return x if test else y
    return term(choose, (), (test, x, y), bounds(x) + bounds(y) if numeric(x, y) else ())


def pick(index: Value, *xs: Value) -> Value:
    if type(index) is int:
        return xs[index % len(xs)]
    return term(pick, (), (index, *xs), [end for x in xs for end in bounds(x)], index.cells)


def ranked(rank: int, *xs: Value) -> Value:
    """The one with so many below it. Of the known numbers, only those near enough to that rank can matter."""
    parts = [x for x in xs if type(x) is Term]
    known = sorted(x for x in xs if type(x) is int)[: rank + 1]
    under = max(rank - len(parts), 0)
    rank, xs = rank - under, (*known[under:], *parts)
    return term(ranked, (rank,), xs, [sorted(bounds(x)[end] for x in xs)[rank] for end in (0, 1)])


def gathered(*xs: Value) -> Value:
    """The set of some numbers."""
    known, parts = {x for x in xs if type(x) is int}, dict.fromkeys(x for x in xs if type(x) is Term)
    return term(gathered, (), (*sorted(known), *parts)) if parts else frozenset(known)


def variety(*xs: Value) -> Value:
    """How many different numbers there are."""
    members = gathered(*xs)
    if type(members) is frozenset:
        return len(members)
    xs, ends = members.parts, [end for x in xs for end in bounds(x)]
    return term(variety, (), xs, (sum(type(x) is int for x in xs) or 1, min(len(xs), max(ends) - min(ends) + 1)))


def kept(*pairs: tuple[Value, Value]) -> Value:
    """The tuple of those items whose tests are true, from (test, item) pairs."""
    pairs = tuple(pair for pair in pairs if pair[0] != 0)
    return tuple(item for _, item in pairs) if all(test == 1 for test, _ in pairs) else term(kept, (), pairs)


def wraps(x: Term) -> bool:
    """Whether it is arithmetic on its first part alone."""
    return x.make in (linear, among, at_least, remainder, quotient, magnitude) and not cells_of(x.parts[1:])


def wrapped(x: Term, first: Value) -> Value:
    """The same arithmetic on another first part."""
    return x.make(*x.fixed, first, *x.parts[1:])
