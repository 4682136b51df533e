"""The notation of phrasings, which docs/prose.md describes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import reduce

from .patterns import NUMBER, NUMBERS, AnyOrder, Braces, Choice, Note, Pattern, Repeat, Series, Unbroken, Word
from .text import stem
from .thesaurus import SOFT

#: A bracket with all that is in it, down to some depth, so that one which many phrasings have is read once.
_BRACKET = reduce(lambda inner, _: rf"[(\[](?:[^()\[\]']++|'.'|{inner})*+[)\]]", range(8), "(?!)")
_PIECE = re.compile(rf"{_BRACKET}|<[a-z_]+(?:=[\w,-]+)?>|[$#@]*\w+!?(?:/\w+!?)*|'.'|\S")
_EMPTY = Pattern()


class Notation:
    """Turns phrasings into patterns. Raises `ValueError` for one that is badly written."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts
        self._made: dict[str, Pattern] = {}
        self._alike: dict[tuple[object, ...], Pattern] = {}
        #: Every word that a phrasing has used.
        self.words: set[str] = set()

    def pattern(self, phrasings: Sequence[str]) -> Pattern:
        phrasing = phrasings if isinstance(phrasings, str) else " | ".join(phrasings)
        if phrasing not in self._made:
            pieces = ["", *reversed(_PIECE.findall(phrasing))]
            self._made[phrasing] = self._choice(pieces, "")
        return self._made[phrasing]

    def _choice(self, pieces: list[str], closer: str) -> Pattern:
        options: list[Pattern] = []
        unordered: list[Pattern] = []
        items: list[Pattern] = []
        while True:
            piece = pieces.pop()
            if piece == "*" and items:
                items[-1] = Repeat(items[-1])
            elif piece not in ("|", "&", ")", "]", "}", ""):
                items.append(self._item(piece, pieces))
            else:
                items = [item for item in items if item is not _EMPTY]
                unordered, items = [*unordered, items[0] if len(items) == 1 else self._shared(Series, items)], []
                if piece != "&":
                    options.append(unordered[0] if len(unordered) == 1 else AnyOrder(unordered))
                    unordered = []
                if piece == closer:
                    options += [_EMPTY] * (closer == "]")
                    return options[0] if len(options) == 1 else self._shared(Choice, options)
                if piece not in ("|", "&"):
                    raise ValueError("its brackets do not pair up")

    def _shared(self, kind: type[Series | Choice], parts: list[Pattern]) -> Pattern:
        """One pattern for all that are written alike, so that a sentence is matched against it once."""
        if (key := (kind, *parts)) not in self._alike:
            self._alike[key] = kind(parts)
        return self._alike[key]

    def _item(self, piece: str, pieces: list[str]) -> Pattern:
        if piece in ("(", "["):
            return self._choice(pieces, ")" if piece == "(" else "]")
        if piece == "~":
            return Unbroken(self._item(pieces.pop(), pieces))
        if piece == "{" and pieces[-1].isidentifier():
            return Braces(pieces.pop(), self._choice(pieces, "}"))
        if piece not in self._made:
            self._made[piece] = self._simple(piece)
        return self._made[piece]

    def _simple(self, piece: str) -> Pattern:
        if piece[0] in "([":
            return self._item(piece[0], ["", *reversed(_PIECE.findall(piece, 1))])
        if piece[0] == "<" and piece[-1] == ">":
            key, _, value = piece[1:-1].partition("=")
            if "," in value:
                return Note(key, tuple(map(int, value.split(","))))
            return Note(key, int(value) if value.isdecimal() else value or True)
        if piece[0] == "$":
            if piece[1:] not in self._parts:
                raise ValueError(f"there is no part {piece}")
            return self.pattern(self._parts[piece[1:]])
        if piece[0] == "#":
            return Word(NUMBERS if piece.startswith(NUMBERS) else NUMBER, piece.lstrip("#") or "_")
        if piece[0] in "@'":
            return Word(piece.strip("'"))
        if "/" in piece:
            return Choice([self._item(word, []) for word in piece.split("/")])
        if not piece[0].isalnum():
            raise ValueError(f"{piece!r} means nothing there")
        word = stem(piece.rstrip("!").lower())
        self.words.add(word)
        return _EMPTY if word in SOFT and piece[-1] != "!" else Word(word)
