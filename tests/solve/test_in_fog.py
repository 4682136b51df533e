"""Solving from what is lit, and all that tells or checks such a solve."""

import json
import pickle
from functools import cache

import pytest
from fogs import MIST, MURK, fogged

import deduce
from deduce.core.puzzle import from_table
from deduce.solve import fog
from deduce.solve.loop import Options
from deduce.walkthrough import Walkthrough
from deduce.walkthrough.preface import rule_sentences

MIXED = ["killer-cage", "killer-cage", "whispers", "arrow", "region-sum-line", "thermometer", "renban", "kropki"]


@cache
def solved(text):
    return deduce.explain(deduce.load(text), max_difficulty=3.5)


def told(step):
    return step.technique, step.text, step.placed, step.removed


def opening(puzzle, count):
    """The trace of a solve's first steps."""
    solver = fog.FogSolver(puzzle, Options(max_difficulty=2.9))
    return deduce.Trace._of_legs(puzzle, solver.options, solver.run(count), solver.legs)


def before_lit(trace, cells):
    """The steps that are made before any of these cells is lit, and before any peek."""
    puzzle, steps = trace.puzzle, []
    filled = {cell for cell, digit in enumerate(puzzle._lit_givens()) if digit}
    for step in trace.steps:
        if step.peeks or puzzle._lit_by(filled) & set(cells):
            break
        steps.append(told(step))
        filled |= {cell for cell in puzzle.grid.cells if puzzle.grid.name(cell) in dict(step.placed)}
    return steps


def test_a_solve_tells_each_reveal_and_places_the_givens_that_it_shows():
    trace = solved(MIST)
    assert trace.status == "solved" and not any(step.peeks for step in trace.steps)
    reveals = [step for step in trace.steps if step.technique == "fog"]
    assert "part of the arrow at r4c2 (r4c2 r5c1 r6c1)" in reveals[0].text
    assert reveals[1].placed == [("r5c4", 4)] and "the given r5c4 = 4" in reveals[1].text
    assert trace.rating.uncited_clues == ["the 12 cage at r5c1", "the arrow at r4c2"]


def test_a_peek_comes_only_when_nothing_is_left_and_is_small():
    trace = solved(MURK)
    steps = json.loads(trace.to_json())["steps"]
    first = next(index for index, step in enumerate(steps) if step["peeks"])
    assert trace.status == "solved" and first and steps[first]["technique"] == "peek"
    assert len(steps[first]["under"].split()) <= 2 and not steps[-1]["peeks"]
    stuck = deduce.explain(trace._legs[0].view, max_difficulty=3.5)
    assert [told(step) for step in stuck.steps] == [told(step) for step in trace.steps[:first]]
    assert "(peeking)" in trace.render() and "Peeks: step" in trace.render()


@pytest.mark.parametrize("seed", range(8))
def test_deleting_a_hidden_clue_changes_no_step_before_it_is_lit(seed):
    puzzle, _ = fogged(seed, MIXED, lit=0.3, givens=0.3)
    table, trace = puzzle.to_table(), opening(puzzle, 25)
    variants = []
    for index, rule in enumerate(puzzle.rules):
        others = table["rule"][:index], table["rule"][index + 1 :]
        if rule.type == "kropki":
            fewer = rule.table | {"white": rule.table.get("white", [])[1:]}
            variants += [(pair, {"rule": [*others[0], fewer, *others[1]]}) for pair in rule.white[:1]]
        else:
            variants.append((rule.cells, {"rule": [*others[0], *others[1]]}))
    for cell in [cell for cell, digit in enumerate(puzzle.givens) if digit][:3]:
        variants.append(([cell], {"givens": " ".join(str(d * (c != cell)) for c, d in enumerate(puzzle.givens))}))
    compared = 0
    for cells, change in variants:
        if steps := before_lit(trace, cells):
            assert list(map(told, opening(from_table(table | change), len(steps)).steps)) == steps
            compared += len(steps)
    assert compared


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_trace_and_its_walkthrough_are_true_and_verify(seed):
    puzzle, solution = fogged(seed, MIXED, lit=0.25, givens=0.1, unique=bool(seed % 3))
    trace = deduce.explain(puzzle, max_difficulty=4.5)
    assert all(digit in (0, true) for digit, true in zip(sum(trace.grid, []), solution, strict=True))
    assert deduce.verify(trace.to_json()).valid
    proof = Walkthrough(trace).proof()
    assert proof.grid == trace.grid
    assert deduce.verify(deduce.Trace.to_json(proof)).valid


