"""Between lines."""

from collections.abc import Iterator

from deduce.plugin import Fact, Model, Shape, Technique, Ways, Words

from .ends import EndsLine

BETWEEN = Technique(
    "between-line",
    1.8,
    "One circle is below every digit on a between line and the other is above, with room between them for all.",
)


class BetweenLine(EndsLine):
    """The digits inside the line of `cells` lie strictly between the digits at its ends."""

    type = "between-line"
    noun = "between line"
    colour = "#9aa7b8"
    sentence = "The digits on a between line lie strictly between the digits in its two circles."
    technique = BETWEEN

    def ends_fit(self, low: int, high: int) -> bool:
        return True

    def fits(self, low: int, high: int, digit: int) -> bool:
        return low < digit < high

    def demand(self, ends: str) -> str:
        return f"its digits lie between {ends}"

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.inner:
            yield from super().facts(model)

    def say(self, w: Words, ways: Ways) -> str | None:
        return None

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("circle")
