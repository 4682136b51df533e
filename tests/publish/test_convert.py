"""What a link holds, and what `convert` says of it."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import deduce
from deduce import Puzzle, examples
from deduce.cli import main
from deduce.formats import lzstring
from deduce.formats.links import unpacked
from deduce.plugin import SimpleRule, Wording
from deduce.publish.sameness import difference
from deduce.testing.cases import installing

SITES = ("sudokupad", "fpuzzles")
GIVENS, SOLUTION = "1..4341221.34.21", (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
CAGE = {"type": "killer-cage", "cells": "r1c1 r1c2", "sum": 3}


def small(*rules, **keys):
    return Puzzle.build(size=4, rules=rules, **keys)


def exported(puzzle, site):
    """The link's JSON, the puzzle that it reads back as, and the warnings as one text."""
    link, warnings = deduce.convert(puzzle, site, time_limit=None)
    return json.loads(unpacked(link)), deduce.load(link), " ".join(warnings)


def texts():
    random = Random(1)
    alphabets = ("a", "ab", '{}":,[]0123456789', "é漢🙂x")
    return ["", *("".join(random.choices(letters, k=n)) for letters in alphabets for n in (*range(1, 40), 5000))]


def test_lz_string_is_decoded_as_it_was_encoded():
    assert all(lzstring.decode(lzstring.encode(text)) == text for text in texts())


def test_lz_string_agrees_with_its_own_package():
    package = Path(__file__).parents[2] / "node_modules/lz-string"
    if not shutil.which("node") or not package.exists():
        pytest.skip("this test needs node, and the lz-string package that `npm install` brings")
    script = """const lz = require(process.argv[1]), pairs = JSON.parse(require("fs").readFileSync(0));
        console.log(JSON.stringify(pairs.map(([t, z]) => [lz.decompressFromBase64(z), lz.compressToBase64(t)])))"""
    pairs = [[text, lzstring.encode(text)] for text in texts()[1:]]
    output = subprocess.run(["node", "-e", script, package], input=json.dumps(pairs).encode(), capture_output=True)
    assert [[text, data.rstrip("=")] for text, data in json.loads(output.stdout)] == pairs


def test_sudokupad_gets_drawings_and_prose_and_nothing_else():
    line = {"type": "whispers", "cells": "r2c1 r3c2", "colour": "#67F067"}
    document, _, warnings = exported(small(CAGE, line, givens=GIVENS, title="Tiny 🙂", author="Me"), "sudokupad")
    assert set(document) == {"cellSize", "cells", "regions", "cages", "lines", "metadata"}
    assert document["cells"][0] == [{"value": 1}, {}, {}, {"value": 4}]
    assert (document["cages"][0]["cells"], document["cages"][0]["value"]) == ([[0, 0], [0, 1]], "3")
    assert document["lines"] == [{"wayPoints": [[1.5, 0.5], [2.5, 1.5]], "color": "#67F067", "thickness": 12.8}]
    about = document["metadata"]
    assert "\nGreen lines: Neighbours on a whisper line differ by at least 2." in about.pop("rules")
    assert about == {"title": "Tiny 🙂", "author": "Me", "solution": "".join(map(str, SOLUTION))}
    assert not warnings


def test_f_puzzles_gets_typed_clues_and_says_what_it_lacks():
    lines = [{"type": "renban", "cells": "r2c3 r2c4"}, {"type": "ten-line", "cells": "r4c1 r4c2 r4c3 r4c4"}]
    document, back, warnings = exported(small(CAGE, *lines, givens=GIVENS), "fpuzzles")
    assert document["killercage"] == [{"cells": ["R1C1", "R1C2"], "value": "3"}]
    assert document["renban"] == [{"lines": [["R2C3", "R2C4"]]}]
    assert [line.get("fromConstraint") for line in document["line"]] == ["Renban", None]
    assert "does not know them: ten-line." in warnings
    assert (back.unread, back.stored_solution) == ([], SOLUTION)


@pytest.mark.parametrize(
    "rules, key",
    [
        ([{"type": "non-consecutive"}, {"type": "kropki", "black": ["r1c1 r1c2"]}], "nonconsecutive"),
        ([{"type": "kropki", "negative": True}, {"type": "ratio", "value": 3, "pairs": ["r1c1 r1c2"]}], "negative"),
        ([{"type": "modular-line", "cells": "r1c1 r1c2 r1c3", "modulus": 2}], "modularline"),
        ([{"type": "modifier", "name": "doubler"}, CAGE], "killercage"),
    ],
)
def test_nothing_is_typed_that_the_site_would_take_otherwise(rules, key):
    assert key not in json.loads(unpacked(deduce.convert(small(*rules), "fpuzzles", time_limit=0).text))


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("givens, why", [("." * 16, "has several"), ("11" + "." * 14, "has none")])
def test_only_a_single_solution_is_given(givens, why, site):
    _, back, warnings = exported(small(givens=givens), site)
    assert not back.stored_solution and why in warnings


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("lit", ["", "r1c1 r2c2"])
def test_fog_is_kept(lit, site):
    puzzle = small(CAGE, givens=GIVENS, fog={"lit": lit})
    _, back, _ = exported(puzzle, site)
    assert (back.unread, back.fog.lit) == ([], puzzle.fog.lit)


