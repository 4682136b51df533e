"""Words for a squeeze: the two sets, what cancels, the least and the most, and what is to spare."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.plugin import Distinct, Fact, Relation, Sum, Words, braces, capital, house_names, in_words, listed

from .limits import Terms, worth


class _Share(NamedTuple):
    """A share as it is told. One that is taken away stands on the right, and its `limit` is its most."""

    terms: Terms
    times: int
    limit: int
    clue: Relation | None


def _sides(w: Words, whole: Sum) -> tuple[list[_Share], list[_Share]]:
    rest = Sum([*whole.weights.items(), *((v, -k) for terms, _, _ in whole.shares for v, k in terms)], 0).weights
    lone = [(((v, k),), min(k * worth(n, whole.counting) for n in w.values(v)), None) for v, k in rest.items()]
    sides: tuple[list[_Share], list[_Share]] = [], []
    for terms, least, clue in sorted([*whole.shares, *lone], key=lambda share: (len(share[0]) == 1, share[0])):
        times = max(weight for _, weight in terms)
        unit = tuple(sorted(((variable, weight // times) for variable, weight in terms), key=lambda term: -term[1]))
        sides[times < 0].append(_Share(unit, abs(times), least // times, clue))
    return sides


def _named(parts: Sequence[tuple[Fact, int]]) -> str:
    """Houses or clues, and which of them count twice."""
    once, twice = (house_names([fact for fact, times in parts if abs(times) == count]) for count in (1, 2))
    return ", and ".join(filter(None, (once, twice and f"{twice} twice over")))


def _houses(whole: Sum, sign: int) -> list[tuple[Fact, int]]:
    return [(fact, abs(times)) for fact, times in whole.parts if isinstance(fact, Distinct) and times * sign > 0]


def _size(houses: Sequence[tuple[Fact, int]]) -> int:
    return sum(times for _, times in houses)


def _overlap(plus: Sequence[tuple[Fact, int]], minus: Sequence[tuple[Fact, int]]) -> bool:
    return any(one.scope & other.scope for one, _ in plus for other, _ in minus)


def _verb(verb: str, houses: Sequence[tuple[Fact, int]]) -> str:
    return f"{_named(houses)} {verb}{'s' * (len(houses) == 1)}"


def _cells(w: Words, share: _Share) -> str:
    return "".join(f"{'+' if sign > 0 else '−'}{w.name(variable)}" for variable, sign in share.terms)[1:]


def _scaled(share: _Share, text: object) -> str:
    return f"{share.times}×{text}" if share.times > 1 else str(text)


def _opening(w: Words, whole: Sum, placed: bool) -> str:
    """From the houses and sums, up to the equation that they leave."""
    plus, minus, total = _houses(whole, 1), _houses(whole, -1), w.model.grid.house_total
    if plus and _size(plus) == _size(minus):
        houses = f"{_verb('hold', plus)} the same digits as {_named(minus)}"
    else:
        houses = "; ".join(f"{_verb('make', some)} {total * _size(some)}" for some in (plus, minus) if some)
    sums = [(fact, times) for fact, times in whole.parts if times and not isinstance(fact, Distinct)]
    moves = ["cancel the cells that both sets have"] * _overlap(plus, minus)
    if sums:
        moves.append(f"{'use' if houses else 'put together'} {_named(sums)}")
    sentences = [f"{capital(text)}." for text in (houses, ", and ".join(moves)) if text]
    if houses and sums and not w.first_time(" ".join(sentences)):
        sentences = [f"Weigh {' against '.join(_named(some) for some in (plus, minus) if some)} as before."]
    return " ".join([*sentences, "With the placed digits, that leaves" if placed else "That leaves"])


def _result(w: Words) -> str:
    """The conclusions, with cells that lose only their highest or their lowest digits told by their new limit."""
    limits: dict[str, list[int]] = {}
    for cell in w.model.variables_in(w.removed & w.model.cell_candidates):
        lost, kept = (w.model.values_in(some & w.candidates, cell) for some in (w.removed, ~w.removed))
        if lost and kept and (lost[0] > kept[-1] or lost[-1] < kept[0]):
            limits.setdefault(f"≤ {lost[0] - 1}" if lost[0] > kept[-1] else f"≥ {lost[-1] + 1}", []).append(cell)
    rest = w.removed & ~w.model.scope(cell for cells in limits.values() for cell in cells)
    told = [f"{', '.join(map(w.name, cells))} {limit}" for limit, cells in sorted(limits.items())]
    return "; ".join(filter(None, [w.concluding(rest, w.placed).result(), *told]))


def _hand(w: Words, shares: Sequence[_Share], number: int) -> tuple[str, str, int]:
    """One side of the equation, with a number if that is positive: as cells, as their limits, and what those make."""
    numbers = [str(number)] * (number > 0)
    cells = [_scaled(share, f"({_cells(w, share)})" if share.terms[1:] else _cells(w, share)) for share in shares]
    limits = [*(_scaled(share, share.limit) for share in shares), *numbers]
    made = sum(share.times * share.limit for share in shares) + max(number, 0)
    working = f"{'+'.join(limits).replace('+-', '-')} = " * (len(limits) > 1)
    return " + ".join(cells + numbers) or "0", f"{working}{made}".replace("-", "−"), made


def say_totals(whole: Sum, w: Words) -> str:
    shared = {variable for terms, _, _ in whole.shares if terms[1:] for variable, _ in terms}
    placed = [variable for variable in whole.variables if w.is_placed(variable) and variable not in shared]
    total = whole.total - sum(whole.weights[variable] * w.values(variable)[0] for variable in placed)
    left, right = ([share for share in side if share.terms[0][0] not in placed] for side in _sides(w, whole))
    (lefts, low, least), (rights, high, most) = _hand(w, left, -total), _hand(w, right, total)
    bounds = [f"the left is at least {low}"] * bool(left) + [f"the right is at most {high}"] * bool(right)
    reasons = ["different digits in each bracket"] * any(s.terms[1:] and not s.clue for s in (*left, *right))
    if clues := [fact for fact, times in whole.parts if not times]:
        reasons = [house_names(clues), *(["different digits in the other brackets"] * bool(reasons))]
    given = f"with {', and '.join(reasons)}, " * bool(reasons)
    spare = f"That is only {most - least} to spare" if most > least else "Nothing is to spare"
    equation = f"{_opening(w, whole, bool(placed))} {lefts} = {rights}."
    return f"{equation} {capital(given + ', and '.join(bounds))}. {spare}, so {_result(w)}."


def _repeat(times: int) -> str:
    return {1: "", 2: ", counted twice"}.get(times, f", counted {in_words(times)} times")


def _counts(w: Words, shares: Sequence[_Share]) -> str:
    """How many the shares count, and where; "" if none. A cell that counts for nothing is left out."""
    alike: dict[tuple[int, int, bool], list[_Share]] = {}
    told = []
    for share in shares:
        more, fewer = ("+".join(w.name(v) for v, sign in share.terms if sign == hand) for hand in (1, -1))
        if fewer and share.clue:
            how = f"at most {in_words(-share.limit)} fewer" if share.limit < 0 else f"{in_words(share.limit)} more"
            how = how if share.limit else "no fewer"
            told.append(f"{how} in {more} than in {fewer} ({share.clue.name}){_repeat(share.times)}")
        elif share.limit or share.clue:
            alike.setdefault((share.limit, share.times, share.clue is None), []).append(share)
    for (limit, times, _), some in alike.items():
        places, clues = listed(_cells(w, share) for share in some), [share.clue for share in some if share.clue]
        if clues:
            is_whole = all(s.clue and s.clue.rule and len(s.terms) == len(s.clue.variables) for s in some)
            by_name = is_whole and len({clue.name for clue in clues}) == len(some) and len(some[0].terms) == 2
            places = house_names(clues) if by_name else f"{places} ({house_names(clues)})"
        told.append(f"{in_words(limit) if limit else 'none'} in {'each of ' * (len(some) > 1)}{places}{_repeat(times)}")
    total = str(sum(share.times * share.limit for share in shares)).replace("-", "−")
    return f"{total}: {'; '.join(told)}" if told else ""


def say_counts(whole: Sum, w: Words) -> str:
    digits, plus, minus = sorted(whole.counting or ()), _houses(whole, 1), _houses(whole, -1)
    needs, room = (_counts(w, shares) for shares in _sides(w, whole))
    if plus and minus:
        gap = f"{abs(whole.total)} {'more' if whole.total > 0 else 'fewer'} than" if whole.total else "as many as"
        held = f"{_verb('hold', plus)} {gap} {_named(minus)}"
        sets = [f"the first set needs at least {needs}"] * bool(needs)
        sets.append(f"the second set has room for {f'only {room}' if room else 'none'}")
        sets[0] = "without the cells that both have, " * _overlap(plus, minus) + sets[0]
    else:
        held = f"{_verb('hold', plus or minus)} {abs(whole.total)} of them"
        sets = [f"the clues and cells there need {needs}" if plus else f"there is room for only {room}"]
    opening = f"count the {digits[0]}s" if len(digits) == 1 else f"count {braces(digits)}"
    return " ".join(f"{capital(text)}." for text in (opening, held, *sets, f"nothing is to spare, so {w.result()}"))
