"""Modular lines."""

from collections.abc import Iterator

from deduce.plugin import Proposal, Shape, Sketch, Spec, Wording

from .colouring import ColouredLine
from .line import one_of_each

_MOD = "(mod | modulo) #modulus"
_GROUP = f"[{_MOD}] (group | class | family | remainder | residue | residual) [{_MOD}]"
_CLASSES = ("1 4 [and | or] 7 | 147", "2 5 [and | or] 8 | 258", "3 6 [and | or] 9 | 369")
_ODD_EVEN = "([1] odd [digit] (and | '/' | or) [1] even | [1] even [digit] (and | '/' | or) [1] odd) [digits]"


class ModularLine(ColouredLine):
    """Along `cells`, digits fewer than `modulus` (3) steps apart differ mod `modulus`. With `closed`, it is a loop."""

    type = "modular-line"
    wordings = (
        Wording(
            "line",
            says=f"""{one_of_each(*_CLASSES)} <modulus=3> <_size=9>
                | [in] [successive | set]* #modulus [successive] digits ([#modulus] different {_GROUP}
                    [if divided by #modulus]
                    | (complete | full) set [digits | residues | remainders] {_MOD})
                | repeat #modulus cell pattern {_GROUP} [digits]
                | ($neighbours ({_ODD_EVEN} | (different | opposite) [in] [{_ODD_EVEN}] parity | not same parity
                | sum to odd digit)
                    | ($digits | $neighbours) alternate [between | in] ({_ODD_EVEN} | parity)) <modulus=2>""",
            names=f"modular | {_MOD} | parity <modulus=2>",
            also=f"""$may_repeat | 1 [of they] (odd [and] other even | even [and] other odd) <modulus=2>
                | third digit [from] same {_GROUP} <modulus=3>
                | group # [@plain] ':' ({" | ".join(_CLASSES)}) [mod 3 #] <modulus=3>
                | (order | sequence) [in which] groups repeat may differ [between]
                | digit not another digit from same {_GROUP} within 2 cells [(to | in) either direction] <modulus=3>""",
        ),
    )

    def read(self, spec: Spec) -> None:
        self.lay(spec.cells("cells", repeats=True), spec.flag("closed"))
        self.period = spec.number("modulus", 3, 2, 100)
        digits = self.grid.digits
        self.classes = [tuple(digits[first :: self.period]) for first in range(min(self.period, len(digits)))]
        self.scheme = f"mod-{self.period}"
        self.sentence = self.describe("a")

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour="#2aa198", size=0.22)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        modulus = sketch.random.choice((2, 3, 3, 3, 4))
        cells = sketch.path(
            2, 9, lambda digits: len({d % modulus for d in digits[-modulus:]}) == len(digits[-modulus:])
        )
        return {"cells": sketch.names(cells), "modulus": modulus, "closed": sketch.chance(0.2)}
