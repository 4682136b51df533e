"""What the phrasings about totals share, and the groups of cells that they find in a drawing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deduce.plugin import Figure, Keys, Said, with_total

Cells = tuple[int, ...]

#: The figures whose cells can be added up, and how each is drawn.
PICTURES = {
    "cage": "cage", "line": "line", "thermometer": "line", "arrow": "line", "diagonal": "line", "pointer": "diagonal",
    "corner": "dot", "shade": "shade",
}  # fmt: skip
SUMMED = " ".join(PICTURES)

#: What may stand between "digits" and "sum".
WHICH = """[(([4 | 2x2] digits surround | around) @mention [4] | @mention surround by 4 digits) <around>
    | show | point [to] | clue | if add together]"""
UNTOLD = "[unknown | hidden | secret | mystery | missing | fixed | constant | single | unclued | 1 | overall | exact]*"
_UNSEEN = "(not given | unknown | unclued | hidden | secret | [gone] missing | removed | erased | omitted)"
#: "Every one of them", "any one cage".
_EACH = "[(every! | each! | any!) 1]"
#: As a subject: "the sum", "the total value", "the totals are not given, but each".
TOTAL = f"""({UNTOLD} sum {WHICH} [{_UNSEEN} [but | however] {_EACH} | whether given or not]
    | no sum given [but] they)"""
#: "The sum is odd" must not be taken for "the sum of the odd digits".
IS = "(is! | are! | be! | were!)"
#: As a verb: "add up to".
ADDS_TO = f"(sum [up] {WHICH} (to [sum] | equal [to]) | sum @mention {WHICH} sum to)"
#: That, or a subject and its verb: "the sum is".
MAKES = f"({WHICH} ({ADDS_TO} | {TOTAL} {IS}) | if sum [up] (result | you get))"
#: Lines that "have equal sums" are not "equal sum lines".
HAS = f"{WHICH} (have! | has! | having! | contain! | with | share | show)"
OTHERS = "[[as | to | from] [sum] (other | rest)]"
_ONE = f"{UNTOLD} ([1 and] same | shared) {UNTOLD}"
SAME = f"""({HAS} {_ONE} sum [sum] | {MAKES} ({_ONE} (digit | sum | thing) | (digit | sum) {IS} same)
    | {TOTAL} ({IS} same | equal) [digit] | share (1 | single) {UNTOLD} sum | sum the! {_ONE} digit
    | (1 | single | same) {UNTOLD} sum {IS} (shared | common to)) [@letter] {OTHERS}"""
DIFFERENT = f"""({HAS} [own] different {UNTOLD} sum [sum] | {MAKES} different (digit | sum)
    | {TOTAL} [throughout grid] ({IS} different | differ) | no 2 {TOTAL} (same | equal)
    | (no 2 | not) ([share] same sum | {MAKES} same (digit | sum) | share sum)
    | ({TOTAL} not | no {TOTAL}) (repeat | same) | [possible] {TOTAL} [may] only once | (no | not) repeat sum
    | {TOTAL} not (more than once | twice) | @mention values {IS} different) {OTHERS}"""
#: Which figures: those with no clue, and those that are like each other.
REST = f"(([all!] (other | others | remaining | rest | unmarked) | not (show | have!) (sum | clue)) <blank> | {_EACH})"
SORT = """(colour <by=colour> | (size | length | number of cells) <by=size> | shape <by=shape> | letter <by=text>
    | [@dimensions] box <by=box>)"""
ALIKE = f"([share] same | share | like) {SORT}"
_UNCLUED = "(unclued | no (sum | clue) [given] | without (sum | clue) | not show sum)"
#: What may go with any rule about totals: whether digits repeat, and that the totals are for the solver to find.
RIDERS = [
    "$no_repeats [around] <repeats=0> | $may_repeat <repeats=1>",
    f"[except that!] ([exact] (sum | clue) {_UNSEEN} | {_UNCLUED})",
    """$to_be_found & (what (sum | digit | it! | they) [is! | are!] | [exact | actual] sum [digit]
        | which! (1 | multiple | prime))""",
    """(regardless | irrespective | no matter | whatever) (size | length | shape) [or (size | shape)]
        | even (if | though) [different] (size | length | shape) [different]""",
]
#: For a rule that leaves each total free of the others.
MAY_DIFFER = f"""[different] (may (different sum | {MAKES} different (digits | sums) | same sum)
    | ({TOTAL} | multiple | prime) (may (different | vary) [between | @mention to @mention] | needn same)
    | needn ({HAS} same sum | {MAKES} same (digit | sum)))"""


def groups_of(figure: Figure) -> list[Cells]:
    """An arrow's shafts, or else all its cells."""
    return list(figure.paths) if figure.kind == "arrow" else [tuple(dict.fromkeys(figure.path or figure.cells))]


def can_add(figure: Figure, said: Said) -> bool:
    """Whether it is plain what its total is. That of "the grey cells" may be the total of them all."""
    if figure.kind == "shade" and said.noun != "region" and said.figures[1:]:
        return False
    is_forked = figure.kind != "arrow" and len(figure.paths) > 1
    is_around = figure.kind == "corner" or "around" not in said.notes
    return is_around and not is_forked and (not figure.text or any(with_total({}, figure, said)))


