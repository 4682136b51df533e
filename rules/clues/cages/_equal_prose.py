"""How setters say that whole figures have the same total, or that the segments of lines do."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Said, Wording

from ._prose import (
    ALIKE,
    BOXES_CUT,
    CUT,
    CUTTER,
    DIFFERENT,
    IS,
    MAKES,
    MARKS_CUT,
    MAY_DIFFER,
    PICTURES,
    REST,
    RIDERS,
    SAME,
    SORT,
    SUMMED,
    TOTAL,
    UNTOLD,
    alike,
    all_groups,
    as_drawn,
    of_a_total,
    segments,
    sorts,
    tints,
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Figures that all bear one letter share a total by its name."""
    fellows, picture = alike(figure, said), PICTURES[figure.kind]
    texts = {each.text for each in fellows}
    if not fellows or len(texts - {"", "?"}) > 1:
        return
    if "lettered" in said.notes and not said.notes.get("fixed"):
        # The rule refuses this, unless another clause says that the letter is one number throughout.
        yield {}
    yield from as_drawn(figure, said)
    if texts & {"", "?"} and (groups := all_groups(fellows))[1:]:
        label = {"label": said.colour} if said.colour else {}
        yield {"groups": groups, "draw": picture, **label, "with": tints(fellows, said)}
    if "others_differ" in said.notes:
        firsts = all_groups([fellows[0] for fellows in sorts(said)])
        yield {"type": "related-totals", "groups": firsts, "relation": "different", "draw": picture}


def _by_segment(figure: Figure, said: Said) -> Iterator[Keys]:
    """Boxes that cut each line on its own make a region-sum line, which is another rule."""
    notes, is_shared = said.notes, "by" in said.notes or "shared" in said.notes
    if notes.get("cut") == "box" and not is_shared:
        return
    if "cut" not in notes or "same" not in notes:
        # The rule refuses this, unless another sentence says the rest.
        yield {}
        return
    lines = [line for line in said.figures if "by" not in notes or line.colour == figure.colour]
    cut = [segments(line, said) for line in (lines if is_shared else [figure])]
    groups = [piece for pieces, _ in cut for piece in pieces]
    if all(pieces for pieces, _ in cut) and groups[1:]:
        yield {"groups": groups, "draw": "segment", "with": [mark for _, marks in cut for mark in marks]}
        if notes.get("repeats") == 0:
            yield from ({"type": "extra-region", "cells": piece} for piece in groups if piece[1:])


_UNLIKE = f"(different | differently) {SORT}"
_SORTS_DIFFER = f"""({_UNLIKE} ({DIFFERENT} | [use] different digits)
    | no 2 {SORT} [use | share] same (sum | digit) | {SORT} different sum | sum different {SORT})"""
_NAMED = f"{UNTOLD} [digit | sum] (k | m | n | s | t | x | y | z)"
#: A letter is one number for all the figures, unless it is to be found "for each".
_FIXED = f"""([where] {_NAMED} {IS} same [digit | sum] [throughout [grid]] | there! {_NAMED}) <fixed=1>
    | ([[where] {_NAMED} [{IS} {UNTOLD} digit]] $to_be_found | $to_be_found {_NAMED})
        (<fixed=1> | for each! @mention <fixed=0>)"""
_EVERYWHERE = "((all! | every!) (segments (grid | puzzle) | @mention) | throughout [grid]) <shared>"
_SEGMENTS = f"([segments] [{ALIKE}] | {_EVERYWHERE}) {SAME} [segments] [{_EVERYWHERE}] <same>"

WORDINGS = (
    Wording(
        SUMMED,
        says=of_a_total(
            f"{REST} [[if] [2 | pair] {ALIKE} | (1 | that! | given | each!) colour <by=colour>] {SAME} "
            f"[{ALIKE} | that! colour <by=colour>]",
            f"[2] {SAME} if {ALIKE}",
            f"[if] [2] {ALIKE} share sum | {SORT} own sum [':'] that! {SORT} {MAKES} that! sum",
            f"{TOTAL} {ALIKE} {IS} same | in [@dimensions] box {SAME} <by=box>",
            f"{REST} {MAKES} {_NAMED} <lettered>",
            f"{REST} {MAKES} [digit] @letter [where @letter] [$to_be_found and] same [sum | digit]",
            f"(where | if) no (sum | clue) given {SAME} <blank>",
        ),
        also=[
            *RIDERS,
            f"$legend | not given | {_FIXED} | (this! | that!) sum same [throughout [grid] | everywhere]",
            f"([{_UNLIKE} | colours] {MAY_DIFFER} | colour own sum | may (different | vary) colour) <by=colour>",
            f"{_SORTS_DIFFER} <others_differ>",
        ],
        tables=_tables,
    ),
    Wording(
        "line",
        says=[
            f"{MARKS_CUT} | {CUT} [and | ';' | where] {_SEGMENTS}",
            f"{CUT} same sum <same>",
            f"{TOTAL} {CUT} same [{_EVERYWHERE}] <same>",
            f"[continuous] segments {ALIKE} [{CUT}] {SAME} <same>",
            f"({SAME} & (in | for) {CUTTER} [pass]) [{_EVERYWHERE}] <same>",
        ],
        also=[
            f"{BOXES_CUT} | {MARKS_CUT} | (segments {SAME} | sum segments {IS} same) <same>",
            "$may_repeat [segment] | $no_repeats in [single] segment <repeats=0>",
            f"[{_UNLIKE}] {MAY_DIFFER} | [{TOTAL}] may (vary | different) [between | line to]",
            "([1] sum [digit] per colour | colour own sum) <by=colour>",
            f"{TOTAL} same {_EVERYWHERE}",
        ],
        tables=_by_segment,
    ),
)
