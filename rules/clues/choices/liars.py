"""Clues that lie."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Name,
    Proposal,
    Relation,
    Rule,
    Shape,
    Sight,
    Sketch,
    Spec,
    Technique,
    Ways,
    Words,
    capital,
    in_words,
    listed,
    needed_causes,
)

from ._option import Option, Stated, read_options, sentences, unique
from ._relations import Switch
from .either import random_clues

LIAR = Technique(
    "lying-clue",
    1.3,
    "A clue that lies must be broken: a digit that would make it true goes, and a clue that cannot be broken is true.",
)
COUNT = Technique(
    "counting-liars",
    1.2,
    "Once all the liars are found, the other clues are true. Once all the true ones are found, the others lie.",
)
_FALSE, _TRUE = range(2)
_LABELS = ("a liar", "true")


class Liars(Rule):
    """Exactly `count` of the `clues` are broken, or by default all. Each is the table of any rule, or a list of
    tables that make one clue. With `missing`, they are not drawn, because all that hold are."""

    type = "liars"

    def read(self, spec: Spec) -> None:
        self.clues = read_options(spec, "clues", 1)
        self.count = spec.number("count", len(self.clues), 1, len(self.clues))
        self.missing = spec.has("missing") and spec.flag("missing")
        if self.missing and self.count < len(self.clues):
            spec.fail("count", "clues that are missing are all broken. Leave this key out.")
        self.cells = tuple(dict.fromkeys(cell for clue in self.clues for cell in clue.cells if not self.missing))

    @cached_property
    def name(self) -> str:
        first, *others = (clue.name for clue in self.clues)
        if self.missing:
            return Name(f"{first.noun}s", label="missing")
        if not others:
            return Name(first.noun, first.link, first.place, label=f"lying {first.label}".strip(), more=first.more)
        noun = f"{first.noun}s" if all(other.noun == first.noun for other in others) else "clues"
        return Name(noun, label=in_words(len(self.clues)))

    @cached_property
    def sentence(self) -> str:  # type: ignore[override]
        names = listed(clue.name for clue in self.clues)
        if self.missing:
            return f"Every {self.clues[0].name.kind} that would be true is given."
        if self.count == len(self.clues):
            return " ".join([f"{capital(names)} {'are' if self.clues[1:] else 'is'} wrong.", *sentences(self.clues)])
        return " ".join([f"Of {names}, {self._share}.", *sentences(self.clues)])

    @property
    def _share(self) -> str:
        return f"exactly {in_words(self.count)} {'lies' if self.count == 1 else 'lie'}"

    def holds(self, digits: Filled) -> bool:
        return sum(not clue.holds(digits) for clue in self.clues) == self.count

    def facts(self, model: Model) -> Iterator[Fact]:
        truths = []
        uses = Counter(clue.saved_name for rule in model.rules if isinstance(rule, Liars) for clue in rule.clues)
        for number, clue in enumerate(self.clues, 1):
            own = unique(f"truth of {clue.saved_name}", uses[clue.saved_name], clue.entry, number)
            stated = Stated(clue, model, own, number)
            broken = stated.verdict(False, "it would be drawn if it were true" if self.missing else "it lies")
            if self.count == len(self.clues) and broken.variables and broken.start is not None:
                broken.tag, broken.technique, broken.say = f"lie {number}", LIAR, partial(self._say_lie, clue, broken)
                yield broken
                continue
            truth = model.unknown(own, (_FALSE, _TRUE), _LABELS.__getitem__, spoken=clue.name)
            truths.append(truth)
            yield from stated.guarded(truth, _TRUE, partial(_denial, clue))
            say, reason = partial(self._say_lie, clue, broken), "if it lies, it is broken"
            yield Switch(
                truth, {_FALSE: broken}, tag="lie", name=clue.name, reason=reason, technique=LIAR, say=say, ties=True
            )
        yield self._counting(truths, self.count - (len(self.clues) - len(truths)))

    def _counting(self, truths: Sequence[int], count: int) -> Relation:
        def step(found: int, index: int, truth: int) -> int | None:
            return found + 1 if truth == _FALSE and found < count else found if truth == _TRUE else None

        def say(w: Words, ways: Ways) -> str:
            settled = _TRUE if w.values_of(w.lost) == [_TRUE] else _FALSE
            opening = f"Of {self.name}, {self._share}"
            if not ways.support:
                return f"{opening}, but {_are(w, truths, _FALSE)} and {_are(w, truths, _TRUE)}."
            rest = _are(w, w.model.variables_in(w.lost), 1 - settled, all_of=True)
            known = [truth for truth in truths if w.values(truth) == [settled]]
            return f"{opening}. {capital(_are(w, known, settled))}, so {rest}." if known else f"{opening}, so {rest}."

        reason = self._share
        return Automaton(
            truths, 0, step, count.__eq__, tag="count", reason=reason, technique=COUNT, say=say, difficulty=1.2
        )

    def _say_lie(self, clue: Option, broken: Relation, w: Words, ways: Ways) -> str:
        lost = w.lost & broken.scope
        changed = w.model.variables_in(lost)
        narrowed = [v for v in broken.variables if w.model.masks[v] & ~w.candidates and [v] != changed]
        causes = needed_causes(w.concluding(lost), broken, narrowed)
        given = f"{w.holdings(causes)}, so " if causes else ""
        if lost:
            opening = f"There is no {clue.name.bare}" if self.missing else f"{capital(clue.name)} lies"
            return f"{opening}. {capital(given + w.supposing(lost))} would make it true: {w.result()}."
        return capital(
            f"{given}{clue.name} is true, whatever is placed{'' if ways.support else ', but it must be broken'}."
        )

    def draw(self) -> list[Shape]:
        return [shape for clue in self.clues for shape in clue.draw() if not self.missing]

    def glimpse(self, sight: Sight) -> list[Mapping[str, Any]]:
        """Where all are broken, so is each that is in sight. Otherwise the liars may be among the hidden ones."""
        if self.count < len(self.clues):
            return [self.table] * sight.shows(self)
        seen = [clue.entry for clue in self.clues if all(map(sight.shows, clue.rules))]
        return [self.table | {"clues": seen, "count": len(seen)}] if seen else []

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        paths = (sketch.path(2, 4) for _ in range(sketch.random.randint(1, 3)))
        clues = [sketch.random.choice(random_clues(sketch, path)) for path in paths]
        return {"clues": clues, "count": sketch.random.randint(1, len(clues))}


def _are(w: Words, truths: Sequence[int], value: int, all_of: bool = False) -> str:
    """That those of the clues which are known to be so, or else all of them, lie or are true."""
    names = [w.name(truth) for truth in truths if all_of or w.values(truth) == [value]]
    verbs = ("lies", "lie") if value == _FALSE else ("is true", "are true")
    return f"{listed(names) if names else 'none'} {verbs[len(names) > 1]}"


def _denial(clue: Option, w: Words, why: str) -> str:
    return f"Could {clue.name} be true? {why} So it lies."
