"""Words for a step on some cells of a whisper line that see each other, and so cannot take the same digit."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from deduce.plugin import Bond, Reason, Stages, Ways, Words, about, listed, misfits, union, word_count

_MOST_RUNS, _LONGEST_RUN = 4, 5


def say_stretch(name: str, bond: Bond, stretch: Sequence[int], w: Words, ways: Ways) -> str | None:
    """The shorter of why each digit goes, and the few runs that are left."""
    if not ways.support:
        return None
    argued, run = Stages(w), Stages(w)
    partners = {digit: [d for d in w.model.grid.digits if bond.allows(digit, d)] for digit in w.model.grid.digits}
    lonely = [digit for digit, some in partners.items() if not some]
    if middle := w.lost & union(w.board.digit_masks[digit] for digit in lonely):
        is_new = w.first_time(f"nothing next to {lonely}")
        argued.add(f"{'nothing can be next to' if is_new else 'there is no'} {listed(lonely, 'or')}", middle)
    argued.add(*_pinched(argued.now, stretch, {digit: some[0] for digit, some in partners.items() if len(some) == 1}))
    for path in (stretch, stretch[::-1]):
        for at, cell in enumerate(path):
            now, beside = argued.now, [*path[max(at - 1, 0) : at], *path[at + 1 : at + 2]]
            far = {partner for digit in now.values(cell) for partner in partners[digit]}
            argued.add(now.holding(cell), union(w.model.masks[c] & ~w.model.only(c, far) for c in beside))
    rest = argued.now
    options = [misfits(rest, ways.relation, stretch), _listing(rest, bond, stretch)] if rest.lost else []
    endings = [reason for reason in options if reason[0] and not rest.lost & ~reason[1]]
    if endings:
        argued.add(*min(endings, key=lambda reason: word_count(reason[0])))
    # One reason is better than a list.
    if len(argued) > 1 or not argued.done:
        run.add(*_listing(w, bond, stretch))
    texts = [about("On", name, stages) for stages in (argued, run) if stages.done]
    return min(texts, key=word_count, default=None)


def _pinched(w: Words, stretch: Sequence[int], partner: Mapping[int, int]) -> Reason:
    """The digits that have one partner cannot lie between two cells that differ."""
    cells = [stretch[at] for at in range(1, len(stretch) - 1) if w.board.sees(stretch[at - 1], stretch[at + 1])]
    lost = w.lost & union(w.model.only(cell, partner) for cell in cells)
    some = w.values_of(lost)
    lack = f"{listed(some)} pair{'s' * (len(some) == 1)} only with {listed(partner[digit] for digit in some)}"
    differ = f"the neighbours of {w.places(lost, 'and')} differ"
    return f"{lack}, but {differ}" if lost and w.first_time(lack) else differ, lost


def _listing(w: Words, bond: Bond, stretch: Sequence[int]) -> Reason:
    """The fewest cells in a row whose runs are few, and show all that is lost."""
    for length in range(3, _LONGEST_RUN + 1) if w.lost else ():
        for cells in (stretch[at : at + length] for at in range(len(stretch) - length + 1)):
            if len(set(cells)) < length or w.lost & ~w.model.scope(cells):
                continue
            runs = list(islice(_runs(w, bond, cells, ()), _MOST_RUNS + 1))
            used = union(w.model.only(cell, [digit]) for run in runs for cell, digit in zip(cells, run, strict=True))
            if 0 < len(runs) <= _MOST_RUNS and not used & w.lost:
                rows = listed(("-".join(map(str, run)) for run in runs), "or")
                return f"{', '.join(map(w.name, cells))} can only be {rows}", w.lost
    return "", 0


def _runs(w: Words, bond: Bond, cells: Sequence[int], start: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if len(start) == len(cells):
        yield start
        return
    cell = cells[len(start)]
    seen = [digit for other, digit in zip(cells, start, strict=False) if w.board.sees(cell, other)]
    for digit in w.values(cell):
        if digit not in seen and (not start or bond.allows(start[-1], digit)):
            yield from _runs(w, bond, cells, (*start, digit))
