"""A walkthrough as Markdown, for a forum post."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..walkthrough import Passage
from .safe import one_line, printable


def _inline(text: str) -> str:
    """One line of text in which nothing is read as markup, a link or a mention."""
    text = re.sub(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text))
    text = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", re.sub(r"^[-+=]", r"\\\g<0>", text))
    return text.replace("\\`deduce check\\`", "`deduce check`")


class Markdown:
    def title(self, text: str) -> str:
        return f"# {_inline(text)}"

    def heading(self, text: str) -> str:
        return f"## {text}"

    def paragraph(self, text: str, label: str = "") -> str:
        body = "  \n".join(_inline(line) for line in text.split("\n") if line.strip())
        return f"**{_inline(label)}:** {body}" if label else body

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"- {_inline(item)}" for item in items)

    def grid(self, lines: Sequence[str]) -> str:
        return "\n".join(["```text", *map(printable, lines), "```"])

    def passages(self, passages: Sequence[Passage]) -> str:
        return "\n".join(map(self._passage, passages))

    def _passage(self, passage: Passage) -> str:
        number = f"{passage.number}. "
        indent = " " * len(number)
        lesson = f" *({_inline(passage.lesson)})*" if passage.lesson else ""
        head = f"{number}**{_inline(passage.headline)}**{lesson} "
        head += f"  \n{indent}".join(map(_inline, passage.lines))
        return "\n".join([head, *(f"{indent}- {_inline(line)}" for line in passage.inferences)])
