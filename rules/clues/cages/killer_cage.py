"""Killer cages."""

from collections.abc import Iterator, Mapping, Sequence

from deduce.plugin import (
    Distinct,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Said,
    Shape,
    Sight,
    Sketch,
    Spec,
    Sum,
    Technique,
    Ways,
    Wording,
    Words,
    braces,
    capital,
    counted,
    digit_sets,
    listed,
    with_total,
)

from ._open_cage import cage_glimpse
from ._total_words import say_total

COMBINATIONS = Technique(
    "cage-combinations",
    1.3,
    "Only a few sets of different digits make a cage's sum.",
)


_BLANK = "(without | no) (sum | clue)"
_ONCE = "$no_repeats | digit only once per"


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A number in the corner is a total only if the prose says so. Digits differ unless it says that they need not."""
    is_killer, repeats = "killer" in said.notes or not said.notes, said.notes.get("repeats")
    total, keys = said.notes.get("sum"), {"type": "sum" if repeats else "killer-cage", "cells": figure.cells}
    if repeats is None and any(len(each.cells) > said.grid.size for each in said.figures):
        return
    if total is not None and figure.text in ("", str(total)):
        yield keys | {"sum": total}
    elif (
        total is None
        and (is_killer or said.notes.keys() & {"totalled", "own"})
        and (tables := [*with_total(keys, figure, said)])
    ):
        yield from tables
    elif figure.text in ("", "?") and not repeats:
        # Where no cage has a total, "they sum to their clue" must be about something else.
        is_meant = is_killer or repeats == 0 or "own" in said.notes
        yield from [{"cells": figure.cells}] * (is_meant or any(each.text for each in said.figures))


class KillerCage(Rule):
    """The `cells` hold different digits that add up to `sum`, if one is given."""

    type = "killer-cage"
    takes_values = True
    sentence = "Digits in a cage do not repeat, and add up to its clue if it has one."
    wordings = (
        Wording(
            "cage",
            says=[
                "[if $clue | $clue] $sum_to ($clue [attached [to] | if it! has! 1 <own>] | it!) <totalled>",
                "$sum_to ((coded | encoded | encrypted) $clue | digit (spelt | spelled | given) letters [$corner]) "
                "<totalled> <coded>",
                "$clue show information about sum <totalled> <coded>",
                "[set] (non repeat | different) digits $sum_to $clue <totalled> <repeats=0>",
                "($clue $gives_sum | [some] [sometimes | may] show sum [contains!]) [$corner] [$if_given] <totalled>",
                "sum [may] given [$corner] <totalled>",
                "[[set] (non repeat | different) digits <repeats=0>] sum [to [sum | digit]] "
                "(satisfy | obey | fit | respect | abide) [given] ($clue | (inequality | rule) [$corner]) <totalled>",
                "$sum_to $clue (('/' | or) (parity <parity> | inequality | range))* <totalled>",
                "$near_clue <totalled>",
                "$sum_to #sum",
                "$sum_to @mention sum <own>",
                f"({_ONCE} | set different digits) <repeats=0>",
            ],
            names="(killer | cage <_noun>) <killer>",
            also=[
                f"({_ONCE}) [1 | even {_BLANK}] <repeats=0>",
                "$may_repeat <repeats=1>",
                f"{_BLANK} ($no_repeats | may sum to anything)",
                "$legend",
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")
        self.sum = spec.total("sum") if spec.has("sum") else None
        self.takes_values = not isinstance(self.sum, str)

    @property
    def name(self) -> str:
        return Name("cage", "at", self.grid.name(min(self.cells)), label="" if self.sum is None else self.sum)

    def holds(self, digits: Filled) -> bool:
        differ = len(set(digits.digits.at(self.cells))) == len(self.cells)
        return differ and (self.sum is None or sum(digits.at(self.cells)) == digits.value(self.sum))

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.sum: self.grid.house_total} if isinstance(self.sum, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), sum(digits[cell] for cell in self.cells))

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        return cage_glimpse(sight, self.table, self.cells, self.sum)

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Distinct(self.cells)
        if self.sum is not None:
            yield Sum(*model.total(self.cells, self.sum), technique=COMBINATIONS, say=self._say)
        if len(self.cells) > self.grid.size:
            yield Sum([], 1, tag="overfull", say=self._say_overfull)

    def value_facts(self, model: Model) -> Iterator[Fact]:
        """The values make the sum, and the digits still differ."""
        return self.facts(model)

    def _say(self, w: Words, ways: Ways) -> str | None:
        """An untouched cage whose combinations alone account for the step."""
        if isinstance(self.sum, str):
            return say_total(w, ways)
        if any(map(w.is_placed, self.cells)) or len(self.cells) == 1:
            return None
        fresh = w.ways(ways.relation, w.model.everything)
        if not fresh or fresh.support & w.lost or (fresh.support and not ways.support):
            return None
        sets, cells = digit_sets(w, fresh), counted(len(self.cells), "cell")
        if not sets:
            return f"{capital(self.name)} has {cells}, and no such set of different digits makes {self.sum}."
        # A set that the pencil marks have ruled out is not offered again.
        if len(sets) > 4 or sets != digit_sets(w, ways):
            return None
        # A walkthrough gives the count of cells once, and leaves it to the reader to pencil in all of the sets.
        is_all = w.said is not None and w.lost == w.candidates & ways.relation.scope & ~fresh.support
        result = f": {w.result()}" if (len(sets) > 1 and not is_all) or w.placed else ""
        size = f"has {cells}, so it " * w.first_time("a cage's size")
        return f"{capital(self.name)} {size}is {listed(map(braces, sets), 'or')}{result}."

    def _say_overfull(self, w: Words, ways: Ways) -> str:
        return f"{capital(self.name)} has {len(self.cells)} cells, more than there are different digits."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.area(1, 5, lambda digits: len(set(digits)) == len(digits))
        return {"cells": sketch.names(cells)} | (
            {"sum": sketch.total(sum(sketch.at(cells)))} if sketch.chance(0.8) else {}
        )

    def draw(self) -> Iterator[Shape]:
        yield Shape("cage", self.cells, "" if self.sum is None else str(self.sum))
