"""A walkthrough as plain text, with colour for a terminal."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..walkthrough import Passage
from .safe import one_line, printable

WIDTH = 100
_BOLD, _FAINT, _RED, _GREEN, _YELLOW, _CYAN = "1", "2", "31", "32", "33", "1;36"
_RESULT = r"(?<!\+ )r\d+c\d+ = \d+(?! \+|\d)|≠ \d+(?:[,-]\d+)*"


class Text:
    def __init__(self, colour: bool = False, width: int = WIDTH) -> None:
        self.colour, self._width = colour, width

    def _paint(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour else text

    def _wrap(self, text: str, first: str = "", rest: str = "") -> list[str]:
        """Lines that break between words, and never inside "r1c1 = 5" or "box 3"."""
        lines, line, empty = [], first, True
        for word in re.findall(r"\(?(?:box|row|column) \d\S*|\S+(?: [=≠] \S+)?", printable(text)):
            if not empty and len(line) + 1 + len(word) > self._width:
                lines.append(line)
                line, empty = rest, True
            line += word if empty else f" {word}"
            empty = False
        return [*lines, line.rstrip()]

    def _results(self, text: str) -> str:
        if not self.colour:
            return text
        return re.sub(_RESULT, lambda match: self._paint(_RED if "≠" in match[0] else _GREEN, match[0]), text)

    def title(self, text: str) -> str:
        return self._paint(_BOLD, one_line(text))

    def heading(self, text: str) -> str:
        return f"{self._paint(_BOLD, text)}\n{self._paint(_FAINT, '-' * len(text))}"

    def paragraph(self, text: str, label: str = "") -> str:
        label = f"{one_line(label)}:" if label else ""
        indent = "  " if label else ""
        first, *others = printable(f"{label} {text}").split("\n")
        lines = self._wrap(first, "", indent) + [line for o in others for line in self._wrap(o, indent, indent)]
        colour = _YELLOW if label == "Warning:" else _BOLD
        return "\n".join(lines).replace(label, self._paint(colour, label), 1) if label else "\n".join(lines)

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(line for item in items for line in self._wrap(item, "- ", "  "))

    def grid(self, lines: Sequence[str]) -> str:
        text = "\n".join(f"    {printable(line)}" for line in lines)
        return re.sub(r"[-+|.]+", lambda match: self._paint(_FAINT, match[0]), text) if self.colour else text

    def passages(self, passages: Sequence[Passage]) -> str:
        return "\n".join(map(self._passage, passages))

    def _passage(self, passage: Passage) -> str:
        number, heading = f"{passage.number:>2}. ", one_line(passage.headline)
        indent = " " * len(number)
        first, *joined = passage.lines
        lines = self._wrap(f"{heading} {first}", number, indent)
        for line in joined:
            lines += self._wrap(line, indent, indent)
        for inference in passage.inferences:
            lines += self._wrap(inference, indent + "  ", indent + "    ")
        text = self._results("\n".join(lines)).replace(heading, self._paint(_CYAN, heading), 1)
        lesson = self._wrap(f"({passage.lesson})", indent, indent + " ") if passage.lesson else []
        return "\n".join([text, *(self._paint(_FAINT, line) for line in lesson)])
