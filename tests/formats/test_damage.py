"""However an input is cut or garbled, a reader gives a puzzle or a `PuzzleError`, and nothing else."""

import copy
import io
import json
import re
import tomllib
from contextlib import suppress
from random import Random

import pytest
from format_samples import FPUZZLES, LINE, TOML, VERSION_1, cells, fpuzzles, link
from hypothesis import strategies as st
from sudokupad import cage, pad
from test_batch import BANKS
from test_classic import SPELLINGS
from test_iss import MEANINGS
from test_links import WRAPPINGS
from test_seeing import ARROWS, ENDS, LINES, SHAPES
from test_sudokumaker import TYPED, made
from test_sudokupad import COMPACT, FORMS

import deduce
from deduce.formats import load_bytes
from deduce.formats.batch import entries
from deduce.formats.fpuzzles_clues import CLUES
from deduce.formats.fpuzzles_drawings import DRAWN
from deduce.formats.toml_writer import to_toml
from deduce.testing.profiles import attack

TEXTS = {
    "TOML": [TOML, *(stored["toml"] for stored in VERSION_1)],
    "classic": [*SPELLINGS.values()],
    "link": [*WRAPPINGS.values()],
    "SudokuPad": [*FORMS.values(), *[COMPACT] * 8],
    "ISS": [*MEANINGS, f".Shape~4x4.NoBoxes.Jigsaw~{'0011' * 2}{'2233' * 2}.Windoku", ".EqualSum~R1C1~-~R2C2~R2C3"],
    "killer": ["3x3:d:k:" + "".join(f"{45 * 256 + cell // 9}:" for cell in range(81)), "j<<<<<<<<" * 8 + "^" * 9],
}
SCRAPS = [
    *"0179.,;|-+=~_#%&/\\\"'[]{}()<>: \t\n\r\0AGRCrcxé²½１٣\ufeff\u2028\ud800",
    *("10", "17", "-1", "9" * 30, "1e9", "nan", "true", "null", '"""', "[[rule]]\n", "%2", "N4Ig", "R1C1", "r1c1 "),
]
VALUES = [
    *(None, True, False, 0, 1, 2, -1, 6, 7, 17, 10**30, 1.5, float("nan"), float("inf"), "", " ", "0", "A", "²", "X"),
    *("R1C1", "R0C0", "R7C7", "R1.5C2", "r1c1 r1c1", "r1c1 r1c2 r1c1", "r1c1 r6c6", "#12", "#12345", "FOW", "\ud800"),
    *([], {}, [[]], [{}], [None], [1], [1, 1], ["R1C1"], [["R1C1"]], ["R1C1", "R1C1"], ["A", "A"], {"cells": 1}),
]
_FIELDS = {"cells": cells("11 12"), "cloneCells": cells("33 34"), "lines": [cells("11 21 31")], "values": [1]}


def with_one(key):
    """A sound f-puzzles document with one clue or drawing under this key."""
    outside = key in ("sandwichsum", "xsum", "skyscraper", "littlekillersum")
    item = _FIELDS | {"cell": "R0C2" if outside else "R2C2", "value": "X" if key == "xv" else "3", "direction": "DR"}
    return fpuzzles(**{key: [item | {"outlineC": "#67F067"}]}, negative=["ratio"], solution="123456" * 6)


def small(**drawings):
    """Without regions, so that the damage falls on the drawings."""
    return pad(regions=[], **drawings)


