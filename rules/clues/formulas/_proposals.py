"""Random formulas, for the tests that every rule inherits."""

from collections.abc import Callable
from itertools import pairwise
from operator import add, mul, sub

from deduce.plugin import Proposal, Sketch

from ._interpreter import Run
from ._language import parse

#: `K` stands for a digit.
_NUMBERS = (
    "sum(d)", "d[0] + K * d[1] - d[-1]", "sum(d) % K", "prod(d)", "max(d) - min(d)", "len(set(d))", "sorted(d)[1]",
    "sum(x > K for x in d)", "len([x for x in d if x % 2])", "sum(abs(a - b) for a, b in zip(d, d[1:]))",
    "sum(d[:d[-1]])", "d[d[0] % len(d)]", "d[0] * d[1] // d[-1]", "sum(set(d))", "d[0] if d[1] > K else -d[-1]",
)  # fmt: skip
_TESTS = (
    "len(set(d)) == len(d)", "d[0] != d[-1]", "all(abs(a - b) != K for a, b in zip(d, d[1:]))", "K in d",
    "any(a + b == K for a in d for b in d)", "(d[0] == d[1] or K % (d[0] - d[1]) < 2)", "d != d[::-1]",
)  # fmt: skip
_REPEATED = (
    ("r1c1 r1c2", "d[0] * d[1] != 2 * K"), ("r1c1 r2c3", "d != (K, 1)"), ("r1c1 r2c2", "d[0] != d[1] or d[0] != K"),
    ("r1c1 r1c2 r2c1 r2c2", "sum(d) > K + 4"), ("r1c1 r1c2 r1c3", "d[0] + K != d[1] or d[1] + 1 != d[2]"),
)  # fmt: skip
_OF_PAIRS: tuple[tuple[str, Callable[[int, int], int]], ...] = (
    ("sum(d)", add), ("prod(d)", mul), ("d[0] - d[1]", sub), ("abs(d[0] - d[1])", lambda a, b: abs(a - b)),
)  # fmt: skip


def proposal(sketch: Sketch) -> Proposal:
    random, cells = sketch.random, sketch.path(2, 6)

    def filled(text: str) -> str:
        return text.replace("K", str(random.choice(sketch.grid.digits)))

    def holds(text: str) -> bool:
        return bool(Run().holds(parse(text), sketch.at(cells)))

    def test() -> str:
        if sketch.chance(0.35):
            text = filled(random.choice(_TESTS))
            return text if holds(text) else f"not {text}"
        number, n = f"({filled(random.choice(_NUMBERS))})", 0
        while not holds(f"{number} == {n}") and abs(n) < 50:
            n = -n + (n <= 0)
        ending = random.choice([f"== {n}", f"== {n}", f"in ({n}, {n + 2}, {n - 3})", f">= {n}", f"< {n + 2}"])
        return f"{number} {ending}"

    if sketch.chance(0.25):
        pattern, text = random.choice(_REPEATED)
        spared = {"unless": [pattern]} if sketch.chance(0.3) else {}
        within = random.choice([{}, {"within": "boxes"}, {"within": sketch.names(sketch.area(2, 8))}])
        return (
            {"cells": pattern, "holds": filled(text), "repeat": random.choice(["shifted", "turned"])} | spared | within
        )
    if sketch.chance(0.25):
        number, measure = random.choice(_OF_PAIRS)
        made = {measure(a, b) for a, b in pairwise(sketch.at(cells))}
        return {"cells": sketch.names(cells), "window": 2, "holds": f"{number} in {sorted(made)}"}
    cells += cells[: sketch.chance(0.1)]
    text = random.choice([" and ", " and ", " or "]).join(test() for _ in range(random.randint(1, 2)))
    picture = random.choice(["cage", "line", "arrow", "dot", "shade"])
    return {"cells": sketch.names(cells), "holds": text, "sentence": f"A clue has {text}.", "draw": picture}
