"""Random grids, with a solution each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import gcd
from random import Random

from ..core.grid import NO_REGION, Grid, box_layout
from ..core.model import plain_model
from ..search.solutions import digits_of
from ..search.solver import Solver

LAYOUTS = ("boxes", "none", "irregular", "partial")


def solved_grid(random: Random, size: int, torus: bool, layout: str) -> tuple[Grid, list[int]]:
    """A grid with one of the `LAYOUTS` of regions, and digits that fill it."""
    boxes = box_layout(size)
    if layout != "boxes" and random.random() < 0.3:
        digits = _stepped(random, size)
    else:
        model = plain_model(Grid(size, NO_REGION * size**2 if layout == "none" else boxes))
        solution = Solver(model, random=random).solve(model.everything)
        assert solution is not None
        digits = digits_of(model, solution)
    if layout in ("boxes", "none"):
        return Grid(size, boxes if layout == "boxes" else NO_REGION * size**2, torus), digits
    letters = regions_for(random, size, digits)
    if layout == "partial":
        letters = [NO_REGION if random.random() < 0.15 else letter for letter in letters]
    return Grid(size, "".join(letters), torus), digits


def _stepped(random: Random, size: int) -> list[int]:
    """Digits that go up by one step along rows and another down columns, which suits rules about cycles."""
    across, down = random.choices([step for step in range(1, size) if gcd(step, size) == 1], k=2)
    return [(row * down + column * across) % size + 1 for row in range(size) for column in range(size)]


def regions_for(random: Random, size: int, digits: Sequence[int]) -> list[str]:
    """Regions near the boxes that each hold every digit. They need not be connected."""
    boxes = box_layout(size)
    names = [chr(65 + index) for index in range(size)]
    letters = [""] * size**2
    for digit in range(1, size + 1):
        cells, free = [cell for cell, held in enumerate(digits) if held == digit], list(names)
        for cell in cells:
            if boxes[cell] in free and random.random() < 0.7:
                letters[cell] = free.pop(free.index(boxes[cell]))
        for cell in cells:
            letters[cell] = letters[cell] or free.pop(random.randrange(len(free)))
    return letters


def nearby(random: Random, grid: Grid, digits: Sequence[int]) -> Iterator[list[int]]:
    """Endless changes of a solution, small and large. Some break the regions."""
    size = grid.size
    while True:
        one, other = random.sample(range(size), 2)
        swap = {one: other, other: one}
        order = [swap.get(index, index) for index in range(size)]
        yield [order[digit - 1] + 1 for digit in digits]
        yield [digits[order[row] * size + column] for row in range(size) for column in range(size)]
        yield [digits[row * size + order[column]] for row in range(size) for column in range(size)]
        random.shuffle(order)
        yield [order[digit - 1] + 1 for digit in digits]
        yield [(digit + one) % size + 1 for digit in digits]
