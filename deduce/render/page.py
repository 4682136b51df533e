"""A walkthrough as one HTML file that needs nothing else.

Every piece of SVG is defined once. A step lists the pieces that make its picture, and the script only swaps
them in, so the text and the main pictures are there without it.
"""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from ..walkthrough import Passage, Walkthrough
from ..walkthrough.unknowns import puzzles_own, read_off, unknown_lines, with_groups
from ..words import Words
from .marks import Layers, Marks, opening
from .picture import Picture
from .safe import escaped, one_line

_CONTROLS = """\
<nav aria-label="Steps" hidden>
<button id="first" aria-label="The puzzle">Start</button>
<button id="back" aria-label="Previous step">&larr; Back</button>
<output id="where" aria-live="polite"></output>
<button id="next" aria-label="Next step">Next &rarr;</button>
<button id="last" aria-label="The end">End</button>
</nav>"""
_KEY = """\
<p class="key" hidden><span class="k-lit">looked at</span> <span><b class="k-premise">5</b> premise</span>
<span><b class="k-supposed">5</b> supposed</span> <span><b class="k-removed">5</b> removed</span>
<span><b class="k-placed">5</b> placed</span> <span><b class="k-strong"></b> if not, then</span>
<span><b class="k-weak"></b> if so, then not</span>
<label><input type="checkbox" id="marks"> all pencil marks</label></p>"""


def page(walkthrough: Walkthrough) -> str:
    script = _asset("page.js") + 'mount(document.querySelector(".walkthrough"), { address: true });\n'
    digest = b64encode(sha256(script.encode()).digest()).decode()
    title, author = escaped(one_line(walkthrough.title)), escaped(one_line(walkthrough.puzzle.author))
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta http-equiv="Content-Security-Policy" '
        f"content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'\">",
        f'<title>{title}: a walkthrough</title>\n<style>\n{_asset("page.css")}</style>\n</head>\n<body class="saved">',
        f"<header><h1>{title}</h1>{f'<p>by {author}</p>' if author else ''}</header>",
        f'<main>{fragment(walkthrough)}</main>\n<script type="module">{script}</script>\n</body>\n</html>\n',
    ]
    return "\n".join(parts)


def fragment(walkthrough: Walkthrough) -> str:
    """The board and the text, as one element for `page.css` to style and `mount` in `page.js` to bring to life."""
    return _Page(walkthrough).html()


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _list(items: Iterable[str], attributes: str = "") -> str:
    entries = "".join(f"<li>{escaped(item)}</li>" for item in items)
    return f"<ul{attributes}>{entries}</ul>" if entries else ""


def _prose(text: str) -> str:
    """A step's text, with no line break inside "r1c1 = 5" or "box 3"."""
    return re.sub(r"r\d+c\d+ [=≠] \d+|\b(box|row|column) \d+", r"<span>\g<0></span>", escaped(text))


def _known(w: Words, marks: Marks) -> str:
    """What the rules' unknowns are after a step, and what its colours mean."""
    full = (w.known & w.model.cell_candidates).bit_count() == w.model.cell_count
    wanted = puzzles_own(w.model) | {v for v in marks.focus.variables if v in w.model.unknowns}
    shown = [v for v in wanted if not w.model.unknowns[v].cells]
    lines = unknown_lines(read_off(w) if full else with_groups(w), shown)
    items = [escaped(line) for line in lines]
    items += sorted(
        {
            f'<svg viewBox="0 0 9 9" width="14" height="14"><path d="M0 0h9v9h-9z" fill="{paint.fill}"/></svg>'
            f"{paint.symbol} {escaped(paint.meaning)}"
            for paint in marks.paints
        },
        key=lambda item: item.partition(">")[2],
    )
    return f'<ul class="known" hidden>{"".join(f"<li>{item}</li>" for item in items)}</ul>' if items else ""


