"""`deduce hint`: three levels from a player's own grid, and what is wrong with that grid."""

import io
import re
import sys

import pytest
from reading import CLASSICS, puzzle, small, trace

import deduce
from deduce.cli import main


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


def test_a_single_is_pointed_at_by_its_house():
    assert re.fullmatch(r"Look at (row|column|box) \d\.", deduce.hint(puzzle("easy")).text)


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
