"""What counting circles say while the fog may hide more of them."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Automaton, Fact, Rule, Technique, Ways, Words, capital, counted


def lit_facts(rule: Rule, technique: Technique) -> Iterator[Fact]:
    """A digit N is in at most N of the lit circles. If it is in one, N houses of each kind must have room for it."""
    grid, room = rule.grid, rule.fogged.union(rule.cells)
    kinds = {
        "row": [grid.row(index) for index in range(grid.size)],
        "column": [grid.column(index) for index in range(grid.size)],
    }
    if sum(map(len, regions := list(grid.regions().values()))) == grid.size**2:
        kinds = {"box" if grid.has_boxes else "region": regions, **kinds}
    noun, houses = min(
        ((noun, [house for house in houses if not room.isdisjoint(house)]) for noun, houses in kinds.items()),
        key=lambda kind: len(kind[1]),
    )
    bare = [cell for house in houses for cell in house if cell not in room]
    for digit in grid.digits:
        fact = partial(Automaton, start=0, technique=technique, difficulty=1.5, apart=False)
        needs = f"in a circle, {digit} needs {counted(digit, 'circle')}"
        if digit < len(rule.cells):
            yield fact(
                rule.cells,
                step=partial(_at_most, digit, digit),
                tag=f"at most {digit}",
                reason=f"{digit} is in at most {counted(digit, 'circle')}",
                say=partial(_say_full, digit),
            )
        if digit > len(houses):
            reason = f"{needs}, and only {counted(len(houses), noun)} can have one"
            step = partial(_at_most, digit, 0)
            yield fact(rule.cells, step=step, tag=f"no {digit}", reason=reason, say=partial(_say, reason))
        elif digit == len(houses) and bare:
            reason = f"{needs}, one in every {noun} that can have one"
            step = partial(_not_both, digit, len(rule.cells))
            yield fact([*rule.cells, *bare], step=step, tag=f"every {digit}", reason=reason)


def _at_most(digit: int, most: int, count: int, index: int, value: int) -> int | None:
    count += value == digit
    return count if count <= most else None


def _not_both(digit: int, circles: int, is_circled: int, index: int, value: int) -> int | None:
    """Read the circles, and then the cells that have none."""
    if index < circles:
        return is_circled or value == digit
    return None if is_circled and value == digit else is_circled


def _say(reason: str, w: Words, ways: Ways) -> str | None:
    return f"{capital(reason)}, so {w.result()}." if ways.support else None


def _say_full(digit: int, w: Words, ways: Ways) -> str | None:
    sure = [cell for cell in ways.relation.variables if w.values(cell) == [digit]]
    have = f"{w.names(sure)} {'are' if sure[1:] else 'is'} {digit}"
    return _say(f"{digit} needs just {counted(digit, 'circle')}, and {have}", w, ways)
