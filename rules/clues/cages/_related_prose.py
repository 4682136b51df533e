"""How setters compare totals: all at once, where cages touch, across a sign or a dot, and along a line."""

from collections.abc import Iterator
from itertools import combinations

from deduce.plugin import Figure, Keys, Said, Wording

from ._prose import (
    CUT,
    DIFFERENT,
    MAKES,
    PICTURES,
    REPEATS,
    SAME,
    SUMMED,
    TOTAL,
    all_groups,
    as_drawn,
    can_add,
    segments,
)


def _relation(said: Said) -> Keys:
    """A difference that is only said to be some letter is an unknown."""
    notes = said.notes
    value = {"value": "D"} if "unknown" in notes else {"value": notes["value"]} if "value" in notes else {}
    return {"relation": notes["relation"], **value}


def _of_all(figure: Figure, said: Said) -> Iterator[Keys]:
    by = said.notes.get("by")
    alike = [
        each
        for each in said.figures
        if (by != "size" or len(each.cells) == len(figure.cells)) and (by != "colour" or each.colour == figure.colour)
    ]
    if can_add(said.figures, said) and all_groups(said.figures)[1:]:
        yield from as_drawn(figure, said)
        if (groups := all_groups(alike))[1:]:
            yield {"groups": groups, **_relation(said), "draw": PICTURES[figure.kind]}


def _of_neighbours(figure: Figure, said: Said) -> Iterator[Keys]:
    if can_add(said.figures, said):
        yield from as_drawn(figure, said)
        beside = {other for cell in figure.cells for other in said.grid.neighbours(cell)}
        for pair in combinations(said.figures, 2):
            if figure in pair and not beside.isdisjoint(pair[figure == pair[0]].cells):
                yield {"groups": [each.cells for each in pair], **_relation(said)}


def _cages_across(mark: Figure, said: Said) -> list[tuple[int, ...]]:
    """The cage on each side of a mark, if there is just one."""
    cages = {frozenset(each.cells): each.cells for each in said.scene if each.kind == "cage"}.values()
    found = [[cage for cage in cages if cell in cage] for cell in mark.cells]
    return [cage for (cage,) in found] if all(len(some) == 1 for some in found) and found[0] != found[-1] else []


def _across_dot(figure: Figure, said: Said) -> Iterator[Keys]:
    """If some of the dots are not between cages, they must be told apart in a way that was not understood."""
    if all(_cages_across(dot, said) and dot.text in ("", "=") for dot in said.figures):
        yield {"groups": _cages_across(figure, said), **_relation(said)}


def _across_sign(figure: Figure, said: Said) -> Iterator[Keys]:
    equals = [each for each in said.scene if each.kind == "dot" and each.text == "=" and "equals" in said.notes]
    if all(_cages_across(sign, said) for sign in (*said.figures, *equals)):
        yield {"groups": _cages_across(figure, said)[::-1], "relation": "less"}
        yield from ({"groups": _cages_across(sign, said), "relation": "equal", "with": [sign]} for sign in equals)


def _along(figure: Figure, said: Said) -> Iterator[Keys]:
    """Totals that go up by one at each step, from either end, are those that differ by 1 and never return."""
    is_rising = said.notes["relation"] == "less"
    groups, marks = segments(figure, said)
    if groups[1:] and (figure.kind == "thermometer") == is_rising:
        keys = {"groups": groups, "draw": "segment", "with": marks}
        yield {**keys, **_relation(said)}
        yield from [keys | {"relation": "different"}] * ("ordered" in said.notes and len(groups) > 2)


_THEIR = f"[2] ({TOTAL} | {MAKES} digits)"
_DIFFER = "$differ_by (#value | @letter <unknown>) <relation=difference>"
_DOUBLE = "1 [sum | cage] double [sum] other [sum | cage]"
#: What holds of two totals.
_RELATED = f"""({SAME} <relation=equal> | {DIFFERENT} <relation=different>
    | (consecutive [cage] sums | {_THEIR} consecutive | {MAKES} consecutive [digits | sums]) <relation=difference>
    | {_THEIR} {_DIFFER}
    | ({_THEIR} ratio & $one_to_two | {_THEIR} $one_to_two ratio | [{_THEIR}] {_DOUBLE}) <relation=ratio>)"""
_CAGES = "[2 | pair | killer | adjacent]* cages"
_ACROSS = f"[if] ({_CAGES} [join] @mention | @mention [join] {_CAGES} | {_CAGES} @joined) [show]"
_ITS = "(sums [2 | those!] [cages] | cage sums)"
_SIGNS = "['<' | '>' | '=' <equals> | (or | and) | less than | greater than | equals [to] [signs] <equals>]*"
_RUN = "[set] consecutive [set] [digits | sums]"
_OF_A_KIND = "same ((size | length | number of cells) <by=size> | colour <by=colour>)"
_ADJACENT = "[if] [2 | pair] ($touching | orthogonal touch)"

WORDINGS = (
    Wording(
        SUMMED,
        says=[
            f"[2] [{_OF_A_KIND}] {DIFFERENT} [{_OF_A_KIND}] <relation=different>",
            f"no 2 {_OF_A_KIND} {SAME} <relation=different>",
            f"{TOTAL} set consecutive [digits] [$any_order] <relation=run>",
        ],
        also=[*REPEATS, "regardless whether [either] [cage] sum given | $to_be_found"],
        tables=_of_all,
    ),
    Wording(
        "cage",
        says=[f"{_ADJACENT} {_RELATED}", f"sums {_ADJACENT} (consecutive <relation=difference> | {_DIFFER})"],
        also=REPEATS,
        tables=_of_neighbours,
    ),
    Wording(
        "dot",
        says=[
            f"{_ACROSS} ({_RELATED} | {_ITS} ({_DIFFER} | consecutive <relation=difference> | same <relation=equal>))",
            f"""sums {_ACROSS} (consecutive <relation=difference> | {_DIFFER} | same <relation=equal>
                | (ratio & $one_to_two) <relation=ratio>)""",
        ],
        also="[value] @letter same [digit] [but $to_be_found] <unknown>",
        tables=_across_dot,
    ),
    Wording(
        "chevron",
        says=[
            f"{_ACROSS} {_SIGNS} sums [obey | satisfy | follow | respect] [show] (relationship | inequality | sign)",
            f"{_SIGNS} [join {_CAGES}] {_SIGNS} point (to | at | towards) (cage (less | least) sum | less [cage] sum)",
            f"{_SIGNS} join {_CAGES} {_SIGNS} point (to | at | towards) [1 | cage] (less | least) [sum]",
            f"""{_SIGNS} [join {_CAGES}] {_SIGNS} (compare | apply to | refer to | show [relative] (relationship | size)
                [between]) (sums {_CAGES} | cage sums)""",
            f"{_SIGNS} join {_CAGES} {_SIGNS} (compare | show [relative] (relationship | size) [between]) sums",
            f"{_SIGNS} [join {_CAGES}] show which! cage (greater | less) sum",
        ],
        tables=_across_sign,
    ),
    Wording(
        "line thermometer",
        says=[
            f"{CUT} [and | ';' | where] [segments] {DIFFERENT} <relation=different>",
            f"{CUT} [and | ';' | where] (adjacent | successive) segments {_RELATED}",
            f"({CUT} [and | where] [segment] sums | sums {CUT} | box sums <cut=box>) "
            f"({_RUN} $any_order <relation=run> | (consecutive & ordered) set <relation=difference> <ordered>"
            "| increase [[from | start] bulb [end] [to end]] <relation=less>)",
        ],
        also="$may_repeat",
        tables=_along,
    ),
)
