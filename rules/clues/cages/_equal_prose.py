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
    PICTURES,
    REPEATS,
    REST,
    SAME,
    SUMMED,
    TOTAL,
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


_MAY_DIFFER = f"[different] [colours] (may (different sum | {MAKES} different (digits | sums)) | {TOTAL} may different)"
_SORT = "(colours <by=colour> | boxes <by=box> | sizes <by=size> | shapes <by=shape>)"
_SORTS_DIFFER = f"""(different {_SORT} ({DIFFERENT} | [use] different digits)
    | no 2 {_SORT} [use | share] same (sum | digit) | {_SORT} different sum | sum different {_SORT})"""
_LETTER = f"{MAKES} [digit] @letter [where @letter]"
_EVERYWHERE = "((all! | every!) (segments (grid | puzzle) | @mention) | throughout [grid]) <shared>"
_SEGMENTS = f"([segments] [{ALIKE}] | {_EVERYWHERE}) {SAME} [segments] [{_EVERYWHERE}] <same>"

WORDINGS = (
    Wording(
        SUMMED,
        says=of_a_total(
            f"{REST} [{ALIKE} | (1 | that!) colour <by=colour> | pair {ALIKE}] {SAME} "
            f"[{ALIKE} | that! colour <by=colour>]",
            f"{TOTAL} {ALIKE} {IS} same | in [@dimensions] box {SAME} <by=box>",
            f"{REST} {_LETTER} ([$to_be_found and] same [sum | digit] | $to_be_found [and same [sum | digit]])",
            f"(where | if) no (sum | clue) given {SAME} <blank>",
        ),
        also=[
            *REPEATS,
            "$legend | not given",
            f"({_MAY_DIFFER} | colour own sum) <by=colour>",
            f"{_SORTS_DIFFER} <others_differ>",
        ],
        tables=_tables,
    ),
    Wording(
        "line",
        says=[
            f"{MARKS_CUT} | {CUT} [and | ';' | where] {_SEGMENTS}",
            f"{TOTAL} {CUT} same [{_EVERYWHERE}] <same>",
            f"[continuous] segments {ALIKE} [{CUT}] {SAME} <same>",
            f"({SAME} & (in | for) {CUTTER} [pass]) [{_EVERYWHERE}] <same>",
        ],
        also=[
            f"{BOXES_CUT} | {MARKS_CUT} | (segments {SAME} | sum segments {IS} same) <same>",
            "$may_repeat [segment] | $no_repeats in [single] segment <repeats=0>",
            f"{_MAY_DIFFER} | [{TOTAL}] may (vary | different) [between | line to]",
            "([1] sum [digit] per colour | colour own sum) <by=colour>",
            f"{TOTAL} same {_EVERYWHERE}",
        ],
        tables=_by_segment,
    ),
)
