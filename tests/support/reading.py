"""Puzzles and traces that the tests of walkthroughs, pictures and hints share."""

from functools import cache
from pathlib import Path
from random import Random

import deduce
from deduce import examples
from deduce.core.puzzle import from_table
from deduce.testing.cases import blank, with_clues, with_givens
from deduce.testing.grids import solved_grid

FOUNDING = Path(__file__).parents[1] / "data" / "founding"
CLASSICS = {
    "easy": "365..7.4...41.2596......87..7....682.46...73.2.367..156.72......3271....9.83.4...",
    "chains": "5...........9.6.3.....1...........6..8.1..7.9..935.8...9.6..4.7.1.8..........72..",
}
#: Text that would be markup, a link or a terminal's command if it were not kept as text.
AWKWARD = "<script>document.title='ran'</script><img src=x> ]]> &amp; \"q\" *b* [a](b) `c` \x1b[31m \x07 \u202e"


@cache
def puzzle(name):
    if name in CLASSICS:
        return deduce.load(CLASSICS[name])
    return examples.load(name) if name in examples.names() else deduce.load(FOUNDING / f"{name}.toml")


@cache
def trace(name, **options):
    return deduce.explain(puzzle(name), time_limit=None, **options)


def small(*rules, **keys):
    """A 4x4 puzzle with one solution, 1234 3412 2143 4321, unless the keys change it."""
    return from_table({"size": 4, "givens": "1..4\n.4..\n21..\n..2.", "rule": list(rules), **keys})


@cache
def with_clue(kind):
    """A small puzzle with one solution and a few clues of one type, the same on every run."""
    random, cyclic = Random(kind), "cycle" in kind
    case = blank(*solved_grid(random, 4 if cyclic else 6, cyclic, "none" if cyclic else "boxes"))
    return with_givens(random, with_clues(random, case, [kind] * (1 if cyclic else 3)), 0.1, True).puzzle
