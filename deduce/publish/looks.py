"""Chooses how each clue looks in a link, and heads each rule's sentence with that look.

A player has only the drawings and the text, so two clues may look alike only if the same sentences are about both.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from ..core.puzzle import Puzzle
from ..core.rule import Rule, Shape
from ..formats import colours
from ..render.pen import paled
from ..words import capital, listed

GREY = "#CCCCCC"
#: One colour for each everyday name.
_SPARE = ("#67C8F0", "#FFA640", "#67F067", "#D080F0", "#FF7070", "#F0E040", "#33BBAA", "#FF90C8", "#A87848", GREY)
_NOUNS = {"shade": "cells", "outside": "clues outside the grid", "pill": "circles", "text": "", "chevron": ""}
#: These are known by nothing but their colour. The others are black unless they must be told apart.
_COLOURED = ("lines", "cells")


class Dressed(NamedTuple):
    #: Every colour is "#RRGGBB" or empty. Where rules share a drawing, it is here once.
    shapes: list[tuple[Rule, Shape]]
    paragraphs: list[str]


class _Look(NamedTuple):
    noun: str
    #: What is said of the figures. A rule that must be told from others of its type has its number there too.
    sentences: tuple[tuple[str, int], ...]


def dress(puzzle: Puzzle, native: Collection[Rule] = (), apart: Collection[str] = ()) -> Dressed:
    """A site draws the `native` rules itself, in grey or black. Clues of the types in `apart` are told apart."""
    drawn = {rule: list(_shapes(rule)) for rule in sorted(puzzle.rules, key=lambda rule: rule not in native)}
    nouns = {rule: _noun(rule, shapes[0]) for rule, shapes in drawn.items() if shapes}
    said, bearers = dict[Rule, tuple[str, int]](), dict[Hashable, list[tuple[Rule, Shape]]]()
    for number, rule in enumerate(puzzle.rules, 1):
        # A rule is known by the kind of shape that it draws first: a thermometer by its line.
        own = [shape for shape in drawn[rule] if shape.kind == drawn[rule][0].kind]
        is_alone = rule.type in apart and rule not in native and (own[1:] or nouns.get(rule) == "cells")
        said[rule] = rule.sentence or f"{capital(rule.name)} applies.", number if is_alone else 0
        for shape in own:
            bearers.setdefault(_place(shape), []).append((rule, shape))
    inks, looks = dict[_Look, str](), dict[Hashable, _Look]()
    for figure, found in sorted(bearers.items(), key=lambda item: _precedence(item[1], native)):
        rule, shape = found[0]
        if noun := nouns[rule]:
            looks[figure] = look = _Look(noun, tuple(sorted({said[rule] for rule, _ in found})))
            if any(rule in native for rule, _ in found):
                inks.setdefault(look, colours.BLACK if _ink(shape) == colours.BLACK else GREY)
            elif look not in inks:
                inks[look] = _free(_wanted(rule, shape), [ink for other, ink in inks.items() if other.noun == noun])
    shapes = _painted(drawn, {figure: inks[look] for figure, look in looks.items()})
    paragraphs = [_headed(sentence, inks) for sentence in dict.fromkeys(said.values())]
    return Dressed(list(_parted(shapes, apart)), list(dict.fromkeys(paragraphs)))


def _painted(drawn: Mapping[Rule, list[Shape]], inks: Mapping[Hashable, str]) -> list[tuple[Rule, Shape]]:
    """A bulb takes the new colour of its line. Shapes that would hide each other become one, with both texts."""
    shapes: dict[Hashable, tuple[Rule, Shape]] = {}
    for rule, own in drawn.items():
        old = new = ""
        for shape in own:
            if shape.kind == own[0].kind and _place(shape) in inks:
                old, new = _ink(shape), inks[_place(shape)]
            shape = _recoloured(shape, old, new)
            key = _place(shape), shape.text if shape.kind != "cage" else "", shape.fill * (shape.kind != "shade")
            first, under = shapes.setdefault(key, (rule, shape))
            shapes[key] = first, under._replace(text=" ".join(dict.fromkeys(filter(None, (under.text, shape.text)))))
    return list(shapes.values())


def _place(shape: Shape) -> Hashable:
    """What two shapes share if one would hide the other."""
    cells = shape.cells
    if shape.kind == "line":
        return shape.kind, min(cells, cells[::-1])
    if shape.kind == "outside":
        return shape.kind, cells, shape.text
    return shape.kind, cells if shape.kind in ("arrow", "chevron") else frozenset(cells)


def is_diagonal(shape: Shape, size: int) -> bool:
    """A hairline right across the grid."""
    steps = {abs(after - cell) for cell, after in pairwise(shape.cells)}
    return shape.kind == "line" and 0 < shape.size < 0.05 and len(shape.cells) == size and len(steps) == 1


def _shapes(rule: Rule) -> Iterator[Shape]:
    """A link says in words what deduce's own pictures show by a sign, as in "X15", or by small arrows."""
    values = [str(value) for value in rule.table.values() if type(value) in (int, str)]
    for shape in rule.draw():
        bare = re.sub(r"^(?:X:?|[^\w<>≤≥=?-]|Σ)+(?=.)|…$", "", shape.text)
        is_hint = shape.kind == "wrap" or (shape.kind == "chevron" and not set(shape.cells) <= set(rule.cells))
        if shape.cells and not is_hint:
            colour, fill = (colours.on_paper(colours.tidy(paint)) for paint in (shape.colour, shape.fill))
            yield shape._replace(text=bare if bare in values else shape.text, colour=colour, fill=fill)


