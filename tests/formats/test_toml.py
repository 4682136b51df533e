"""Our own TOML: what it forgives, what it refuses, and that it survives being written."""

import re
from pathlib import Path

import pytest
from format_samples import TOML, VERSION_1
from hypothesis import given, settings
from hypothesis import strategies as st

import deduce
from deduce import examples
from deduce.core.registry import installed
from deduce.formats.toml_writer import to_toml
from deduce.testing import puzzles
from deduce.testing.profiles import attack

STORED = sorted((Path(__file__).parents[1] / "data").glob("*/*.toml"))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TOML.replace("\n", "\r\n"),
        TOML.replace("r2c1 r2c2", "R2C1,R2c2"),
        TOML.replace('"r2c1 r2c2"', '["r2c1", "ｒ２ｃ２"]'),
        TOML.replace("killer-cage", "Killer-Cage").replace("kropki", "ｋｒｏｐｋｉ"),
        TOML.replace("1...\n..2.\n", "1 0 | 0 0\n. . | 2 .\n----+----\n"),
        TOML.replace(" = ", "\u00a0=\u00a0"),
        f"```toml\n{TOML}```",
        f'version = 1\nregions = """\n1122\n1122\n3344\n3344\n"""\n{TOML}',
    ],
)
def test_what_is_forgiven(text):
    assert deduce.load(text).to_table() == deduce.load(TOML).to_table()


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("killer-cage", "killer", "line 10, rule 1: unknown rule type 'killer'. Did you mean 'killer-cage'?"),
        ("sum =", "summ =", "line 10, rule 1 (killer-cage): unknown key 'summ'. Did you mean 'sum'?"),
        ("size =", "sise =", "toml: unknown key 'sise'. Did you mean 'size'?"),
        ("title", "tilte", "unknown key 'tilte'. Did you mean 'title'?"),
        ("r2c2", "r2c5", "key 'cells': 'r2c5' is not a cell. Cells run from r1c1 to r4c4."),
        ("r2c2", "r2c1", "r2c1 is listed twice"),
        ('cells = "r2c1 r2c2"', "", "the key 'cells' is missing"),
        ("sum = 7", 'sum = "7"', "Numbers take no quotes"),
        ("sum = 7", "sum = 7.5", "7.5 is not a whole number"),
        ("sum = 7", "sum = 7\nsum = 8", "line 14, column 8: this key is given twice"),
        ("sum = 7", "sum: 7", "Write key = value"),
        ('"r2c1 r2c2"', "r2c1 r2c2", "go in quotes"),
        ('"kropki"', "“kropki”", "straight quotes"),
        ("[[rule]]", "[rule]", "double brackets"),
        ("[[rule]]", "[[rules]]", "Did you mean 'rule'?"),
        ("sum = 7", 'topology = "torus"', "Move it above the first [[rule]]"),
        ("size = 4", "size = 3", "from 4 to 16"),
        ("size = 4", "", "write size = 4"),
        ("size = 4", "size = 4\nversion = 2", "Upgrade deduce"),
        ("size = 4", 'size = 4\ntopology = "tours"', "Did you mean 'torus'?"),
        ("size = 4", 'size = 4\nregions = "AAAAABBBCCCCDDDD"', "region A has 5 cells"),
        ("..2.", "..2", "row 2 has 3 cells"),
        ("..2.", "..5.", "r2c3 holds '5'"),
        ('"kropki"\nwhite = ["r1c1 r1c2"]', '"same-cycle"\ndirection = "right"', "torus"),
    ],
)
def test_an_error_names_the_file_the_place_and_the_remedy(tmp_path, old, new, message):
    file = tmp_path / "draft.toml"
    file.write_text(TOML.replace(old, new), "utf-8")
    with pytest.raises(deduce.PuzzleError) as error:
        deduce.load(file)
    assert str(error.value).startswith(f"{file}: ") and message in str(error.value)


@pytest.mark.parametrize("name, complaint", [("gone.toml", "cannot be read"), ("book.xlsx", "Save the grid as CSV")])
def test_a_file_that_is_not_text_is_named(tmp_path, name, complaint):
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04\0\0")
    with pytest.raises(deduce.PuzzleError, match=complaint):
        deduce.load(tmp_path / name)


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.stem)
def test_a_stored_file_opens_and_survives_convert(file):
    puzzle = deduce.load(file)
    assert deduce.load(to_toml(puzzle)).to_table() == puzzle.to_table()


@pytest.mark.parametrize("stored", VERSION_1, ids=lambda stored: stored["toml"].split('type = "')[1].split('"')[0])
def test_a_file_of_version_1_keeps_its_meaning(stored):
    """The records are never rewritten: a change that fails here would change what people's files say."""
    puzzle = deduce.load(stored["toml"])
    assert puzzle.accepts([*map(int, stored["accepts"])]) and not puzzle.accepts([*map(int, stored["rejects"])])


def test_every_rule_has_a_stored_file():
    built_in = {name for name, rule in installed().rules.items() if rule.__module__.startswith("deduce_rules.")}
    stored = {rule.type for stored in VERSION_1 for rule in deduce.load(stored["toml"]).rules}
    assert stored == built_in


def test_any_puzzle_survives_convert():
    def survives(case):
        text = to_toml(case.puzzle)
        again = deduce.load(text)
        assert again.givens == case.puzzle.givens and again.accepts(case.solution)
        assert [rule.table for rule in again.rules] == [rule.table for rule in case.puzzle.rules]
        assert {*again.grid.regions().values()} == {*case.puzzle.grid.regions().values()}
        assert again.grid.torus == case.puzzle.grid.torus

    attack(puzzles(unique=False), survives, examples=60, share=0.02)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'"\n\r\t\\#\u00a0\u200d\x00\x1b é🎉=', "\n[Puzzle]\n", "\n```\n"])).map("".join))
def test_any_title_and_notes_survive_convert(text):
    puzzle = deduce.load(TOML)
    puzzle.title = puzzle.notes = text
    again = deduce.load(to_toml(puzzle))
    assert (again.title, again.notes) == (text, text)


@pytest.mark.parametrize("name", examples.names())
def test_an_example_solves_without_a_what_if(name):
    trace = deduce.explain(examples.load(name))
    assert trace.status == "solved" and not any(step.what_if for step in trace.steps)


def blocks(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    return re.findall(rf"(?s)```{language}\n(.*?)```", text)


def test_the_files_in_the_manual_do_what_it_says():
    draft, torus = blocks("puzzles.md", "toml")
    assert deduce.explain(deduce.load(draft)).status == "solved" and deduce.load(torus).grid.torus
    with pytest.raises(deduce.PuzzleError) as error:
        deduce.load(draft.replace("sum =", "summ ="))
    assert blocks("puzzles.md", "text") == [f"deduce: draft.toml: {error.value}\n"]
    assert to_toml(deduce.load(*blocks("published.md", "json"))).endswith(*blocks("published.md", "text"))
