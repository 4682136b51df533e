"""A relation with few fillings, as a table. A set of its rows is an int, so one `&` tries them all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import and_

from ..core.bits import bits
from ..core.facts import Sum
from ..core.model import Model
from .filters import Edge, Filter, Peers

MOST_ROWS = 8200
_MOST_DOMAINS = 128


#: For each variable of a relation in turn, and each of its values, the rows that allow it.
Users = Sequence[Sequence[int]]


class _Column(dict[int, tuple[int, list[tuple[int, int]]]]):
    """By some candidates of one variable: the rows that allow one of them, and each with its own rows."""

    def __init__(self, mask: int, first: int, users: Sequence[int]) -> None:
        self.mask, self._first, self._users = mask, first, users

    def __missing__(self, left: int) -> tuple[int, list[tuple[int, int]]]:
        if len(self) > _MOST_DOMAINS:
            self.clear()
        rest, options, rows = left, [], 0
        while rest:
            top = rest.bit_length() - 1
            bit, users = option = 1 << top, self._users[top - self._first]
            rest ^= bit
            rows |= users
            options.append(option)
        found = self[left] = rows, options
        return found


class Rows(Filter):
    """A row may allow a variable several values, in any combination with those that it allows the others."""

    def __init__(self, plain: Filter, users: Users, peers: Peers) -> None:
        super().__init__(plain.model, plain.relation, plain.switch, plain.tick)
        self.users, model = users, self.model
        kept = dict(zip(self.relation.variables, users, strict=True))
        for cell, seen in peers.items():
            once = twice = 0
            for rows in kept[cell]:
                twice |= once & rows
                once |= rows
            # Where a row has just one digit for this cell, it cannot have that digit for a peer.
            elsewhere = [once ^ rows | twice for rows in kept[cell]]
            for peer in seen:
                kept[peer] = list(map(and_, kept[peer], elsewhere))
        self._columns = [_Column(model.masks[variable], model.first[variable], kept[variable]) for variable in kept]
        self.cost = self.scope.bit_count() * (2 + max(users[0]).bit_length() // 2000)

    def support(self, live: int) -> int:
        alive, support = -1, live
        left = [column[live & column.mask] for column in self._columns]
        for rows, _ in left:
            alive &= rows
        for _, options in left:
            for bit, users in options:
                if not users & alive:
                    support ^= bit
        return support

    def reason(self, live: int, gone: int, free: int) -> int:
        """Each variable in turn is blamed only for the rows that the others let through."""
        reason = 0
        for own in self._columns:
            if own.mask & gone:
                others = [column for column in self._columns if column.mask & ~live and column is not own]
                later = [own[gone & own.mask][0]]
                for column in self._columns:
                    if not column.mask & ~live and column is not own:
                        later[0] &= column[column.mask][0]
                for column in others[:0:-1]:
                    later.append(later[-1] & column[live & column.mask][0])
                earlier = -1
                for column in others:
                    if through := later.pop() & earlier:
                        for bit, users in column[column.mask & ~live][1]:
                            if users & through:
                                reason |= bit
                    reason |= free & column.mask
                    earlier &= column[column.mask & ~reason][0]
        return reason


def paths(edges: Sequence[Edge], root: int) -> int:
    counts = {0: 1}
    for node, _, after in edges:
        counts[node] = counts.get(node, 0) + counts[after]
    return counts.get(root, 0)


def rows_of_paths(plain: Filter, edges: Sequence[Edge], root: int) -> Users:
    """A row for each path of a diagram. The paths through an edge make runs of one length."""
    counts, offsets = {0: 1}, []
    for node, _, after in edges:
        offsets.append(counts.get(node, 0))
        counts[node] = offsets[-1] + counts[after]
    starts, by_mask = {root: 1}, dict[int, int]()
    for (node, mask, after), offset in zip(reversed(edges), reversed(offsets), strict=True):
        firsts = starts[node] << offset
        starts[after] = starts.get(after, 0) | firsts
        by_mask[mask] = by_mask.get(mask, 0) | (firsts << counts[after]) - firsts
    model = plain.model
    users = {variable: [0] * len(model.values[variable]) for variable in plain.relation.variables}
    unread = dict.fromkeys(users, 0)
    for mask, rows in by_mask.items():
        for variable in model.variables_in(mask):
            if mask & model.masks[variable] == model.masks[variable]:
                unread[variable] |= rows
            else:
                for index in bits(mask >> model.first[variable]):
                    users[variable][index] |= rows
    return [[rows | unread[variable] for rows in users[variable]] for variable in users]


def rows_of_sum(model: Model, relation: Sum) -> Users:
    """A row for each filling of all the variables but the one with most values, which must make up the total."""
    last = max(reversed(relation.variables), key=lambda variable: len(model.values[variable]))

    def worths(variable: int) -> tuple[int, ...]:
        counting, weight = relation.counting, relation.weights[variable]
        return tuple([weight * (value if counting is None else value in counting) for value in model.values[variable]])

    columns, by_total = _product(tuple([worths(v) for v in relation.variables if v != last]), relation.modulus)
    wanted = [relation.total - worth for worth in worths(last)]
    ending = [by_total.get(total % relation.modulus if relation.modulus else total, 0) for total in wanted]
    place = relation.variables.index(last)
    return [*columns[:place], ending, *columns[place:]]


@lru_cache(maxsize=128)
def _product(terms: tuple[tuple[int, ...], ...], modulus: int) -> tuple[list[list[int]], dict[int, int]]:
    """Every choice of one worth from each term, as rows: those of each worth of each term, and those of each total."""
    columns: list[list[int]] = []
    by_total, count = {0: 1}, 1
    for worths in terms:
        copies = sum(1 << count * index for index in range(len(worths)))
        columns = [[rows * copies for rows in column] for column in columns]
        columns.append([(1 << count) - 1 << count * index for index in range(len(worths))])
        before, by_total = by_total, {}
        for index, worth in enumerate(worths):
            for total, rows in before.items():
                total = (total + worth) % modulus if modulus else total + worth
                by_total[total] = by_total.get(total, 0) | rows << count * index
        count *= len(worths)
    return columns, by_total
