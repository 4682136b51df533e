"""A rule of the setter's own, in one line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NoReturn

from deduce.plugin import Fact, Filled, Grid, Model, Name, Proposal, PuzzleError, Rule, Shape, Sketch, Spec, Technique

if TYPE_CHECKING:
    from ._language import Refusal
    from ._study import Allowance

FORMULA = Technique("formula", 1.3, "A digit goes if no way of meeting the setter's rule uses it.", "Setter's rule")
_INK = "#7a3fb0"
#: By picture, what steps call the clue.
_NOUNS = {"cage": "cage", "line": "line", "arrow": "arrow", "dot": "dot", "shade": "shaded clue", "none": "formula"}


def _copies(grid: Grid, cells: Sequence[int], turned: bool) -> list[tuple[int, ...]]:
    """A pattern of cells wherever it fits; if `turned`, also rotated and reflected."""
    (top, left), signs = grid.position(cells[0]), (1, -1) if turned else (1,)
    moves = [(row - top, column - left) for row, column in map(grid.position, cells)]
    shapes = [[(r * down, c * right)[::swap] for r, c in moves] for swap in signs for down in signs for right in signs]
    laid = ([grid.move(cell, *move) for move in shape] for shape in shapes for cell in grid.cells)
    return list(dict.fromkeys(tuple(c for c in copy if c is not None) for copy in laid if None not in copy))


class Formula(Rule):
    """The digits `d` of the `cells` satisfy the expression in `holds`, which `sentence` puts into words."""

    type = "formula"
    _allowance: "Allowance | None" = None
    #: What tells it from another formula of the same name.
    _which = ""

    def read(self, spec: Spec) -> None:
        self._fail = spec.fail
        self._pattern = spec.cells("cells", most=self.grid.size**2 + 1, repeats=True)
        self._text = " ".join(spec.text("holds").strip().splitlines()).replace("\t", " ")
        sentence = " ".join(spec.text("sentence", "").split())
        self._repeat = spec.choice("repeat", ("shifted", "turned")) if spec.has("repeat") else ""
        self._picture = spec.choice("draw", _NOUNS, "none" if self._repeat else "cage")
        self._label = " ".join(spec.text("label", "").split())
        others = f" or any {self._repeat} copy" * bool(self._repeat)
        self.sentence = sentence or f"With d as the digits of {spec.table['cells']}{others}, {self._text}."
        self.cells = () if self._repeat else tuple(dict.fromkeys(self._pattern))
        if not self._text:
            spec.fail("holds", 'it is empty. Write an expression, such as "sum(d) == 10".')
        for key, text, most in (("sentence", sentence, 1000), ("label", self._label, 20)):
            if len(text) > most:
                spec.fail(key, f"it is too long for steps to quote. Keep to {most:,} characters.")
        if self._repeat and self._picture != "none":
            spec.fail("draw", "a repeated formula holds everywhere, so it is not drawn. Remove this key.")
        if self._picture in ("line", "arrow") and len(self.cells) < 2:
            spec.fail("draw", f'one cell makes no {self._picture}. Choose "cage", "dot" or "shade".')

    def join(self, rules: Sequence[Rule]) -> None:
        """The formula is studied here, since all of a puzzle's formulas share one allowance of work."""
        from ._language import Refusal
        from ._study import Allowance

        allowance = self._allowance or Allowance()
        if not self._allowance:
            formulas = {number: rule for number, rule in enumerate(rules, 1) if isinstance(rule, Formula)}
            uses = Counter(rule.name for rule in formulas.values() if rule.cells)
            for number, rule in formulas.items():
                rule._allowance, rule._which = allowance, f"(rule {number})" * (uses[rule.name] > 1)
        pattern, order = self._pattern, list(dict.fromkeys(self._pattern))
        try:
            self._study = allowance.study(self._text, tuple(map(order.index, pattern)), self.grid.size)
            self._copies = _copies(self.grid, pattern, self._repeat == "turned") if self._repeat else [pattern]
            allowance.spend(len(order) * self.grid.size**2 * bool(self._repeat))
            allowance.spend(len(self._copies) * (len(order) + 5 * len(self._study.parts) + self._study.work // 4))
        except Refusal as refusal:
            raise PuzzleError(f"in 'holds' {refusal.message(self._text)}") from None

    @property
    def name(self) -> str:
        if not self.cells:
            return Name("rule", label=self._label or "repeated")
        return Name(_NOUNS[self._picture], "at", self.grid.name(self.cells[0]), label=self._label, more=self._which)

    def holds(self, digits: Filled) -> bool:
        from ._language import Refusal

        try:
            return all(self._study.allows(digits.at(cells)) for cells in self._copies)
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: "Refusal") -> NoReturn:
        self._fail("holds", refusal.message(self._text))

    def facts(self, model: Model) -> Iterator[Fact]:
        from ._facts import facts
        from ._language import Refusal
        from ._words import Voice

        try:
            yield from facts(model, self._study, self._copies, Voice(self, FORMULA, self._label), self._refuse)
        except Refusal as refusal:
            self._refuse(refusal)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        from ._proposals import proposal

        return proposal(sketch)

    def draw(self) -> Iterator[Shape]:
        ink = self.table.get("colour", _INK)
        if self._picture == "dot":
            yield Shape(
                "circle", self.cells, self._label, colour=ink, fill="white", size=0.3 if self.cells[1:] else 0.8
            )
        elif self._picture == "shade":
            yield Shape("shade", self.cells, fill="#d9c7ee")
        elif self._picture == "cage":
            yield Shape("cage", self.cells, self._label, colour=ink)
        elif self._picture != "none":
            path = tuple(cell for cell, _ in groupby(self._pattern))
            yield Shape("line" if self._picture == "line" else "arrow", path, colour=ink)
            if self._picture == "arrow":
                yield Shape("circle", path[:1], colour=ink, fill="white", size=0.8)
