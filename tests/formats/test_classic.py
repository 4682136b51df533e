"""Classics as people paste and save them give the clean puzzle, or a message that names the trouble."""

import json
from functools import partial

import pytest

import deduce
from deduce.formats import load_bytes

LINE = ".6..3.1..97.4.5.6.5......4....2...14.8...7...1.3..6.........2.76..8....1...9..6.."
SOLUTION = "264738159971425863538691742756289314489317526123546978845163297697852431312974685"
GIVENS = tuple(int(cell) for cell in LINE.replace(".", "0"))
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
NUMBERS = [list(GIVENS[start : start + 9]) for start in range(0, 81, 9)]


def sheet(delimiter=",", blank="", rows=ROWS, before="", after="", cell="{}"):
    return "".join(
        before + delimiter.join(blank if c == "." else cell.format(c) for c in row) + after + "\n" for row in rows
    )


def drawn(rows=ROWS, blank=".", gap=" ", bar=" | ", edges=("| ", " |"), rule="+-------+-------+-------+", box=(3, 3)):
    height, width = box
    lines = [rule] if edges[0] else []
    for number, row in enumerate(rows, 1):
        cells = [blank if cell == "." else cell for cell in row]
        lines.append(edges[0] + bar.join(gap.join(cells[c : c + width]) for c in range(0, len(row), width)) + edges[1])
        if number % height == 0 and (edges[0] or number < len(rows)):
            lines.append(rule)
    return "\n".join(lines) + "\n"


def labelled(text, labels, heading):
    labels = iter(labels)
    return heading + "\n" + "".join(f"{next(labels) if '|' in line else ' '} {line}\n" for line in text.splitlines())


