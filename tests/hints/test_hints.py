"""`deduce hint`: three levels from a player's own grid, and what is wrong with that grid."""

import io
import re
import sys
from pathlib import Path

import pytest
from reading import CLASSICS, puzzle, small, trace

import deduce
from deduce.cli import main
from deduce.hints.progress import read_progress

FAULTS = Path(__file__).parents[1] / "data" / "faults"


def grid_of(made, **entries):
    """The givens as rows, with entries such as r1c2=5."""
    size = made.grid.size
    digits = [entries.get(made.grid.name(cell), given) for cell, given in enumerate(made.givens)]
    return [digits[row * size : (row + 1) * size] for row in range(size)]


def marks_before(name, index):
    """A grid of pencil marks as it stands before a step of the solve."""
    model, move = puzzle(name).model(), trace(name)._moves[index]
    cells = ["".join(map(str, model.values_in(move.candidates, cell))) for cell in range(81)]
    return "\n".join(" ".join(cells[row * 9 : row * 9 + 9]) for row in range(9))


def test_each_level_says_more_and_only_the_third_gives_a_digit():
    look, technique, reasoning = (deduce.hint(puzzle("streets"), level=level).text for level in (1, 2, 3))
    assert "cage at r" in look and "Cage combinations" not in look
    assert "Cage combinations" in technique and "cage at r" in technique
    assert not re.search("[=≠]", look + technique)
    assert "Cage combinations" in reasoning and re.search(r"r\dc\d = \d", reasoning)


def test_a_single_is_pointed_at_by_its_digit_and_house():
    assert deduce.hint(puzzle("easy")).text == "Look at the 2s in box 1."


def test_an_open_single_comes_before_a_pattern_that_is_rated_lower():
    made = deduce.load(FAULTS / "pair-hinted-over-single.txt")
    hint = deduce.hint(made)
    assert [step.placed for step in hint.steps] == [[("r7c6", 6)]] and hint.text == "Look at r7c6."
    assert deduce.explain(made).steps[0].technique == "direct-hidden-pair"


def test_candidates_that_hodoku_lists_as_removed_stay_removed():
    file = FAULTS / "hodoku-deleted-candidates.txt"
    made = deduce.load(file.read_text().split(":")[3])
    assert [step.placed for step in deduce.hint(made, file).steps] == [[("r9c6", 3)]]
    assert ("r7c4", 3) in deduce.hint(made, level=3).steps[0].removed


def corner_marks(name, index, write):
    """The grid before a step, with each digit marked where it has two places in a box."""
    model, move = puzzle(name).model(), trace(name)._moves[index]
    cells, marks = [model.values_in(move.candidates, cell) for cell in range(81)], [""] * 81
    for box in model.grid.regions().values():
        for digit in range(1, 10):
            places = [cell for cell in box if digit in cells[cell]]
            for cell in places if len(places) == 2 else ():
                marks[cell] += str(digit)
    filled = [str(cells[cell][0]) * bool(move.known & model.masks[cell]) for cell in range(81)]
    texts = [digit or (write.format(mark) if mark else ".") for digit, mark in zip(filled, marks, strict=True)]
    return [texts[row * 9 : row * 9 + 9] for row in range(9)]


@pytest.mark.parametrize("write", ["{}", "{{{}}}", "({})"])
@pytest.mark.parametrize("name, index", [("easy", 0), ("easy", 9), ("chains", 12), ("chains", 24)])
def test_corner_marks_are_a_digits_places_in_a_box(name, index, write):
    hint = deduce.hint(puzzle(name), "\n".join(map(" ".join, corner_marks(name, index, write))), level=3)
    assert (hint.status, hint.warnings) == ("hint", [])
    assert all(digit == trace(name).grid[int(cell[1]) - 1][int(cell[3]) - 1] for cell, digit in hint.steps[-1].placed)


