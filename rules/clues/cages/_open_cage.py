"""What a solver can say of a killer cage that runs into the fog."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.plugin import Keys, Sight, counted, listed

#: On a larger grid there are too many sets of digits to go through.
_LARGEST = 9
#: A cage is followed into the cells that it may take next only if, with its own, they are no more than this.
_MOST_FOLLOWED = 6


def cage_glimpse(sight: Sight, table: Keys, cage: Sequence[int], total: int | str | None) -> Iterator[Keys]:
    """The cells of each piece differ. The piece with the first cell shows the total."""
    grid = sight.grid
    if sight.lit.issuperset(cage):
        yield table
        return
    is_joined = len(Sight(grid, cage).parts(cage)) == 1
    for part in sight.parts(cage):
        headed = is_joined and min(cage) in sight.lit and min(cage) in part
        if len(part) == len(cage) and headed and (len(part) == sight.length or not sight.beside(part)):
            yield table
            continue
        if part[1:]:
            yield {"type": table["type"], "cells": grid.names(part)}
        if headed and isinstance(total, int):
            for keys in _of_the_total(sight, part, total):
                yield {"type": "formula", "label": str(total), **keys}


def _of_the_total(sight: Sight, part: Sequence[int], total: int) -> Iterator[Keys]:
    """The known cells hold some of a set that makes the total, and whose other digits have room in the fog."""
    grid, seen = sight.grid, len(part)
    if grid.size > _LARGEST:
        sentence = f"It may go on in the fog, so these cells make at most {total}."
        yield {"cells": grid.names(part), "holds": f"sum(d) <= {total}", "sentence": sentence}
        return
    reach = list(part)
    while len(reach) < grid.size and (more := sight.beside(reach)):
        reach += more
    lengths = [sight.length] if sight.length else range(seen, len(reach) + 1)
    fulls = [full for length in lengths for full in combinations(grid.digits, length) if sum(full) == total]
    least, most = min(map(len, fulls), default=seen), max(map(len, fulls), default=seen)
    while len(part) < least and len(more := sight.beside(part)) == 1:
        part = [*part, *more]
    count, beside = len(part), sight.beside(part)
    sets = {some for full in fulls for some in combinations(full, count)}
    tests = ["len(set(d)) == len(d)"] * (count > seen) + _just(sets, set(combinations(grid.digits, count)))
    forced = f", and must take {listed(map(grid.name, part[seen:]))}" if count > seen else ""
    if count == most:
        sentence = f"It can only have {counted(count, 'cell')}{forced}."
    else:
        size = f"{'at least ' * (least < most)}{counted(max(least, count), 'cell')}"
        sentence = f"It has {size}{forced}. What is known of it makes at most {max(map(sum, sets), default=0)}."
    if tests:
        yield {"cells": grid.names(part), "holds": " and ".join(tests), "sentence": sentence}
    if count < most and 0 < len(beside) <= _MOST_FOLLOWED - count:
        made, test = f"sum(d[:{count}])", "==" if most == count + 1 else "<="
        holds = f"any(x not in d[:{count}] and {made} + x {test} {total} for x in d[{count}:])"
        onward = f"goes on into {listed(map(grid.name, beside), 'or')}."
        if count >= least:
            holds, onward = f"{made} == {total} or {holds}", f"has just {counted(count, 'cell')}, or {onward}"
        yield {"cells": grid.names([*part, *beside]), "holds": holds, "sentence": f"It {onward}", "fogged": beside}


def _just(sets: set[tuple[int, ...]], every: set[tuple[int, ...]]) -> list[str]:
    """Tests that just these sets of different digits pass. Totals have a test of their own, for other sums to use."""
    totals = {sum(digits) for digits in sets}
    others = {digits for digits in every - sets if sum(digits) in totals}
    tests = [f"sum(d) in {sorted(totals)}"] * any(sum(digits) not in totals for digits in every)
    shorter = min(f"sorted(d) in {sorted(sets)}", f"sorted(d) not in {sorted(others)}", key=len)
    return tests + [shorter] * bool(others)
