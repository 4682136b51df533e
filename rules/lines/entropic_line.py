"""Entropic lines."""

from collections.abc import Iterator

from deduce.plugin import Shape, Spec, braces, listed

from .colouring import ColouredLine


class EntropicLine(ColouredLine):
    """Along `cells`, any three digits in a row are one low, one middle and one high. With `closed`, it is a loop."""

    type = "entropic-line"
    period, scheme = 3, "entropic"

    def read(self, spec: Spec) -> None:
        self.lay(spec.cells("cells", repeats=True), spec.flag("closed"))
        digits, outer = tuple(self.grid.digits), (self.grid.size + 1) // 3
        self.classes = [digits[:outer], digits[outer:-outer], digits[-outer:]]
        self.sentence = (
            "On an entropic line, any three cells in a row come from different classes:"
            f" {listed(map(braces, self.classes))}."
        )

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour="#f0a070", size=0.22)
