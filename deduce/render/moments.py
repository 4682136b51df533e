"""A passage in moments, each with a picture of its own: one single of a run, or one inference of a what-if."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.bits import union
from ..solve.deduction import Deduction
from ..solve.loop import words_for
from ..walkthrough import Passage
from ..words import Words
from .inferences import Inference, cases_of


class Moment(NamedTuple):
    w: Words
    steps: Sequence[Deduction]
    #: Inside a what-if, the case's inferences up to this one.
    so_far: Sequence[Inference] = ()
    #: The words that the passage has for it, where these are known.
    told: str = ""

    @property
    def sentence(self) -> str:
        return " ".join(self.steps[0].say(self.w).split())

    def cues(self) -> Iterator[str]:
        """What to look for in a text, best first. A technique may word its inferences as it likes."""
        w = self.w
        yield self.told or self.sentence
        if w.placed or w.removed:
            yield w.result()
            yield from map(w.name, w.model.variables_in(w.placed))


def moments(passage: Passage) -> list[Moment]:
    """None if one picture tells it all."""
    found = []
    lines = (
        [((move,), "") for move in passage.moves]
        if passage.folded
        else zip(passage.by_line, passage.lines, strict=False)
    )
    for moves, line in lines:
        steps = [move.deduction for move in moves]
        for move in moves:
            for case in cases_of(words_for(passage.board, move), move.deduction):
                found += [Moment(each.w, [each.step], case[:count]) for count, each in enumerate(case, 1)]
        conclusions = union(step.removed for step in steps), union(step.placed for step in steps)
        w = words_for(passage.board, moves[0]).concluding(*conclusions)
        if any(step.cases for step in steps):
            line = passage.text.rpartition("\n")[2] if passage.inferences else ""
        found.append(Moment(w, steps, told=line or w.result()))
    return found if found[1:] else []


def places(text: str, told: Sequence[Moment]) -> list[tuple[int, int]]:
    """From the last moment to the first, where the text tells it. One that it does not tell gets an empty place."""
    found, end = [], len(text)
    for moment in reversed(told):
        # An inference stands after its supposition. In a case that only mirrors another, it stands nowhere.
        supposed = Moment(moment.so_far[0].w, [moment.so_far[0].step]).sentence if moment.so_far[1:] else ""
        start = max(0, text.rfind(f"{supposed}.", 0, end)) if supposed else 0
        cue = next((cue for cue in moment.cues() if cue in text[start:end]), "")
        end = text.rindex(cue, 0, end)
        found.append((end, end + len(cue)))
    for index in range(1, len(found) - 1):
        (start, end), after = found[index], found[index + 1][1]
        between = text[after:start].split("\n")
        # A line that no moment claims belongs to the one moment between its neighbours, however it is worded.
        if start == end and len(between) == 3:
            start = after + len(between[0]) + 1
            found[index] = start, start + len(between[1])
    return found
