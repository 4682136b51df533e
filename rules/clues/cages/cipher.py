"""Letters that stand for digits."""

from collections.abc import Iterator, Sequence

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
    Table,
    Technique,
    Wording,
    equal,
    listed,
    quoted,
)

from .distinct_totals import all_different

CIPHER = Technique("cipher", 1.3, "A letter has one value wherever it stands, in a cell or as a digit of a clue.")
_ANY_TOTAL = 200


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """One table for all the letters. Where they are only the totals of clues, a "number" may have several digits."""
    lettered = [each for each in said.figures if each.text.rstrip(".").isalpha() and len(each.text) < 4]
    spots = [each for each in lettered if each.kind == "spot" and len(each.cells) == len(each.text.rstrip(".")) == 1]
    if figure in spots or (figure in lettered and figure.kind != "spot"):
        notes = said.notes
        is_free = "digit" not in notes and not spots and all(len(each.text) == 1 for each in lettered)
        keys = {"cells": tuple(spot.cells[0] for spot in spots), "letters": "".join(spot.text[0] for spot in spots)}
        yield (keys if spots else {}) | {
            "distinct": "distinct" in notes,
            "least": notes.get("least", 0),
            "most": notes.get("most", _ANY_TOTAL if is_free else max(9, said.grid.size)),
        }


_LETTER = "@noun_letter"
_STANDS = """[consistently | uniquely <distinct>]
    [show | stand | (correspond | map) [to] | replace | encode | associated | assigned | get]"""
#: "Digit" also matches "number", which is then the reading that comes first.
_UNIT = "((number | value | sum) <amount> | digit <digit>)"
_RANGE = "[between #least and #most [inclusive] | [range] #least (to | through) #most [inclusive]]"
_NUMBER = f"""[1 | single | specific | particular | fixed | unknown | whole | own | different <distinct>]*
    {_UNIT} {_RANGE} [consistently | throughout [grid] | everywhere]"""
_SAME = f"""([multiple | repeated] [occurrences | instances | copies] same | repeated | 2 same) {_LETTER} {_STANDS}
    same digit [throughout [grid] | everywhere]
    | [instance | occurrence] {_LETTER} {_STANDS} same [whole] digit [throughout [grid] | everywhere | if appear]"""
_DIFFERENT = f"""(different {_LETTER} {_STANDS} different {_UNIT}
    | digit {_STANDS} (only 1 | at most 1 | different) {_LETTER}
    | no 2 [different] {_LETTER} {_STANDS} [share] same {_UNIT}) <distinct>"""
_SPELT = """(2 | double | multi) (letter | digit) [clue | sum | string] [show | read]
    (2 | double | multi) digit [digit | sum] [not start 0]"""
_IN_CELL = f"[if] {_LETTER} [show] digit [place] (same | that!) cell"


