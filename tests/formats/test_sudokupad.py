"""SudokuPad's own format, from its links to the puzzle, with nothing dropped or guessed in silence."""

import json
import re
from urllib.parse import quote

import pytest
from format_samples import compressed, fpuzzles
from sudokupad import GREEN, GREY, PURPLE, at, cage, label, line, load, pad, shape, tables

import deduce
from deduce.formats.json_text import parse_json
from deduce.formats.sheets.sudokupad import decode_sudokupad
from deduce.formats.toml_writer import to_toml

WHISPERS = "Adjacent digits on a green line differ by at least 3."
COMPACT = (
    "{id:'ours',ce:[[,{v:3},,],[,,,],[,,,],[,,,]],"
    "re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],"
    r"ca:[{v:'title: Kit\'s #1, //a:t,'},{v:'solution: 2314142332414132'},{ce:[],v:0},"
    "{v:'rules: Normal sudoku rules apply.'},{v:'rules: Digits increase along a thermometer from its bulb.'}],"
    "l:[{wp:[[3.5,1.5],[3.5,2.5]],c:999999,th:12}],u:[{ct:[3.5,1.5],w:0.8,h:0.8,r:t,c2:999999,c1:#0},]}"
)
SOLUTION = "123456456123231564564231312645645312"
NINE_BOXES = [[[box // 3 * 3 + k // 3, box % 3 * 3 + k % 3] for k in range(9)] for box in range(9)]
FORMS = {
    "compact": COMPACT,
    "scl": "scl" + compressed(COMPACT),
    "bare": compressed(COMPACT),
    "link": f"https://sudokupad.app/ctc{quote(compressed(COMPACT), '')}?setting-nogrid=1",
    "old host": f"https://app.crackingthecryptic.com/sudoku/?puzzleid=scl{compressed(COMPACT)}",
    "JSON": json.dumps(parse_json(COMPACT, ""), indent=1),
    "JSON in a link": "sudokupad.app/scl" + compressed(json.dumps(parse_json(COMPACT, ""))),
    "record": json.dumps({"input": COMPACT}),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_puzzle(text):
    puzzle = deduce.load(text, strict=True)
    assert (puzzle.title, puzzle.givens[:3], puzzle.stored_solution[:3]) == ("Kit's #1, //a:t,", (0, 3, 0), (2, 3, 1))
    assert tables(puzzle) == [{"type": "thermometer", "cells": "r4c2 r4c3"}]
    assert puzzle.grid.has_boxes and puzzle._from_prose and not puzzle.warnings


def test_the_compact_notation():
    text = r"""{id:f,l:[,,],c:123456,te:123456,c2:#F,'stroke-width':1e2,d2:'"a"\\',x:[[],null]}"""
    assert parse_json(text, "") == {
        "id": False, "lines": [{}, {}, {}], "color": "#123456", "text": "123456", "backgroundColor": "#FFFFFF",
        "stroke-width": 100, "d": '"a"\\', "x": [[{}], None],
    }  # fmt: skip


def test_a_no_break_space_is_kept_inside_a_string_only():
    assert parse_json('{\u00a0"title":\u00a0"A\u00a0B"}', "") == {"title": "A\u00a0B"}


def bold(*points):
    return line(*points, colour="#000", thickness=3)


BOXES = [bold([1, 1], [1, 7], [7, 7], [7, 1], [1, 1]), bold([1, 4], [7, 4]), bold([3, 1], [3, 7]), bold([5, 1], [5, 7])]


@pytest.mark.parametrize("keys", [{}, {"regions": [], "lines": BOXES}], ids=["regions", "regions drawn as lines"])
def test_the_sudoku_is_found_inside_a_margin(keys):
    rows = ["." * 8, *(f".{SOLUTION[start : start + 6]}." for start in range(0, 36, 6)), "." * 8]
    document = pad("Sandwich rules apply.", 1, "".join(rows), overlays=[label([0.5, 1.5], 0)], **keys)
    document["cells"][1][2] = {"value": "2"}
    document["cells"][1][0] = {"value": 14}
    sheet = decode_sudokupad(document)
    assert sheet.grid.has_boxes and sheet.draft.givens[1] == 2
    assert "".join(map(str, sheet.draft.stored_solution)) == SOLUTION
    assert [(rule["line"], rule["sum"]) for rule in tables(load(document))] == [("c1", 0), ("r1", 14)]


def test_a_board_that_holds_no_sudoku_is_refused():
    with pytest.raises(deduce.PuzzleError, match="5 rows and 7 columns"):
        load({"cells": [[{}] * 7] * 5})


@pytest.mark.parametrize(
    "keys, quoted",
    [
        ({"rules": "The digits dance a quadrille."}, "The digits dance a quadrille."),
        ({"rules": WHISPERS}, WHISPERS),
        ({"rules": WHISPERS, "lines": [line(11, 12, colour=GREEN), line(21, 22, colour=PURPLE)]}, "purple"),
        ({"rules": "Normal sudoku rules apply.", "cages": [cage(11, 12, value=3)]}, "cage at r1c1 marked '3'"),
        ({"lines": [{"d": "M0 0A9 9 0 0 0 9 9"}]}, "SVG"),
        ({"metadata": {"bgimage": "picture.png"}}, "picture.png"),
        ({"metadata": {"norowcol": True}}, "norowcol"),
        ({"cells": [[{"value": 1}, *[{}] * 8], *[[{}] * 9] * 8], "regions": NINE_BOXES}, "told elsewhere"),
        ({"regions": []}, "not parted into regions"),
        ({"global": ["antibishop"]}, "antibishop"),
        ({"cages": [{"value": "twist: no two 5s touch"}]}, "no two 5s touch"),
        ({"cells": [[{"value": "A"}, *[{}] * 5], *[[{}] * 6] * 5]}, "'A' at r1c1"),
    ],
)
def test_what_is_not_applied_is_quoted_and_strict_refuses_it(keys, quoted):
    puzzle = load(pad(**keys))
    assert [quoted in entry for entry in puzzle.unread] == [True] == [quoted in entry for entry in puzzle.warnings]
    with pytest.raises(deduce.PuzzleError, match=re.escape(quoted)):
        load(pad(**keys), strict=True)


@pytest.mark.parametrize("last, left", [(13, 0), (14, 2)])
def test_what_only_sets_off_a_clue_is_decoration(last, left):
    lines = [line(11, 13, colour=GREEN), line(11, last, colour=PURPLE)]
    shading = [shape(cell, 1, GREY, rounded=False) for cell in range(11, last + 1)]
    assert len(load(pad(WHISPERS, lines=lines, underlays=shading)).unread) == left


@pytest.mark.parametrize("cell, left", [(12, 0), (13, 1)])
def test_a_small_spot_may_mark_the_middle_of_a_line(cell, left):
    document = pad(WHISPERS, lines=[line(11, 13, colour=GREEN)], overlays=[shape(cell, 0.3, "#060")])
    assert len(load(document).unread) == left


def test_with_no_prose_a_usual_meaning_is_applied_and_still_listed():
    drawings = {"cages": [cage(11, 12, value=3)], "lines": [line(31, 33, colour=GREEN)]}
    puzzle = load(pad(overlays=[shape(at(21, 22), 0.3, "#000")], **drawings))
    assert tables(puzzle) == [
        {"type": "killer-cage", "cells": "r1c1 r1c2", "sum": 3},
        {"type": "kropki", "black": ["r2c1 r2c2"]},
    ]
    assert ["applied as the usual" in entry for entry in puzzle.unread] == [True, True, False]


@pytest.mark.parametrize("total, vetoed", [(3, False), (4, True)])
def test_the_stored_solution_vetoes_and_never_chooses(total, vetoed):
    keys = {"rules": "Killer cage rules apply.", "cages": [cage(11, 12, value=total)]}
    puzzle, blind = load(pad(solution=SOLUTION, **keys)), load(pad(**keys))
    assert puzzle.to_table() == blind.to_table() and not blind.unread
    assert [f"breaks the {total} cage" in entry for entry in puzzle.unread] == [True] * vetoed


def test_fog_is_kept_and_is_no_unread_rule():
    trigger = {"trigger": {"cell": "r1c1"}, "effect": {"cells": "r2c1-r2c3"}}
    document = pad(foglight=[[0, 0]], cages=[cage(12, value="FOGLIGHT")], triggereffect=[trigger])
    assert load(document).fog[:2] == ({0, 1}, (((0,), (6, 7, 8)),))
    puzzle = load(pad(foglight=[]))
    assert not puzzle.unread and not puzzle.warnings and puzzle._lit_by(()) == set()
    assert "margin is read as lit" in load(pad(margin=1, foglight=[])).warnings[0]


def test_drawn_lines_wins_over_the_prose():
    document = pad(WHISPERS, lines=[line(11, 12, colour=GREEN), line(12, 13, colour=GREEN)])
    assert tables(load(document, drawn_lines=["green=renban"])) == [{"type": "renban", "cells": "r1c1 r1c2 r1c3"}]


def test_drawn_lines_starts_a_thermometer_at_its_bulb():
    puzzle = load(pad(lines=[line(11, 13)], underlays=[shape(13, fill=GREY)]), drawn_lines=["thermometer"])
    assert tables(puzzle) == [{"type": "thermometer", "cells": "r1c3 r1c2 r1c1"}] and not puzzle.unread


def test_drawn_lines_with_no_colour_leaves_a_thermometer_to_the_prose():
    document = pad("Thermometer rules apply.", lines=[line(11, 13), line(31, 32)], underlays=[shape(13, fill=GREY)])
    assert [rule.type for rule in load(document, drawn_lines=["renban"], strict=True).rules] == [
        "renban",
        "thermometer",
    ]


def test_convert_shows_the_reading_and_what_is_left_to_finish():
    document = pad(
        f"{WHISPERS} Mind the gap in row 2!", lines=[line(11, 12, colour=GREEN)], cages=[cage(31, 32, value=5)]
    )
    toml = to_toml(load(document))
    assert f'# {WHISPERS}\n[[rule]]\ntype = "whispers"' in toml and "\n# Not read: Mind the gap in row 2!\n" in toml
    finished = re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", toml).replace('"?"', '"killer-cage"')
    assert tables(deduce.load(finished))[1:] == [{"type": "killer-cage", "cells": "r3c1 r3c2", "sum": 5}]


def test_an_outside_clue_is_left_ready_to_be_named():
    toml = to_toml(load(pad(overlays=[label([6.5, 1.5], 5)])))
    assert "beside r6c2" in toml and '# type = "?"\n# line = "c2"\n# sum = 5\n' in toml


def test_pictures_keep_the_setters_colours_even_after_convert():
    puzzle = load(pad("Orange lines are renban lines.", lines=[line(11, 13, colour="#EB7532")]))
    assert "#eb7532" in puzzle._repr_svg_() and deduce.load(to_toml(puzzle))._repr_svg_() == puzzle._repr_svg_()


def test_a_colour_that_is_no_code_is_refused():
    with pytest.raises(deduce.PuzzleError, match="not a colour"):
        deduce.load('[[rule]]\ntype = "renban"\ncells = "r1c1 r1c2"\ncolour = "url(x)"')


@pytest.mark.parametrize("meaning", ["add up to a multiple of the clue", "multiply to the clue"])
def test_a_cage_s_number_has_the_one_meaning_that_the_prose_gives_it(meaning):
    rules = f"Digits in a cage {meaning}. The cages have different totals."
    puzzle = load(pad(rules, cages=[cage(11, 12, value=3), cage(31, 32, value=4)]))
    assert not puzzle.unread and not any("sum" in table for table in tables(puzzle))
    typed = [{"cells": ["R1C1", "R1C2"], "value": "3"}, {"cells": ["R3C1", "R3C2"], "value": "4"}]
    assert deduce.load(json.dumps(fpuzzles(ruleset=rules, killercage=typed))).unread


def test_circles_side_by_side_make_no_between_line():
    rules = "Digits on a line lie between the digits in its circles."
    for middle, is_whole in ((13, True), (12, False)):
        puzzle = load(pad(rules, lines=[line(11, 15)], overlays=[shape(11), shape(middle), shape(15)]))
        assert bool(puzzle.unread) != is_whole
