"""What each f-puzzles key means in our rules.

A reader adds an item's rules to the draft. It returns False for an item that states nothing, such as an arrow
with no shaft: that is only a picture, and is reported with the drawings.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import dropwhile
from typing import Any

from ..core.errors import quoted
from .draft import Draft
from .fpuzzles_item import Item, position

SWITCHES: dict[str, dict[str, Any]] = {
    "diagonal+": {"type": "diagonal", "direction": "up-right"},
    "diagonal-": {"type": "diagonal", "direction": "down-right"},
    "antiknight": {"type": "anti-knight"},
    "antiking": {"type": "anti-king"},
    "disjointgroups": {"type": "disjoint-groups"},
}
LINES = {
    "thermometer": "thermometer",
    "slowthermometer": "thermometer",
    "palindrome": "palindrome",
    "betweenline": "between-line",
    "lockout": "lockout-line",
    "renban": "renban",
    "whispers": "whispers",
    "regionsumline": "region-sum-line",
    "entropicline": "entropic-line",
    "modularline": "modular-line",
    "nabner": "nabner",
    "doublearrow": "double-arrow",
    "zipperline": "zipper",
}
OUTSIDE = {"sandwichsum": ("sandwich", "sum"), "xsum": ("x-sum", "sum"), "skyscraper": ("skyscraper", "count")}
DOTS = {"difference": ("white", 1), "ratio": ("black", 2)}
STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def _shaded(draft: Draft, item: Item) -> bool:
    draft.count()
    draft.shade(item.key, item.key, item.cell())
    return True


def _dot(draft: Draft, item: Item) -> bool:
    (colour, usual), value = DOTS[item.key], item.value()
    if value in (None, usual):
        draft.mark(item.key, "kropki", colour, item.pair())
    else:
        draft.mark(item.place, item.key, "pairs", item.pair(), value=value)
    return True


def _xv(draft: Draft, item: Item) -> bool:
    letter = item.get("value")
    if letter is None:
        return False
    if not isinstance(letter, str) or letter.strip().lower() not in ("x", "v"):
        item.fail(f'the mark {quoted(letter)} stands for a rule of the setter\'s own. It must be "X" or "V".')
    draft.mark(item.key, "xv", letter.strip().lower(), item.pair())
    return True


def _cage(draft: Draft, item: Item) -> bool:
    total = item.value()
    draft.add(item.place, "killer-cage", dict.fromkeys(item.cells()), **({"sum": total} if total else {}))
    return True


def _extra_region(draft: Draft, item: Item) -> bool:
    draft.distinct(item.place, list(dict.fromkeys(item.cells())))
    return True


def _clone(draft: Draft, item: Item) -> bool:
    cells, copy = item.cells(), item.cells("cloneCells")
    if len(cells) != len(copy):
        item.fail(f"'cells' has {len(cells)} cells and 'cloneCells' has {len(copy)}. They must have as many.")
    if cells == copy:
        return False
    draft.add(item.place, "clone", cells, copy=draft.grid.names(copy))
    return True


def _quadruple(draft: Draft, item: Item) -> bool:
    if digits := item.digits("values"):
        draft.add(item.place, "quadruple", item.cells(), digits=digits)
    return bool(digits)


def _arrow(draft: Draft, item: Item) -> bool:
    bulb, shafts = item.cells(), []
    for path in item.paths():
        if len(path) > 1 and path[0] not in bulb:
            item.fail(f"a line starts at {draft.grid.name(path[0]).upper()}. Each must start in the bulb.")
        # A line may run along a pill before it leaves it.
        if shaft := list(dropwhile(bulb.__contains__, path[1:])):
            shafts.append(draft.add(item.place, "arrow", bulb=draft.grid.names(bulb), cells=shaft))
    return bool(shafts)


def _indexer(draft: Draft, item: Item) -> bool:
    draft.add(item.place, "indexer", dict.fromkeys(item.cells()), kind=item.key.removesuffix("indexer"))
    return True


def _line(draft: Draft, item: Item) -> bool:
    keys: dict[str, Any] = {"slow": True} if item.key == "slowthermometer" else {}
    if item.key in ("whispers", "lockout") and (difference := item.value()) is not None:
        keys["difference"] = difference
    elif item.key == "lockout" and draft.size != 9:
        keys["difference"] = draft.size // 2
    paths = [path for path in item.paths() if len(path) > (2 if item.key == "betweenline" else 1)]
    for path in paths:
        draft.add(item.place, LINES[item.key], path, **keys)
    return bool(paths)


def _outside(draft: Draft, item: Item) -> bool:
    value = item.value()
    if value is None:
        return False
    row, column = item.frame()
    if 1 <= row <= draft.size:
        keys = {"line": f"r{row}", "side": "right" if column else "left"}
    elif 1 <= column <= draft.size:
        keys = {"line": f"c{column}", "side": "bottom" if row else "top"}
    else:
        item.fail("it is in a corner of the frame. It must be beside a row or a column.")
    kind, key = OUTSIDE[item.key]
    if kind == "sandwich":
        del keys["side"]
    draft.add(item.place, kind, None, **keys, **{key: value})
    return True


def _little_killer(draft: Draft, item: Item) -> bool:
    total, direction = item.value(), item.get("direction")
    if not total:
        return False
    if direction is None:
        cells = item.cells()
    else:
        if not isinstance(direction, str) or direction.upper() not in STEPS:
            item.fail(f"the direction {quoted(direction)} must be one of {', '.join(STEPS)}.")
        (row, column), step = item.frame(), STEPS[direction.upper()]
        cells = draft.ray(row + step[0] - 1, column + step[1] - 1, step)
        if not cells:
            item.fail(f"the direction {direction} points away from the grid. It must point along a diagonal.")
        listed = {position(name) for name in item.listed("cells")}
        if listed and listed != {(cell // draft.size + 1, cell % draft.size + 1) for cell in cells}:
            draft.warnings.append(f"{item.place}: its 'cells' are not the diagonal it points along, which is used.")
    draft.add(item.place, "little-killer", cells, sum=total)
    return True


CLUES: dict[str, Callable[[Draft, Item], bool]] = {
    "killercage": _cage,
    "extraregion": _extra_region,
    **dict.fromkeys(("odd", "even", "minimum", "maximum"), _shaded),
    **dict.fromkeys(DOTS, _dot),
    "xv": _xv,
    "clone": _clone,
    "quadruple": _quadruple,
    "arrow": _arrow,
    **dict.fromkeys(("rowindexer", "columnindexer", "boxindexer"), _indexer),
    **dict.fromkeys(LINES, _line),
    **dict.fromkeys(OUTSIDE, _outside),
    "littlekillersum": _little_killer,
}


def add_negatives(draft: Draft, non_consecutive: bool, negatives: list[Any]) -> None:
    """The rules about neighbours without a mark. Here, unlike in other formats, a dot lifts non-consecutive."""
    ratios = {rule["value"] for rule in draft.rules if rule["type"] == "ratio"}
    if not ratios or any("black" in rule for rule in draft.rules):
        ratios.add(2)
    if "ratio" not in negatives:
        ratios.clear()
    dotted = {rule["type"] for rule in draft.rules} & {"kropki", "difference", "ratio"}
    if non_consecutive and 2 in ratios:
        draft.shared("negative", "kropki")["negative"] = True
        ratios.remove(2)
    elif non_consecutive and dotted:
        draft.shared("nonconsecutive", "difference", value=1)["negative"] = True
    elif non_consecutive:
        draft.add("nonconsecutive", "non-consecutive")
    for value in sorted(ratios):
        draft.shared("negative", "ratio", value=value)["negative"] = True
    if "xv" in negatives:
        draft.shared("negative", "xv")["negative"] = True
