"""Reads our own TOML."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import Puzzle, check_rule_count, from_table
from .limits import MOST_DEPTH, check_brackets, too_deep

# An unclosed string matches as far as it can, so that no text is scanned twice.
_STRING_OR_COMMENT = (
    r'(?s)"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}' r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?' r"|'[^'\n]*+'?|#[^\n]*+"
)  # fmt: skip
_ADVICE = {
    r"[“”‘’]": 'Use straight quotes: "like this".',
    r"^\s*\[rules?\]": "Start each rule with [[rule]], in double brackets.",
    r"=\s*(?:True|False|TRUE|FALSE|yes|no)\b": "Write true or false, in lower case.",
    r"=\s*(?!true|false)[A-Za-z.]": 'Text and cells go in quotes: cells = "r1c1 r1c2".',
    r"=\s*0\d": "Write a number without leading zeros.",
    r"^\s*[\w-]+\s*:": "Write key = value, with an equals sign.",
    r"\\": "In double quotes a backslash is written \\\\.",
}


def read_toml(text: str) -> Puzzle:
    # Strings and comments become a letter, and keep their line breaks.
    code = re.sub(_STRING_OR_COMMENT, lambda found: "s" * (found[0][0] != "#") + "\n" * found[0].count("\n"), text)
    check_brackets(code)
    check_rule_count(code.count("[[rule]]") + code.count("{"))
    if re.search(rf"(?<![\w-])[\w-]++(?:[ \t]*+\.[ \t]*+[\w-]++){{{MOST_DEPTH}}}", code):
        raise too_deep()
    headings = (n for n, line in enumerate(code.split("\n"), 1) if "[[" in line and "".join(line.split()) == "[[rule]]")
    places = [f"line {number}" for number in headings]
    check_rule_count(len(places))
    table = _parse(text)
    _check_order(table)
    return from_table(table, places)


def _parse(text: str) -> dict[str, Any]:
    # Text copied from a web page has no-break spaces in its indentation and round its equals signs.
    text = (
        re.sub(r"(?m)^[\w\[\] \t\u00a0\u3000-]++(?:=[ \t\u00a0]*+)?", _with_plain_spaces, text)
        if "\u00a0" in text
        else text
    )
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(_explained(str(error), text)) from None
    except ValueError:
        raise PuzzleError("there is a number with thousands of digits. Clues are small whole numbers.") from None


def _with_plain_spaces(found: re.Match[str]) -> str:
    return found[0].replace("\u00a0", " ")


def _explained(message: str, text: str) -> str:
    problem, _, where = message.rpartition(" (at ")
    problem = problem[:1].lower() + problem[1:120]
    found = re.match(r"line (\d+), column (\d+)", where)
    if not found:
        return f"at the end of the text: {problem}. Close every quote and bracket, and see that nothing is cut off."
    line = text.split("\n")[int(found[1]) - 1]
    advice = next((advice for sign, advice in _ADVICE.items() if re.search(sign, line[:200])), "")
    if "overwrite" in problem:
        problem, advice = "this key is given twice", "Give it once, or start a new rule with [[rule]] above it."
    advice = advice or "Each line is key = value, or [[rule]]."
    return f"line {found[1]}, column {found[2]}: {problem}, in {quoted(line.strip())}. {advice}"


def _check_order(table: dict[str, Any]) -> None:
    """In TOML a key belongs to the heading above it, which surprises people who add the givens last."""
    rules = table.get("rule")
    for number, rule in enumerate(rules if isinstance(rules, list) else [], 1):
        for key in ("givens", "topology", "fog"):
            if isinstance(rule, dict) and key in rule and key not in table:
                raise PuzzleError(
                    f"rule {number}: the key {key!r} belongs to the puzzle. Move it above the first [[rule]]."
                )
