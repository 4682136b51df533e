"""A pattern that is left out does not come back under another name."""

import pytest
from positions import Position

from deduce.solve.loop import easiest

X_WING = "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c5"


def offered(marks, *without):
    state = Position(marks).state
    state.banned, state.ceiling = frozenset(without), 8.2
    state.techniques = [each for each in state.techniques if each.name not in without]
    return (move := easiest(state)) and move.technique.name


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("x-wing", X_WING),
        ("x-wing", f"{X_WING}, 5 in row 9 at r9c1 r9c5 r9c9"),
        ("naked-pair", "r1c1 12, r1c5 12, r1c9 123"),
        ("naked-pair", "r1c1 12, r1c5 12, r1c6 34, r1c9 34"),
        ("hidden-pair", "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c1 r1c5, 3 in row 1 at r1c1 r1c5 r1c9"),
        ("hidden-pair", "r1c1 = 9, r1c2 = 8, r1c4 = 7, r1c7 = 6, r1c5 345, r1c6 345, r1c8 345"),
        ("finned-x-wing", "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c4 r5c5 r5c6"),
        ("skyscraper", "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c6"),
        ("xy-wing", "r1c1 12, r1c5 13, r5c1 23"),
        ("xyz-wing", "r1c1 123, r1c5 13, r2c2 23"),
    ],
)
def test_a_pattern_is_not_found_again_as_a_larger_one(name, marks):
    direct = ["direct-hidden-pair", "direct-hidden-triple"]
    assert offered(marks, *direct) == name
    assert offered(marks, name, *direct) is None


def test_another_pattern_is_still_found():
    swordfish = "7 in column 2 at r2c2 r4c2, 7 in column 4 at r4c4 r7c4, 7 in column 7 at r2c7 r7c7"
    assert offered(f"{X_WING}, {swordfish}", "x-wing") == "swordfish"


def test_leaving_out_the_general_name_keeps_the_special_one():
    assert offered("r1c1 12, r1c5 13, r5c1 23", "xy-chain", "als-xz") == "xy-wing"
