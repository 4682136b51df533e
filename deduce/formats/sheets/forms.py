"""What a fogged puzzle's prose says of the shapes of its lines and cages.

A form comes from a sentence whose subject is that kind of clue. The clues themselves can only veto it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...core.fog import Form, outline, untrue
from ...core.rule import Rule
from ...core.spec import plain

_KINDS = "line|cage|arrow|thermo|renban|whisper|palindrome|zipper"
_NOUN = rf"(?:{_KINDS})(?:meter)?s?(?: lines?)?"
_SUBJECT = re.compile(rf"\W*(?:nb |note )?(?:all |every |each )?(?:the )?({_NOUN}(?:(?:,| and) {_NOUN})*) (.*)")
_NEVER = r"(?:not|n['’]t|never|cannot) (?:(?:branch|fork|touch),? (?:or )?)*"
_APART = rf"{_NEVER}(?:overlap|cross|intersect|share (?:a |any )?cells?)(?! (?:a |any |the )?(?:box|region|border))"
_ORTHOGONAL = (
    rf"(?:moves?|travels?|runs?) (?:only )?(?:orthogonally|horizontally and vertically)|{_NEVER}move diagonally"
)
_LENGTH = r"^(?:are|is|have|has|contains?) (?:all |each )?(?:exactly )?(\w+) (?:cells|digits)\b(?! or)"
_HEDGE = r"\b(?:but|though|although|except|unless|if|may (?!not|only)|can (?!not|only)|(?:and|or) diagonally)"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def stated_forms(prose: str, rules: Sequence[Rule]) -> tuple[Form, ...]:
    """Cages keep apart unless the prose says that they may overlap, as setters take that for granted."""
    prose = plain(prose).lower()
    prose = re.sub(rf"\bno ({_NOUN}) overlaps another\b", r"\1 never overlap", prose)
    clauses = (" ".join(clause[:500].split()) for clause in re.split(r"[.;:\n]", prose))
    said = [found.groups() for found in map(_SUBJECT.match, clauses) if found and not re.search(_HEDGE, found[2])]
    said += [("cages", "never overlap")] * (not re.search(r"(?:may|can) overlap|overlapping", prose))
    forms: list[Form] = []
    for kind, drawn in {rule.type: shape.kind for rule in rules if (shape := outline(rule))}.items():
        form = Form(kind)
        for subject, predicate in said:
            # In "renban lines", the second word adds nothing.
            nouns = [re.findall(_KINDS, noun)[0] for noun in re.findall(_NOUN, subject)]
            for claim in _claims(kind, predicate) if any(noun == drawn or noun in kind for noun in nouns) else ():
                bolder = Form(
                    kind, claim.length or form.length, claim.orthogonal or form.orthogonal, claim.apart or form.apart
                )
                form = form if untrue([*forms, bolder], rules) else bolder
        forms += [form] * (form != Form(kind))
    return tuple(forms)


def _claims(kind: str, predicate: str) -> Iterator[Form]:
    for word in re.findall(_LENGTH, predicate):
        digits = word if re.fullmatch("[0-9]{1,2}", word) else "0"
        yield Form(kind, _NUMBERS.index(word) + 1 if word in _NUMBERS else int(digits))
    yield Form(kind, orthogonal=bool(re.search(_ORTHOGONAL, predicate)))
    yield Form(kind, apart=bool(re.search(_APART, predicate)))
