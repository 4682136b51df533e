"""How setters say that a digit counts something: what is counted, where, and whether the digit itself is too."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Said, Wording

AROUND = [(rows, columns) for rows in (-1, 0, 1) for columns in (-1, 0, 1) if rows or columns]

_HOW_MANY = "(how many | how often | [total | exact] (number | count | quantity | amount) of! | frequency)"
_COUNTS = f"[x | n] ([show | count | equal [to] | same as | describe | corresponds to] [solver] {_HOW_MANY} | count)"
_SAME = "(that! | this! | its! | their! | same | own)"
_HOLD = "(contain! | hold! | have! | has! | include! | feature! | with | show | share)"
_N = "(x | n)"
_IT = f"(({_SAME} | the!) [same | particular | specific] digit | {_N} | it! | itself! | they)"


def _sharing(*phrasings: str) -> str:
    """Their "circles" are also the bulbs of arrows and the ends of lines, though other rules have taken those."""
    return f"({' | '.join(phrasings)}) <_shares>"


def _circles(figure: Figure, said: Said) -> Iterator[Keys]:
    """One table for them all, or one for each line, cage or colour."""
    apart, is_long = said.notes.get("apart"), figure.kind in ("line", "cage")
    if (figure.text and not is_long) or (apart != "colour" and is_long != bool(apart)):
        return
    marks = [other for other in said.scene if other.kind == "spot" and not other.text]
    # After "circles and squares", "them" may mean both together.
    if "them" in said.notes and not is_long and not set(marks) <= set(said.figures):
        return
    if "both" in said.notes:
        marks = [mark for mark in marks if mark.shape in ("circle", "square")]
        if figure in marks and not said.colour and len({mark.shape for mark in marks}) == 2:
            cells = tuple(sorted({mark.cells[0] for mark in marks}))
            yield {"type": "counter", "cell": figure.cells, "cells": cells, "counts": "equal", "with": marks}
        return
    figures = [other for other in said.figures if apart != "colour" or other.colour == figure.colour]
    if said.noun == "circle" and not apart and not said.colour:
        # The source's own arrows and between lines come without their circles.
        figures += [f for f in said.scene if f.typed and f.shape == "circle" and f.kind in ("arrow", "tether")]
    ends = ((f.path[0], f.path[-1]) if f.kind == "tether" else f.cells for f in figures)
    yield {"cells": figure.cells if apart == "figure" else tuple(sorted({cell for cells in ends for cell in cells}))}


_TIMES = "(times | occurrences | instances | copies | appearances)"
_CIRCLES = f"""[total] (@mention [cells] | circled! | they <them> | @mention {_SAME}* colour <apart=colour>
    | (all! | any!) @mention <apart=none> | (across lines | in cages) <apart=none>
    | [either] (circle (and | or) square | square (and | or) circle) <both>
    | {_SAME} (line | cage | @called) <apart=figure>) [total | overall | altogether | grid | combined]*"""
_THAT_MANY = "[total] (that! many | that! number of! | this! many)"
_HOLDING = f"({_HOLD} {_IT} | [where] {_IT} (appear | in))"
_TOO = "(itself! | themselves! | (own | that! | this!) (circle | 1 | cell) | own)"
_BULBS = """[attached | ends | bounding | used | part]* (@called | arrow | line) [ends]
    | (arrow | line | @called) circles/bulbs/ends"""

CIRCLES = Wording(
    "spot shade line cage",
    says=_sharing(
        f"[if] {_COUNTS} [{_TIMES}] {_IT} [may] [repeat] {_CIRCLES}",
        f"[if] {_COUNTS} ({_CIRCLES} {_HOLDING} | {_SAME}* {_TIMES} {_CIRCLES})",
        f"[if] ([{_N}] [show] {_THAT_MANY} | {_N} [show] [{_N}] [total] {_N})"
        f" ({_TIMES} [{_IT}] {_CIRCLES} | {_CIRCLES} [{_HOLDING}])",
        f"[if] [{_N}] [show] [{_N}] ({_CIRCLES} | does! so)"
        f" (({_THAT_MANY} | {_N}) times | number of! times equal to {_SAME} digit | as many times as {_SAME} digit)",
        f"{_HOW_MANY} ({_CIRCLES} {_HOLD} [{_N} | {_IT}] | {_TIMES} [{_N} | {_IT}] {_CIRCLES}) $equals"
        f" ([[either] (0 | zero) or] {_IT} [or (0 | zero)])",
        f"{_N} [if it!] in @mention in {_N} {_CIRCLES}",
    ),
    names=_sharing("counting circle"),
    also=[
        f"(including! | counts | inclusive) {_TOO} | {_TOO} (included! | counts) | self (counting | referential)",
        f"including! [circles] ({_BULBS})",
        f"[circles] ({_BULBS}) (count | included!) [circles | counting circles] [towards | to] [rule | count | total]",
        "(notall | needn) digits [needn] appear | some digits (may not | needn) appear",
    ],
    tables=_circles,
)


def _counters(figure: Figure, said: Said) -> list[Keys]:
    is_plain = not figure.text and figure.shape not in ("pill", "inward", "outward") and said.noun != "region"
    tables = [keys for cell in figure.cells for keys in _counter(cell, figure, said)]
    return tables if is_plain and len(tables) == len(figure.cells) else []


def _counter(cell: int, figure: Figure, said: Said) -> Iterator[Keys]:
    """Unless the text says otherwise, the cell is counted if it lies where it counts."""
    grid, where = said.grid, said.notes["where"]
    keys = {"cell": (cell,)} | {key: said.notes[key] for key in ("counts", "value") if key in said.notes}
    if where in ("line", "cage", "arrow"):
        found = [other for other in said.scene if other.kind == where and cell in other.cells]
        if len(found) != 1 or found[0].paths[1:] or found[0].text:
            return
        cells = list(dict.fromkeys(found[0].path or found[0].cells))
        keys |= {"draw": where, "with": found}
    elif where == "ray":
        cells = [other for other in figure.path if other != cell]
    else:
        cells = grid.neighbours(cell) if where == "beside" else grid.neighbours(cell, AROUND)
        cells = [cell] * (where == "block") + cells
    if "boxed" in said.notes:
        cells = [other for other in cells if grid.layout[other] == grid.layout[cell]]
    if said.notes.get("itself") == "no":
        cells = [other for other in cells if other != cell]
    elif "itself" in said.notes and cell not in cells:
        cells.insert(0, cell)
    yield keys | {"cells": tuple(cells)}


_MARK = "(circle | square | diamond)"
_OWN = f"(({_SAME} | the! | a! | each!) [same | own] (digit | {_MARK} [cell] [digit]) | {_N} | it! | itself!)"
_PARITY = "[odd ['/' | or] even] parity"
_WHAT = f"""(odd <counts=odd> | even <counts=even> | prime <counts=prime> | different digits <counts=different>
    | greater (than {_OWN} | digit) <counts=greater> | less (than {_OWN} | digit) <counts=less>
    | (same | share) {_PARITY} [{_OWN}] <counts=same-parity>
    | (opposite | different) {_PARITY} [[to | than] {_OWN}] <counts=other-parity>
    | differ (by at least #value & from {_OWN}) <counts=apart>
    | same (remainder | residue) (mod | modulo | [if] divided by) #value [{_OWN}] <counts=congruent>
    | (consecutive to/with {_OWN} | differ (by 1 & from {_OWN})) <counts=consecutive>)"""
_EIGHT = "[up to | at most | maximum] 8"
_CORNERS = """(orthogonal (or | and | '/') diagonally/diagonal | diagonally/diagonal (or | and | '/') orthogonal
    | (including! | even) diagonally/diagonal [neighbours]
    | (edge | side) (or | and) corner)"""
_HUE = "[grey | gray | blue | green | orange | red | purple | pink | yellow | black | brown | teal]"
_ATTACHED = f"[[attached | pass | start] [to] {_OWN} [in | attached to]]"
_WHERE = f"""([{_EIGHT}] (encircle [{_OWN}] | ({_CORNERS} & (surround [to] [{_OWN}])) | king move [away] [{_OWN}])
        | {_EIGHT} surround [to] [{_OWN}] | surround {_EIGHT}) [[ie] {_CORNERS} [adjacent]] <where=around>
    | [[up to] 4] (orthogonal adjacent [to] | share edge/side) [{_OWN}] <where=beside>
    | (([9 cells] 3x3 [area | square | block] | [up to] 9 cells) (middle | encircle [and including!]) [{_OWN}]
        | [[up to] 9 cells] encircle 3x3 [area | square | block]) <where=block>
    | [own | same | attached] ({_HUE} line [or thermometer] <where=line> | cage <where=cage>
        | arrow [line | shaft] <where=arrow>) {_ATTACHED}
    | [indicated] direction [arrow] [points] <where=ray>"""
_SELF = f"(itself! | own [digit] | [{_MARK}] digit [{_MARK}] | {_MARK}) [itself!]"
_ITSELF = f"""((including! | counting | inclusive) {_SELF} <itself=yes>
    | {_SELF} (included! | counts) [part line] <itself=yes>
    | (excluding | not including! | not counting | other than | apart from) {_SELF} <itself=no>
    | {_SELF} not (included! | counts) <itself=no>)"""
_BOXED = f"in {_SAME} [{_MARK}] [@dimensions] box <boxed>"
_COUNTED = f"~({_WHAT} [{_ITSELF}] ({_WHERE}) | ({_WHERE}) [{_ITSELF}] {_WHAT}) ~[{_BOXED}]"

COUNTER = Wording(
    "spot shade",
    says=_sharing(
        f"[line <where=line>] {_COUNTS} {_COUNTED} [{_ITSELF}]",
        f"{_HOW_MANY} {_COUNTED} ~[{_ITSELF}] (show by | given | equal [to]) (@mention | {_OWN})",
        f"{_COUNTS} ~(surround {_WHAT} {_CORNERS}) <where=around>",
        f"{_COUNTS} ~({_TIMES} {_IT} {_HUE} line) <where=line> <counts=equal>",
    ),
    also=[_ITSELF, "$may_repeat", "including! other @mention"],
    tables=_counters,
)


def _both_ends(figure: Figure, said: Said) -> list[Keys]:
    ends = (figure.path[0], figure.path[-1]) if figure.path and not figure.closed else ()
    cells = tuple(dict.fromkeys(figure.path))
    return [{"cell": (end,), "cells": cells, "draw": "line", **said.notes} for end in ends]


_ENDS_TOO = "(including! | counting) (ends | themselves!)"
BOTH_ENDS = Wording(
    "line",
    says=f"((each! | both! | 2) ends | ends each!) [same and] {_COUNTS} ~({_WHAT}) [line]",
    also=[_ENDS_TOO, "$may_repeat"],
    tables=_both_ends,
)


def _ends(figure: Figure, said: Said) -> Iterator[Keys]:
    if figure.path and not figure.closed:
        odd = "sum(x % 2 for x in d)"
        yield {
            "type": "formula",
            "cells": figure.path,
            "holds": f"d[0] + d[-1] == len(d) and {odd} in (d[0], d[-1])",
            "sentence": "One end of a parity counter line counts its odd digits, and the other end its even digits.",
            "draw": "line",
            "label": "parity counter",
        }


_ONE_END, _OTHER_END = (f"{end} {_COUNTS}" for end in ("1 end", "[while | and | whereas] other [end]"))
ENDS = Wording(
    "line",
    says=[f"{_ONE_END} {one} {_OTHER_END} {other}" for one, other in (("odd", "even"), ("even", "odd"))],
    also=[_ENDS_TOO, "$may_repeat"],
    tables=_ends,
)
