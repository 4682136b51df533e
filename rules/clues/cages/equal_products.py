"""Groups of cells that all have the same product."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import prod

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Said,
    Sight,
    Sketch,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
    counted,
    listed,
)

from ._prose import ALIKE, HAS, IS, OTHERS, PICTURES, RIDERS, SUMMED, UNTOLD, WHICH, alike, all_groups, as_drawn
from ._totals import Cells, Totals

EQUAL_PRODUCTS = Technique(
    "equal-products", 1.3, "The groups share one product, so a factor that one cannot supply is barred from them all."
)
#: The most cells of the smallest group, whose products are listed; and the most products that a step names.
_MOST_CELLS, _MOST_NAMED = 6, 6
_MOST_WAYS = 6


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    groups = all_groups(fellows := alike(figure, said))
    if groups[1:] and not any(each.text for each in fellows):
        yield from as_drawn(figure, said)
        yield {"groups": groups, "draw": PICTURES[figure.kind]}


def _divide(left: int, index: int, value: int) -> int | None:
    """The state is the product, and then what the cells to come must make."""
    return value if not index else None if left % value else left // value


class EqualProducts(Totals):
    """The digits in each of the `groups` of cells multiply to the same number."""

    type = "equal-products"
    is_mutual = True
    wordings = (
        Wording(
            SUMMED,
            says=f"""[{ALIKE}] ({HAS} same {UNTOLD} product | product {WHICH} ({IS} same | equal)
                | {WHICH} multiply [out] to [give] same {UNTOLD} (digit | sum | product)) [@letter] {OTHERS}""",
            also=RIDERS,
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.read_groups(spec, names=False)
        if min(map(len, self.parts)) > _MOST_CELLS:
            spec.fail("groups", f"their products are too many to follow. One must have at most {_MOST_CELLS} cells.")
        self.sentence = f"The {self.noun}s all have the same product."

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        tables = super().glimpse(sight)
        return (table for table in tables if min(len(group.split()) for group in table["groups"]) <= _MOST_CELLS)

    @property
    def name(self) -> str:
        return Name("equal products", "at", self.grid.name(self.cells[0]))

    def holds(self, digits: Filled) -> bool:
        return len({prod(digits.at(part)) for part in self.parts}) == 1

    def facts(self, model: Model) -> Iterator[Fact]:
        smallest, products = min(self.parts, key=len), {1}
        for _ in smallest:
            products = {product * digit for product in products for digit in self.grid.digits}
        name = f"the product of {'×'.join(map(self.grid.name, sorted(smallest)))}"
        common = model.unknown(name, sorted(products), spoken="the common product")
        for part in self.parts:
            yield Automaton(
                [common, *part],
                1,
                _divide,
                (1).__eq__,
                name=self.called(part),
                reason="its digits multiply to the common product",
                technique=EQUAL_PRODUCTS,
                say=partial(self._say, part),
            )

    def _say(self, part: Cells, w: Words, ways: Ways) -> str | None:
        """Many products are counted rather than listed, and are told by the primes that they lack or need."""
        common, own = ways.relation.variables[0], w.model.masks[ways.relation.variables[0]]
        before, after = w.values(common), w.model.values_in(ways.support, common)
        if not after:
            return None
        sentences = []
        if after != before:
            few = len(after) <= _MOST_NAMED
            left = w.holding(common, after, name="that") if few else f"it has {counted(len(after), 'value')} left"
            sentences.append(
                f"{capital(self.called(part))} must make the common product, so {left}{_factors(after, before)}."
            )
        if w.lost & ~own:
            rest = w.concluding(w.removed & ~own, w.placed & ~own)
            barred = [digit for digit in w.values_of(rest.lost) if all(product % digit for product in after)]
            why = "no other digits multiply to a value that it has left"
            if barred == w.values_of(rest.lost):
                why = f"that is no multiple of {listed(barred, 'or')}"
            elif len(after) <= _MOST_NAMED:
                why = f"no other digits multiply to {listed(after, 'or')}"
            if sets := self._sets(w, ways, part, after):
                sentences.append(f"{capital(self.called(part))} can only be {sets}, so {rest.result()}.")
            else:
                sentences.append(f"{capital(self.called(part))} has the common product, and {why}: {rest.result()}.")
        return " ".join(sentences)

    def _sets(self, w: Words, ways: Ways, part: Cells, products: Sequence[int]) -> str:
        """Its few ways as products, in the order of its cells: "1×4×6 or 2×2×6"."""
        if ways.count > _MOST_WAYS:
            return ""
        rows = sorted([w.model.values_in(way, cell)[0] for cell in part] for way in ways.fillings)
        made = f" (making {listed(products, 'or')})"
        return listed(("×".join(map(str, row)) for row in rows), "or") + made

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"groups": cls.alike_areas(sketch, prod)}


def _factors(after: Sequence[int], before: Sequence[int]) -> str:
    """The primes that have just become impossible as factors."""
    lacking = [p for p in (2, 3, 5, 7) if all(n % p for n in after) and not all(n % p for n in before)]
    return f", and none is a multiple of {listed(lacking, 'or')}" if lacking and len(after) > _MOST_NAMED else ""
