"""The rule about every 2x2 block, which two other programs have a type for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..words.phrases import braces, listed
from .draft import Draft


def in_every_block(draft: Draft, place: str, groups: Iterable[Sequence[int]]) -> None:
    """Each block holds a digit of each group."""
    groups = [list(group) for group in groups]
    holds = " and ".join(f"any(x in {group} for x in d)" for group in groups)
    sentence = f"Every 2x2 block holds a digit from each of {listed(map(braces, groups))}."
    draft.add(place, "formula", (0, 1, draft.size, draft.size + 1), holds=holds, sentence=sentence, repeat="shifted")
