"""Turns a step's citations into premises, proving those that are not plain facts of the puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..core.bits import bits
from ..core.errors import quoted
from ..core.facts import Distinct, Fact, Relation, Share, Sum
from ..core.puzzle import Puzzle
from .bounds import Bounds, limits
from .logic import Logic, Premises, Rejected
from .squeezes import check_remainder, squeezed_out


class Cited(NamedTuple):
    premises: Premises
    #: The clauses that are not merely what one relation needs.
    stated: list[int]
    #: The open cells that added sums bring to the premises' variables.
    summed: int


def _counted(fact: Sum) -> frozenset[int] | None:
    return None if fact.counting is None else frozenset(fact.counting)


class Citations:
    def __init__(self, puzzle: Puzzle, fogged: bool = False) -> None:
        self.puzzle, self.model = puzzle, puzzle.model()
        #: Whether this is only what can be seen of the puzzle.
        self.fogged = fogged
        self.logic = Logic(self.model)
        self.facts = {key: fact for fact, key in self.model.keys.items()}
        #: Set when a citation holds only if the puzzle has one solution.
        self.assumed_unique = False
        self._sums: dict[str, Relation] = {}

    def variable(self, name: Any) -> int:
        if name not in self.model.numbers:
            raise Rejected(f"the puzzle has no cell or unknown {quoted(name)}")
        return self.model.numbers[name]

    def candidates(self, pairs: Iterable[Any]) -> int:
        found = 0
        for name, value in pairs:
            variable = self.variable(name)
            if type(value) is not int or value not in self.model.values[variable]:
                raise Rejected(f"{name} can never be {quoted(value)}")
            found |= 1 << self.model.candidate(variable, value)
        return found

    def premises(self, cites: Sequence[Any], live: int, bounds: Bounds) -> Cited:
        if len(cites) > (most := limits(self.model.size).citations):
            raise Rejected(f"its proof has {len(cites)} citations, and no step may have more than {most}")
        clauses, relations, stated, summed, offered = [], [], [], set[int](), list[int]()
        if sum(len(entry["shares"]) for entry in cites if "shares" in entry) > bounds.shares:
            raise Rejected(f"its difficulty allows a sum to be cut into at most {bounds.shares} shares")
        squeezed = 0
        for entry in cites:
            if "fact" in entry or "add" in entry:
                relation, apart = self._relation(entry)
                relations.append((relation, apart))
                if "add" in entry and "shares" in entry and isinstance(relation, Sum):
                    if relation.modulus:
                        for share in self._shares(entry):
                            check_remainder(self.logic, relation, share, live)
                    else:
                        squeezed |= squeezed_out(self.logic, relation, self._shares(entry), live)
                unsettled = self._unsettled(relation, live) if "add" in entry else set()
                cells = len(unsettled)
                # Adding up houses can reach any cells. If many could be branched on, one citation would be a search.
                if cells <= bounds.summed:
                    summed |= unsettled
                    offered += relation.variables
                elif apart or cells > bounds.loosely_summed:
                    raise Rejected(f"it adds up a sum of {cells} open cells, and its difficulty allows {bounds.summed}")
            elif "needs" in entry:
                clauses.append(self._needs(entry, live, bounds))
            else:
                stated.append(self._clause(entry, live))
                clauses.append(stated[-1])
        return Cited(Premises(self.logic, clauses, relations, offered, squeezed), stated, len(summed))

    def _shares(self, entry: Any) -> list[Share]:
        return [self._share(share, "remainder" if "modulus" in entry else "least") for share in entry.get("shares", ())]

    def _share(self, entry: Any, key: str) -> Share:
        terms = tuple((self.variable(name), weight) for name, weight in entry["terms"])
        if not terms or any(type(number) is not int for number in (entry[key], *dict(terms).values())):
            raise Rejected(f"a share of a sum needs terms, and whole numbers for their weights and its {key}")
        clue = self._relation({"fact": entry["by"]["fact"]})[0] if "by" in entry else None
        homes: Sequence[Fact] = [clue] if clue else self.model.groups
        if len(terms) > 1 and not any(dict(terms).keys() <= set(home.variables) for home in homes):
            raise Rejected("a share of a sum must lie in its clue, or in one group")
        return tuple(dict(terms).items()), entry[key], clue

    def _unsettled(self, relation: Relation, live: int) -> set[int]:
        variables = (relation.on_values or relation).variables
        return {variable for variable in variables if (live & self.model.masks[variable]).bit_count() > 1}

    def _needs(self, entry: Any, live: int, bounds: Bounds) -> int:
        clause, (relation, _) = self.candidates(entry["needs"]), self._relation(entry["by"])
        if self.premises([entry["by"]], live, bounds).premises.settle(live & ~clause):
            raise Rejected(f"{relation.name} can be met without the candidates that it is said to need")
        return clause

    def _fact(self, key: Any) -> Fact:
        if key not in self.facts:
            stating = "nothing that it can see through the fog states" if self.fogged else "the puzzle does not state"
            raise Rejected(f"it cites {quoted(key)}, which {stating}")
        return self.facts[key]

    def _house(self, key: Any) -> Fact:
        fact = self._fact(key)
        if not isinstance(fact, Distinct) or len(set(fact.variables)) != self.model.size:
            raise Rejected(f"it treats {quoted(key)} as a house, which it is not")
        return fact

    def _digits(self, digits: Any) -> frozenset[int]:
        if not all(type(digit) is int and digit in self.model.grid.digits for digit in digits):
            raise Rejected(f"{quoted(digits)} are not digits of this puzzle")
        return frozenset(digits)

    def _relation(self, entry: Any) -> tuple[Relation, bool]:
        fact = self._added(entry) if "add" in entry else self._fact(entry["fact"])
        if not isinstance(fact, Relation):
            raise Rejected(f"it treats {fact.name} as a relation, which it is not")
        return fact, not entry.get("repeats")

    def _added(self, entry: Any) -> Relation:
        """Add up multiples of houses and exact sums; or, with `counting`, of their counts of some digits.

        Sums of cells' values are added only to each other.
        """
        key = repr(entry)
        if key not in self._sums:
            counting = self._digits(entry["counting"]) if "counting" in entry else None
            values = self.model.cell_values if all(self._fact(name).on_values for name, _ in entry["add"]) else None
            values = None if "modulus" in entry else values
            terms, total = [], 0
            for name, times in entry["add"]:
                if type(times) is not int or abs(times) > 10**12:
                    raise Rejected(f"the multiplier {quoted(times)} is not a whole number of at most 12 digits")
                fact = self._fact(name)
                self.logic.spend(len(fact.variables))
                fact = fact.on_values if values and fact.on_values else fact
                if isinstance(fact, Sum) and not fact.modulus and _counted(fact) == counting:
                    terms += [(variable, weight * times) for variable, weight in fact.weights.items()]
                    total += fact.total * times
                else:
                    terms += [(cell, times) for cell in dict.fromkeys(self._house(name).variables)]
                    total += times * (self.model.grid.house_total if counting is None else len(counting))
            added = Sum(sorted(terms) if values else terms, total, counting=counting)
            added = self._reduced(added, entry) if "modulus" in entry else added
            self._sums[key] = self.model.adopt(values.read(added) if values else added)
        return self._sums[key]

    def _reduced(self, added: Sum, entry: Any) -> Sum:
        """The sum and its shares added up, keeping only remainders. `premises` proves the shares."""
        modulus, shares = entry["modulus"], self._shares(entry)
        if type(modulus) is not int or not 1 < modulus <= self.model.size:
            raise Rejected(f"{quoted(modulus)} is no modulus for a sum of these digits")
        weights = Sum([*added.weights.items(), *(term for terms, _, _ in shares for term in terms)], 0).weights
        total = added.total + sum(remainder for _, remainder, _ in shares)
        return Sum([(v, weight % modulus) for v, weight in weights.items()], total % modulus, modulus, added.counting)

    def _clause(self, entry: Any, live: int) -> int:
        if "variable" in entry:
            return self.model.masks[self.variable(entry["variable"])]
        if "house" in entry:
            (digit,) = self._digits([entry["digit"]])
            return self._house(entry["house"]).scope & self.logic.ones << digit - 1
        if self.fogged:
            raise Rejected("a clue under the fog may tell the two arrangements apart")
        self.assumed_unique = True
        self.logic.spend(len(self.model.facts))
        if "rectangle" in entry:
            return self._rectangle([self.variable(name) for name in entry["rectangle"]], entry["digits"])
        return self._grave(self.candidates(entry["grave"]), live)

    def _untouched(self, cells: list[int]) -> None:
        """The digits of these cells can be swapped only if no given or relation tells them apart."""
        for cell in cells:
            if cell >= self.model.cell_count or self.puzzle.givens[cell]:
                raise Rejected(f"{self.model.names[cell]} is not an empty cell, so it cannot be swapped")
        scope = self.model.scope(cells)
        for relation in self.model.relations:
            if relation.scope & scope:
                raise Rejected(f"{relation.name} may tell the two arrangements apart")
        if any(rule.objective for rule in self.puzzle.rules):
            raise Rejected("a minimising rule may tell the two arrangements apart")

    def _rectangle(self, cells: list[int], digits: Any) -> int:
        """If all four cells held these two digits they would alternate, and swapping them would work too."""
        pair = self._digits(digits)
        if len(cells) != 4 or len(set(cells)) != 4 or len(pair) != 2:
            raise Rejected("a rectangle has four cells and two digits")
        self._untouched(cells)
        sides = {frozenset((cells[index - 1], cells[index])) for index in range(4)}
        met = {frozenset(cells).intersection(group.variables) for group in self.model.groups} - {frozenset()}
        if met != sides:
            raise Rejected("swapping the rectangle's digits would not keep every group's digits")
        return sum(self.model.masks[cell] ^ self.model.only(cell, pair) for cell in cells)

    def _grave(self, extras: int, live: int) -> int:
        """With two digits a cell and two places a digit, any solution has a twin: the other digit everywhere."""
        model, rest = self.model, live & ~extras
        cells = [cell for cell in model.grid.cells if (rest & model.masks[cell]).bit_count() != 1]
        self._untouched(cells)
        pattern = rest & model.scope(cells)
        fixed = rest & model.cell_candidates & ~pattern
        sound = bool(cells) and all((rest & model.masks[cell]).bit_count() == 2 for cell in cells)
        sound = sound and not any(self.logic.clashes(candidate) & pattern for candidate in bits(fixed))
        for group in model.groups:
            counts = {(pattern & group.scope & self.logic.ones << d).bit_count() for d in range(model.size)}
            sound = sound and counts <= {0, 2}
        if not sound:
            raise Rejected("the candidates left do not form a bivalue universal grave")
        return extras
