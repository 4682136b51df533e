"""What a clue's text says of its total: a number, a letter that stands for one, or something vaguer, such as "<10"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..core.figures import Figure
from ..core.wording import Keys, Said

#: The rules whose total is no more than the sum of their `cells`, and by kind of figure, how such a total is drawn.
_PLAIN_SUMS = ("killer-cage", "sum", "little-killer")
_PICTURES = {"cage": "cage", "pointer": "diagonal", "dot": "dot", "corner": "dot", "shade": "shade"}
_TO_CLUE_AS = {
    "less": "<{}",
    "more": ">{}",
    "most": "<={}",
    "least": ">={}",
    "ends": "*{}",
    "multiple": "multiple of {}",
}
_VAGUE = re.compile(r"(?:[<>]=?|[≤≥≠])[0-9]+|[0-9]+\+|[0-9]+-[0-9]+|[0-9?]{1,3}|odd|even|prime|square")

_LETTERS = "[letters] @letter [[and | or] @letter]*"
_FIND = "(determine | deduce | discover | find [out] | found | calculate | (work | figure) out | decide | identify)"
_SOLVER = "(solver | you | player)"
_HOW = "[logically | (during | while) solve | part (solve | puzzle | challenge)]"
_HIDDEN = "[unknown | hidden | secret | mystery | missing | fixed | constant | certain | whole | positive | some]*"
_WILD = (
    "('?' <wild> | question marks <wild> | '*' | x <wild=x> | y <wild=y> | n <wild=n>) [symbol | sign | in clue/sum]"
)
_LOST = "(hidden | obscured | smudged | erased)"
_BOUND = "[# | @letter | clue | digit]"
_MEANS = f"[sign | symbol] {_BOUND} [show] [sum] [to]"
_ABOVE, _BELOW = "(greater | above | over) [than]", "(less | below | under) [than]"
_EITHER_WAY = f"[either] #off ({_ABOVE} [$clue] or [#off] {_BELOW} | {_BELOW} [$clue] or [#off] {_ABOVE})"
_TO_CLUE = f"""({_EITHER_WAY} | #off (away | off) | within! #leeway | (multiple | divisible) <to_clue=multiple>
    | less than <to_clue=less> | greater than <to_clue=more> | end (in | with) <to_clue=ends>
    | (at least | greater than or equal to | no less than) <to_clue=least>
    | (at most | less than or equal to | no greater than) <to_clue=most>) $clue | $clue plus or minus #off"""
_TRUE_SUM = "[actual | true | real] sum"
_ROUNDED = "rounded [off] to (nearest | closest) [multiple] #rounded"
#: Parts for phrasings. What they note is for `with_total`.
PARTS = {
    "to_be_found": f"""([left | up | yet] [to] {_FIND} [{_SOLVER}] | ({_SOLVER} | your (job | task | goal)) [to] {_FIND}
        | (left | up) [to] {_SOLVER} [to {_FIND}] | unknown) {_HOW}""",
    "near_clue": f"""$sum_to ({_TO_CLUE}) | {_TRUE_SUM} ({_TO_CLUE} | differs $clue by #off)
        | $clue (differs {_TRUE_SUM} by #off | [show] {_EITHER_WAY} {_TRUE_SUM})
        | (@mention [$clue] | $clue @mention)
            ((off | wrong | out) by #off | [either] #off (high or [#off] low | low or [#off] high) | {_ROUNDED})
        | ($clue $gives_sum | $sum_to $clue) [if] {_ROUNDED} | [sum] {_ROUNDED} [[show] $clue]
        | $clue [show] ((last | final | units) digit <to_clue=ends> | (maximum | upper bound) <to_clue=most>
            | (minimum | lower bound) <to_clue=least> | (factor | divisor) <to_clue=multiple>) [possible] sum""",
    "legend": f"""[sum | clues] [{_LETTERS}] [sum] [show [#] {_HIDDEN} (digits | sums)] $to_be_found
        | {_LETTERS} show [#] {_HIDDEN} (numbers | values | sums)
        | [clues] [show] same (digit | sum) @letter <same> | clues [show] same [digit | sum] <same>
        | [clues] [given] same letter [show] same (sum | value)
        | [some] ([digits] (clues | sums) | digits) (replaced | hidden | encoded) ({_WILD} | letters)
        | some (clues | sums) [digits] [partly | partially] {_LOST} <coded>
        | {_WILD} [wild/wildcard [and]] [may] [show | stand | replace | hide | conceal | cover | placeholder | refer to]
            {_HIDDEN} [single | 1 | any!]
            (digit [[from] 0 to 9 | including 0] | (number | sum) <wild=0>) [$to_be_found]
        | [clues | sums] (no | not | without) leading 0/zeros
        | [2 digit] ((clues | sums | numbers) not | no (clue | sum | number)) start 0
        | (or | [some cases | sometimes | some clues] [show] only) parity [sum] [odd or even] [sum] [given] <parity>
        | o [show] odd [sum] [and] e [show] even [sum] <parity> | e [show] even [sum] [and] o [show] odd [sum] <parity>
        | [clue] [such as] ('<' {_MEANS} less | '>' {_MEANS} greater) [than {_BOUND}]
        | some (clues | sums) [given | show] ((inequalities | bounds) | [only] [show] whether [sum] odd or even)
        | [clue] ('<' or '>' | '>' or '<') {_MEANS} (less or greater | greater or less) than {_BOUND}
        | different ('?' | question marks) ((may | needn) (different | same)) [digits]
        | [clues | sums] (encrypted | encoded | given code) <coded>""",
}


