"""How prose points at figures ("along the thin green lines"), and which figures it then means."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, get_args

from ...core.figures import Figure, Kind
from .. import colours
from .patterns import Notes

KINDS = frozenset(get_args(Kind))
#: By noun: the kinds of figure that it may mean, and the shape or text that they must have.
_NOUNS = {
    "line": ("line thermometer tether arrow diagonal", ""),
    "thermometer": ("thermometer", ""),
    "arrow": ("arrow pointer", ""),
    "cage": ("cage", ""),
    "diagonal": ("diagonal pointer", ""),
    "outside": ("outside pointer", ""),
    "area": ("shade cage", ""),
    "cell": ("shade spot", ""),
    "dot": ("dot corner", "circle"),
    "circle": ("spot dot corner", "circle"),
    "square": ("spot shade", "square"),
    "diamond": ("spot dot", "diamond"),
    "x": ("dot", "X"),
    "v": ("dot", "V"),
    "sign": ("chevron", ""),
    "outward": ("spot", "outward"),
    "inward": ("spot", "inward"),
    "thing": ("line dot spot shade", ""),
}
_HUE = " | ".join(f"{word} <hue={word}>" for word in colours.WORDS) + " | gray <hue=grey>"
_COLOUR = f"([(light | pale | lighter) <tone=light> | (dark | darker | deep) <tone=dark> | bright] ({_HUE})* [shaded])"
_LOOK = """(thin | thinner | narrow) <look=thin> | (thick | thicker | bold | wide) <look=thick> | hollow <look=hollow>
    | dashed <look=dashed> | (shaded | opaque | filled) <look=shaded> | positive and negative
    | positive <look=positive> | negative <look=negative>"""
_ADJECTIVE = f"""({_COLOUR} | {_LOOK} | @name | @label | given | main | long | small | large | big | dotted | single
    | normal | either | separate | possible | solid | round | corresponding | pointed | attached | same | smaller
    | larger
    | bordered | existing | '/' | #count)"""
_NOUN = """line [path] <noun=line> | thermometer [line | shape] <noun=thermometer>
    | ([body | shaft | path] arrow | arrow (line | path | shape | shaft)) <noun=arrow> | [dashed line] cage <noun=cage>
    | diagonal [line | path] <noun=diagonal> | dot [clue | pair] <noun=dot> | circle [clue] <noun=circle>
    | square <noun=square> | diamond <noun=diamond> | (x <noun=x> | v <noun=v>) [clue | mark | symbol | sign | pair]
    | (inequality [sign | symbol | clue] | (greater than | less than) (sign | symbol) | chevron) <noun=sign>
    | ((clue | digit) [given] (outside | around | in edge | in side) grid | (outside | outer | external) (clue | digit))
        <noun=outside>
    | (([digit] arrow | digit with [an!] arrow) outside grid | digit outside grid with [an!] arrow)
        <noun=outside> <noun=arrow>
    | (arrows [facing | pointing] (outward | out) | outward [facing | pointing] arrows) <noun=outward>
    | (arrows [facing | pointing] inward | inward [facing | pointing] arrows) <noun=inward>"""
_SHADED = "(cell <noun=cell> | (region | area | shape | cell group | zone | domino) <noun=area>)"
#: A colour is enough to find a figure that has a pet name: "a white snowball".
MENTION = f"""([{_ADJECTIVE}*] (({_NOUN}) | @name [clue | pair | cell | region | line]
        | ({_COLOUR} | shaded <look=shaded>) [{_ADJECTIVE}*] {_SHADED} | {_COLOUR} [@name] @unknown* <noun=thing>)
        | {_SHADED} (given | shaded) in {_COLOUR})
    [in grid | outside grid <noun=outside>] [',' given | given | shaded]
    [(in {_COLOUR} | with [a!] {_COLOUR} line | '(' ([shaded] {_COLOUR} | @name | @label) ')')*]"""
#: What ties a mention to the rest of its clause. Only the first may trail it: "consecutive digits are joined by a
#: dot" is not what "digits joined by a dot are consecutive" is.
PLACING = "in [either] | for"
JOINING = """join (by | with | via | in) | (given | surround | shaded) (by | with) | with | share | by | part
    | [in] (either side | opposite sides | sides)"""


class Mention(NamedTuple):
    kinds: frozenset[str] = KINDS
    mark: str = ""
    #: As in "dark blue". A figure may have any one of them.
    colours: frozenset[str] = frozenset()
    looks: frozenset[str] = frozenset()
    #: The rules that it calls the figures by, each with what its name notes.
    names: frozenset[Any] = frozenset()
    how_many: int = 0
    #: "all" in "all lines"; "those" if it points back at figures mentioned before.
    scope: str = ""

    @property
    def is_bare(self) -> bool:
        return not self.colours and not self.looks - {"shaded"}

    def both(self, other: Mention) -> Mention | None:
        """The two as one, unless they cannot mean the same figures."""
        kinds = self.kinds & other.kinds
        if not kinds or any(a and b and a != b for a, b in ((self.mark, other.mark), (self.colours, other.colours))):
            return None
        return Mention(
            kinds,
            self.mark or other.mark,
            self.colours or other.colours,
            self.looks | other.looks,
            self.names | other.names,
            self.how_many or other.how_many,
            min(self.scope, other.scope, key=lambda scope: scope or "~"),
        )


def as_one(mentions: Iterable[Mention]) -> Mention | None:
    whole: Mention | None = Mention()
    for mention in mentions:
        whole = whole and whole.both(mention)
    return whole


def from_notes(notes: Notes, scope: str) -> Mention | None:
    """The mention that `MENTION` matched."""

    def under(key: str) -> list[Any]:
        return [value for noted, value in notes if noted == key]

    tones, counts, names = under("tone"), under("count"), under("name")
    if len(tones) > 1 or len(counts) > 1 or 1 in counts:
        return None
    hues = under("hue")
    if "navy" in hues:
        hues = ["navy"]
    shades = frozenset(" ".join([*tones, hue]) for hue in hues)
    nouns = [Mention(frozenset(_NOUNS[noun][0].split()), _NOUNS[noun][1]) for noun in under("noun")]
    if not nouns and names:
        nouns = [Mention(frozenset().union(*(entry.takes for entry, _ in names)) or KINDS)]
    return as_one([Mention(KINDS, "", shades, frozenset(under("look")), frozenset(names), sum(counts), scope), *nouns])


def matching(mention: Mention, figures: Sequence[Figure], rivals: Iterable[str], size: int) -> list[Figure]:
    """Those that look as it says. `rivals` are the colours that the prose gives to other such figures."""
    found = [figure for figure in figures if mention.mark in ("", figure.shape, figure.text.upper())]
    if mention.mark == "square" and not found:
        found = [figure for figure in figures if figure.kind == "shade"]
    if mention.colours:
        found = _coloured(mention.colours, found, set(rivals) - mention.colours)
    for look in sorted(mention.looks):
        found = _looking(look, found, size)
    return found


def _coloured(words: frozenset[str], figures: list[Figure], rivals: set[str]) -> list[Figure]:
    """By their insides, or failing that by their rims."""
    for of in ([f.colour or colours.WHITE * bool(f.shape) for f in figures], [f.outline for f in figures]):
        present = set(of)
        meant = set[str]()
        for word in words:
            lost = {c for rival in rivals for c in colours.nearest(rival, present) if _is_nearer(rival, word, c)}
            meant |= colours.nearest(word, present - lost)
        if meant:
            return [figure for figure, colour in zip(figures, of, strict=True) if colour in meant]
    return []


def _is_nearer(rival: str, word: str, colour: str) -> bool:
    hues = rival.split()[-1], word.split()[-1]
    if hues[0] == hues[1]:
        return hues[1] == word
    return colours.distance(hues[0], colour) < colours.distance(hues[1], colour)


def _looking(look: str, figures: list[Figure], size: int) -> list[Figure]:
    if look == "shaded":
        return [f for f in figures if not colours.is_blank(f.colour)] or figures
    if look in ("positive", "negative"):
        rising = look == "positive"
        return [f for f in figures if f.cells and (min(f.cells) % size > max(f.cells) % size) == rising]
    if look in ("thin", "thick"):
        sizes = [figure.size for figure in figures] or [0]
        middle = (min(sizes) + max(sizes)) / 2
        return [
            f for f in figures if max(sizes) < 1.3 * min(sizes) or (f.size > middle) == (look == "thick")
        ] or figures
    return [figure for figure in figures if figure.style == look or figure.kind == "cage"]
