"""A sum that follows from houses and clues, and the words that show how."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.model import Model
from ..core.name import Name
from .memory import Memory
from .phrases import in_words, listed, plural, together
from .sum_bounds import added
from .sums import equation, open_part, sum_reason
from .typesetting import capital
from .words import Words


class DerivedSum(Sum):
    """Its parts added up, each as many times as it says."""

    def __init__(self, model: Model, parts: tuple[tuple[Fact, int], ...]) -> None:
        terms: list[tuple[int, int]] = []
        total = 0
        for fact, times in parts:
            weights = fact.weights if isinstance(fact, Sum) else dict.fromkeys(fact.variables, 1)
            terms += [(variable, weight * times) for variable, weight in weights.items()]
            total += times * (fact.total if isinstance(fact, Sum) else model.grid.house_total)
        super().__init__(sorted(terms), total)
        self.parts = parts

    @property
    def name(self) -> Name:
        plus, minus = ([fact for fact, times in self.parts if times * sign > 0] for sign in (1, -1))
        return Name("sum", "of", _names(plus), more=f"less {_names(minus)}" if minus else "")


def _names(facts: Sequence[Fact]) -> str:
    houses = [fact for fact in facts if isinstance(fact, Distinct)]
    clues = list(dict.fromkeys(fact.name for fact in facts if not isinstance(fact, Distinct)))
    return listed([*([house_names(houses)] if houses else []), *clues])


def _unlabelled(facts: Sequence[Fact]) -> str:
    """For clues whose totals follow: "row 1 and the cages at r2c1 and r3c4"."""
    houses, clues = ([fact for fact in facts if isinstance(fact, Distinct) == kind] for kind in (True, False))
    names = (Name(n.noun, n.link, n.place) if n.label and n.at_a_cell else n for n in (fact.name for fact in clues))
    return listed([*_kinds(houses), *together(dict.fromkeys(names))])


def source(derived: Sum) -> str:
    """The houses that a sum came from; if none, its clues."""
    facts = [fact for fact, _ in derived.parts]
    return _names([fact for fact in facts if isinstance(fact, Distinct)] or facts)


def _is_plain(fact: Fact) -> bool:
    """Whether it says that some cells make a number, as a house or a cage does."""
    return not isinstance(fact, Sum) or set(fact.weights.values()) == {1}


def _unknown_total(w: Words, fact: Fact) -> list[int]:
    """If it says that all of a clue's cells make an unknown, as a cage with no number may, that unknown."""
    if not isinstance(fact, Sum) or fact.total or not fact.rule:
        return []
    *cells, last = fact.variables
    is_whole = fact.name != fact.rule.name or set(cells) == set(fact.rule.cells)
    is_tied = fact.weights == dict.fromkeys(cells, 1) | {last: -1} and last in w.model.unknowns
    return [last] if is_whole and is_tied and w.model.unknowns.keys().isdisjoint(cells) else []


def _amount(w: Words, facts: Sequence[Fact]) -> str:
    """What some houses and plain sums make: "90", "15+8 = 23"."""
    houses = sum(isinstance(fact, Distinct) for fact in facts) * w.model.grid.house_total
    amounts = [*([houses] if houses else []), *(fact.total for fact in facts if isinstance(fact, Sum) and fact.total)]
    told = ["+".join(map(str, amounts)) + f" = {sum(amounts)}" * (len(amounts) > 1)] * bool(amounts)
    unknowns = Counter(variable for fact in facts for variable in _unknown_total(w, fact))
    return ", and ".join(told + [added(w, unknowns)] * bool(unknowns)) or "0"


def _placed(w: Words, derived: Sum, cells: Sequence[int]) -> str:
    """Some placed cells of a sum; if they are many and all count alike, with their total."""
    if len(cells) < 3:
        return listed(map(w.holding, cells))
    alike = len({derived.weights[cell] for cell in cells}) == 1
    return "the placed digits" + f" ({sum(w.values(cell)[0] for cell in cells)})" * alike


def _label(w: Words, derived: Sum) -> str:
    """A walkthrough's short name for a sum, which it shares with any that comes to the same by now; else ""."""
    wanted = open_part(w, derived)
    if not isinstance(w.said, Memory) or not wanted[0]:
        return ""
    sums = w.said.sums
    same = (number for number, (board, other) in enumerate(sums) if board is w.board and open_part(w, other) == wanted)
    number = next(same, len(sums))
    sums += [(w.board, derived)] * (number == len(sums) and len(wanted[0]) > 1)
    return f"S{number + 1}" * (number < len(sums))


def derivation(w: Words, derived: Sum, named: bool = True) -> str:
    """The sentences that lead to the sum, ending with its equation. A walkthrough gives them once, and a name."""
    weights, total = open_part(w, derived)
    stated = equation(w, weights, total)
    if isinstance(w.said, Memory) and (label := _label(w, derived)):
        is_in_mind = w.said.has_in_mind(stated)
        if not w.first_time(label):
            return "" if is_in_mind and named else f"{label} reads {stated}."
        stated = f"{label}: {stated}"
    # A clue that is full is only so many placed digits.
    parts = tuple(part for part in derived.parts if not isinstance(part[0], Sum) or open_part(w, part[0]) != ({}, 0))
    if parts and len(parts) < len(derived.parts):
        derived = DerivedSum(w.model, parts)
    sentences, swapped = _steps(w, derived)
    if not weights:
        return " ".join(sentences)
    known = [variable for variable in derived.variables if w.is_placed(variable)]
    signs = [times for fact, times in derived.parts if isinstance(fact, Distinct)]
    outies = signs and not swapped and min(signs) > 0 > max(derived.weights[variable] for variable in weights)
    leaves = "the excess is" if outies else "that leaves"
    leaves = f"With {_placed(w, derived, known)}, {leaves}" if known else capital(leaves)
    return " ".join([*sentences, f"{leaves} {stated}."])


