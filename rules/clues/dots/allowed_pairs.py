"""Pairs of cells under any relation, given as a table."""

from collections.abc import Iterator
from itertools import product

from deduce.plugin import Bond, Figure, Keys, Name, Proposal, Said, Shape, Sketch, Spec, Technique, Wording, listed

from .pair_rule import Pair, PairRule

LISTED_PAIR = Technique("listed-pair", 1.3, "A digit goes if no listed pair joins it to a candidate of the other cell.")


def _products(figure: Figure, said: Said) -> Iterator[Keys]:
    digits, total = said.grid.digits, said.notes.get("product", figure.number)
    if total and figure.text in ("", str(total)):
        allowed = [[a, b] for a in digits for b in digits if a * b == total]
        yield {"label": f"product {total}", "pairs": [figure.cells], "allowed": allowed}


class AllowedPairs(PairRule):
    """Each of the `pairs` holds, in order, one of the `allowed` pairs of digits. `label` names the relation."""

    type = "allowed-pairs"
    wordings = (
        Wording(
            "dot",
            says=["$pair (multiply to | product) (#product | $clue)", "$clue show the product $pair"],
            tables=_products,
        ),
    )

    def read(self, spec: Spec) -> None:
        spec.items("pairs")
        self.mark(spec.groups("pairs", 2, 2))
        self.allowed = frozenset(self._digits(spec, entry) for entry in spec.items("allowed"))
        self.label = " ".join(spec.text("label", "").split())
        self._mark = f"'{self.label}' pair" if self.label else "marked pair"
        barred = set(product(self.grid.digits, repeat=2)) - self.allowed
        is_shorter = 0 < len(barred) < len(self.allowed)
        ways = listed((f"{a}-{b}" for a, b in sorted(barred if is_shorter else self.allowed)), "or") or "nothing"
        self.sentence = f"A {self._mark} holds, in order, {'anything but ' * is_shorter}{ways}."

    def _digits(self, spec: Spec, entry: object) -> tuple[int, int]:
        if not isinstance(entry, list) or len(entry) != 2:
            spec.fail("allowed", "each entry is two digits in brackets. Write them like [[1, 2], [2, 4]].")
        first, second = (spec.as_number("allowed", digit, 1, self.grid.size) for digit in entry)
        return first, second

    @property
    def name(self) -> str:
        return Name(f"{self._mark}s")

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        allowed, phrase = self.allowed, "must make a listed pair with"
        ordered = any((b, a) not in allowed for a, b in allowed)
        bond = Bond(self._mark, lambda a, b: (a, b) in allowed, phrase, LISTED_PAIR, phrase if ordered else "")
        return ((pair, bond) for pair in self.marked)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        allowed = [[a, b] for a in sketch.grid.digits for b in sketch.grid.digits if sketch.chance(0.3)]
        pairs = sketch.pairs(lambda a, b: [a, b] in allowed)
        return {"pairs": pairs, "allowed": allowed} | ({"label": "secret"} if sketch.chance() else {})

    def draw(self) -> Iterator[Shape]:
        # More arrows than cells would bury the grid.
        shown = self.marked if len(self.marked) <= len(self.grid.cells) else ()
        return (Shape("arrow", pair, colour="#7a3fb0", size=0.05) for pair in shown)