def rejected(text, change):
    saved = json.loads(solved(text).to_json())
    change(saved["steps"])
    verdict = deduce.verify(json.dumps(saved))
    assert not verdict.valid
    return verdict.message


def test_the_checker_rejects_a_hidden_clue_used_without_a_peek():
    def unflag(steps):
        for step in steps:
            step["peeks"] = False

    def hush(steps):
        steps[:] = [{key: step[key] for key in step.keys() - {"peeks", "under"}} for step in steps]

    def skip_a_reveal(steps):
        steps.remove(next(step for step in steps if step["technique"] == "fog"))

    def uncover(steps):
        next(step for step in steps if step["technique"] == "fog")["placed"] = [["r5c4", 4]]

    assert "flag for peeking" in rejected(MURK, unflag)
    assert "through the fog" in rejected(MURK, hush)
    assert "through the fog" in rejected(MIST, skip_a_reveal)
    assert "a reveal must place" in rejected(MIST, uncover)


def test_uniqueness_is_not_assumed_of_what_is_lit():
    trace = deduce.explain(deduce.load(MIST), assume_unique=True)
    fogged_legs = [leg for leg in trace._legs if leg.view is not trace.puzzle]
    assert fogged_legs and not any(technique.needs_unique for leg in fogged_legs for technique in leg.end.techniques)


def test_a_pickled_trace_is_told_again():
    trace = solved(MURK)
    copy = pickle.loads(pickle.dumps(trace))
    assert [step.peeks for step in copy.steps] == [step.peeks for step in trace.steps]
    assert copy.to_json() == trace.to_json()


def test_a_reveal_can_be_worded_after_the_time_limit(monkeypatch):
    trace = deduce.explain(deduce.load(MIST))
    monkeypatch.setattr("deduce.core.clock.monotonic", lambda: float("inf"))
    assert next(step.text for step in trace.steps if step.technique == "fog").startswith("The fog lifts")


def test_the_preface_shows_nothing_that_is_hidden():
    preface = " ".join(solved(MIST).render().partition("\nSteps\n")[0].split())
    assert "part of the 13 cage at r1c2" in preface and "| # # # | # # # |" in preface
    assert not any(hidden in preface for hidden in ("12 cage", "r6c3", "r4c4", "| 4 "))


def test_the_rules_state_each_form():
    puzzle = deduce.load(MIST + 'forms = [{type = "arrow", length = 3, apart = true}]')
    assert rule_sentences(puzzle)[-2:] == ["Every arrow has three cells.", "No arrow overlaps another."]


def test_pictures_draw_the_fog_of_each_step():
    trace = solved(MIST)
    opening, last = trace.puzzle._repr_svg_(), trace.steps[-1]._repr_svg_()
    assert 'class="fog"' in opening and ">13<" in opening and ">12<" not in opening and "<title>" not in opening
    assert ">12<" in last
    assert trace.render("html").count('class="fog"') > 5
    assert 'class="peek"' in next(step for step in solved(MURK).steps if step.peeks)._repr_svg_()


def test_a_hint_uses_what_the_players_digits_light_and_no_more():
    puzzle = deduce.load(MIST)
    assert deduce.hint(puzzle, level=3).steps[-1].placed == [("r1c2", 5)]
    assert "black dot" in deduce.hint(puzzle, {"r1c2": 5, "r4c2": 4}, level=3).text
    assert deduce.hint(puzzle, {"r5c4": 3}).text == "Your grid cannot be finished. r5c4 is not 3."
    assert deduce.hint(puzzle, solved(MIST).grid).status == "solved"
    murk = deduce.hint(deduce.load(MURK), level=3, max_difficulty=3.5)
    assert murk.status == "stuck" and "cage" not in murk.text
