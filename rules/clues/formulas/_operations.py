"""What each operator and function does: to known values, as in Python, and where it can be told, to terms."""

import operator
from collections.abc import Callable
from functools import partial
from math import prod

from . import _terms as t
from ._language import Refusal
from ._terms import Term, Value, made_by, numeric


class Fault(Refusal):
    """The formula has no value for these digits."""


def ordered(items: Value) -> tuple[Value, ...]:
    """A set is gone through in rising order."""
    return tuple(sorted(items) if type(items) is frozenset else items)


def _product(xs: Value) -> int:
    total = 1
    for x in xs:
        total = t.limited(total * operator.index(x))
    return total


#: Operators go by the names of their classes in `ast`.
_KNOWN: dict[str, Callable[..., Value]] = {
    "Add": operator.add, "Sub": operator.sub, "Mult": operator.mul, "FloorDiv": operator.floordiv, "Mod": operator.mod,
    "USub": operator.neg, "UAdd": operator.pos, "Eq": operator.eq, "Lt": operator.lt, "LtE": operator.le,
    "In": lambda x, xs: x in xs, "truth": bool, "index": operator.getitem,
    "slice": lambda xs, given, *ends: xs[slice(*(end if on else None for on, end in zip(given, ends, strict=True)))],
    "sum": sum, "prod": _product, "min": min, "max": max, "abs": abs, "len": len, "all": all, "any": any,
    "set": frozenset, "sorted": lambda xs: tuple(sorted(xs)), "range": lambda *ends: tuple(range(*ends)),
    "zip": lambda *rows: tuple(zip(*map(ordered, rows), strict=False)),
}  # fmt: skip
_ON_NUMBERS: dict[str, Callable[..., Value]] = {
    "Add": t.plus, "Sub": t.minus, "Mult": t.product, "FloorDiv": t.quotient, "Mod": t.remainder, "abs": t.magnitude,
    "USub": partial(t.minus, 0), "UAdd": t.plus, "truth": t.truth, "Eq": t.equal,
    "Lt": partial(t.below, 1), "LtE": partial(t.below, 0),
}  # fmt: skip
_FOLDS: dict[str, Callable[..., Value]] = {
    "sum": t.plus,
    "prod": t.product,
    "min": partial(t.ranked, 0),
    "max": lambda *xs: t.ranked(len(xs) - 1, *xs),
    "all": lambda *xs: t.every(*map(t.truth, xs)),
    "any": lambda *xs: t.some(*map(t.truth, xs)),
}
#: A set of unknown numbers is gone through by trying each that it might hold, if they are no more than this.
_WIDEST_SET = 32
_PROBLEMS = {
    ZeroDivisionError: "divides by zero",
    IndexError: "has an index out of range (the first is 0)",
    ValueError: "has nothing to choose from",
    TypeError: "mixes up numbers, tuples and sets",
}


def size(value: Value) -> int:
    """The work of going through a value once."""
    if type(value) is int:
        return 1
    if type(value) is Term:
        return 1 + len(value.parts) * (_WIDEST_SET if value.make is t.gathered else 1)
    return 1 + sum(map(size, value))


def growth(name: str, args: tuple[Value, ...]) -> int:
    """The work that an operation takes beyond reading its arguments, known before it is done."""
    if name == "range" and all(type(end) is int for end in args):
        start, stop, step = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
        return max((stop - start) // (step or 1), 0)
    if name == "Mult" and {*map(type, args)} == {int, tuple}:
        return prod(abs(arg) if type(arg) is int else size(arg) for arg in args)
    return size(args) ** 2 // 2 if name == "sorted" and t.cells_of(args) else 0


def on_known(name: str, args: tuple[Value, ...]) -> Value:
    try:
        result = _KNOWN[name](*args)
    except (ZeroDivisionError, IndexError, ValueError, TypeError) as error:
        stepping = name in ("range", "slice") and isinstance(error, ValueError)
        raise Fault("has a step of 0" if stepping else _PROBLEMS[type(error)]) from None
    return t.limited(int(result)) if isinstance(result, int) else result


def members(xs: Value) -> tuple[tuple[Value, Value], ...] | None:
    """Each item that a collection may have, in order, after the test of whether it does. None if that is not known."""
    if made_by(t.gathered, xs):
        ends = [end for x in xs.parts for end in t.bounds(x)]
        if max(ends) - min(ends) < _WIDEST_SET:
            return tuple((t.some(*(t.among([n], x) for x in xs.parts)), n) for n in range(min(ends), max(ends) + 1))
    if type(xs) is Term:
        return xs.parts if xs.make is t.kept else None
    try:
        return tuple((1, x) for x in ordered(xs))
    except TypeError:
        raise Fault(_PROBLEMS[TypeError]) from None


def on_terms(name: str, args: tuple[Value, ...]) -> tuple[Value, Value] | None:
    """The result, and the test of whether the operation fails. None if it must wait for more digits."""
    first, last, kinds = args[0], args[-1], {*map(type, args)}
    if name in _ON_NUMBERS and numeric(*args):
        return _ON_NUMBERS[name](*args), t.among([0], last) if name in ("FloorDiv", "Mod") else 0
    if name in ("len", "truth", "zip", "Add", "Mult", "slice", "index") and Term not in kinds:
        # These only move items about, and never look at them.
        return on_known(name, args), 0
    if name == "sorted" and made_by(t.gathered, last) and (pairs := members(last)):
        return t.kept(*pairs), 0
    if name == "index" and type(first) is tuple and first and numeric(last, *first):
        return t.pick(last, *first), t.some(t.at_least(len(first), last), t.negated(t.at_least(-len(first), last)))
    if name == "Eq" and kinds == {tuple} and numeric(*first, *last):
        return t.every(*map(t.equal, first, last)) if len(first) == len(last) else 0, 0
    if made_by(t.gathered, last) and name in ("len", "In", "min", "max", "set"):
        return (t.variety(*last.parts), 0) if name == "len" else on_terms(name, (*args[:-1], last.parts))
    if name == "In" and numeric(first) and not t.cells_of(last) and type(last) is not int:
        return t.among([x for x in last if type(x) is int], first), 0
    pairs = members(last) if name in (*_FOLDS, "In", "len", "set", "sorted") else None
    return None if pairs is None else _on_members(name, first, pairs)


def _on_members(name: str, first: Value, pairs: tuple[tuple[Value, Value], ...]) -> tuple[Value, Value] | None:
    tests, xs = [test for test, _ in pairs], [x for _, x in pairs]
    if name == "len":
        return t.plus(*tests), 0
    if not numeric(*xs):
        return None
    if name in _FOLDS:
        # An item that is left out counts as a number that changes nothing.
        ends = [end for x in xs for end in t.bounds(x)]
        idle = {"prod": 1, "all": 1, "min": max(ends), "max": min(ends)}.get(name, 0)
        empty = t.negated(t.some(*tests)) if name in ("min", "max") else 0
        return _FOLDS[name](*(t.choose(test, x, idle) for test, x in pairs)), empty
    if name == "In" and numeric(first):
        return t.some(*(t.every(test, t.equal(first, x)) for test, x in pairs)), 0
    if name == "In" or any(test != 1 for test in tests):
        return None
    return t.gathered(*xs) if name == "set" else tuple(t.ranked(rank, *xs) for rank in range(len(xs))), 0
