"""Links in every wrapping, and those that hold no puzzle."""

import json
from urllib.parse import quote

import pytest
from format_samples import FPUZZLES, compressed, fpuzzles, link
from hypothesis import given, settings
from hypothesis import strategies as st

import deduce
from deduce.formats import lzstring

#: Its payload has both + and //, the characters that come to harm.
DOCUMENT = next(
    document
    for document in (FPUZZLES | {"author": f"ÿ{chr(0xFFF0 - n)}\uffff{n}"} for n in range(999))
    if "+" in link(document) and link(document).count("//") > 1
)
LINK = link(DOCUMENT)
PAYLOAD = LINK.partition("=")[2]


def wrapped(text, width=70, before=""):
    return "".join(f"{before}{text[start : start + width]}\r\n" for start in range(0, len(text), width))


WRAPPINGS = {
    "f-puzzles": LINK,
    "www, padded, with more": f"http://www.f-puzzles.com/?load={PAYLOAD}==&solve=1#top",
    "no scheme": f"f-puzzles.com/?load={PAYLOAD}",
    "SudokuPad": f"https://sudokupad.app/fpuz{PAYLOAD}?setting-nogrid=1",
    "SudokuPad, long prefix": f"https://sudokupad.app/fpuzzles{PAYLOAD}",
    "SudokuPad, as a parameter": f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{quote(PAYLOAD, '')}",
    "prefix": f"fpuz{PAYLOAD}",
    "long prefix": f"fpuzzles{PAYLOAD}",
    "bare": PAYLOAD,
    "percent-encoded": f"https://f-puzzles.com/?load={quote(PAYLOAD + '=', '')}",
    "through a redirect": "https://example.org/url?u=" + quote(f"f-puzzles.com/?load={quote(PAYLOAD, '')}", ""),
    "plus became space": LINK.replace("+", " "),
    "URL flavour": PAYLOAD.replace("/", "-"),
    "slashes collapsed": "https://sudokupad.app/fpuz" + PAYLOAD.replace("//", "/", 1),
    "wrapped": wrapped(LINK),
    "wrapped and encoded": wrapped(f"fpuz{quote(PAYLOAD, '')}", 7),
    "quoted in a mail": wrapped(LINK, before="> "),
    "in a sentence": f"Try my 2nd puzzle: <{LINK}>. Enjoy!",
    "in Markdown": f"[Play]({LINK})",
    "in a shortcut file": f"[InternetShortcut]\nURL={LINK}\n",
    "in a record": json.dumps({"input": LINK}),
    "JSON": "// saved today\n" + json.dumps(DOCUMENT, indent=2),
}


@pytest.mark.parametrize("text", WRAPPINGS.values(), ids=WRAPPINGS)
def test_every_wrapping_gives_the_puzzle(text):
    puzzle = deduce.load(text)
    assert puzzle.title == "Knight ♞ 🎉" and not puzzle.warnings
    assert puzzle.to_table() == deduce.load(json.dumps(DOCUMENT)).to_table()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("ab{é♞🎉", max_size=200))
def test_any_text_is_decoded(text):
    assert lzstring.decode(compressed(text)) == text


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("https://f-puzzles.com/?id=y5abcdef", "short link"),
        ("sudokupad.app/abc123xyz", "short link"),
        ("https://tinyurl.com/2p8abcde", "short link"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc", "Penpa"),
        ("https://sudokupad.app/scfAbCdEfGh1jKlMnOp2rStUv", "packing"),
        ("https://sudokuexchange.com/play/?s=A5bC3dE9fG1hI7jK2lM8nO4pQ", "packing"),
        ("https://www.sudokuwiki.org/sudoku.htm?bd=S9B" + "03373o081v1f04093o" * 9, "packing"),
        ("https://sudokupad.app/scl", "cut short"),
        ("https://sudokumaker.app/?puzzle=", "cut short"),
        (LINK[:-40], "cut short"),
        ("https://f-puzzles.com/?load=", "cut short"),
        (LINK[:60] + "zzzz" + LINK[60:], "damaged"),
        (f"{LINK}\n{link(fpuzzles())}", "several links"),
        ("https://example.org/?q=.~R1C1_1\nhttps://example.org/?q=.~R1C1_2", "several links"),
    ],
    ids=lambda value: value[:30],
)
def test_a_link_without_a_puzzle_says_what_to_do(text, complaint):
    with pytest.raises(deduce.PuzzleError, match=complaint):
        deduce.load(text)
