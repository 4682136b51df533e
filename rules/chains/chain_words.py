"""A chain in words, and in Eureka notation."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.plugin import HasDigit, HasValue, Needs, Relation, Words, bits, braces, listed

from .links import AlmostLocked, Link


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


def chain_text(chain: Chain, w: Words) -> str:
    links = chain.links
    first, last = links[0].start, links[-1].end
    onward = [following(w, links[i], links[i + 1], chain.through[i]) for i in range(len(links) - 1)]
    path = f"If {denial(w, first)}, then {', so '.join([consequence(w, links[0]), *onward])}"
    if chain.closed:
        back = ruling_out(w, last, first, chain.through[-1]) or denial(w, first)
        locks = ", and each set holds all its other digits" if chain.locks else ""
        ending = f", so {back}: a loop. Each of its weak links (-) then has one true end{locks}, so {outcome(chain, w)}"
    elif first == last:
        ending = f". So in any case {w.result() if w.placed else f'{w.one_of(first)}: {outcome(chain, w)}'}"
    else:
        ending = f". So {w.one_of(first | last)}, and either way {outcome(chain, w)}"
    return f"{path}{ending}.{eureka(w, chain)}"


def outcome(chain: Chain, w: Words) -> str:
    """The conclusions, naming any clue or odd line of sight by which the ends reach them."""
    model = w.model
    names = [clue.name for clue in chain.striking if clue.scope & w.removed]
    nodes = [node for link in chain.links for node in link[:2]]
    for link in chain.links if chain.locks else ():
        nodes += link.source.nodes if isinstance(link.source, AlmostLocked) else ()
    for node in nodes if chain.closed else (nodes[0], nodes[-1]):
        names += rules_of_sight(w, node, w.removed)
    removed = w.none_of(w.removed) if w.removed and not w.removed & ~model.cell_candidates else w.result()
    return f"{removed} (by {listed(dict.fromkeys(names))})" if names else removed


def denial(w: Words, node: int) -> str:
    """That a node is false."""
    return w.none_of(node)


def consequence(w: Words, link: Link) -> str:
    """That a link's end is true, worded so as to show why."""
    source = link.source
    if isinstance(source, HasDigit):
        return f"{source.house.name} has its {source.digit} in {w.places(link.end)}"
    if isinstance(source, AlmostLocked) and len(source.cells) > 1:
        digits = [_digit(w, node) for node in source.nodes if node != link.start]
        held = f"{_digit(w, link.end)} in {w.places(link.end)}"
        return f"{', '.join(map(w.name, source.cells))} are {braces(digits)} with {held}"
    if isinstance(source, Needs):
        return f"the {_digit(w, link.end)} that {source.relation.name} needs is in {w.places(link.end)}"
    return w.one_of(link.end)


def following(w: Words, before: Link, link: Link, clues: Sequence[Relation]) -> str:
    """One link on from a true node. A weak link by plain sight goes without saying."""
    why = ruling_out(w, before.end, link.start, clues)
    return f"{why} and {consequence(w, link)}" if why else consequence(w, link)


def ruling_out(w: Words, true: int, false: int, clues: Sequence[Relation]) -> str:
    """A weak link that rests on a clue or a rule, "r1c2 ≠ 5 (by the black dot ...)"; else nothing."""
    names = dict.fromkeys([*(clue.name for clue in clues), *rules_of_sight(w, true, false)])
    return f"{denial(w, false)} (by {listed(names)})" if names else ""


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

    A walkthrough leaves it out for a short chain, which the words have made plain.
    """
    if w.said is not None and len(chain.links) < 4 and not chain.closed:
        return ""
    terms = [_link_term(w, link) for link in chain.links]
    return f" Eureka: {' - '.join(terms)}{' - loop' if chain.closed else ''}."


def _link_term(w: Words, link: Link) -> str:
    source, (start, end) = link.source, (_values(w, node) for node in link[:2])
    if isinstance(source, AlmostLocked):
        return f"({start}={end}){_cells(w, source.cells)}"
    if isinstance(source, HasValue):
        return f"({start}={end}){w.name(source.variable)}"
    return " = ".join(f"({start}){_cells(w, w.model.variables_in(node))}" for node in link[:2])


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
    if size <= 9 and 1 in (len(rows), len(columns)):
        return f"r{''.join(map(str, rows))}c{''.join(map(str, columns))}"
    return ",".join(map(w.name, cells))
