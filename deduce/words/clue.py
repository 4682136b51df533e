"""Words for a step that takes one relation alone."""

from collections.abc import Collection, Sequence

from ..core.bits import lowest, union
from ..core.facts import Relation
from ..tables.ways import Ways
from .misfits import misfits, needed_causes, no_partners
from .phrases import listed, word_count
from .stages import Stages, about
from .sum_ways import unordered
from .sums import is_exact, open_part, out_of_reach, sum_text, wrong_parity
from .totals import totals_text
from .typesetting import capital, parted, uncapital
from .words import Words

MOST_LISTED, _MOST_CAUSES, _MOST_BOUNDS = 6, 3, 2


def clue_text(relation: Relation, w: Words) -> str:
    """The relation's own wording if it has one for this step, or else the general one."""
    # A placement strikes its digit from the cells that see it, and that needs no telling.
    struck = w.board.struck_by(w.placed)
    w = w.concluding(w.removed & ~struck, w.placed)
    seen, told = _by_sight(w, relation)
    if not seen:
        return parted(_text(relation, w))
    stages = Stages(w, [(told, seen)])
    if stages.done:
        return f"{capital(str(stages))}."
    after = w._later(w.candidates & ~seen, w.known, w.removed & ~seen, w.placed)
    return parted(f"{capital(told)}, so {w.none_of(seen)}. {_text(relation, after)}")


def _by_sight(w: Words, relation: Relation) -> tuple[int, str]:
    """The lost candidates that only repeat the last candidate of another of the clue's cells, and those cells."""
    cells = [v for v in relation.variables if v < w.model.cell_count and not w.is_placed(v)]
    lasts = [last for cell in cells if (last := w.candidates & w.model.masks[cell]).bit_count() == 1]
    lasts = [last for last in lasts if w.board.struck_by_all(last) & w.lost]
    loose = w.ways(relation.loosened) if lasts and relation.apart else None
    doubtful = w.lost & loose.support if loose else 0
    lasts = [last for last in lasts if w.board.struck_by_all(last) & doubtful]
    told = listed(f"{w.places(last)} can only be {w.model.value_of[lowest(last)]}" for last in lasts)
    return doubtful & union(map(w.board.struck_by_all, lasts)), told


def _text(relation: Relation, w: Words) -> str:
    ways = w.ways(relation)
    if w.placed and not w.lost:
        # Told later than it was found, a step may have nothing left to rule out. No clue's wording need allow for that.
        return f"Only one candidate is left: {w.result()}."
    w = w.barring(relation.scope & ~ways.support) if ways else w
    own = relation.say(w, ways) if relation.say and ways else None
    if own:
        return own
    if is_exact(relation) and ways:
        return sum_text(w, relation, ways)
    return f"{demand(relation)} {totals_text(w, relation, lambda: support_text(w, relation, ways))}."


def demand(relation: Relation) -> str:
    """The clue's name and what it asks, as a sentence."""
    reason = relation.reason or (relation.rule.sentence if relation.rule else "")
    if not reason:
        return f"Take {relation.name}."
    return about("By", relation.name, uncapital(reason))


def support_text(w: Words, relation: Relation, ways: Ways | None) -> str:
    """Why the conclusions follow, given what the relation demands. It lacks its capital and full stop."""
    model = w.model
    narrowed = [v for v in relation.variables if model.masks[v] & ~w.candidates]
    if not ways:
        return f"{w.holdings(narrowed)}, so {w.result()}" if narrowed else f"so {w.result()}"
    if not ways.support:
        causes = needed_causes(w.concluding(0), ways.relation, narrowed)
        return f"that is impossible{f', as {w.holdings(causes)}' if causes else ''}"
    unplaced = [v for v in relation.variables if not w.is_placed(v)]
    if len(unplaced) == 2 and not w.lost & ~model.scope(unplaced) and (why := no_partners(w, relation, unplaced)):
        return str(Stages(w, why))
    few = len(unplaced) > 2 and ways.count <= MOST_LISTED
    options = [f"{ways_text(w, ways, unplaced)}, so {w.result()}"] if few else []
    loose = w.ways(ways.relation.loosened) if ways.relation.apart else ways
    by_sight = bool(loose and loose.support & w.lost)
    if by_sight and (argued := Stages(w, [misfits(w, ways.relation)])).done:
        options.insert(0, str(argued))
    if options:
        return min(options, key=word_count)
    changed = model.variables_in(w.lost)
    causes = needed_causes(w, ways.relation, [v for v in narrowed if changed != [v]])
    notes = [w.holdings(causes)] * bool(causes) + ["cells that see each other differ"] * by_sight
    return f"{', and '.join(notes)}, so {w.result()}" if notes else f"so {w.result()}"


def why_unmet(w: Words, relation: Relation, left: int, given: Collection[int] = ()) -> str:
    """Why a clue has no way once only these candidates are left: bounds, parity, or its cells but those `given`."""
    after = Words(w.board, w.candidates & left, w.known)
    if is_exact(relation) and (why := out_of_reach(after, relation) or wrong_parity(after, relation)):
        return why
    narrowed = [v for v in relation.variables if w.model.masks[v] & ~after.candidates and not w.is_placed(v)]
    if set(narrowed) <= set(given):
        return ""
    causes = [variable for variable in needed_causes(after, relation, narrowed) if variable not in given]
    hit = [variable for variable in causes if w.model.masks[variable] & w.candidates & ~left]
    return after.holdings(causes if len(causes) <= _MOST_CAUSES else hit)


def why_needed(w: Words, relation: Relation, needs: Sequence[int]) -> str:
    """In brackets, why a sum must use one candidate of each of these sets: bounds, parity or few ways; else ""."""
    if not is_exact(relation):
        return ""
    bounds = dict.fromkeys(why_unmet(w, relation, ~need, relation.variables) for need in needs)
    if all(bounds) and len(bounds) <= _MOST_BOUNDS:
        return f" (or else {'; '.join(bounds)})"
    ways = w.ways(relation)
    fitting = ways and unordered(w.concluding(0), *open_part(w, relation), ways)
    return f" ({fitting})" if fitting else ""


def ways_text(w: Words, ways: Ways, variables: Sequence[int]) -> str:
    """The ways written out: "r1c1, r1c2, r1c3 can only be 1-2-4 or 2-1-4"."""
    rows = dict.fromkeys(w.filling(filling, variables) for filling in ways.fillings)
    return f"{', '.join(map(w.name, variables))} can only be {listed(rows, 'or')}"
