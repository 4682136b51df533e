"""Words for a step on a formula that counts: cells of some kind, or different digits."""

from deduce.plugin import Ways, Words, bits, braces, digit_marks, listed

from . import _terms as t
from ._interpreter import Run

_MOST_NAMED, _MOST_SETS = 8, 5


def by_counting(w: Words, ways: Ways, cells: tuple[int, ...]) -> str:
    """`cells` are those that the test's places stand for. Empty if it counts nothing."""
    core = ways.relation.start
    while t.wraps(core):
        core = core.parts[0]
    terms = core.parts if core.make is t.linear else (core,)
    if varieties := [term for term in terms if term.make is t.variety and t.of_digits(term)]:
        return _by_variety(w, ways, [cells[place] for place in bits(varieties[0].cells)])
    tests = [term for term in terms if term.bounds == (0, 1) and term.cells.bit_count() <= 2]
    weights = {core.fixed[1][terms.index(test)] for test in tests} if tests[2:] else set()
    return _by_tests(w, tests, cells) if len(weights) == 1 and len(terms) <= len(tests) + 1 else ""


def _by_variety(w: Words, ways: Ways, cells: list[int]) -> str:
    """The digits that the cells can use between them, if those alone show the step."""
    scope, used = w.model.scope(cells), w.digits_in(cell for cell in cells if w.is_placed(cell))
    sets = sorted(map(bits, ways.collections([mark * (scope >> c & 1) for c, mark in enumerate(digit_marks(w.board))])))
    if len(sets) > _MOST_SETS or set(w.values_of(w.lost & scope)).intersection(sum(sets, [])):
        return ""
    if sets == [used]:
        return f"it already has {listed(used)}, and can take no other digit, so {w.result()}"
    return f"its digits can only be drawn from {listed(map(braces, sets), 'or')}, so {w.result()}"


def _by_tests(w: Words, tests: list[t.Term], cells: tuple[int, ...]) -> str:
    """Which cells, or pairs, are sure to count, and which still may."""
    sure, unsure = list[str](), list[str]()
    for test in tests:
        outcomes: set[t.Value] = {test}
        for place in bits(test.cells):
            outcomes = {Run().given(left, {place: digit}) for left in outcomes for digit in w.values(cells[place])}
        if 1 in outcomes:
            (unsure if 0 in outcomes else sure).append("-".join(w.name(cells[place]) for place in bits(test.cells)))

    def named(some: list[str]) -> str:
        return listed(some) if len(some) <= _MOST_NAMED else f"{len(some)} of them"

    told = [f"{named(sure)} must count"] * bool(sure) + [f"{named(unsure)} may count"] * bool(unsure)
    rest = ", and no other can" * (len(sure + unsure) < len(tests))
    noun = "cells" if tests[0].cells.bit_count() == 1 else "pairs"
    return f"of the {noun} that it looks at, {', '.join(told) + rest if told else 'none can count'}, so {w.result()}"
