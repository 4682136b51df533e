"""Double arrows."""

from collections.abc import Iterator

from deduce.plugin import Fact, Filled, Model, Proposal, Shape, Sketch, Sum, Technique, Wording

from .line import Line

DOUBLE_ARROW = Technique(
    "double-arrow",
    1.3,
    "The circles of a double arrow together match the line between them, so each side limits the other.",
)


class DoubleArrow(Line):
    """The digits at the two ends of the `cells` add up to the same as the digits inside."""

    type = "double-arrow"
    takes_values = True
    noun = "double arrow"
    colour = "#c98f7a"
    least_cells = 3
    sentence = "The digits on a double arrow add up to the sum of its two circles."
    wordings = (
        Wording(
            "tether",
            says=[
                "[$between_circles] ($sum_to [same] sum | same sum) [sum] $ends",
                "sum $between_circles $equals sum $ends",
                "sum $ends $equals sum [$between_circles | join [they]]",
            ],
            names="double arrow",
            also="$may_repeat",
        ),
    )

    def holds(self, digits: Filled) -> bool:
        first, *inner, last = digits.at(self.path)
        return first + last == sum(inner)

    def facts(self, model: Model) -> Iterator[Fact]:
        first, *inner, last = self.path
        fact = Sum([(first, -1), (last, -1), *inner], 0, technique=DOUBLE_ARROW)
        # On a line that doubles back, everything may cancel.
        if fact.variables:
            yield fact

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return cls.fitting_path(sketch, 3, 6, lambda digits: digits[0] + digits[-1] == sum(digits[1:-1]))

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("circle")