MADE_DRAWINGS = [
    {"type": 1, "regions": [0] * 6 + [-1] * 30},
    {"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 1.5, "y": 0.5}]], "style": {"color": "#F00", "thickness": 1}},
    {"type": 2001, "cages": [{"cells": [0, 1], "value": "A"}]},
    {"type": 2002, "params": [{"type": "text", "text": "X"}], "symbols": [[1, 0.5, 0]]},
]
CELL = {"value": 1, "given": True, "region": 0, "givenPencilMarks": [1, 2], "c": "#FFD0D0", "cArray": ["#A8A8A8"]}
DOCUMENTS = {
    "f-puzzles": [*map(with_one, [*CLUES, *DRAWN]), *[FPUZZLES | {"grid": [[CELL, *[{}] * 5], *[[{}] * 6] * 5]}] * 5],
    "SudokuPad": [
        *(small(lines=lines) for lines, _ in LINES.values()),
        *(small(lines=lines, underlays=shapes) for lines, shapes, _ in ENDS.values()),
        *(small(arrows=arrows, lines=lines, overlays=shapes) for arrows, lines, shapes, _ in ARROWS.values()),
        *(small(overlays=shapes) for shapes, _ in SHAPES.values()),
        pad("Killer rules apply.", 1, "1" * 64, cages=[cage(22, value=3)], foglight=[[1, 1]], triggereffect=[{"a": 1}]),
    ],
    "SudokuMaker": [made(constraints=[constraint]) for constraint in (*(typed for typed, _ in TYPED), *MADE_DRAWINGS)],
    "table": [tomllib.loads(text) for text in TEXTS["TOML"]],
    "record": [{"puzzle": LINE}, {"input": link(FPUZZLES)}, {"puzzle": {"puzzle": [[1, 0, 0, 0]] * 4}}],
}
RANDOMS = st.integers(0, 2**32).map(Random)


def garbled(random, text, scraps=SCRAPS):
    for _ in range(random.choice((1, 1, 2, 5))):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 1, 1, 2, 5, 20))
        head, middle, tail = text[:start], text[start:end], text[end:]
        scrapped = head + random.choice(scraps) + tail
        text = random.choice([head, tail, head + tail, head + middle * 3 + tail, *[scrapped] * 4])
    return text


def slots(value):
    """Every place in a document that holds a value, apart from empty cells, which would be most of them."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        if value[key] != {}:
            yield value, key
            yield from slots(value[key])


def spoilt(random, document):
    document = json.loads(json.dumps(document))
    for holder, key in random.choices([*slots(document)], k=random.choice((1, 1, 2, 3))):
        with suppress(LookupError):
            if random.random() < 0.15:
                del holder[key]
            else:
                holder[key] = copy.deepcopy(random.choice(VALUES))
    return json.dumps(document)


def assert_read_or_refused(load):
    """What is read can be written and read again. A refusal is one short line."""
    try:
        puzzle = load()
    except deduce.PuzzleError as error:
        assert re.fullmatch(r"[^\s:].{10,1500}", str(error))
    else:
        assert deduce.load(to_toml(puzzle).encode().decode()).givens == puzzle.givens


def each_of_twenty(check, examples=25):
    """One example stands for twenty inputs, since drawing it costs more than reading them."""
    attack(RANDOMS, lambda random: [check(random) for _ in range(20)], examples, share=0.01)


@pytest.mark.parametrize("kind", TEXTS)
def test_garbled_text(kind):
    each_of_twenty(lambda r: assert_read_or_refused(lambda: deduce.load(garbled(r, r.choice(TEXTS[kind])))))


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_wrong_and_missing_values(kind):
    def check(random):
        text, lines = spoilt(random, random.choice(DOCUMENTS[kind])), random.choice([[], ["renban"], ["green=arrow"]])
        assert_read_or_refused(lambda: deduce.load(text, drawn_lines=lines))

    each_of_twenty(check, examples=40)


def test_garbled_files_in_any_encoding():
    texts = [TOML, json.dumps(FPUZZLES), SPELLINGS["sheet with a title"]]
    texts += [bank for bank in BANKS.values() if isinstance(bank, str)]

    def check(random):
        data = random.choice(texts).encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]))
        data = garbled(random, data, [bytes([byte]) for byte in range(256)])
        assert_read_or_refused(lambda: load_bytes(data, "file"))
        with suppress(deduce.PuzzleError):
            for entry in entries(io.BytesIO(data), "file"):
                assert_read_or_refused(entry.load)

    each_of_twenty(check, examples=10)


@pytest.mark.parametrize(
    "text", [link(FPUZZLES), json.dumps(FPUZZLES), FORMS["scl"], COMPACT], ids=lambda text: text[:5]
)
def test_a_link_that_is_cut_anywhere_never_gives_another_puzzle(text):
    whole = deduce.load(text).to_table()
    for length in range(len(text)):
        with suppress(deduce.PuzzleError):
            assert deduce.load(text[:length]).to_table() == whole
