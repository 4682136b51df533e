"""The rarer clues outside the grid, each of which is read as a `formula`."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Said, Wording, in_words

from .edge import CELLS, FIRST, NEAREST, VIEW, digits_shown, view

_FEW = f"{VIEW} ({FIRST} #within {CELLS} | #within {FIRST} {CELLS} | #within {CELLS} {NEAREST}) {VIEW} [{NEAREST}]"
_GREATEST, _LEAST = "(greatest | maximum)", "(least | minimum)"
_EXTREMES = f"({_GREATEST} and {_LEAST} | {_LEAST} and {_GREATEST})"
#: For each thing that a clue may give of the first few digits: its phrasing, its formula, and its words.
_MEASURES = {
    "sum": ("sum", "sum(d)", "the sum"),
    "product": ("product", "prod(d)", "the product"),
    "greatest": (_GREATEST, "max(d)", "the greatest"),
    "least": (_LEAST, "min(d)", "the least"),
    "range": (f"(range | difference [between] {_EXTREMES})", "max(d) - min(d)", "the greatest minus the least"),
    "extremes": (f"sum {_EXTREMES}", "max(d) + min(d)", "the greatest plus the least"),
}
_MEASURE = " | ".join(f"{phrasing} <measure={key}>" for key, (phrasing, _, _) in _MEASURES.items())


def formula(figure: Figure, holds: str, sentence: str, length: int | None = None) -> Keys:
    keys = {"holds": holds, "sentence": sentence, "draw": "outside", "label": figure.text}
    return {"type": "formula", "cells": figure.cells[:length], **keys}


def _measure(figure: Figure, said: Said) -> Iterator[Keys]:
    (_, value, words), length = _MEASURES[said.notes["measure"]], said.notes["within"]
    if figure.number is not None and 1 < length <= len(figure.cells):
        sentence = f"A clue outside the grid is {words} of the first {in_words(length)} digits from its side."
        yield formula(figure, f"{value} == {figure.number}", sentence, length)


def _position(figure: Figure, said: Said) -> Iterator[Keys]:
    (_, value, words), length = _MEASURES[said.notes["measure"]], said.notes["within"]
    if figure.number and figure.number <= length <= len(figure.cells):
        sentence = f"A clue outside the grid is the position of {words} of the first {in_words(length)} digits."
        yield formula(figure, f"d[{figure.number - 1}] == {value}", sentence, length)


def _marker(figure: Figure, said: Said) -> Iterator[Keys]:
    if figure.number and figure.number <= len(figure.cells):
        sentence = f"A clue outside the grid is the position of the {said.notes['marker']}, counted from its side."
        yield formula(figure, f"d[-1] == {said.notes['marker']}", sentence, figure.number)


def _before(figure: Figure, said: Said) -> Iterator[Keys]:
    marker = said.notes["marker"]
    if figure.number is not None and view(figure, said.grid):
        cases = f"d[i] == {marker} and sum(d[:i]) == {figure.number} for i in range({said.grid.size})"
        yield formula(figure, f"any({cases})", f"A clue outside the grid adds up the digits before the {marker}.")


def _between(figure: Figure, said: Said) -> Iterator[Keys]:
    """A sandwich with other crusts."""
    (a, b), size = (said.notes["a"], said.notes["b"]), said.grid.size
    if figure.number is not None and view(figure, said.grid) and a != b and {a, b} != {1, size}:
        inside = f"d[i] not in ({a}, {b}) and ({a} in d[:i]) != ({b} in d[:i])"
        holds = f"sum(d[i] for i in range({size}) if {inside}) == {figure.number}"
        yield formula(figure, holds, f"A clue outside the grid adds up the digits between the {a} and the {b}.")


def _in_order(figure: Figure, said: Said) -> Iterator[Keys]:
    digits, size = digits_shown(figure, said.grid), said.grid.size
    # From the right or from below, the order of reading and the order of meeting differ.
    if digits[1:] and view(figure, said.grid) and figure.cells[0] < figure.cells[1]:
        tests = (
            f"all(d[i] != {later} or {earlier} in d[:i] for i in range({size}))"
            for earlier, later in zip(digits, digits[1:], strict=False)
        )
        yield formula(figure, " and ".join(tests), "Digits outside the grid come in that order in their line.")


def _mirrored(figure: Figure, said: Said) -> Iterator[Keys]:
    digits, size = digits_shown(figure, said.grid), said.grid.size
    if len(digits) == 2 and view(figure, said.grid):
        (a, b), within = digits, min(said.notes.get("within", size), size // 2)
        holds = f"any(d[i] == {a} and d[-1 - i] == {b} or d[i] == {b} and d[-1 - i] == {a} for i in range({within}))"
        sentence = f"Two digits outside the grid are equally far from the ends of their line, within {within} cells."
        yield formula(figure, holds, sentence)


def _descriptive(figure: Figure, said: Said) -> Iterator[Keys]:
    if len(digits := digits_shown(figure, said.grid)) == 2 and max(digits) <= len(figure.cells):
        a, b = digits
        sentence = "Of two digits outside the grid, one gives the position of the other from that side."
        yield formula(figure, f"d[{a - 1}] == {b} or d[{b - 1}] == {a}", sentence, max(a, b))


_TAKES = "outside pointer"
_FROM_SIDE = f"{VIEW} from (clue | that! side/direction)"
_X_AT_Y, _Y_AT_X = (f"({a} ({b}th | {b} th) {CELLS} | ({b}th | {b} th) {CELLS} {a}) {VIEW}" for a, b in ("xy", "yx"))
WORDINGS = (
    Wording(_TAKES, f"[clue] [show | equal [to]] ({_MEASURE}) {_FEW}", tables=_measure),
    Wording(_TAKES, f"{_FEW} $sum_to (clue | @mention) <measure=sum>", tables=_measure),
    Wording(
        _TAKES,
        f"[clue] show position ({_GREATEST} <measure=greatest> | {_LEAST} <measure=least>) {_FEW}",
        tables=_position,
    ),
    Wording(
        _TAKES,
        f"[clue] [show] (position | distance [to] | how far) (#marker & {_FROM_SIDE}) {VIEW}",
        tables=_marker,
    ),
    Wording(
        _TAKES,
        f"[clue] $gives_sum {VIEW} (before | prior to | in front | ahead | up to but excluding) #marker {VIEW}",
        tables=_before,
    ),
    Wording(_TAKES, f"[clue] $gives_sum {VIEW} [sandwiched] between #a and #b {VIEW}", tables=_between),
    Wording(
        _TAKES,
        f"[clue] [show] {VIEW} (that! | this! | given | same) order {VIEW} [[but] needn adjacent]",
        tables=_in_order,
    ),
    Wording(
        _TAKES,
        f"""[if] [2 | pair] [clue] [either order | $any_order] ((symmetric | symmetrical | mirrored) {CELLS}
            | placed symmetrically) [first and last #within {CELLS}] {VIEW}""",
        also="either order | $any_order",
        tables=_mirrored,
    ),
    Wording(
        _TAKES,
        f"[2 | pair | clue | show | x [and] y | xy]* [either] ({_X_AT_Y} or {_Y_AT_X} | {_Y_AT_X} or {_X_AT_Y})",
        names="descriptive pair",
        also="or both!",
        tables=_descriptive,
    ),
)
