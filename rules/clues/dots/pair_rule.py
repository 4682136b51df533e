"""What the rules about pairs of cells share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from deduce.plugin import Bond, Fact, Figure, Filled, Keys, Link, Model, Rule, Said, Sight, differing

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

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """The marks on the edges of lit cells; and the negative rule for those edges alone."""
        hidden = [self.grid.names(pair) for pair in self.marked if not sight.shows_edge(pair)]
        lists = {key: value for key, value in self.table.items() if isinstance(value, list)}
        table = self.table | {key: [entry for entry in value if entry not in hidden] for key, value in lists.items()}
        table = {key: value for key, value in table.items() if value != [] or key == "pairs"}
        if table.get("negative"):
            yield table | {"fogged": [cell for cell in self.grid.cells if cell not in sight.lit]}
        elif len(hidden) < len(self.marked) or not self.marked:
            yield table

    def unmarked(self) -> list[Pair]:
        """The neighbours that the negative rule binds."""
        pairs = self.grid.pairs() if self.negative else []
        return [pair for pair in pairs if frozenset(pair) not in self._exempt and not self.fogged.issuperset(pair)]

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


def valued(usual: int) -> Callable[[Figure, Said], list[Keys]]:
    """The tables for a dot whose value is on it, or in the prose. A blank dot with the `usual` value is kropki's."""

    def tables(figure: Figure, said: Said) -> list[Keys]:
        value = said.notes.get("value", figure.number)
        fits = value == figure.number if figure.text else value != usual
        return [{"pairs": [figure.cells], "value": value}] if value and fits else []

    return tables


def all_given(statements: Sequence[Said]) -> list[Keys]:
    values = {said.notes.get("value") for said in statements}
    values |= {figure.number for said in statements for figure in said.figures}
    return [{"value": value, "negative": True} for value in sorted(filter(None, values))]
