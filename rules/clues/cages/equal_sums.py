"""Groups of cells that all have the same total."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.plugin import (
    Fact,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Sight,
    Sketch,
    Spec,
    Sum,
    Technique,
    equal,
    listed,
)

from ._equal_prose import WORDINGS
from ._totals import Cells, Totals, given_total

EQUAL_SUMS = Technique(
    "equal-sums", 1.3, "The groups all have one total, so what any of them can make limits all the others."
)
#: The most cells of two groups that are weighed directly against each other.
_MOST_COMPARED = 8


class EqualSums(Totals):
    """The `groups` of cells all add up to the same total."""

    type = "equal-sums"
    is_mutual = takes_values = True
    wordings = WORDINGS

    def read(self, spec: Spec) -> None:
        self.read_groups(spec, names=False)
        self._label = " ".join(spec.text("label", "").split())
        self._are_twins = [*map(len, self.parts)] == [1, 1]
        self._unknown = f"the total shared by {'+'.join(map(self.grid.name, sorted(self.parts[0])))}"
        self._total = f"the {self._label or 'common'} total"
        self.sentence = f"The {f'{self._label} {self.noun}'.strip()}s all have the same total."

    def join(self, rules: Sequence[Rule]) -> None:
        """Beside another rule like it, it has to say which groups it means."""
        if any(rule is not self and isinstance(rule, EqualSums) and rule._label == self._label for rule in rules):
            names = [self.called(part) for part in self.parts]
            self._total = f"the {names[0].place} total"
            places = listed(name.place for name in names)
            self.sentence = f"The {self.noun}s {names[0].link} {places} all make {self._total}."

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """Its `join` changes only words, so the groups in sight still count."""
        return super().glimpse(sight)

    @property
    def name(self) -> str:
        return Name("equal sums", "at", self.grid.name(self.cells[0]), label=self._label)

    def holds(self, digits: Filled) -> bool:
        return len(set(self.totals(digits))) == 1

    def facts(self, model: Model) -> Iterator[Fact]:
        one, other, *rest = parts = self.parts
        if self._are_twins:
            yield equal(self.grid, one[0], other[0], self.name, "equal sums", EQUAL_SUMS)
            return
        if not rest and len(one + other) <= _MOST_COMPARED:
            yield Sum([*one, *((cell, -1) for cell in other)], 0, technique=EQUAL_SUMS, extra=0.2)
        yield from (self.tie(part, self._variable(model), self._label) for part in parts)

    def common(self, model: Model, cells: Cells) -> int | None:
        return self._variable(model) if set(cells) in map(set, self.parts) and not self._are_twins else None

    def _variable(self, model: Model) -> int:
        if self._unknown in model.numbers:
            return model.numbers[self._unknown]
        reaches = [self.reach(model, part) for part in self.parts]
        values = [total for total in reaches[0] if all(total in reach for reach in reaches)] or reaches[0]
        given = [total for part in self.parts if isinstance(total := given_total(model, part), int)]
        return model.unknown(self._unknown, given[:1] or values, spoken=self._total)

    def value_facts(self, model: Model) -> Iterable[Fact]:
        return model.equal_values(self.parts, self._unknown, self._total)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"groups": cls.alike_areas(sketch, sum)}
