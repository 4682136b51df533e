"""A sum that follows from houses and clues, and the words that show how."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..core.bits import union
from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.model import Model
from ..core.name import Name
from .memory import Memory
from .phrases import in_words, listed, plural, together
from .sums import equation, open_part, sum_reason
from .typesetting import capital
from .words import Words

_MOST_RECALLED = 2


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


def source(derived: Sum) -> str:
    """The houses that a sum came from; if none, its clues."""
    facts = [fact for fact, _ in derived.parts]
    return _names([fact for fact in facts if isinstance(fact, Distinct)] or facts)


def _is_plain(fact: Fact) -> bool:
    """Whether it says that some cells make a number, as a house or a cage does."""
    return not isinstance(fact, Sum) or set(fact.weights.values()) == {1}


def _with_amount(w: Words, facts: Sequence[Fact], houses: Sequence[Fact] = (), blame: bool = False) -> str:
    """Houses and plain sums, and what they make: "box 1 (45)", "the 15 cage at r1c1", "its cages (15+8)".

    Clues that are to `blame` for a contradiction are always named, since the setter must find them.
    """
    own, clues = ([fact for fact in facts if isinstance(fact, Distinct) == kind] for kind in (True, False))
    amounts = [len(own) * w.model.grid.house_total] * bool(own) + [f.total for f in clues if isinstance(f, Sum)]
    is_its_label = [fact.name.label for fact in facts] == [str(amounts[0])]
    names = [Name(n.noun, n.link, n.place) if n.label and n.at_a_cell else n for n in (fact.name for fact in clues)]
    if not blame and _are_all_inside(w, clues, houses := own or houses):
        nouns = Counter(clues[0].name.kind if is_its_label else name.noun for name in names)
        told = f"{'their' if houses[1:] else 'its'} {listed(plural(n) if k > 1 else n for n, k in nouns.items())}"
        told = listed([*_kinds(own), told])
    else:
        told = facts[0].name if is_its_label else listed([*_kinds(own), *together(dict.fromkeys(names))])
    subtotal = f" = {sum(amounts)}" * (len(amounts) > 2)
    return told if is_its_label else f"{told} ({'+'.join(map(str, amounts))}{subtotal})"


def _are_all_inside(w: Words, clues: Sequence[Fact], houses: Sequence[Fact]) -> bool:
    """Whether these are just the open clues of their kinds that lie within some houses, so that they need no place."""
    area, nouns = union(house.scope for house in houses), {clue.name.noun for clue in clues}
    inside = (each for each in w.model.relations if not each.scope & ~area and each.name.noun in nouns)
    is_all = {each for each in inside if not all(map(w.is_placed, each.variables))} == set(clues)
    return bool(clues) and is_all and all(clue.name.at_a_cell for clue in clues)


def _label(w: Words, derived: Sum) -> str:
    """A walkthrough's short name for a sum, which it shares with any that comes to the same by now; else ""."""
    wanted = open_part(w, derived)
    if not isinstance(w.said, Memory) or not wanted[0]:
        return ""
    same = (name for name, (board, other) in w.said.sums.items() if board is w.board and open_part(w, other) == wanted)
    return next(same, "") or (w.said.name_sum(w.board, derived) if len(wanted[0]) > 1 else "")


def _working(w: Words, derived: Sum, sign: int) -> tuple[str, str]:
    """What is added, taken away and put to use, if the sum is taken so many times; and the verb for what that gives."""
    # A clue that is full is only so many placed digits.
    parts = [(f, times * sign) for f, times in derived.parts if not isinstance(f, Sum) or open_part(w, f) != ({}, 0)]
    whole = DerivedSum(w.model, tuple(parts)) if parts else derived
    plus, minus = ([f for f, times in whole.parts if _is_plain(f) and times * hand > 0] for hand in (1, -1))
    swaps = [fact for fact, _ in whole.parts if isinstance(fact, Sum) and not _is_plain(fact)]
    if not plus:
        plus, minus = minus, plus
    houses = plus if all(isinstance(fact, Distinct) for fact in plus) else []
    known = [variable for variable in whole.variables if w.is_placed(variable)]
    blame = not open_part(w, derived)[0]
    taken = [_with_amount(w, minus, houses, blame)] if minus else []
    if plus and known[1:] and not swaps and all(whole.weights[cell] == 1 for cell in known):
        taken, known = [*taken, f"the placed digits ({sum(w.values(cell)[0] for cell in known)})"], []
    start = " less ".join(filter(None, (_with_amount(w, plus, blame=blame) if plus else "", " and ".join(taken))))
    given = f"with {listed(map(w.holding, known)) if len(known) < 3 else 'the placed digits'}, " * bool(known)
    # A line with several pairs of equal cells does not say, by its name, which pair is meant.
    drawn = [fact for fact in swaps if _is_as_drawn(fact)]
    names = dict.fromkeys(fact.name for fact in drawn if fact.variables[2:] or not _has_others(w, fact))
    equations = equalities(w, (fact for fact in swaps if fact not in drawn or fact.name not in names))
    if taken:
        return given + start + f", using {listed([*together(names), *equations])}," * bool(swaps), "leaves"
    if not (start or names):
        return f"{given}putting together {listed(equations)}", "gives"
    working = listed(filter(None, (start, *together(names)))) + f", with {listed(equations)}," * bool(equations)
    return given + working, "give" if len(plus) + len(names) > 1 else "gives"