def candidates(cell):
    row, column = divmod(cell, 9)
    seen = {
        LINE[r * 9 + c]
        for r in range(9)
        for c in range(9)
        if r == row or c == column or (r // 3, c // 3) == (row // 3, column // 3)
    }
    return LINE[cell] if LINE[cell] != "." else "".join(digit for digit in "123456789" if digit not in seen)


def pencilled(cell="{:7}", marks=candidates):
    return [[cell.format(marks(row * 9 + column)) for column in range(9)] for row in range(9)]


def filled(size, height):
    """A solved grid with a third of its cells emptied."""
    width = size // height
    rows = [[(r % height * width + r // height + c) % size + 1 for c in range(size)] for r in range(size)]
    return [[0 if (r + 2 * c) % 3 == 0 else digit for c, digit in enumerate(row)] for r, row in enumerate(rows)]


SPELLINGS = {
    **{f"line with {blank!r}": LINE.replace(".", blank) for blank in "0_*-xX? ·□"},
    "line in quotes": f'"{LINE}"',
    "line with a rating": f"{LINE} ED=2.0/1.2/1.2",
    "line from a bank": f"0000183b305c {LINE.replace('.', '0')}  1.2",
    "line with a name": f"Puzzle 12: {LINE} # Tuesday",
    "line below a title": f"Daily sudoku 14\n{LINE}\n",
    "line in an address": f"https://example.org/sudoku.htm?bd={LINE.replace('.', '0')}",
    "line from HoDoKu": f":0000:x:{LINE.replace('6', '+6')}:::",
    "line wrapped": f"{LINE[:72]}\n{LINE[72:]}",
    "line in thirds": f"{LINE[:27]}\n{LINE[27:54]}\n{LINE[54:]}",
    "line autocorrected": LINE.replace("...", "…"),
    "line in full width": "".join(chr(ord(cell) + 0xFEE0) for cell in LINE),
    "line in Arabic digits": LINE.translate({48 + digit: 0x660 + digit for digit in range(10)}),
    **{f"rows joined by {gap!r}": gap.join(ROWS) for gap in ("/", " ", "|", ",", "\n", "\r\n", "\r", "\n\n")},
    **{f"cells joined by {gap!r}": gap.join(LINE) for gap in (" ", ",", ";", "\t", "\n", ", ")},
    "cells with empty fields": ",".join(LINE).replace(".", ""),
    "rows of dashes": "\n".join(ROWS).replace(".", "-"),
    "rows of x": "\n".join(ROWS).replace(".", "x"),
    "rows of spaces": "\n".join(ROWS).replace(".", " "),
    "rows below a number": "Grid 01\n12\n2026-03-14\n" + "\n".join(ROWS).replace(".", "0"),
    "rows quoted in a mail": "".join(f"> {row}\n" for row in ROWS),
    "rows with notes": "".join(f"{row}  # row {n}\n" for n, row in enumerate(ROWS, 1)),
    "rows with labels": "".join(f"Row {n}: {row}\n" for n, row in enumerate(ROWS, 1)),
    "rows in a fence": "```text\n" + "\n".join(ROWS) + "\n```",
    "rows in forum tags": "[code]\n" + drawn() + "[/code]",
    "drawn": drawn(),
    "drawn without edges": drawn(edges=("", ""), rule="------+-------+------"),
    "drawn with zeros": drawn(blank="0"),
    "drawn with dashes": drawn(blank="-"),
    "drawn with spaces": drawn(blank=" "),
    "drawn with underscores": drawn(blank="_"),
    "drawn in groups": drawn(gap="", bar=" ", edges=("", ""), rule=""),
    "drawn in box characters": drawn(bar=" │ ", edges=("║ ", " ║"), rule="╟───────┼───────┼───────╢"),
    "drawn cell by cell": drawn(blank=" ", gap=" | ", rule="+---" * 9 + "+"),
    "drawn with thick bars": drawn(blank=" ", gap=" | ", bar=" || ", edges=("|| ", " ||"), rule="++===" * 9 + "++"),
    "drawn with letters": labelled(drawn(), "ABCDEFGHJ", "    1 2 3   4 5 6   7 8 9"),
    "drawn with numbers": labelled(drawn(), "123456789", "    A B C   D E F   G H I"),
    "drawn with spaces and labels": labelled(drawn(blank=" "), "123456789", "    1 2 3   4 5 6   7 8 9"),
    "drawn and on a line": f"{drawn()}\n{LINE}",
    "Markdown table": "|   " * 9 + "|\n" + "|:-:" * 9 + "|\n" + sheet(" | ", " ", before="| ", after=" |"),
    "ss": drawn(gap="", bar="|", edges=("", ""), rule="-" * 11),
    "ss with a frame and moves": drawn(gap="", bar="|", edges=(" |", "|"), rule=" *-----------*") + "\nI0002\nE02005\n",
    "ss of old": drawn(blank="X", gap="", bar="!", edges=("", ""), rule="---!---!---"),
    "sdk": "#A Anon\n#D No. 345\n" + "\n".join(ROWS),
    "sdk with sections": "[Properties]\nTitle=5\n[Puzzle]\n" + "\n".join(ROWS) + "\n[State]\n" + "123456789\n" * 9,
    **{f"sheet with {delimiter!r}": sheet(delimiter) for delimiter in (",", ";", "\t", "|", ", ")},
    **{f"sheet with blank {blank}": sheet(blank=blank) for blank in ("0", ".", "-", " ", "NaN", "#N/A", '""')},
    "sheet in quotes": sheet(cell='"{}"'),
    "sheet of formulas": sheet(cell='="{}"'),
    "sheet of floats": sheet(cell="{}.0"),
    "sheet of decimal commas": sheet(";", cell="{},00"),
    "sheet from NumPy": sheet(" ", "0.000000000000000000e+00", cell="{}.000000000000000000e+00"),
    "sheet with sep": "sep=;\n" + sheet(";"),
    "sheet with a title": "Sudoku 12, Tuesday,,,,,,,\n,,,,,,,,\n" + sheet() + ",,,,,,,,\nPrinted 2026,,,,,,,,\n",
    **{f"sheet headed {h[:3]}": ",".join(h) + "\n" + sheet() for h in ("ABCDEFGHI", "123456789", "012345678")},
    "sheet headed c1": ",".join(f"c{n}" for n in range(1, 10)) + "\n" + sheet(),
    "sheet from pandas": ",0,1,2,3,4,5,6,7,8\n" + "".join(f"{n},{row}\n" for n, row in enumerate(sheet().split())),
    "sheet with a margin": ",,,,,,,,,\n" + sheet(before=","),
    "sheet with spare columns": sheet(after=",,,") + ",,,,,,,,,,,\n" * 3,
    "sheet with gaps between boxes": drawn(blank="", gap=",", bar=",,", edges=("", ""), rule="," * 10),
    "sheet with short rows": "".join(row.rstrip(",") + "\n" for row in sheet().split()),
    "sheet with a note": sheet().replace("\n", ",from the club\n", 1),
    "sheet with remarks": "A,B,C,D,E,F,G,H,I,Remarks\n" + sheet(after=",checked"),
    "sheet with an underlined heading": "A,B,C,D,E,F,G,H,I\n-,-,-,-,-,-,-,-,-\n" + sheet(),
    "sheet of one puzzle": f"id,puzzle,rating\n7,{LINE},2.0\n",
    "list of lists": json.dumps(NUMBERS),
    "list of lists, indented": json.dumps(NUMBERS, indent=1),
    "list of lists in Python": "board = [\n" + "".join(f"    {row},\n" for row in NUMBERS) + "]",
    "list of lists of null": json.dumps([[digit or None for digit in row] for row in NUMBERS]),
    "list of lists in NumPy": json.dumps(NUMBERS).replace("], ", "]\n ").replace(",", ""),
    "list of lists in C": json.dumps(NUMBERS).replace("[", "{").replace("]", "}"),
    "list of cells": json.dumps(GIVENS),
    "list of rows": json.dumps(ROWS),
    "record": json.dumps({"id": 3, "puzzle": LINE}),
    "record of lists": json.dumps({"puzzle": NUMBERS}),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_is_the_clean_puzzle(text):
    puzzle = deduce.load(text)
    assert (puzzle.to_table(), puzzle.warnings) == (deduce.load(LINE).to_table(), [])
    assert puzzle.givens == GIVENS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_encoding_is_the_clean_puzzle(encoding):
    text = ("Grille du café\n" + sheet("\t")).replace("\n", "\r\n")
    assert load_bytes(text.encode(encoding), "grid.tsv").givens == GIVENS


@pytest.mark.parametrize(
    "text",
    [
        drawn(pencilled(), rule=".-------------.-------------:-------------'"),
        drawn(pencilled("{{{}}}"), edges=("", ""), rule=""),
        sheet(rows=pencilled("{}")),
        sheet(rows=pencilled('"{}"', lambda cell: ",".join(candidates(cell)))),
        " ".join(map(candidates, range(81))),
        "".join(digit if digit in candidates(cell) else "." for cell in range(81) for digit in "123456789"),
    ],
    ids=["drawn", "braces", "sheet", "sheet with commas", "line", "Sukaku"],
)
def test_pencil_marks_that_the_givens_imply_add_no_rule(text):
    puzzle = deduce.load(text)
    assert puzzle.givens == tuple(int(marks) if len(marks) == 1 else 0 for marks in map(candidates, range(81)))
    assert not puzzle.rules


def test_pencil_marks_that_leave_out_more_are_clues():
    assert candidates(0) == "248"
    puzzle = deduce.load(drawn(pencilled(marks=lambda cell: candidates(cell) if cell else "*28")))
    assert puzzle.to_table()["rule"] == [{"type": "candidates", "cells": "r1c1", "digits": [2, 8]}]


@pytest.mark.parametrize("size, height", [(4, 2), (5, 1), (6, 2), (7, 1), (8, 2), (10, 2), (12, 3), (15, 3), (16, 4)])
def test_every_size_in_every_form(size, height):
    rows = filled(size, height)
    symbols = [[".123456789ABCDEFG"[digit] for digit in row] for row in rows]
    numbers = [[str(digit or ".") for digit in row] for row in rows]
    box = (height, size // height)
    for text in [
        "".join(map("".join, symbols)),
        "".join(map("".join, symbols)).replace(".", "0").lower(),
        "\n".join(map("".join, symbols)),
        drawn(symbols, box=box),
        drawn(symbols, box=box, gap="", bar="|", edges=("|", "|")),
        drawn([[f"{cell:>2}" for cell in row] for row in numbers], box=box),
        drawn([[f"{cell:>2}".replace(".", " ") for cell in row] for row in numbers], box=box),
        sheet(rows=numbers),
        sheet(";", "0", numbers),
        sheet(rows=numbers, after=",checked"),
        " ".join(map(" ".join, numbers)),
        json.dumps(rows),
    ]:
        puzzle = deduce.load(text)
        assert puzzle.givens == tuple(digit for row in rows for digit in row), text
        assert "regions" not in puzzle.to_table() and not puzzle.warnings


@pytest.mark.parametrize("symbols", [".0123456789ABCDEF", ".ABCDEFGHIJKLMNOP"])
def test_other_symbols_are_read_in_order_and_it_is_said(symbols):
    rows = filled(16, 4)
    puzzle = deduce.load("\n".join("".join(symbols[digit] for digit in row) for row in rows))
    assert puzzle.givens == tuple(digit for row in rows for digit in row)
    assert puzzle.warnings == [f"The symbols {symbols[1]} to {symbols[-1]} are read, and shown, as 1 to 16."]


def test_bars_give_the_shape_of_the_boxes():
    puzzle = deduce.load(drawn(["1.....", *["......"] * 5], box=(3, 2)))
    assert puzzle.to_table()["regions"].split() == ["AABBCC"] * 3 + ["DDEEFF"] * 3


@pytest.mark.parametrize(
    "write", [sheet, partial(sheet, after=",done"), partial(drawn, blank=" "), partial(drawn, blank="-")]
)
@pytest.mark.parametrize("empty", [0, 4, 8])
def test_an_empty_row_and_column_keep_their_place(write, empty):
    rows = ["".join("." if empty in (r, c) else ROWS[r][c] for c in range(9)) for r in range(9)]
    assert deduce.load(write(rows=rows)).givens == deduce.load("".join(rows)).givens


def test_a_first_row_that_counts_is_a_row_when_the_grid_needs_it():
    assert deduce.load(sheet(rows=["123456789", *["." * 9] * 8])).givens[:10] == (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)


@pytest.mark.parametrize("text", [f"{LINE},{SOLUTION}", f"{SOLUTION} {LINE}", f"{drawn()}Solution:\n{SOLUTION}"])
def test_a_solution_beside_the_puzzle_is_stored_and_not_given(text):
    puzzle = deduce.load(text)
    assert (puzzle.givens, puzzle.stored_solution) == (GIVENS, tuple(map(int, SOLUTION)))


def test_a_later_state_of_the_puzzle_is_left_out_with_a_warning():
    puzzle = deduce.load(drawn() + "\n" + drawn(["2" + ROWS[0][1:], *ROWS[1:]]))
    assert puzzle.givens == GIVENS and "line 16" in puzzle.warnings[0]


def test_words_about_a_variant_are_warned_of_and_never_applied():
    puzzle = deduce.load("Anti-knight special\n" + drawn())
    assert not puzzle.rules and "'Anti-knight'" in puzzle.warnings[0]


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("", "empty"),
        ("hello", "'hello' is not a puzzle"),
        (LINE[:-1], "there are 80 cells"),
        (LINE + "1", "there are 82 cells"),
        (LINE[:64], "r2c2 holds '9'. In a grid of 64 cells"),
        (LINE.replace(".", "0").lstrip("0"), "drops zeros"),
        (LINE.replace("9", "Z", 1), "r2c1 holds 'Z'"),
        ("6.00301E+79", "rounded"),
        (f"{LINE}\n{LINE[::-1]}", "2 puzzles here, the second at line 2"),
        (drawn() + "\n" + drawn(ROWS[::-1]), "2 puzzles here, the second at line 16"),
        ("\n".join(ROWS[:8]), "8 rows of 9 cells"),
        ("\n".join(ROWS[:4]), "4 rows of 9 cells"),
        ("\n".join([*ROWS[:3], ROWS[3][1:], ROWS[4] + ".", *ROWS[5:]]), "line 4: the row"),
        ("/".join([ROWS[0][1:], ROWS[1] + ".", *ROWS[2:]]), "line 1"),
        (drawn().replace("9 7 .", "9 7"), "line 3: the row"),
        (drawn().replace("9 7 .", "9 7 O"), "line 3: r2c3 holds 'O'"),
        (drawn(blank=" ").replace("  ", " "), "'.' or 0"),
        (drawn(["".join(row) for row in ROWS], box=(3, 4)), "irregular"),
        (sheet().replace("9,7,,", "9,7,"), "line 2: the row"),
        (sheet().replace("9,7", "10,7"), "r2c1 holds '10'"),
        (sheet().replace("9,7", "12,7"), "could be pencil marks or a number"),
        (sheet().replace("9,7", "1.5,7"), "r2c1 holds '1.5'"),
        (sheet().replace("9,7", "#REF!,7"), "line 2: r2c1 holds '#REF!'"),
        (sheet().replace("9,7", "9,seven"), "line 2: r2c2 holds 'seven'"),
        (drawn().replace("9 7", "9 seven"), "Line 3 was taken for a title"),
        ("c2,c1,c3,c4,c5,c6,c7,c8,c9\n" + sheet(), "out of order"),
        ("I,H,G,F,E,D,C,B,A\n" + sheet(), "line 1: the columns' headings are out of order"),
        ("A;C;B;D;E;F;G;H;I\n" + sheet(";"), "out of order"),
        ("9,8,7,6,5,4,3,2,1\n" + sheet(), "out of order"),
        (sheet(rows=[row[:8] for row in ROWS[:8]]), "If an empty last row and column were dropped"),
        (",,-", "',,-' is not a puzzle"),
        (sheet(rows=[row[:8] + "." for row in ROWS[:8]]), "8 rows of 9 cells"),
        (sheet(rows=[row[:8] for row in ROWS]), "empty last row or column"),
        (sheet(rows=["." * 9, *ROWS[:8], "." * 9]), "line 1, line 10 are empty"),
        (sheet(rows=["123456789", *["9" + "." * 8] * 8, "." * 9]), "could be a heading"),
        ("123\n231\n312", "size 3"),
        (("1 " * 17 + "\n") * 17, "size 17"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_for_certain_is_refused(text, complaint):
    with pytest.raises(deduce.PuzzleError) as error:
        deduce.load(text)
    assert complaint in str(error.value)
