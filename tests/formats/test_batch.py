"""Telling a bank of puzzles from one puzzle over many lines, and streaming it."""

import io
import json
from itertools import product

import pytest
from format_samples import FPUZZLES, LINE, ROWS, TOML, link

import deduce
from deduce.formats.batch import entries

OTHER, LINK = LINE[::-1], link(FPUZZLES)
SOLUTION = "264738159971425863538691742756289314489317526123546978845163297697852431312974685"
THREE = [LINE, OTHER, LINE]


def read(data):
    """Each entry's place, with its puzzle's table or its error."""
    found = []
    for entry in entries(io.BytesIO(data.encode() if isinstance(data, str) else data), "f"):
        try:
            found.append((entry.place, entry._replace(title="").load().to_table()))
        except deduce.PuzzleError as error:
            found.append((entry.place, str(error)))
    return found


def tables(texts):
    return [deduce.load(text).to_table() for text in texts]


BANKS = {
    "sdm": "\n".join(THREE),
    "comments": "# A bank\n\n" + "\n# next\n".join(THREE) + "\n\n",
    "old Mac": "\r".join(THREE),
    "UTF-16": "\r\n".join(THREE).encode("utf-16"),
    "mark on each part": "".join(f"\ufeff{line}\n" for line in THREE),
    "code page": "".join(f"{line} café\n" for line in THREE).encode("cp1252"),
    "rated": "".join(f"0000183b305c {line}  1.2\n" for line in THREE),
    "CSV": "My bank,,\n,,\nid,Puzzle,rating\n" + "".join(f'{n},"{line}",2.5\n' for n, line in enumerate(THREE)),
    "TSV": "id\tquizzes\n" + "".join(f"{n}\t{line}\n" for n, line in enumerate(THREE)),
    "cell to a column": "\n".join(map(",".join, [[f"c{n}" for n in range(81)], *THREE])),
    "rows with slashes": "\n".join("/".join(line[n : n + 9] for n in range(0, 81, 9)) for line in THREE),
    "JSON Lines": "\n".join(json.dumps({"id": 1, "puzzle": line}) for line in THREE),
    "JSON list": json.dumps([{"id": 1, "input": line} for line in THREE], indent=1),
    "JSON list of strings": json.dumps(THREE, indent=1),
    "grids": "".join("Grid 1\n" + "".join(f"{line[n : n + 9]}\n" for n in range(0, 81, 9)) for line in THREE),
}


@pytest.mark.parametrize("data", BANKS.values(), ids=BANKS)
def test_a_bank_gives_each_puzzle_in_order(data):
    assert [table for _, table in read(data)] == tables(THREE)


@pytest.mark.parametrize(
    "lines",
    [
        [LINK, LINE, LINK],
        ["1.....2........3", "2.....1........3"],
        [f"https://example.org/?q=.~R1C1_{digit}" for digit in (1, 2)],
        [".~R1C1_1~R2C5_3.AntiKing", ".AntiKnight.~R1C1_2"],
    ],
    ids=["links", "4x4", "ISS links", "ISS strings"],
)
def test_other_puzzles_may_stand_one_to_a_line(lines):
    assert [table for _, table in read("\n".join(lines))] == tables(lines)


@pytest.mark.parametrize(
    "text",
    [
        TOML,
        f'title = "One line"\ngivens = """\n{LINE}\n"""\n',
        json.dumps(FPUZZLES, indent=0),
        json.dumps({"solution": "1" * 81, "puzzle": LINE}, indent=1),
        "\n".join(LINK[start : start + 60] for start in range(0, len(LINK), 60)),
        "\n".join(ROWS),
        "\n".join([*ROWS, LINE]),
        f"{LINE[:72]}\n{LINE[72:]}",
        ".~R1C1_4\n.AntiKing\n.Thermo~R2C1~R2C2",
        "1..............G\n" + "1...............\n" * 15,
    ],
)
def test_one_puzzle_over_many_lines_is_one_entry(text):
    assert read(text) == [("f", deduce.load(text).to_table())]


DAMAGED = [LINE[:80], LINE[:20], '{"puzzle": "12', LINK[:90], "x" * 1_100_000, f"{LINE[:80]},{SOLUTION}"]


@pytest.mark.parametrize(
    "bad, place",
    [*product(DAMAGED, range(3)), *product(["not a puzzle", "12345", "???"], (1, 2))],
    ids=lambda v: str(v)[:20],
)
def test_a_bad_line_costs_only_itself(bad, place):
    lines = [json.dumps({"puzzle": LINE}) if bad.startswith("{") else LINE] * 2
    lines.insert(place, bad)
    found = read("\n".join(lines))
    assert [where for where, _ in found] == ["f:1", "f:2", "f:3"]
    assert found.pop(place)[1].startswith(f"f:{place + 1}: ")
    assert [table for _, table in found] == tables([LINE] * 2)


def test_a_faulty_grid_is_one_error():
    [(_, message)] = read("\n".join(ROWS[:8]))
    assert "8 rows of 9 cells" in message


def test_an_empty_file_has_no_entry_and_a_picture_is_named():
    assert read("") == read("# nothing yet\n\n") == []
    with pytest.raises(deduce.PuzzleError, match="^f: this is a picture"):
        read(b"\x89PNG\r\n\x1a\n")


def test_a_bank_is_not_read_ahead():
    class Endless(io.RawIOBase):
        reads = 0

        def read(self, size):
            self.reads += 1
            return f"{LINE}\n".encode()

    stream = Endless()
    found = entries(stream, "f")
    assert [next(found).place for _ in range(3)] == ["f:1", "f:2", "f:3"] and stream.reads == 3
