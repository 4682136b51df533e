"""What between lines and lockout lines share: the two ends decide what the cells inside may hold."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Automaton, Fact, Filled, Model, Technique, Ways, Words, differing, needed_causes

from .line import Line


class EndsLine(Line):
    """A line whose every inner digit must fit the lower and higher of its end digits."""

    technique: Technique

    def ends_fit(self, low: int, high: int) -> bool:
        raise NotImplementedError

    def fits(self, low: int, high: int, digit: int) -> bool:
        raise NotImplementedError

    def demand(self, ends: str) -> str:
        """What the line asks, as a clause."""
        raise NotImplementedError

    def say(self, w: Words, ways: Ways) -> str | None:
        """A step that does not rest on the inner cells differing."""
        raise NotImplementedError

    def say_room(self, w: Words, ways: Ways) -> str | None:
        """A step that does."""
        return None

    def causes(self, w: Words, ways: Ways) -> list[int]:
        """The cells whose candidates the step rests on."""
        changed = w.model.variables_in(w.lost)
        narrowed = [cell for cell in ways.relation.variables if w.model.masks[cell] & ~w.candidates]
        return needed_causes(w, ways.relation, [cell for cell in narrowed if changed != [cell]])

    @property
    def ends(self) -> tuple[int, int]:
        return self.path[0], self.path[-1]

    @property
    def inner(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.path[1:-1]))

    def holds(self, digits: Filled) -> bool:
        low, high = sorted(digits.at(self.ends))
        return self.ends_fit(low, high) and all(self.fits(low, high, digit) for digit in digits.at(self.inner))

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.closed or set(self.ends) & set(self.inner):
            yield self.impossible("runs into one of its own ends, which cannot differ from itself")
            return
        reason = self.demand(" and ".join(map(self.grid.name, self.ends)))
        cells = self.ends + self.inner
        line = partial(Automaton, cells, (), self._step, reason=reason, technique=self.technique, ties=True)
        crowded = len(self.inner) > 1
        yield line(tag="bounds", say=self.say, difficulty=2.0, apart=False, alone=crowded)
        if crowded:
            yield line(tag="room", say=self.say_room, extra=0.5)
        if self.inner:
            yield from differing(self.grid, [self.ends, *((end, cell) for end in self.ends for cell in self.inner)])

    def _step(self, ends: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
        if not index:
            return (digit,)
        if index == 1:
            low, high = sorted((*ends, digit))
            return (low, high) if self.ends_fit(low, high) else None
        return ends if self.fits(ends[0], ends[1], digit) else None
