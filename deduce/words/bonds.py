"""What two cells may have to be to each other, and the words for a step across such a pair."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..core.facts import Distinct, Sum, Table
from ..core.grid import Grid
from ..core.name import Name
from ..core.technique import Technique
from ..tables.board import Board
from ..tables.ways import Ways
from .memory import Memory, Pair
from .misfits import Shortfall, no_partners
from .phrases import listed, word_count
from .stages import Stages, about
from .typesetting import capital
from .words import Words

_MOST_LISTED = 4


class Bond(NamedTuple):
    """A relation between two digits, with its words."""

    #: What is drawn, or missing, between the cells: "white dot".
    mark: str
    allows: Callable[[int, int], bool]
    #: What the first cell is to the second: "is one away from".
    phrase: str
    technique: Technique
    #: What the second is to the first, if that differs.
    converse: str = ""
    #: For a negative rule, what neither may do to the other, as a verb and the rest: "be", "one away from".
    ban: tuple[str, str] | None = None
    #: If that rule holds where no mark is drawn, several such places: "missing dots".
    gaps: str = ""
    #: If that rule only forbids two digits of one sort, the sort: "even".
    sort: str = ""

    def claim(self, first: str, second: str, backwards: bool = False) -> str:
        return f"{second} {self.converse or self.phrase} {first}" if backwards else f"{first} {self.phrase} {second}"


def banning(
    mark: str, allows: Callable[[int, int], bool], ban: str, technique: Technique, *, verb: str = "be", gaps: str = ""
) -> Bond:
    """The bond of a negative rule: one cell cannot `verb` `ban` the other."""
    return Bond(mark, allows, f"cannot {verb} {ban}", technique, ban=(verb, ban), gaps=gaps)


class Link(Table):
    """Two cells under a bond. `clue` names the clue that they belong to; by default they are a clue themselves."""

    def __init__(self, grid: Grid, pair: Sequence[int], bond: Bond, clue: str = "") -> None:
        names = [grid.name(cell) for cell in pair]
        self.bond, self.clue = bond, clue or Name(bond.mark)
        super().__init__(
            pair,
            bond.allows,
            name=clue or Name(bond.mark, "at", "-".join(names)),
            reason=bond.claim(names[0], names[1]),
            tag=f"{bond.mark} from {names[0]}" if bond.converse else bond.mark,
            technique=bond.technique,
            say=partial(pair_text, self.clue, bond),
        )


def equal(grid: Grid, first: int, second: int, clue: str, noun: str, technique: Technique) -> Sum:
    """That two cells match, stated as a sum so that it can be added to others."""
    bond = Bond(noun, int.__eq__, "matches", technique)
    reason = bond.claim(grid.name(first), grid.name(second))
    return Sum([(first, 1), (second, -1)], 0, reason=reason, technique=technique, say=partial(pair_text, clue, bond))


def differing(grid: Grid, pairs: Iterable[Sequence[int]], name: str = "") -> Iterator[Distinct]:
    """That the cells of each pair differ, where no row, column or region says so already."""
    for first, second in dict.fromkeys((min(pair), max(pair)) for pair in pairs):
        if not grid.sees(first, second):
            yield Distinct((first, second), name)


def _meanings(board: Board) -> dict[str, set[str]]:
    """By mark, what it means in this puzzle."""
    found: dict[str, set[str]] = {}
    for link in board.model.relations:
        if isinstance(link, Link):
            found.setdefault(link.bond.mark, set()).add(link.bond.phrase)
    return found


def pair_text(clue: str, bond: Bond, w: Words, ways: Ways) -> str | None:
    """A step across one pair. A walkthrough's rules say what a mark means, unless it has several meanings."""
    cells = ways.relation.variables
    if len(cells) != 2:
        return None
    changed = w.model.variables_in(w.lost)
    backwards = changed == [cells[1]]
    first, second = (w.name(cell) for cell in cells)
    claim = bond.claim(first, second, backwards)
    # The cell that loses digits is named first, and pairs of digits follow the names.
    order = cells[::-1] if backwards else cells
    names = [w.name(cell) for cell in order]
    if not ways.support:
        fresh = w.ways(ways.relation, w.model.everything)
        if fresh and not fresh.support:
            digits = "two different digits" if w.board.sees(*cells) else "digits"
            return about("By", clue, f"{claim}, which no {digits} allow")
        return about("By", clue, f"{claim}, but {listed(map(w.holding, cells))}")
    stages = _reason(w, ways, bond, order)
    only, result = stages.told[0] if len(stages) == len(changed) == 1 and stages.done else ("", "")
    is_known = w.said is not None and len(w.board.table(_meanings).get(bond.mark, ())) < 2
    if bond.converse not in ("", bond.phrase) or bond.ban or not is_known:
        other = cells[cells[0] in changed]
        if only == w.holding(other):
            return about("By", clue, f"{claim}, which is {w.options(other)}: {result}")
        return about("By", clue, f"{claim}. {capital(str(stages))}")
    if isinstance(only, Shortfall):
        return f"{_lead_in(w, clue, bond, order, only)} {result}."
    return f"Across the {bond.mark} at {'-'.join(names)}, {stages}."