class Cipher(Rule):
    """Each letter stands for one number: in the `cells` that bear the `letters`, and in every sum spelt in letters."""

    type = "cipher"
    wordings = (
        Wording(
            "spot cage outside pointer corner",
            says=[
                f"{_LETTER} [@letter [to | and]]* {_STANDS} {_NUMBER}",
                f"digits [clues | sums] (replaced | encoded | substituted | show) [different <distinct>] {_LETTER}",
                f"1 to 1 (correspondence | mapping) between {_LETTER} and digits <distinct> <digit>",
                _SAME,
                _DIFFERENT,
            ],
            names="(cipher | cryptogram) <distinct>",
            also=[
                _SAME,
                _DIFFERENT,
                _SPELT,
                _IN_CELL,
                "$to_be_found | vice versa | wherever it! is!",
                "[clues | sums] [given] (code | cipher)",
                "same (1 | digit) (if appear | throughout [grid] | everywhere)",
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells") if spec.has("cells") else ()
        self._letters = "".join(spec.text("letters", None if self.cells else "").split())
        if len(self._letters) != len(self.cells) or not all(map(str.isalpha, self._letters)):
            spec.fail("letters", f"{quoted(self._letters)} must have one letter for each of the `cells`.")
        self._is_distinct = spec.flag("distinct", True)
        self._values = range(least := spec.number("least", 0), spec.number("most", 9, least, 1000) + 1)
        self._words: list[str] = []
        most, which = self._values[-1], "a different" if self._is_distinct else "one"
        bounds = f" from {least} to {most}" * (least > 0 or most not in (9, _ANY_TOTAL))
        self.sentence = f"Each letter stands for {which} {'number' if most > 9 else 'digit'}{bounds}, wherever it is."

    def join(self, rules: Sequence[Rule]) -> None:
        self._words = sorted({name for rule in rules for name in rule.named_unknowns() if name.isalpha()})

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        seen = {cell: letter for cell, letter in zip(self.cells, self._letters, strict=True) if cell in sight.lit}
        keys = {key: value for key, value in self.table.items() if key not in ("cells", "letters")}
        yield keys | ({"cells": self.grid.names(seen), "letters": "".join(seen.values())} if seen else {})

    @property
    def name(self) -> str:
        return Name("cipher")

    def holds(self, digits: Filled) -> bool:
        readings = [*zip(self._letters, digits.at(self.cells), strict=True)]
        for word in self._words:
            spelt = [*map(int, str(digits.value(word)))] if word[1:] else [digits.value(word)]
            if len(spelt) != len(word):
                return False
            readings += zip(word, spelt, strict=True)
        values = dict(readings)
        is_kept = all(values[letter] == value and value in self._values for letter, value in readings)
        return is_kept and not (self._is_distinct and len(set(values.values())) < len(values))

    def facts(self, model: Model) -> Iterator[Fact]:
        # A letter in the grid is known by its first cell, so that the patterns on digits can use it.
        letters: dict[str, int] = {}
        for letter, cell in zip(self._letters, self.cells, strict=True):
            if (first := letters.setdefault(letter, cell)) != cell:
                yield equal(self.grid, first, cell, Name(f"letter {letter}"), "letter", CIPHER)
        if self._is_distinct and len(letters) > 1:
            yield Distinct(letters.values(), Name("letters"))
        in_grid = set(letters.values())
        for letter in sorted(set("".join(self._words)) - set(letters)):
            letters[letter] = model.unknown(letter, range(10))
        for word in self._words:
            terms = [(letters[letter], 10**power) for power, letter in enumerate(reversed(word))][::-1]
            yield Sum([*terms, (model.numbers[word], -1)], 0, name=Name("clue", place=word), technique=CIPHER)
        for letter, variable in letters.items():
            yield from self._bounds(model, letter, variable)
        if self._is_distinct:
            facts = all_different(model, [*letters.values()], "letter")
            yield from (fact for fact in facts if not in_grid.issuperset(fact.variables))

    def _bounds(self, model: Model, letter: str, variable: int) -> Iterator[Fact]:
        """A letter of a longer word is one digit, and no word starts with 0."""
        words = [word for word in self._words if letter in word and word[1:]]
        least = max(self._values[0], any(word[0] == letter for word in words))
        values = range(least, min(self._values[-1], 9 if words else self._values[-1]) + 1)
        if not set(model.values[variable]) <= set(values):
            starts = [word for word in words if word[0] == letter and least > self._values[0]]
            why = f", as it starts {listed(starts)}" if starts else ""
            reason = f"{letter} is from {least} to {values.stop - 1}{why}"
            yield Table([variable], values.__contains__, reason=reason, technique=CIPHER, difficulty=1.0)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        def spelt(number: int) -> str:
            return "".join("ABCDEFGHIJ"[int(digit)] for digit in str(number))

        cells, areas = sketch.scatter(1, 4), [sketch.area(1, 4) for _ in range(sketch.random.randint(0, 2))]
        letters = "".join(spelt(digit)[-1] for digit in sketch.at(cells))
        keys = {"cells": sketch.names(cells), "letters": letters, "distinct": sketch.chance(0.8)}
        sums = [{"type": "sum", "cells": sketch.names(area), "sum": spelt(sum(sketch.at(area)))} for area in areas]
        return [keys | {"least": sketch.random.randint(0, 1)}, *sums]

    def draw(self) -> Iterator[Shape]:
        for letter, cell in zip(self._letters, self.cells, strict=True):
            yield Shape("cage", (cell,), letter, colour="#2a7f9e")
