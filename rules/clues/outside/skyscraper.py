"""Skyscraper clues."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Any

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Said,
    Shape,
    Sketch,
    Spec,
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    bits,
    by_trouble,
    capital,
    counted,
    listed,
    union,
)

from .edge import EdgeClue, from_edge, random_view
from .skyline import HEIGHTS, HOW_MANY, from_view

SKYLINE = Technique(
    "skyline",
    1.5,
    "A skyscraper clue counts the digits that are taller than all before them. A tall digit near the clue "
    "hides too many, and a short one may show too many.",
)
_MOST_VIEWS, _MOST_WAYS = 4, 3000


def _tables(figure: Figure, said: Said) -> list[Keys]:
    """A clue along a diagonal, or one whose count is to be found, is a `skyline`."""
    tables = list(from_edge("count")(figure, said))
    return tables if tables and isinstance(tables[0]["count"], int) else list(from_view(figure, said))


class Skyscraper(EdgeClue):
    """Seen from `side`, exactly `count` digits of the `line` are greater than all before them."""

    type = "skyscraper"
    sentence = "A skyscraper clue counts the digits, seen from its side, that are greater than all before them."
    wordings = (Wording("outside pointer", HOW_MANY, names="skyscraper", also=HEIGHTS, tables=_tables),)

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.count = spec.number("count", None, 1, self.grid.size)

    @property
    def name(self) -> str:
        return Name("skyscraper clue", place=f"{self.count} {self.place}")

    def holds(self, digits: Filled) -> bool:
        return len(set(accumulate(digits.at(self.cells), max))) == self.count

    def facts(self, model: Model) -> Iterator[Fact]:
        reason = f"exactly {self.count} of its digits can be seen"
        if self.count > 1:
            yield Automaton(
                self.cells[: self.count - 1],
                0,
                lambda state, index, digit: state if digit <= self._tallest(index) else None,
                reason=reason,
                tag="heights",
                technique=SKYLINE,
                say=self._say_heights,
                difficulty=1.5,
                apart=False,
                alone=True,
            )
        cells = self.cells if self.count > 1 else self.cells[:1]
        yield Automaton(cells, (0, 0), self._step, lambda state: False, reason=reason, technique=SKYLINE, say=self._say)

    def _tallest(self, index: int) -> int:
        """The most that a cell can hold, if all before it are seen and enough taller digits are to follow."""
        return self.grid.size - self.count + 1 + index

    def _step(self, state: tuple[int, int], index: int, digit: int) -> Any:
        """The state is the tallest digit so far, and how many have been seen."""
        tallest, seen = (digit, state[1] + 1) if digit > state[0] else state
        if tallest == self.grid.size:
            return Automaton.DONE if seen == self.count else None
        # The digits so far are different, so the tallest is at least their number.
        return (tallest, seen) if seen < self.count <= seen + self.grid.size - tallest and tallest > index else None

    def _say_heights(self, w: Words, ways: Ways) -> str | None:
        if not ways.support:
            return None
        cut = [(index, cell) for index, cell in enumerate(self.cells) if w.lost & w.model.masks[cell]]
        limits = listed(f"{w.name(cell)} is at most {self._tallest(index)}" for index, cell in cut)
        placed = f": {w.concluding(0, w.placed).result()}" if w.placed else ""
        return f"{capital(self.name)} needs room for {counted(self.count, 'rising digit')}, so {limits}{placed}."

    def _say(self, w: Words, ways: Ways) -> str | None:
        size = self.grid.size
        if self.count == 1:
            return (
                f"{capital(self.name)} sees only the {size}, so it comes first: {w.result()}." if ways.support else None
            )
        enough, few_enough = (
            w.ways(self._showing(w, counts)) for counts in (range(self.count, size + 1), range(self.count + 1))
        )
        if not enough or not few_enough:
            return None
        places = [cell for cell in self.cells if size in w.values(cell)]
        opening = f"{capital(self.name)} must see {counted(self.count, 'digit')}"
        opening += f", ending with the {size} in {w.names(places, 'or')}" if 0 < len(places) < 4 else ""
        if not ways.support:
            shown = "fewer" if not enough.support else "more" if not few_enough.support else "more or fewer"
            return f"{opening}, but {shown} will show."
        stages = Stages(w)
        if self.count == 2:
            self._tell_hidden(stages)
        if not stages.done and len(views := self._views(w, ways)) <= _MOST_VIEWS:
            self._tell_views(stages, views)
        troubles = [(1 << c, self._fault(c, enough.support, few_enough.support)) for c in bits(stages.now.lost)]
        stages.add(*by_trouble(w, troubles))
        return f"{opening}. {capital(str(stages))}."

    def _tell_hidden(self, stages: Stages) -> None:
        """With a clue of 2, the first digit hides all that stand before the tallest."""
        w, size, first = stages.now, self.grid.size, self.cells[0]
        before = list(takewhile(lambda cell: size not in w.values(cell), self.cells[1:]))
        # A cell that may be the tallest is hidden too, if it is not.
        hidden = self.cells[1 : len(before) + 2]
        top = max(digit for digit in w.values(first) if digit < size)
        tall = union(w.model.only(cell, range(top, size)) for cell in hidden)
        stages.add(f"{w.name(first)} hides all before the {size}, and is at most {top}", tall)
        for count in range(1, len(before) + 1):
            for crowd in (sorted(before, key=lambda cell: -w.values(cell)[0])[:count], before[:count]):
                digits = stages.now.digits_in(crowd)
                need = max([*digits[count - 1 : count], *(w.values(cell)[0] for cell in crowd)])
                short = w.model.only(first, range(1, need + 1))
                if not stages.now.lost & w.model.masks[first] & ~short:
                    reach = f"one of {w.names(crowd)} is" if count > 1 else f"{w.name(crowd[0])} is"
                    hides = f"{w.name(first)} hides all before the {size}, and " * (not stages)
                    stages.add(f"{hides}{reach} at least {need}", short)

    def _views(self, w: Words, ways: Ways) -> list[tuple[int, ...]]:
        """The different skylines that the ways show, each as the candidates that are seen; none if too many."""
        if ways.count > _MOST_WAYS:
            return []
        views = set()
        for way in ways.fillings:
            row = [way & w.model.masks[cell] for cell in self.cells]
            heights = [w.model.value_of[mask.bit_length() - 1] for mask in row if mask]
            views.add(tuple(row[at] for at, height in enumerate(heights) if height == max(heights[: at + 1])))
        return sorted(views)

    def _tell_views(self, stages: Stages, views: Sequence[Sequence[int]]) -> None:
        """List the skylines, for the digits that each of them replaces, repeats or would show."""
        w = stages.now
        model, barred, rows = w.model, -1, []
        for view in views:
            seen = {model.variable_of[c]: model.value_of[c] for c in bits(union(view))}
            heights = accumulate((seen.get(cell, 0) for cell in self.cells), max)
            taller = union(
                model.only(cell, range(height + 1, self.grid.size + 1))
                for cell, height in zip(self.cells, heights, strict=True)
            )
            barred &= taller | w.board.struck_by(union(view))
            row = [str(seen.get(cell, "·")) for cell in self.cells]
            rows.append(" ".join(row).rstrip("· "))
        if views:
            key = "with a dot for a hidden digit, " * bool(barred & w.lost and "·" in "".join(rows))
            stages.add(f"{key}it can only see {', or '.join(rows)}", barred)

    def _fault(self, candidate: int, enough: int, few_enough: int) -> str:
        """What a lost candidate would do to the count."""
        if not enough >> candidate & 1:
            return f"leave room for fewer than {self.count} to rise"
        if not few_enough >> candidate & 1:
            return f"let more than {self.count} show"
        return f"show too many or too few, never {self.count}"

    def _showing(self, w: Words, counts: range) -> Automaton:
        """The line, if any of these counts would do."""
        size = self.grid.size

        def step(state: tuple[int, int], index: int, digit: int) -> Any:
            tallest, seen = (digit, state[1] + 1) if digit > state[0] else state
            return (tallest, seen) if tallest < size else Automaton.DONE if seen in counts else None

        return w.model.adopt(Automaton(self.cells, (0, 0), step, lambda state: False))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        return {**keys, "count": len(set(accumulate(digits, max)))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"▲{self.count}")
