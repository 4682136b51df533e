"""What a fogged puzzle's prose says of the shapes of its lines and cages.

Keywords are enough here, unlike for rules: a form is kept only if it is true of every clue, so none can mislead.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.fog import Form, outline, untrue
from ...core.rule import Rule

_LINES = r"line|arrow|thermo|renban|whisper|palindrome|zipper"
_APART = r"(\bnot|n['’]t|never|cannot|\bno)\b.*\b(overlap|share|cross|intersect)"
_ORTHOGONAL = r"(move|travel|run|go)\w*( only)? (orthogonally|horizontally)|(not|never) (move )?diagonal"
_LENGTH = r"\b(?:are|is|exactly|all|each)(?: exactly)? (\w+)[ -](?:cells?|digits)\b"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def stated_forms(prose: str, rules: Sequence[Rule]) -> tuple[Form, ...]:
    """Cages keep apart unless they are seen not to, as setters take that for granted."""
    sentences = re.split(r"[.;\n]", prose.lower())
    forms: list[Form] = []
    for kind, is_cage in {rule.type: shape.kind == "cage" for rule in rules if (shape := outline(rule))}.items():
        said = ".".join(sentence for sentence in sentences if re.search("cage" if is_cage else _LINES, sentence))
        claims: list[dict[str, int]] = [{"length": _number(word)} for word in re.findall(_LENGTH, said)]
        claims += [{"orthogonal": True}] * bool(not is_cage and re.search(_ORTHOGONAL, said))
        claims += [{"apart": True}] * (is_cage or any(re.search(_APART, each[:500]) for each in said.split(".")))
        form = Form(kind)
        for claim in claims:
            if all(claim.values()) and not untrue([*forms, bolder := form._replace(**claim)], rules):  # type: ignore[arg-type]
                form = bolder
        forms += [form] * (form != Form(kind))
    return tuple(forms)


def _number(word: str) -> int:
    return _NUMBERS.index(word) + 1 if word in _NUMBERS else int(word) if re.fullmatch(r"[0-9]{1,2}", word) else 0
