"""Beside a doubler or the like, settles which clues the prose gives values, and which digits."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.errors import PuzzleError
from ...core.grid import Grid
from ...core.modifier import Modifier
from ...core.puzzle import read_rule
from ...core.registry import installed
from .claims import Claim
from .tables import Ledger, Table
from .text import stem, stems
from .thesaurus import stemmed

_VALUE, _DIGIT = stem("value"), "digit"
#: The rules that do no arithmetic, so are about digits unless their own words say otherwise.
_OF_DIGITS = (
    *("odd", "even", "clone", "quadruple", "candidates", "indexer"),
    *("extra-region", "diagonal", "anti-knight", "anti-king", "disjoint-groups"),
)
_DIFFERING, _DENIALS = stemmed("different distinct unique"), stemmed("not no non without")


def settle_values(
    claims: Sequence[Claim], sentences: Sequence[str], ledger: Ledger, typed: Sequence[Table], grid: Grid
) -> None:
    """Mark the tables that are about digits. If any is in doubt, the modifiers' sentences are left unread."""
    own = [claim for claim in claims if issubclass(claim.entry.rule, Modifier)]
    made = [(table, figures) for at, table, figures in ledger.made if at not in ledger.unread]
    modifiers = [table for table, _ in made if issubclass(installed().rules[table["type"]], Modifier)]
    if not modifiers:
        return
    words = {claim: stems(sentences[claim.sentence]) for claim in claims if claim not in own}
    scope = {name for claim in own for name in claim.notes.get("scope", ())}
    everywhere = any("everywhere" in claim.notes for claim in own)
    contrasts = any(_VALUE in said for said in words.values())

    def side(table: Table, about: Sequence[Claim]) -> str:
        """As "values" or "digits"; empty if that is in doubt, or the rule cannot be so."""
        said, name = [word for claim in about for word in (*words[claim], ".")], table["type"]
        try:
            able = read_rule(table, grid, "").takes_values
        except PuzzleError:
            return ""
        # What only goes with a rule makes no claim, and may stand in the next sentence or in any on cages.
        after = {claim.sentence + 1 for claim in about}
        riders = [text for at, text in enumerate(sentences) if at in after or "cage" in text.lower()]
        if name == "killer-cage" and any(map(_values_differ, [said, *map(stems, riders)])):
            return ""
        if name in scope or _VALUE in said:
            return "values" if able and (name in scope or everywhere or not scope) else ""
        if name in _OF_DIGITS:
            return "digits"
        if scope and not everywhere:
            is_spared = all(name in claim.notes["spared"] for claim in own if claim.notes.get("scope"))
            is_caged = "killer-cage" in scope and any(f.kind == "cage" for claim in about for f in claim.figures)
            return "digits" if is_spared and not is_caged else ""
        # Where some clues speak of values, one that speaks of digits may mean just that, or be loosely put.
        is_loose = contrasts and _DIGIT in said and not everywhere
        return "values" if able and not is_loose else ""

    sides = [
        (table, side(table, [c for c in words if (c.meets(figures) if figures else _is_for(c, table))]))
        for table, figures in [*made, *((table, ()) for table in typed)]
        if table not in modifiers
    ]
    if all(found for _, found in sides) and any(found == "values" for _, found in sides):
        for table, found in sides:
            table.update({"reads": found} if found == "digits" else {})
        for table in modifiers:
            _respell(table, " ".join(sentences[claim.sentence] for claim in own))
    else:
        ledger.unread.update(claim.sentence for claim in own)


def _is_for(claim: Claim, table: Table) -> bool:
    return table["type"] in (claim.entry.rule.type, *(figure.typed for figure in claim.figures))


def _values_differ(words: Sequence[str]) -> bool:
    """Whether it is values that may not repeat. In a cage, it can only be the digits."""
    subject = ""
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        subject = word if word in (_VALUE, _DIGIT) else "" if word == "." else subject
        differ = word in _DIFFERING or (word == "repeat" and before in _DENIALS)
        if differ and (after if after in (_VALUE, _DIGIT) else subject) == _VALUE:
            return True
    return False


def _respell(table: Table, text: str) -> None:
    """A name that a phrasing noted is only a stem, so take the setter's own spelling."""
    spellings = {
        stem(word): word for word in sorted(re.findall(r"[a-z]+(?<!s)\b", text.lower()), key=len, reverse=True)
    }
    first, *rest = str(table.get("name", "")).split(" ")
    if rest:
        table["name"] = " ".join([spellings.get(first, first), *rest])
