"""How prose points at figures, as in "along the thin green lines"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from ...core.figures import Kind
from .. import colours
from .patterns import Notes

if TYPE_CHECKING:
    from .grammar import Entry

KINDS = frozenset(get_args(Kind))
#: By noun: the kinds of figure that it may mean, and the shape or text that they must have.
_NOUNS = {
    "line": ("line thermometer tether arrow diagonal", ""),
    "thermometer": ("thermometer", ""),
    "tether": ("tether", ""),
    "arrow": ("arrow pointer chevron spot", ""),
    "cage": ("cage", ""),
    "diagonal": ("diagonal pointer", ""),
    "outside": ("outside pointer", ""),
    "beside": ("outside", ""),
    "region": ("shade cage", ""),
    "cell": ("shade spot", ""),
    "dot": ("dot corner", "circle"),
    "circle": ("spot dot corner", "circle"),
    "square": ("spot shade dot", "square"),
    "diamond": ("spot", "diamond"),
    "gem": ("spot dot corner", "diamond"),
    "bar": ("dot", "bar"),
    "quad": ("corner", ""),
    "x": ("dot corner", "X"),
    "question": ("dot corner", "?"),
    "edge": ("dot", ""),
    "v": ("dot", "V"),
    "sign": ("chevron", ""),
    "equals": ("dot", "="),
    "letter": ("spot dot corner cage outside pointer", ""),
    "outward": ("spot", "outward"),
    "inward": ("spot", "inward"),
    "alone": ("line spot outside", ""),
    "thing": ("line dot spot shade", ""),
}
_NEARLY = {
    "greenish": "green", "emerald": "green", "bluish": "blue", "blueish": "blue", "azure": "blue", "reddish": "red",
    "scarlet": "red", "pinkish": "pink", "purplish": "purple", "yellowish": "yellow", "greyish": "grey",
}  # fmt: skip
_HUE = f"({' | '.join(f'{word} <hue={word}>' for word in colours.WORDS)} | gray <hue=grey>)"
_ISH = " | ".join(f"{word} <hue={hue}>" for word, hue in _NEARLY.items())
_TONE = """[(light | lighter | pale | pastel | sky | baby) <tone=light> | (dark | darker | deep | forest) <tone=dark>
    | bright | neon | hot | grass | royal | translucent]"""
_COLOUR = f"({_TONE} ({_HUE} | {_ISH}) [[or | and | '/'] {_HUE}] [shaded])"
_RIM = f"({' | '.join(f'{word} <look=rim-{word}>' for word in colours.NAMES)} | gray <look=rim-grey>)"
_OUTLINE = "(outline | border | rim | edge)"
_DASHED = "((dashed | dotted) (line | outline | border) | dashes)"
_ADJECTIVES = f"""[{_COLOUR} | {_RIM} {_OUTLINE} | straight <look=straight> | domino <cells=2>
    | (open | unshaded | unfilled | uncoloured | uncolored | transparent | clear) <look=hollow>
    | continuous | particular | plain | cell sized
    | @name | @label | #count | #cells cell | (thin | thinner | narrow) [','] <look=thin>
    | (thick | thicker | bold | wide) [','] <look=thick> | hollow <look=hollow> | dashed <look=dashed>
    | (shaded | opaque | filled) <look=shaded> | positive/rising <look=positive> | negative/falling <look=negative>
    | positive and/or negative | negative and/or positive
    | # digit | @dimensions | given | pointed | attached | normal | valid | single
    | separate | main | (small | smaller) <look=small> | (large | larger | big) <look=large>
    | dotted | solid | round | bordered
    | (empty | blank | unclued | unlabelled | unlabeled | unnumbered) <look=blank>
    | clued <look=written> | (unattached | non thermometer/arrow) <noun=alone>]*"""
_LINE = "(row [(or | and | '/') column] | column [(or | and | '/') row])"
_MARKER = "[marker | mark | symbol | shape | shaped cell]"
_GRID = "[main | sudoku | @dimensions]* grid"
_CLUE = "(clue | [2] digit | sum) [given | appear | with [diagonal] arrow <noun=arrow>]"
_BESIDE = f"((above | below | [to] left | [to] right) [{_LINE}])"
_CORNER = "(in (intersection | corner | vertex | vertices | junction | grid lines) [4 cells] | between 4 cells)"
_NOUN = f"""line [path] <noun=line> | [stem | length] thermometer [line | shape] <noun=thermometer>
    | ([body | shaft | path | rest] arrow | arrow (line | path | shape | shaft)) <noun=arrow>
    | ([{_DASHED}] cage [region | area] | (dashed | dotted) ([line] (box | area | region) | outline)
        | (box | area | region) (surround | enclosed | outlined | given) (by | with) {_DASHED}) <noun=cage>
    | [long | major | (leading | downward | nw se) <look=negative> | (upward | sw ne) <look=positive>] diagonal
        [line | path] [(given | pointed [to]) by [small] arrow [outside grid] <noun=outside>] <noun=diagonal>
    | dot [clue | pair] <noun=dot>
    | ([corner] (circle | ring) [clue] {_MARKER} | circular (cell | shape) | clue in cell (intersections | corners))
        <noun=circle>
    | square {_MARKER} <noun=square> | (diamond | rhombus) {_MARKER} <noun=diamond> | bar <noun=bar>
    | [letter | roman numeral] (x <noun=x> | v <noun=v>) [clue | mark | symbol | sign | pair]
    | (inequality [sign | symbol | clue] | (greater than | less than) (sign | symbol) | chevron) ['<' | '>'] <noun=sign>
    | ('<' | '>') (sign | symbol) <noun=sign> | letter [clue] <noun=letter> <look=lettered>
    | (equal | equality | '=') (sign | symbol) ['='] <noun=equals>
    | {_CLUE} ([in] outside | around | surrounding | beside | in (edge | side | border)) {_GRID} <noun=outside>
    | {_CLUE} in margin <noun=outside> | clue ([in] outside | in edge) <noun=outside>
    | {_CLUE} (outside | beside | next to | in side | in end) {_LINE} <noun=outside>
    | {_CLUE} {_BESIDE} [or | and] {_BESIDE} ({_GRID} | {_LINE}) <noun=outside>
    | (other clue | clue without arrow) [outside grid] <noun=beside>
    | (outside | outer | external | exterior | margin) (clue | digit | arrow <noun=arrow>) <noun=outside>
    | edge clue <noun=outside> | {_COLOUR} [circled] (clue | number) <noun=outside>
    | [small] (battenburg | checkerboard | chessboard) (mark | marker | symbol) <noun=quad>
    | (question mark | '?' [symbol | sign]) <noun=question>
    | mirror [line] <noun=line> | (clue | number) {_CORNER} <noun=quad>
    | (clue | number) [given | appear] [in (border | edge)] between [2] [adjacent] cells <noun=edge> <look=written>
    | [digit] arrow in side grid <noun=outside> <noun=arrow>
    | digit arrow outside grid <noun=outside> <noun=arrow>
    | (arrows & ([facing | pointing] & (outward | out))) [in their! edges] <noun=outward>
    | (arrows & ([facing | pointing] & inward)) [in their! edges] <noun=inward>"""
_SHADED = "(cell <noun=cell> | (region | area | shape | cell group | zone | domino | block | box) <noun=region>)"
_AFTERWARDS = f"""[in grid | outside {_GRID} <noun=outside>
    | [that! is! | that! are!] ([given | shaded] in | shaded) {_COLOUR}
    | (that! is! | that! are!) {_COLOUR} | length #cells | [','] given | [in] @cell
    | [','] given with {_COLOUR} line
    | '(' ([shaded | either | given | in]* {_COLOUR} [line] | @name | @unknown | @label | @letter) ')'
    | (without | with no | not) (bulbs | circles | lines | arrows | thermometer [bulbs]) <noun=alone>
    | ([going | running] from | '(') ((top left to bottom right | nw to se) <look=negative>
        | (bottom left to top right | sw to ne) <look=positive>)
    | with {_RIM} {_OUTLINE}
    | with ((dashed | dotted) <look=dashed> | solid <look=solid>) [{_COLOUR}] (line | {_OUTLINE})
    | {_CORNER} <noun=quad> | '(' [outlined with] ({_DASHED} | dashed | dotted) ')' <look=dashed>
    | unknown kind
    | '(' with or without (sum | clue) ')'
    | (without | with no) [given] (sum | clue | digit | label) [given] [in corner] <look=blank>
    | with (circle ends | circles in [both! | either] ends) <noun=tether> | with bulb <noun=thermometer>]*"""
#: A colour is enough to find a figure that has a pet name: "a white snowball".
MENTION = f"""[@unknown* '('] {_ADJECTIVES} ({_NOUN} | @name [clue | pair | cell | region | line]
        | ({_COLOUR} | shaded <look=shaded>) {_ADJECTIVES} {_SHADED} | {_SHADED} (given | shaded) [in] {_COLOUR}
        | ({_COLOUR} | small) diamond <noun=gem>
        | ([{_COLOUR}] shading | {_COLOUR} colouring) <noun=cell> | {_COLOUR} (markings | marker) <noun=thing>
        | ({_COLOUR} [@name] @unknown* | @unknown* [outline] '(' {_COLOUR} [line] ')') <noun=thing>) {_AFTERWARDS}"""
#: What ties a mention to its clause, besides the words that may be left out anywhere.
TIE = """join (by | with | via | in) <joins> | (surround | shaded) (by | with) | (in | of! | these!) [the!] same
    | either | share | part | (either | opposite) side | sides"""


class Name(NamedTuple):
    """A rule, as called by one of its names, with what that name notes."""

    entry: Entry
    notes: tuple[tuple[str, Any], ...]

    def order(self) -> tuple[int, str]:
        return self.entry.rank, repr(self.notes)


class Mention(NamedTuple):
    kinds: frozenset[str] = KINDS
    #: The shape or text that the figures have.
    mark: str = ""
    #: As in "dark blue". A figure may have any one of them.
    colours: frozenset[str] = frozenset()
    looks: frozenset[str] = frozenset()
    names: frozenset[Name] = frozenset()
    how_many: int = 0
    #: "all" in "all lines"; "those" if it points back at figures mentioned before.
    scope: str = ""
    noun: str = ""

    @property
    def is_bare(self) -> bool:
        return not self.colours and self.looks <= {"shaded", "small", "large"}

    @property
    def senses(self) -> list[Name]:
        """Its names, in a fixed order. In "Dutch whisper", the second adds nothing to the first."""
        noted = {name.entry for name in self.names if name.notes}
        return sorted((name for name in self.names if name.notes or name.entry not in noted), key=Name.order)

    def may_be(self, kinds: frozenset[str]) -> bool:
        """A thermometer is a line too."""
        return bool(self.kinds & kinds) or ("line" in kinds and self.kinds == {"thermometer"})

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
            max(self.how_many, other.how_many),
            min(self.scope, other.scope) or self.scope or other.scope,
            max(self.noun, other.noun),
        )

    def called(self, other: Mention) -> Mention:
        """These figures, once they are said to be the other: "green lines are German whispers"."""
        return self._replace(names=self.names | other.names, colours=self.colours or other.colours)

    def order(self) -> tuple[Any, ...]:
        """The fullest first."""
        detail = sorted(self.colours), sorted(self.looks), sorted(map(Name.order, self.names))
        return -sum(len(part) for part in detail), len(self.kinds), sorted(self.kinds), detail, self.mark, self[-3:]


def in_common(spoken: Sequence[tuple[Mention, ...]]) -> tuple[Mention, ...] | None:
    """What a clause is about, given its mentions, one of which may be a list. None if they do not agree."""
    about, *others = sorted(spoken, key=len, reverse=True) or [()]
    for other in others:
        merged = [] if other[1:] else [mention.both(other[0]) for mention in about]
        if not merged or None in merged:
            return None
        about = tuple(filter(None, merged))
    return about


def from_notes(notes: Notes, scope: str) -> Mention | None:
    """The mention that `MENTION` matched."""
    keys = ("tone", "hue", "look", "name", "count", "noun")
    tones, hues, looks, names, counts, nouns = ([value for noted, value in notes if noted == key] for key in keys)
    looks += [f"{cells} cells" for noted, cells in notes if noted == "cells"]
    # A little killer is no small killer.
    if tones[1:] or counts[1:] or 1 in counts or ("small" in looks and names and not nouns):
        return None
    shades = frozenset(" ".join([*tones, hue]) for hue in (["navy"] if "navy" in hues else hues))
    kinds = KINDS if nouns else frozenset().union(*(name.entry.takes for name in names)) or KINDS
    pieces = [Mention(kinds, "", shades, frozenset(looks), frozenset(names), sum(counts), scope)]
    pieces += [Mention(frozenset(_NOUNS[noun][0].split()), _NOUNS[noun][1], noun=noun) for noun in nouns]
    whole = in_common([(piece,) for piece in pieces])
    return whole[0] if whole else None