def _noun(rule: Rule, shape: Shape) -> str:
    """What a heading calls the shape; nothing if it needs no heading, as a black or white dot does not."""
    if shape.kind == "circle" and len(shape.cells) > 1:
        return "" if _ink(shape) == colours.BLACK else "dots"
    if shape.kind == "outside" and not any(abs(b - a) in (1, rule.grid.size) for a, b in pairwise(shape.cells)):
        return "arrows outside the grid"
    return "" if is_diagonal(shape, rule.grid.size) else _NOUNS.get(shape.kind, f"{shape.kind}s")


def _ink(shape: Shape) -> str:
    default = GREY if shape.kind in ("line", "arrow", "shade") else colours.BLACK
    return shape.fill if not colours.is_blank(shape.fill) else shape.colour or default


def _named_colours(sentence: str) -> list[str]:
    return [word for word in dict.fromkeys(re.findall("[a-z]+", sentence.lower())) if word in colours.WORDS]


def _precedence(found: list[tuple[Rule, Shape]], native: Collection[Rule]) -> tuple[bool, ...]:
    """Who has the first choice of colour."""
    rule = found[0][0]
    return rule not in native, not _named_colours(rule.sentence), "colour" not in rule.table, bool(found[1:])


def _wanted(rule: Rule, shape: Shape) -> str:
    """The setter's colour, or the one that the rule's sentence names, or its own. Digits must show on it."""
    ink, named = _ink(shape), _named_colours(rule.sentence)
    if shape.kind not in ("line", "arrow", "shade"):
        return ink
    if len(named) == 1 and colours.name(colours.on_paper(named[0])) != colours.name(ink):
        ink = colours.on_paper(named[0])
    ink = paled(colours.on_paper(colours.tidy(rule.table.get("colour"))) or ink, 140)
    # A faint tint has no name that everyone would give it.
    depths = [255 - channel for channel in bytes.fromhex(ink[1:])]
    return _code(255 - depth * max(1, 60 / max(1, *depths)) for depth in depths)


def _code(channels: Iterable[float]) -> str:
    return "#" + bytes(map(round, channels)).hex().upper()


def _free(wanted: str, taken: Collection[str]) -> str:
    names = set(map(colours.name, taken))
    return next((ink for ink in (wanted, *_SPARE) if colours.name(ink) not in names), wanted)


def _recoloured(shape: Shape, old: str, new: str) -> Shape:
    if not new or _ink(shape) != old:
        return shape
    if shape.kind == "shade":
        return shape._replace(fill=new)
    is_filled = not colours.is_blank(shape.fill)
    return shape._replace(fill=new if is_filled else shape.fill, colour="" if is_filled and not shape.colour else new)


def _headed(sentence: tuple[str, int], inks: Mapping[_Look, str]) -> str:
    own = [look for look in inks if sentence in look.sentences]
    if not own or _named_colours(sentence[0]):
        return sentence[0]
    noun = own[0].noun
    if noun in _COLOURED or len(own) < sum(look.noun == noun for look in inks):
        noun = f"{listed(dict.fromkeys(colours.name(inks[look]) for look in own))} {noun}"
    return sentence[0] if noun[:-1] in sentence[0] else f"{capital(noun)}: {sentence[0]}"


def _parted(shapes: Collection[tuple[Rule, Shape]], apart: Collection[str]) -> Iterator[tuple[Rule, Shape]]:
    """A line is thinner than those that it runs along, and darker than those of its colour that it is `apart` from."""
    levels: dict[Hashable, set[int]] = {}
    darker: dict[Rule, tuple[str, str]] = {}
    for rule, shape in sorted(shapes, key=lambda found: (found[1].kind != "line", -(found[1].size or 0.2))):
        if shape.kind == "line":
            ink, width = _ink(shape), shape.size or 0.2
            spots: list[Hashable] = [(ink, cell) for cell in shape.cells if rule.type in apart]
            if rule.type in apart or not shape.size or shape.size > 0.1:
                spots += map(frozenset, pairwise(shape.cells))
            taken = set[int]().union(*(levels.get(spot, ()) for spot in spots))
            level = next((level for level in range(3) if level not in taken), 3)
            for spot in spots:
                levels.setdefault(spot, set()).add(level)
            shape = shape._replace(size=width * 0.65**level)
            if rule.type in apart:
                darker[rule] = ink, _code(channel * 0.89**level for channel in bytes.fromhex(ink[1:]))
        yield rule, _recoloured(shape, *darker.get(rule, ("", "")))
