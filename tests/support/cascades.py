"""Random puzzles in the family of Cyclic Modular Cascade: rules dropped, and every parameter changed."""

import tomllib
from math import gcd
from pathlib import Path
from random import Random

import networkx as nx

from deduce.core.grid import DIRECTIONS, Grid
from deduce.core.puzzle import from_table
from deduce.core.sketch import Sketch
from deduce.testing.cases import Case, with_clues, with_givens
from deduce.testing.grids import regions_for

FOUNDING = Path(__file__).parents[1] / "data" / "founding" / "cascade-1.toml"
WEIGHTS = [[1, -1, -1, 1], [1, -2, 1], [1, -1, 0, -1, 1], [2, -2, -2, 2], [1, 1, -2], [1, -3, 3, -1], [1, 0, 0, -1]]


def cascade(seed, sizes=(9, 9, 9, 9, 5, 6, 7, 8)):
    """A `Case`. Its rules are true of a grid that one cycle fills, mostly with one step."""
    random = Random(seed)
    size = random.choice(sizes)
    digits = _digits(random, size)
    table = {"size": size, "topology": "torus", "regions": "none"}
    if random.random() < 0.7:
        table["regions"] = "".join(regions_for(random, size, digits))

    def true(*rules):
        return from_table(table | {"rule": list(rules)}).accepts(digits)

    keep = random.choice((1, 0.85, 0.6))
    rules = [rule for rule in _cycle_rules(random, size, true) if random.random() < keep]
    cycles = [rule["direction"] for rule in rules if rule["type"] == "same-cycle"]
    if cycles and random.random() < 0.5:
        rules.append({"type": "minimal-cycle", "direction": random.choice([cycles[0], *cycles])})
    if random.random() < 0.7:
        rules += _sandwiches(Sketch(Grid(size, "", True), digits, random))
    case = Case(from_table(table | {"rule": rules}), tuple(digits))
    case = with_clues(random, case, random.choices(("killer-cage", "kropki"), k=random.choice((0, 0, 1, 3))))
    return with_givens(random, case, random.choice((0, 0.015)), unique=random.random() < 0.7)


def _digits(random, size):
    units = [step for step in range(1, size) if gcd(step, size) == 1]
    step, start, shift = random.choice(units), random.randrange(size), random.choice((2, 5) if size == 9 else units)
    cycle = [(start + step * place) % size + 1 for place in range(size)]
    if random.random() < 0.2:
        random.shuffle(cycle)
    return [cycle[(column + shift * row) % size] for row in range(size) for column in range(size)]


def _cycle_rules(random, size, true):
    yield from (rule for way in DIRECTIONS if true(rule := {"type": "same-cycle", "direction": way}))
    for _ in range(20):
        width = random.randint(2, 4)
        weights = random.choice([WEIGHTS[0], random.choice(WEIGHTS), [random.randint(-4, 4) for _ in range(width)]])
        modulus, way = random.choice((size, size, size, 3, 2)), random.choice(["right", "right", *DIRECTIONS])
        if true(rule := {"type": "window-congruence", "direction": way, "weights": weights, "modulus": modulus}):
            yield rule
            break
    modulus = random.choice((3, 3, 2, 4, 5))
    apart = {"type": "incongruent-neighbours", "modulus": modulus}
    if ways := [way for way in DIRECTIONS if true(apart | {"directions": [way]})]:
        yield apart | {"directions": ways}
    for way in ("down-right", "up-right"):
        for modulus in range(2, size + 1):
            if true(rule := {"type": "residue-cycle", "direction": way, "modulus": modulus}):
                yield rule


def _sandwiches(sketch):
    lines = [sketch.line(), sketch.line()]
    sums = []
    for _, cells in lines:
        held = sketch.at(cells)
        first, last = sorted((held.index(1), held.index(len(held))))
        sums.append(sum(held[first + 1 : last]))
    if sketch.chance(0.2):
        return [{"type": "sandwich", "line": line, "sum": total} for (line, _), total in zip(lines, sums, strict=True)]
    rules = [{"type": "sandwich", "line": line, "sum": name} for (line, _), name in zip(lines, "AB", strict=True)]
    return [*rules, {"type": "unknown-difference", "between": ["A", "B"], "value": abs(sums[0] - sums[1])}]


def layout(seed):
    """A `Case` with one solution under all the founding rules: other regions, other sandwich rows, another given."""
    random = Random(seed)
    rules = tomllib.loads(FOUNDING.read_text())["rule"]
    step, start, shift = random.choice((2, 7)), random.randrange(9), random.choice((2, 5))
    digits = [(start + step * (column + shift * row)) % 9 + 1 for row in range(9) for column in range(9)]
    table = {"topology": "torus", "regions": _winding_regions(random, digits), "rule": rules}
    while not (puzzle := from_table(table)).accepts(digits):
        rules[-3]["line"], rules[-2]["line"] = (f"r{row}" for row in random.sample(range(1, 10), 2))
    return with_givens(random, Case(puzzle, tuple(digits)), random.choice((0, 0.015)), unique=True)


def _winding_regions(random, digits):
    """Rows, bent by trading equal digits for as long as each stays in one piece on the torus."""
    letters, torus = [letter for letter in "ABCDEFGHI" for _ in range(9)], nx.grid_2d_graph(9, 9, periodic=True)

    def whole(letter):
        return nx.is_connected(torus.subgraph(divmod(cell, 9) for cell in range(81) if letters[cell] == letter))

    for _ in range(600):
        digit = random.randint(1, 9)
        a, b = random.sample([cell for cell in range(81) if digits[cell] == digit], 2)
        letters[a], letters[b] = letters[b], letters[a]
        if not (whole(letters[a]) and whole(letters[b])):
            letters[a], letters[b] = letters[b], letters[a]
    return "".join(letters)
