"""Sorts the lines of a pasted classic into whole grids on one line, rows of a grid, and the words around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from ..core.errors import PuzzleError
from ..core.puzzle import SIZES
from ..core.spec import plain

#: The size of a grid, by its number of cells.
SIZE_OF = {size**2: size for size in SIZES}
#: A Sukaku string has nine characters for each cell: its candidates, with a blank for each that is gone.
SUKAKU = 9**3
_MOST_LINES, _LONGEST_ROW, _MOST_IN_ROWS = 20_000, 20_000, 400_000
_FOR_MANY = "`deduce rate` takes many puzzles, one to a line."

#: A spreadsheet's error, such as #N/A, is no comment.
COMMENT = r"\s*+(?:#(?![A-Z/0]{3,7}[!?]?[,;\t])|//|```|sep=.$)"
#: Words that tell of a rule beyond the classic ones.
VARIANT = (
    r"(?i)\b(?:anti-? ?\w+|knight|king'?s move|diagonals?|killer|cages?|jigsaw|irregular|thermo\w*|arrows?|kropki"
    r"|(?:non-?)?consecutive|windoku|hyper\w*|sandwich|disjoint|sudoku[- ]?x|x[- ]sudoku|renban|whispers?|xv"
    r"|palindrom\w+|toroidal|odd.even|(?:odd|even) digits?|(?:white|black) dots?|extra regions?|(?:adds? up|sums?) to"
    r"|(?:killer|jigsaw)sudoku|r\dc\d[ ,+]++r\dc\d)\b"
)

_LOOK_ALIKES = str.maketrans(
    {chr(code): "+" for code in range(0x2500, 0x2580)}
    | dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|")
    | dict.fromkeys("─━═┄┅┈┉╌╍‐‒–—―−ー", "-")
    | dict.fromkeys("·•∙⋅・。□◻☐○〇×", ".")
    | dict.fromkeys("“”„‘’", '"')
    | {"、": ",", "\u2028": "\n", "\u2029": "\n", "\x85": "\n"}
)
_RUN = re.compile(r"(?<![\w.*?+-])(?:\+?[0-9A-Pa-p.xX_*?-]){25,}+(?![\w+])")
_NOTHING = r"(?i)(?<![\w/])#?(?:nan|null|none|nil|n/?a)\b"
_EXPONENT = r"(?<![\w.])\d(?:\.\d{1,30})?[eE]\+0?[01]\b"
_DATE = r"\W*+(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?:[ T][\d:]++)?[\s,;\"]*+$"
#: A sheet's row, which may be empty, and then a cell of words.
_REMARKED = r'((?:\d{0,2}+[,;\t]){3,16}\d{0,2}+)[,;\t][ "]*+(?![xX]++\b)[^\W\d_]{2}[^,;\t]*+'
#: Simple Sudoku saves the player's moves below the grid.
_MOVE = r"\s*+[IE]\d{4,5}\s*+$"


class Line(NamedTuple):
    number: int
    text: str


class Sorted(NamedTuple):
    #: Each is the cells of a whole grid.
    strings: list[Line]
    rows: list[Line]
    prose: list[Line]


def tidy(text: str) -> str:
    """The text with every digit, bar, dash and dot in ASCII."""
    if text.isascii():
        return text
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), plain(text).translate(_LOOK_ALIKES))


def strings_in(line: str) -> list[str]:
    """The grids that a line holds as unbroken strings, among any names and ratings. HoDoKu's + marks are dropped."""
    runs = [run.replace("+", "") for run in _RUN.findall(line)]
    runs = [half for run in runs for half in _halves(run)]
    runs = [run for run in runs if (len(run) in SIZE_OF or len(run) == SUKAKU) and _is_grid(run)]
    longest = max(map(len, runs), default=0)
    return [run for run in runs if len(run) == longest]


def _halves(run: str) -> list[str]:
    """A grid may run straight on into its solution or its regions. Twice a square is never a square."""
    half = len(run) // 2
    fits = len(run) == 2 * half and half in SIZE_OF and (half >= 81 or not re.search("[7-9]", run) and half == 36)
    return [run[:half], run[half:]] if fits else [run]


def beside_strings(line: str) -> str:
    """The name that stands beside a grid on its line, without any number, rating or checksum."""
    if named := re.search(r"""<\w[^<>]*?\s(?:title|name)="([^"]*+)""", line[:2000]):
        return named[1]
    fields = re.split(r"[\t,;|#]|//|  ", "\t" if re.search('[<>/]{2}|="|:.*:', line) else _RUN.sub("\t", line[:2000]))
    names = (re.sub(r"\S*=\S*", "", field).strip(" \"':-()[]") for field in fields)
    worded = (name for name in names if re.search(r"(?<!\w)[^\W\d_]{3,}+(?!\w)", name))
    return next((name for name in worded if name.lower() not in ("puzzle", "solution")), "")


def _is_grid(run: str) -> bool:
    """Not a border, a checksum or a name that happens to have the right length."""
    if len(run) < 25 or not re.search("[0-9A-Pa-p]", run):
        return len(run) >= 25 and not run.strip(".")
    return len(run) > 81 or not (re.search("[A-Pa-p]", run) and re.search("[1-9]", run))


