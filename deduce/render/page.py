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
from typing import NamedTuple

from ..core.registry import blaming_plugins
from ..walkthrough import Passage, Walkthrough
from ..words import counted
from .key import entries, unknown_entries
from .marks import Layers, Marks, opening
from .moments import moments, places
from .picture import Picture
from .safe import escaped, one_line

_CONTROLS = """\
<nav aria-label="Steps">
<button id="first">Start</button>
<button id="back" aria-label="Back">&larr; Back</button>
<output id="where" aria-live="polite"></output>
<button id="next" aria-label="Next">Next &rarr;</button>
<button id="last">End</button>
<button id="more" aria-label="Options" aria-expanded="false">&hellip;</button>
</nav>
<p class="options"><label><input type="checkbox" id="slowly" checked> one at a time</label>
<label><input type="checkbox" id="marks"> all pencil marks</label>
<label><input type="checkbox" id="zoom"> larger grid</label></p>
<ul id="known" class="key" aria-label="Key"></ul>"""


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
    inside = "".join(f"<li>{item}</li>" for item in items)
    return f"<ul{attributes}>{inside}</ul>" if inside else ""


def _prose(text: str) -> str:
    """A step's text, with no line break inside "r1c1 = 5" or "box 3"."""
    return re.sub(r"r\d+c\d+ [=≠] \d+|\b(box|row|column) \d+", r'<span class="whole">\g<0></span>', escaped(text))


def _numbers(known: dict[str, int], pieces: Iterable[str]) -> list[int]:
    return [known.setdefault(piece, len(known)) for piece in pieces]


class _View(NamedTuple):
    """A picture and its key."""

    layers: Layers
    key: list[str]

    @classmethod
    def of(cls, marks: Marks) -> _View:
        return cls(marks.layers(), unknown_entries(marks) + entries(marks))


class _Page:
    def __init__(self, walkthrough: Walkthrough) -> None:
        self.walkthrough, self.picture = walkthrough, Picture(walkthrough.puzzle)
        #: Each piece of SVG, and each entry of a key, with its number.
        self.pieces: dict[str, int] = {}
        self.entries: dict[str, int] = {}

    def html(self) -> str:
        blank = _View(Layers([], opening(self.picture)), [])
        board = self._figure(blank.layers, "The grid at the current step", class_="board")
        with blaming_plugins():
            text = [*self._opening(blank), *self._steps(), *self._ending(blank)]
        parts = [
            f'<div class="walkthrough">\n<div id="stage"><div class="view">{board}</div>',
            f'<div class="panel" hidden>{_CONTROLS}</div></div>\n<article>',
            *text,
            f'</article>\n<template>{"".join(self.entries)}</template>\n<svg class="pieces" aria-hidden="true"><defs>',
            f'<g id="clues">{self.picture.clues()}</g>',
            *(f'<g id="p{number}">{piece}</g>' for piece, number in self.pieces.items()),
            "</defs></svg>\n</div>",
        ]
        return "\n".join(filter(None, parts))

    def _figure(self, layers: Layers, title: str, **attributes: object) -> str:
        under, over = ("".join(f'<use href="#p{n}"/>' for n in _numbers(self.pieces, layer)) for layer in layers)
        content = f'<g class="under">{under}</g><use class="clues" href="#clues"/><g class="over">{over}</g>'
        return self.picture.frame(content, title, **attributes)

    def _printed(self, view: _View, title: str) -> str:
        key = f'<ul class="key">{"".join(view.key)}</ul>' if view.key else ""
        return f'<figure class="printed">{self._figure(view.layers, title)}{key}</figure>'

    def _stop(self, name: str, view: _View) -> str:
        """The attributes of an element at which the reader can stop, and whose picture the board then shows."""
        lists = [*(_numbers(self.pieces, layer) for layer in view.layers), _numbers(self.entries, view.key)]
        under, over, key = (" ".join(map(str, numbers)) for numbers in lists)
        return f'id="{name}" data-under="{under}" data-over="{over}" data-key="{key}"'

    def _opening(self, blank: _View) -> Iterator[str]:
        walkthrough = self.walkthrough
        yield f"<section {self._stop('start', blank)}>"
        if walkthrough.trace.status != "solved":
            ending = f"<b>{walkthrough.outcome}</b> after {counted(len(walkthrough.passages), 'step')}"
            yield f'<p class="warning">{ending}. <a href="#end">See how it ends.</a></p>'
        rules = (f"<li>{self.picture.sample(sentence)}{escaped(sentence)}</li>" for sentence in walkthrough.rules)
        yield f"<h2>Rules</h2>\n<ul>{''.join(rules)}</ul>"
        if notes := walkthrough.notes:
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

    def _whole(self, passage: Passage) -> _View:
        # The premises of a run of singles would be a blur.
        steps = [] if passage.folded and passage.moves[1:] else [move.deduction for move in passage.moves]
        return _View.of(Marks(self.picture, self.walkthrough.before(passage), steps, passage.under))

    def _passage(self, passage: Passage) -> str:
        number, view, lines = passage.number, self._whole(passage), self._lines(passage)
        text, inferences = lines[: len(passage.lines)], lines[len(passage.lines) :]
        parts = [
            f"<li {self._stop(f'step-{number}', view)}>",
            f'<p><a href="#step-{number}">{escaped(passage.headline)}</a> {"<br>".join(text)}</p>',
            _list(inferences, ' class="inferences"'),
            f'<p class="lesson">{escaped(passage.lesson)}</p>' if passage.lesson else "",
            self._printed(view, f"Step {number}") if number in self.walkthrough.turning_points else "",
        ]
        return "".join(parts) + "</li>"

    def _lines(self, passage: Passage) -> list[str]:
        """The passage's lines as markup, with a stop at each of its moments."""
        text, told, parts = "\n".join([*passage.lines, *passage.inferences]), moments(passage), []
        for index, (start, end) in zip(reversed(range(len(told))), places(text, told), strict=True):
            moment = told[index]
            view = _View.of(Marks(self.picture, moment.w, moment.steps, passage.under, moment.so_far))
            if start == end:
                view.key.insert(0, f'<li class="caption">{escaped(moment.sentence)}</li>')
            order = f' data-order="{moment.so_far[-1].number}"' if moment.so_far and start < end else ""
            stop = self._stop(f"step-{passage.number}-{index + 1}", view)
            parts += [_prose(text[end:]), f'<span class="moment" {stop}{order}>{_prose(text[start:end])}</span>']
            text = text[:start]
        return "".join(reversed([*parts, _prose(text)])).split("\n")

    def _ending(self, blank: _View) -> Iterator[str]:
        walkthrough = self.walkthrough
        if walkthrough.trace.status == "contradiction" and walkthrough.passages:
            view = self._whole(walkthrough.passages[-1])
        elif walkthrough.end:
            # The text below has the unknowns.
            marks = Marks(self.picture, walkthrough.end)
            view = _View(marks.layers(), entries(marks))
        else:
            view = blank
        yield f"<section {self._stop('end', view)}>\n<h2>{walkthrough.outcome}</h2>"
        if walkthrough.verdict:
            yield f"<p>{escaped(walkthrough.verdict).replace('`deduce check`', '<code>deduce check</code>')}</p>"
        yield self._printed(view, walkthrough.outcome)
        yield _list(map(escaped, walkthrough.unknowns))
        for label, text in walkthrough.closing:
            yield f"<p><b>{escaped(label)}:</b> {escaped(text)}</p>"
        yield "</section>"