def test_corner_marks_are_used_and_wrong_ones_are_named():
    hint = deduce.hint(small(givens="....\n....\n1...\n...."), "{1} . . .\n. {1} . .\n1 . . .\n. . . .")
    assert [step.placed for step in hint.steps] == [[("r2c2", 1)]]
    wrong = deduce.hint(small(), "1 . . 4\n. 4 . .\n2 1 . {4}\n. . 2 {4}")
    assert wrong.mistakes == ["r3c4", "r4c4"] and "The corner marks for 4 in r3c4 and r4c4 leave out" in wrong.text


def test_candidates_in_a_few_cells_are_not_taken_for_corner_marks():
    player = read_progress(small(), "1 23 . 4\n. 4 . .\n2 1 . .\n. . 2 .")[0]
    assert (player.marks, player.corners) == ({1: [2, 3]}, ())


def test_one_marked_pair_is_not_taken_for_a_whole_position():
    (player,) = read_progress(puzzle("streets"), {"r1c1": [1, 2], "r1c2": [1, 2]})
    assert player.marks == {0: [1, 2], 1: [1, 2]} and not player.done


def test_a_traces_candidates_are_progress():
    stuck = trace("chains", max_difficulty=3.0)
    hint = deduce.hint(puzzle("chains"), stuck.candidates, level=3)
    assert stuck.status == "stuck" and hint.status == "hint" and hint.steps[0].difficulty > 3.0
    assert deduce.hint(small(), {"R1C2": 3, "r1c3": [2, 3]}).mistakes == ["r1c2"]
    for progress, words in [({"r5c1": 1}, "'r5c1' is not a cell"), ({"r1c2": "23"}, "Give a digit from 1 to 4")]:
        with pytest.raises(deduce.PuzzleError, match=words):
            deduce.hint(small(), progress)


@pytest.mark.parametrize("name", ["easy", "streets", "chains"])
def test_each_hint_ends_at_a_new_and_true_digit(name):
    made, solution, entries = puzzle(name), trace(name).grid, {}
    for _ in range(4):
        hint = deduce.hint(made, grid_of(made, **entries), level=3, time_limit=None)
        if hint.status == "solved":
            break
        assert hint.status == "hint"
        assert hint.steps[-1].placed and not any(step.placed for step in hint.steps[:-1])
        for cell, digit in hint.steps[-1].placed:
            assert cell not in entries and digit == solution[int(cell[1]) - 1][int(cell[3]) - 1]
            entries[cell] = digit
    assert deduce.hint(made, solution).text == "The grid is complete, and it is right."


def test_pencil_marks_save_the_player_the_steps_already_made():
    steps = trace("chains").steps
    index = next(i for i in range(2, len(steps)) if steps[i].placed and not steps[i - 1].placed and i > 20)
    digits = {cell: digit for step in steps[:index] for cell, digit in step.placed}
    bare = deduce.hint(puzzle("chains"), grid_of(puzzle("chains"), **digits), level=3)
    marked = deduce.hint(puzzle("chains"), marks_before("chains", index), level=3)
    assert len(marked.steps) == 1 < len(bare.steps)


@pytest.mark.parametrize(
    "entries, cells, words",
    [
        ({"r1c1": 2}, ["r1c1"], "r1c1 is a given 1, but your grid has 2 there."),
        ({"r1c3": 1}, ["r1c3"], "r1c1 and r1c3 are both 1, which repeats in row 1."),
        ({"r1c2": 3, "r4c4": 1}, ["r1c2"], "r1c2 is not 3."),
    ],
)
def test_a_wrong_grid_is_told_where(entries, cells, words):
    hint = deduce.hint(small(), grid_of(small(), **entries))
    assert (hint.status, hint.mistakes, hint.text) == ("wrong", cells, f"Your grid cannot be finished. {words}")


def test_a_broken_clue_is_named():
    hint = deduce.hint(puzzle("streets"), grid_of(puzzle("streets"), r1c4=5))
    assert hint.mistakes == ["r1c4"] and "The 3 cage at r1c4 cannot be met with r1c4 = 5." in hint.text


