"""Look-and-say clues."""

import re
from collections.abc import Iterator
from functools import partial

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
    Sum,
    Table,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
    counted,
    in_words,
    quoted,
)

from ._prose import PICTURES
from ._totals import Totals

LOOK_AND_SAY = Technique(
    "look-and-say",
    1.3,
    "A clue that counts a digit needs room for every copy, in cells that do not see each other, and allows no more.",
    "Look-and-say",
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Digits may repeat, or there would be little to count. An example must read as the rule does."""
    clue = "".join(figure.text.replace(",", " ").split())
    example, count, digit = (said.notes.get(key, 0) for key in ("example", "count", "digit"))
    if clue and example == 10 * count + digit:
        yield {"cells": figure.cells, "clue": clue, "draw": PICTURES[figure.kind]}


def _by_ends(figure: Figure, said: Said) -> Iterator[Keys]:
    if figure.path and not figure.closed:
        yield {"cells": figure.path, "draw": "line"}


_NAME = "(look | see | speak) (and | n) say"
_CLUE = "[2 digit] [$clue]"
_PAIR = f"[pair] {_CLUE}"
_COPIES = "(times | occurrences | copies | instances)"
_HOW_OFTEN = f"((how many | number of) {_COPIES} | how often | count | frequency)"
_FIRST, _SECOND = "(first | tens | left) (digit | place)", "(second | ones | units | right | last) (digit | place)"
_ALOUD = "(aloud | out loud)"
_HOW_MANY = "(how many (of! a! | each! | certain | particular | specific) digit | how (often | many times))"
#: Loose talk of what a clue is for. No word of it could change the rule, as "least" or "second" would.
_TALK = f"""[if | clue | $corner | read | say | said | spoken | interpreted | {_ALOUD} | describe | description
    | show | to | you | contents | nature | (some | which!) digits | what | {_HOW_MANY} | pairs | left to right
    | are! | appear]*"""
_ABOUT = f"{_TALK} (describe | description | contents | nature | {_HOW_MANY} | read {_CLUE} pairs) {_TALK}"
_COUNTS = [
    f"[where] {_FIRST} {_PAIR} [show] {_HOW_OFTEN} {_SECOND} {_PAIR} [show | contains!]",
    f"{_SECOND} {_PAIR} show digit and {_FIRST} show {_HOW_OFTEN} [{_SECOND}]",
    f"{_FIRST} {_PAIR} [show] {_HOW_OFTEN} and {_SECOND} [show] digit",
    f"{_CLUE} xy {_CLUE} show (y appear x times | x (copies | instances) y)",
    f"{_CLUE} show how many (of! a! | certain | particular | specific) digit [are!]",
    f"[if] (clue | digit | @mention) [$corner] [if] (read | say | said | spoken) {_ALOUD} {_TALK}",
    f"[if] (read | say) $clue {_ALOUD} {_TALK} | {_ABOUT} {_ALOUD}",
    f"{_CLUE} [show | read | interpreted] {_NAME} [digit | clue] [show {_HOW_MANY}]",
]
_RIDERS = [
    "$may_repeat",
    _ABOUT,
    f"{_CLUE} show (which! | what | some) digits [are! | appear] [attached]",
    "[clue] #example show #count #digit [s]",
    """[other | unmentioned] digits [not (mentioned | given | named) [clue]]
        (may [any! number of times | freely] | unrestricted)""",
    f"{_CLUE} (show nothing | no information) [about] other digits",
]


class LookAndSay(Totals):
    """The `clue`, read aloud, counts digits in the `cells`: "1325" is one 3 and two 5s. Without it, the ends do."""

    type = "look-and-say"
    wordings = (
        Wording(
            "cage pointer corner",
            says=[*_COUNTS, "count digits ':' #example means #count #digit s"],
            names=_NAME,
            also=_RIDERS,
            tables=_tables,
        ),
        Wording(
            "line",
            [f"[2] [which! may equal] [2] ends [show] {_NAME} [digit | clue]", "end show how often other end digit"],
            names=_NAME,
            also="$may_repeat",
            tables=_by_ends,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.take(spec, [spec.cells("cells", 1 if spec.has("clue") else 2)])
        self._clue = spec.text("clue") if spec.has("clue") else ""
        if spec.has("clue") and not re.fullmatch("([0-9][0-9])+", self._clue):
            spec.fail("clue", f'{quoted(self._clue)} is not in pairs of a count and a digit. Write it like "1325".')
        self._counts = [(int(count), int(digit)) for count, digit in re.findall("(.)(.)", self._clue)]
        self.sentence = f"A look-and-say clue counts digits in its {self.noun}: 25 means exactly two 5s."
        if not self._clue:
            self.sentence = "Each end of a look-and-say line says how often the other end's digit is on the line."

    @property
    def name(self) -> Name:
        return self.called(self.cells, self._clue or "look-and-say")

    def holds(self, digits: Filled) -> bool:
        held = digits.at(self.cells)
        counts = self._counts or [(held[0], held[-1]), (held[-1], held[0])]
        return all(held.count(digit) == count for count, digit in counts)

    def facts(self, model: Model) -> Iterator[Fact]:
        for count, digit in self._counts:
            name, reason = self.called(self.cells, f"“{_copies(count, digit)}”"), f"it holds {_copies(count, digit)}"
            say = partial(self._say, count, digit)
            yield Sum(
                self.cells,
                count,
                counting=[digit],
                name=name,
                reason=reason,
                technique=LOOK_AND_SAY,
                say=say,
                extra=-0.5,
            )
        if not self._counts:
            first, *inner, last = self.cells
            reason = "each end counts the other end's digit on the line"
            yield from self._bounds(first, last)
            yield Automaton([first, last, *inner], (), self._step, reason=reason, technique=LOOK_AND_SAY)

    def _bounds(self, *ends: int) -> Iterator[Fact]:
        """A digit is on the line at most once in each row, column and region."""
        rows, columns = zip(*map(self.grid.position, self.cells), strict=True)
        regions = [cell if (region := self.grid.layout[cell]) == "." else region for cell in self.cells]
        houses = {"row": rows, "column": columns, "box" if self.grid.has_boxes else "region": regions}
        most, noun = min((len(set(met)), noun) for noun, met in houses.items())
        reason = f"each end counts the copies of a digit, and the line meets only {counted(most, noun)}"
        for end in ends if most < self.grid.size else ():
            yield Table([end], most.__ge__, reason=reason, technique=LOOK_AND_SAY, difficulty=1.5)

    def _step(self, wanted: tuple[tuple[int, int], ...], index: int, digit: int) -> tuple[tuple[int, int], ...] | None:
        """The state is each end's digit, with how many more of it the line needs."""
        if index == 0:
            return ((digit, 0),)
        if index == 1:
            first = wanted[0][0]
            wanted = ((digit, digit - 2),) if first == digit else ((first, digit - 1), (digit, first - 1))
        else:
            wanted = tuple((counted, more - (counted == digit)) for counted, more in wanted)
        missing = [more for _, more in wanted]
        return wanted if min(missing) >= 0 and sum(missing) < len(self.cells) - index else None

    def _say(self, count: int, digit: int, w: Words, ways: Ways) -> str:
        has = [cell for cell in self.cells if w.values(cell) == [digit]]
        room = [cell for cell in self.cells if digit in w.values(cell) and cell not in has]
        opening = f"{capital(self.name)} holds {_copies(count, digit)}"
        if len(has) >= count:
            where = f", in {w.names(has)}" * bool(has)
            return f"{opening}{where}, so {w.result()}." if ways.support else f"{opening}, but {w.holdings(has)}."
        opening += f". Besides {w.names(has)}, it" if has else ". It"
        places = f"has room for {digit} only in {w.names(room)}" if room else f"has no room for {digit}"
        apart = ", and cells that see each other cannot both take it" * (len(room) > count - len(has) > 1)
        ending = f": {w.result()}" if ways.support else ", which is not enough" * bool(room)
        return f"{opening} {places}{apart}{ending}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        if sketch.chance(0.3):
            return {"cells": sketch.names(sketch.path(3, 5)), "draw": "line"}
        cells = sketch.area(1, 6)
        digits = sketch.random.sample(sketch.grid.digits[:9], sketch.random.randint(1, 2))
        return {"cells": sketch.names(cells), "clue": "".join(f"{sketch.at(cells).count(d)}{d}" for d in digits)}

    def draw(self) -> Iterator[Shape]:
        yield from self.shapes(self.cells, self._clue)


def _copies(count: int, digit: int) -> str:
    return f"{in_words(count)} {digit}{'s' * (count > 1)}"
