"""The Hypothesis strategies. A failure shrinks to a small grid with few rules and many givens."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from hypothesis import strategies as st

from ..core.errors import suggestion
from ..core.grid import Grid
from ..core.registry import installed
from ..core.rule import Rule
from .cases import Case, Position, blank, installing, position, with_clues, with_givens
from .grids import LAYOUTS, solved_grid

SIZES = (4, 6, 9)
#: How many grids to try for a rule that must be there.
_GRIDS = 90
_RANDOMS = st.integers(0, 2**32).map(Random)


@st.composite
def solved_grids(draw: st.DrawFn, sizes: Sequence[int] = SIZES) -> tuple[Grid, list[int]]:
    """A plane or torus with boxes, irregular regions, small regions or none; and digits that fill it."""
    layout = draw(st.sampled_from(("boxes", *LAYOUTS)))
    return solved_grid(draw(_RANDOMS), draw(st.sampled_from(sizes)), draw(st.booleans()), layout)


@st.composite
def puzzles(
    draw: st.DrawFn,
    rule: type[Rule] | str | None = None,
    others: Sequence[type[Rule] | str] | None = None,
    most_others: int = 6,
    sizes: Sequence[int] = SIZES,
    unique: bool | None = None,
    modifier: type[Rule] | str | None = None,
) -> Case:
    """A `Case` with a clue of the `rule`, mixed with clues of the `others`: by default, any installed.

    A rule is an installed type, or a class, which need not be installed. The case has one solution if `unique`;
    otherwise it may have many. By default both kinds are made. With a `modifier`, the clues are laid on its values.
    """
    wanted = [] if rule is None else [rule_class(rule)]
    classes = [rule_class(other) for other in (sorted(installed().rules) if others is None else others)]
    random, names = draw(_RANDOMS), [other.type for other in classes]
    # A few types, each perhaps several times, as in real puzzles.
    palette = draw(st.lists(st.sampled_from(names), max_size=min(most_others, 3))) if names else []
    types = random.choices(palette, k=draw(st.integers(len(palette), most_others))) if palette else []
    grid, digits = draw(solved_grids(sizes))
    wanted = [*([rule_class(modifier)] if modifier else []), *wanted]
    with installing(classes + wanted):
        case = _with_rules(random, [kind.type for kind in wanted], grid, digits, sizes)
        case = with_clues(random, case, types)
    unique = draw(st.booleans()) if unique is None else unique
    return with_givens(random, case, draw(st.sampled_from((0.2, 0.0) if unique else (0.4, 0.25, 0.1, 0.0))), unique)


def rule_class(rule: type[Rule] | str) -> type[Rule]:
    known = installed().rules
    if isinstance(rule, str) and rule not in known:
        raise ValueError(f"no rule of the type {rule!r} is installed. Pass its class. {suggestion(rule, known)}")
    return known[rule] if isinstance(rule, str) else rule


def _with_rules(random: Random, rules: Sequence[str], grid: Grid, digits: list[int], sizes: Sequence[int]) -> Case:
    for attempt in range(_GRIDS):
        # Another grid is far cheaper than a search, and often does as well.
        case = with_clues(random, blank(grid, digits), rules, search=attempt % 3 == 0)
        if {clue.type for clue in case.puzzle.rules}.issuperset(rules):
            return case
        grid, digits = solved_grid(random, random.choice(sizes), random.random() < 0.5, random.choice(LAYOUTS))
    raise AssertionError(
        f"the rule {rules[-1]!r} is never exercised: no clue that it proposes can be read and met."
        " Give it a `propose` method that returns its keys."
    )


@st.composite
def positions(draw: st.DrawFn, cases: st.SearchStrategy[Case] | None = None) -> Position:
    """A `Position` part of the way through one of these cases; by default, any of `puzzles()`."""
    case = draw(puzzles() if cases is None else cases)
    thinning, steps = draw(st.sampled_from((0.0, 0.0, 0.3, 0.6))), draw(st.sampled_from((0, 10, 300, 300)))
    return position(draw(_RANDOMS), case, thinning, steps)
