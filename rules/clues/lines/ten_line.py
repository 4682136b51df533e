"""Ten lines, and their like for any other total."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Proposal,
    Said,
    Sight,
    Sketch,
    Spec,
    Sum,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    bits,
    braces,
    capital,
    digit_marks,
    listed,
)

from .line import Line, from_lit_end

TEN_LINE = Technique(
    "ten-line", 1.3, "A ten line falls into runs that each make its total, so a digit must fit some run that is left."
)
_MOST_RUNS = 4
_LARGEST = 99


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A later clause may give the total. If none does, or if runs may overlap, the table is refused."""
    # "The 12 lines" may only say how many there are.
    is_count = "named" in said.notes and said.notes["sum"] == len(said.figures)
    if figure.path and not figure.text and not is_count:
        yield {"cells": figure.path, "sum": None if "overlapping" in said.notes else said.notes.get("sum")}


_KIND = """[successive | non overlapping | disjoint | separate | distinct | continuous | unbroken | back to back
    | smaller | and]*"""
_RUN = "(sets | segments | sums | blocks | chunks | sublines | sub lines | clusters)"
_SOME = "(1 or more | 1 or several | at least 1 | some number of! | any! number of!)"
_CUT = """[may | able to | possible to | is! to] [completely | fully | entirely] (divide | chopped | sliced
    | broken down | segmented | grouped | decomposed | partitioned | covered
    | consist! | composed | comprised! | made) [up]"""
_RUNS = f"""({_CUT} [{_SOME} | some | set | several | multiple | numerous | many | number of!]
    | {_SOME} | [set] non overlapping) {_KIND} {_RUN}
    [{_SOME} | [length] 2 or more | any! length] {_KIND} [(not | no | without) overlap]"""
_TOTAL = "(#sum | twenty <sum=20>)"
_MAKES = f"[{_RUN} | 1] ($sum_to | totalling | sum [{_RUN}] $equals) {_TOTAL}"
#: What the rule leaves free, which setters often spell out.
_FREE = f"""[different] {_RUN} ((may (different | vary) | [may] any! | needn same) (length | size)
    | may any! number of! cells [long] | may (cross | span) [multiple | several] box [borders])"""
_FINDING = f"[where | how | positions | lengths] ({_RUN} [borders | start and end] | cuts | divisions | divide)"
_CALLED = " | ".join(f"{total} <sum={total}>" for total in range(10, 46))


