"""Words for a step that takes one relation alone."""

from collections.abc import Sequence

from deduce.plugin import Relation, Sum, Ways, Words, bits, capital, listed

from .sum_words import sum_text

MOST_LISTED = 6


def clue_text(relation: Relation, w: Words) -> str:
    """The relation's own wording if it has one for this step, or else the general one."""
    ways = w.ways(relation)
    own = relation.say(w, ways) if relation.say and ways else None
    if own:
        return own
    if isinstance(relation, Sum) and not relation.modulus and relation.counting is None and ways:
        return sum_text(w, relation, ways)
    return f"{demand(relation)} {support_text(w, relation, ways)}"


def demand(relation: Relation) -> str:
    """The clue's name and what it asks, as a sentence."""
    reason = relation.reason or (relation.rule.sentence if relation.rule else "")
    if not reason:
        return f"Take {relation.name}."
    return f"{capital(relation.name)}: {reason[0].lower()}{reason[1:].rstrip('.')}."


def support_text(w: Words, relation: Relation, ways: Ways | None) -> str:
    """Why the conclusions follow, given what the relation demands."""
    model = w.model
    narrowed = [v for v in relation.variables if model.masks[v] & ~w.candidates]
    if ways and not ways.support:
        return f"That is impossible{f' with {holdings(w, narrowed)}' if narrowed else ''}."
    changed = model.variables_in(w.lost)
    unplaced = [v for v in relation.variables if not w.is_placed(v)]
    if ways and len(unplaced) > 2 and 1 < ways.count <= MOST_LISTED:
        return f"{capital(ways_text(w, ways, unplaced))}, so {w.result()}."
    causes = [v for v in narrowed if changed != [v]]
    if ways:
        causes = needed_causes(w, ways.relation, causes)
    return f"As {holdings(w, causes)}, {w.result()}." if causes else f"So {w.result()}."


def needed_causes(w: Words, relation: Relation, variables: Sequence[int]) -> list[int]:
    """Of these variables, some whose candidates are enough for the conclusions, whatever the rest hold."""
    candidates, needed = w.candidates, []
    for variable in sorted(variables, key=lambda v: -len(w.values(v))):
        ways = w.ways(relation, candidates | w.model.masks[variable]) if len(variables) < 12 else None
        if ways and not ways.support & w.lost:
            candidates |= w.model.masks[variable]
        else:
            needed.append(variable)
    return [variable for variable in variables if variable in needed]


def holdings(w: Words, variables: Sequence[int]) -> str:
    return listed(map(w.holding, variables))


def ways_text(w: Words, ways: Ways, variables: Sequence[int]) -> str:
    """The ways written out: "r1c1, r1c2, r1c3 can only be 1-2-4 or 2-1-4"."""
    rows = dict.fromkeys(filling_text(w, filling, variables) for filling in ways.fillings)
    return f"{', '.join(map(w.name, variables))} can only be {listed(rows, 'or')}"


def filling_text(w: Words, filling: int, variables: Sequence[int]) -> str:
    """One way's values in order, with "?" for a variable that it leaves free."""
    values = {w.model.variable_of[c]: w.model.value_of[c] for c in bits(filling)}
    return "-".join(w.choice(v, [values[v]]) if v in values else "?" for v in variables)
