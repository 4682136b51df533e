"""Plain lines as thermometers whose bulb is at some end."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...core.figures import Figure, Path

#: The `style` of such a thermometer. Its one part is the line.
BULBLESS = "bulbless"


def as_thermometer(figure: Figure) -> Figure:
    """A line that has no loop, as a thermometer; anything else as it is."""
    if figure.kind != "line" or figure.typed or len(_steps(figure)) != 2 * len(figure.cells) - 2:
        return figure
    return figure._replace(kind="thermometer", style=BULBLESS, parts=(figure,))


def turnings(figure: Figure) -> Iterator[Figure]:
    """The thermometer with its bulb at each end in turn."""
    steps = _steps(figure)

    def onward(path: Path) -> list[Path]:
        longer = [(*path, after) for before, after in steps if before == path[-1] and after not in path]
        return [whole for start in longer for whole in onward(start)] or [path]

    for cell, count in Counter(before for before, _ in steps).items():
        if count == 1:
            yield figure._replace(paths=tuple(onward((cell,))), style="")


def _steps(figure: Figure) -> dict[Path, None]:
    return dict.fromkeys(way for path in figure.paths for step in pairwise(path) for way in (step, step[::-1]))
