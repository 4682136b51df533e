"""Thermometers, strict and slow."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import le, lt
from typing import NamedTuple

from deduce.plugin import (
    Automaton,
    Bond,
    Distinct,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Proposal,
    Said,
    Shape,
    Sight,
    Sketch,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    capital,
    counted,
    listed,
)

from .line import Line

THERMOMETER = Technique(
    "thermometer",
    1.3,
    "Climb from the bulb with the least digits that fit, and come down from the tip with the greatest. "
    "Each cell lies between the two.",
)


class _Limit(NamedTuple):
    """A bound in words, such as "r1c1 is" and "at least 3", with the conclusions that it accounts for."""

    opening: str
    bound: str
    lost: int

    def __str__(self) -> str:
        return f"{self.opening} {self.bound}".strip()


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    slow = {"slow": True} if said.notes.get("slow") else {}
    return ({"cells": path, **slow} for path in figure.paths)


_FROM_BULB = """[you | further] [start | read | move | going] [away] (from | start) [least] [only]
    ([round] (bulb | circle) [end] | round end) [([up | [and] going] to/towards | and ending) [other | flat] end
    | outwards | onwards | upwards]"""
_LAST = "(previous | preceding | last | 1 before) [1]"
_RISING = f"(increase | greater than {_LAST} | low to high)"
_LEVEL = "([stay | remain] the same | stay level)"
_SLOWLY = f"""[either] (increase or {_LEVEL} | {_LEVEL} or increase | (not | non) decrease
    | greater than or equal to {_LAST})"""
_HOW = f"[$neighbours] ({_RISING} <slow=0> | {_SLOWLY} <slow=1>)"


class Thermometer(Line):
    """The digits rise along the `cells` from the first. With `slow` they may also stay level."""

    type = "thermometer"
    takes_values = True
    colour = "#cfcfcf"
    wordings = (
        Wording(
            "thermometer",
            says=[
                f"[{_FROM_BULB}] {_HOW} [order | set | size]* [{_FROM_BULB} | (to | towards) end]",
                f"{_HOW} from bulb in 1 end to [end in] other end",
                "decrease [from end] (to | towards) bulb [end] <slow=0>",
            ],
            names="thermometer <_noun> | slow thermometer <slow=1>",
            also=["(least | less) & bulb", "needn (consecutive | by 1) | by any! amount", "$may_repeat <slow=1>"],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.slow = spec.flag("slow")
        self.noun = "slow thermometer" if self.slow else "thermometer"
        self.sentence = f"Digits {'rise or stay level' if self.slow else 'rise'} along a {self.noun} from its bulb."

    def holds(self, digits: Filled) -> bool:
        return all(a <= b if self.slow else a < b for a, b in pairwise(digits.at(self.path)))

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """Either end shows which way the digits rise."""
        if stretch[0] in sight.lit or stretch[-1] in sight.lit:
            yield self.along(stretch)
            if (more := sight.length - len(stretch)) > 0 and not self.slow:
                holds = f"d[-1] <= {self.grid.size - more}" if stretch[0] in sight.lit else f"d[0] > {more}"
                yield self.partly(stretch, holds, f"It has {sight.length} cells, so it needs room for {more} more.")
        else:
            holds = "sorted(d) in (d, d[::-1])" + " and len(set(d)) == len(d)" * (not self.slow)
            yield self.partly(min(stretch, stretch[::-1]), holds, "Its digits rise one way or the other.")

    def facts(self, model: Model) -> Iterator[Fact]:
        if not self.slow:
            if len(self.path) > len(self.cells):
                yield self.impossible("comes back to a cell that it has left, so it cannot keep rising")
                return
            if len(self.path) > self.grid.size:
                yield self.impossible(f"has {len(self.path)} cells, more than there are digits to rise through")
                return
            yield Distinct(self.cells)
        yield Automaton(
            self.path,
            0,
            lambda last, index, digit: digit if digit > last - self.slow else None,
            reason=f"its digits {'never fall' if self.slow else 'rise'} from the bulb",
            technique=THERMOMETER,
            say=self._say,
            difficulty=1.8 if self.slow else 1.3 if len(self.path) == 2 else 1.5,
        )

    def value_facts(self, model: Model) -> Iterator[Fact]:
        below, above = ("is at most", "is at least") if self.slow else ("is below", "is above")
        bond = Bond(self.noun, le if self.slow else lt, below, THERMOMETER, above)
        return self.bonded(bond, f"it {'never falls' if self.slow else 'rises'} from the bulb")

    def _climb(self, w: Words, path: Sequence[int], sign: int) -> list[int]:
        """The least digits that fit in turn, or with sign -1 the greatest. It stops short where none does."""
        run: list[int] = []
        for index, cell in enumerate(path):
            gap = not self.slow or w.board.sees(cell, path[index - 1])
            fitting = [digit for digit in w.values(cell)[::sign] if not run or sign * (digit - run[-1]) >= gap]
            if not fitting:
                break
            run.append(fitting[0])
        return run

    def _limit(self, w: Words, sign: int) -> _Limit:
        """What the climb from one end shows."""
        path = self.path[::sign]
        run = self._climb(w, path, sign)
        beyond = [
            [d for d in w.values(cell) if sign * d < sign * limit] for cell, limit in zip(path, run, strict=False)
        ]
        cut = {index: w.model.only(path[index], digits) & w.lost for index, digits in enumerate(beyond)}
        hit = [index for index in cut if cut[index]] if len(run) == len(path) else [len(run)]
        if not hit:
            return _Limit("", "", 0)
        start, end = max((i for i in range(hit[0]) if not beyond[i]), default=0), min(hit[-1], len(run) - 1)
        bound = "at least" if sign > 0 else "at most"
        if hit[-1] <= start + 1:
            verb, bound = ("=", "") if len(w.values(path[start])) == 1 else ("is", f"{bound} ")
            return _Limit(f"{w.name(path[start])} {verb}", f"{bound}{run[start]}", sum(cut.values()))
        digits = "-".join(map(str, run[start : end + 1][::sign]))
        span = " to ".join(map(w.name, (path[start], path[end])[::sign]))
        subject = "the digits" if end - start + 1 == len(path) else span
        return _Limit(f"{subject} run", f"{bound} {digits}", sum(cut.values()))

    def _say(self, w: Words, ways: Ways) -> str | None:
        if len(self.path) > len(self.cells) or not all(map(w.values, self.cells)):
            return None
        low, high = self._limit(w, 1), self._limit(w, -1)
        if not ways.support:
            stuck = self.path[len(self._climb(w, self.path, 1)) :]
            return about("On", self.name, f"{low}, but {w.holding(stuck[0])}") if stuck else None
        if w.lost & ~low.lost & ~high.lost:
            return None
        fresh = w.ways(ways.relation, w.model.everything)
        if fresh and not fresh.support & w.lost and not self.slow:
            return f"{capital(self.name)} rises through {counted(len(self.path), 'cell')}, so {w.result()}."
        both = low.opening == high.opening and low.bound != high.bound
        limits = dict.fromkeys(filter(None, (str(low), high.bound if both else str(high))))
        text = about("On", self.name, f"{listed(limits)}, so {w.result()}")
        if self.slow and w.first_time("slow thermometer"):
            return f"Even a slow thermometer rises between cells that see each other. {text}"
        return text

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        slow = sketch.chance(0.3)
        cells = sketch.path(2, 6, lambda digits: len(digits) < 2 or digits[-2] < digits[-1] + slow)
        return {"cells": sketch.names(cells), "slow": slow}

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour=self.colour, size=0.26)
        yield Shape("circle", self.path[:1], colour=self.colour, fill="white" if self.slow else self.colour, size=0.76)
