"""Totals of which only something is known: "<10", "1?", "13/14", "prime"."""

import operator
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from math import isqrt

from deduce.plugin import (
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
    Table,
    Ways,
    Wording,
    Words,
    capital,
    quoted,
)

from ._prose import (
    ADDS_TO,
    HAS,
    MAKES,
    MAY_DIFFER,
    PICTURES,
    REST,
    RIDERS,
    SUMMED,
    TOTAL,
    WHICH,
    all_groups,
    as_drawn,
    can_add,
    groups_of,
    of_a_total,
)
from ._totals import TOTALS, Totals

Test = Callable[[int], bool]


def _is_square(number: int) -> bool:
    return number >= 0 and isqrt(number) ** 2 == number


_KINDS: dict[str, Test] = {
    "any": lambda total: True,
    "odd": lambda total: total % 2 == 1,
    "even": lambda total: total % 2 == 0,
    "prime": lambda total: total > 1 and all(total % factor for factor in range(2, isqrt(total) + 1)),
    "square": _is_square,
    "cube": lambda total: round(total ** (1 / 3)) ** 3 == total,
    "triangular": lambda total: _is_square(8 * total + 1),
    "fibonacci": lambda total: _is_square(5 * total**2 + 4) or _is_square(5 * total**2 - 4),
}
_SIGNS = {
    "<": operator.lt, "<=": operator.le, "≤": operator.le, ">": operator.gt, ">=": operator.ge, "≥": operator.ge,
    "≠": operator.ne,
}  # fmt: skip
_KEYS = {"?": "A ? is one digit.", "*": "The … is any digits.", "multiple": "A clue such as 3n is a multiple of 3."}
_NUMBER = "([0-9]{1,6})"


def _test(option: str) -> Test | None:
    if match := re.fullmatch(f"([<>]=?|[≤≥≠]) ?{_NUMBER}", option):
        compare, bound = _SIGNS[match[1]], int(match[2])
        return lambda total: compare(total, bound)
    if match := re.fullmatch(rf"{_NUMBER}(?:-{_NUMBER}|\+)", option):
        least, most = int(match[1]), float(match[2] or "inf")
        return lambda total: least <= total <= most
    if (match := re.fullmatch(f"multiple of {_NUMBER}", option)) and (factor := int(match[1])):
        return lambda total: total % factor == 0
    if re.fullmatch("[0-9?*]{1,6}", option):
        return lambda total: fnmatchcase(str(total), option)
    return _KINDS.get(option)


#: By what a phrasing notes, the text for each of its numbers.
_FORMS = {
    "kind": "{}", "among": "{}", "multiple": "multiple of {}", "less": "<{}", "more": ">{}", "most": "<={}",
    "least": ">={}", "ends": "*{}", "starts": "{}*", "has": "*{}*",
}  # fmt: skip


def _options(test: Keys) -> list[str]:
    if "low" in test:
        return [f"{test['low']}-{test['high']}"]
    if "length" in test:
        return ["?" * test["length"]]
    ((key, noted),) = test.items()
    return [_FORMS[key].format(value) for value in (noted if isinstance(noted, tuple) else [noted])]


def _by_kind(figure: Figure, said: Said) -> Iterator[Keys]:
    """A figure that shows its total is left to the sentence that says so."""
    texts = [
        "not " * ("not" in demand or "not" in said.notes) + "/".join(o for t in demand["test"] for o in _options(t))
        for demand in said.notes["demand"]
    ]
    is_unclear = ("not" in said.notes and len(texts) > 1) or any(map(str.isdecimal, texts))
    if figure.text not in ("", "?") or not can_add(figure, said) or is_unclear:
        return
    picture = PICTURES[figure.kind]
    yield from as_drawn(figure, said)
    yield from ({"cells": group, "is": text, "draw": picture} for group in groups_of(figure) for text in texts)
    if "distinct" in said.notes:
        yield {"type": "related-totals", "groups": all_groups(said.figures), "relation": "different", "draw": picture}


_NAMED = " | ".join(f"{kind} <kind={kind}>" for kind in _KINDS if kind != "any")
_KIND = f"[perfect] ({_NAMED} | triangle <kind=triangular>)"
_SPELT = """(end (in | with) | (last | final | units) digit) ##ends | (start with | first digit) ##starts
    | (contain! | include!) [digit] ##has"""
