"""A step's words are held against its candidates, whoever wrote them."""

import re
from random import Random

import proved
import pytest

import deduce
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.plugin import Deduction, Technique
from deduce.solve.loop import move_text
from deduce.tables.board import board_of
from deduce.testing import Case, assert_sound, assert_traces, claims
from deduce.testing.cases import Position, candidates_of
from deduce.testing.claims import false_claims, false_in_trace
from deduce.testing.reading import flat_claims

SOLUTION = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
#: r1c1 is {1,2,4} and r1c2 is {2,4}, and the step to be worded places the 1 in r1c1, its only place in row 1.
PUZZLE = deduce.load('size = 4\ngivens = "..3...1..1......"')


def assert_worded(text):
    model = PUZZLE.model()
    state = Position(Case(PUZZLE, SOLUTION), model.everything, 0, 0).state()

    def find(state):
        yield Deduction(1.5, lambda w: text, [state.board.clauses[row_has_1]], placed=1)

    row_has_1 = next(i for i, c in enumerate(state.board.clauses) if c.cite(model) == {"house": "row 1", "digit": 1})
    at = Position(Case(PUZZLE, SOLUTION), state.candidates, state.placed, candidates_of(PUZZLE, SOLUTION))
    assert assert_sound(at, [Technique("worded", 1.5, "Worded.", find=find)]) == {"worded": 1}


@pytest.mark.parametrize(
    "text",
    [
        "r1c1 is 99",
        "r1c1 is 99.",
        "R1C1=2",
        "r9c9 = 1.",
        "Row 1 has one place for 1: r1c1 = 2.",
        "r1c1 = 1, r1c2 = 2.",
        "r1c1 = 1 (its only place), so r1c2, r1c4 ≠ 4.",
        "r1c2 is {2,3}, so r1c1 = 1.",
        "r1c2 and r1c4 are {1-3}. So r1c1 = 1.",
        "r1c2 is 1 or 2, and r1c1 = 1.",
        "r1c1 is not 1.",
        "As r1c1 ≠ 2, r1c1 = 1.",
        "r1c1 ≠ 4, so r1c1 = 1.",
        "If r1c1 = 2, row 1 has no 1. So r1c1 = 4.",
        "2 in r1c1 would leave row 1 no 1, so r1c1 ≠ 1.",
        "r1c2 = 4. If r1c1 = 2, row 1 has no 1.",
    ],
)
def test_a_false_claim_is_caught(text):
    with pytest.raises(AssertionError, match="is not true of the candidates"):
        assert_worded(text)


