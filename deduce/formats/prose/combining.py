"""The tables of what a text says about its other rules: choices, liars, missing clues and unique digits."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.figures import Figure
from ...core.wording import Keys
from .. import colours
from .accounts import Accounts
from .claims import Claim, as_one, figures_of
from .clauses import Clause

#: Of these, a denial has one meaning. "Neighbours do not differ by 5" may be said of each pair, or of the line.
_DENIABLE = ("arrow", "little-killer", "sandwich", "x-sum", "odd", "even")
_AREAS = ("cage", "shade", "corner", "spot")


class Combined(NamedTuple):
    """With no tables, the sentence cannot be applied."""

    sentence: int
    #: The claims that the tables stand in for.
    claims: Sequence[Claim]
    tables: Sequence[tuple[Keys, Sequence[Figure]]]


def combined(accounts: Accounts) -> Iterator[Combined]:
    claims = [claim for claim in accounts.claims if claim.entry.takes and claim.figures]
    taken = [claim for claim in accounts.claims if claim.option.number]
    for sentence in dict.fromkeys(claim.choice for claim in taken):
        options = [claim for claim in taken if claim.choice == sentence]
        yield Combined(sentence, options, _choices(options, [claim for claim in claims if claim not in taken]))
    for sentence, way in accounts.about_rules:
        meant = [claim for claim in claims if _is_meant(claim, way, sentence, accounts)]
        if way.role == "unique":
            is_plain = not any(claim.option.number for claim in meant)
            yield Combined(sentence, (), _unique(meant) if is_plain else ())
        else:
            yield Combined(sentence, meant, _liars(meant, way.notes) if set(meant).isdisjoint(taken) else ())
            taken += meant
    for claim in accounts.claims:
        if claim.all_given is not None and not claim.entry.wording.negative:
            yield Combined(claim.all_given, (), () if claim in taken or claim.is_denied else _missing(claim))
        if claim.is_denied and claim not in taken:
            is_plain = claim.entry.rule.type in _DENIABLE or all(figure.kind == "dot" for figure in claim.figures)
            tables = [({"type": "liars", "clues": [t]}, [f]) for f in claim.figures for t in _tables([claim], f)]
            yield Combined(claim.sentence, [claim], tables if is_plain else ())


def _is_meant(claim: Claim, way: Clause, sentence: int, accounts: Accounts) -> bool:
    if way.about:
        return claim.meets(accounts.described(way))
    side = way.notes.get("_from")
    return not side or (claim.sentence >= sentence if side == "below" else claim.sentence <= sentence)


def _tables(claims: Sequence[Claim], figure: Figure) -> list[Keys]:
    found = ((claim, keys) for claim in claims if figure in claim.figures for keys in claim.tables(figure))
    return [{"type": claim.entry.rule.type, **keys} for claim, keys in found]


def _choices(options: Sequence[Claim], others: Sequence[Claim]) -> list[tuple[Keys, list[Figure]]]:
    """Every option must fit every figure. None may be stated outright too, as a definition may seem to do."""
    (count, among), figures = options[0].option[1:], options[0].figures
    if sorted(claim.option.number for claim in options) != [*range(1, among + 1)]:
        return []
    if any(set(claim.figures) != set(figures) or not claim.entry.takes or claim.is_denied for claim in options):
        return []
    outright = [other for other in others if other.meets(figures)]
    if any(claim.is_meant_by(other.mention) for claim in options for other in outright):
        return []
    made: list[tuple[Keys, list[Figure]]] = []
    for figure in figures:
        each = [_tables([claim], figure) for claim in sorted(options, key=lambda claim: claim.option)]
        if not all(each) or any(table in _tables(outright, figure) for tables in each for table in tables):
            return []
        entries, besides = list(map(as_one, each)), [f for tables in each for t in tables for f in t.get("with", ())]
        keys = {"type": "liars", "clues": entries, "count": among - count} if count else {"type": "either"}
        made.append((keys if count else keys | {"options": entries}, [figure, *besides]))
    return made


def _missing(claim: Claim) -> list[tuple[Keys, list[Figure]]]:
    """Wherever a clue like these is not drawn, it would be false. Each must stand alone, and all must look alike."""
    said, make = claim.said, claim.entry.wording.tables
    if len({(f.kind, f.shape, f.text, len(f.cells)) for f in claim.figures}) != 1 or claim.entry.rule.type == "indexer":
        return []

    def alone(figure: Figure) -> list[Keys]:
        return [{"type": claim.entry.rule.type, **keys} for keys in make(figure, said._replace(figures=[figure]))]

    sample, grid = claim.figures[0], said.grid
    corners = [
        (c, c + 1, c + grid.size, c + grid.size + 1) for c in grid.cells if max(grid.position(c)) < grid.size - 1
    ]
    places: dict[tuple[str, int], Iterable[Sequence[int]]] = {
        ("spot", 1): [(c,) for c in grid.cells],
        ("corner", 4): corners,
        ("dot", 2): grid.pairs(),
        ("cage", 2): grid.pairs(),
    }
    drawn = {frozenset(figure.cells) for figure in claim.figures}
    free = [cells for cells in places.get((sample.kind, len(sample.cells)), ()) if frozenset(cells) not in drawn]
    clues = [alone(sample._replace(cells=tuple(cells))) for cells in free]
    if sample.paths or not clues or not all(clues) or any(alone(f) != _tables([claim], f) for f in claim.figures):
        return []
    if any("with" in keys for tables in clues for keys in tables):
        return []
    return [({"type": "liars", "clues": list(map(as_one, clues)), "missing": True}, [])]


def _by_type(claims: Sequence[Claim]) -> list[list[Figure]]:
    """Clues are of one type if they have the same claims. A name such as "XV" may cover several."""
    types: dict[Hashable, list[Figure]] = {}
    for figure in dict.fromkeys(figure for claim in claims for figure in claim.figures):
        look = (figure.text * figure.text.isalpha(), colours.name(figure.colour)) if figure.kind == "dot" else ()
        types.setdefault((*(figure in claim.figures for claim in claims), look), []).append(figure)
    return list(types.values())


def _liars(claims: Sequence[Claim], notes: Keys) -> list[tuple[Keys, list[Figure]]]:
    """Where all clues are wrong, a denial only says so again. An arrow with two shafts may be one clue, or two."""
    count, types = notes.get("_count"), _by_type(claims)
    if any(claim.all_given is not None or (count is not None and claim.is_denied) for claim in claims):
        return []
    # Any other clause may describe a clue either as it should be, or as it is.
    if count is None and (any(c.entry.is_last_resort for c in claims) or len({c.is_denied for c in claims}) > 1):
        return []
    if any(figure.kind == "arrow" and figure.paths[1:] for figure in figures_of(claims)):
        return []
    if count is None:
        groups = [[figure] for figures in types for figure in figures]
    else:
        groups = types if "_each" in notes else [sum(types, [])]
    counted = {} if count is None else {"count": count}
    return [({"type": "liars", "clues": [as_one(_tables(claims, f)) for f in g], **counted}, g) for g in groups]


def _unique(claims: Sequence[Claim]) -> list[tuple[Keys, list[Figure]]]:
    """Which cells an outside clue has is not plain, and a figure of two types would belong to two sets."""
    made: list[tuple[Keys, list[Figure]]] = []
    for figures in _by_type(claims):
        first = figures[0]
        own = [claim for claim in claims if first in claim.figures]
        if first.kind == "outside" or any(set(claim.figures) != set(own[0].figures) for claim in own):
            return []
        if first.kind in _AREAS:
            keys: Keys = {"areas": [figure.cells for figure in figures]}
        else:
            paths = ((f.cells * (f.kind == "arrow") + path) for f in figures for path in f.paths or [f.cells])
            keys = {"lines": [tuple(dict.fromkeys(path)) for path in paths]}
        made.append(({"type": "unique-digits", **keys, "label": _label(own[0], first)}, []))
    return made


def _label(claim: Claim, figure: Figure) -> str:
    """What a solver would call clues of this look: "green line", "V", "cage"."""
    if figure.kind == "dot" and figure.text.isalpha():
        return figure.text
    noun = figure.shape if figure.kind in ("spot", "corner") and figure.shape else figure.kind
    colour = (
        colours.name(figure.colour) if figure.kind in ("line", "dot", "spot") and figure.colour else claim.said.colour
    )
    return f"{colour} {'diagonal' if noun == 'pointer' else noun}".strip()
