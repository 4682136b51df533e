"""The sentences whose claims cannot stand, once all the claims are known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...core.figures import Figure
from .claims import WHOLE_GRID, Claim

#: Of these lines, "the sum" may well be that of each segment or pair.
_IN_PIECES = ("region-sum-line", "zipper", "ten-line", "split-pea-line", "double-arrow")


def doubted(claims: Sequence[Claim]) -> set[int]:
    """A rule needs figures, unless missing marks are its point, or are just a kind that this puzzle lacks."""
    has_marks = any(claim.entry.wording.negative and claim.figures for claim in claims)
    return rival_sentences(claims, 2).union(
        claim.sentence for claim in claims if any(_doubts(claim, claims, has_marks))
    )


def _doubts(claim: Claim, claims: Sequence[Claim], has_marks: bool) -> Iterator[bool]:
    wording, beside = claim.entry.wording, {other.entry.rule for other in claims if other.meets(claim.figures)}
    yield claim.entry.is_last_resort and not (claim.figures and all(_is_explained(f, claims) for f in claim.figures))
    # "The lines are thermometers" needs no bulbs, if their digits "increase from one end to the other".
    is_told = not claim.notes.get("slow") and any(other.notes.get("rule") == claim.entry.rule.type for other in claims)
    yield not claim.figures and claim.all_given is None and not (has_marks and wording.negative) and not is_told
    yield claim.is_of_total and any(rule.type in _IN_PIECES for rule in beside)
    # "Cages and lines have the same sum" is said of them all together, and was taken one sort at a time.
    nouns = {other.mention.noun for other in claims if other.entry is claim.entry and other.sentence == claim.sentence}
    yield claim.entry.rule.type in ("equal-sums", "equal-products", "related-totals") and len(nouns) > 1
    # A cipher says what a clue's letters are, and some other rule must say what the clue is.
    clues = [figure for figure in claim.figures if figure.kind != "spot"] * (claim.entry.rule.type == "cipher")
    yield any(all(other.entry is claim.entry or clue not in other.figures for other in claims) for clue in clues)
    # "Neighbours on a palindrome differ by 5" may be meant to give two rules.
    for name in claim.mention.names:
        yield "line" in name.entry.takes & claim.mention.kinds and name.entry.rule not in beside


def rival_sentences(claims: Sequence[Claim], sorts: int, cages: bool = True) -> set[int]:
    """Those that give different rules to the same bare "lines", if these are of at least so many sorts.

    Without `cages`, only named rules count on those.
    """
    found: set[int] = set()
    bare = [claim for claim in claims if claim.mention.is_bare and not claim.mention.scope]
    for one, other in combinations(bare, 2):
        if one.sentence != other.sentence and (one.entry.rule is not other.entry.rule or one.entry.is_last_resort):
            shared = set(one.figures) & set(other.figures) - {WHOLE_GRID}
            # Cages often have several rules, one to a sentence.
            shared = {f for f in shared if cages or f.kind != "cage" or (one.is_named and other.is_named)}
            if len({(figure.colour, figure.size) for figure in shared if not figure.typed}) >= sorts:
                found |= {one.sentence, other.sentence}
    return found


def _is_explained(figure: Figure, claims: Sequence[Claim]) -> bool:
    """A last resort may leave a figure's text to another rule."""
    return not figure.text or any(claim.explains(figure) for claim in claims)
