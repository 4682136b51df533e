"""A chain in words, and in Eureka notation."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deduce import plugin
from deduce.plugin import (
    Citation,
    HasDigit,
    HasValue,
    Needs,
    Relation,
    Words,
    bits,
    braces,
    called,
    equalities,
    listed,
    together,
    why_needed,
)

from .links import AlmostLocked, Link, Source
from .twins import equates, twins


class Chain(NamedTuple):
    links: Sequence[Link]
    #: For the weak link after each strong one, the clues that make it.
    through: Sequence[Sequence[Relation]]
    #: The clues by which the chain's ends rule out what it removes.
    striking: Sequence[Relation] = ()
    #: Whether a weak link joins its last node to its first.
    closed: bool = False
    #: Whether the step also uses that the loop locks the other digits of its almost locked sets.
    locks: bool = False


def introduction(w: Words, cites: Iterable[Citation]) -> str:
    """Where the derived sums among some citations come from, with a space to follow."""
    return plugin.introduction(
        w, [c.relation if isinstance(c, Needs) else c for c in cites if isinstance(c, Needs | Relation)]
    )


def named(w: Words, clues: Sequence[Relation], beside: int, sights: Iterable[str] = ()) -> list[str]:
    """The clues and odd lines of sight that do one thing. Several clues keep their places, to tell them apart."""
    equal, others = ([clue for clue in clues if equates(w.board, clue) == kind] for kind in (True, False))
    names = {clue.name for clue in others}
    told = [called(w, clue, beside if len(names) == 1 else 0) for clue in others]
    told = [min(told, key=len)] if len(names) == 1 else told
    return [*equalities(w, equal), *told, *(rule for rule in sights if rule not in names)]


def bearing_on(w: Words, clues: Sequence[Relation], node: int) -> list[Relation]:
    """Those of the clues by which a true node rules out what is told, which may be less than was found."""
    owed = {member: w.removed & ~w.board.strikes[member] for member in bits(node)}
    used = []
    for clue in clues:
        asked = [member for member, rest in owed.items() if rest & clue.scope and clue.scope >> member & 1]
        ways, before = w.ways(clue) if asked and clues[1:] else None, dict(owed)
        for member in asked:
            owed[member] &= ~clue.scope | (ways.within(~w.board.strikes[member]).support if ways else 0)
        used += [clue] * (owed != before)
    between, size = twins(w.board).between if any(owed.values()) else {}, w.board.size
    pairs = ((member // size, other // size) for member, rest in owed.items() for other in bits(rest))
    return list(dict.fromkeys([*used, *(clue for pair in pairs for clue in between.get(pair, ()) if clue in clues)]))


def by(names: Iterable[str]) -> str:
    """The clues and rules behind an inference, in brackets; nothing if there are none."""
    words = listed(together(dict.fromkeys(names)))
    return f" (by {words})" if words else ""


def chain_text(chain: Chain, w: Words) -> str:
    links = chain.links
    first, last = links[0].start, links[-1].end
    path = [following(w, links[i], links[i + 1], chain.through[i]) for i in range(len(links) - 1)]
    # That a cell which is not one digit is one of many others goes without saying.
    if not (path and isinstance(links[0].source, HasValue) and links[0].end.bit_count() > 2):
        path.insert(0, consequence(w, links[0]))
    opening, followed = f"If {w.none_of(first)}, then", ", so ".join(path)
    if chain.closed:
        back = w.none_of(first) + reasons(w, last, first, chain.through[-1])
        locks = "each set holds all its other digits, so " if chain.locks else ""
        ending = f"a loop. If {w.one_of(first)}, it runs backwards. Either way {locks}{outcome(chain, w)}"
        text = f"{opening} {followed}, so {back}: {ending}"
    elif first == last:
        ending = w.result() if w.placed else f"{w.one_of(first)}: {outcome(chain, w)}"
        text = f"{opening} {followed}. So in any case {ending}"
    else:
        text = _by_ends(chain, w, opening, followed)
    return f"{text}.{eureka(w, chain)}"


def _by_ends(chain: Chain, w: Words, opening: str, followed: str) -> str:
    """An open chain, with how each of its ends reaches the conclusions."""
    first, last = chain.links[0].start, chain.links[-1].end
    near, far, removed = means(chain, w, first), means(chain, w, last), _removed(w)
    if (
        not (near or far)
        and (first | last).bit_count() <= 3
        and (len(w.values_of(first | last)) == 1 or w.said is None)
    ):
        return f"{opening} {followed}. So {either_end(w, first, last)}: {removed}"
    if len(w.model.variables_in(first | w.removed)) == 1:
        return f"Unless {w.one_of(first)}, {followed}, so {removed}{by(far)}"
    again = f"so again {removed}" if len(w.model.variables_in(w.removed)) <= 2 else "with the same result"
    return f"If {w.one_of(first)}, then {removed}{by(near)}. If not, {followed}, {again}{by(far)}"


def either_end(w: Words, first: int, last: int) -> str:
    """That one of two nodes is true."""
    digits = {w.model.value_of[candidate] for candidate in bits(first | last)}
    if len(digits) > 1 and any(len(w.model.variables_in(node)) > 1 for node in (first, last)):
        return f"{w.one_of(first)}, or else {w.one_of(last)}"
    return w.one_of(first | last)


def _ends(chain: Chain) -> list[int]:
    """The nodes that rule out the conclusions."""
    nodes = [node for link in chain.links for node in link[:2]]
    for link in chain.links if chain.locks else ():
        nodes += link.source.nodes if isinstance(link.source, AlmostLocked) else ()
    return nodes if chain.closed else [nodes[0], nodes[-1]]


def striking(chain: Chain, w: Words) -> list[Relation]:
    """The clues by which the ends reach the conclusions that are told."""
    return [clue for node in _ends(chain) if chain.striking for clue in bearing_on(w, chain.striking, node)]


def means(chain: Chain, w: Words, node: int) -> list[str]:
    """The clues and odd lines of sight by which a node reaches the conclusions."""
    return named(w, bearing_on(w, chain.striking, node), node | w.removed, rules_of_sight(w, node, w.removed))


def _removed(w: Words) -> str:
    return w.none_of(w.removed) if w.removed and not w.removed & ~w.model.cell_candidates else w.result()


def outcome(chain: Chain, w: Words) -> str:
    """The conclusions, naming any clue or odd line of sight by which the ends reach them."""
    sights = [rule for node in _ends(chain) for rule in rules_of_sight(w, node, w.removed)]
    return _removed(w) + by(named(w, striking(chain, w), w.removed, sights))


def _is_either(w: Words, source: Source) -> bool:
    """Whether a clue needs one thing or another, and not just some digit."""
    return isinstance(source, Needs) and all(source.mask & ~digit for digit in w.board.digit_masks)


def _anywhere(w: Words, needs: Needs, node: int) -> int:
    """The digit, if a node is all of a clue's places for one, and they are several; else 0."""
    places = (needs.relation.scope & w.candidates & digit for digit in w.board.digit_masks)
    return _digit(w, node) if node.bit_count() > 1 and node in places else 0


