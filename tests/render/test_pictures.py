"""What the pictures of clues and steps show, read from their markup."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from reading import small, trace

import deduce
from deduce.core.puzzle import from_table
from deduce.render import glyphs, outside
from deduce.render.marks import Marks
from deduce.render.moments import Moment, moments, places
from deduce.render.page import fragment
from deduce.render.picture import Picture
from deduce.solve.deduction import Case, Deduction
from deduce.solve.loop import words_for
from deduce.solve.steps import unmet
from deduce.walkthrough import Passage, Walkthrough


def picture(*rules, **keys):
    return Picture(from_table({"size": 9, "rule": list(rules), **keys}))


def find(pieces, kind):
    root = ElementTree.fromstring(f"<g>{''.join(pieces)}</g>")
    return [element for element in root.iter() if kind in element.get("class", "").split()]


def words(element):
    return "".join(element.itertext())


def marks_of(walkthrough, moment):
    return Marks(Picture(walkthrough.puzzle), moment.w, moment.steps, so_far=moment.so_far)


def each_move(name):
    walkthrough = Walkthrough(trace(name))
    for passage in walkthrough.passages:
        for move in passage.moves:
            yield marks_of(walkthrough, Moment(words_for(passage.board, move), [move.deduction]))


@pytest.mark.parametrize("name", ["streets", "cascade", "chains"])
def test_every_move_lights_something_unless_it_fills_the_grid(name):
    for marks in each_move(name):
        assert marks.layers().under or marks.w.placed.bit_count() > 9


def test_a_single_rings_the_digits_that_force_it():
    for marks in list(each_move("easy"))[:10]:
        (step,), w = marks.deductions, marks.w
        rings = [ring for ring in find(marks.layers().over, "premise") if float(ring.get("r")) > 15]
        cells = [int(float(ring.get("cy")) // 60 * 9 + float(ring.get("cx")) // 60) for ring in rings]
        others = step.cites[0].mask & ~step.placed & ~w.model.scope(w.model.variables_in(w.known))
        assert not others & ~w.board.struck_by(w.known & w.model.scope(cells))


def test_a_bare_picture_leaves_out_the_digits_and_the_cells_that_the_step_does_not_use():
    marks = next(each_move("easy"))
    bare, whole = marks.layers(bare=True), marks.layers()
    assert bare.under == whole.under and len(find(bare.over, "placed")) == 1
    assert len(bare.over) < 20 and not any('font-weight="600"' in piece for piece in bare.over)


@pytest.fixture(scope="module")
def what_if():
    """Where r1c3 is {2,3} and r2c3 is {2}: suppose r1c2 = 3, so r1c3 = 2, so r2c3 runs out."""
    walkthrough = Walkthrough(deduce.explain(small()))
    board, move = walkthrough.passages[0].board, walkthrough.passages[0].moves[0]
    model = board.model
    single = Deduction(1, lambda w: f"{w.result()}, at last.", [board.has_value[2]], placed=model.only(2, [2]))
    case = Case(model.candidate(1, 3), (single, unmet(board.has_value[6])))
    live = model.everything & ~model.only(2, [1, 4]) & ~model.only(6, [1, 3, 4])
    step = Deduction(8, str, (), model.only(1, [3]), cases=[case])
    text = "Suppose r1c2 = 3.\nr1c3 = 2, at last.\nr2c3 has no candidate left.\nSo r1c2 ≠ 3."
    passage = Passage(1, "What-if", text, "", ((move._replace(deduction=step, candidates=live, known=0),),), board)
    return walkthrough, passage


def test_a_what_if_is_played_in_order_with_arrows_up_to_the_cell_that_fails(what_if):
    walkthrough, passage = what_if
    shown = [marks_of(walkthrough, moment).layers().over for moment in moments(passage)]
    assert ["".join(map(words, find(over, "order"))) for over in shown] == ["1", "12", "123", "123"]
    assert [len(find(over, "follows")) for over in shown] == [0, 1, 2, 2]
    assert [len(find(over, "removed")) for over in shown] == [0, 0, 0, 1]
    assert [[failure[0].get("d") for failure in find(over, "fails")] for over in shown[1:3]] == [
        [],
        ["M120 60h60v60h-60z"],
    ]


def test_each_moment_is_found_in_the_text_or_else_has_an_empty_place(what_if):
    text, told = what_if[1].text, moments(what_if[1])
    expected = ["So r1c2 ≠ 3.", "r2c3 has no candidate left.", "r1c3 = 2, at last.", "r1c2 = 3"]
    assert [text[start:end] for start, end in places(text, told)] == expected
    text, expected[1] = text.replace(expected[1], "That fails."), "That fails."
    assert [text[start:end] for start, end in places(text, told)] == expected
    text = "If r1c2 = 3 then r1c3 = 2, which will not do: r1c2 ≠ 3."
    assert [text[start:end] for start, end in places(text, told)] == ["r1c2 ≠ 3", "", "r1c3 = 2", "r1c2 = 3"]


def test_a_chains_sets_are_outlined_its_groups_joined_and_its_arrows_end_on_candidates():
    marks = next(each_move("chains"))
    model, pad = marks.w.model, glyphs.Pad(9)
    first, second, third = [c for c in range(729) if (marks.w.candidates & ~marks.w.known) >> c & 1][::40][:3]
    step = Deduction(5, str, (), chain=[1 << first | 1 << second, 1 << third], pictured=[[model.variable_of[first]]])
    over = Marks(marks.picture, marks.w.concluding(0), [step]).layers().over
    assert len(find(over, "set")) == len(find(over, "group")) == 1
    x, y = (float(number) / 60 for number in re.findall(r"[\d.]+", find(over, "link")[0][0].get("d"))[:2])
    assert min(abs(complex(x, y) - complex(*pad.spot(c))) for c in (first, second)) < pad.radius + 0.01


def test_a_link_within_a_cell_loops_out_clear_of_its_rings():
    pad = glyphs.Pad(9)
    (link,) = find([glyphs.arrow(pad.spot(0), pad.spot(1), (pad.radius, pad.radius), "weak")], "link")
    _, tail, _, bend, *_ = map(float, re.findall(r"-?[\d.]+", link[0].get("d")))
    assert tail - bend > 10


def test_a_colour_is_painted_as_settled_once_its_cells_have_one_class():
    checked = 0
    for marks in each_move("streets"):
        w = marks.w
        left = w.candidates & ~w.removed & ~w.board.struck_by(w.placed)
        for paint in marks.paints:
            classes = set.intersection(*({digit % 3 for digit in w.model.values_in(left, c)} for c in paint.cells))
            checked += len(classes) == 1
            assert len(classes) > 1 or not paint.symbol.isalpha()
    assert checked > 10


def test_regions_are_named_in_full_where_an_unknown_has_ones_letter():
    assert ">region A<" in Picture(trace("cascade").puzzle).clues()
    assert ">A<" in picture(size=4, regions="AAAB\nCABB\nCCDB\nCDDD").clues()


def test_printed_tints_have_a_key():
    figures = re.findall(r"<figure.*?</figure>", fragment(Walkthrough(trace("streets"))))
    assert any("{2,5,8}" in figure or "{3,6,9}" in figure or "{1,4,7}" in figure for figure in figures)


def fills(drawing):
    return [shape.fill for _, shape, _ in drawing.drawn if shape.kind == "shade"]


def test_extra_regions_that_touch_have_their_own_tints_and_borders():
    drawing = picture(*({"type": "extra-region", "cells": f"r{row}c1 r{row}c2"} for row in (1, 2, 3)))
    assert len(set(fills(drawing))) == len(find([drawing.clues()], "border")) == 3


def test_the_copies_of_one_clone_share_a_tint_and_a_letter_that_no_other_has():
    pairs = [("r1c1", "r3c4"), ("r3c4", "r5c7"), ("r2c2", "r8c8")]
    drawing = picture(*({"type": "clone", "cells": cells, "copy": copy} for cells, copy in pairs))
    assert [fills(drawing).index(fill) for fill in fills(drawing)] == [0, 0, 0, 0, 4, 4]
    assert re.findall("[α-ω]", drawing.clues()) == list("αααββ")


def test_a_cell_with_two_shades_shows_both_and_minimum_and_maximum_have_their_own_swatches():
    rules = [{"type": "minimum", "cells": "r2c2"}, {"type": "maximum", "cells": "r5c5"}]
    drawing = picture(*rules, {"type": "clone", "cells": "r2c2", "copy": "r8c8"})
    stripes = [rect for shade in find([drawing.clues()], "shade") for rect in shade.iter("rect")]
    assert sorted((rect.get("x"), rect.get("width")) for rect in stripes) == [("60", "30"), ("90", "30")]
    least, most = (drawing.sample(rule.sentence) for rule in drawing.puzzle.rules[:2])
    assert re.search('fill="#.*?"', least)[0] not in most and "<path" in least and "<path" in most


def test_outside_clues_keep_clear_of_each_other():
    diagonals = ["r1c3 r2c4 r3c5 r4c6 r5c7 r6c8 r7c9", "r1c1"]
    drawing = picture(
        *({"type": "little-killer", "cells": cells, "sum": 9 if len(cells) < 5 else 33} for cells in diagonals),
        *({"type": "sandwich", "line": "c2", "sum": 20} for _ in range(4)),
    )
    spots = [outside.place(drawing.grid, shape, depth) for _, shape, depth in drawing.drawn]
    assert len(spots) == 6 and all(abs(complex(*a) - complex(*b)) >= 0.6 for a, b in combinations(spots, 2))


def test_an_odd_circle_on_a_palindrome_is_not_drawn_like_a_thermometer():
    drawn = [picture({"type": "palindrome", "cells": "r1c1 r2c2 r3c3"}, {"type": "odd", "cells": "r1c1"}).clues()]
    assert [circle.get("stroke") for circle in find(drawn, "circle")[0].iter("circle")][0] == "#fff"
    assert any(path.get("stroke-dasharray") for path in find(drawn, "line")[0].iter("path"))


def test_a_line_shows_beside_another_that_runs_along_it():
    drawing = picture(*({"type": kind, "cells": "r1c1 r1c2 r1c3"} for kind in ("renban", "whispers")))
    under, over = (shape.size for _, shape, _ in drawing.drawn)
    assert under >= over + 0.15


def test_a_supposed_group_stays_marked_and_several_cases_show_only_their_ends(what_if):
    walkthrough, passage = what_if
    (move,), model = passage.moves, passage.board.model
    (case,) = move.deduction.cases
    step = move.deduction._replace(cases=[case, case._replace(others=model.only(0, [3]))])
    told = moments(passage._replace(by_line=((move._replace(deduction=step),),)))
    shown = [marks_of(walkthrough, moment).layers().over for moment in told]
    assert [len(find(over, "supposed")) for over in shown[3:5]] == [2, 2]
    assert "".join(map(words, find(shown[-1], "order"))) == "1346" and not find(shown[-1], "follows")
