"""Inequality signs."""

from collections.abc import Iterator

from deduce.plugin import Bond, Fact, Link, Name, Proposal, Shape, Sketch, Spec, Stages, Technique, Ways, Wording, Words

from .pair_rule import Pair, PairRule

INEQUALITY = Technique(
    "inequality",
    1.3,
    "The greater cell must beat the least that the other can be, and the smaller must stay under the most.",
)
_GREATER = Bond("inequality sign", lambda a, b: a > b, "is greater than", INEQUALITY, "is less than")


class GreaterThan(PairRule):
    """In each of the `pairs`, the first cell holds the greater digit."""

    type = "greater-than"
    takes_values = True
    sentence = "An inequality sign points at the smaller digit."
    wordings = (
        Wording(
            "chevron",
            says=[
                "$pair point [from greater] (to | at | towards) (less | least) [1] $pair [share edge | either side]",
                "obey | satisfy | respected | true | $pair show [relative] (relationship | size | order) $pair",
                "$pair open (to | towards) greater $pair",
                "$pair show $pair [1] (less | greater) ['/' (less | greater)] $pair",
            ],
            names="inequality <_noun>",
            tables=lambda figure, said: [{"pairs": [figure.cells]}],
        ),
    )

    def read(self, spec: Spec) -> None:
        spec.items("pairs")
        self.mark(spec.groups("pairs", 2, 2))

    @property
    def name(self) -> str:
        return Name("inequality signs")

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        return ((pair, _GREATER) for pair in self.marked)

    def fact(self, pair: Pair, bond: Bond) -> Fact:
        link = Link(self.grid, pair, bond)
        link.say = _say
        return link

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"pairs": sketch.pairs(_GREATER.allows)}

    def draw(self) -> Iterator[Shape]:
        return (Shape("chevron", pair, colour="black") for pair in self.marked)


def _say(w: Words, ways: Ways) -> str:
    greater, smaller = ways.relation.variables
    claim = f"By the inequality sign, {w.name(greater)} is greater than {w.name(smaller)}"
    if not ways.support:
        return f"{claim}, but {w.holding(greater)} and {w.holding(smaller)}."
    stages = Stages(w, [(w.limit(smaller, 1), w.model.masks[greater]), (w.limit(greater, -1), -1)])
    return f"{claim}. {stages}."
