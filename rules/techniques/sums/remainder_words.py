"""Words for remainders that are added up: what each house and clue leaves, and the cells that do not drop out."""

from collections.abc import Iterable, Mapping

from deduce.plugin import Distinct, Fact, Relation, Sum, Words, braces, capital, house_names, listed

from .limits import worth


def _cells(w: Words, terms: Iterable[tuple[int, int]], modulus: int) -> str:
    """The terms that count: "r1c1+r1c2−r1c3"."""
    signed = sorted((weight % modulus, variable) for variable, weight in terms if weight % modulus)
    return "".join(f"{'+' if weight == 1 else '−'}{w.name(variable)}" for weight, variable in signed).removeprefix("+")


def _label(whole: Sum, remainder: int) -> str:
    return ("even", "odd")[remainder % 2] if whole.modulus == 2 else f"remainder {remainder % whole.modulus}"


def _is_whole(clue: Relation, weights: Mapping[int, int], times: int) -> bool:
    """Whether these are all the cells that the clue's name stands for, each taken so many times."""
    cells = clue.rule.cells if clue.rule and clue.name == clue.rule.name else clue.variables
    return weights == dict.fromkeys(cells, times)


def _items(w: Words, whole: Sum) -> tuple[dict[int, list[str]], list[tuple[int, int]], int]:
    """By remainder, the things that are added; the terms that are then left; and their remainder."""
    modulus, counting, total = whole.modulus, whole.counting, whole.total
    named: dict[tuple[int, int], list[Fact]] = {}
    items: list[tuple[int, str]] = []
    for fact, times in whole.parts:
        if isinstance(fact, Distinct):
            made = w.model.grid.house_total if counting is None else len(counting)
            named.setdefault((times * made % modulus, times), []).append(fact)
        elif times and isinstance(fact, Sum):
            if _is_whole(fact, fact.weights, 1):
                named.setdefault((times * fact.total % modulus, times), []).append(fact)
            else:
                terms = ((variable, times * weight) for variable, weight in fact.weights.items())
                items.append((times * fact.total, f"{_cells(w, terms, modulus)} ({fact.name})"))
    for share, made, clue in sorted(whole.shares, key=lambda share: share[0]):
        if clue and _is_whole(clue, dict(share), times := share[0][1]):
            named.setdefault((made % modulus, times), []).append(clue)
        else:
            why = clue.name if clue else braces(w.values(share[0][0]))
            items.append((made, f"{_cells(w, share, modulus)} ({why})"))
    items[:0] = [(made, "minus " * (times < 0) + house_names(facts)) for (made, times), facts in named.items()]
    left = []
    for variable, weight in whole.weights.items():
        if len(made_by := {-weight * worth(value, counting) % modulus for value in w.values(variable)}) > 1:
            left.append((variable, weight))
        else:
            items.append((min(made_by), _cells(w, [(variable, -weight)], modulus)))
            total += min(made_by)
    by_remainder: dict[int, list[str]] = {}
    for made, text in items:
        by_remainder.setdefault(made % modulus, []).append(text)
    return by_remainder, left, total


def say_remainders(whole: Sum, clue: Relation | None, w: Words) -> str:
    by_remainder, left, total = _items(w, whole)
    what = f" counts of {braces(sorted(whole.counting))}" if whole.counting is not None else " totals"
    kinds = [what if whole.modulus == 2 else " on dividing by 3", "", ""]
    lists = [
        f"{capital(_label(whole, made))}{kind}: {'; '.join(by_remainder[made])}."
        for made, kind in zip(sorted(by_remainder), kinds, strict=False)
    ]
    drops = "counts twice" if whole.modulus == 2 else "cancels or counts three times"
    cells, label = _cells(w, left, whole.modulus), _label(whole, total)
    subject = cells if whole.counting is None else f"the count in {cells}"
    verdict = f"Added up, every cell but {listed(w.name(variable) for variable, _ in left)} {drops}"
    ending = f". By {clue.name}, then," if clue else ":"
    claim = f"{subject} {'is' if whole.modulus == 2 else 'has'} {label}"
    if whole.counting is not None and not left[1:]:
        claim = f"{cells} is {'one' if total % 2 else 'none'} of those digits"
    return f"{' '.join(lists)} {verdict}, so {claim}{ending} {w.result()}."
