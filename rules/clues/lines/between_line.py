"""Between lines."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Keys,
    Model,
    Proposal,
    Said,
    Shape,
    Sight,
    Sketch,
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    braces,
    by_trouble,
    in_words,
    listed,
    misfits,
    union,
)

from .ends import EndsLine
from .line import from_lit_end

BETWEEN = Technique(
    "between-line",
    1.8,
    "One circle is below every digit on a between line and the other is above, with room between them for all.",
)
_MOST_CROWDS = 12


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """With no cell between them, one of the circles may only lie on a longer line."""
    if figure.path[2:] and not figure.text:
        yield {"cells": figure.path}


class BetweenLine(EndsLine):
    """The digits inside the line of `cells` lie strictly between the digits at its ends."""

    type = "between-line"
    takes_values = True
    noun = "between line"
    colour = "#9aa7b8"
    sentence = "The digits on a between line lie strictly between the digits in its two circles."
    technique = BETWEEN
    wordings = (
        Wording(
            "tether",
            says=[
                "[other | remaining] [$between_circles] [numerically] between ($ends | outside digits) [numerically]",
                "[$between_circles] greater than (1 | less) $ends and less than (other | greater) [1 | $ends]",
            ],
            names="between line",
            also=[
                "$may_repeat",
                "not inclusive | exclusive | (excluding | not equal [to]) (they | $ends)",
                "join $ends",
            ],
            tables=_tables,
        ),
    )

    def ends_fit(self, low: int, high: int) -> bool:
        return True

    def fits(self, low: int, high: int, digit: int) -> bool:
        return low < digit < high

    def demand(self, ends: str) -> str:
        return f"its digits lie between {ends}"

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """A fogged cell may be a circle, but even so it is on the same side of the first circle as the line."""
        stretch = from_lit_end(stretch, sight)
        holds = f"all(1 < x < {self.grid.size} for x in d[1:-1])"
        if stretch[0] in sight.lit:
            holds += " and (all(x > d[0] for x in d[1:]) or all(x < d[0] for x in d[1:]))"
        yield self.partly(stretch, holds, "Its digits lie between its circles, wherever those are.")

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.inner:
            yield from super().facts(model)

    def value_facts(self, model: Model) -> Iterator[Fact]:
        """A long line has too many ways, so its cells are also taken one by one, and house by house."""
        if self.closed or set(self.ends) & set(self.inner):
            yield from self.facts(model)
            return
        houses = [[cell for cell in self.inner if cell in house.variables] for house in model.facts if not house.rule]
        ends = " and ".join(map(self.grid.name, self.ends))
        for cells in dict.fromkeys(filter(None, [*zip(self.inner), *map(tuple, houses), self.inner])):
            reason = f"{listed(map(self.grid.name, cells))} {'lie' if cells[1:] else 'lies'} between {ends}"
            yield Automaton(self.ends + cells, (), self._step, reason=reason, tag="values")

    def say(self, w: Words, ways: Ways) -> str | None:
        if not all(map(w.values, self.cells)):
            return None
        if not ways.support:
            return self._say_broken(w)
        stages = Stages(w)
        self._tell_circles(stages)
        self._tell_ends(stages)
        stages.add(*by_trouble(w, self._demands(stages.now)))
        self._tell_inside(stages)
        stages.add(*by_trouble(w, self._squeezes(stages.now)))
        if not stages.done:
            stages.add(f"no other digits keep the line between the circles, as {w.holdings(self.causes(w, ways))}")
        return about("On", self.name, stages)

    def _tell_ends(self, stages: Stages) -> None:
        self._tell_inside(stages)
        for end, other in (self.ends, self.ends[::-1]):
            self._tell_sides(stages, end, other)
        self._tell_inside(stages)

    def _demands(self, w: Words) -> Iterator[tuple[int, str]]:
        """Each lost digit of a circle, with what it would ask of the other circle."""
        for end, other in (self.ends, self.ends[::-1]):
            for digit in w.model.values_in(w.lost, end):
                limits, possible = [], False
                for sign, side in ((-1, "below"), (1, "above")):
                    beyond = [[sign * d for d in w.values(cell) if sign * d > sign * digit] for cell in self.inner]
                    if all(beyond):
                        bar = max(map(min, beyond))
                        limits.append(f"{side} {sign * bar}")
                        possible |= any(sign * d > bar for d in w.values(other))
                if limits and not possible:
                    yield w.model.only(end, [digit]), f"need {w.name(other)} {' or '.join(limits)} to enclose the line"

    def _squeezes(self, w: Words) -> Iterator[tuple[int, str]]:
        """Each lost inner digit whose circles would shut out another inner cell."""
        spans = {(min(pair), max(pair)) for pair in product(*map(w.values, self.ends))}
        for cell in self.inner:
            for digit in w.model.values_in(w.lost, cell):
                own = sorted(span for span in spans if self.fits(*span, digit))
                shut = (c for c in self.inner if not any(self.fits(*span, d) for span in own for d in w.values(c)))
                if own and (other := next(shut, None)) is not None:
                    circles = listed(map(braces, own), "or")
                    yield w.model.only(cell, [digit]), f"make the circles {circles}, and leave {w.name(other)} nothing"

    def _say_broken(self, w: Words) -> str | None:
        digits = w.digits_in(self.ends)
        for cell in self.inner:
            if not any(digits[0] < digit < digits[-1] for digit in w.values(cell)):
                return about("On", self.name, f"{w.holding(cell)}, but {listed(map(w.holding, self.ends))}")
        return None

    def _extremes(self, w: Words) -> tuple[int, int]:
        """The inner cell whose greatest digit is least, and the one whose least digit is greatest."""
        return min(self.inner, key=lambda c: w.values(c)[-1]), max(self.inner, key=lambda c: w.values(c)[0])

    def _tell_inside(self, stages: Stages) -> None:
        """The inner cells lie within the widest span that the circles allow."""
        w = stages.now
        spans = [sorted(pair) for pair in product(*map(w.values, self.ends)) if abs(pair[0] - pair[1]) > 1]
        inside = {digit for low, high in spans for digit in range(low + 1, high)}
        outside = union(w.model.only(cell, set(self.grid.digits) - inside) for cell in self.inner)
        lost = w.values_of(outside & w.lost)
        least, *_, most = w.digits_in(self.ends) * 2
        if set(lost) <= {1, self.grid.size}:
            reason = f"{listed(lost)} never lie{'s' * (len(lost) == 1)} between two digits"
        elif any(least < digit < most for digit in lost) or len(w.digits_in(self.ends)) < 4:
            reason = f"the circles are {listed(map(w.options, self.ends))}"
        elif lost[0] <= least and lost[-1] >= most:
            reason = f"the circles are within {least} to {most}"
        else:
            reason = f"the circles are {f'at least {least}' if lost[0] <= least else f'at most {most}'}"
        stages.add(reason, outside)

    def _tell_circles(self, stages: Stages) -> None:
        """No circle holds a digit that has inner digits on both sides of it, or on it."""
        w = stages.now
        low, high = self._extremes(w)
        span = range(w.values(low)[-1], w.values(high)[0] + 1)
        shown = w.holding(low) if low == high else f"{w.limit(low, -1)} and {w.limit(high, 1)}"
        if span:
            reason = f"{shown}, so one circle is below {span[0]} and the other above {span[-1]}:"
            stages.add(reason, union(w.model.only(end, span) for end in self.ends))

    def _tell_sides(self, stages: Stages, end: int, other: int) -> None:
        """If the other circle cannot be above some inner cell, it is the low one and this the high; or the reverse."""
        for sign, (near, far) in ((1, ("low", "high")), (-1, ("high", "low"))):
            w = stages.now
            bars = self._extremes(w)[::sign]
            bar = w.values(bars[1])[::sign][0]
            if sign * (w.values(other)[::sign][-1] - bar) > 0:
                continue
            settled = f"{w.limit(other, -sign)} and {w.limit(bars[1], sign)}, so {w.name(end)} is the {far} circle:"
            floor = w.values(other)[::sign][0]
            wrong = w.model.only(end, [d for d in self.grid.digits if sign * d <= sign * bar])
            wrong |= union(
                w.model.only(c, [d for d in self.grid.digits if sign * d <= sign * floor]) for c in self.inner
            )
            stages.add(settled, wrong)
            edge = w.values(bars[0])[::sign][-1]
            beyond = w.model.only(other, [d for d in self.grid.digits if sign * d >= sign * edge])
            which = "" if stages.now is not w else f"{settled}, and {w.name(other)} the {near}; "
            stages.add(f"{which}{w.limit(bars[0], -sign)}", beyond)

    def say_room(self, w: Words, ways: Ways) -> str | None:
        """A step by the room that the circles must leave for some cells that all differ."""
        groups = (
            group for count in range(min(len(self.inner), 7), 1, -1) for group in combinations(self.inner[:9], count)
        )
        stages = Stages(w)
        crowds = list(islice((group for group in groups if w.all_differ(group)), _MOST_CROWDS))
        if not ways.support:
            return None
        for tell in (self._tell_reach, self._tell_room):
            for crowd in crowds:
                tell(stages, crowd)
            if stages:
                self._tell_ends(stages)
        stages.add(*misfits(stages.now, ways.relation))
        return about("On", self.name, stages) if stages.done else None

    def _tell_reach(self, stages: Stages, crowd: Sequence[int]) -> None:
        """Different digits reach at least so low and so high."""
        w, digits = stages.now, stages.now.digits_in(crowd)
        if len(crowd) <= len(digits) < 2 * len(crowd):
            low, high = digits[-len(crowd)], digits[len(crowd) - 1]
            differ = f"{w.names(crowd)} differ, and are among {braces(digits)}"
            middle = union(w.model.only(end, range(low, high + 1)) for end in self.ends)
            stages.add(f"{differ}, so one circle is below {low} and the other above {high}:", middle)

    def _tell_room(self, stages: Stages, crowd: Sequence[int]) -> None:
        """Each digit in a circle needs one in the other that is far enough away."""
        w, count, digits = stages.now, len(crowd), stages.now.digits_in(crowd)
        close, cramped = 0, 0
        for end, other in (self.ends, self.ends[::-1]):
            for digit in w.model.values_in(w.lost, end):
                spans = [sorted((digit, opposite)) for opposite in w.values(other)]
                close |= w.model.only(end, [digit] * all(b - a <= count for a, b in spans))
                cramped |= w.model.only(end, [digit] * all(sum(a < d < b for d in digits) < count for a, b in spans))
        causes = [other for end, other in (self.ends, self.ends[::-1]) if cramped & w.model.masks[end]]
        known = w.holdings([cell for cell in causes if w.model.masks[cell] & ~w.candidates])
        differ = f"{w.names(crowd)} differ"
        if close == cramped:
            reason = f"{differ}, so the circles are at least {count + 1} apart"
        else:
            reason = f"{differ}, so {in_words(count)} of {braces(digits)} lie between the circles"
        stages.add(f"{reason}. {known}" if known else f"{reason}:", cramped | close)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        """Low to high, so that any cells on the way are between."""
        cells = sketch.path(2, 6, lambda digits: digits[0] < digits[-1] or len(digits) == 1)
        cells = cells[: 1 + max(range(len(cells)), key=lambda index: sketch.digits[cells[index]])]
        return {"cells": sketch.names(cells[:: sketch.random.choice((1, -1))])}

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("circle")
