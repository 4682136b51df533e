"""Two unknown sums a fixed distance apart."""

from collections.abc import Iterator, Sequence

from deduce.plugin import (
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    PuzzleError,
    Rule,
    Said,
    Sketch,
    Spec,
    Table,
    Technique,
    Ways,
    Wording,
    Words,
    listed,
)

from .sandwich import filling

DIFFERENCE = Technique(
    "unknown-difference", 1.6, "Each value of one unknown needs a value of the other at the right distance."
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """It is plain which clues are meant if just two letters stand for totals."""
    letters = {each.text for each in said.scene if each.kind in ("outside", "pointer", "cage") and each.text.isalpha()}
    if len(letters) == 2:
        yield {"between": sorted(letters), **said.notes}


class UnknownDifference(Rule):
    """The two unknowns named in `between` differ by `value`, in either order."""

    type = "unknown-difference"
    wordings = (Wording("", "@letter and @letter $differ_by #value", tables=_tables),)

    def read(self, spec: Spec) -> None:
        self.between = [spec.as_unknown("between", name) for name in spec.items("between")]
        if len(self.between) != 2 or self.between[0] == self.between[1]:
            spec.fail("between", 'it needs the names of two different unknowns, such as ["A", "B"].')
        self.value = spec.number("value")
        self.sentence = f"{listed(self.between)} differ by {self.value}."

    def join(self, rules: Sequence[Rule]) -> None:
        for name in self.between:
            if not any(name in rule.named_unknowns() for rule in rules):
                raise PuzzleError(f'no clue has the unknown {name!r}. Give one the key sum = "{name}".')

    # It joins the others only to check them, so under fog it is like any rule.
    glimpse = Rule.glimpse

    @property
    def name(self) -> str:
        return Name("difference", "of", listed(self.between))

    def holds(self, digits: Filled) -> bool:
        return abs(digits.value(self.between[0]) - digits.value(self.between[1])) == self.value

    def facts(self, model: Model) -> Iterator[Fact]:
        unknowns = [model.numbers[name] for name in self.between]
        reason = f"they differ by {self.value}"
        yield Table(unknowns, lambda a, b: abs(a - b) == self.value, reason=reason, technique=DIFFERENCE, say=self._say)

    def _say(self, w: Words, ways: Ways) -> str:
        unknowns = ways.relation.variables
        if not ways.support:
            return f"{listed(self.between)} differ by {self.value}, but {listed(map(w.holding, unknowns))}."
        causes = [one for one, other in (unknowns, unknowns[::-1]) if w.lost & w.model.masks[other]]
        return f"{self.sentence} As {listed(map(w.holding, causes))}, {w.result()}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        lines = [sketch.line(), sketch.line()]
        sums = [filling(sketch.at(cells)) for _, cells in lines]
        names = [f"{letter}{total}" for letter, total in zip("AB", sums, strict=True)]
        clues = [{"type": "sandwich", "line": line, "sum": name} for (line, _), name in zip(lines, names, strict=True)]
        return [{"between": names, "value": abs(sums[0] - sums[1])}, *clues]