@pytest.mark.parametrize(
    "text",
    [
        "r1c1 = 1, its only place in row 1.",
        "r1c1 is 1 because r2c3 = 1 and r3c2 = 1.",
        "r1c1 is {1,2,4}, but r1c2, r1c4 ≠ 1, so r1c1 = 1.",
        "r1c2 is 2 or 4. r1c2 and r1c4 are {2,4}: r1c1 is not 2 or 4.",
        "r1c1 = 1. Since r1c1 = 1, r1c1 ≠ 2.",
        "r1c1 or r1c2 is 1. r1c2 = 1 or r1c1 = 1.",
        "Either r1c2 = 1, and box 2 breaks, or r1c1 = 1.",
        "r1c2 = 2, or it is 4. r1c1 = 1.",
        "If r1c1 = 2, then r1c2 = 4, so r1c4 = 1, which r2c3 forbids.",
        "Suppose r1c1 = 2. Then r1c2 = 4. So r1c4 = 1. That is impossible, so r1c1 = 1.",
        "Assume r1c1 is 2. So r1c2 = 4. Row 1 has no room for 1.",
        "r1c1 = 1. Otherwise r1c1 = 2. So r1c2 = 4.",
        "1 goes in r1c1, for if r1c1 = 2, then r1c2 = 4, so r1c4 = 1.",
        "r1c1 = 2 would force r1c2 = 4, so r1c4 = 1, a repeat. So r1c1 = 1.",
        "r1c1 = 2 forces r1c2 = 4, and r1c4 = 1, a repeat: r1c1 = 1.",
        "r1c1 = 2 → r1c2 = 4 → r1c4 = 1. Thus r1c1 = 1.",
        "r1c1 = 2, so r1c2 = 4, a contradiction.",
        "With r1c1 = 2 and r1c2 = 4, r1c4 = 1, which repeats. So r1c1 = 1.",
        "Put 2 in r1c1: r1c2 = 4, r1c4 = 1. No good, so r1c1 = 1.",
        "Case 1: r1c2 = 2. Case 2: r1c2 = 4. Either way r1c1 = 1.",
        "r1c2 = 2 if r1c4 = 4; r1c2 = 4 when r1c4 = 2.",
        "Could it be that r1c1 = 2? No. Is r1c2 = 1? No.",
        "It is not true that r1c1 = 2, nor that r1c1 is 4.",
        "r1c2 + r1c4 = 6, r1c2 × r1c4 = 8 and 10 − r1c1 = 9.",
        "The sum of r1c2, r1c3, and r1c4 is 9. Together, r1c2 and r1c4 is 6.",
        "r1c2 and r1c4 are 2 apart. r1c3 is 2 more than r1c1. r1c3 = 2 + r1c1.",
        "r1c2 and r1c4 are 2 and 4. r1c2, r1c4 are 2-4 or 4-2. r1c2, r1c4 are {1,3} or {2,4}.",
        "r1c2 = 0 (mod 2). The digit below r1c3 is 1. r1c3 is 1.5 times 2.",
        "Two grids are left (k = +1, r1c2 = 2; k = −1, r1c2 = 4), so r1c1 = 1.",
        "Mod 2, r1c3 = 1.",
        "r1c1 = 1. Eureka: (1)r1c1 = (1)r1c2 - (1=2)r3c2.",
    ],
)
def test_honest_words_raise_no_alarm(text):
    assert_worded(text)


def mutants(text, random):
    """The text with a wrong digit in one "cell = digit" at a time."""
    found = list(re.finditer(r"r\dc\d = (\d)", text))
    for match in random.sample(found, min(len(found), 3)):
        yield text[: match.start(1)] + str(int(match[1]) % 9 + 1) + text[match.end(1) :]


def test_a_wrong_digit_is_caught_in_singles_and_inside_what_ifs():
    patterns = [technique.name for technique in installed().ladder if not (technique.single or technique.what_if)]
    trace, random = deduce.explain(from_table(proved.trace("what-ifs")["puzzle"]), without=patterns), Random(0)
    board = board_of(trace.puzzle.model())
    assert not list(false_in_trace(trace)) and any(move.deduction.cases for move in trace._moves)
    for move in trace._moves:
        for text in mutants(move_text(board, move), random) if move.technique.single or move.deduction.cases else ():
            assert list(false_claims(board, text, move.candidates, move.deduction)), text


def test_a_false_claim_in_the_short_walkthrough_alone_is_caught(monkeypatch):
    def spoilt(*args, passages=claims.passages, **keys):
        return [passage._replace(text=passage.text.replace("= 4", "= 3")) for passage in passages(*args, **keys)]

    case = Case(deduce.load('size = 4\ngivens = "1.3...122..3.32."'), SOLUTION, unique=True)
    assert_traces(case)
    monkeypatch.setattr(claims, "passages", spoilt)
    with pytest.raises(AssertionError, match="is not true of the candidates"):
        assert_traces(case)


def test_a_chain_inside_a_what_if_does_not_end_the_text():
    text = "Suppose r1c1 = 2.\nThey alternate: r4c2 ≠ 1,4. Eureka: (1=4)r1c2 - (4=1)r1c4.\nSo r1c1 ≠ 2."
    assert [claim.text for claim in flat_claims(text)] == ["r1c1 ≠ 2"]
