"""Steps on a clue, on a clue against its surroundings, and counts: each gives its reason, and gives it once."""

from clues import rule
from positions import Position

from deduce.core.puzzle import from_table
from deduce.plugin import Words
from deduce.words.clue import clue_text
from deduce.words.memory import Memory
from deduce_rules.techniques.clashes.ways_words import open_variables

ROW, COLUMN = "r1c1 r1c2 r1c3", "r4c1 r5c1 r6c1 r7c1 r8c1 r9c1"


def dutch(cells):
    return rule("whispers", cells, difference=4)


def texts(technique, marks, *rules):
    return [step.text for step in Position(marks, rule=list(rules)).steps(technique)]


def says(words, technique, marks, *rules):
    found = texts(technique, marks, *rules)
    assert any(words in text for text in found), found


def in_turn(position, *losses):
    """Steps on one clue each, as a walkthrough tells them. A loss is the clue's cells, then a cell and its digits."""
    model, live, said, told = position.state.model, position.state.candidates, Memory(), []
    for cells, cell, digits in losses:
        clue = next(r for r in model.relations if {model.names[v] for v in r.variables} == set(cells.split()))
        lost = model.only(model.numbers[cell], digits)
        told.append(clue_text(clue, Words(position.state.board, live, 0, lost, 0, said)))
        live &= ~lost
    return told


def test_one_count_gives_all_that_follows_from_it():
    position = Position("r1c1 1456, r3c1 4569, r2c1 159", rule=[rule("whispers", COLUMN), dutch("r1c1 r2c1 r3c1")])
    step = next(step for step in position.steps("house-count") if "{1,9} in column 1" in step.text)
    changed = position.state.model.variables_in(step._move.deduction.removed)
    assert {0, 27} <= set(changed)
    assert "no clue has an extra one" in step.text and "3-8-2-7-1-6" in step.text


def test_a_count_that_is_made_again_is_only_recalled():
    position = Position("", rule=[rule("kropki", white=["r1c1 r1c2", "r1c3 r1c4", "r1c5 r1c6", "r1c7 r1c8"])])
    found, state, said = position.first("house-count")._move.deduction, position.state, Memory()
    first, second = (found.say(Words(state.board, state.candidates, 0, found.removed, 0, said)) for _ in range(2))
    assert "each need one" in first and "need" not in second and "none of {2,4,6,8} to spare" in second


def test_the_kinds_of_whisper_are_told_apart_but_saved_as_before():
    lines = [rule("whispers", ROW), dutch("r1c1 r2c1 r3c1"), rule("whispers", "r5c5 r5c6", difference=3)]
    liars = rule("liars", count=1, clues=[rule("whispers", "r9c1 r9c2"), dutch("r8c1 r8c2")])
    puzzle = from_table({"rule": [*lines, liars]})
    assert [line.name.noun for line in puzzle.rules[:3]] == ["German whisper", "Dutch whisper", "whisper line"]
    model = puzzle.model()
    assert "truth of the whisper line at r9c1" in model.names
    assert not [name for name in (*model.names, *model.keys.values()) if "German" in name or "Dutch" in name]


def test_a_few_runs_stand_for_many_suppositions():
    marks = "r1c1 28, r1c2 2378, r1c3 2378"
    says("r1c1, r1c2, r1c3 can only be 2-8-3 or 8-2-7, so", "clue", marks, rule("whispers", ROW))


def test_digits_that_fail_alike_share_a_reason():
    says("4 or 6 in r1c3 would need the same digit in r1c1", "clue", "r1c1 46, r1c2 19", rule("whispers", ROW))


def test_steps_along_a_line_carry_on_from_each_other():
    position = Position("r1c2 12", rule=[dutch(f"{ROW} r1c4")])
    steps = ("r1c1 r1c2", "r1c1", [3, 4]), ("r1c2 r1c3", "r1c3", [1, 2, 3, 4]), ("r1c3 r1c4", "r1c4", [6, 7, 8])
    first, second, third = in_turn(position, *steps)
    assert first.startswith("r1c2 is {1,2}, so by the Dutch whisper")
    assert second.startswith("Likewise r1c3") and third.startswith("Next along it, r1c4")


