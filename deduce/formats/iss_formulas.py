"""The types of Interactive Sudoku Solver that count or point. Most have no rule of their own, and become a formula."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from .blocks import in_every_block
from .draft import Draft
from .iss_item import Constraint


def _nine(item: Constraint) -> None:
    item.finish()
    if item.size != 9:
        item.fail(f"{item.type} needs the digits 1 to 9.")


def _blocks(draft: Draft, item: Constraint) -> None:
    _nine(item)
    bands = (range(first, first + 3) for first in (1, 4, 7))
    in_every_block(draft, item.place, bands if item.type == "GlobalEntropy" else (range(r, 10, 3) for r in (1, 2, 3)))


def _flatmates(draft: Draft, item: Constraint) -> None:
    _nine(item)
    keys = {"sentence": "Every 5 has a 1 directly above it, or a 9 directly below it.", "label": "flatmates"}
    draft.add(item.place, "formula", (0, 9, 18), holds="d[1] != 5 or d[0] == 1 or d[2] == 9", repeat="shifted", **keys)
    for column in map(draft.grid.column, range(9)):
        draft.add(item.place, "formula", column[:2], holds="d[0] != 5 or d[1] == 9", draw="none", **keys)
        draft.add(item.place, "formula", column[:-3:-1], holds="d[0] != 5 or d[1] == 1", draw="none", **keys)


def _cage(draft: Draft, item: Constraint, holds: str, sentence: str, label: object) -> None:
    """A cage without repeats, of which a formula says more."""
    cells = item.different_cells()
    holds = f"len(set(d)) == len(d) and {holds}"
    draft.add(item.place, "formula", cells, holds=holds, sentence=sentence, label=str(label))


def _equality(draft: Draft, item: Constraint) -> None:
    low, high = draft.size // 2, (draft.size + 1) // 2 + 1
    halves = ("x % 2", f"x <= {low}", f"x >= {high}")
    holds = " and ".join(f"2 * sum({test} for x in d) == len(d)" for test in halves)
    sentence = "An equality cage has no repeats. Half of its digits are odd, half are low, and half are high."
    _cage(draft, item, holds, sentence, "equality")


def _sets(total: int, most: int, length: int) -> Iterator[list[int]]:
    """The sets of at most `length` different digits, up to `most`, that make the total."""
    for digit in range(1, min(total, most) + 1) if length else ():
        rests = [[]] if digit == total else _sets(total - digit, digit - 1, length - 1)
        yield from ([*rest, digit] for rest in rests)


def _rellik(draft: Draft, item: Constraint) -> None:
    total = item.number()
    if draft.size > 9:
        item.fail("deduce reads RellikCage only up to size 9.")
    holds = f"all(not all(x in d for x in s) for s in {list(_sets(total, draft.size, len(item.arguments)))})"
    _cage(draft, item, holds, "A rellik cage has no repeats, and no set of its digits adds up to its number.", total)


def _lunchbox(draft: Draft, item: Constraint) -> None:
    total, length = item.number(), len(item.arguments)
    crusts = f"for i in range({length}) for j in range(i + 1, {length})"
    holds = f"any(sum(d[i + 1 : j]) == {total} and sorted((d[i], d[j])) == (min(d), max(d)) {crusts})"
    sentence = "A lunchbox has no repeats. The digits between its least and its greatest add up to its number."
    _cage(draft, item, holds, sentence, total)


def _contain_exactly(draft: Draft, item: Constraint) -> None:
    counts = Counter(item.digit(text) for text in item.take("a list of digits").split("_"))
    if max(*counts, *counts.values()) > 9:
        item.fail("deduce reads ContainExact only for digits and counts up to 9.")
    clue = "".join(f"{count}{digit}" for digit, count in counts.items())
    draft.add(item.place, "look-and-say", item.different_cells(), clue=clue)


def _look_and_say(draft: Draft, item: Constraint) -> None:
    clue = item.take("a clue")
    draft.add(item.place, "look-and-say", item.different_cells(), clue=clue)


def _counting_circles(draft: Draft, item: Constraint) -> None:
    draft.add(item.place, "counting-circles", item.different_cells())


def _count_distinct(draft: Draft, item: Constraint) -> None:
    cell = draft.grid.name(item.cell())
    draft.add(item.place, "counter", dict.fromkeys(item.cells()), cell=cell, counts="different")


def _value_indexing(draft: Draft, item: Constraint) -> None:
    cells = item.cells()
    if len(cells) < 3:
        item.fail("it needs a value, an index, and at least one more cell.")
    holds = "d[1] + 2 <= len(d) and d[d[1] + 1] == d[0]"
    sentence = "On an indexing line, the second digit counts on to a cell that repeats the first."
    draft.add(item.place, "formula", cells, holds=holds, sentence=sentence, draw="arrow", label="indexing")


def _same_values(draft: Draft, item: Constraint) -> None:
    count, cells = item.number(), item.cells()
    if count < 1 or len(cells) % count:
        item.fail(f"its {len(cells)} cells cannot be cut into {count} equal sets.")
    length = len(cells) // count
    for first, second in pairwise(dict.fromkeys(tuple(cells[at : at + length]) for at in range(0, len(cells), length))):
        if length == 1:
            draft.add(item.place, "clone", first, copy=draft.grid.names(second))
        else:
            counts = f"sum(x == v for x in d[:{length}]) == sum(x == v for x in d[{length}:])"
            holds = f"sum(d[:{length}]) == sum(d[{length}:]) and all({counts} for v in range(1, {draft.size + 1}))"
            sentence = f"{draft.grid.names(first)} hold the same digits as {draft.grid.names(second)}, in any order."
            draft.add(item.place, "formula", first + second, holds=holds, sentence=sentence, draw="shade")


FORMULAS: dict[str, Callable[[Draft, Constraint], None]] = {
    "GlobalEntropy": _blocks,
    "GlobalMod": _blocks,
    "DutchFlatmates": _flatmates,
    "EqualityCage": _equality,
    "RellikCage": _rellik,
    "Lunchbox": _lunchbox,
    "ContainExact": _contain_exactly,
    "LookAndSay": _look_and_say,
    "CountingCircles": _counting_circles,
    "CountDistinct": _count_distinct,
    "ValueIndexing": _value_indexing,
    "SameValues": _same_values,
}
