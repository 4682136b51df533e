"""Words for counting a class of digits in a house."""

from collections.abc import Sequence

from deduce.plugin import (
    Distinct,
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
)

from .shares import Claim
from .ways_words import open_variables, options, rows_of


def _class_name(size: int, digits: int) -> str:
    """A set of digits by its usual name, if it has one: "even digits"."""
    every = range(1, size + 1)
    half = size // 2
    named = {"odd": every[::2], "even": every[1::2], "low": every[:half], "high": every[-half:]}
    name = next((name for name, members in named.items() if mask_of(members) == digits), "")
    return f"the {name} digits {braces(bits(digits))}" if name else braces(bits(digits))


def _claims(w: Words, claims: Sequence[Claim]) -> list[str]:
    """What each clue needs, with clues that need the same taken together."""
    alike: dict[tuple[int, str, str], list[Relation]] = {}
    for share, count in claims:
        cells, relation = bits(share.cells), share.ways.relation
        where = "" if cells == sorted(open_variables(w, relation)) else f" in {', '.join(map(w.name, cells))}"
        rows = options(w, share.ways, cells) if len(share.choices) <= 6 else None
        shown = rows and (len(share.choices) <= 2 or w.first_time(f"{relation.name}{where}: {rows}"))
        alike.setdefault((count, where, f" ({rows})" if shown else ""), []).append(relation)

    def named(clues: Sequence[Relation]) -> str:
        return house_names(clues) if all(clue.rule for clue in clues) else listed(called(w, clue) for clue in clues)

    return [
        f"{named(clues)} {'each need' if clues[1:] else 'needs'} {in_words(count)}{where}{rows}"
        for (count, where, rows), clues in alike.items()
    ]


def _opening(w: Words, house: Distinct, digits: int, claims: Sequence[Claim], singles: Sequence[int]) -> str:
    ones = [f"{w.names(singles)} {'are one each' if singles[1:] else 'is one'}"] if singles else []
    reasons = capital("; ".join([*_claims(w, claims), *ones]))
    return f"Count {_class_name(w.board.size, digits)} in {house.name}. {reasons}."


def say_all_used(house: Distinct, digits: int, claims: Sequence[Claim], singles: Sequence[int], w: Words) -> str:
    every = "both" if digits.bit_count() == 2 else f"all {in_words(digits.bit_count())}"
    claimed = w.model.scope(cell for share, _ in claims for cell in bits(share.cells))
    counted_ = w.lost & union(w.board.digit_masks[digit] for digit in bits(digits)) & house.scope & ~claimed
    crowded = [share.ways.relation for share, _ in claims if share.ways.relation.scope & w.lost and not counted_]
    extra = f"{called(w, crowded[0])} has no more of them there: " if crowded else ""
    ending = f"That uses {every}, so {extra}{w.result()}" if w.lost else f"That is more than {house.name} has"
    opening = _opening(w, house, digits, claims, singles)
    return f"{introduction(w, [share.ways.relation for share, _ in claims])}{opening} {ending}."


def say_room(
    house: Distinct, digits: int, claims: Sequence[Claim], singles: Sequence[int], last: Claim, w: Words
) -> str:
    (share, room), opening = last, _opening(w, house, digits, claims, singles)
    clues, cells = [claim.ways.relation for claim, _ in (*claims, last)], bits(share.cells)
    ways = w.ways(clues[-1])
    within = union(w.board.digit_masks[digit] for digit in bits(digits)) & w.model.scope(cells)
    fitting = [way for way in ways.fillings if (way & within).bit_count() <= room] if ways else []
    used = w.values_of(union(fitting) & w.model.scope(cells))
    rows = rows_of(w, fitting, cells, by_sets=set(used).isdisjoint(w.values_of(w.lost)))
    given = f"{called(w, clues[-1])} then leaves them only {rows}, so" if rows else f"by {called(w, clues[-1])}, then,"
    left = f"That leaves at most {in_words(room)} for {w.names(cells)}."
    return f"{introduction(w, clues)}{opening} {left} {capital(given)} {w.result()}."