def test_fog_triggers_are_kept_or_missed():
    puzzle = small(givens=GIVENS, fog={"lit": "r1c1", "triggers": [{"when": "r1c2 r1c3", "lights": "r4c4"}]})
    assert exported(puzzle, "sudokupad")[1].fog == puzzle.fog
    _, back, warnings = exported(puzzle, "fpuzzles")
    assert back.unread and "no fog triggers" in warnings


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize(
    "keys",
    [{"size": 5}, {"size": 12}, {"size": 6, "regions": "none"}, {"size": 4, "regions": "AAB.\nAB..\n.BCC\n...C"}],
)
def test_boards_are_kept(keys, site):
    puzzle = Puzzle.build(givens={"r1c2": keys["size"]}, **keys)
    back = deduce.load(deduce.convert(puzzle, site, time_limit=0).text, strict=True)
    assert (back.grid, back.givens) == (puzzle.grid, puzzle.givens)


def test_a_line_that_would_be_seen_otherwise_is_listed_in_full():
    _, back, warnings = exported(small({"type": "whispers", "cells": "r1c1 r1c3"}), "sudokupad")
    assert "Whispers: r1c1 r1c3" in back.notes and back.unread and "cannot read the whispers" in warnings


def test_the_setters_words_are_kept_only_if_they_state_the_same_rules():
    words = "Normal sudoku rules apply. Digits in a cage sum to its clue."
    assert exported(small(CAGE, notes=words), "sudokupad")[1].notes == words
    assert exported(small(CAGE, notes="Have fun!"), "sudokupad")[1].notes.endswith("has one.\nHave fun!")
    _, back, warnings = exported(small(CAGE, notes=f"{words} Anti-king rules apply."), "sudokupad")
    assert [rule.type for rule in back.rules] == ["killer-cage"] and "notes are left out" in warnings


@pytest.mark.parametrize("site", SITES)
def test_what_was_not_read_stays_unread(site):
    odd = "Digits on the moon must not wobble."
    source = deduce.load(json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": odd}))
    _, back, warnings = exported(source, site)
    assert back.unread[1:] == [odd] and odd in warnings


@pytest.mark.parametrize("wordings", [(), (Wording("cage", "lucky"),)])
def test_a_plugins_rule_is_exported(wordings):
    body = {"type": f"lucky-{len(wordings)}", "sentence": "The digits in a cage are lucky.", "wordings": wordings}
    body["allows"] = lambda self, digits: sorted(digits) in ([1, 2], [1, 3])
    body["draw"] = lambda self: [deduce.plugin.Shape("cage", self.cells)]
    with installing([type("Lucky", (SimpleRule,), body)]):
        puzzle = small({"type": body["type"], "cells": "r1c1 r1c2"})
        document, back, warnings = exported(puzzle, "sudokupad")
        assert body["sentence"] in back.notes and document["cages"][0]["cells"] == [[0, 0], [0, 1]]
        assert not difference(puzzle, back) if wordings else back.unread and "lucky-0" in warnings


def test_sameness_goes_by_meaning():
    def line(kind, cells="r1c1 r1c2 r2c3"):
        return small({"type": kind, "cells": cells})

    assert not difference(line("zipper"), line("zipper", "r2c3 r1c2 r1c1"))
    assert difference(line("thermometer"), line("thermometer", "r2c3 r1c2 r1c1"))
    assert difference(line("renban"), line("nabner"))
    dots = small({"type": "kropki", "white": ["r1c1 r1c2"]}), small({"type": "difference", "pairs": ["r1c2 r1c1"]})
    assert not difference(*dots)


def test_the_command(tmp_path, capsys):
    assert main(["convert", "--example", "classic", "--to", "fpuzzles"]) == 0
    link = capsys.readouterr().out
    assert link.startswith("https://f-puzzles.com/?load=N4Ig") and link.count("\n") == 1
    assert deduce.load(link).givens == examples.load("classic").givens
    assert main(["convert", "--example", "streets", "-o", str(tmp_path / "a.svg")]) == 0
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    (source := tmp_path / "draft.txt").write_text(GIVENS)
    assert main(["convert", str(source), "--to", "svg", "-o", str(source)]) == 2 and source.read_text() == GIVENS
    with pytest.raises(deduce.PuzzleError, match="sudokupad"):
        deduce.convert(small(), "sudokupda")
