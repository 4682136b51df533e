"""Kropki dots."""

from collections.abc import Callable, Iterator, Sequence

from deduce.plugin import Fact, Filled, Model, Rule, Shape, Spec, Table, Technique

DOT = Technique(
    "kropki-dot",
    1.3,
    "Each digit beside a dot needs a partner across it: one away for white, double or half for black.",
)


def _consecutive(a: int, b: int) -> bool:
    return abs(a - b) == 1


def _double(a: int, b: int) -> bool:
    return a == 2 * b or b == 2 * a


def _neither(a: int, b: int) -> bool:
    return not _consecutive(a, b) and not _double(a, b)


class Kropki(Rule):
    """Pairs in `white` are consecutive; in `black` one is twice the other. With `negative`, neighbours
    without a dot are neither."""

    type = "kropki"

    def read(self, spec: Spec) -> None:
        self.white, self.black = spec.groups("white", 2, 2), spec.groups("black", 2, 2)
        self.negative = spec.flag("negative")
        self.cells = tuple(dict.fromkeys(cell for pair in self.white + self.black for cell in pair))
        self.sentence = "A white dot joins consecutive digits; a black dot joins a digit and its double."
        if self.negative:
            self.sentence += " Neighbours without a dot are neither."

    @property
    def name(self) -> str:
        return "the kropki dots"

    def _pairs(self) -> Iterator[tuple[tuple[int, ...], Callable[[int, int], bool], str, str]]:
        for pair in self.white:
            yield pair, _consecutive, "white dot", "the digits are consecutive"
        for pair in self.black:
            yield pair, _double, "black dot", "one digit is twice the other"
        if self.negative:
            for pair in self.grid.pairs():
                if frozenset(pair) not in self._dotted:
                    yield (
                        pair,
                        _neither,
                        "missing dot",
                        "the digits are not consecutive, nor one twice the other",
                    )

    def join(self, rules: Sequence[Rule]) -> None:
        dots = [rule for rule in rules if isinstance(rule, Kropki)] if self.negative else []
        self._dotted = {frozenset(pair) for rule in dots for pair in rule.white + rule.black}

    def holds(self, digits: Filled) -> bool:
        return all(allows(*digits.at(pair)) for pair, allows, _, _ in self._pairs())

    def facts(self, model: Model) -> Iterator[Fact]:
        for pair, allows, kind, reason in self._pairs():
            name = f"the {kind} at {'-'.join(map(self.grid.name, pair))}"
            yield Table(pair, allows, name=name, reason=reason, tag=kind, technique=DOT)

    def draw(self) -> Iterator[Shape]:
        for pairs, fill in ((self.white, "white"), (self.black, "black")):
            for pair in pairs:
                yield Shape("circle", pair, colour="black", fill=fill, size=0.22)
