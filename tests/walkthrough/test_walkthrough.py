"""The short walkthrough: still a proof, shorter than the solve, and in the order that it is read."""

import json
import re
from functools import cache

import pytest
from reading import puzzle, small, trace, with_clue

import deduce
from deduce.cli import main
from deduce.core.registry import installed
from deduce.plugin import Name
from deduce.render.saved import to_json
from deduce.solve.loop import start
from deduce.tables.board import board_of
from deduce.walkthrough import Walkthrough, document
from deduce.walkthrough.premises import Premises
from deduce.walkthrough.prune import hardest_first, prune
from deduce.walkthrough.subjects import named_together
from deduce.words import Words, counted

SOLVED = ["cascade", "streets", "cascade-2", "streets-easy-1", "streets-medium-2", "streets-hard-1", "easy", "chains"]
UNSOLVED = ["streets-broken-1", "cascade-boxes", "streets-open-1"]


@cache
def told(name):
    return Walkthrough(trace(name))


def words(text):
    return sum(len(line.split()) for line in text.splitlines() if not line.startswith(("    +-", "    | ")))


def assert_is_a_proof(walkthrough):
    proof = walkthrough.proof()
    verdict = deduce.verify(to_json(proof))
    assert verdict, verdict.message
    assert proof.status == walkthrough.trace.status
    assert proof.status == "contradiction" or proof.grid == walkthrough.trace.grid
    assert [move for passage in walkthrough.passages for move in passage.moves] == list(proof._moves)


@pytest.mark.parametrize("name", SOLVED + UNSOLVED)
def test_what_is_told_passes_the_checker(name):
    assert_is_a_proof(told(name))


@pytest.mark.parametrize("kind", sorted(installed().rules))
def test_what_is_told_of_every_type_of_clue_passes_the_checker(kind):
    assert_is_a_proof(Walkthrough(deduce.explain(with_clue(kind), time_limit=None)))


def test_what_ifs_and_uniqueness_steps_survive_shortening():
    chainless = [name for name, t in installed().techniques.items() if t.difficulty > 3 and not t.what_if]
    walkthrough = Walkthrough(deduce.explain(puzzle("chains"), time_limit=None, without=chainless))
    assert any(move.technique.what_if for move in walkthrough.moves)
    assert_is_a_proof(walkthrough)
    assert_is_a_proof(Walkthrough(trace("chains", assume_unique=True)))


def test_the_checker_misses_a_step_taken_out_of_the_walkthrough():
    saved = json.loads(to_json(told("streets").proof()))
    del saved["steps"][0], saved["rating"]
    assert not deduce.verify(json.dumps(saved))


@pytest.mark.parametrize("name", SOLVED)
def test_no_step_is_harder_than_the_rating_which_is_that_of_the_whole_solve(name):
    assert max(passage.difficulty for passage in told(name).passages) <= trace(name).rating.score + 0.05
    assert ("Rating", f"{trace(name).rating}.") in told(name).closing


def test_steps_that_nothing_needs_are_dropped():
    def removals(moves):
        return sum(not move.deduction.placed for move in moves)

    assert removals(told("streets").moves) < removals(trace("streets")._moves) / 2


