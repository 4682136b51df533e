"""Hit points."""

from collections.abc import Iterator
from itertools import combinations

from deduce.plugin import (
    Name,
    Proposal,
    Shape,
    Sketch,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
    bits,
    braces,
    capital,
    listed,
)

from .edge import CELLS, LEGEND, VIEW, EdgeClue, from_edge, random_view
from .scores import ScoreClue, Tally

HIT_POINTS = Technique(
    "hit-points", 2.2, "A digit scores only in the cell that it counts to. Few sets of such digits make the clue."
)
_MOST_LISTED = 8
_HITS = f"""((equal | same as | show) [to] [own] (distance | position | index) [{CELLS}] [away] | own digit away
    | (distance | position) {VIEW} (equal [to] | same as) [own] digit
    | (correct | own | right | matching | corresponding) [numbered] {CELLS} | correctly (placed | positioned)
    | n {VIEW} (nth {CELLS} | n {CELLS} away))"""


class HitPoints(ScoreClue, EdgeClue):
    """Seen from `side`, the digits of the `line` that equal their position in it add up to `sum`."""

    type = "hit-points"
    sentence = "A hit points clue adds up the digits that equal their distance from it."
    technique = HIT_POINTS
    measure = "the sum of the digits that equal their distance from it"
    wordings = (
        Wording(
            "outside pointer",
            says=f"[clue] ($gives_sum | sum) [only] {VIEW} {_HITS} {VIEW} | {VIEW} {_HITS} {VIEW} $sum_to $clue",
            names="hit point | hitpoint",
            also=LEGEND,
            tables=from_edge("sum"),
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.run, self.total, self.most = self.cells, spec.total("sum"), self.grid.house_total

    @property
    def name(self) -> str:
        return Name("hit points clue", place=f"{self.total} {self.place}")

    def after(self, tally: Tally, index: int, digit: int) -> Tally:
        return 0, tally[1] + digit * (digit == index + 1)

    def say(self, w: Words, ways: Ways) -> str | None:
        """By the sets of hits that make the clue, if those alone give the result."""
        homes = dict(enumerate(self.cells, 1))
        sure = [digit for digit, cell in homes.items() if w.values(cell) == [digit]]
        free = [digit for digit, cell in homes.items() if digit in w.values(cell) and digit not in sure]
        if isinstance(self.total, str):
            return super().say(w, ways)
        left = self.total - sum(sure)
        sets = [hits for count in range(len(free) + 1) for hits in combinations(free, count) if sum(hits) == left]
        lost = [(self.cells.index(w.model.variable_of[c]) + 1, w.model.value_of[c]) for c in bits(w.lost)]
        # A hit fills its cell, and keeps its digit from the other cells.
        barred = (
            at not in hits if at == digit else {at, digit} & {*hits, *sure} for at, digit in lost for hits in sets
        )
        if len(sets) > _MOST_LISTED or not all(barred) or (sets and not ways.support):
            return super().say(w, ways)
        scored = f"has {sum(sure)} from {w.names(homes[digit] for digit in sure)}, and " if sure else ""
        opening = f"{capital(self.name)} {scored}"
        if left < 0:
            return f"{opening}that is too much."
        if not left:
            return f"{opening}can take no {'more' if sure else 'hit'}: {w.result()}."
        opening += f"needs {left}" + " more" * bool(sure)
        if len(free) + len(sure) < len(homes):
            opening += f" from hits among {braces(free)}"
        if not sets:
            return f"{opening}, which cannot be made."
        return f"{opening}. That is {listed(map(braces, sets), 'or')}, so {w.result()}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        return {**keys, "sum": sketch.total(sum(digit for at, digit in enumerate(digits, 1) if digit == at))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"♥{self.total}")
