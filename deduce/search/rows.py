"""A relation with few fillings, as a table. A set of its rows is an int, so one `&` tries them all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_, or_

from ..core.bits import bits
from ..core.facts import Sum
from ..core.model import Model
from .filters import Edge, Filter, Peers

MOST_ROWS = 8200
_MOST_DOMAINS = 128


class Column(dict[int, tuple[int, list[tuple[int, int]]]]):
    """By a set of one variable's values: the rows that allow one of them, and each value with its own rows."""

    def __init__(self, users: Sequence[int]) -> None:
        self.users, self.every = users, (1 << len(users)) - 1
        #: The rows that allow every value.
        self.indifferent = reduce(and_, users)

    def __missing__(self, left: int) -> tuple[int, list[tuple[int, int]]]:
        if len(self) > _MOST_DOMAINS:
            self.clear()
        rest, options, rows = left, [], 0
        while rest:
            top = rest.bit_length() - 1
            bit, users = option = 1 << top, self.users[top]
            rest ^= bit
            rows |= users
            options.append(option)
        found = self[left] = rows, options
        return found


class Rows(Filter):
    """A column for each variable. A row may allow it several values, in any combination with the other columns'."""

    def __init__(self, plain: Filter, columns: Sequence[Column], peers: Peers) -> None:
        super().__init__(plain.model, plain.relation, plain.switch, plain.tick)
        self.columns, given = columns, dict(zip(self.relation.variables, columns, strict=True))
        kept = {cell: given[cell].users for cell in peers}
        for cell, seen in peers.items():
            once = twice = 0
            for rows in kept[cell]:
                twice |= once & rows
                once |= rows
            # Where a row has just one digit for this cell, it cannot have that digit for a peer.
            elsewhere = [once ^ rows | twice for rows in kept[cell]]
            for peer in seen:
                kept[peer] = list(map(and_, kept[peer], elsewhere))
        apart = given | {cell: Column(users) for cell, users in kept.items()}
        self._placed = [(column, self.model.first[variable], column.every) for variable, column in apart.items()]
        #: The rows that are left with some value in every column.
        self._whole = reduce(and_, [reduce(or_, column.users) for column in apart.values()])
        self.cost = self.scope.bit_count() * (2 + max(columns[0].users).bit_length() // 2000)

    def support(self, live: int) -> int:
        alive, left = -1, []
        for column, first, every in self._placed:
            rows, options = column[live >> first & every]
            alive &= rows
            left.append((column.indifferent, first, options))
        for indifferent, first, options in left:
            if not indifferent & alive:
                for bit, users in options:
                    if not users & alive:
                        live ^= bit << first
        return live

    def reason(self, live: int, gone: int, free: int) -> int:
        """Each variable in turn is blamed only for the rows that the others let through."""
        reason, absent = 0, ~live
        for own, place, values in self._placed:
            if not gone >> place & values:
                continue
            rows, others = own[gone >> place & values][0] & self._whole, []
            for column, first, every in self._placed:
                if first != place and (missing := absent >> first & every):
                    others.append((column, first, every, missing, rows))
                    rows &= column[every ^ missing][0]
            later = -1
            for column, first, every, missing, earlier in reversed(others):
                blamed = (reason | free) >> first & every
                if through := earlier & later:
                    for bit, users in column[missing][1]:
                        if users & through:
                            blamed |= bit
                reason |= blamed << first
                later &= column[every ^ blamed][0]
        return reason


def paths(edges: Sequence[Edge], root: int) -> int:
    counts = {0: 1}
    for node, _, after in edges:
        counts[node] = counts.get(node, 0) + counts[after]
    return counts.get(root, 0)


def rows_of_paths(plain: Filter, edges: Sequence[Edge], root: int) -> list[Column]:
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
    return [Column([rows | unread[variable] for rows in users[variable]]) for variable in users]


def rows_of_sum(model: Model, relation: Sum) -> list[Column]:
    """A row for each filling of all the variables but the one with most values, which must make up the total."""
    last = max(reversed(relation.variables), key=lambda variable: len(model.values[variable]))

    def worths(variable: int) -> tuple[int, ...]:
        counting, weight = relation.counting, relation.weights[variable]
        return tuple([weight * (value if counting is None else value in counting) for value in model.values[variable]])

    columns, by_total = _product(tuple([worths(v) for v in relation.variables if v != last]), relation.modulus)
    wanted = [relation.total - worth for worth in worths(last)]
    ending = [by_total.get(total % relation.modulus if relation.modulus else total, 0) for total in wanted]
    place = relation.variables.index(last)
    return list(map(Column, [*columns[:place], ending, *columns[place:]]))


@lru_cache(maxsize=16)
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