def wanted(w: Words, node: int) -> str:
    """Some candidates, to follow "needs"."""
    return f"that {w.one_of(node)}" if node & ~w.model.cell_candidates else w.supposing(node)


def consequence(w: Words, link: Link) -> str:
    """That a link's end is true, worded so as to show why."""
    source = link.source
    if isinstance(source, HasDigit):
        return f"{source.house.name} has its {source.digit} in {w.places(link.end)}"
    if isinstance(source, AlmostLocked) and len(source.cells) > 1:
        digits = [_digit(w, node) for node in source.nodes if node != link.start]
        locked = f"{', '.join(map(w.name, source.cells))} are {braces(digits)}"
        anywhere = link.end.bit_count() == len(source.cells)
        return locked if anywhere else f"{locked} with {_digit(w, link.end)} in {w.places(link.end)}"
    if isinstance(source, Needs) and _is_either(w, source):
        return f"{called(w, source.relation)} needs {_anywhere(w, source, link.end) or wanted(w, link.end)}"
    if isinstance(source, Needs):
        clue, digit = called(w, source.relation, link.end), _digit(w, link.end)
        # Nothing on the grid shows what a derived sum needs.
        why = "" if source.relation.rule else why_needed(w, source.relation, [source.mask])
        return f"{clue} must have its {digit}{why * w.first_time(clue + why)} in {w.places(link.end)}"
    return w.one_of(link.end)


