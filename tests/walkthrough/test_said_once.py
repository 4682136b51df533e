"""A reason is given once: for a resolved clue, for several digits, for a sum, and for the digits that end a solve."""

import re

import pytest
from clues import rule
from positions import Position
from reading import puzzle, trace

import deduce
from deduce.solve.loop import words_for
from deduce.testing.claims import false_claims
from deduce.walkthrough import Walkthrough
from deduce.walkthrough.passages import passages
from deduce.walkthrough.resolved import Resolved, after
from deduce.walkthrough.sequels import followed_up
from deduce.words import Words
from deduce.words.memory import Memory


def told(position, *steps):
    """The passages for these steps, each a technique and perhaps the only cell that it is to change."""
    state, moves = position.state, []
    first = state.fork()
    for name, _, cell in (step.partition(" ") for step in steps):
        within = state.model.masks[state.model.numbers[cell]] if cell else -1
        move = next(step._move for step in position.steps(name) if step._move.deduction.removed & within)
        moves.append(move._replace(deduction=move.deduction._replace(removed=move.deduction.removed & within)))
        state.apply(moves[-1].deduction)
    position.state, moves = first, followed_up(state.board, moves)
    for move in moves:
        assert move.candidates == first.candidates
        position.check(move.deduction)
        text = move.deduction.say(words_for(state.board, move))
        assert not list(false_claims(state.board, text, move.candidates, move.deduction))
        first.apply(move.deduction)
    assert first.candidates == state.candidates
    return [passage.text for passage in passages(state.board, moves, short=True)]


def cage(total, cells="r1c1 r1c2"):
    return rule("killer-cage", cells, sum=total)


def test_a_resolved_clue_clears_its_houses_in_the_same_step_though_others_came_between():
    position = Position("5 in box 9 at r9c7 r9c8", rule=[cage(3)])
    first, second = told(position, "clue", "pointing r9c1", "clue-pointing r1c9", "naked-pair r3c3")
    assert first.endswith("is {1,2}. That {1,2} pair clears row 1 and box 1: r1c9, r3c3 ≠ 1,2.")
    assert "r9c1 ≠ 5" in second


def test_whole_houses_stand_for_many_cells_only_where_every_one_of_them_is_cleared():
    position = Position("", rule=[cage(3)])
    move, board = position.first("clue-pointing")._move, position.state.board
    w, row = words_for(board, move, Memory()), board.model.scope(range(9))
    assert w.cleared([0, 1]) == "box 1 and row 1 have no other 1 or 2"
    assert w.concluding(w.removed & row).cleared([0, 1]) == "row 1 has no other 1 or 2"
    for some in (w.removed & ~board.model.masks[8], w.removed & row & ~board.model.only(8, [1])):
        assert w.concluding(some).cleared([0, 1]) == w.concluding(some).result()
    assert words_for(board, move).cleared([0, 1]) == w.result()


def test_a_large_set_clears_its_house_with_a_proof():
    (text,) = told(Position("", rule=[cage(21, "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6")]), "clue", "clue-pointing")
    assert "That {1-6} set clears row 1: r1c7, r1c8, r1c9 are {7,8,9}." in text


def test_a_clue_that_points_is_not_worked_out_again_for_its_own_cells():
    (text,) = told(Position("", rule=[cage(3)]), "clue-pointing r1c9", "clue")
    assert text.count("cage") == 1 and text.endswith("is {1,2}, so r1c9 ≠ 1,2.")


def test_a_cell_that_a_set_clears_is_not_said_to_keep_one_of_its_digits():
    position = Position("r1c9 1234", rule=[cage(6, "r1c1 r1c2 r1c3")])
    lead, board = position.first("clue")._move, position.state.board
    w = Words(board, after(board, lead), lead.known, board.model.only(8, [1, 3]))
    assert Resolved(board, lead, 9)(w) == "That {1,2,3} triple clears row 1: r1c9 ≠ 1,3."


def test_a_set_is_spelled_out_after_a_step_that_took_one_digit():
    position = Position("r1c1 123, r1c2 123, 3 in box 1 at r1c1 r1c2 r2c1", rule=[cage(3)])
    lead, board = position.first("clue")._move, position.state.board
    w = Words(board, after(board, lead), lead.known, board.model.only(8, [1, 2]))
    assert Resolved(board, lead, 9)(w) == "Now r1c1 and r1c2 use up {1,2} in row 1: r1c9 ≠ 1,2."


def test_a_step_is_not_moved_past_a_pattern_that_it_would_spoil():
    position = Position("1 in column 9 at r1c9 r2c9", rule=[cage(3)])
    texts = told(position, "clue", "claiming r3c7", "clue-pointing r1c9")
    assert len(texts) == 3 and "clears" not in texts[0]


