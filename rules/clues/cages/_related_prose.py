"""How setters compare totals: all at once, where cages touch, across a sign or a dot, and along a line."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Said, Wording

from ._prose import (
    ALIKE,
    BOXES_CUT,
    CUT,
    DIFFERENT,
    IS,
    MAKES,
    MARKS_CUT,
    PICTURES,
    REST,
    RIDERS,
    SAME,
    SUMMED,
    TOTAL,
    alike,
    all_groups,
    as_drawn,
    of_a_total,
    segments,
    tints,
)


def _relation(said: Said) -> Keys:
    """A difference that is only said to be some letter is an unknown."""
    notes = said.notes
    value = {"value": "D"} if "unknown" in notes else {"value": notes["value"]} if "value" in notes else {}
    return {"relation": notes["relation"], **value}


def _of_all(figure: Figure, said: Said) -> Iterator[Keys]:
    if fellows := alike(figure, said):
        yield from as_drawn(figure, said)
        if (groups := all_groups(fellows))[1:]:
            yield {"groups": groups, **_relation(said), "draw": PICTURES[figure.kind], "with": tints(fellows, said)}


def _of_neighbours(figure: Figure, said: Said) -> Iterator[Keys]:
    beside = {other for cell in figure.cells for other in said.grid.neighbours(cell)}
    for other in alike(figure, said):
        if other == figure:
            yield from as_drawn(figure, said)
        elif not beside.isdisjoint(other.cells):
            yield {"groups": sorted([figure.cells, other.cells]), **_relation(said)}


def _cages_across(mark: Figure, said: Said) -> list[tuple[int, ...]]:
    """The cage on each side of a mark, if there is just one."""
    cages = {frozenset(each.cells): each.cells for each in said.scene if each.kind == "cage"}.values()
    found = [[cage for cage in cages if cell in cage] for cell in mark.cells]
    return [cage for (cage,) in found] if all(len(some) == 1 for some in found) and found[0] != found[-1] else []


def _across_dot(figure: Figure, said: Said) -> Iterator[Keys]:
    """If some of the dots are not between cages, they must be told apart in a way that was not understood."""
    if all(_cages_across(dot, said) and not dot.text for dot in said.figures):
        groups = _cages_across(figure, said)
        blank = [each for each in said.scene if each.kind == "cage" and each.cells in groups and not each.text]
        yield {"groups": groups, **_relation(said), "with": blank}


def _across_signs(figure: Figure, said: Said) -> Iterator[Keys]:
    """A "v" on an edge is a sign too."""
    signs = {each: "less" for each in said.scene if each.kind == "chevron" and "less" in said.notes}
    signs |= {each: "equal" for each in said.scene if each.text == "=" and "equal" in said.notes}
    if signs and all(len(sign.cells) == 2 and _cages_across(sign, said) for sign in signs):
        yield from as_drawn(figure, said)
        for sign, relation in signs.items():
            if figure.cells in (cages := _cages_across(sign, said)):
                yield {"groups": cages[::-1], "relation": relation, "with": [sign]}


def _along(figure: Figure, said: Said) -> Iterator[Keys]:
    """Totals that go up by one at each step, from either end, are those that differ by 1 and never return."""
    if "cut" not in said.notes:
        # The rule refuses this, unless another sentence says what the segments are.
        yield {}
        return
    is_rising = said.notes["relation"] == "less"
    groups, marks = segments(figure, said)
    if groups[1:] and (figure.kind == "thermometer") == is_rising:
        keys = {"groups": groups, "draw": "segment", "with": marks}
        yield {**keys, **_relation(said)}
        yield from [keys | {"relation": "different"}] * ("ordered" in said.notes and len(groups) > 2)


_GAP = "((#value | @letter <unknown>) <relation=difference> | (at least #value | #value or more) <relation=gap>)"
_DOUBLE = "1 [sum | cage]* double [sum] other [sum | cage]*"
_RATIO = f"(ratio & $one_to_two | {_DOUBLE}) <relation=ratio>"


def _of_sums(whose: str) -> str:
    """What holds of two totals, as the subject."""
    return f"""(sums {whose} ($differ_by {_GAP} | consecutive <relation=difference>
        | same <relation=equal> | different <relation=different> | {_RATIO})
        | [absolute] difference [between] sums {whose} [equal [to]] {_GAP})"""


#: The same, as what two cages have or do.
_RELATED = f"""({SAME} <relation=equal> | {DIFFERENT} <relation=different> | {_of_sums("")}
    | {_DOUBLE} <relation=ratio>
    | (consecutive [cage] sums | {MAKES} consecutive) <relation=difference> | {MAKES} digits $differ_by {_GAP})"""
_CAGES = "[2 | pair | killer | adjacent]* cages"
_ACROSS = f"[if] ({_CAGES} [join] @mention | @mention [join] {_CAGES} | {_CAGES} @joined) [show]"
_MARK = "[sign | symbol | clue | mark]"
_EQUALS = f"('=' | equals [to] | equality) {_MARK} ['='] <equal>"
_UNEQUAL = f"('<' | '>' | inequality | (less | greater) than | chevron) {_MARK} <less>"
_SIGNS = f"[signs | symbols] (({_UNEQUAL} | {_EQUALS}) [or | and | '/'])*"
_SIGNED = f"[if] ([2 | pair] join {_SIGNS} | {_SIGNS} [join [2 | pair]]) [show]"
_CUT_AND = f"{CUT} [and | ';' | where]"
_SEGMENTS = f"({_CUT_AND} [segments] | segments)"
_RUN = "[set] consecutive [set] [digits | sums]"
_AT_CORNER = "(only & (touch | meet | adjacent) & (corner | diagonally))"
_ADJACENT = "[if] [2 | pair] ($touching | orthogonal touch)"

WORDINGS = (
    Wording(
        SUMMED,
        says=of_a_total(
            f"{REST} [2 [different]] [{ALIKE}] {DIFFERENT} [{ALIKE}] <relation=different>",
            f"no 2 [different] [{ALIKE}] {SAME} <relation=different>",
            f"{TOTAL} [{ALIKE}] set consecutive [digits] [$any_order] <relation=run>",
        ),
        also=[
            *RIDERS,
            "[regardless] whether [either] [cage] [sum] given [or not]",
            f"no other {SAME} <relation=different>",
        ],
        tables=_of_all,
    ),
    Wording(
        "cage",
        says=[f"{_ADJACENT} {_RELATED}", _of_sums(_ADJACENT)],
        also=[*RIDERS, f"[if] [2] {_AT_CORNER} (not (count | [considered] adjacent) | may same sum)"],
        tables=_of_neighbours,
    ),
    Wording(
        "dot",
        says=[
            f"{_ACROSS} ({_RELATED} | {_of_sums('[2 | those!] [cages]')} | cage {_of_sums('')})",
            _of_sums(_ACROSS),
            f"cage {_of_sums('@joined')}",
        ],
        also="[value] @letter same [digit] [but $to_be_found] <unknown>",
        tables=_across_dot,
    ),
    Wording(
        "cage",
        says=[
            f"[if] ([2 | pair] join {_EQUALS} | {_EQUALS} [join [2 | pair]]) [show] [2 | those!] {SAME}",
            f"{_SIGNED} sums [obey | satisfy | follow | respect] [show] (relationship | inequality | sign)",
            f"sums (obey | satisfy | follow | respect) {_SIGNS} [join]",
            f"(relations | relationships) between sums given {_SIGNS}",
            f"{_SIGNED} point (to | at | towards) [1] (less | least) sum",
            f"{_SIGNED} (compare | (apply | refer) to | [relative] (relationship | size) [between]) "
            "sums [2 | those!] [join]",
            f"{_SIGNED} how sums [2 | those!] (compare | relate)",
            f"{_SIGNED} (open | wide | wider) (side | end) greater sum",
            f"{_SIGNED} which! [2 | 1] ((greater | less) sum | sum {IS} (greater | less))",
        ],
        also=[*RIDERS, "(rather than | not | instead) [to] individual! digits"],
        tables=_across_signs,
    ),
    Wording(
        "line thermometer",
        says=[
            f"({_SEGMENTS} {DIFFERENT} | sums segments {IS} different) <relation=different>",
            f"[{_CUT_AND}] ((adjacent | successive) segments {_RELATED} | {_of_sums('successive segments')})",
            f"({_SEGMENTS} sums | sums ({CUT} | segments) | box sums <cut=box>) "
            f"({_RUN} $any_order <relation=run> | (consecutive & ordered) set <relation=difference> <ordered>"
            "| increase [[from | start] bulb [end] [to end]] <relation=less>)",
        ],
        also=f"$may_repeat | {BOXES_CUT} | {MARKS_CUT}",
        tables=_along,
    ),
)
