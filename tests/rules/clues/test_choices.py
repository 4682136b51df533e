"""Clues of unknown kind, clues that lie, and digits that a kind of clue uses once."""

from random import Random

import pytest
from clues import explained, left, puzzle, rule, told

import deduce
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.plugin import Sight
from deduce.testing.cases import blank, with_clues
from deduce.testing.conformance import assert_agrees, assert_counted
from deduce.testing.grids import solved_grid

LINE, BENT = "r1c1 r1c2 r1c3", "r3c3 r3c4 r4c4"
RENBAN_OR_WHISPER = rule("either", options=[rule("renban", LINE), rule("whispers", LINE)])
DOTS = [rule("kropki", white=[pair]) for pair in ("r1c1 r1c2", "r5c1 r5c2", "r9c1 r9c2")]


def test_a_kind_is_ruled_out_in_its_own_words_and_the_other_then_applies():
    trace = explained(RENBAN_OR_WHISPER, marks="r1c1=1 r1c2=9")
    assert trace.steps[0].text.startswith("Could the line at r1c1 be a renban line? ")
    assert trace.steps[0].text.endswith(" So it is a German whisper.")
    assert left(trace, ["r1c3"]) == "r1c3=234"


def test_a_digit_that_fits_no_kind_goes():
    ways = [rule("thermometer", cells) for cells in (LINE, "r1c3 r1c2 r1c1")]
    trace = explained(rule("either", options=ways), upto=3)
    assert told(trace, "either-way") == [
        "Take the line at r1c1. As a thermometer from r1c1 or as a thermometer from r1c3, r1c2 ≠ 1,9."
    ]


def test_an_option_keeps_its_digits_apart_only_once_it_is_chosen():
    either = rule("either", options=[rule("renban", BENT), rule("palindrome", BENT)])
    assert "5" in left(explained(either, marks="r3c3=5"), ["r4c4"])[5:]
    assert left(explained(either, marks="r3c3=5 r3c4=6 r4c5=5"), ["r4c4"]) == "r4c4=47"


def test_a_clue_that_is_of_both_kinds_is_one_solution():
    either = rule("either", options=[rule("renban", LINE), rule("thermometer", LINE)])
    both = from_table({"size": 4, "givens": "1..4\n.4..\n21..\n..2.", "rule": [either]})
    assert (deduce.explain(both).status, deduce.check(both).solutions) == ("solved", 1)


def test_lines_that_start_in_one_cell_have_kinds_of_their_own():
    other = rule("either", options=[rule("renban", "r1c1 r2c1"), rule("whispers", "r1c1 r2c1")])
    assert deduce.check(puzzle(RENBAN_OR_WHISPER, other, marks="r1c1=1 r1c2=2 r2c1=9")).solutions == 2


def test_finding_the_liar_makes_the_others_true():
    trace = explained(rule("liars", clues=DOTS, count=1), marks="r1c1=1 r1c2=5 r5c1=9")
    assert told(trace, "counting-liars") == [
        "Of the three white dots, exactly one lies. The white dot at r1c1-r1c2 lies, so the white dot at r5c1-r5c2 "
        "and the white dot at r9c1-r9c2 are true."
    ]
    assert left(trace, ["r5c2"]) == "r5c2=8"


def test_the_last_suspect_must_be_broken():
    trace = explained(rule("liars", clues=DOTS, count=1), marks="r1c1=1 r1c2=2 r5c1=3 r5c2=4 r9c1=7")
    assert told(trace, "lying-clue")[-1] == (
        "The white dot at r9c1-r9c2 lies. r9c1 = 7, so 6 or 8 in r9c2 would make it true: r9c2 ≠ 6,8."
    )


def test_a_missing_clue_is_broken_undrawn_and_seen_from_either_cell():
    missing = rule("liars", clues=DOTS, missing=True)
    assert told(explained(missing, marks="r9c1=7"), "lying-clue")[0].startswith("There is no white dot at r9c1-r9c2.")
    (found,) = (built := puzzle(missing)).rules
    assert not found.draw() and [len(table["clues"]) for table in found.glimpse(Sight(built.grid, [0]))] == [1]


def test_a_wrong_clue_need_be_broken_in_only_one_place():
    wrong = rule("liars", clues=[rule("whispers", LINE)])
    assert left(explained(wrong, marks="r1c1=1 r1c2=9"), ["r1c3"]) == "r1c3=5678"
    assert left(explained(wrong, marks="r1c1=8 r1c2=9"), ["r1c3"]) == "r1c3=1234567"


@pytest.mark.parametrize("kind", sorted(set(installed().rules) - {"either", "liars"}))
def test_any_rule_that_stands_alone_may_be_an_option_or_a_liar(kind):
    random = Random(kind)
    case = with_clues(random, blank(*solved_grid(random, 4, False, "boxes")), [kind], search=False)
    tables, other = case.puzzle.to_table().get("rule") or [rule("odd", "r1c1")], rule("even", "r2c2")
    for wrapper in rule("either", options=[tables, other]), rule("liars", clues=[tables, other], count=1):
        try:
            wrapped = from_table({"size": 4, "rule": [wrapper]})
        except deduce.PuzzleError as error:
            assert "stands alone" in str(error)
        else:
            assert_agrees(case._replace(puzzle=wrapped))


def test_a_rule_with_many_unknowns_may_lie():
    inner = rule("renban", LINE)
    for _ in range(10):
        inner = rule("either", options=[inner, rule("palindrome", LINE)])
    assert_counted(puzzle(rule("liars", clues=[inner]), size=4, marks="r1c1=1 r1c2=2 r2c1=3 r3c1=2 r3c3=4 r4c4=1"))


def test_wrappers_nest():
    wrong = rule("liars", clues=[rule("renban", LINE)])
    assert_counted(puzzle(rule("either", options=[wrong, rule("thermometer", LINE)]), size=4, marks="r1c4=4 r2c1=4"))


@pytest.mark.parametrize(
    "table, message",
    [
        (rule("either", options=[rule("renban", LINE)]), "Give from 2"),
        (rule("either", options=["renban", "whispers"]), "is not a rule"),
        (rule("either", options=[rule("renban", LINE), rule("renbam", LINE)]), "entry 2: unknown rule type"),
        (rule("liars", clues=[rule("killer-cage", LINE, sum="A")]), "stands alone"),
        (rule("liars", clues=DOTS, count=4), "from 1 to 3"),
        (rule("unique-digits"), "Give 1 to 9"),
    ],
)
def test_bad_tables_are_refused(table, message):
    with pytest.raises(deduce.PuzzleError, match=message):
        puzzle(table)


def test_a_kind_of_clue_uses_a_digit_once():
    unique = rule("unique-digits", lines=["r1c1 r1c2", "r5c5 r5c6 r5c7"], areas=["r9c9"], label="renban")
    assert left(explained(unique, marks="r1c1=1 r9c9=2"), ["r5c5"]) == "r5c5=3456789"
    (found,) = (built := puzzle(unique)).rules
    assert [table["areas"] for table in found.glimpse(Sight(built.grid, [0, 40]))] == [["r1c1", "r1c2", "r5c5", "r5c6"]]
