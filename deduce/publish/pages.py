"""`booklet`: puzzles laid out for print, as one HTML file with no script."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from pathlib import Path

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from ..render.safe import escaped, one_line
from .entries import Entry
from .export import Export

#: Width and height, in millimetres.
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
#: By puzzles to a page: the columns, and the size of the rules' type in points.
LAYOUTS = {1: (1, 11), 2: (1, 9.5), 4: (2, 8.5), 6: (2, 7.5)}
_MARGIN = 14
#: How far a grid may shrink to make room for its rules, and the share of a page that common rules may take.
_SHRUNK, _COMMON_SHARE = 0.72, 0.16
_Rules = Mapping[str, str]


def booklet(
    puzzles: Iterable[Puzzle],
    *,
    per_page: int = 4,
    paper: str = "a4",
    sort: bool = False,
    title: str = "",
    time_limit: float | None = 60.0,
) -> Export:
    """The puzzles with their rules and ratings, and then their hints and solutions.

    `per_page` is 1, 2, 4 or 6, and `paper` is "a4" or "letter". `sort` puts the easiest first. The time limit is for
    each puzzle's solve.
    """
    if per_page not in LAYOUTS:
        raise PuzzleError(f"{quoted(per_page)} puzzles do not make a page. Choose 1, 2, 4 or 6.")
    if (paper := str(paper).lower()) not in PAPERS:
        raise PuzzleError(f"unknown paper {quoted(paper)}. {suggestion(paper, PAPERS)}")
    entries = []
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        if not isinstance(puzzle, Puzzle):
            raise TypeError("booklet takes Puzzles. Make each with deduce.load.")
        with blaming_plugins():
            entries.append(Entry(puzzle, time_limit))
    if not entries:
        raise PuzzleError("there is no puzzle to print.")
    if sort:
        entries.sort(key=lambda entry: entry.difficulty)
    warnings = [f"Puzzle {n}: {warning}" for n, entry in enumerate(entries, 1) for warning in entry.warnings]
    return Export(_Book(entries, per_page, paper, one_line(title)).html(), warnings)


class _Book:
    def __init__(self, entries: Sequence[Entry], per_page: int, paper: str, title: str) -> None:
        self.numbered, self.per_page, self.title = list(enumerate(entries, 1)), per_page, title
        self.paper, (self.columns, self.points) = PAPERS[paper], LAYOUTS[per_page]
        self.width, self.height = (side - 2 * _MARGIN for side in self.paper)
        #: The rules that are too long for their place, by the puzzle's number.
        self.long_rules: dict[int, _Rules] = {}

    def html(self) -> str:
        starts = range(0, len(self.numbered), self.per_page)
        pages = [self._page(self.numbered[start : start + self.per_page]) for start in starts]
        style = (
            f"@page {{ size: {self.paper[0]}mm {self.paper[1]}mm; margin: {_MARGIN}mm; }}\n"
            f":root {{ --width: {self.width:g}mm; --height: {self.height - 1:g}mm; --margin: {_MARGIN}mm; "
            f"--columns: {self.columns}; --rows: {self.per_page // self.columns}; --type: {self.points}pt; }}\n"
        )
        parts = [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
            f"<title>{escaped(self.title or 'Sudoku')}</title>",
            f"<style>\n{style}{Path(__file__).with_name('pages.css').read_text(encoding='utf-8')}</style>",
            f'</head>\n<body class="by-{self.per_page}">',
            *pages,
            *self._back(),
            "</body>\n</html>\n",
        ]
        return "\n".join(parts)

    def _height_of(self, rules: _Rules, width: float) -> float:
        """A guess, from the usual width of letters. If it is a little out, the grid gives way."""
        em = self.points * 0.353
        rows = (row for sentence in rules for row in sentence.splitlines())
        return sum(ceil((len(row) + 4) * 0.52 * em / width) for row in rows) * 1.3 * em

    def _page(self, numbered: Sequence[tuple[int, Entry]]) -> str:
        """Rules that all its puzzles have, drawn alike, are printed once at its head."""
        first, *others = (entry.rules for _, entry in numbered)
        common = {s: sample for s, sample in first.items() if others and all(r.get(s) == sample for r in others)}
        if self._height_of(common, self.width) > self.height * _COMMON_SHARE:
            common = {}
        title = f"<h1>{escaped(self.title)}</h1>" if self.title else ""
        cards = "\n".join(self._card(number, entry, common) for number, entry in numbered)
        return f'<section class="page">{title}{_list(common)}<div class="cards">\n{cards}\n</div></section>'

    def _card(self, number: int, entry: Entry, common: _Rules) -> str:
        own = {sentence: sample for sentence, sample in entry.rules.items() if sentence not in common}
        free = self.height - self._height_of(common, self.width) - 10 * bool(self.title)
        width, height = self.width / self.columns - 4, free * self.columns / self.per_page - 12
        # With two to a page, the rules stand beside the grid.
        width, height = (
            (width / 3, height - 10) if self.per_page == 2 else (width, height - _SHRUNK * min(width, height))
        )
        rules = _list(own)
        if self._height_of(own, width) > height:
            self.long_rules[number] = entry.rules
            rules = f'<p class="rules"><a href="#rules-{number}">Its rules follow the last puzzle.</a></p>'
        names = [escaped(one_line(entry.title)), f"<i>by {escaped(one_line(entry.author))}</i>" * bool(entry.author)]
        heading = (
            f'<b>{number}</b><span class="name">{" ".join(names)}</span><span class="rating">{entry.rating}</span>'
        )
        return f'<article class="puzzle"><h2>{heading}</h2><figure>{entry.picture}</figure>{rules}</article>'

    def _back(self) -> Iterator[str]:
        """Hints and solutions each start a page, so that either can be kept back."""
        if self.long_rules:
            items = (f'<div id="rules-{n}"><b>{n}</b>{_list(rules)}</div>' for n, rules in self.long_rules.items())
            yield _section("Rules", items)
        hints = ((number, "".join(f"<p>{escaped(hint)}</p>" for hint in e.hints)) for number, e in self.numbered)
        yield _section("Hints", (f"<div><b>{n}</b><div>{text or '<p>None.</p>'}</div></div>" for n, text in hints))
        solutions = (
            f"<figure><b>{number}</b>{entry.solution}<figcaption>{escaped(entry.caption)}</figcaption></figure>"
            for number, entry in self.numbered
        )
        yield _section("Solutions", solutions)


def _list(rules: _Rules) -> str:
    items = "".join(f"<li>{sample}{escaped(sentence)}</li>" for sentence, sample in rules.items())
    return f'<ul class="rules">{items}</ul>' if items else ""


def _section(heading: str, items: Iterable[str]) -> str:
    inside = "\n".join(items)
    return f'<section class="back"><h1>{heading}</h1><div class="{heading.lower()}-list">\n{inside}\n</div></section>'