def with_total(keys: Keys, figure: Figure, said: Said, key: str = "sum") -> Iterator[Keys]:
    """The tables for a clue: its `keys`, and under `key` the total that the figure's text gives.

    That is a number or the name of an unknown, and an inexact total adds a table of its own. There are no tables if
    the text is not understood.
    """
    text = "".join(figure.text.split())
    if "coded" in said.notes and all(each.number is not None for each in said.figures):
        # Plain numbers that are said to be in code do not mean what they say.
        return
    if said.notes.get("same") and text in ("", "?"):
        yield {**keys, key: "N"}
    elif vague := _inexact(text.lower(), figure, said):
        if vague == "any" and keys.get("type") == "killer-cage":
            yield keys
        elif keys.get("type") in _PLAIN_SUMS:
            yield from [keys] * (keys["type"] == "killer-cage")
            picture = _PICTURES.get(figure.kind, "line")
            yield {"type": "inexact-total", "cells": keys["cells"], "is": vague, "draw": picture}
        else:
            yield {**keys, key: (name := _name(figure, said))}
            yield from [{"type": "inexact-total", "unknown": name, "is": vague}] * (vague != "any")
    elif figure.number is not None:
        yield {**keys, key: figure.number}
    elif re.fullmatch("[A-Za-z]|[A-Z]{2,3}", text):
        yield {**keys, key: text}
    elif (shift := re.fullmatch(r"([A-Za-z])([-+])([0-9]{1,2})", text)) and shift[1] in (f.text for f in said.figures):
        name, way = f"{shift[1]}_{'plus' if shift[2] == '+' else 'less'}_{shift[3]}", 1 if shift[2] == "+" else -1
        yield {**keys, key: name}
        yield {"type": "related-totals", "groups": [shift[1], name][::way], "relation": "step", "value": int(shift[3])}


def _inexact(text: str, figure: Figure, said: Said) -> str:
    """The text as the key `is` of an inexact total; empty if it is not one."""
    notes, number = said.notes, figure.number
    if number is not None:
        if off := notes.get("off"):
            return f"{number - off}/{number + off}" if number >= off else str(number + off)
        if step := notes.get("rounded"):
            return f"{max(0, number - step // 2)}-{number + (step - 1) // 2}"
        if leeway := notes.get("leeway"):
            return f"{max(0, number - leeway)}-{number + leeway}"
        return _TO_CLUE_AS.get(notes.get("to_clue", ""), "").format(number)
    if notes.get("parity") and text in ("o", "e"):
        return "odd" if text == "o" else "even"
    if text == "?" and not notes.get("wild") and not any("?" in f.text and f.text != "?" for f in said.figures):
        return "any"
    text = re.sub("[_*#□]", "?", text.replace(str(notes.get("wild", "?")), "?"))
    if (said.noun or notes) and re.fullmatch("[1-9][xyn]|[xyn][0-9]", text):
        # The rule refuses this, unless the prose goes on to say that the letter is wild.
        return text
    options = re.split("or|[/|]", text)
    return "/".join(options) if all(map(_VAGUE.fullmatch, options)) else ""


def _name(figure: Figure, said: Said) -> str:
    """A name for the total of a clue outside the grid, from its side and place: "L3" is left of row 3."""
    (row, column), (last_row, last_column) = map(said.grid.position, (figure.cells[0], figure.cells[-1]))
    if figure.kind == "outside" and row == last_row:
        return f"{'L' if column < last_column else 'R'}{row + 1}"
    if figure.kind == "outside" and column == last_column:
        return f"{'T' if row < last_row else 'B'}{column + 1}"
    return f"{'S' if row < last_row else 'N'}{'E' if column < last_column else 'W'}_{said.grid.name(figure.cells[0])}"
