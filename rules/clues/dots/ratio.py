"""Black dots with any ratio."""

from collections.abc import Iterator

from deduce.plugin import Bond, Name, Proposal, Shape, Sketch, Spec, Wording, banning

from .kropki import DOT, MISSING_DOT, dot
from .pair_rule import Pair, PairRule, all_given, valued

_RATIO = "(1 (':' | to | '/') #value | #value (':' | to | '/') 1)"


class Ratio(PairRule):
    """In each of the `pairs` one digit is `value` (2) times the other. With `negative`, that is never so of
    neighbours without any dot."""

    type = "ratio"
    takes_values = True
    family = "dots"
    wordings = (
        Wording(
            "dot",
            says=[
                f"[given #value] $pair (ratio ({_RATIO} | $clue | [1 ':' # or 1 ':' #] given) | {_RATIO} ratio)",
                "$pair 1 (#value times | triple <value=3>) other",
                "[$clue] $pair show the ratio $pair",
            ],
            tables=valued(2),
            negative=all_given,
        ),
        Wording("", f"neighbours without dot not (digit and double <value=2> | ratio {_RATIO}) <negative>"),
    )

    def read(self, spec: Spec) -> None:
        self.mark(spec.groups("pairs", 2, 2))
        self.value = spec.number("value", 2, 1, self.grid.size)
        self.negative = spec.flag("negative")
        self._label = "" if self.value == 2 else str(self.value)
        joined = "a digit and its double" if self.value == 2 else f"digits in the ratio 1:{self.value}"
        sentences = [f"A black dot{self._label and f' marked {self.value}'} joins {joined}."]
        sentences *= bool(self.marked) or not self.negative
        self.sentence = " ".join(sentences + [f"Neighbours without a dot never hold {joined}."] * self.negative)

    @property
    def name(self) -> str:
        return Name("black dots" if self.marked else "missing dots")

    def _in_ratio(self, a: int, b: int) -> bool:
        return a == self.value * b or b == self.value * a

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        times = "double or half" if self.value == 2 else f"in the ratio 1:{self.value} with"
        present = Bond("black dot", self._in_ratio, f"is {times}", DOT)
        absent = banning("missing dot", lambda a, b: not self._in_ratio(a, b), times, MISSING_DOT, gaps="missing dots")
        yield from ((pair, present) for pair in self.marked)
        yield from ((pair, absent) for pair in self.unmarked())

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        value, negative = sketch.random.randint(2, 4), sketch.chance(0.3)
        return {"pairs": sketch.pairs(lambda a, b: a == b * value, negative), "value": value, "negative": negative}

    def draw(self) -> Iterator[Shape]:
        return (dot(pair, "black", self._label) for pair in self.marked)
