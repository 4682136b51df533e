"""Words for a step on a product that cells spell out, with the arithmetic of each way."""

from math import prod

from deduce.plugin import Ways, Words, listed

from . import _terms as t

_MOST_WAYS = 6


def by_working(w: Words, ways: Ways, cells: tuple[int, ...]) -> str:
    """`cells` are those that the test's places stand for. Empty if it is no such product, or has many ways."""
    test = ways.relation.start
    if test.make is not t.among or test.fixed != ({0},) or ways.count > _MOST_WAYS:
        return ""
    constant, weights, parts = t.addends(test.parts[0])
    products = [(k, x) for k, x in zip(weights, parts, strict=True) if x.make is t.product and t.of_digits(x)]
    if constant or len(products) != 1 or any(way.bit_count() < test.cells.bit_count() for way in ways.fillings):
        return ""
    ((sign, product),) = products
    spelt = sorted((k * sign, cells[x.fixed[0]]) for k, x in zip(weights, parts, strict=True) if x.make is t.digit)
    if abs(sign) > 1 or [k for k, _ in spelt] != [-(10**n) for n in reversed(range(len(parts) - 1))]:
        return ""
    factors = [cells[x.fixed[0]] for x in product.parts]

    def worked(way: int) -> str:
        digits = [w.model.values_in(way, cell)[0] for cell in factors]
        return f"{'×'.join(map(str, digits))} = {prod(digits)}"

    rows = listed(sorted(map(worked, ways.fillings)), "or")
    return f"{' × '.join(map(w.name, factors))} can only be {rows}, so {w.result()}"