def _steps(w: Words, derived: Sum) -> tuple[list[str], bool]:
    """What is added, taken away and substituted; and whether anything is substituted."""
    whole = {f: times for f, times in derived.parts if _is_plain(f) or (abs(times) == 1 and _unknown_total(w, f))}
    plus, minus = ([f for f, times in whole.items() if times * sign > 0] for sign in (1, -1))
    if not plus:
        plus, minus = minus, plus
    swaps = [fact for fact, _ in derived.parts if isinstance(fact, Sum) and fact not in whole]
    drawn = [fact for fact in swaps if _is_as_drawn(fact)]
    equations: dict[str, list[str]] = {}
    for fact in (fact for fact in swaps if fact not in drawn):
        equations.setdefault(fact.name, []).append(equation(w, fact.weights, fact.total))
    used = [
        *together(dict.fromkeys(fact.name for fact in drawn)),
        *(f"{listed(some)} ({name})" for name, some in equations.items()),
    ]
    sentences = []
    if plus and _is_its_label(w, plus):
        sentences.append(f"Start from {_names(plus)}.")
    elif plus:
        sentences.append(f"{capital(_unlabelled(plus))} make{'s' * (len(plus) == 1)} {_amount(w, plus)}.")
    if minus:
        is_plain = _is_its_label(w, minus) or all(_unknown_total(w, fact) for fact in minus)
        told = house_names(minus) if is_plain else f"{_unlabelled(minus)} ({_amount(w, minus)})"
        sentences.append(f"Take away {told}.")
    if used:
        sentences.append(
            f"{'Substitute' if plus else 'Combine'} {'the sums of ' * (not plus and not equations)}{listed(used)}."
        )
    return sentences, bool(swaps)


def _is_its_label(w: Words, facts: Sequence[Fact]) -> bool:
    return [fact.name.label for fact in facts] == [_amount(w, facts)]


def _is_as_drawn(fact: Sum) -> bool:
    """Whether it only says that some cells of a clue make as much as others, so that the clue's name is enough."""
    return fact.rule is not None and not fact.total and set(fact.weights.values()) == {1, -1}


def derived_text(derived: Sum, w: Words) -> str:
    """A step that takes one derived sum alone."""
    weights, total = open_part(w, derived)
    opening = derivation(w, derived, named=False)
    houses = [fact for fact, times in derived.parts if times > 0 and isinstance(fact, Distinct)]
    cages = [fact for fact, times in derived.parts if times < 0 and _is_plain(fact)]
    if houses and not derived.variables and len(houses + cages) == len(derived.parts):
        rule = f"By the rule of {w.model.grid.house_total}, {_names(houses)} must make {_amount(w, houses)}"
        return f"{rule}, but {_names(cages)} cover{'s' * (len(cages) == 1)} the same cells with {_amount(w, cages)}."
    if not weights:
        counted = "With the placed digits, the" if derived.variables else "They cover the same cells, but the"
        return f"{opening} {counted} two totals differ by {abs(total)}."
    ways = w.ways(derived)
    if list(weights.values()) == [1] and ways and ways.support:
        return opening
    w = w.barring(derived.scope & ~ways.support) if ways else w
    return f"{opening} {capital(sum_reason(w, derived, ways)) if ways else f'So {w.result()}'}."


def _places(places: Sequence[str]) -> str:
    """Houses' numbers, with a long run as "1 to 8"."""
    first = int(places[0]) if places[0].isdigit() else 0
    is_run = len(places) > 3 and list(places) == [str(first + step) for step in range(len(places))]
    return f"{places[0]} to {places[-1]}" if is_run else listed(places)


def house_names(houses: Sequence[Fact]) -> str:
    """Houses, or clues, with like ones together: "rows 1 and 2 and box 3", "the arrows at r1c1 and r4c4"."""
    return listed(_kinds(houses))


def _kinds(houses: Sequence[Fact]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for house in houses:
        if house.rule is None:
            kinds.setdefault(house.name.noun, []).append(house.name.place)
    own = [f"{plural(noun) if some[1:] else noun} {_places(some)}" for noun, some in kinds.items()]
    return [*own, *together(dict.fromkeys(fact.name for fact in houses if fact.rule))]


def introduction(w: Words, relations: Iterable[Relation]) -> str:
    """Where each derived sum comes from, with a space to follow; the rules' own clues need no introduction."""
    sums = (relation.strict or relation for relation in relations)
    return "".join(f"{text} " for each in sums if isinstance(each, DerivedSum) and (text := derivation(w, each)))


def called(w: Words, relation: Relation) -> str:
    """A clue's name; for a derived sum, once it has been introduced, its short name, equation, or length and source."""
    if isinstance(relation, Sum) and relation.parts:
        weights, total = open_part(w, relation)
        if label := _label(w, relation):
            return label
        if len(weights) > 3:
            return f"the {in_words(len(weights))}-cell sum from {source(relation)}"
        return f"the sum {equation(w, weights, total)}"
    return relation.name