class _Page:
    def __init__(self, walkthrough: Walkthrough) -> None:
        self.walkthrough, self.picture = walkthrough, Picture(walkthrough.puzzle)
        #: Each piece of SVG, with its number.
        self.pieces: dict[str, int] = {}

    def html(self) -> str:
        blank = Layers([], opening(self.picture))
        stage = self._figure(blank, "The grid at the current step", "board")
        text = [*self._opening(blank), *self._steps(), *self._ending(blank)]
        parts = [
            f'<div class="walkthrough">\n<div id="stage">{stage}\n{_CONTROLS}\n<div id="known"></div>\n{_KEY}</div>',
            "<article>",
            *text,
            '</article>\n<svg class="pieces" aria-hidden="true"><defs>',
            f'<g id="clues">{self.picture.clues()}</g>',
            *(f'<g id="p{number}">{piece}</g>' for piece, number in self.pieces.items()),
            "</defs></svg>\n</div>",
        ]
        return "\n".join(filter(None, parts))

    def _numbers(self, pieces: Iterable[str]) -> list[int]:
        return [self.pieces.setdefault(piece, len(self.pieces)) for piece in pieces]

    def _figure(self, layers: Layers, title: str, kind: str) -> str:
        under, over = ("".join(f'<use href="#p{n}"/>' for n in self._numbers(layer)) for layer in layers)
        content = f'<g class="under">{under}</g><use class="clues" href="#clues"/><g class="over">{over}</g>'
        return self.picture.frame(content, title, class_=kind)

    def _stop(self, layers: Layers) -> str:
        """The attributes of an element at which the reader can stop, and whose picture the board then shows."""
        under, over = (" ".join(map(str, self._numbers(layer))) for layer in layers)
        return f'data-under="{under}" data-over="{over}"'

    def _opening(self, blank: Layers) -> Iterator[str]:
        walkthrough = self.walkthrough
        yield f'<section id="start" {self._stop(blank)}>\n<h2>Rules</h2>'
        rules = (f"<li>{self.picture.sample(sentence)}{escaped(sentence)}</li>" for sentence in walkthrough.rules)
        yield f"<ul>{''.join(rules)}</ul>"
        if notes := walkthrough.puzzle.notes.strip():
            yield f'<blockquote aria-label="The setter\'s notes">{escaped(notes)}</blockquote>'
        for warning in walkthrough.trace.warnings:
            yield f'<p class="warning"><b>Warning:</b> {escaped(warning)}</p>'
        if walkthrough.key_idea:
            yield f"<h2>Key idea</h2>\n<p>{escaped(walkthrough.key_idea)}</p>"
        yield "</section>"

    def _steps(self) -> Iterator[str]:
        if self.walkthrough.passages:
            yield "<h2>Steps</h2>"
            yield f'<p class="lesson">{self.walkthrough.omissions}</p>' if self.walkthrough.omissions else ""
            yield "<ol>"
            yield from map(self._passage, self.walkthrough.passages)
            yield "</ol>"

    def _passage(self, passage: Passage) -> str:
        w = self.walkthrough.before(passage)
        alone = not passage.folded or len(passage.moves) == 1
        marks = Marks(self.picture, w, [move.deduction for move in passage.moves] if alone else [], passage.under)
        layers, number = marks.layers(), passage.number
        text = "<br>".join(map(_prose, passage.lines))
        after = Words(w.board, w.candidates & ~w.removed & ~w.board.struck_by(w.placed), w.known | w.placed)
        parts = [
            f'<li id="step-{number}" {self._stop(layers)}>',
            f'<p><a href="#step-{number}">{escaped(passage.heading)}.</a> {text}</p>',
            _list((line.strip() for line in passage.inferences), ' class="inferences"'),
            f'<p class="lesson">{escaped(passage.lesson)}</p>' if passage.lesson else "",
            _known(after, marks),
            self._figure(layers, f"Step {number}", "printed") if number in self.walkthrough.turning_points else "",
        ]
        return "".join(parts) + "</li>"

    def _ending(self, blank: Layers) -> Iterator[str]:
        walkthrough = self.walkthrough
        end = walkthrough.end
        if walkthrough.trace.status == "contradiction" and walkthrough.passages:
            end = walkthrough.before(walkthrough.passages[-1])
        layers = Marks(self.picture, end).layers() if end else blank
        yield f'<section id="end" {self._stop(layers)}>\n<h2>{walkthrough.outcome}</h2>'
        if walkthrough.verdict:
            yield f"<p>{escaped(walkthrough.verdict).replace('`deduce check`', '<code>deduce check</code>')}</p>"
        yield self._figure(layers, walkthrough.outcome, "printed final")
        yield _list(walkthrough.unknowns)
        for label, text in walkthrough.closing:
            yield f"<p><b>{escaped(label)}:</b> {escaped(text)}</p>"
        yield "</section>"
