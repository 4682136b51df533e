"""Words for what goes wrong with an obstacle, when a clue is filled in a way that it forbids."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from deduce.plugin import HasDigit, HasValue, Relation, Sum, Ways, Words, called, union, why_unmet

from .objections import Objection, Obstacle
from .pattern_words import somewhere
from .ways_words import MOST_LISTED, Rows, is_whole, open_variables, options

_MOST_CHOICES, _MOST_PLACES = 5, 4
Patterns = Sequence[tuple[int, ...]]


def by_obstacle(w: Words, found: Sequence[Objection]) -> list[tuple[Obstacle, Patterns]]:
    """Each obstacle with its patterns. Those that break another clue for different reasons are kept apart."""
    told: list[tuple[Obstacle, Patterns]] = []
    for obstacle in dict.fromkeys(objection.obstacle for objection in found):
        patterns = [objection.pattern for objection in found if objection.obstacle is obstacle]
        if (
            isinstance(obstacle, Ways)
            and obstacle.within(~_struck(w, patterns)).support
            and not _choices(w, obstacle, len(patterns))
        ):
            groups: dict[str, list[tuple[int, ...]]] = {}
            for pattern in patterns:
                groups.setdefault(_lack(w, obstacle, [pattern]), []).append(pattern)
            told += [(obstacle, some) for some in groups.values()]
        else:
            told.append((obstacle, patterns))
    return told


def _struck(w: Words, patterns: Patterns) -> int:
    """What each of the patterns takes away."""
    return reduce(and_, (union(map(w.board.struck_by_all, pattern)) for pattern in patterns))


def _fixed_by(w: Words, pattern: Sequence[int]) -> list[int]:
    return [cells[0] for cells in map(w.model.variables_in, pattern) if len(cells) == 1]


def _lack(w: Words, obstacle: Ways, patterns: Patterns) -> str:
    """What a clue needs and the patterns take away; for a sum, its bounds if they show it."""
    model, relation, board = w.model, obstacle.relation, w.board
    if obstacle.within(~_struck(w, patterns)).support:
        patterns = patterns[:1]
    struck = _struck(w, patterns)
    shared = [v for v in relation.variables if all(v in _fixed_by(w, pattern) for pattern in patterns)]
    if isinstance(relation, Sum) and (bounds := why_unmet(w, relation, ~struck, relation.variables)):
        return bounds
    ways = (w.ways(relation) or obstacle).within(w.candidates & ~(struck & model.scope(shared)))
    if not ways.support:
        causes = why_unmet(w, relation, ~(struck & model.scope(shared)), shared)
        return causes and f"as {causes}"
    needed = struck & ways.support
    for some in (*board.digit_masks, *(model.masks[variable] for variable in relation.variables)):
        if needed & some and not ways.within(~(needed & ~some)).support:
            needed &= ~some
    # A candidate that the clue cannot use anyway lets the cells be named together.
    alike = union(board.digit_masks[digit] for digit in w.values_of(needed & model.cell_candidates))
    needed |= struck & alike & model.scope(model.variables_in(needed & model.cell_candidates))
    return f"it {'then ' * bool(shared)}needs {somewhere(w, needed)}"


def _choices(w: Words, ways: Ways, patterns: int) -> str:
    """What a clue can be, if that is short enough to hold against so many patterns."""
    relation, variables = ways.relation, open_variables(w, ways.relation)
    by_sets = ways.count > 3 and has_sets(relation, variables)
    rows = options(w, ways, variables, by_sets) if variables[1:] else Rows()
    most = MOST_LISTED if patterns > 2 and relation.rule else min(len(variables) + 1, _MOST_CHOICES)
    if not 0 < len(rows.texts) <= most:
        return ""
    return str(rows) if is_whole(w, relation, variables, rows) else f"{', '.join(map(w.name, variables))} are {rows}"


def has_sets(relation: Relation, variables: Sequence[int]) -> bool:
    """The digits of a sum with two sides, or with weights, mean nothing as a set."""
    return not isinstance(relation, Sum) or len({relation.weights.get(variable) for variable in variables}) == 1


def _failure(w: Words, clue: Relation, obstacle: Ways, patterns: Patterns, shown: set[Ways]) -> str:
    """That another clue fails, with its ways unless `shown`, or else with what it would lack."""
    why = _choices(w, obstacle, len(patterns))
    # Where the patterns fill the other clue, it is plain that they break it.
    is_filled = all(set(open_variables(w, obstacle.relation)) <= set(_fixed_by(w, pattern)) for pattern in patterns)
    why = "" if is_filled or (why and obstacle in shown) else why or _lack(w, obstacle, patterns)
    shown.add(obstacle)
    name = called(w, obstacle.relation)
    if clue.rule and obstacle.relation.name == clue.name:
        others = [
            cell for cell in obstacle.relation.variables if cell not in clue.variables and cell < w.model.cell_count
        ]
        name = f"its part in {w.names(others)}" if others and clue.rule.cells else name
    return f"break {name}" + f" ({why})" * bool(why)


def outcome(w: Words, clue: Relation, obstacle: Obstacle, patterns: Patterns, shown: set[Ways]) -> str:
    """To follow "would": what goes wrong."""
    if isinstance(obstacle, HasDigit):
        is_few = (obstacle.mask & w.candidates).bit_count() <= _MOST_PLACES
        return f"leave {obstacle.house.name} no {obstacle.digit}" + f" ({w.places(obstacle.mask)})" * is_few
    if isinstance(obstacle, HasValue) and all(union(pattern) & obstacle.mask for pattern in patterns):
        return "repeat a digit"
    if isinstance(obstacle, HasValue):
        return f"empty {w.name(obstacle.variable)} ({w.options(obstacle.variable)})"
    assert isinstance(obstacle, Ways)
    return _failure(w, clue, obstacle, patterns, shown)
