"""Groups of cells that all have the same total."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.plugin import (
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Said,
    Sketch,
    Spec,
    Sum,
    Technique,
    Wording,
    equal,
    listed,
)

from ._prose import (
    ALIKE,
    CUT,
    CUTTER,
    DIFFERENT,
    MAKES,
    PICTURES,
    REPEATS,
    REST,
    RIVALS,
    SAME,
    SUMMED,
    TOTAL,
    alike,
    all_groups,
    as_drawn,
    segments,
    sorts,
    tints,
)
from ._totals import Totals, given_total

EQUAL_SUMS = Technique(
    "equal-sums", 1.3, "The groups all have one total, so what any of them can make limits all the others."
)
#: The most cells of two groups that are weighed directly against each other.
_MOST_COMPARED = 8


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Figures that all bear one letter share a total by its name."""
    fellows, picture = alike(figure, said), PICTURES[figure.kind]
    texts = {each.text for each in fellows}
    if not fellows or len(texts - {"", "?"}) > 1:
        return
    yield from as_drawn(figure, said)
    if texts & {"", "?"} and (groups := all_groups(fellows))[1:]:
        label = {"label": said.colour} if said.colour else {}
        yield {"groups": groups, "draw": picture, **label, "with": tints(fellows, said)}
    if "others_differ" in said.notes:
        firsts = all_groups([fellows[0] for fellows in sorts(said)])
        yield {"type": "related-totals", "groups": firsts, "relation": "different", "draw": picture}


def _by_segment(figure: Figure, said: Said) -> Iterator[Keys]:
    """Boxes that cut each line on its own make a region-sum line, which is another rule."""
    by, is_shared = said.notes.get("by"), "by" in said.notes or "shared" in said.notes
    lines = [line for line in said.figures if not by or line.colour == figure.colour] if is_shared else [figure]
    cut = [segments(line, said) for line in lines]
    groups = [piece for pieces, _ in cut for piece in pieces]
    if all(pieces for pieces, _ in cut) and groups[1:] and (is_shared or said.notes["cut"] != "box"):
        yield {"groups": groups, "draw": "segment", "with": [mark for _, marks in cut for mark in marks]}
        if said.notes.get("repeats") == 0:
            yield from ({"type": "extra-region", "cells": piece} for piece in groups if piece[1:])


_EVERYWHERE = "((all! | every!) segments (grid | puzzle) | (all! | every!) @mention | throughout [grid]) <shared>"
_MAY_DIFFER = f"[different] [colours] (may (different sum | {MAKES} different (digits | sums)) | {TOTAL} may different)"
_SORT = "(colours <by=colour> | boxes <by=box> | sizes <by=size> | shapes <by=shape>)"
_SORTS_DIFFER = f"""(different {_SORT} ({DIFFERENT} | [use] different digits)
    | no 2 {_SORT} [use | share] same (sum | digit)
    | {_SORT} (own | different) sum | (sum | digit) different {_SORT})"""
_VISITS = f"{CUTTER} [pass]"


class EqualSums(Totals):
    """The `groups` of cells all add up to the same total."""

    type = "equal-sums"
    is_mutual = takes_values = True
    wordings = (
        Wording(
            SUMMED,
            says=[
                f"{REST} [{ALIKE}] {SAME} [{ALIKE}]",
                f"{TOTAL} {ALIKE} same",
                f"in [@dimensions] box {SAME} <by=box>",
                f"{REST} {MAKES} [digit] @letter [where @letter] [$to_be_found and] same [sum | digit]",
                f"{REST} {MAKES} [digit] @letter [where @letter] $to_be_found [and same [sum | digit]]",
            ],
            also=[
                *REPEATS,
                "$legend",
                f"{_MAY_DIFFER} <by=colour>",
                f"{_SORTS_DIFFER} <others_differ>",
            ],
            tables=_tables,
            rivals=RIVALS,
        ),
        Wording(
            "line",
            says=[
                f"{CUT} [and | ';' | where] [segments] [{ALIKE}] {SAME} [segments] [{_EVERYWHERE}]",
                f"{TOTAL} {CUT} same [{_EVERYWHERE}]",
                f"[continuous] segments {ALIKE} {CUT} {SAME}",
                f"({SAME} & (in | for) {_VISITS}) [{_EVERYWHERE}]",
            ],
            also=[
                "$may_repeat [segment] | $no_repeats in [single] segment <repeats=0>",
                f"{_MAY_DIFFER} | [{TOTAL}] may (vary | different) [between | line to]",
                "[1] sum [digit] per colour <by=colour>",
                f"{TOTAL} same {_EVERYWHERE}",
            ],
            tables=_by_segment,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.read_groups(spec, names=False)
        self._label = " ".join(spec.text("label", "").split())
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

    @property
    def name(self) -> str:
        return Name("equal sums", "at", self.grid.name(self.cells[0]), label=self._label)

    def holds(self, digits: Filled) -> bool:
        return len(set(self.totals(digits))) == 1

    def facts(self, model: Model) -> Iterator[Fact]:
        one, other, *rest = parts = self.parts
        if not rest and len(one) == len(other) == 1:
            yield equal(self.grid, *one, *other, self.name, "equal sums", EQUAL_SUMS)
            return
        if not rest and len(one + other) <= _MOST_COMPARED:
            yield Sum([*one, *((cell, -1) for cell in other)], 0, technique=EQUAL_SUMS, extra=0.2)
        reaches = [self.reach(part) for part in parts]
        values = [total for total in reaches[0] if all(total in reach for reach in reaches)] or reaches[0]
        given = [total for part in parts if isinstance(total := given_total(model, part), int)]
        total = model.unknown(self._unknown, given[:1] or values, spoken=self._total)
        yield from (self.tie(part, total, self._label) for part in parts)

    def value_facts(self, model: Model) -> Iterable[Fact]:
        return model.equal_values(self.parts, self._unknown, self._total)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"groups": cls.alike_areas(sketch, sum)}
