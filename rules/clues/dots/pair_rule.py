"""What the rules about pairs of cells share."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.plugin import Bond, Fact, Filled, Link, Model, Rule, differing

Pair = tuple[int, ...]


class PairRule(Rule):
    """A rule that puts bonds on its `marked` pairs, and with `negative` on the neighbours that have no mark."""

    marked: tuple[Pair, ...] = ()
    negative = False
    #: The marks of any rule of this family exempt a pair from this rule's negative.
    family = ""
    _exempt: frozenset[frozenset[int]] = frozenset()

    def mark(self, pairs: Iterable[Pair]) -> None:
        self.marked = tuple(pairs)
        self.cells = tuple(dict.fromkeys(cell for pair in self.marked for cell in pair))

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        """Each pair that the rule binds, with its bond."""
        raise NotImplementedError

    def join(self, rules: Sequence[Rule]) -> None:
        if self.negative and not self._exempt:
            kin = [rule for rule in rules if isinstance(rule, PairRule) and rule.family == self.family]
            # The empty set stands for no pair; it tells the others that this work is done.
            exempt = frozenset(frozenset(pair) for rule in kin for pair in ((), *rule.marked))
            for rule in kin:
                rule._exempt = exempt

    def unmarked(self) -> list[Pair]:
        """The neighbours that the negative rule binds."""
        return [pair for pair in self.grid.pairs() if frozenset(pair) not in self._exempt] if self.negative else []

    def holds(self, digits: Filled) -> bool:
        return all(bond.allows(*digits.at(pair)) for pair, bond in self.bonds())

    def facts(self, model: Model) -> Iterator[Fact]:
        for pair, bond in self.bonds():
            fact = self.fact(pair, bond)
            yield fact
            if not any(bond.allows(digit, digit) for digit in self.grid.digits):
                yield from differing(self.grid, [pair], fact.name)

    def fact(self, pair: Pair, bond: Bond) -> Fact:
        return Link(self.grid, pair, bond)