def test_each_digit_is_told_once():
    text = " ".join(passage.text for passage in told("easy").passages)
    rows, givens = trace("easy").grid, puzzle("easy").givens
    wanted = [(f"r{c // 9 + 1}c{c % 9 + 1}", str(rows[c // 9][c % 9])) for c in range(81) if not givens[c]]
    sweeps = re.findall(r"((?:r\dc\d, )*r\dc\d) = (\d)", text)
    assert sorted((cell, digit) for cells, digit in sweeps for cell in cells.split(", ")) == wanted
    assert len(sweeps) < len(wanted) / 2


def test_runs_of_singles_are_folded_and_say_where_to_look():
    first, *others = passages = told("easy").passages
    assert len(passages) <= 5 and {passage.heading for passage in passages} == {"Singles"}
    assert "last place in its box" in first.lesson and not any(passage.lesson for passage in others)
    for passage in told("chains").passages:
        kinds = {getattr(move.deduction.cites[0], "house", None) for move in passage.moves if passage.folded}
        for kind in {house.kind if house else "naked" for house in kinds} - {"region"}:
            assert f"({kind})" in passage.text or "singles too" in passage.text


def test_steps_of_one_kind_are_joined():
    assert any(len(passage.moves) > 1 and not passage.folded for passage in told("streets").passages)


def test_the_hardest_patterns_are_taught_once_and_the_full_solve_teaches_all():
    lessons = [passage.lesson for passage in told("chains").passages if passage.lesson]
    assert told("chains").crux.moves[0].technique.lesson in lessons and len(set(lessons)) == len(lessons)
    assert installed().techniques["pointing"].lesson not in lessons
    full = Walkthrough(trace("streets"), full=True).passages
    assert {passage.lesson for passage in full} - {""} == {move.technique.lesson for move in trace("streets")._moves}


def test_the_parts_come_in_order_with_grids_between_the_steps():
    text = trace("streets").render()
    marks = ["Busy Streets", "+-------+", "\nRules\n", "\nKey idea\n", "\nSteps\n", "\nSolution\n", "\nRating: "]
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places)
    assert "+-------+" in text[places[4] : places[5]]
    rules = " ".join(text[places[2] : places[3]].split())
    assert all(rule.sentence in rules for rule in puzzle("streets").rules)
    assert "Killer cage (sum): r3c4 r3c5 r4c4 r4c5 (21); r1c4 r1c5 (3);" in rules


@pytest.mark.parametrize("name", SOLVED)
def test_the_key_idea_and_the_rating_point_at_steps_that_are_told(name):
    walkthrough = told(name)
    assert walkthrough.key_idea
    text = " ".join([walkthrough.key_idea, *(words for _, words in walkthrough.closing)])
    assert all(1 <= int(number) <= len(walkthrough.passages) for number in re.findall(r"[Ss]teps? (\d+)", text))


def test_full_shows_every_step_in_its_own_words():
    full = Walkthrough(trace("streets"), full=True)
    assert [passage.text for passage in full.passages] == [step.text for step in trace("streets").steps]
    assert "left out" not in trace("streets").render(full=True)


@pytest.mark.parametrize("name, most", [("cascade", 700), ("cascade-2", 700), ("streets", 1100)])
def test_the_examples_are_short(name, most):
    assert words(trace(name).render()) <= most


@pytest.mark.parametrize(
    "name, heading, advice",
    [("streets-broken-1", "No solution", "check the clues"), ("streets-open-1", "Stuck", "`deduce check` tells")],
)
def test_an_unfinished_solve_says_how_it_ended(name, heading, advice):
    assert told(name).outcome == heading
    assert advice in told(name).verdict


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_solve_with_no_time_or_nothing_to_do_is_still_written(format):
    assert "Out of time" in deduce.explain(puzzle("streets-easy-2"), time_limit=1e-9).render(format)
    assert "Solution" in deduce.explain(small(givens="1234\n3412\n2143\n4321")).render(format)


@pytest.mark.parametrize(
    "request_, line",
    [
        ("r1,r2", "Solution code (row 1 and row 2): 12343412"),
        ("R3, c3", "Solution code (row 3 and column 3): 21433142"),
        ("c4", "Solution code (column 4): 4231"),
    ],
)
def test_a_solution_code_reads_rows_rightwards_and_columns_downwards(request_, line):
    assert deduce.explain(small()).render(code=request_).splitlines()[-1] == line


def test_every_format_carries_the_code():
    solved = deduce.explain(small())
    assert json.loads(solved.render("json", code="r1,c1"))["code"] == "12341324"
    assert all("12341324" in solved.render(format, code="r1,c1") for format in ("markdown", "html"))


def test_a_code_through_an_open_cell_is_not_made_up():
    stuck = deduce.explain(small(givens="1..4\n.4..\n2...\n..2."))
    assert stuck.render(code="r1").endswith("): 1234\n")
    assert stuck.render(code="r1,r3").endswith("not known.\n")
    assert json.loads(stuck.render("json", code="r3"))["code"] is None


@pytest.mark.parametrize("code", ["r10", "r0", "x3", "", "r1c1"])
def test_a_bad_code_is_refused_with_an_example(code, capsys):
    assert main(["explain", "--example", "streets", "--code", code]) == 2
    output = capsys.readouterr()
    assert not output.out and "as in r3,c3" in output.err


def test_only_an_unfinished_solve_says_that_notes_are_not_rules():
    assert "only in the notes" in deduce.explain(small(notes="No knights.", givens="1234\n3412\n2.4.\n4.2.")).render()
    assert "only in the notes" not in deduce.explain(small(notes="No knights.")).render()


def test_a_stuck_solve_ends_with_the_candidates_that_its_steps_leave():
    cells = puzzle("streets-open-1").model().cell_candidates
    walkthrough = told("streets-open-1")
    assert walkthrough.proof()._end.candidates & cells == walkthrough.end.candidates & cells
    assert re.search(r"(?s)\nStuck\n.*\| .* 58 58 \|", trace("streets-open-1").render())
    assert not walkthrough.unknowns


def test_a_long_struggle_without_a_digit_is_left_to_full(monkeypatch):
    monkeypatch.setattr(document, "_LONGEST_TAIL", 0)
    stuck = trace("streets-open-1")
    short = Walkthrough(stuck)
    assert_is_a_proof(short)
    assert re.search(r"goes on for \w+ steps? without a digit; --full shows how", short.verdict)
    assert short.moves[-1].deduction.placed and not stuck.steps[-1].placed
    assert short.end.candidates == stuck._end.candidates
    assert "goes on" not in Walkthrough(stuck, full=True).verdict


def test_a_step_between_two_clues_is_taken_before_the_to_and_fro_that_it_saves():
    def visits_before(moves):
        names = [move.technique.name for move in moves]
        on_r4c3 = [any("r4c3" in getattr(cited, "name", "") for cited in move.deduction.cites) for move in moves]
        return sum(on_r4c3[: names.index("colours-meet-clue")])

    assert visits_before(told("streets").moves) == 0 < visits_before(trace("streets")._moves)


def test_a_result_keeps_no_digit_that_the_same_step_places_in_sight():
    made = small(givens="....\n....\n....\n....")
    model = made.model()
    w = Words(board_of(model), model.everything, 0, model.only(1, [1]) | model.only(2, [2]), model.only(0, [4]))
    assert w.result() == "r1c1 = 4, r1c2 is {2,3}, r1c3 is {1,3}"


def test_a_cell_with_nothing_left_is_not_an_empty_set():
    model = small().model()
    assert Words(board_of(model), 0, 0).holding(0) == "r1c1 has no candidate left"


def test_with_no_time_to_shorten_the_steps_are_told_as_made(monkeypatch):
    monkeypatch.setattr(document, "GRACE", -1e9)
    walkthrough = Walkthrough(deduce.explain(puzzle("streets"), time_limit=1e6))
    assert walkthrough.moves == walkthrough.trace._moves
    assert_is_a_proof(walkthrough)


def test_clues_of_one_kind_share_their_name():
    names = [Name("arrow", "at", "r1c1"), "row 3", Name("arrow", "at", "r4c4"), Name("cage", "at", "r2c2", label=9)]
    assert named_together(names) == "the arrows at r1c1 and r4c4, row 3 and the 9 cage at r2c2"


def test_counts_are_plural():
    assert [counted(2, noun) for noun in ("cage", "sandwich", "box")] == ["two cages", "two sandwiches", "two boxes"]


def test_no_pruned_step_rests_on_a_digit_that_only_a_naked_single_beyond_the_score_would_place():
    white = "r1c1 r2c1, r2c1 r3c1, r2c2 r2c3, r2c2 r3c2, r2c3 r3c3, r2c4 r3c4, r2c5 r3c5, r3c2 r3c3, r3c5 r3c6"
    white += ", r4c1 r4c2, r5c1 r6c1, r5c2 r6c2, r5c5 r6c5"
    black = "r1c1 r1c2, r1c5 r1c6, r2c1 r2c2, r2c1 r3c1, r2c4 r2c5, r3c3 r3c4, r3c3 r4c3, r3c4 r4c4, r3c6 r4c6"
    black += ", r4c3 r4c4, r5c1 r5c2, r5c2 r6c2, r5c3 r6c3, r6c3 r6c4, r6c5 r6c6"
    rules = [{"type": "kropki", "white": white.split(", "), "black": black.split(", "), "negative": True}]
    rules += [{"type": "thermometer", "cells": cells} for cells in ("r3c3 r4c2 r5c3", "r6c6 r5c6")]
    rules.insert(2, {"type": "thermometer", "cells": "r2c1 r1c1", "slow": True})
    solve = deduce.explain(deduce.Puzzle.build(size=6, rules=rules))
    moves, state = solve._moves, start(solve.puzzle, solve._options)
    premises = Premises(state.board, state.tick)
    premises.credit(moves, state.candidates)
    for move in prune(moves, state, solve._end, "solved", 0, premises, hardest_first(moves)):
        assert move.candidates == state.candidates
        state.apply(move.deduction)
    assert state.placed == solve._end.placed


def test_a_pattern_is_not_told_for_a_digit_that_the_steps_before_it_have_left_a_single():
    cages = [{"cells": "r2c1 r1c1 r3c1 r2c2"}, {"cells": "r2c4 r3c4", "sum": "S3"}]
    rules = [
        *({"type": "killer-cage"} | cage for cage in cages),
        {"type": "arrow", "bulb": "r1c6", "cells": "r2c5 r2c4 r1c3"},
    ]
    solve = deduce.explain(deduce.Puzzle.build(size=6, givens="...5...5..1...6..5.3....4.......5..2", rules=rules))
    model = solve.puzzle.model()
    assert any(step.technique.startswith("direct") for step in solve.steps)
    for move in (move for move in Walkthrough(solve).moves if move.technique.name.startswith("direct")):
        assert move.candidates & model.scope(model.variables_in(move.deduction.placed)) != move.deduction.placed
