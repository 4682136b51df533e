"""Palindrome lines."""

from collections.abc import Iterator

from deduce.plugin import Fact, Filled, Model, Proposal, Sketch, Technique, Wording, equal

from .line import Line, whole

PALINDROME = Technique(
    "palindrome",
    1.3,
    "Cells equally far from the ends of a palindrome hold the same digit, so each keeps only what both can hold.",
)


_BOTH_WAYS = """(forwards [and | or] backwards | backwards [and | or] forwards | [if] reverse
    | (both! | either | each!) (directions | ways | ends) | from 1 end as from other [end])"""


class Palindrome(Line):
    """The digits along the `cells` read the same both ways."""

    type = "palindrome"
    takes_values = True
    noun = "palindrome"
    colour = "#bdbdbd"
    sentence = "A palindrome line reads the same both ways."
    wordings = (
        Wording(
            "line",
            says=[
                f"[where] [set | order] (read the same [way] | same [set | order]) [[if] read] {_BOTH_WAYS}",
                "$equidistant same | (mirrored | symmetric | symmetrical) (about | around) middle",
                "join [2] same digits <length=2>",
            ],
            names="palindrome | palindromic [sequence]",
            also=["$may_repeat", "[2] (both! cells | ends) & same", "2 digits same"],
            tables=lambda figure, said: whole(figure, said) if figure.path else [],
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
