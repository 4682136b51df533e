"""Words for counting a class of digits in a house."""

from collections.abc import Sequence

from deduce.plugin import (
    Distinct,
    NumberedWays,
    Relation,
    Words,
    bits,
    braces,
    called,
    capital,
    house_names,
    in_words,
    introduction,
    listed,
    mask_of,
    union,
    why_needed,
)

from .pattern_words import is_all_of_its_clue
from .shares import Claim, Share, candidates_for
from .ways_words import holds, open_variables, options, rows_of

#: The most sets that show what a clue needs, and the most that show what is left of it.
_MOST_CHOICES, _MOST_LEFT = 6, 4


def _class_name(size: int, digits: int) -> str:
    """A set of digits by its usual name, if it has one: "even digits"."""
    every = range(1, size + 1)
    half = size // 2
    named = {"odd": every[::2], "even": every[1::2], "low": every[:half], "high": every[-half:]}
    name = next((name for name, members in named.items() if mask_of(members) == digits), "")
    return f"the {name} digits {braces(bits(digits))}" if name else braces(bits(digits))


def _where(w: Words, house: Distinct, share: Share) -> str:
    """The share's cells, unless they are all that its clue has open in the house."""
    relation = share.ways.relation
    clue = relation.rule.cells if relation.rule and not is_all_of_its_clue(relation) else relation.variables
    unplaced = {cell for cell in clue if cell < w.model.cell_count and not w.is_placed(cell)}
    is_placeless = relation.rule and not relation.rule.cells and not relation.name.place
    if is_placeless or unplaced.intersection(house.variables) != set(bits(share.cells)):
        return f" in {', '.join(map(w.name, bits(share.cells)))}"
    return "" if unplaced.issubset(house.variables) else " there"


def _why(w: Words, claim: Claim, digits: int, where: str) -> str:
    """In brackets, what shows that a clue needs so many of the digits, unless that has been said."""
    (share, count), relation = claim, claim[0].ways.relation
    rows = options(w, share.ways, bits(share.cells)) if len(share.choices) <= _MOST_CHOICES else None
    counted = candidates_for(w.board, digits)
    why = f" ({rows})" if rows else why_needed(w, relation, share.needs(w.model, counted, count))
    return why if why and (len(share.choices) <= 2 or w.first_time(f"{relation.name}{where}:{why}")) else ""


def _claims(w: Words, house: Distinct, digits: int, claims: Sequence[Claim]) -> list[str]:
    """What each clue needs, with clues that need the same taken together."""
    alike: dict[tuple[int, str, str], list[Relation]] = {}
    for share, count in claims:
        relation, where = share.ways.relation, _where(w, house, share)
        alike.setdefault((count, where, _why(w, (share, count), digits, where)), []).append(relation)

    def named(clues: Sequence[Relation]) -> str:
        return house_names(clues) if all(clue.rule for clue in clues) else listed(called(w, clue) for clue in clues)

    return [
        f"{named(clues)} {'each need' if clues[1:] else 'needs'} {in_words(count)}{where}{why}"
        for (count, where, why), clues in alike.items()
    ]


def _opening(w: Words, house: Distinct, digits: int, claims: Sequence[Claim], singles: Sequence[int]) -> str:
    ones = [f"{w.names(singles)} {'are one each' if singles[1:] else 'is one'}"] if singles else []
    reasons = capital("; ".join([*_claims(w, house, digits, claims), *ones]))
    return f"Count {_class_name(w.board.size, digits)} in {house.name}. {reasons}."


def _fitting(w: Words, share: Share, digits: int, most: int) -> list[int]:
    """The clue's ways that have no more than so many of the digits in the share."""
    ways = w.ways(share.ways.relation)
    within = candidates_for(w.board, digits) & w.model.scope(bits(share.cells))
    few = ways.fillings if ways and ways.count <= NumberedWays.MOST else []
    return [way for way in few if (way & within).bit_count() <= most]


def _left(w: Words, claim: Claim, digits: int) -> str:
    """For a long clue that has no more than it needs, its few ways, unless its sets have been given."""
    (share, count), relation = claim, claim[0].ways.relation
    cells = open_variables(w, relation)
    if len(cells) < 4 or (len(share.choices) <= _MOST_CHOICES and cells == bits(share.cells)):
        return ""
    fitting = _fitting(w, share, digits, count)
    used = w.values_of(union(fitting) & w.model.scope(cells))
    rows = rows_of(w, fitting, cells, by_sets=set(used).isdisjoint(w.values_of(w.lost & relation.scope)))
    return holds(w, relation, cells, rows) if 0 < len(rows.texts) <= _MOST_LEFT else ""


def say_all_used(house: Distinct, digits: int, claims: Sequence[Claim], singles: Sequence[int], w: Words) -> str:
    """The count, and then what it does to the house's other cells, and to the clues themselves."""
    claimed = w.model.scope(cell for share, _ in claims for cell in bits(share.cells))
    others = w.lost & candidates_for(w.board, digits) & house.scope & ~claimed
    crowded = [claim for claim in claims if claim[0].ways.relation.scope & w.lost & ~others]
    introduced = introduction(w, [share.ways.relation for share, _ in claims])
    if w.first_time(f"count {house.name} {digits} {[(s.ways.relation.name, n) for s, n in claims]}") or not w.lost:
        every = "both" if digits.bit_count() == 2 else f"all {in_words(digits.bit_count())}"
        opening = f"{introduced}{_opening(w, house, digits, claims, singles)} That "
        opening += f"uses {every}" if w.lost else f"is more than {house.name} has"
    else:
        opening = f"{introduced}As counted before, {house.name} has none of {braces(bits(digits))} to spare"
    if others:
        opening += f", so {w.concluding(others).result()}"
    if not crowded:
        return f"{opening}."
    (share, count), inside = crowded[0], w.concluding(w.lost & ~others)
    clue = called(w, share.ways.relation)
    limit = "no clue has an extra one" if crowded[1:] else f"{clue} has only {in_words(count)}"
    shown = [left for claim in crowded if (left := _left(inside, claim, digits))]
    link = f". Then {listed(shown)}. So" if shown else ":"
    return f"{opening}{'. Also' if others else ', so'} {limit}{link} {inside.result()}."


def say_room(
    house: Distinct, digits: int, claims: Sequence[Claim], singles: Sequence[int], last: Claim, w: Words
) -> str:
    (share, room), opening = last, _opening(w, house, digits, claims, singles)
    clues, cells = [claim.ways.relation for claim, _ in (*claims, last)], bits(share.cells)
    fitting = _fitting(w, share, digits, room)
    used = w.values_of(union(fitting) & w.model.scope(cells))
    rows = rows_of(w, fitting, cells, by_sets=set(used).isdisjoint(w.values_of(w.lost)))
    given = f"{called(w, clues[-1])} then leaves them only {rows}, so" if rows else f"by {called(w, clues[-1])}, then,"
    left = f"That leaves at most {in_words(room)} for {w.names(cells)}."
    return f"{introduction(w, clues)}{opening} {left} {capital(given)} {w.result()}."
