"""Which of a puzzle's figures look as a mention says."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...core.figures import Figure
from ...core.grid import Grid
from .. import colours
from .mentions import Mention
from .patterns import Budget

#: The colour of a figure that has none of its own.
_INK = {"outside": colours.BLACK, "pointer": colours.BLACK}


class Scene:
    """The figures and their parts. `mentions` are all those of the text, since colour words share the colours out."""

    def __init__(self, figures: Sequence[Figure], grid: Grid, mentions: Iterable[Mention], budget: Budget) -> None:
        self.figures = list(dict.fromkeys([*figures, *(part for figure in figures for part in figure.parts)]))
        self.grid, self._budget = grid, budget
        self.coloured = {mention for mention in mentions if mention.colours}
        self._known: dict[tuple[Mention, frozenset[str]], list[Figure]] = {}

    def looking(self, mention: Mention, kinds: frozenset[str]) -> list[Figure]:
        if (mention, kinds) not in self._known:
            self._known[mention, kinds] = self._looking(mention, kinds)
        return self._known[mention, kinds]

    def _looking(self, mention: Mention, kinds: frozenset[str]) -> list[Figure]:
        self._budget.spend(len(self.figures))
        figures = [figure for figure in self.figures if figure.kind in mention.kinds & kinds]
        if "line" in kinds and mention.kinds == {"thermometer"}:
            figures = list({f.parts[0]: None for f in self.figures if f.kind == "thermometer" and f.parts})
        found = [figure for figure in figures if mention.mark in ("", figure.shape, figure.text.upper())]
        if mention.noun == "arrow":
            found = [figure for figure in found if figure.kind != "spot" or figure.shape == "arrow"]
        if mention.mark == "square" and not found:
            found = [figure for figure in figures if figure.kind == "shade"]
        if mention.colours:
            rivals = {word for other in self.coloured if other.kinds & mention.kinds & kinds for word in other.colours}
            self._budget.spend(20 * len({figure.colour for figure in found}) * len(rivals) * len(mention.colours))
            found = _coloured(found, mention.colours, rivals - mention.colours)
            if "spot" in kinds:
                # A shaded cell may bear wedges that say the same as the prose.
                shaded = {cell for figure in found if figure.kind == "shade" for cell in figure.cells}
                found += [f for f in figures if f.shape in ("outward", "inward") and shaded.issuperset(f.cells)]
        for look in sorted(mention.looks):
            found = self._with_look(found, look)
        return found

    def _with_look(self, figures: list[Figure], look: str) -> list[Figure]:
        if look[-1].isdecimal():
            return [figure for figure in figures if look in map(self.grid.name, figure.cells)]
        if look.endswith(" cells"):
            return [figure for figure in figures if look == f"{len(figure.cells)} cells"]
        if look == "shaded":
            return [figure for figure in figures if not colours.is_blank(figure.colour)] or figures
        if look in ("blank", "written"):
            return [figure for figure in figures if bool(figure.text) == (look == "written")]
        if look == "lettered":
            return [figure for figure in figures if any(map(str.isalpha, figure.text))]
        if look in ("positive", "negative"):
            size, rises = self.grid.size, look == "positive"
            return [f for f in figures if f.cells and (min(f.cells) % size > max(f.cells) % size) == rises]
        if look in ("thin", "thick", "small", "large"):
            if look in ("small", "large") and len({(figure.kind, not figure.shape) for figure in figures}) > 1:
                return figures
            thinnest, thickest = (pick((figure.size for figure in figures), default=0) for pick in (min, max))
            if thickest <= 1.3 * thinnest:
                return figures
            return [
                figure for figure in figures if (2 * figure.size > thinnest + thickest) == (look in ("thick", "large"))
            ]
        if look == "straight":
            return [f for f in figures if all(len({b - a for a, b in pairwise(path)}) < 2 for path in f.paths)]
        if look == "hollow":
            return [f for f in figures if f.style == look or (f.shape and not f.paths and colours.is_blank(f.colour))]
        if look.startswith("rim-"):
            rims = [figure.outline or figure.colour for figure in figures]
            meant = colours.nearest(look.removeprefix("rim-"), rims)
            return [figure for figure, rim in zip(figures, rims, strict=True) if rim in meant]
        return [figure for figure in figures if look == (figure.style or "dashed" * (figure.kind == "cage"))]


def _coloured(figures: list[Figure], words: frozenset[str], rivals: set[str]) -> list[Figure]:
    """By their insides, or failing that by their rims. A colour goes to the word that is nearest to it."""
    insides = [figure.colour or (colours.WHITE if figure.shape else _INK.get(figure.kind, "")) for figure in figures]
    # A white dot has a black rim, and is no black dot.
    rims = ["" if figure.kind == "dot" and "black" in words else figure.outline for figure in figures]
    for seen in (insides, rims):
        present, meant = set(seen), set[str]()
        for word in words:
            lost = {c for rival in rivals for c in colours.nearest(rival, present) if _is_nearer(rival, word, c)}
            meant |= colours.nearest(word, present - lost)
        if meant:
            return [figure for figure, colour in zip(figures, seen, strict=True) if colour in meant]
    return []


def _is_nearer(rival: str, word: str, colour: str) -> bool:
    """Of one hue, "dark blue" is nearer than "blue"."""
    rival_hue, hue = rival.split()[-1], word.split()[-1]
    return word == hue if rival_hue == hue else colours.distance(rival_hue, colour) < colours.distance(hue, colour)
