"""Words for a sandwich: where its crusts can go, and what can lie between them."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations

from deduce.plugin import (
    Stages,
    Ways,
    Words,
    bits,
    braces,
    by_trouble,
    can_differ,
    capital,
    homes,
    listed,
    parted,
    union,
)

_MOST_PLACES, _MOST_SETS = 4, 4
Crusts = tuple[int, int]


@cache
def fillings(size: int, total: int) -> list[tuple[int, ...]]:
    """The sets of digits that make a total without the lowest and the highest."""
    inner = range(2, size)
    return [digits for count in range(size - 1) for digits in combinations(inner, count) if sum(digits) == total]


def widths(size: int, total: int) -> list[int]:
    """How many cells can lie between the crusts."""
    return [n for n in range(size - 1) if sum(range(2, 2 + n)) <= total <= sum(range(size - n, size))]


class SandwichWords:
    """One step on a line whose sandwich makes one of `totals`."""

    def __init__(self, w: Words, name: str, cells: Sequence[int], totals: Collection[int]) -> None:
        self.w, self.name, self.cells, self.totals = w, capital(name), cells, totals
        self.size = len(cells)
        self.widths = sorted({width for total in totals for width in widths(self.size, total)})
        self.crusts = w.board.digit_masks[1] | w.board.digit_masks[-1]
        low, high = ([at for at, cell in enumerate(cells) if digit in w.values(cell)] for digit in (1, self.size))
        #: The pairs of positions at which the two crusts are candidates, the right distance apart.
        self.places = sorted({(min(a, b), max(a, b)) for a in low for b in high if abs(a - b) - 1 in self.widths})

    def _pair(self, place: Crusts) -> str:
        return self.w.names(self.cells[at] for at in place)

    def _width(self) -> str:
        if self.widths == [0]:
            return f"{self.name} has its crusts side by side"
        many = listed(self.widths, "or") if len(self.widths) < 3 else f"{self.widths[0]} to {self.widths[-1]}"
        cells = f"{many} cell{'s' * (self.widths != [1])}"
        if self.w.first_time("sandwich width"):
            return f"{self.name} has {cells} between its crusts"
        return f"{self.name} takes {cells}"

    def by_distance(self, ways: Ways) -> str:
        """A step by the distance between the crusts alone."""
        w = self.w
        if not self.widths:
            return f"{self.name} cannot be made from the digits {braces(range(2, self.size))}."
        spots = {digit: [cell for cell in self.cells if digit in w.values(cell)] for digit in (1, self.size)}
        digit = min(spots, key=lambda crust: len(spots[crust]))
        known = f"with the {digit} in {w.names(spots[digit], 'or')}, " if 0 < len(spots[digit]) < 3 else ""
        if not ways.support:
            return f"{self._width()}. {capital(f'{known}no two places for them are that far apart')}."
        stages, other = Stages(w), self.size + 1 - digit
        if known:
            left = w.board.digit_masks[other] & ways.support
            cells = w.model.variables_in(left)
            settled = w.model.masks[cells[0]] if len(cells) == 1 else 0
            stages.add(f"{known}only {w.names(cells, 'or')} can hold the {other}", w.board.digit_masks[other] | settled)
        if stages.now.lost & ~self.crusts:
            stages.add(f"the crusts can only be at {self._pairs(self.places)}")
        if len(w.model.variables_in(stages.now.lost)) <= 2:
            stages.add(*by_trouble(w, ((1 << c, why) for c in bits(stages.now.lost) if (why := self._partnerless(c)))))
        stages.add("a crust needs the other at that distance")
        return f"{self._width()}. {capital(str(stages))}."

    def _partnerless(self, candidate: int) -> str:
        """Why a crust has no other at the right distance, to follow "would"; "" if it has many places to try."""
        w = self.w
        at, other = self.cells.index(w.model.variable_of[candidate]), self.size + 1 - w.model.value_of[candidate]
        wanted = [cell for spot, cell in enumerate(self.cells) if abs(spot - at) - 1 in self.widths]
        if not wanted:
            return "put the other crust off the grid"
        if len(wanted) > 2:
            return ""
        both = (w.lost & w.model.masks[self.cells[at]] & self.crusts).bit_count() == 2
        return f"need the {'other crust' if both else other} in {w.names(wanted, 'or')}, where it cannot go"

    def _pairs(self, places: Sequence[Crusts]) -> str:
        return ", or ".join(map(self._pair, places))

    def _split(self, place: Crusts) -> tuple[Sequence[int], Sequence[int]]:
        """The cells between the crusts, and those outside."""
        first, last = place
        return self.cells[first + 1 : last], [*self.cells[:first], *self.cells[last + 1 :]]

    def _rest(self, digits: Collection[int]) -> list[int]:
        return [digit for digit in range(2, self.size) if digit not in digits]

    def _take(self, cells: Sequence[int], digits: Collection[int]) -> bool:
        return can_differ([set(self.w.values(cell)).intersection(digits) for cell in cells])

    def _sets(self, place: Crusts, whole: bool) -> list[tuple[int, ...]]:
        """The fillings that the cells between can take; if `whole`, leaving digits that those outside can."""
        inside, outside = self._split(place)
        sets = (digits for total in self.totals for digits in fillings(self.size, total) if len(digits) == len(inside))
        return [s for s in sets if self._take(inside, s) and (not whole or self._take(outside, self._rest(s)))]

    def _support(self, place: Crusts, sets: Sequence[Sequence[int]]) -> int:
        """The candidates that these fillings allow at a glance."""
        model, (inside, outside) = self.w.model, self._split(place)
        within, beyond = {d for s in sets for d in s}, {d for s in sets for d in self._rest(s)}
        first, last = (self.cells[at] for at in place)
        ends = (model.only(first, [a]) | model.only(last, [b]) for a, b in ((1, self.size), (self.size, 1)))
        crusts = union(both for both in ends if both & self.w.candidates == both)
        cells = [*(model.only(cell, within) for cell in inside), *(model.only(cell, beyond) for cell in outside)]
        return crusts | union(cells) if sets else 0

    def by_filling(self, ways: Ways) -> str:
        """A step by the digits that can lie between the crusts, and outside them."""
        w = self.w
        if not self.places:
            return self.by_distance(ways)
        lost = w.lost if ways.support else w.candidates & w.model.scope(self.cells)
        for whole in (False, True):
            sets = {place: self._sets(place, whole) for place in self.places}
            unexplained = lost & union(self._support(place, some) for place, some in sets.items())
            if not unexplained:
                break
        alive = [place for place in self.places if sets[place]]
        if not lost & ~self.crusts or not alive:
            # Only the places that would need a lost crust matter.
            cut = [p for p in self.places if not sets[p] and lost & w.model.scope(self.cells[at] for at in p)]
            if not unexplained and cut:
                return f"{self._width()}. {capital(self._dead(cut))}{f', so {w.result()}' * bool(ways.support)}."
        if len(alive) > _MOST_PLACES and ways.support and not lost & self.crusts:
            troubles = [(1 << candidate, self._sideless(candidate)) for candidate in bits(lost)]
            if all(why for _, why in troubles):
                return parted(f"{self._width()}. {capital(str(Stages(w, [by_trouble(w, troubles, 'can be ')])))}.")
        if not 0 < len(alive) <= _MOST_PLACES or not ways.support:
            given = f"with {w.supposing(lost)}, " if ways.support else ""
            reason = f"{given}no crusts that far apart leave digits that fit both between them and outside"
            return f"{self._width()}. {capital(reason)}{f', so {w.result()}' * bool(ways.support)}."
        dead = [place for place in self.places if not sets[place]]
        options, digits = zip(*(self._option(place, sets[place], whole) for place in alive), strict=True)
        settled = self._settled(set().union(*digits), unexplained)
        opening = f"{self._width()}. {capital(self._dead(dead))}. That leaves" if dead else f"{self.name} has"
        stages = Stages(w, [(f"{opening} {'; or '.join(options)}{settled}", ~unexplained)])
        confined = []
        if len(alive) == 1:
            # Digits that are surely between the crusts, or surely outside, need cells there.
            fits = sets[alive[0]]
            inside, outside = self._split(alive[0])
            for cells, some in ((inside, list(map(set, fits))), (outside, [set(self._rest(s)) for s in fits])):
                confined += homes(stages.now, cells, sorted(set.intersection(*some)))
        told = "" if stages else f"{opening} {'; or '.join(options)}. "
        stages.extend(confined)
        stages.add(f"{w.supposing(stages.now.lost)} would leave the other cells no way to take the rest")
        return f"{told}{capital(str(stages))}."

    def _sideless(self, candidate: int) -> str:
        """Why a digit in a cell is neither between the crusts nor outside them; "" if that takes many fillings."""
        model = self.w.model
        at, digit = self.cells.index(model.variable_of[candidate]), model.value_of[candidate]
        every = [digits for total in self.totals for digits in fillings(self.size, total)]
        having, lacking = ([digits for digits in every if (digit in digits) == has] for has in (True, False))
        around = [(a, b) for a, b in self.places if a < at < b and b - a - 1 in map(len, having)]
        if len(lacking) > _MOST_SETS or (around and max(len(having), len(around)) > _MOST_SETS):
            return ""
        inside = "no crusts can surround it" if having else "no filling has it"
        if around:
            inside = f"crusts at {self._pairs(around)} would not fit {listed(map(braces, having), 'or')} with it there"
        outside = f"{listed(map(braces, lacking), 'or')} would fit nowhere" if lacking else "every filling has it"
        return f"neither between ({inside}) nor outside ({outside})"

    def _settled(self, shown: set[int], unexplained: int) -> str:
        """The candidates of cells that are placed with a digit which the options do not show."""
        w, model = self.w, self.w.model
        hidden = [c for c in bits(w.placed & ~self.crusts) if model.value_of[c] not in shown]
        cells = [model.variable_of[c] for c in hidden if not model.masks[model.variable_of[c]] & unexplained]
        return f"; {listed(map(w.holding, cells))}" if cells else ""

    def _dead(self, places: Sequence[Crusts]) -> str:
        """Why the crusts are at none of these places."""
        amounts = listed(sorted(self.totals), "or") if len(self.totals) < 4 else "the sum"
        short = [place for place in places if not self._sets(place, False)]
        crowded = [place for place in places if place not in short]
        reasons = [f"crusts at {self._pairs(short)} cannot have {amounts} between them"] * bool(short)
        rest = listed(sorted(sum(range(2, self.size)) - total for total in self.totals), "or")
        rest = f"the other {rest}" if len(self.totals) == 1 else "the rest"
        reasons += [f"crusts at {self._pairs(crowded)} cannot have {rest} outside them"] * bool(crowded)
        return "; ".join(reasons)

    def _option(self, place: Crusts, sets: Sequence[Sequence[int]], whole: bool) -> tuple[str, set[int]]:
        """What the crusts at one place leave, and the digits that this shows."""
        inside, outside = self._split(place)
        between = {digit for digits in sets for digit in digits}
        crusts = f"crusts at {self._pair(place)}"
        if not inside:
            return crusts, set()
        if len(sets) > _MOST_SETS:
            return f"{crusts}, with digits from {braces(between)} between", between
        if outside and (len(outside) < len(inside) or (whole and sets != self._sets(place, False))):
            rests = listed((braces(self._rest(digits)) for digits in sets), "or")
            made = f"the other {sum(self._rest(sets[0]))} as " if len(self.totals) == 1 and len(outside) > 1 else ""
            return f"{crusts}, with {made}{rests} outside", {d for digits in sets for d in self._rest(digits)}
        return f"{crusts}, with {listed(map(braces, sets), 'or')} between", between
