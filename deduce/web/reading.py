"""Sets each sentence of a puzzle's source beside the rules that were made of it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from ..core.puzzle import Puzzle
from ..render.picture import Picture
from ..walkthrough.preface import rule_sentences
from .request import Reply


class Reading:
    def __init__(self, puzzle: Puzzle, picture: Picture) -> None:
        self.puzzle, self.picture = puzzle, picture
        # Under fog, these leave out whatever would place a hidden clue.
        self._sentences = rule_sentences(puzzle)
        self.rules = self._told(self._sentences, range(len(puzzle.rules)))

    def lines(self) -> Iterator[Reply]:
        """First the rules that no sentence gave; then the sentences in order; then what else was not read."""
        lines = list(self._said())
        told = {rule["text"] for line in lines for rule in line["rules"]}
        for rule in self.rules:
            if rule["text"] not in told:
                yield {"said": "", "status": "read", "rules": [rule], "drawn": False}
        yield from lines

    def _said(self) -> Iterator[Reply]:
        puzzle = self.puzzle
        for said in dict.fromkeys([*puzzle._topics, *puzzle._origins.values(), *puzzle.unread]):
            types = () if said in puzzle.unread else puzzle._topics.get(said, ())
            indexes = self._made_of(said, types)
            own = {puzzle.rules[index].sentence for index in indexes}
            rules = self._told((sentence for sentence in self._sentences if sentence in own), indexes)
            status = "unread" if said in puzzle.unread else "read" if indexes else "remark"
            yield {"said": said, "status": status, "rules": rules, "drawn": said not in puzzle._topics}

    def _made_of(self, said: str, types: Collection[str]) -> list[int]:
        """The rules that a sentence gave, and the typed ones that it speaks of."""
        origins = self.puzzle._origins
        return [
            index
            for index, rule in enumerate(self.puzzle.rules)
            if origins.get(index) == said or (index not in origins and rule.type in types)
        ]

    def _told(self, sentences: Iterable[str], indexes: Iterable[int]) -> list[Reply]:
        """Each sentence with its swatch, and with the cells where those of these rules that say it are drawn."""
        rules = {self.puzzle.rules[index] for index in indexes if not self.puzzle.fog}
        cells: dict[str, set[int]] = {}
        for drawn in self.picture.drawn:
            if drawn.rule in rules:
                cells.setdefault(drawn.rule.sentence, set()).update(drawn.shape.cells)
        return [{"text": s, "swatch": self.picture.sample(s), "cells": sorted(cells.get(s, ()))} for s in sentences]