def sort_lines(text: str) -> Sorted:
    result, rest, room = Sorted([], [], []), [], _MOST_IN_ROWS
    for line in _puzzle_section(tidy(text)):
        if re.match(COMMENT, line.text):
            result.prose.append(line)
        elif strings := strings_in(line.text):
            result.strings.extend(Line(line.number, string) for string in strings)
            result.prose.append(Line(line.number, _RUN.sub("", line.text)))
        else:
            rest.append(Line(line.number, _without_spellings(line.text[:_LONGEST_ROW])))
            room -= len(rest[-1].text)
            if room < 0:
                raise PuzzleError(f"there is far too much text for one grid. {_FOR_MANY}")
    lettered = sum(_is_lettered(line.text) for line in rest) >= min(3, len(rest))
    for number, line_text in rest:
        row = _row_in(line_text, lettered)
        if not row:
            _check_heading(Line(number, line_text))
        if row != line_text:
            result.prose.append(Line(number, line_text[len(row) :]))
        if row:
            result.rows.append(Line(number, row))
    return result


def row_of(line: str) -> str:
    """The part of a line that is cells or border, judged by that line alone."""
    line = _without_spellings(tidy(line[:_LONGEST_ROW]))
    return _row_in(line, _is_lettered(line))


def _puzzle_section(text: str) -> Iterator[Line]:
    """The lines that are not blank. A .sdk file may also have sections for the player's state, which are left out."""
    numbered = (Line(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(" \f\v"))
    lines = list(islice(numbered, _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise PuzzleError(f"there are over {_MOST_LINES:,} lines, too many for one grid. {_FOR_MANY}")
    sectioned = any(line.text.strip().lower() == "[puzzle]" for line in lines)
    wanted = not sectioned
    for line in lines:
        if sectioned and re.fullmatch(r"\s*+\[[A-Za-z ]++\]\s*+", line.text):
            wanted = line.text.strip().lower() == "[puzzle]"
        elif wanted or line.text.startswith("#"):
            yield line


def _without_spellings(line: str) -> str:
    """A row as a person would type it, without a program's ways of writing a label, a number or an empty cell."""
    line = re.sub(r"^(?:> ?)++|^\s*+[A-Za-z_][\w.]*+\s*+(?:=\s*+[\w.]*+\(?|\()(?=\s*+[\[{])", "", line)
    line = re.sub(r'(?i)^([\s"|]*+)row ?(\d\d?)\b', r"\1r\2", line)
    line = re.sub(_EXPONENT, lambda number: f"{float(number[0]):g}", line)
    return re.sub(_NOTHING, ".", line)


def _is_word(letters: str) -> bool:
    """Whether a run of letters could not be cells, even of a large grid."""
    return not (letters.isupper() or letters.islower()) or bool(letters.lower().strip("abcdefghijklmnopx"))


def _is_lettered(line: str) -> bool:
    """Whether a line looks like a row that has letters for digits."""
    line = re.sub(r"[,;\t][ \"]*+[A-Za-z]{2,}+[ \"]*+$", "", line)  # A last column may hold remarks, such as "done".
    words = re.findall(r"[^\W\d_]++", line)
    letters = "".join(words)
    spelt = not re.search(r"[\d.,;\t_-]", line) and 3 * len(set(letters)) > 2 * len(letters)  # Regions repeat more.
    return bool(re.search("[A-Pa-p]", line)) and not spelt and not any(map(_is_word, words))


def _row_in(line: str, lettered: bool) -> str:
    """The start of the line that is cells or border: all of it, none, or what comes before a note."""
    if re.match(_DATE, line) or re.match(_MOVE, line):
        return ""
    if _is_row_with_a_slip(line):
        return line
    if not lettered and (remarked := re.fullmatch(_REMARKED, line)):
        return remarked[1]
    words = (word for word in re.finditer(r"[^\W\d_]{2,}+", line) if word[0].strip("xX"))
    if word := next((word for word in words if not lettered or _is_word(word[0])), None):
        line = line[: word.start()].rstrip(' "(<#/')
        line = line[:-1] if line.endswith((",", ";", "\t")) else line
        if len(line.strip(" ")) < 9 or not re.search(r"\d", line) or re.match(_DATE, line):
            return ""
    if not lettered and len(re.findall(r"[^\W\d_xXu]", line)) >= 3:
        return ""  # Headings such as A B C or c1 c2 c3.
    return line


def _is_row_with_a_slip(line: str) -> bool:
    """A sheet's row with a word in one cell, such as #REF!, must be refused for that and not taken for a title."""
    cells = [cell.strip(' "') for cell in re.split("[,;\t]", line.rstrip(",;\t"))]
    words = [index for index, cell in enumerate(cells) if re.search(r"[^\W\d_]{2}", cell)]
    digits = sum(len(cell) == 1 and cell.isdigit() for cell in cells)
    return len(words) == 1 and len(cells) >= SIZES[0] and digits > (words == [0]) and words[0] < len(cells) - 1


def _check_heading(line: Line) -> None:
    """Columns that were moved, or sorted by name (c1, c10, c11, c2), would give another puzzle."""
    names = [name.strip() for name in re.split(r"[,;\t]", line.text.lower().replace('"', ""))]
    numbers = [int(found[1]) for name in names if (found := re.fullmatch(r"[a-z]{1,6}[ _]?(\d\d?)", name))]
    letters = [ord(name) for name in names if len(name) == 1 and name in ascii_lowercase]
    for order in (numbers, letters):
        if (
            len(set(order)) == len(order) >= SIZES[0]
            and max(order) - min(order) <= len(order)
            and order != sorted(order)
        ):
            raise out_of_order(line.number)


def out_of_order(line: int) -> PuzzleError:
    return PuzzleError(f"line {line}: the columns' headings are out of order. Put the columns in order.")
