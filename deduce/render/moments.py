"""A passage in moments, each with a picture of its own: one single of a run, or one inference of a what-if."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..solve.deduction import Deduction
from ..solve.loop import words_for
from ..walkthrough import Passage
from ..words import Words
from .inferences import Inference, cases_of


class Moment(NamedTuple):
    w: Words
    step: Deduction
    #: Inside a what-if, the case's inferences up to this one.
    so_far: Sequence[Inference] = ()
    #: The words that the passage has for it, where these are known.
    told: str = ""

    @property
    def sentence(self) -> str:
        return self.told or " ".join(self.step.say(self.w).split())


def moments(passage: Passage) -> list[Moment]:
    """None if one picture tells it all."""
    moves, found = passage.moves, list[Moment]()
    lines = passage.lines if len(passage.lines) == len(moves) > 1 else [""] * len(moves)
    if len(moves) > 1 and not (passage.folded or lines[0]):
        return []
    for move, line in zip(moves, lines, strict=True):
        w, step = words_for(passage.board, move), move.deduction
        for case in cases_of(w, step):
            found += [Moment(each.w, each.step, case[:count]) for count, each in enumerate(case, 1)]
        found.append(Moment(w, step, told=w.result() if passage.folded or step.cases else line))
    return found if found[1:] else []


def places(text: str, told: Sequence[Moment]) -> Iterator[tuple[int, int]]:
    """From the last moment to the first, where the text tells it. One that it does not tell gets an empty place.

    A technique words its step as it likes, so each is looked for by its sentence, and failing that by its result.
    """
    end = len(text)
    for moment in reversed(told):
        start, cue = text.rfind(moment.sentence, 0, end), moment.sentence
        if start < 0 and (moment.w.placed or moment.w.removed):
            start = text.rfind(cue := moment.w.result(), 0, end)
        yield (start, start + len(cue)) if start >= 0 else (end, end)
        end = start if start >= 0 else end
