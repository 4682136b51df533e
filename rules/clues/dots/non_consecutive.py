"""The non-consecutive rule."""

from collections.abc import Iterator

from deduce.plugin import Bond, Fact, Link, Name, Proposal, Sketch, Technique, Wording, banning

from .pair_rule import Pair, PairRule

NON_CONSECUTIVE = Technique(
    "non-consecutive",
    1.2,
    "A cell rules a digit out of its neighbours if that digit is equal or next to each of its candidates.",
    title="Non-consecutive",
)
_APART = banning("non-consecutive pair", lambda a, b: abs(a - b) != 1, "one away from", NON_CONSECUTIVE)


class NonConsecutive(PairRule):
    """Cells that share an edge never hold consecutive digits, whatever dots they carry."""

    type = "non-consecutive"
    takes_values = True
    sentence = "Cells that share an edge never hold consecutive digits."
    wordings = (
        Wording(
            "",
            says=[
                "$touching (not | non) (consecutive | $differ_by 1)",
                "no $touching consecutive",
                "consecutive digits not $touching",
            ],
            names="non consecutive <_noun>",
        ),
    )

    @property
    def name(self) -> str:
        return Name("non-consecutive rule")

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        return ((pair, _APART) for pair in self.grid.pairs())

    def fact(self, pair: Pair, bond: Bond) -> Fact:
        return Link(self.grid, pair, bond, self.name)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {}
