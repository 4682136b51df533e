"""Renban lines."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import NamedTuple

from deduce.plugin import (
    Automaton,
    Bond,
    Distinct,
    Fact,
    Filled,
    Keys,
    Model,
    Proposal,
    Sight,
    Sketch,
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    bits,
    braces,
    by_trouble,
    capital,
    counted,
    homes,
    in_words,
    listed,
    pair_text,
    union,
    word_count,
)

from .line import Line, from_lit_end, whole

_MOST_SHORT, _MOST_CELLS = 6, 12

RENBAN = Technique(
    "renban",
    1.3,
    "A renban line is a run of consecutive digits. Only runs that each of its cells can join, "
    "and whose every digit has a cell, remain.",
)


_PAIR = Bond("renban line", lambda one, other: abs(one - other) == 1, "is one away from", RENBAN)
_SORTED = (
    "[chosen | taken | (may | able to) (arranged | rearranged | ordered | sorted) [to] | if (sorted | put in order)]"
)
_KIND = "[non repeat | different | and | single | unbroken | set]*"
_RUN = f"""[join set | length n n | set [different]] {_SORTED} {_KIND} [#length {_KIND}]
    (consecutive | unbroken [non repeat] set) {_KIND} [#length digits] [consecutive | placed]"""
_MIXED = "$any_order | (no specific | [possibly] (scrambled | shuffled | jumbled | mixed)) order"


class Renban(Line):
    """The `cells` hold a run of consecutive digits, in any order and without repeats."""

    type = "renban"
    takes_values = True
    noun = "renban line"
    colour = "#e9a8f0"
    sentence = "A renban line holds a run of consecutive digits in any order, without repeats."
    wordings = (
        Wording(
            "line",
            says=_RUN,
            names="renban",
            also=[_MIXED, "$no_repeats", "(no | without) (gaps [or repeats] | repeats or gaps)"],
            tables=whole,
        ),
        Wording("shade cage", _RUN, also=[_MIXED, "$no_repeats"], tables=whole),
    )

    def holds(self, digits: Filled) -> bool:
        return all(high - low == 1 for low, high in pairwise(sorted(digits.at(self.cells))))

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """Its digits differ. If its length is known, they are close, along whichever course it takes."""
        stretch = from_lit_end(stretch, sight)
        cells, length = tuple(dict.fromkeys(stretch)), sight.length
        if len(cells) == length:
            yield self.along(cells)
        elif not length:
            yield self.partly(cells, "len(set(d)) == len(d)", "Its digits do not repeat.")
        else:
            sentence = f"It has {length} cells, so its digits differ by 1 to {length - 1}"
            yield self.partly(cells, f"len(set(d)) == len(d) and max(d) - min(d) < {length}", f"{sentence}.")
            courses = sight.courses(stretch, self.grid.cells, length - len(cells)) if stretch[0] in sight.lit else {}
            lines = [cells + course for course, is_open in courses.items() if is_open]
            if lines and cells not in lines:
                every = list(dict.fromkeys(cell for line in lines for cell in line))
                digits = (f"[{', '.join(f'd[{every.index(cell)}]' for cell in line)}]" for line in lines)
                holds = " or ".join(f"len(set({x})) == len({x}) and max({x}) - min({x}) < {length}" for x in digits)
                ways = listed(("-".join(map(self.grid.name, line[len(cells) :])) for line in lines), "or")
                onward = self.partly(every, holds, f"{sentence}. It goes on through {ways}.")
                yield {**onward, "fogged": every[len(cells) :]}

    def facts(self, model: Model) -> Iterator[Fact]:
        count = len(self.cells)
        if count > self.grid.size:
            yield self.impossible(f"has {count} cells, more than there are different digits")
            return
        yield Distinct(self.cells)
        if count < self.grid.size:
            reason = f"it holds {counted(count, 'consecutive digit')}"
            run = partial(Automaton, self.cells, (self.grid.size, 1), self._step, reason=reason, technique=RENBAN)
            if count > 2:
                yield run(tag="range", say=self._say_range, difficulty=1.6, apart=False, alone=True)
            yield run(tag="run", say=self._say_runs)

    def value_facts(self, model: Model) -> Iterator[Fact]:
        gaps = range(1, len(self.cells))
        return self.unordered(
            lambda a, b: abs(a - b) in gaps, f"it holds {counted(len(self.cells), 'consecutive number')}"
        )

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(2, 6, lambda digits: len(set(digits)) == len(digits) == max(digits) - min(digits) + 1)
        return {"cells": sketch.names(cells + cells[: sketch.chance(0.1)])}

    def _step(self, span: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        """Different digits are consecutive just when they span no more than their number."""
        low, high = min(span[0], digit), max(span[1], digit)
        is_twin = len(self.cells) == 2 and index == 1 and low == high
        return (low, high) if high - low < len(self.cells) and not is_twin else None

    def _say_range(self, w: Words, ways: Ways) -> str | None:
        """A step by the lowest and highest cells alone."""
        if not ways.support:
            return self._say_runs(w, ways)
        reach, lost = len(self.cells) - 1, {w.model.value_of[candidate] for candidate in bits(w.lost)}
        lowest = min(self.cells, key=lambda cell: w.values(cell)[-1])
        highest = max(self.cells, key=lambda cell: w.values(cell)[0])
        floor, ceiling = w.values(highest)[0] - reach, w.values(lowest)[-1] + reach
        if any(floor <= digit <= ceiling for digit in lost):
            return self._say_runs(w, ways)
        causes = list(dict.fromkeys([highest] * (min(lost) < floor) + [lowest] * (max(lost) > ceiling)))
        limits = [f"below {floor}"] * (min(lost) < floor) + [f"above {ceiling}"] * (max(lost) > ceiling)
        none = f"none of its {in_words(len(self.cells))} digits is {' or '.join(limits)}"
        return about("On", self.name, f"{w.holdings(causes)}, so {none}: {w.result()}")

    @property
    def _opening(self) -> str:
        return f"{capital(self.name)} holds {counted(len(self.cells), 'consecutive digit')}"

    @property
    def _all_runs(self) -> list[range]:
        return [range(low, low + len(self.cells)) for low in range(1, self.grid.size - len(self.cells) + 2)]

    def _runs(self, w: Words) -> tuple[list[range], list[str]]:
        """The runs that every cell can join and whose every digit has a cell, and what rules the others out."""
        runs, held = self._all_runs, w.digits_in(self.cells)
        blocks = {("cell", cell): {run for run in runs if not set(run) & set(w.values(cell))} for cell in self.cells}
        for digit in set(self.grid.digits) - set(held):
            blocks["digit", digit] = {run for run in runs if digit in run}
        blocked = set().union(*blocks.values())
        waiting, reasons = set(blocked), []
        while waiting:
            reasons.append(max(blocks, key=lambda reason: len(blocks[reason] & waiting)))
            waiting -= blocks[reasons[-1]]
        absent = sorted(digit for kind, digit in reasons if kind == "digit")
        causes = [w.holding(cell) for kind, cell in reasons if kind == "cell"]
        causes += [f"no cell has {listed(absent, 'or')}"] * bool(absent)
        return [run for run in runs if run not in blocked], causes

    def _say_runs(self, w: Words, ways: Ways) -> str | None:
        """A step by the runs that are left, the digits that all of them hold, and what each digit would need."""
        if len(self.cells) == 2:
            return pair_text(self.name, _PAIR, w, ways)
        runs, causes = self._runs(w)
        because = f"as {listed(causes)}, " if causes else ""
        if not runs:
            return f"{self._opening}. {capital(f'{because}no run fits')}."
        flaws = {run: flaw.text for run in runs if (flaw := _flaw(w, {c: w.values(c) for c in self.cells}, run))}
        if not ways.support:
            spoilt = "; ".join(f"{braces(run)} would leave {flaw}" for run, flaw in flaws.items())
            found = f"{because}it is {listed(map(braces, runs), 'or')}, but {spoilt}"
            return f"{self._opening}. {capital(found)}." if len(flaws) == len(runs) else None
        options = [self._by_runs(w, runs, because), self._by_digits(Stages(w), runs)]
        if 0 < len(flaws) < len(runs):
            alike = {flaw: [braces(run) for run in flaws if flaws[run] == flaw] for flaw in flaws.values()}
            spoilt = listed(f"{listed(spoiled, 'or')} would leave {flaw}" for flaw, spoiled in alike.items())
            reason = f"as {listed([*causes, spoilt])}, "
            options.append(self._by_runs(w, [run for run in runs if run not in flaws], reason))
        best = min((str(stages) for stages in options if stages.done), key=word_count, default="")
        return about("On", self.name, best) if best else None

    def _by_runs(self, w: Words, runs: Sequence[range], because: str) -> Stages:
        offered = f"{because}the run is {listed(map(braces, runs), 'or')}"
        stages = Stages(w, [(offered, ~union(w.board.digit_masks[digit] for run in runs for digit in run))])
        cells = [cell for cell in self.cells if not stages.now.is_placed(cell)]
        placed = stages.now.digits_in(set(self.cells) - set(cells))
        certain = [digit for digit in runs[0] if digit in runs[-1] and digit not in placed]
        confined = homes(stages.now, cells, certain)
        if confined and not stages:
            claim = offered if len(runs) == 1 else f"{because}it must hold {listed(certain)}"
            confined[0] = f"{claim}, and {confined[0][0]}", confined[0][1]
        stages.extend(confined)
        return self._by_digits(stages, runs)

    def _by_digits(self, stages: Stages, runs: Sequence[range]) -> Stages:
        """Finish by what each lost digit would leave without a cell, or a cell without a digit."""
        w, troubles = stages.now, []
        for candidate in bits(w.lost):
            cell, digit = w.model.variable_of[candidate], w.model.value_of[candidate]
            others = {other: [d for d in w.values(other) if d != digit] for other in self.cells if other != cell}
            far = [c for c, left in others.items() if all(abs(d - digit) >= len(self.cells) for d in left)]
            own = [run for run in (runs if stages else self._all_runs) if digit in run]
            flaws = dict.fromkeys(_flaw(w, others, set(run) - {digit}) for run in own)
            homeless = [flaw.homeless for flaw in flaws if flaw and flaw.homeless]
            lacking = len(homeless) == len(flaws) > 0
            if far and (len(w.values(far[0])) < 4 or not lacking):
                trouble = f"leave {w.name(far[0])}, which is {w.options(far[0])}, nothing near enough"
            elif lacking:
                trouble = f"need {listed(homeless, 'or')}, which no other cell can hold"
            elif flaws and all(flaws):
                trouble = f"leave {', or '.join(flaw.text for flaw in flaws if flaw)}"
            else:
                continue
            troubles.append((1 << candidate, trouble))
        stages.add(*by_trouble(w, troubles))
        return stages


class _Flaw(NamedTuple):
    #: To follow "would leave".
    text: str
    #: The digit that has no cell at all, if that is the flaw.
    homeless: int = 0


def _flaw(w: Words, options: Mapping[int, Sequence[int]], digits: Collection[int]) -> _Flaw | None:
    """Why some cells cannot take these digits, one each, if they cannot."""
    places = {digit: [cell for cell in options if digit in options[cell]] for digit in sorted(digits)}
    takes = {cell: [digit for digit in held if digit in digits] for cell, held in options.items()}
    homeless, starved = _short_of(places), _short_of(takes)
    if homeless and (not starved or len(homeless) <= len(starved)):
        room = sorted({cell for digit in homeless for cell in places[digit]})
        if not room:
            return _Flaw(f"no cell for {homeless[0]}", homeless[0])
        return _Flaw(f"only {w.names(room)} for {listed(homeless)}")
    left = sorted({digit for cell in starved for digit in takes[cell]})
    return _Flaw(f"{f'only {listed(left)}' if left else 'nothing'} for {w.names(starved)}") if starved else None


def _short_of(options: Mapping[int, Collection[int]]) -> tuple[int, ...]:
    """The fewest keys that have too few options between them to have one each; none if that takes too many."""
    for count in range(1, _MOST_SHORT + 1):
        for crowd in combinations([key for key in options if len(options[key]) < count][:_MOST_CELLS], count):
            if len(set().union(*(options[key] for key in crowd))) < count:
                return crowd
    return ()