def _lead_in(w: Words, clue: str, bond: Bond, cells: Sequence[int], shortfall: str) -> str:
    """The words before a cell's result. If the other cell was in the step just told, they carry on from there."""
    whole = f"{shortfall}, so by the {bond.mark}"
    if not isinstance(w.said, Memory):
        return whole
    (target, source), last = cells, w.said.last_pair
    w.said.last_pair = Pair(w.said.step, w.candidates & ~w.lost & ~w.board.struck_by(w.placed), clue, source, target)
    # No other step lies between two that leave and find the same candidates.
    if last is None or (last.step, last.left) != (w.said.step, w.candidates):
        return whole
    if (last.clue, last.source) == (clue, source):
        return "Likewise"
    if last.target == source:
        return "Next along it," if last.clue == clue else f"Then by the {bond.mark}"
    return whole


def _reason(w: Words, ways: Ways, bond: Bond, cells: Sequence[int]) -> Stages:
    """The shorter of why each lost digit has no partner, and the pairs that are left."""
    fresh = w.ways(ways.relation, w.model.everything)
    if fresh and not fresh.support & w.lost:
        pairs = [pair for pair in _pairs(w, fresh, cells) if bond.converse or pair[0] <= pair[1]]
        if len(pairs) < len(w.values_of(w.lost)):
            return Stages(w, [(f"only {listed((f'{a}-{b}' for a, b in pairs), 'or')} will do", -1)])
    partners = Stages(w, no_partners(w, ways.relation, cells))
    pairs = _pairs(w, ways, cells)
    if len(partners) == 1:
        return partners
    if all(a == b for a, b in pairs) and bond.allows is int.__eq__:
        return Stages(w, [(f"the two share only {w.choice(cells[0], [a for a, _ in pairs])}", -1)])
    unordered = sorted({tuple(sorted(pair)) for pair in pairs})
    if not bond.converse and not set(w.values_of(w.lost)).intersection(w.values_of(ways.support)):
        rows = [f"{{{a},{b}}}" for a, b in unordered]
    else:
        rows = [f"{a}-{b}" for a, b in pairs]
    listing = Stages(w, [(f"only {listed(rows, 'or')} fit{'s' * (len(rows) == 1)}", -1)])
    return min([partners, listing][: 1 + (len(rows) <= _MOST_LISTED)], key=lambda stages: word_count(str(stages)))


def _pairs(w: Words, ways: Ways, cells: Sequence[int]) -> list[tuple[int, ...]]:
    return sorted(tuple(w.model.values_in(way, cell)[0] for cell in cells) for way in ways.fillings)
