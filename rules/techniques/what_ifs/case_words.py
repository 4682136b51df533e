"""Words for the cases of a what-if, a line for each inference."""

from collections.abc import Sequence

from deduce.plugin import (
    Case,
    Clause,
    HasDigit,
    HasValue,
    Needs,
    Relation,
    Words,
    called,
    capital,
    introduction,
    listed,
    union,
)


def say_single(clause: HasValue | HasDigit, w: Words) -> str:
    return f"{w.result()} ({clause.house.name.bare if isinstance(clause, HasDigit) else 'last candidate'})."


class ByClue:
    """Words an inference from one clue, given the candidates that had to go before it."""

    def __init__(self, relation: Relation, gone: int) -> None:
        self.relation, self.gone = relation, gone

    def __call__(self, w: Words, outside: Words | None = None) -> str:
        """`outside` is what was known before the supposition, by which a derived sum was introduced."""
        masks, causes, lost = w.model.masks, [], 0
        for variable in w.model.variables_in(self.gone):
            left = w.values(variable)
            # The clue's name says to look at the digits that are on it.
            if w.is_placed(variable) and self.relation.rule:
                continue
            # Say what a variable has lost, unless what it has left is no longer.
            if not 0 < len(left) <= (self.gone & masks[variable]).bit_count():
                lost |= self.gone & masks[variable]
            elif len(left) == 1 and not w.is_placed(variable) and variable < w.model.cell_count:
                causes.append(f"{w.name(variable)} can only be {left[0]}")
            else:
                causes.append(w.holding(variable))
        given = listed([*causes, w.none_of(lost)] if lost else causes)
        clue = called(outside or w, self.relation)
        effect = f"{w.result()} by {clue}" if w.lost else f"{clue} cannot be met"
        return capital(f"{given}, so {effect}." if given else f"{effect}.")


def _lines(w: Words, case: Case) -> list[str]:
    strikes = w.board.strikes
    live, known = w.candidates & ~strikes[case.supposed], w.known | 1 << case.supposed & w.model.cell_candidates
    at_once = "" if case.steps else f" Then {w.none_of(w.removed)} at once."
    found = [f"Suppose {w.one_of(1 << case.supposed)}.{at_once}"]
    for step in case.steps:
        inside = Words(w.board, live, known, step.removed, step.placed)
        found.append(step.say(inside, w) if isinstance(step.say, ByClue) else step.say(inside).replace("\n", " "))
        live &= ~step.removed & ~w.board.struck_by(step.placed)
        known |= step.placed
    return found


def _told(w: Words, cases: Sequence[Case], opening: Sequence[str], ending: str, split: Sequence[Relation] = ()) -> str:
    """The cases, after any derived sums that they use."""
    used = (step.say.relation for case in cases for step in case.steps if isinstance(step.say, ByClue))
    sums = [text.strip() for relation in dict.fromkeys([*split, *used]) if (text := introduction(w, [relation]))]
    return "\n".join([*sums, *opening, *(line for case in cases for line in _lines(w, case)), ending])


def say_refuted(case: Case, w: Words) -> str:
    return _told(w, [case], [], f"So {w.result()}.")


def say_forced(clause: Clause, cases: Sequence[Case], w: Words) -> str:
    options = w.one_of(union(1 << case.supposed for case in cases))
    if isinstance(clause, HasDigit):
        options = f"In {clause.house.name}, {options}"
    elif isinstance(clause, Needs):
        options = f"For {called(w, clause.relation)}, {options}"
    split = [clause.relation] if isinstance(clause, Needs) else []
    return _told(w, cases, [f"{capital(options)}."], f"In every case {w.none_of(w.removed)}.", split)