def tints(figures: Sequence[Figure], said: Said) -> list[Figure]:
    """Cages that are told apart by colour may get it from the shading under them."""
    shades = [each for each in said.scene if each.kind == "shade" and said.notes.get("by") == "colour"]
    return [shade for f in figures for shade in shades if f.kind == "cage" and set(f.cells) <= set(shade.cells)]


def sorts(said: Said) -> list[list[Figure]]:
    """The figures, in the sets that are held against each other. One that is unclear spoils them all."""
    by, grid = said.notes.get("by", ""), said.grid

    def look(figure: Figure) -> object:
        if by == "colour":
            return next((shade.colour for shade in tints([figure], said)), figure.colour)
        if by == "shape":
            top, left = grid.position(min(figure.cells))
            return frozenset((row - top, column - left) for row, column in map(grid.position, figure.cells))
        if by == "box":
            return min(boxes) if len(boxes := {grid.layout[cell] for cell in figure.cells}) == 1 else None
        return {"size": len(figure.cells), "text": figure.text or figure}.get(by, "")

    meant = [figure for figure in said.figures if not ("blank" in said.notes and figure.text)]
    found: dict[object, list[Figure]] = {}
    for figure in meant:
        found.setdefault(look(figure) if can_add(figure, said) else None, []).append(figure)
    is_unclear = None in found or not all_groups(meant)[1:] or (by == "colour" and len(found) < 2)
    return [] if is_unclear else list(found.values())


def alike(figure: Figure, said: Said) -> list[Figure]:
    return next((fellows for fellows in sorts(said) if figure in fellows), [])


def of_a_total(*phrasings: str) -> str:
    """The reader leaves these unread of a line that has sums of its own, as a region-sum line has."""
    return f"({' | '.join(phrasings)}) <_total>"


def as_drawn(figure: Figure, said: Said) -> Iterator[Keys]:
    """What else a sentence on its total makes of a figure: a text on it is that total, and it may be a killer cage.

    Of a cage with no clue, setters say so if its digits must differ.
    """
    repeats, blank = said.notes.get("repeats"), figure.text in ("", "?")
    is_told = repeats == 0 or "killer-cage" in (figure.typed, *said.called)
    is_killer = figure.kind == "cage" and (is_told or not blank) and not repeats
    if is_killer or not blank:
        kind = "killer-cage" if is_killer else "little-killer" if figure.kind == "pointer" else "sum"
        keys = {"type": kind, "cells": figure.cells}
        yield from [keys] if blank else with_total(keys, figure, said)
    if repeats == 0 and not is_killer:
        yield {"type": "extra-region", "cells": figure.cells}


def all_groups(figures: Sequence[Figure]) -> list[Cells]:
    """A thermometer and its line are one group."""
    return list({frozenset(group): group for figure in figures for group in groups_of(figure)}.values())


_MARKS = """[white | black | grey | small | large | big]* (dots | circles | beads | diamonds) <cut=marks>
    | row [borders] <cut=row> | column [borders] <cut=column>"""
_BOXES = "[@dimensions] box [borders] <cut=box>"
_SEGMENTS = "[# or more | several | multiple | smaller | separate]* (segments | sets)"
#: What cuts a line into segments, noted as `cut`.
CUTTER = f"({_MARKS} | {_BOXES})"
BOXES_CUT, MARKS_CUT = (
    f"(({by}) divide [up] {_SEGMENTS} | divide ({_SEGMENTS} & by ({by})))" for by in (_BOXES, _MARKS)
)
CUT = f"""({BOXES_CUT} | {MARKS_CUT} | [segments] in {CUTTER}
    | (segments | digits) (between [2 | successive]* | (divided | bounded) by) {CUTTER}
        [or [between] [{CUTTER} and] end])"""


def segments(figure: Figure, said: Said) -> tuple[list[Cells], list[Figure]]:
    """The segments of a line, and the marks that part them. There are none if it is unclear which those are."""
    path, grid, cut = figure.path, said.grid, said.notes["cut"]
    marks = {
        step: mark
        for mark in said.scene
        if cut == "marks" and mark.kind in ("dot", "corner") and not mark.text
        for step in pairwise(path)
        if set(step) <= set(mark.cells) and (mark.kind == "dot" or step[1] not in grid.neighbours(step[0]))
    }
    if not path or len({(mark.colour, mark.shape) for mark in marks.values()}) > 1:
        return [], []

    def place(cell: int) -> object:
        return grid.layout[cell] if cut == "box" else cut != "marks" and grid.position(cell)[cut == "column"]

    pieces = [[path[0]]]
    for one, other in pairwise(path):
        if (one, other) in marks or place(one) != place(other):
            pieces.append([])
        pieces[-1].append(other)
    if figure.closed and pieces[1:]:
        pieces[0] = pieces.pop()[:-1] + pieces[0]
    return [tuple(dict.fromkeys(piece)) for piece in pieces], list(marks.values())
