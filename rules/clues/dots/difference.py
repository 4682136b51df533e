"""White dots with any difference."""

from collections.abc import Iterator
from itertools import pairwise

from deduce.plugin import Bond, Figure, Keys, Name, Proposal, Said, Shape, Sketch, Spec, Wording, banning

from .kropki import DOT, MISSING_DOT, dot
from .pair_rule import Pair, PairRule, all_given, valued


def _along(figure: Figure, said: Said) -> Iterator[Keys]:
    yield {"pairs": [pair for path in figure.paths for pair in pairwise(path)], **said.notes}


class Difference(PairRule):
    """The digits of each of the `pairs` differ by `value` (1). With `negative`, neighbours without any dot do not."""

    type = "difference"
    takes_values = True
    family = "dots"
    wordings = (
        Wording(
            "dot",
            says=[
                "[given #value] $pair $differ_by (#value | $clue | given)",
                "[$clue] $pair show the difference $pair",
            ],
            names="difference (dot | pair) <_noun>",
            tables=valued(1),
            negative=all_given,
        ),
        Wording("line", "$neighbours ($differ_by #value | consecutive <value=1>)", also="$may_repeat", tables=_along),
        Wording("", "neighbours without dot not (consecutive <value=1> | $differ_by #value) <negative>"),
    )

    def read(self, spec: Spec) -> None:
        self.mark(spec.groups("pairs", 2, 2))
        self.value = spec.number("value", 1, 0, self.grid.size - 1)
        self.negative = spec.flag("negative")
        self._label = "" if self.value == 1 else str(self.value)
        joined = "consecutive digits" if self.value == 1 else f"digits that differ by {self.value}"
        sentences = [f"A white dot{self._label and f' marked {self.value}'} joins {joined}."]
        sentences *= bool(self.marked) or not self.negative
        self.sentence = " ".join(sentences + [f"Neighbours without a dot never hold {joined}."] * self.negative)

    @property
    def name(self) -> str:
        return Name("white dots" if self.marked else "missing dots")

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        value, away = self.value, f"{self._label or 'one'} away from"
        present = Bond("white dot", lambda a, b: abs(a - b) == value, f"is {away}", DOT)
        absent = banning("missing dot", lambda a, b: abs(a - b) != value, away, MISSING_DOT, gaps="missing dots")
        yield from ((pair, present) for pair in self.marked)
        yield from ((pair, absent) for pair in self.unmarked())

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        value, negative = sketch.random.randint(1, 3), sketch.chance(0.3)
        return {"pairs": sketch.pairs(lambda a, b: a - b == value, negative), "value": value, "negative": negative}

    def draw(self) -> Iterator[Shape]:
        return (dot(pair, "white", self._label) for pair in self.marked)
