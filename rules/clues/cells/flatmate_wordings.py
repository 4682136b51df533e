"""Dutch flatmates: a 5 has a 1 above it or a 9 below it. It is read as formulas."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Said, Wording


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    grid, (digit, above, below) = said.grid, (said.notes[key] for key in ("digit", "above", "below"))
    sentence = f"Every {digit} has a {above} just above it or a {below} just below it."
    keys = {"type": "formula", "sentence": sentence, "label": "flatmate"}
    holds = f"d[1] != {digit} or d[0] == {above} or d[2] == {below}"
    yield {**keys, "cells": grid.column(0)[:3], "repeat": "shifted", "holds": holds}
    for column in map(grid.column, range(grid.size)):
        for cells, mate in ((column[:2], below), (column[:-3:-1], above)):
            yield {**keys, "cells": cells, "draw": "none", "holds": f"d[0] != {digit} or d[1] == {mate}"}


_JUST = "(directly! | immediately! | just! | right | cell)"
_ABOVE, _BELOW = f"#above {_JUST} above [it!]", f"#below {_JUST} (below | beneath | under) [it!]"
_OR = "[';'] (or | and '/' or)"
FLATMATES = Wording(
    "",
    says=f"#digit [either] [';'] ({_ABOVE} {_OR} {_BELOW} | {_BELOW} {_OR} {_ABOVE}) [or both!]",
    names="dutch (flatmates | flat mates) <digit=5> <above=1> <below=9>",
    also="may both! | (needn | not need!) both!",
    tables=_tables,
)