def test_a_mark_with_two_meanings_is_spelled_out():
    lines = [rule("whispers", "r1c1 r1c2", difference=3), rule("whispers", "r5c1 r5c2", difference=2)]
    assert "at least 3 away" in in_turn(Position("r1c1 12", rule=lines), ("r1c1 r1c2", "r1c2", [3]))[0]


def test_an_indexing_cell_is_explained_once():
    position = Position("r1c1 23", rule=[rule("indexer", "r1c1", kind="column")])
    row = " ".join(f"r1c{column}" for column in range(1, 10))
    first, second = in_turn(position, (row, "r1c4", [1]), (row, "r1c5", [1]))
    assert "gives the place of 1 in row 1" in first and second.startswith("r1c1 indexes 1")


def test_a_digit_locked_on_a_line_is_followed_from_its_places():
    says("in r1c1, r1c2 or r1c3. Wherever it is, r1c2 is {1,5,9}", "locked-in-clue", f"5 in row 1 at {ROW}", dutch(ROW))


def test_a_line_shows_why_it_needs_a_digit():
    marks, line = "r9c1 1256, r9c2 1256", dutch("r7c1 r8c1 r9c1 r9c2 r9c3")
    says("Without that 1, ", "clue-pointing", marks, line)


def test_a_broken_clue_says_what_it_needs():
    lines = rule("whispers", "r1c1 r1c2"), rule("whispers", "r1c2 r2c1")
    says("(it then needs r2c1 = 4)", "two-clues", "r1c1 14678, r1c2 129, r2c1 4678", *lines)