_TEST = f"""{_KIND} [[ie | eg | such as] ##_such [etc | and so on]]
    | ##among | (multiple | [evenly] divisible) ##multiple
    | (less than | under | below) #less | (greater than | over | above) #more
    | (at least | (no | not) less than | greater than or equal to) #least | #least or greater
    | (at most | (no | not) greater than | less than or equal to) #most | #most or less
    | between #low and #high inclusive | [range] #low to #high [inclusive] | #length digit digit | {_SPELT}"""
_TESTS = f"[either] {{test {_TEST}}} [or {{test {_TEST}}}]*"
_DEMAND = f"{{demand [not <not>] {_TESTS}}}"


class InexactTotal(Totals):
    """The total of the `cells`, or an `unknown`, `is` as a text such as "<10", "1?", "13/14" or "prime" says."""

    type = "inexact-total"
    wordings = (
        Wording(
            SUMMED,
            says=of_a_total(
                f"{REST} ({MAKES} | {WHICH} not <not> {ADDS_TO}) [different <distinct>] "
                f"{_DEMAND} [(and | but) {_DEMAND}]",
                f"{TOTAL} not <not> [equal [to]] {{demand {_TESTS}}}",
                f"{HAS} sum {_DEMAND}",
                f"no <not> {MAKES} {{demand {_TESTS}}}",
                f"([no <not>] {HAS} | {WHICH} not <not> (have! | has!)) [different <distinct>] "
                f"{{demand {{test {_KIND} | #length digit}} [or {{test {_KIND}}}]*}} [digit] sum",
                f"(@mention sum | sum @mention) {{demand [not <not>] {{test {_SPELT} | exceed #more}}}}",
                "{demand {test digit #has}} appear in sum",
            ),
            also=[*RIDERS, MAY_DIFFER],
            tables=_by_kind,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.take(
            spec, [spec.as_unknown("unknown", spec.raw("unknown")) if spec.has("unknown") else spec.cells("cells")]
        )
        self._text = " ".join(spec.text("is").lower().split())
        self._tests = []
        for option in self._text.removeprefix("not ").split("/"):
            if not (test := _test(option.strip())):
                forms = (
                    f'"13/14", "<10", "10-20", "1?", "*5", "multiple of 3", "not 15", or one of: {", ".join(_KINDS)}'
                )
                spec.fail("is", f"{quoted(option)} says nothing of a total. Write something like {forms}.")
            self._tests.append(test)
        short = re.sub("multiple of ([0-9]+)", r"\1n", self._text)
        self._label = "?" if short == "any" else short.replace(" ", "-").replace("*", "…")
        self._told = self._text.replace("/", " or ").replace("multiple", "a multiple").replace("*", "…")
        keys = [key for sign, key in _KEYS.items() if sign in self._text]
        if not self.cells:
            self.sentence = f"{self.groups[0]} is {self._told}."
        elif self.picture in ("line", "segment", "shade"):
            self.sentence = f"The total of such a {self.noun} is {self._told}."
        else:
            self.sentence = " ".join([f"The total of a {self.noun} fits its clue.", *keys])

    def allows(self, total: int) -> bool:
        return any(test(total) for test in self._tests) != self._text.startswith("not ")

    @property
    def name(self) -> str:
        return self.called(self.cells, self._label) if self.cells else Name("clue", "for", str(self.groups[0]))

    def holds(self, digits: Filled) -> bool:
        return self.allows(*self.totals(digits))

    def facts(self, model: Model) -> Iterator[Fact]:
        total = yield from self.total(model, self.groups[0], self.allows, self._label)
        if not all(map(self.allows, model.values[total])):
            yield Table([total], self.allows, reason=f"it is {self._told}", technique=TOTALS, say=self._say)

    def _say(self, w: Words, ways: Ways) -> str:
        (total,) = ways.relation.variables
        ending = f"so {w.result()}" if ways.support else f"but {w.holding(total)}"
        return f"{capital(self.name)} asks for a total that is {self._told}, {ending}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.area(1, 4)
        total = sum(sketch.at(cells))
        forms = [f"<{total + 2}", f">={total}", f"{total}/{total + 3}", f"{total}-{total + 2}", f"*{total % 10}", "1?"]
        text = sketch.random.choice([*forms, *_KINDS, "multiple of 3", "not prime/square"])
        if sketch.chance(0.8):
            return {"cells": sketch.names(cells), "is": text}
        return [{"unknown": f"S{total}", "is": text}, {"type": "sum", "cells": sketch.names(cells), "sum": f"S{total}"}]

    def draw(self) -> Iterator[Shape]:
        if self.cells:
            yield from self.shapes(self.cells, self._label)
