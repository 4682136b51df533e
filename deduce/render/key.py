"""The key to a picture: what its marks and colours mean, and what is known of the rules' unknowns."""

from __future__ import annotations

from ..walkthrough.unknowns import puzzles_own, read_off, unknown_lines, with_groups
from ..words import Words
from . import glyphs, pen
from .marks import Marks
from .safe import escaped

_AT = (0.25, 0.25)
_FIVE = pen.label(_AT, "5", 0.34)
_ENDS = (0, 0.31), (0.5, 0.31), (0.02, 0.02)


def _small(cell: str) -> str:
    """A mark that is made for a whole cell."""
    return pen.element("g", cell, transform="translate(-6 -7) scale(.7)")


#: By `Marks.kinds`, a sample and its meaning.
_MARKS = {
    "looked at": (pen.box(_AT, 0.5, 0.5, fill=glyphs.LIT), "looked at"),
    "set": (pen.box(_AT, 0.42, 0.42, fill="none", stroke=glyphs.SETS[0], stroke_width=0.06), "taken together"),
    "group": (glyphs.band([(0.1, 0.25), (0.4, 0.25)], 0.14), "one of these"),
    "premise": (glyphs.ring(_AT, 0.22) + _FIVE, "premise"),
    "supposed": (glyphs.square(_AT, 0.21) + _FIVE, "supposed"),
    "supposing": (_small(glyphs.boxed((0.5, 0.5), 5, glyphs.SUPPOSED)), "only supposing"),
    "placed": (_small(glyphs.boxed((0.5, 0.5), 5)), "placed"),
    "removed": (glyphs.struck(_AT, 0.22, pen.label(_AT, "5", 0.4, fill=glyphs.REMOVED)), "removed"),
    "strong": (glyphs.arrow(*_ENDS, "strong"), "if not, then"),
    "weak": (glyphs.arrow(*_ENDS, "weak"), "if so, then not"),
    "follows": (glyphs.arrow(*_ENDS, "follows"), "leads to"),
    "order": (_small(pen.element("g", glyphs.badge(_AT, "1"), transform="scale(2)")), "order"),
    "fails": (glyphs.cross(_AT), "fails"),
}


def _entry(sample: str, meaning: str, kind: str) -> str:
    swatch = pen.swatch(sample, 0.5, 0.5) if sample else ""
    return f'<li class="{kind}">{swatch}{escaped(meaning)}</li>'


def entries(marks: Marks) -> list[str]:
    """List items for marks whose layers have been drawn."""
    colours = sorted({(paint.symbol, paint.fill, paint.meaning) for paint in marks.paints})
    return [
        *(
            _entry(pen.box(_AT, 0.5, 0.5, fill=fill) + pen.label(_AT, symbol, 0.34, font_weight=700), meaning, "known")
            for symbol, fill, meaning in colours
        ),
        *(_entry(*_MARKS[kind], "sign") for kind in marks.kinds if kind in _MARKS),
    ]


def unknown_entries(marks: Marks) -> list[str]:
    """List items for what the unknowns are after the step."""
    w, model = marks.w, marks.w.model
    wanted = puzzles_own(model) | (marks.focus.variables & model.unknowns.keys()) if model.unknowns else ()
    if not (shown := [variable for variable in wanted if not model.unknowns[variable].cells]):
        return []
    after = Words(w.board, w.candidates & ~w.removed & ~w.board.struck_by(w.placed), w.known | w.placed)
    full = (after.known & model.cell_candidates).bit_count() == model.cell_count
    return [_entry("", line, "known") for line in unknown_lines(read_off(after) if full else with_groups(after), shown)]
