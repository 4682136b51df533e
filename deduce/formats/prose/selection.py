"""Which figures a mention means, given what other sentences have taken."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.figures import Figure
from .claims import Claim, figures_of
from .clauses import is_pet
from .mentions import Mention
from .scene import Scene


class Selection:
    """`claims` and `decoration` are those of the accounts, and grow with them."""

    def __init__(self, scene: Scene, claims: Sequence[Claim], decoration: set[Figure]) -> None:
        self._scene, self._claims, self._decoration = scene, claims, decoration

    def meant(self, mention: Mention, kinds: frozenset[str], claim: Claim | None = None) -> list[Figure]:
        """Of the figures that look as it says, those that it means."""
        figures = self._scene.looking(mention, kinds)
        if is_pet(mention):
            # It means the figures that nothing else explains, if they all look alike.
            taken = figures_of(other for other in self._claims if other.mention.noun != mention.noun)
            taken |= {part for figure in [*taken, *figures] for part in figure.parts} | self._decoration
            figures = [figure for figure in figures if figure not in taken]
            return figures if len({(f.kind, f.colour, f.shape, f.text) for f in figures}) == 1 else []
        if mention.scope != "all" or mention.mark:
            shared = ("arrow", "tether") if claim and claim.shares else ()
            inside = {part for figure in figures_of(self._claims) if figure.kind not in shared for part in figure.parts}
            figures = [figure for figure in figures if figure not in inside] or ([] if mention.mark else figures)
        if claim:
            # That a cage is typed does not say which cages are meant, as it does of a line.
            own = [f for f in figures if f.typed in ("", claim.entry.rule.type) or mention.noun == "cage"]
            if not mention.noun and mention.is_bare:
                own = [figure for figure in own if figure.typed] or own
            figures = own if any(figure.typed or mention.is_bare for figure in own) else figures
        if mention.is_bare and mention.scope != "all":
            figures = self._unspoken(mention, figures, claim)
        return figures if mention.how_many in (0, len(figures)) else []

    def _unspoken(self, mention: Mention, figures: list[Figure], claim: Claim | None) -> list[Figure]:
        """A bare "line" leaves alone the lines that other words single out, unless those are all that there are."""
        rules = {name.entry.rule for name in mention.names}
        singled = [other for other in self._claims if not other.mention.is_bare and other.meets(figures)]
        namesakes = [m for m in self._scene.coloured if any(name.entry.rule in rules for name in m.names)]
        choices = [
            {figure for other in namesakes for figure in self._scene.looking(other, other.kinds)},
            figures_of([other for other in singled if other.entry.rule in rules]),
            set(figures) - self._decoration - figures_of(singled),
        ]
        if claim:
            earlier = [other for other in singled if other.sentence <= claim.sentence]
            choices.append(figures_of([other for other in singled if other.entry.rule is claim.entry.rule]))
            choices.append(figures_of(sorted(earlier, key=lambda other: other.sentence)[-1:]))
        return next(filter(None, ([figure for figure in figures if figure in meant] for meant in choices)), figures)
