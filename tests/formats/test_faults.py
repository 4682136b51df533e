"""Ordinary files that are easily misread, and their neighbours. Each gives its own puzzles, or a clear refusal."""

import csv
import io
import json
from pathlib import Path
from urllib.parse import quote

import pytest
from format_samples import FPUZZLES, TOML, link

import deduce
from deduce.formats.batch import entries
from deduce.search.solutions import Solutions

FAULTS = Path(__file__).parents[1] / "data" / "faults"
SOLUTIONS = json.loads((FAULTS / "solutions.json").read_text())
A, SOLVED_A, B, SOLVED_B = (FAULTS / "solution-under-puzzle.txt").read_text().split()
GIVENS, REGIONS = (FAULTS / "givens-then-jigsaw.txt").read_text().split()
LETTERS = REGIONS.translate(str.maketrans("123456789", "ABCDEFGHI"))
KILLER = (FAULTS / "killer-with-uncaged-cells.txt").read_text().strip()


def fault(name):
    return (FAULTS / name).read_text()


def bank(text):
    """Each entry's puzzle, or its error."""
    found = []
    for entry in entries(io.BytesIO(text.encode()), "f"):
        try:
            found.append(entry.load())
        except deduce.PuzzleError as error:
            found.append(str(error))
    return found


def line_of(puzzle):
    return "error" if isinstance(puzzle, str) else "".join(str(digit or ".") for digit in puzzle.givens)


def solved(puzzle):
    return ["".join(str(digit) for row in grid for digit in row) for grid in deduce.check(puzzle).grids]


def rows(line, gap=""):
    return "".join(gap.join(line[start : start + 9]) + "\n" for start in range(0, 81, 9))