def following(w: Words, before: Link, link: Link, clues: Sequence[Relation]) -> str:
    """One link on from a true node. A weak link by plain sight goes without saying."""
    why = reasons(w, before.end, link.start, clues)
    if not (why or _is_either(w, link.source)) or isinstance(link.source, HasValue):
        return consequence(w, link) + why
    if isinstance(link.source, Needs) and (digit := _anywhere(w, link.source, link.start)):
        return f"with no {digit}{why}, {consequence(w, link)}"
    return f"{w.none_of(link.start)}{why} and {consequence(w, link)}"


def reasons(w: Words, true: int, false: int, clues: Sequence[Relation] = ()) -> str:
    """What makes a weak link, " (by the black dot ...)"; nothing if plain sight does."""
    return by(named(w, clues, true | false, rules_of_sight(w, true, false)))


def rules_of_sight(w: Words, node: int, struck: int) -> list[str]:
    """The rules through which alone the node's cells see those of the candidates that it strikes."""
    model, board = w.model, w.board
    groups = (
        board.shared_group(model.variable_of[one], model.variable_of[other])
        for one in bits(node & model.cell_candidates)
        for other in bits(struck & board.strikes[one])
    )
    return [group.name for group in groups if group and group.rule]


def _digit(w: Words, node: int) -> int:
    return w.model.value_of[node.bit_length() - 1]


def eureka(w: Words, chain: Chain) -> str:
    """A further sentence with the chain as solvers write it: (5)r1c1 = (5)r1c7 - (5=2)r3c9.

    A walkthrough leaves it out for a short chain, which the words have made plain, and where clues make the links.
    """
    if w.said is not None and (w.model.rules or (len(chain.links) < 4 and not chain.closed)):
        return ""
    terms = [_link_term(w, link) for link in chain.links]
    return f" Eureka: {' - '.join(terms)}{' - loop' if chain.closed else ''}."


def _link_term(w: Words, link: Link) -> str:
    source, (start, end) = link.source, (_values(w, node) for node in link[:2])
    if isinstance(source, AlmostLocked):
        return f"({start}={end}){_cells(w, source.cells)}"
    if isinstance(source, HasValue):
        return f"({start}={end}){w.name(source.variable)}"
    return " = ".join(f"({_values(w, node)}){_cells(w, w.model.variables_in(node))}" for node in link[:2])


def _values(w: Words, node: int) -> str:
    model = w.model
    variable = model.variable_of[node.bit_length() - 1]
    values = model.values_in(node, variable)
    if variable >= model.cell_count:
        return "|".join(w.choice(variable, [value]) for value in values)
    return "|".join(map(str, values))


def _cells(w: Words, cells: Sequence[int]) -> str:
    """Cells in short: r1c23 along a row, r45c6 down a column."""
    size = w.model.size
    rows, columns = sorted({cell // size + 1 for cell in cells}), sorted({cell % size + 1 for cell in cells})
    if size <= 9 and cells[-1] < size**2 and 1 in (len(rows), len(columns)):
        return f"r{''.join(map(str, rows))}c{''.join(map(str, columns))}"
    return ",".join(map(w.name, cells))