class TenLine(Line):
    """The line of `cells` can be cut into runs that each add up to `sum`."""

    type = "ten-line"
    colour = "#b4b4b4"
    wordings = (
        Wording(
            "line",
            says=[
                f"{_RUNS} [[where | so | and] {_MAKES}]",
                f"{_CUT} [{_SOME}] {_KIND} {_TOTAL} sum {_RUN}",
                f"({_CUT} {_SOME} | [may] (divide | grouped)) {_KIND} sums of! {_TOTAL}",
            ],
            names=f"({_CALLED} | twenty <sum=20>) line <named> | {_TOTAL} sum line",
            also=[
                f"{_RUN} $sum_to {_TOTAL} | sum {_RUN} $equals {_TOTAL}",
                f"{_FREE} | may (cross | span) box [borders] | {_FINDING} & $to_be_found | which! $to_be_found",
                f"[{_RUN}] (not overlap | non overlapping | not share cells) [{_RUN}]",
                f"{_RUN} may (overlap | share cells) <overlapping>",
                f"(no | without) [2] [{_RUN}] (overlap | share cells) | (no cell | cell not) (2 | more than 1) {_RUN}",
                f"cell (belongs to | part | in) [1 [and only 1]] {_RUN} | all! cells used",
                f"$may_repeat [[and | or] [even] {_RUN}] [$if_allowed | $other_rules]",
                f"[$if_allowed] {_RUN} $may_repeat",
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.total = spec.number("sum", 10, 1, _LARGEST)
        self.noun = "ten line" if self.total == 10 else f"{self.total}-line"
        self.sentence = f"A {self.noun} can be cut into runs that each add up to {self.total}."
        self._order = self.path[:-1] if self.closed else self.path

    def holds(self, digits: Filled) -> bool:
        held = digits.at(self._order)
        turns = (held[at:] + held[:at] for at in range(len(held) if self.closed else 1))
        cuts = set(range(self.total, sum(held) + 1, self.total))
        return not sum(held) % self.total and any(cuts <= set(accumulate(turn)) for turn in turns)

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """A run may go on beyond a fogged end."""
        stretch = from_lit_end(stretch, sight)
        stretch = stretch[:-1] if stretch[0] == stretch[-1] else stretch
        yield {**self.along(stretch), "fogged": [cell for cell in stretch if cell not in sight.lit]}

    def facts(self, model: Model) -> Iterator[Fact]:
        order, total = self._order, self.total
        # The first cell's run may have begun earlier, on a loop or in the fog, and may have any total so far.
        starts = (1 << total) - 1 if self.closed or order[0] in self.fogged else 1
        totals = range(total * -(-len(order) // total), len(order) * min(self.grid.size, total) + 1, total)
        if total > self.grid.size:
            totals = totals[: len(order) // 2]
        runs = partial(Automaton, order, (starts, 0), self._step, reason=f"each run makes {total}", technique=TEN_LINE)
        if self.fogged:
            yield runs(tag="lit")
        elif not totals:
            yield self.impossible(f"is too short to make {total}")
        elif len(totals) == 1 and totals[0] == total:
            yield Sum(order, total, technique=TEN_LINE)
        else:
            yield runs(self._accept, tag="runs", say=self._say, difficulty=2.2, apart=False, alone=True)
            yield runs(self._accept, tag="room", say=self._say, extra=0.3)
            # The rule of 45 may use that the whole line makes a multiple of the total.
            whole = self.total_unknown(model, totals)
            yield Sum([*order, (whole, -1)], 0, technique=TEN_LINE, extra=0.5, alone=True)

    def _step(self, state: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        """The state has a bit for each total that the open run may have, and the line's total so far."""
        reached = state[0] << digit
        reached = reached & (1 << self.total) - 1 | reached >> self.total & 1
        return (reached, (state[1] + digit) % self.total) if reached else None

    def _accept(self, state: tuple[int, int]) -> bool:
        return not state[1]

    def _runs(self, w: Words, ways: Ways) -> set[tuple[int, int]]:
        """The places where a run may start and end, in the ways that are left."""
        behind, runs = {ways.root: (0, 0, {0})}, set()
        for node, _, after, candidate in reversed(ways.edges):
            index, running, starts = behind[node]
            running = (running + w.model.value_of[candidate]) % self.total
            if not running:
                runs |= {(start, index + 1) for start in starts}
            behind.setdefault(after, (index + 1, running, set()))[2].update(starts if running else [index + 1])
        return runs

    def _say(self, w: Words, ways: Ways) -> str | None:
        """By the runs that the changed cells can be in."""
        if self.closed or len(self.cells) < len(self.path) or not ways.support:
            return None
        runs, told = sorted(self._runs(w, ways)), dict[tuple[tuple[int, int], ...], list[int]]()
        for cell in w.model.variables_in(w.lost):
            at = self.path.index(cell)
            told.setdefault(tuple(run for run in runs if run[0] <= at < run[1]), []).append(cell)
        if max(map(len, told)) > _MOST_RUNS or len(told) > 2:
            return None
        parts = []
        for options, cells in told.items():
            scope = w.model.scope(cells)
            result = w.concluding(w.removed & scope, w.placed & scope).result()
            spans = [self.path[start:end] for start, end in options]
            if spans[1:]:
                named = listed((self._span(w, span) + self._sets(w, span) for span in spans), "or")
                parts.append(f"the run through {w.names(cells)} can only be {named}, so {result}")
            else:
                given = [c for c in spans[0] if cells != [c] and len(w.values(c)) < self.grid.size]
                why = f", and {w.holdings(given)}, so" if given else ", so"
                parts.append(f"{self._span(w, spans[0])} must make {self.total}{why} {result}")
        return about("On", self.name, ". ".join([parts[0], *map(capital, parts[1:])]))

    def _sets(self, w: Words, cells: Sequence[int]) -> str:
        """The digits that can make a run of three or more, if there are few sets of them."""
        ways = w.ways(w.model.adopt(Sum(cells, self.total))) if cells[2:] and w.all_differ(cells) else None
        sets = sorted(map(bits, ways.collections(digit_marks(w.board)))) if ways else []
        return f" ({listed(map(braces, sets), 'or')})" * (0 < len(sets) <= _MOST_RUNS + 1)

    def _span(self, w: Words, cells: Sequence[int]) -> str:
        return f"{w.name(cells[0])} to {w.name(cells[-1])}" if cells[3:] else " + ".join(map(w.name, cells))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(3, 7)
        sums = list(accumulate(sketch.at(cells)))
        totals = [n for n in sums if not sums[-1] % n and set(range(n, sums[-1], n)) <= set(sums)]
        turn = sketch.random.randrange(len(cells))
        cells = [*cells[turn:], *cells[: turn + 1]] if sketch.chance(0.3) else cells
        return {"cells": sketch.names(cells), "sum": totals[0]}
