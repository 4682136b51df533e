"""Takes a branch further than its waves do: with pointing, pairs, and the digits that a clue needs or must hold."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import compress
from operator import ne

from deduce.plugin import Deduction, HasDigit, NumberedWays, bits, union

from .branch import Branch, BranchPoint
from .case_words import ByClue, say_hidden_pair, say_naked_pair, say_pointing

#: A digit with more places than this in a house is not asked where it points.
_MOST_PLACES = 4
_MOST_WAYS = 5000


class _Clue:
    def __init__(self, numbered: NumberedWays) -> None:
        self.numbered, self.support, self.relation = numbered, numbered.ways.support, numbered.ways.relation
        digits = (self.support & mask for mask in numbered.board.digit_masks)
        self._lacking = [(some, numbered.everything ^ numbered.using(some)) for some in digits if some]
        self._struck: dict[int, int] = {}

    def pointing(self, live: int) -> int:
        """What sees all the places of a digit that the clue needs."""
        here, numbered = live & self.support, self.numbered
        if here not in self._struck:
            alive = numbered.everything ^ numbered.using(~here)
            needed = [some & here for some, lacking in self._lacking if alive and not lacking & alive]
            self._struck[here] = union(map(numbered.board.struck_by_all, needed)) & ~self.relation.scope
        return self._struck[here]

    def without(self, live: int, places: int) -> int:
        """The clue's candidates that are used only by ways with none of these places."""
        numbered = self.numbered
        return self.support & ~numbered.used_by(numbered.using(places) & ~numbered.using(~live))


class Further:
    def __init__(self, point: BranchPoint) -> None:
        self._point, self._board = point, point.board
        few = (ways for ways in point.state.clues() if ways.count <= _MOST_WAYS and ways.relation in point.ways)
        self._clues = [_Clue(numbered) for numbered in map(point.state.numbered, few) if not numbered.leaves_unread]
        #: By a digit's places, what sees them all, and the clues that have them all.
        self._places: dict[int, tuple[int, list[_Clue]]] = {}

    def follow(self, branch: Branch) -> Branch:
        """Take waves, and between them every such step that is open, until the branch breaks or nothing is left."""
        board, state = self._board, self._point.state
        live, fields = state.candidates, state.fields()
        while not branch.settle().broken and branch.live != live:
            fresh, live = live ^ branch.live, branch.live
            unmet = branch.unmet - (branch.unmet >> board.width - 1)
            before, fields = fields, board.fields.unpack((branch.tally & unmet).to_bytes(board.fields.size, "little"))
            self._point.work += 10 * len(fields)
            for number in compress(range(len(fields)), map(ne, before, fields)):
                if 1 < fields[number].bit_count() <= _MOST_PLACES:
                    for step in self._by_clause(number, fields, live):
                        # A pair that another step has just broken up would not read as one.
                        whole = not step.cites[1:] or not union(c.scope for c in step.cites) & live & ~branch.live
                        if step.removed & branch.live and whole and not branch.broken:
                            branch.take(step, live)
            for clue in self._clues:
                if clue.support & fresh and (lost := clue.pointing(live) & live) & branch.live and not branch.broken:
                    branch.take(ByClue(clue.relation, points=True).step(lost), live)
        return branch

    def _by_clause(self, number: int, fields: tuple[int, ...], live: int) -> Iterator[Deduction]:
        board, field, clause = self._board, fields[number], self._board.clauses[number]
        size, is_pair = board.size, field.bit_count() == 2
        if not isinstance(clause, HasDigit):
            for other in bits(board.peers[number]) if is_pair and fields[: size**2].count(field) > 1 else ():
                if fields[other] == field:
                    seen = (board.strikes[number * size + i] & board.strikes[other * size + i] for i in bits(field))
                    cells = sorted((number, other))
                    cites = [board.has_value[cell] for cell in cells]
                    yield Deduction(0, partial(say_naked_pair, cells), cites, union(seen) & live)
            return
        if (places := clause.mask & live) not in self._places:
            holding = [clue for clue in self._clues if clue.relation.rule and not places & ~clue.support]
            self._places[places] = board.struck_by_all(places), holding
        seeing, holding = self._places[places]
        if seeing & live:
            yield Deduction(0, partial(say_pointing, clause), (clause,), seeing & live)
        for clue in holding:
            if lost := clue.without(live, places) & live:
                yield ByClue(clue.relation, holds=clause).step(lost)
        first = number - clause.digit + 1
        if is_pair and (alike := fields[first : first + size]).count(field) == 2:
            pair = [first + index for index, its in enumerate(alike) if its == field]
            both = [board.clauses[each] for each in pair]
            lost = board.model.scope(board.model.variables_in(places)) & ~both[0].mask & ~both[1].mask
            yield Deduction(0, partial(say_hidden_pair, clause, both[0].mask | both[1].mask), both, lost & live)