def test_two_pieces_of_one_sum_are_compared_by_their_sets():
    line = rule("region-sum-line", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r2c7 r2c8")
    position = Position("", rule=[line])
    state, total = position.state, max(position.state.model.unknowns)
    state.change(state.model.masks[total] & ~state.model.only(total, [9, 15]), 0)
    found = " ".join(step.text for step in position.steps("two-clues"))
    assert "{1,2,6}, {1,3,5} or {2,3,4} in" in found and "any two would share a digit" in found


def test_what_the_cells_show_is_not_listed_beside_them():
    state = Position("", rule=[rule("whispers", ROW), rule("region-sum-line", "r5c2 r5c3 r5c4 r5c5")]).state
    w, unknowns = Words(state.board, state.candidates, 0), state.model.unknowns.keys()
    clues = [clue for clue in state.model.relations if unknowns & set(clue.variables)]
    assert len(clues) == 3 and not any(unknowns & set(open_variables(w, clue)) for clue in clues)


def test_a_rule_against_two_digits_of_a_sort_names_the_sort():
    evens = rule("formula", "r1c1 r1c2", holds="prod(d) % 2 or sum(d) % 2", repeat="turned")
    says("its neighbours cannot be even too, so", "neighbours", "r5c5 246", evens)


def test_a_line_of_unknown_kind_is_taken_whole_and_by_its_own_name():
    paths = "r1c1 r2c2 r3c3 r4c4 r5c5 r6c6", "r6c6 r5c5 r4c4 r3c3 r2c2 r1c1"
    either = rule("either", options=[rule("thermometer", path) for path in paths])
    position = Position("", size=6, rule=[either])
    assert "1-2-3-4-5-6 or 6-5-4-3-2-1" in position.first("clue-pointing").text
    assert {clue.name for clue in position.state.model.relations} == {"the line at r1c1"}


def test_a_product_shows_its_arithmetic():
    arrow = rule("formula", "r1c1 r1c2 r1c3 r1c4", holds="prod(d[2:]) == 10 * d[0] + d[1]")
    says("r1c3 × r1c4 can only be 6×9 = 54 or 7×8 = 56, so", "clue", "r1c1 5, r1c3 67", arrow)


def test_equal_products_list_their_few_ways():
    groups = rule("equal-products", groups=["r1c1 r1c2", "r5c5 r5c6"])
    position = Position("", rule=[groups])
    state, common = position.state, max(position.state.model.unknowns)
    state.change(state.model.masks[common] & ~state.model.only(common, [35]), 0)
    assert "5×7 or 7×5" in position.first("clue").text


def test_a_part_of_a_formula_goes_by_its_clue():
    line = rule("formula", f"{ROW} r1c4", holds="all(d[i] + d[i + 2] == 2 * d[i + 1] for i in range(2))", draw="line")
    names = [clue.name for clue in from_table({"rule": [line]}).model().relations]
    assert names == ["the line at r1c1-r1c2-r1c3", "the line at r1c2-r1c3-r1c4"]


def test_a_count_gives_the_cells_of_a_rule_that_holds_everywhere():
    marks = "r1c1 679, r1c2 689, r1c8 67, r1c9 1267"
    says("non-consecutive rule needs one in r1c1, r1c2", "house-count", marks, rule("non-consecutive"))


def test_one_reason_serves_for_all_that_breaks_a_clue_alike():
    clues = rule("difference", pairs=["r1c1 r1c2"], value=1), rule("killer-cage", "r1c2 r1c3 r1c4 r1c5", sum=12)
    says("Having 1 or 2 in r1c1 would break the 12 cage", "two-clues", "", *clues)


def test_a_parity_line_speaks_of_odd_and_even():
    line = rule("modular-line", ROW, modulus=2)
    says("On the parity line, r1c1 = 4, so its colour (also in r1c3) is even", "clue", "r1c1 = 4", line)
    assert "r1c1 mod-2" in from_table({"rule": [line]}).model().names


def test_a_long_clue_lists_the_sets_that_show_what_it_needs():
    line = rule("lockout-line", "r1c4 r1c3 r1c2 r2c1 r3c1 r4c1")
    says("{1,2,6,7,8,9} or {1,5-9}, always with 1 and 9", "clue-pointing", "", line)


def test_the_digits_that_a_place_would_need_share_a_verb():
    clue = rule("next-to", line="r1", digits=[4, 5])
    says("would need 4 in r1c1 or 5 in r1c1", "clue", "r1c1 123", clue)


def test_a_digit_that_a_sandwich_cannot_have_is_tried_between_and_outside():
    reason = "4 in r1c6 can be neither between (no crusts can surround it) nor outside (every filling has it)"
    position = Position(
        "r1c5 2345678, r1c1 12356789, r1c9 12356789, r1c4 123", rule=[rule("sandwich", line="r1", sum=4)]
    )
    state = position.state
    w = Words(state.board, state.candidates | state.model.masks[3], 0, state.model.only(5, [4]))
    assert reason in clue_text(state.model.relations[-1], w)


def test_a_sum_with_many_ways_shows_by_its_bounds_what_it_needs():
    clue = rule("sum", "r1c1 r1c2 r1c3 r2c4 r2c5", sum=13)
    says("(or else at least 2+3+4+2+3 = 14, not 13", "clue-pointing", "r2c4 234, r2c5 345", clue)


def test_a_clue_keeps_its_place_only_where_the_supposed_cell_is_on_two_of_its_kind():
    marks, first = "r1c1 2357, r1c2 356789, r1c9 23", rule("thermometer", "r1c1 r1c2")
    says("With r1c2 = 3, the thermometer would", "clue-against-cell", marks, first)
    says("the thermometer at r1c1 would", "clue-against-cell", marks, first, rule("thermometer", "r1c2 r2c2"))


def test_a_digit_locked_in_a_clue_is_followed_for_all_its_cells_at_once():
    quadruple = {"type": "quadruple", "cells": "r3c5 r3c6 r4c5 r4c6", "digits": [1, 2, 3]}
    step = Position("7 in box 2 at r3c5 r3c6", rule=[quadruple]).first("locked-in-clue")
    assert step.text.endswith("r3c5, r3c6 are {1,2,3,7}; r4c5, r4c6 are {1,2,3}.")


def test_a_count_shows_by_bounds_why_a_long_sum_needs_its_share():
    clues = {"type": "arrow", "bulb": "r1c2", "cells": "r1c1 r2c1 r3c1"}, rule("killer-cage", "r7c1 r8c1", sum=7)
    says("needs two there (or else at least 1+4+5 = 10, against at most 9)", "house-count", "", *clues)


def test_a_count_shows_by_parity_why_a_sum_needs_its_share():
    marks = "r1c6 13579, r1c7 13579, r1c8 13579, r1c9 13579"
    says("needs one (or else an even total, not 15)", "house-count", marks, rule("killer-cage", ROW, sum=15))