def test_digits_that_a_house_locks_alike_share_a_reason_and_one_pattern_is_used_once():
    marks = "5 in box 1 at r1c1 r1c2, 6 in box 1 at r1c2 r1c3"
    (text,) = told(Position(marks), "pointing r1c8", "pointing r1c9", "pointing r1c8", "pointing r1c9")
    assert text.count("row 1") == 1 and text.endswith("so r1c8, r1c9 ≠ 5. Likewise 6.")


def test_a_second_digit_in_the_same_pattern_is_not_argued_again():
    marks = ", ".join(f"{d} in row {r} at r{r}c1 r{r}c5" for d in (3, 4) for r in (1, 5))
    (text,) = told(Position(marks), "x-wing r9c1", "x-wing r9c1")
    assert text.count("columns 1 and 5") == 1 and text.endswith("r9c1 ≠ 3. Likewise r9c1 ≠ 4.")


def test_an_argument_that_holds_for_another_cell_of_the_clue_is_not_made_again():
    position = Position("r1c1 123456, r1c2 123456, r1c3 123456, r1c9 12", rule=[cage(9, "r1c1 r1c2 r1c3")])
    (text,) = told(position, "clue-against-cell r1c1", "clue-against-cell r1c2")
    assert text.count("r1c9") == 1 and text.endswith("Likewise r1c2 ≠ 6.")


def test_small_steps_that_end_in_a_digit_are_the_argument_for_it():
    arguments = [passage for passage in Walkthrough(trace("streets")).passages if passage.heading.startswith("Why ")]
    assert arguments
    for passage in arguments:
        assert len(passage.lines) > 1 and passage.heading.removeprefix("Why ") in passage.lines[-1]
        assert not any(move.deduction.placed for line in passage.by_line[:-1] for move in line)


def test_a_sum_is_derived_once_and_recalled_only_when_it_is_out_of_sight():
    position = Position("", rule=[cage(15, "r1c1 r1c2 r1c3"), cage(23, "r2c1 r2c2 r2c3")])
    move, said = position.first("rule-of-45")._move, Memory()
    said.step = 12
    first, again = (move.deduction.say(words_for(position.state.board, move, said)) for _ in range(2))
    assert first.startswith("Box 1 (45) less its cages (") and "leaves S12: r3c1 + r3c2 + r3c3 = 7" in first
    assert again.startswith("S12 reads r3c1 + r3c2 + r3c3 = 7.")
    assert "S12" not in position.first("rule-of-45").text


def test_the_singles_that_end_a_solve_are_counted_and_their_clues_named():
    last = Walkthrough(trace("streets")).passages[-1]
    count = re.search(r"The other (\d+) are singles too, some by the white dot at r7c7-r7c8\.$", last.text)[1]
    assert len(re.findall(r"r\dc\d(?=, | =)", last.text)) + int(count) == len(last.moves)


@pytest.mark.parametrize("from_prose, full, shown", [(True, False, False), (True, True, True), (False, False, True)])
def test_notes_that_were_read_whole_as_the_rules_are_not_said_twice(from_prose, full, shown, monkeypatch):
    monkeypatch.setattr(puzzle("streets"), "_from_prose", from_prose)
    assert ("Notes:" in deduce.explain(puzzle("streets")).render(full=full)) == shown


def test_a_sum_that_was_shown_to_need_one_digit_names_its_set_before_it_clears_more():
    position = Position("", rule=[cage(3)])
    lead, board = position.first("clue-pointing")._move, position.state.board
    lead = lead._replace(deduction=lead.deduction._replace(removed=board.model.only(8, [1])))
    w = words_for(board, lead).concluding(board.model.only(8, [2]))
    assert Resolved(board, lead, 9)(w) == "In fact r1c1 and r1c2 use up {1,2}: r1c9 ≠ 2."


def test_a_clue_is_named_before_it_is_called_it():
    clues = [rule("kropki", black=["r6c5 r6c6"]), rule("thermometer", "r6c4 r6c5")]
    texts = [step.text for step in Position("", rule=clues).steps("two-clues")]
    assert texts and all("black dot" in text for text in texts)


@pytest.mark.parametrize("digits, is_alike", [("2379", True), ("2378", False)])
def test_one_argument_on_two_parts_of_a_line_is_given_once(digits, is_alike):
    position = Position(f"r1c2 2379, r2c1 {digits}", rule=[rule("palindrome", "r1c2 r2c1 r3c3 r5c5 r6c6")])
    (text,) = told(position, "clue r6c6", "clue r5c5")
    assert text.endswith(" Likewise r5c5 ≠ 1,4,5,6,8.") == is_alike == ("r2c1" not in text)
