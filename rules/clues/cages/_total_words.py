"""Words for a step on some cells whose total is an unknown."""

from collections.abc import Callable

from deduce.plugin import Ways, Words, capital


def say_total(w: Words, ways: Ways) -> str | None:
    return None


def comparing(phrase: str) -> Callable[[Words, Ways], str | None]:
    """Words a step across two totals, of which the first is this to the second."""

    def say(w: Words, ways: Ways) -> str | None:
        variables = ways.relation.variables
        if len(variables) < 2:
            return None
        claim = f"{capital(w.name(variables[0]))} {phrase} {w.name(variables[1])}"
        if not ways.support:
            return f"{claim}, but {w.holdings(variables)}."
        causes = [v for v in variables if w.lost & ~w.model.masks[v]]
        return f"{claim}. As {w.holdings(causes)}, {w.result()}."

    return say