def boxed(line, rule="------+-------+------\n"):
    lines = [" | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) + "\n" for row in rows(line).split()]
    return rule.join("".join(lines[at : at + 3]) for at in (0, 3, 6))


def numbers(line):
    return [[int(cell) for cell in row] for row in rows(line.replace(".", "0")).split()]


def table(*records, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(records)
    return text.getvalue()


@pytest.mark.parametrize(
    "name",
    [
        "solution-under-puzzle.txt",
        "words-in-a-bank.txt",
        "collection.opensudoku",
        "csv-cell-with-line-break.csv",
        "json-array-on-one-line.json",
        "jsonl-other-key.jsonl",
        "grid-then-pencil-marks.txt",
        "solo-game-id.txt",
        "ksudoku-save.xml",
    ],
)
def test_each_file_gives_its_puzzles(name):
    found = bank(fault(name))
    assert [grid for puzzle in found for grid in solved(puzzle)] == SOLUTIONS[name]
    assert not any(puzzle.rules or puzzle.unread for puzzle in found)
    assert found[1:] or deduce.load(FAULTS / name).givens == found[0].givens


PAIRS = ((A, SOLVED_A), (B, SOLVED_B))
BOTH = {
    "labelled solutions": "".join(f"Puzzle: {p}\nSolution: {s}\n\n" for p, s in PAIRS),
    "solutions first": "".join(f"{s}\n{p}\n" for p, s in PAIRS),
    "solutions at the end": f"Puzzles\n{A}\n{B}\n\nSolutions\n{SOLVED_A}\n{SOLVED_B}",
    "drawn solutions": "\n".join(boxed(grid) for pair in PAIRS for grid in pair),
    "drawn solutions that touch": "".join(rows(grid) for pair in PAIRS for grid in pair),
    "drawn in bands": "\n".join(boxed(grid, "\n") for pair in PAIRS for grid in pair),
    "drawn, solved on a line": "".join(f"{boxed(p)}{s}\n" for p, s in PAIRS),
    "on a line, solved in a drawing": "".join(f"{p}\n{boxed(s)}\n" for p, s in PAIRS),
    "on a line and drawn": "".join(f"{p}\n\n{boxed(p)}\n" for p, _ in PAIRS),
    "drawn in two ways": f"{rows(A)}\n{boxed(B)}",
    "drawn with statistics": "".join(f"{boxed(p)}\n{boxed(s)}\nIt is unique.\nTime: 8.254 ms\n" for p, s in PAIRS),
    "drawn, then further on": "".join(f"{boxed(p)}\n{rows(s[:9] + p[9:])}\n" for p, s in PAIRS),
    "sheets": "".join(f"Sudoku,,,,,,,,\n{rows(g, ',').replace('.', '')},,,,,,,,\n" for pair in PAIRS for g in pair),
    "cells with commas": "\n".join(",".join(grid).replace(".", "0") for pair in PAIRS for grid in pair),
    "title and footer": f"my puzzles\n==========\n2\n{A}\neasy\n{B}\n\n2 puzzles in 0.1 seconds.\n2024-05-02",
    "ratings below": f"{A}\nED=2.0/1.2/1.2\n{B}\n3.4\nSource: https://example.org/daily",
    "on one line": f"{A} {SOLVED_A} {B} {SOLVED_B}",
    "markup on one line": f'<?xml version="1.0"?><set><game data="{A}"/><game data="{B}"/></set>',
    "markup with text": "<set>\n" + "".join(f"<p>{p}</p>\n<answer>{s}</answer>\n" for p, s in PAIRS) + "</set>",
    "table of drawn grids": table(["id", "grid"], [1, rows(A)], [2, boxed(B)]),
    "table with a puzzle in a note": table(["puzzle", "note"], [A, f"see\n{B}\ntoo"], [B, ""]),
    "table with semicolons": table(["note", "quizzes"], ['a\n"b"', A], ["c;d", B], delimiter=";"),
    "table with no heading": table([1, "for Monday\nNice start", A], [2, "", B]),
    "table with a stray quote": f'note,puzzle\n"open,{A}\nplain,{B}',
    "table of numbered puzzles": table(["puzzle", "clues", "url"], [1, A, "https://example.org/1"], [2, B, ""]),
    "table with a total": table(["id", "puzzle"], [1, A], [2, B], ["Total: 2", ""]),
    "table with sums": table(["id", "puzzle"], [1, A], [2, B], ["Total", "9" * 82]),
    "table of cells": table(["Report", *[""] * 81], ["id", *range(81)], *([7, *p.replace(".", "0")] for p in (A, B))),
    "JSON in a fence": f"```json\n{json.dumps([A, B])}\n```",
    "JSON strings": json.dumps([A, B]),
    "JSON pairs": json.dumps(PAIRS),
    "JSON grids": json.dumps([numbers(A), numbers(B)]),
    "JSON grids, indented": json.dumps([numbers(A), numbers(B)], indent=1),
    "JSON Lines of grids": "\n".join(json.dumps(numbers(p)) for p in (A, B)),
    "JSON collection": json.dumps({"count": 2, "puzzles": [{"board": numbers(p)} for p in (A, B)]}),
    "JSON collection, indented": json.dumps({"url": "https://example.org", "puzzles": [A, B]}, indent=2),
    "JSON by name": json.dumps({"Monday": A, "Tuesday": B}, indent=2),
    "JSON objects in a row": "".join(json.dumps({"puzzle": p}, indent=1) + "\n" for p in (A, B)),
    "JSON over a megabyte": json.dumps([{"puzzle": p, "note": "é" * 120_000} for p in (A, B)]),
    **{
        f"JSON Lines with {key}": "\n".join(json.dumps({"id": 1, "answer": s, key: p}) for p, s in PAIRS)
        for key in ("quizzes", "Puzzle", "grid", "givens", "board", "mission")
    },
}


@pytest.mark.parametrize("text", BOTH.values(), ids=BOTH)
def test_a_bank_gives_its_puzzles_and_nothing_else(text):
    assert list(map(line_of, bank(text))) == [A, B]


DAMAGED = {
    "line": f"Title\n{A}\nLevel: 1\n{B[:-1]}\n{SOLVED_B}\n{A}",
    "line with slips": "\n".join([A, B.replace("4", "z"), A]),
    "drawn": "\n".join([boxed(A), boxed(B).replace("3 2", "3"), boxed(A)]),
    "drawn with titles": "".join(f"Grid\n{text}" for text in (rows(A), rows(B)[:-10], rows(A))),
    "markup": "<set>\n" + "".join(f'<game data="{p}"/>\n' for p in (A, "123", A)) + "</set>",
    "table": table(["puzzle", "solution"], [A, ""], ["3.20051E+80", SOLVED_B], [A, ""]),
    "JSON": json.dumps([{"puzzle": A}, {"puzzle": B[1:], "solution": SOLVED_B}, {"puzzle": A}]),
    "JSON strings": json.dumps([A, B[1:], A]),
    "JSON Lines": "\n".join([json.dumps({"quiz": A}), "Oops", json.dumps({"quiz": A})]),
}


@pytest.mark.parametrize("text", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_puzzle_is_an_error_and_its_solution_does_not_stand_in(text):
    assert list(map(line_of, bank(text))) == [A, "error", A]


@pytest.mark.parametrize("lines", [[SOLVED_A, SOLVED_B], [A, SOLVED_B], [A, A, "9" + A[1:]], ["1.....2........3"] * 16])
def test_grids_that_are_not_one_anothers_solutions_each_count(lines):
    assert list(map(line_of, bank("\n".join(lines)))) == lines


@pytest.mark.parametrize(
    "text, titles",
    [
        (fault("collection.opensudoku"), ["Train rides"] * 2),
        (fault("words-in-a-bank.txt"), ["", ""]),
        (table(["Name", "puzzle"], ["One, two", A], ["", B]), ["One, two", ""]),
        (
            table(["link", "title"], [link(FPUZZLES), "Ours"], [TOML.replace("title", "author"), "Two"]),
            [FPUZZLES["title"], "Two"],
        ),
        ("\n".join(json.dumps({key: key, "puzzle": A}) for key in ("title", "name")), ["title", "name"]),
        (json.dumps({"name": "Set", "games": [{"puzzle": A}, {"puzzle": B, "title": "Own"}]}), ["Set", "Own"]),
        (f"Easy ones\n{A}\nDifficulty: 2\nHard ones\n{B}", ["Easy ones", "Hard ones"]),
        (f"Grid 01\n{rows(A)}Grid 02\n{rows(B)}", ["Grid 01", "Grid 02"]),
        (f"{A} # Golden goose\n0000183b305c {B} 1.2 ED=1.2/1.2/1.2", ["Golden goose", ""]),
    ],
    ids=range(9),
)
def test_a_bank_names_its_puzzles(text, titles):
    assert [puzzle.title for puzzle in bank(text)] == titles


@pytest.mark.parametrize(
    "text, unread",
    [
        (f"Anti-knight puzzles\n{A}\n{B}", [True, True]),
        (f"Plain\n{A}\nWith diagonals\n{B}\nPlain\n{A}", [False, True, False]),
        (f"{A}\nThe black dots are at r1c1 r1c2.", [True]),
        (f"{boxed(A)}\n15: r1c1 r1c2", [True]),
        (f"{GIVENS} {REGIONS[1:]}", [True]),
        (json.dumps({"puzzle": A, "cages": [[0, 1]]}), [True]),
        (json.dumps({"puzzle": A, "type": "classic", "cages": []}), [False]),
    ],
    ids=range(7),
)
def test_what_may_be_a_rule_beside_a_grid_is_reported(text, unread):
    assert [bool(puzzle.unread and puzzle.warnings) for puzzle in bank(text)] == unread


def test_a_table_of_cells_whose_columns_are_out_of_order_is_refused():
    with pytest.raises(deduce.PuzzleError, match="out of order"):
        bank(table(sorted(f"c{n}" for n in range(81)), A, B))


def test_rules_beside_a_link_are_reported():
    assert deduce.load(f"{link(FPUZZLES)}\n\n.AntiKing").unread == [".AntiKing"]


def test_a_grid_and_its_rules_have_no_solution():
    assert deduce.check(deduce.load(FAULTS / "grid-then-iss.txt")).solutions == 0
    assert deduce.check(deduce.load(FAULTS / "givens-then-jigsaw.txt")).puzzle.grid.has_boxes is False


@pytest.mark.parametrize(
    "layout",
    ["{}{}", "{} {}", "{}\n{}", "{}\n\n{}", "{1}\n\n{0}", "Title\n{}\n\n# Rules\n{}"],
)
@pytest.mark.parametrize("rules", [".AntiKnight", ".Cage~3~R1C1~R1C2\n.Diagonal~1"])
def test_rules_beside_a_grid_are_applied(layout, rules):
    right = deduce.load(rules).to_table() | deduce.load(A).to_table()
    for grid in (A, boxed(A))[: 1 + ("\n" in layout)]:
        text = layout.format(grid, rules)
        assert deduce.load(text).to_table() == right
        assert [puzzle.to_table() | {"title": ""} for puzzle in bank(f"{text}\n\n{text}")] == [
            right | {"title": ""}
        ] * 2


@pytest.mark.parametrize("text", [f"{A}\n\n{KILLER}\n\n.AntiKing", f"{KILLER}\n\n{rows(A)}\n.AntiKing"])
def test_a_killer_string_is_a_section_too(text):
    puzzle = deduce.load(text)
    assert line_of(puzzle) == A and [rule.type for rule in puzzle.rules] == ["killer-cage", "anti-king"]


@pytest.mark.parametrize(
    "text",
    [
        *(GIVENS + gap + REGIONS for gap in ("", " ", ",", "\n", "\n\n")),
        f"{REGIONS} {GIVENS}",
        f"{GIVENS.replace('.', '0')};{LETTERS.lower()}",
        GIVENS + REGIONS.translate(str.maketrans("123456789", "012345678")),
        f"{rows(GIVENS)}\n{rows(LETTERS)}",
        f"{boxed(GIVENS)}Regions\n{rows(REGIONS, ' ')}",
    ],
    ids=range(10),
)
def test_regions_beside_the_givens_make_a_jigsaw(text):
    for puzzle in [deduce.load(text), *bank(text)]:
        assert (line_of(puzzle), puzzle.grid.layout, puzzle.warnings) == (GIVENS, LETTERS, [])
    assert len(bank(f"{text}\n\n{text}")) == 2


@pytest.mark.parametrize("text", [f"{KILLER}\n\n{REGIONS}", f"{LETTERS}\n\n.AntiKing"])
def test_regions_beside_rules_need_no_givens(text):
    [puzzle] = bank(text)
    assert (puzzle.grid.layout, any(puzzle.givens), len(puzzle.rules)) == (LETTERS, False, 1)


def test_a_damaged_puzzle_far_down_a_short_file_is_an_error():
    assert list(map(line_of, bank(f"One\nTwo\nThree\n{A}\n{B[:40]}"))) == [A, "error"]


def count(text):
    """The solutions of a small puzzle."""
    puzzle = deduce.load(text)
    grids = [()]
    for cell in puzzle.grid.cells:
        grids = [
            (*grid, digit)
            for grid in grids
            for digit in puzzle.grid.digits
            if digit not in grid[cell - cell % 4 :] + grid[cell % 4 :: 4]
        ]
    return sum(map(puzzle.accepts, grids))


@pytest.mark.parametrize(
    "text, solutions",
    [
        (fault("iss-region-sum-outside-regions.txt"), 48),
        (fault("iss-two-clues-in-one-place.txt"), 48),
        (fault("iss-cage-without-sum.txt"), 144),
        (".Shape~4x4.RegionSameValues", 288),
        (".Shape~4x4.ContainAtLeast~1_1~R1C1~R2C3~R1C2", 72),
    ],
)
def test_an_iss_string_has_the_solutions_that_it_has_in_iss(text, solutions):
    assert count(text) == solutions


def test_anti_taxicab_parts_equal_digits_by_any_distance_but_their_own():
    puzzle, grid = deduce.load(".Shape~5x5.AntiTaxicab"), deduce.load(".Shape~5x5").grid
    for rule, digit in zip(puzzle.rules, range(2, 6), strict=True):
        assert [[a, b] for a in grid.digits for b in grid.digits if [a, b] not in rule.table["allowed"]] == [
            [digit] * 2
        ]
        steps = [(abs(int(p[1]) - int(p[6])), abs(int(p[3]) - int(p[8]))) for p in rule.table["pairs"]]
        assert sorted(steps) == [(r, digit - r) for r in range(1, digit) for _ in range(2 * (5 - r) * (5 - digit + r))]


@pytest.mark.parametrize(
    "text, same, warns",
    [
        (".Replicate~DI.Thermo~R1C1~R2C1.End", ".Thermo~R1C1~R2C1.Thermo~R1C2~R2C2.Thermo~R2C1~R3C1", False),
        (".Replicate~G.And.~R1C1_1_2.End.End", ".~R1C2_1_2~R1C3_1_2", False),
        (".Quad~R1C1~1~2.Quad~R1C1~3", ".Quad~R1C1~3", True),
        (".LittleKiller~9~R1C2.LittleKiller~8~r1c2", ".LittleKiller~8~R1C2", True),
        (".XSum~R1~6~8.XSum~R1~~9.Skyscraper~R1~2", ".XSum~R1~6~9.Skyscraper~R1~2", True),
        (".Sandwich~5~R1.Sandwich~5~R1", ".Sandwich~5~R1", False),
    ],
)
def test_iss_strings_that_say_the_same(text, same, warns):
    puzzle = deduce.load(text)
    assert (puzzle.to_table(), bool(puzzle.warnings)) == (deduce.load(same).to_table(), warns)


def test_a_pills_later_cells_hold_one_figure():
    assert Solutions(deduce.load(FAULTS / "iss-pill-on-12x12.txt"), lambda: None).first is None


def test_a_cell_with_sum_0_is_in_no_cage():
    assert deduce.load(KILLER).to_table()["rule"] == [{"type": "killer-cage", "cells": "r1c1 r1c2", "sum": 3}]


CAGES = "".join(f".Cage~{row + 2}~R{row}C1~R{row}C2" for row in range(1, 10))
THERMOS = "".join(f".Thermo~R{row}C4~R{row}C5" for row in range(1, 10))


@pytest.mark.parametrize(
    "puzzles, gap",
    [
        (fault("iss-two-puzzles.txt").split(), "\n"),
        ([CAGES, THERMOS], "\n"),
        ([CAGES, THERMOS], "\n\n# Next\n"),
        ([A, CAGES, B], "\n"),
        ([".Shape~4x4\n.~R1C1_1", ".Shape~4x4\n.~R1C1_2"], "\n"),
        ([f"{CAGES}\n.AntiKing\n\n.~R9C9_1"], ""),
        ([f"  {CAGES}\n  {THERMOS}"], ""),
    ],
    ids=range(7),
)
def test_iss_strings_are_parted_into_their_puzzles(puzzles, gap):
    assert [found.to_table() for found in bank(gap.join(puzzles))] == [deduce.load(p).to_table() for p in puzzles]


@pytest.mark.parametrize(
    "text", [A, B + ".AntiKing", rows(A), f"{GIVENS} {REGIONS}", KILLER, "j<<<<<<<<" * 9], ids=range(6)
)
@pytest.mark.parametrize("wrap", ["{}", "<{}>", "Try {} today"])
def test_an_iss_link_may_hold_any_text(text, wrap):
    address = f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(text)}"
    assert deduce.load(wrap.format(address)).to_table() == deduce.load(text).to_table()
    assert line_of(deduce.load(FAULTS / "iss-link-to-a-classic.txt")) == GIVENS


SOLO, KSUDOKU = fault("solo-game-id.txt").strip(), fault("ksudoku-save.xml")


@pytest.mark.parametrize("text", [SOLO.replace("3x3", "3x3r2db"), f"https://example.org/js/solo.html#{quote(SOLO)}"])
def test_a_game_id_of_solo_may_have_flags_or_be_in_a_link(text):
    assert [solved(puzzle) for puzzle in bank(f"{text}\n{text}")] == [SOLUTIONS["solo-game-id.txt"]] * 2


@pytest.mark.parametrize(
    "text",
    [
        "2x3:c3b1a4_5d2b5_5b1d6_4a3b1c",
        "3x2:a1c3a5_2c6a5f2a5c6_3a3c4a",
        "3x3x:b9a4a8d3_8c4_5_4f3_2a4f9_9a2c4a1_6f2a8_6f4_1_2c6_5d4a5a1b",
    ],
)
def test_solos_boxes_and_diagonals_give_one_solution(text):
    assert deduce.check(deduce.load(text)).solutions == 1


def test_hodokus_removed_candidates_stay_removed():
    rules = deduce.load(FAULTS / "hodoku-deleted-candidates.txt").to_table()["rule"]
    assert rules == [{"type": "candidates", "cells": "r7c4 r7c5 r7c6 r8c4 r8c6", "digits": [1, 2, 4, 5, 6, 7, 8, 9]}]


@pytest.mark.parametrize(
    "text, complaint",
    [
        (fault("solo-killer-id.txt"), "game ID of Solo .* killer cages"),
        ("6j:b4a5e6a6_4h4_1a3e5a4b,acba_bab_babaf_a_aa_ababc", "game ID of Solo .* jigsaw"),
        ("3x3db#881562741476983", "random seed"),
        (SOLO[:-3], "Solo .* with 78 cells"),
        (fault("solo-killer-id.txt").split(",")[1], "not a layout"),
        ("3141592653" * 10, "not a layout"),
        (KSUDOKU.replace("Plain", "XSudoku"), "type 'XSudoku'"),
        (KSUDOKU.replace('type="sudoku" specific-type="Plain"', 'type="roxdoku"'), "type 'roxdoku'"),
        (KSUDOKU.replace("j_g_", "j_g"), "with 80 cells"),
        (fault("iss-two-puzzles.txt"), "2 ISS strings"),
        (fault("json-array-on-one-line.json"), "2 puzzles"),
        (f"{GIVENS} 2{REGIONS[1:]}", "gives 10 cells to '2'"),
        (f"{A}\n\n.Shape~6x6", "has size 9"),
        (f"{A}\n\n.FullRank~R1~5", "type FullRank"),
        (f"{A[1:]},{SOLVED_A}", "80 cells"),
        (f"https://example.org/play?bd={A[1:]}", "cells"),
        (".Replicate~AE.Thermo~R1C1~R1C2.End", "leave the grid"),
        (".Replicate~B~R2C2.Thermo~R2C2~R2C3.End", "only where it copies from R1C1"),
        (".Replicate~B.AntiKing.End", "lists its cells"),
        (".Replicate~______" * 9 + ".~R1C1_1" + ".End" * 9, "leave the grid|too many"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_read_is_refused_for_what_it_is(text, complaint):
    with pytest.raises(deduce.PuzzleError, match=complaint):
        deduce.load(text)


def test_a_table_of_nearly_all_pairs_is_told_by_what_it_bars_and_does_not_bury_the_grid():
    rule = deduce.load(".AntiTaxicab").rules[0]
    assert rule.sentence == "A 'taxicab 2' pair holds, in order, anything but 2-2."
    assert list(rule.draw()) == []
