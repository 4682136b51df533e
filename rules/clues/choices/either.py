"""Clues that are one kind or another."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from deduce.plugin import (
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Relation,
    Rule,
    Said,
    Shape,
    Sketch,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
    listed,
    needed_causes,
    support_text,
)

from ._option import Stated, read_options, sentences, unique
from ._relations import Switch

EITHER_WAY = Technique(
    "either-way",
    2.1,
    "A clue of unknown kind is one of its kinds, so a digit that fits none of them goes.",
)
#: A longer clue is held against its surroundings only one kind at a time.
_LONGEST_WHOLE = 6
_INK = "#b0a090"
_NOUNS = {"line": "line", "arrow": "line", "cage": "cage", "outside": "outside clue"}
_END_TO_END = "([start] 1 end to other [end] | (1 direction or other | (either | some | 1 [2]) direction))"


def _from_either_end(figure: Figure, said: Said) -> Iterator[Keys]:
    if figure.path and not figure.closed and figure.style != "arrow":
        kind, paths = said.notes["rule"], (figure.path, figure.path[::-1])
        keys = ({"bulb": path[:1], "cells": path[1:]} if kind == "arrow" else {"cells": path} for path in paths)
        yield {"options": [{"type": kind, **each} for each in keys]}


class Either(Rule):
    """At least one of the `options` holds. Each is the table of any rule, or a list of tables that hold together."""

    type = "either"
    wordings = (
        Wording(
            "line",
            says=[
                f"(increase | decrease) {_END_TO_END} <rule=thermometer>",
                f"[either] (increase or decrease | decrease or increase) (order | {_END_TO_END}) <rule=thermometer>",
                "1 end [equal [to] | show] the sum (other | remaining | rest) [same] <rule=arrow>",
                "(other | remaining | rest) sum to 1 end <rule=arrow>",
            ],
            also="$may_repeat <rule=arrow>",
            tables=_from_either_end,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.options = read_options(spec, "options", 2)
        self.cells = tuple(dict.fromkeys(cell for option in self.options for cell in option.cells))

    @property
    def _is_one_clue(self) -> bool:
        """Whether each option is one rule, on the same cells."""
        return all(len(option.rules) == 1 and set(option.cells) == set(self.cells) for option in self.options)

    @cached_property
    def name(self) -> Name:
        nouns = [_NOUNS[shape.kind] for shape in self._shapes if shape.kind in _NOUNS]
        if not self.cells:
            return Name("open rule")
        return Name(nouns[0] if len(nouns) == 1 else "clue", "at", self.grid.name(self.cells[0]))

    @cached_property
    def kinds(self) -> list[str]:
        """What each option makes of the clue: "a renban line", "a thermometer from r1c1"."""
        if not self._is_one_clue:
            kinds = [str(option.name) for option in self.options]
        else:
            kinds = [_a(option.name.kind) for option in self.options]
            uses = Counter(kinds)
            for number, option in enumerate(self.options):
                if uses[kinds[number]] > 1 and option.cells:
                    kinds[number] += f" from {self.grid.name(option.cells[0])}"
        return [kind if kinds.count(kind) == 1 else f"{kind} (option {n})" for n, kind in enumerate(kinds, 1)]

    @cached_property
    def sentence(self) -> str:  # type: ignore[override]
        """It is the same for like clues, and so is printed once."""
        nouns = list(dict.fromkeys(_a(option.name.noun) for option in self.options))
        if not self._is_one_clue:
            opening = f"At least one of these holds: {'; '.join(self.kinds)}."
        elif nouns[1:]:
            opening = f"{capital(_a(self.name.noun))} of unknown kind is {listed(nouns, 'or')}."
        else:
            opening = f"{capital(_a(self.name.noun))} of unknown kind is {nouns[0]}, in one way or another."
        return " ".join([opening, *sentences(self.options)])

    def holds(self, digits: Filled) -> bool:
        return any(option.holds(digits) for option in self.options)

    def facts(self, model: Model) -> Iterator[Fact]:
        """The kind is some option that holds. Where two do, the grid leaves it open, which is no second solution."""
        namesakes = sum(isinstance(rule, Either) and rule.name == self.name for rule in model.rules)
        own = unique(f"kind of {self.name}", namesakes, self.table["options"])
        kind = model.unknown(own, range(len(self.options)), self.kinds.__getitem__, spoken=self.name)
        wholes, name = {}, self.name if self._is_one_clue else ""
        for number, option in enumerate(self.options):
            stated = Stated(option, model, own, number + 1)
            yield from stated.guarded(kind, number, partial(self._denial, kind, number), name)
            wholes[number] = stated.verdict(True)
        reason, say = f"it is {listed(self.kinds, 'or')}", partial(self._say_either_way, kind, wholes)
        alone = not self._is_one_clue or len(self.cells) > _LONGEST_WHOLE
        yield Switch(kind, wholes, tag="either", reason=reason, technique=EITHER_WAY, say=say, extra=0.5, alone=alone)

    def _denial(self, kind: int, number: int, w: Words, why: str) -> str:
        left = [self.kinds[value] for value in w.values(kind) if value != number]
        return f"Could {self.name} be {self.kinds[number]}? {why} So it is {listed(left, 'or')}."

    def _say_either_way(self, kind: int, wholes: Mapping[int, Relation], w: Words, ways: Ways) -> str | None:
        cells = [variable for variable in w.model.variables_in(w.lost) if variable != kind]
        # An option that fails before any cell is read has no state to start from.
        started = [value for value in w.values(kind) if wholes[value].start is not None]
        live = {value: found for value in started if (found := w.ways(wholes[value]))}
        if not ways.support or len(live) < len(w.values(kind)):
            return None
        if len(live) == 1:
            ((value, found),) = live.items()
            return (
                f"{capital(self.name)} is {self.kinds[value]}. Taken whole, {support_text(w, found.relation, found)}."
            )

        def held(found: Ways) -> str:
            left = found.support | w.candidates & ~found.relation.scope
            return "-".join(w.choice(c, w.model.values_in(left, c)) for c in cells) if found.support else ""

        narrowed = [v for v in ways.relation.variables[1:] if w.model.masks[v] & ~w.candidates and [v] != cells]
        causes = needed_causes(w, ways.relation, narrowed)
        given = f", where {w.holdings(causes)}" if causes else ""
        outcomes = {self.kinds[value]: held(found) for value, found in live.items() if cells or not found.support}
        if cells and len(set(outcomes.values())) == 1:
            return f"Take {self.name}{given}. As {listed(outcomes, 'or as')}, {w.result()}."
        cases, subject = [], ", ".join(map(w.name, cells))
        for option, digits in outcomes.items():
            cases.append(f"as {option}, {f'{subject} would be {digits}' if digits else 'it could not be filled'}")
            subject = "they" if digits and cells[1:] else subject
        return f"Take {self.name}{given}. {capital('; '.join(cases))}. {'Either way,' if cells else 'So'} {w.result()}."

    @cached_property
    def _shapes(self) -> list[Shape]:
        """What the options' pictures have in common, so that the picture gives none of them away."""
        first, *others = pictures = [option.draw() for option in self.options]
        common = [shape for shape in first if all(_look(shape) in map(_look, other) for other in others)]
        if not common:
            return [shape for picture in pictures for shape in picture]
        return [s._replace(kind="line", colour=_INK, size=0.16) if _look(s)[0] == "line" else s for s in common]

    def draw(self) -> list[Shape]:
        return self._shapes

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"options": sketch.random.sample(random_clues(sketch, sketch.path(2, 5)), sketch.random.randint(2, 3))}


def random_clues(sketch: Sketch, path: list[int]) -> list[dict[str, Any]]:
    """Tables of several rules along one path, of which some may be true."""
    lines = ("renban", "whispers", "thermometer", "entropic-line", "zipper", "palindrome", "region-sum-line")
    return [
        *({"type": kind, "cells": sketch.names(path)} for kind in lines),
        {"type": "thermometer", "cells": sketch.names(path[::-1])},
        {"type": "killer-cage", "cells": sketch.names(path), "sum": sum(sketch.at(path))},
    ]


def _look(shape: Shape) -> tuple[str, frozenset[int]]:
    return "line" if shape.kind == "arrow" else shape.kind, frozenset(shape.cells)


def _a(kind: str) -> str:
    return f"{'an' if kind.lower().startswith((*'aeiox8', '11 ', '18 ')) else 'a'} {kind}"