def test_pencil_marks_that_leave_out_the_right_digit_are_wrong():
    rows = [row.split() for row in marks_before("chains", 0).split("\n")]
    rows[0][1] = rows[0][1].replace(str(trace("chains").grid[0][1]), "")
    hint = deduce.hint(puzzle("chains"), "\n".join(map(" ".join, rows)))
    assert hint.mistakes == ["r1c2"] and "The pencil marks in r1c2 leave out its digit." in hint.text


def test_with_several_solutions_any_of_them_is_right():
    loose = small(givens="1..4\n.4..\n2...\n..2.")
    assert deduce.hint(loose, grid_of(loose, r3c2=3)).status == "hint"
    clash = deduce.hint(loose, grid_of(loose, r3c2=3, r4c4=1))
    assert clash.status == "wrong" and "no solution has them all" in clash.text


def test_a_broken_puzzle_is_not_the_players_fault():
    broken = small({"type": "killer-cage", "cells": "r1c2 r1c3", "sum": 6})
    hint = deduce.hint(broken, grid_of(broken, r4c4=1))
    assert hint.status == "contradiction" and hint.text.startswith("The puzzle has no solution.")


def test_no_hint_is_made_up_when_nothing_applies():
    loose = small(givens="1234\n3412\n2.4.\n4.2.")
    hint = deduce.hint(loose, level=3)
    assert (hint.status, hint.steps) == ("stuck", []) and "deduce check" in hint.text
    assert deduce.hint(puzzle("streets"), time_limit=1e-9).status == "timeout"


def test_the_solving_options_hold():
    assert {step.technique for step in deduce.hint(puzzle("easy"), without=["hidden-single"]).steps} != {
        "hidden-single"
    }
    assert deduce.hint(puzzle("streets"), max_difficulty=1.0).status == "stuck"


@pytest.mark.parametrize(
    "progress, words", [(CLASSICS["easy"], "size 9, but the puzzle's is 4"), ("nonsense", "the progress: ")]
)
def test_progress_that_is_no_grid_of_this_puzzle_is_refused(progress, words):
    with pytest.raises(deduce.PuzzleError, match=words):
        deduce.hint(small(), progress)


@pytest.mark.parametrize("clue", [{"type": "anti-knight"}, {"type": "killer-cage", "cells": "r1c2 r1c3", "sum": 5}])
def test_progress_with_clues_of_its_own_is_refused(clue):
    with pytest.raises(deduce.PuzzleError, match="clues of its own"):
        deduce.hint(small(), small(clue))


def test_there_are_three_levels():
    with pytest.raises(deduce.PuzzleError, match="Choose 1, 2 or 3"):
        deduce.hint(small(), level=4)


def test_the_command_reads_progress_from_text_a_file_or_standard_input(tmp_path, capsys, monkeypatch):
    progress = f"365{trace('easy').grid[0][3]}{CLASSICS['easy'][4:]}"
    (tmp_path / "mine.txt").write_text(progress)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(progress.encode())))
    for source in (progress, str(tmp_path / "mine.txt"), "-"):
        assert main(["hint", CLASSICS["easy"], "--progress", source, "--level", "3"]) == 0
        assert capsys.readouterr().out.split() == deduce.hint(puzzle("easy"), progress, level=3).text.split()


@pytest.mark.parametrize("progress, status", [("3653" + CLASSICS["easy"][4:], 3), ("missing.txt", 2)])
def test_the_commands_exit_status(progress, status):
    assert main(["hint", CLASSICS["easy"], "--progress", progress]) == status


def test_the_first_level_is_about_the_steps_that_it_names():
    made, later = puzzle("chains"), 0
    digits = list(made._lit_givens())
    for step in trace("chains").steps:
        if step.removed and not later:
            hint = deduce.hint(made, [digits[row : row + 9] for row in range(0, 81, 9)])
            if later := hint.text.startswith("Start with"):
                key = max((s._move for s in hint.steps if not s.placed), key=lambda move: move.deduction.difficulty)
                assert [passage.moves for passage in hint._about] == [(hint.steps[0]._move,), (key,)]
        for name, digit in step.placed:
            digits[made.model().numbers[name]] = digit
    assert later