def _has_others(w: Words, fact: Sum) -> bool:
    return any(other is not fact and other.name == fact.name for other in w.model.relations)


def equalities(w: Words, clues: Iterable[Relation]) -> list[str]:
    """The equations of some sums, by their kind of clue: "r1c1 = r3c3 and r1c2 = r2c3 on the palindrome"."""
    kinds: dict[str, dict[str, str]] = {}
    for clue in (clue for clue in clues if isinstance(clue, Sum)):
        kinds.setdefault(clue.name.kind, {})[equation(w, clue.weights, clue.total)] = clue.name
    return [f"{listed(some)} on the {plural(k) if len({*some.values()}) > 1 else k}" for k, some in kinds.items()]


def derivation(w: Words, derived: Sum) -> tuple[str, bool]:
    """A sentence, less its full stop, that ends with the sum's equation; and whether the reader has yet to meet it.

    A walkthrough derives a sum once, and gives it a name.
    """
    weights, total = open_part(w, derived)
    stated = equation(w, weights, total)
    if label := _label(w, derived):
        if not w.first_time(label):
            return f"{label} {'reads' if len(weights) > 1 else 'now gives'} {stated}", False
        stated = f"{label}: {stated}"
    # Outies are what the clues have over the houses.
    working, verb = _working(w, derived, -1 if max(derived.weights[variable] for variable in weights) < 0 else 1)
    return capital(f"{working} {verb} {stated}"), True


def _is_as_drawn(fact: Sum) -> bool:
    """Whether it only says that some cells of a clue make as much as others, so that the clue's name is enough."""
    return fact.rule is not None and not fact.total and set(fact.weights.values()) == {1, -1}


def derived_text(derived: Sum, w: Words) -> str:
    """A step that takes one derived sum alone."""
    weights, total = open_part(w, derived)
    if not weights:
        working, verb = _working(w, derived, 1)
        return capital(f"{working} {verb} a difference of {abs(total)}, with no cell to make it up.")
    opening, ways = derivation(w, derived)[0], w.ways(derived)
    _is_in_mind(w, derived)
    if list(weights.values()) == [1] and ways and ways.support:
        return f"{opening}."
    w = w.barring(derived.scope & ~ways.support) if ways else w
    if not ways or (len(weights) == 1 and ways.support):
        return f"{opening}, so {w.result()}."
    return f"{opening}. {capital(sum_reason(w, derived, ways))}."


def _is_in_mind(w: Words, derived: Sum) -> bool:
    """Whether the sum's equation was shown a moment ago. If not, it is about to be."""
    return isinstance(w.said, Memory) and w.said.has_in_mind(equation(w, *open_part(w, derived)))


def _places(places: Sequence[str]) -> str:
    """Houses' numbers in order, with a long run as "1 to 8"."""
    places = sorted(places, key=lambda place: (len(place), place))
    first = int(places[0]) if places[0].isdigit() else 0
    is_run = len(places) > 3 and places == [str(first + step) for step in range(len(places))]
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
    sums = [each for each in dict.fromkeys(r.strict or r for r in relations) if isinstance(each, DerivedSum)]
    told = []
    for derived in (each for each in sums if open_part(w, each)[0]):
        text, is_new = derivation(w, derived)
        # A page of equations would help nobody. Each name says where its sum is to be found.
        if (is_new or len(sums) <= _MOST_RECALLED) and (not _is_in_mind(w, derived) or is_new):
            told.append(f"{text}. ")
    return "".join(told)


def called(w: Words, relation: Relation, beside: int = 0) -> str:
    """A clue's name; for a derived sum, once it has been introduced, its short name, equation, or length and source.

    If the text names some candidates `beside` it, and they show which clue of its kind is meant, it needs no place.
    """
    if isinstance(relation, Sum) and relation.parts:
        weights, total = open_part(w, relation)
        if label := _label(w, relation):
            return label
        if len(weights) > 3:
            return f"the {in_words(len(weights))}-cell sum from {source(relation)}"
        return f"the sum {equation(w, weights, total)}"
    name, cells = relation.name, w.model.variables_in(beside & relation.scope & w.model.cell_candidates)
    if relation.rule and name.at_a_cell and cells:
        rivals = [{each.name for each in w.board.relations_at[cell] if each.name.kind == name.kind} for cell in cells]
        if len(set.intersection(*rivals)) == 1:
            return f"the {name.kind}"
    return name
