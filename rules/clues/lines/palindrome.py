"""Palindrome lines."""

from collections.abc import Iterator

from deduce.plugin import Fact, Filled, Model, Proposal, Sketch, Technique, Wording, equal

from .line import Line

PALINDROME = Technique(
    "palindrome",
    1.3,
    "Cells equally far from the ends of a palindrome hold the same digit, so each keeps only what both can hold.",
)


_WAYS = """(forwards (and | or | as) backwards | backwards (and | or | as) forwards | [in | from] (both! | either
    | each!) (directions | ways | ends))"""


class Palindrome(Line):
    """The digits along the `cells` read the same both ways."""

    type = "palindrome"
    noun = "palindrome"
    colour = "#bdbdbd"
    sentence = "A palindrome line reads the same both ways."
    wordings = (
        Wording(
            "line",
            says=f"""[in which | where] [set | order] $digits (read the same [way] | same [set] [digits]) [if read
                | read] {_WAYS}""",
            names="palindrome | palindromic",
            also="$may_repeat | [2] $digits (in (both! cells | ends) same | same digit in (both! cells | ends))",
        ),
    )

    def holds(self, digits: Filled) -> bool:
        return digits.at(self.path) == digits.at(self.path[::-1])

    def facts(self, model: Model) -> Iterator[Fact]:
        for cell, mirror in zip(self.path[: len(self.path) // 2], reversed(self.path), strict=False):
            if cell != mirror:
                yield equal(self.grid, cell, mirror, self.name, self.noun, PALINDROME)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return cls.fitting_path(sketch, 3, 7, lambda digits: digits == digits[::-1])
