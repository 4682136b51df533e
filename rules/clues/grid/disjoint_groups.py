"""Disjoint groups."""

from collections.abc import Iterator

from deduce.plugin import Distinct, Fact, Filled, Model, Name, Proposal, Rule, Sketch, Spec, Wording

_BOXES = "[relative to] [2 | more than 1 | different | other | multiple | default | @dimensions]* boxes"
_PLACE = f"(same | corresponding) ([relative] (position | cell) {_BOXES} | box position) [eg @cell and @cell]"


class DisjointGroups(Rule):
    """Cells in the same position of their regions, counted in reading order, hold different digits."""

    type = "disjoint-groups"
    wordings = (
        Wording(
            "",
            says=[
                f"[2] [share | occupy] {_PLACE} ($not_same | $all_digits) [[than] {_BOXES}]",
                f"(same digits not | no digit | digit not) [twice | repeat | occupy] {_PLACE}",
                f"{_PLACE} disjoint group $no_repeats",
                f"no [2] digits [share | occupy] {_PLACE} same",
                f"each! digit [$once] [occupy] (every! | each!) [possible] position {_BOXES} [$once]",
            ],
            names="disjoint [groups | sets] <_noun>",
            also="(eg | for example) [top] (left | right | middle) [corner] boxes different",
        ),
    )

    def read(self, spec: Spec) -> None:
        regions = self.grid.regions().values()
        if not regions:
            spec.fail(None, "this rule compares regions, and the grid has none. Give `regions`, or remove the rule.")
        groups = ([cells[place] for cells in regions if place < len(cells)] for place in range(self.grid.size))
        self.groups = [sorted(group) for group in groups if len(group) > 1]
        kind = "boxes" if self.grid.has_boxes else "regions"
        self.sentence = f"Cells in the same position of their {kind} form a disjoint group, in which no digit repeats."

    @property
    def name(self) -> str:
        return Name("disjoint groups")

    def holds(self, digits: Filled) -> bool:
        return all(len(set(digits.at(group))) == len(group) for group in self.groups)

    def facts(self, model: Model) -> Iterator[Fact]:
        for group in self.groups:
            yield Distinct(group, Name("disjoint group", "of", self.grid.name(group[0])))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {}
