"""The JSON interface, with no server and no browser."""

import json
import zlib
from base64 import b64encode, urlsafe_b64encode

import pytest
from fogs import MIST
from serving import PARTLY_READ, SMALL, SOLUTION
from sudokupad import line, pad

import deduce
from deduce.formats.app_link import pack
from deduce.formats.fetch import ShortLink
from deduce.web.api import answer

RIGHT = [int(digit) for digit in SOLUTION]
START = [int(digit) for digit in SMALL.replace(".", "0")]


def ask(kind, text=None, notes=None, **keys):
    request = {"ask": kind, **({} if text is None else {"puzzle": pack(text)}), **keys}
    return json.loads(answer(json.dumps(request), (notes if notes is not None else []).append))


def changed(digits, changes):
    return [changes.get(cell, digit) for cell, digit in enumerate(digits)]


def marks(by_cell):
    return changed([[]] * 36, by_cell)


@pytest.mark.parametrize(
    "request_, complaint",
    [
        ("", "a request is a JSON object"),
        ("[" * 100_000, "a request is a JSON object"),
        ({"ask": "hnit"}, "Did you mean 'hint'?"),
        ({"ask": "read", "text": 5}, "'text' is 5"),
        ({"ask": "read", "text": "x" * 1_000_001}, "over 1 MB"),
        ({"ask": "read", "file": "é"}, "base64"),
        ({"ask": "read", "file": "", "name": "mine.txt"}, "mine.txt: there is no puzzle here"),
        ({"ask": "read", "puzzle": pack(SMALL)[:-5]}, "cut short"),
        ({"ask": "read", "puzzle": "é"}, "damaged"),
        ({"ask": "read", "puzzle": urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode()}, "over 1 MB"),
        ({"ask": "rate", "puzzle": pack(SMALL), "seconds": float("nan")}, "up to 3600"),
        ({"ask": "hint", "puzzle": pack(SMALL), "digits": [7] * 36}, "36 cells, up to 6"),
        ({"ask": "hint", "puzzle": pack(SMALL), "digits": START, "centre": [[1]]}, "'centre'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_one_clear_error(request_, complaint):
    assert complaint in json.loads(answer(request_ if isinstance(request_, str) else json.dumps(request_)))["error"]


def test_a_request_can_name_no_file_and_no_plugin(tmp_path):
    (tmp_path / "puzzle.txt").write_text(SMALL)
    (tmp_path / "plugin.py").write_text("raise SystemExit")
    assert "error" in ask("read", file="", name=str(tmp_path / "puzzle.txt"))
    assert "error" in json.loads(answer(json.dumps({"ask": "read", "text": str(tmp_path / "puzzle.txt")})))
    assert ask("read", SMALL, plugin=str(tmp_path / "plugin.py"))["size"] == 6


def test_neither_a_request_nor_a_shared_link_can_ask_for_a_download(monkeypatch):
    monkeypatch.setattr(ShortLink, "download", lambda link: pytest.fail("a download was tried"))
    link = "https://sudokupad.app/abc"
    refusal = json.loads(answer(json.dumps({"ask": "read", "text": link, "fetch": True})))
    assert refusal["address"] == "https://sudokupad.app/api/puzzle/abc"
    assert json.loads(answer(json.dumps({"ask": "read", "puzzle": pack(link)}), fetch=True)) == refusal


def test_a_link_that_was_shared_still_opens():
    # People keep links: this one is never to be written again.
    link = "https://example.test/deduce/#play/eNoz1DPWM9UDIkM9YyMQ0wSIjPT0gHwzPVMzsAQAfz0G4g"
    for text in (link, f" {link[:50]}\n{link[50:]}\n"):
        assert json.loads(answer(json.dumps({"ask": "read", "text": text})))["givens"] == START
        assert list(deduce.load(text).givens) == START


def test_a_file_in_any_encoding_is_the_same_puzzle_and_toml_keeps_its_comments():
    text = f'# Mine\nsize = 6\ngivens = "{SMALL}"\n'
    read = ask("read", file=b64encode(text.encode("utf-16")).decode())
    assert read["toml"] == text and read["key"] == ask("read", SMALL)["key"]


def test_each_sentence_stands_beside_what_was_made_of_it():
    read = ask("read", PARTLY_READ)
    lines = {each["said"][:12]: each for each in read["reading"]}
    assert {said: each["status"] for said, each in lines.items()} == {
        "": "read",
        "Normal sudok": "remark",
        "Digits in a ": "read",
        "The purple l": "unread",
        "Drawn: line,": "unread",
    }
    assert lines["Digits in a "]["rules"][0]["cells"] == [0, 1]
    assert (read["unread"], read["warnings"]) == (2, [])
    assert "a drawing that was not read" in read["svg"] and read["clues"][13] == "line joined to r3c1 r3c3"


def test_a_drawing_that_cannot_be_shown_is_owned_up_to():
    wall = pad("Digits rhyme across a red wall.", lines=[line([0, 1], [2, 1], colour="#FF0000")])
    assert (ask("read", json.dumps(wall))["undrawn"], ask("read", PARTLY_READ)["undrawn"]) == (True, False)


def test_the_reading_of_a_fogged_puzzle_places_no_clue():
    read = ask("read", MIST)
    assert not any(rule["cells"] for each in read["reading"] for rule in each["rules"])
    assert "13" in read["clues"][1] and "13" not in read["clues"][7] and "r4c2" not in read["clues"][7]
    assert ask("solution", MIST)["solution"] == sum(deduce.check(deduce.load(MIST)).grids[0], [])
    assert ask("solution", MIST.replace("sum = 12", "sum = 21"))["solution"] == []


@pytest.mark.parametrize(
    "position, status, cells",
    [
        ({"digits": START}, "right", []),
        ({"digits": RIGHT}, "solved", []),
        ({"digits": changed(START, {1: 4})}, "wrong", [1]),
        ({"digits": START, "centre": marks({1: [4, 6]})}, "wrong", [1]),
        ({"digits": START, "corner": marks({6: [2], 8: [2]})}, "wrong", [6, 8]),
        ({"digits": START, "corner": marks({6: [2]})}, "right", []),
    ],
)
def test_mistakes(position, status, cells):
    found = ask("mistakes", SMALL, **position)
    assert (found["status"], [cell for each in found["mistakes"] for cell in each["cells"]]) == (status, cells)


@pytest.mark.parametrize("kind", ["mistakes", "hint"])
def test_a_partly_read_puzzle_is_checked_by_the_setters_solution(kind):
    found = ask(kind, PARTLY_READ, digits=changed([0] * 36, {0: 2}))
    assert found["mistakes"] == [{"cells": [0], "text": "r1c1 is not 2 in the setter's solution."}]
    assert ask(kind, PARTLY_READ, digits=RIGHT)["status"] == "solved"


def test_a_broken_puzzle_is_not_the_players_mistake():
    broken = MIST.replace("sum = 12", "sum = 21")
    assert ask("mistakes", broken, digits=changed([0] * 36, {35: 1}))["status"] == "broken"


def test_a_hint_has_the_librarys_three_levels():
    found = ask("hint", SMALL, digits=START)
    for level, nudge in enumerate(found["nudges"], 1):
        assert all(
            text in deduce.hint(deduce.load(SMALL), level=level).text for text in [nudge["lead"], *nudge["bullets"]]
        )
    [(cell, digit)] = found["placed"]
    assert RIGHT[cell] == digit and cell in found["nudges"][0]["cells"] and len(found["nudges"][0]["cells"]) == 6
    assert "placed" in found["steps"][-1]["over"]


def test_one_marked_pair_is_not_taken_for_a_whole_position():
    assert ask("hint", SMALL, digits=START, centre=marks({6: [4, 6], 8: [4, 6]}))["status"] == "hint"


def test_hints_alone_play_a_fogged_puzzle_to_its_end():
    digits = [0] * 36
    digits[27] = 4
    while (found := ask("hint", MIST, digits=digits))["status"] == "hint":
        digits = changed(digits, dict(found["placed"]))
    assert found["status"] == "solved"


def test_a_solve_tells_its_progress_and_speaks_of_no_flags():
    notes = []
    stuck = ask("explain", "12" + "." * 14, notes)
    assert stuck["rating"]["status"] == "stuck" and "Check the puzzle" in stuck["html"]
    assert "Solution" in ask("explain", SMALL, notes, seconds=999)["html"]
    assert any(json.loads(note)["text"].startswith("Solving: step 1, ") for note in notes)
    late = ask("explain", SMALL, seconds=0)
    assert late["rating"]["status"] == "timeout" and "Out of time" in late["html"] and "--" not in late["html"]


def test_a_rating_gives_the_time_and_no_technique():
    rating = deduce.explain(deduce.load(SMALL)).rating
    assert ask("rate", SMALL) == {"status": "solved", "band": "easy", "score": rating.score, "time": rating.time_words}
    assert "minute" in rating.time_words


def test_check():
    assert ask("check", SMALL)["grids"] == [RIGHT]
    assert len(ask("check", "12" + "." * 14)["grids"]) == 2
    assert ask("check", "11" + "." * 13 + "2")["cells"] == [0, 1]
    cages = ask("check", MIST.replace("sum = 4", "sum = 14"))
    assert (cages["conflict"], cages["cells"]) == (["the 14 cage at r2c2"], [7, 13])


def test_a_link_for_another_site_reads_back():
    assert deduce.load(ask("convert", SMALL, to="sudokupad")["text"]).givens == tuple(START)
    assert "error" in ask("convert", SMALL, to="paper")


def test_a_hint_that_goes_against_the_setters_solution_is_held_back():
    assert ask("hint", PARTLY_READ, digits=[0] * 36)["status"] == "stuck"
    assert ask("hint", PARTLY_READ.replace('"value": "3"', '"value": "4"'), digits=[0] * 36)["status"] == "misread"


def test_a_suggestion_makes_a_draft_unique():
    [offer, *_] = ask("check", SMALL.replace("323", "32."), suggest=True)["suggestions"]
    assert offer["add"] and deduce.check(deduce.load(offer["toml"])).solutions == 1


def test_an_order_that_is_not_met_says_so():
    assert ask("generate", size=9, seconds=0)["unmet"]
    assert "Did you mean 'renban'?" in ask("generate", size=6, rules=["renbam"])["error"]
