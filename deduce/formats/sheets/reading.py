"""Takes a published puzzle through the stages, and accounts for all that is in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from ...core.errors import PuzzleError
from ...core.figures import Figure
from ...core.grid import Grid
from ...core.puzzle import Puzzle, accepts, filled, read_rule
from ...core.registry import blaming_plugins, installed
from ...core.rule import Rule
from ..draft import few, not_applied
from ..drawn_lines import Meaning, name_lines
from .forms import stated_forms
from .leftovers import as_comments, in_words, usual_meaning, without_decoration
from .see import see
from .sheet import Sheet
from .topology import take_board
from .twins import are_twins


def decode(document: dict[str, Any]) -> Sheet:
    if "formatVersion" in document:
        from .sudokumaker import decode_sudokumaker

        return decode_sudokumaker(document)
    if "grid" in document:
        from ..fpuzzles import decode_fpuzzles

        return decode_fpuzzles(document)
    from .sudokupad import decode_sudokupad

    return decode_sudokupad(document)


def read_published(document: dict[str, Any], meanings: Sequence[Meaning]) -> Puzzle:
    sheet = decode(document)
    prose = take_board(sheet.draft, sheet.prose)
    draft, grid = sheet.draft, sheet.grid
    figures = see(sheet)
    twins = are_twins(sheet.typed, figures).union(sheet.twins)
    figures += sheet.twins
    if meanings:
        figures = name_lines(sheet, figures, meanings)
    stated = len(draft.rules)
    if sheet.prose:
        draft.describe("notes", sheet.prose)
        left = _read_prose(sheet, prose, figures, twins)
    else:
        left = _assume(sheet, [figure for figure in figures if not figure.typed])
    left = [figure for figure in left if figure not in twins]
    draft.unread += [*in_words(grid, left), *dict.fromkeys(sheet.unread)]
    draft.comments += [line for figure in left for line in as_comments(grid, figure)]
    puzzle = draft.finish()
    puzzle._from_prose = len(puzzle.rules) > stated or bool(sheet.prose and puzzle.unread)
    puzzle._origins, puzzle._topics, puzzle._drawings = sheet.origins, sheet.topics, left
    if puzzle.fog:
        puzzle.fog = puzzle.fog._replace(forms=stated_forms(sheet.prose, puzzle.rules))
    if puzzle.rules or sheet.prose:
        puzzle.unread += _vetoes(puzzle)
    if puzzle.unread:
        advice = "--drawn-lines [COLOUR=]TYPE says what lines mean, and " * any(f.kind == "line" for f in left)
        puzzle.warnings.append(
            f"{not_applied(puzzle.unread)} To mend that, {advice}`deduce convert` writes TOML to finish by hand."
        )
    return puzzle


def _stands_out(sheet: Sheet, twin: Figure) -> bool:
    """A twin in a colour of its own may be what the prose speaks of."""
    return twin.kind in ("line", "shade") and all(twin.colour != typed.colour for typed in sheet.typed)


def _read_prose(sheet: Sheet, prose: str, figures: list[Figure], twins: set[Figure]) -> list[Figure]:
    """Add the rules that the prose gives, and give back the figures that it does not explain."""
    from ..prose import read

    figures = [figure for figure in figures if figure not in twins or _stands_out(sheet, figure)]
    reading = read(prose, [*sheet.typed, *figures], sheet.grid, sheet.draft.rules)
    tables = [*sheet.draft.rules, *(found.table for found in reading.rules)]
    for table, sentence, taken in reading.rules:
        if not taken and _lacks_company(table, tables, sheet.grid):
            reading.unread.append(sentence)
            continue
        # The prose may describe a typed clue by its twin.
        typed = {cell for figure in sheet.typed if figure.typed == table["type"] for cell in figure.cells}
        if not (taken and all(figure in twins and typed.issuperset(figure.cells) for figure in taken)):
            sheet.add("the rules text", table, taken, sentence)
    sheet.topics = reading.topics
    sheet.draft.unread += reading.unread
    for sentence in reading.unread:
        sheet.draft.comments += [*wrap(f"Not read: {sentence}", 100), ""]
    sheet.draft.unread += in_words(sheet.grid, reading.doubted, ", applied as typed though the rules text differs")
    used = [figure for found in reading.rules for figure in found.figures]
    named = {name for table, _, taken in reading.rules if not taken for name in str(table.get("cells", "")).split()}
    return reading.left if reading.unread else without_decoration(sheet.grid, reading.left, used, named)


def _lacks_company(table: dict[str, Any], tables: Sequence[dict[str, Any]], grid: Grid) -> bool:
    """Whether a rule over the whole grid rests on another, which was not read."""
    try:
        with blaming_plugins():
            if installed().rules[table["type"]].join is not Rule.join:
                rules = [read_rule(each, grid, "") for each in tables]
                rules[tables.index(table)].join(rules)
    except PuzzleError:
        return True
    return False


def _assume(sheet: Sheet, figures: list[Figure]) -> list[Figure]:
    """With no prose, give the figures their usual meaning, and say so. Give back those that have none."""
    if sheet.has_types:
        return figures
    from ..prose import tables_for

    left, assumed = list[Figure](), dict[str, list[Figure]]()
    for figure in figures:
        kind = usual_meaning(figure)
        tables = tables_for(kind, figure, sheet.grid) if kind else []
        for table in tables:
            sheet.add("a drawing", table, [figure], "No rules text: this is the drawing's usual meaning.")
        (assumed.setdefault(kind, []) if tables else left).append(figure)
    for kind, taken in assumed.items():
        sheet.draft.unread += in_words(sheet.grid, taken, f", with no rules text, and applied as the usual {kind}")
    return left


def _vetoes(puzzle: Puzzle) -> Iterator[str]:
    """The stored solution may speak against a reading. It changes no rule."""
    stored = puzzle.stored_solution
    broken = []
    if stored and all(stored):
        with blaming_plugins():
            if any(unknown for rule in puzzle.rules for unknown in rule.answer_unknowns()):
                broken = [] if puzzle.accepts(stored) else ["the rules, whatever the rest of the answer is"]
            else:
                digits = filled(puzzle.rules, stored)
                broken = [rule.name for rule in puzzle.rules if not rule.holds(digits)] if digits else ["the unknowns"]
        broken += ["the rows, columns or regions"] * (not accepts(puzzle.grid, (), stored))
    broken += ["the givens"] * any(
        0 != given != digit != 0 for given, digit in zip(puzzle.givens, stored, strict=False)
    )
    if broken:
        yield f"The stored solution breaks {few(list(dict.fromkeys(broken)))}, so the rules may be misread"
