"""The words that setters use for one another, and those that a sentence means the same without."""

from .text import PAUSE, stem


def stemmed(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def phrases(listed: str) -> list[list[str]]:
    return [[*map(stem, phrase.split())] for phrase in listed.split(", ")]


#: These may trail a clause. The verbs may not: "odd digits are in circles" says more than "odd digits in circles".
LIGHT = stemmed(
    "the a an each every any all both of that this these those such their its it themselves also always too "
    "exactly strictly precisely simply just individual itself directly immediately actually naturally still respective "
    "anywhere somewhere together simultaneously entire whole totally gradually exact obviously certainly indeed really"
)
VERBS = stemmed(
    "be is are being been has have having contain hold form consist comprise include feature make constitute "
    "must will shall should would do does which whose there then create require need ="
)
PUNCTUATION = frozenset(["(", ")", ",", "-", PAUSE])
#: Words that may be left out anywhere.
SOFT = LIGHT | VERBS | PUNCTUATION
SOFT_PHRASES = (
    "have to, has to, need to, required to, made up, make up, composed, filled with, in this puzzle, in the puzzle, "
    "to this puzzle, to solve this puzzle, to solve the puzzle, in the grid, inside the grid, within the grid, "
    "of the grid, in this grid, in this sudoku, each other, one another, from each other, to each other, "
    "to one another, from one another, all the way, of course, in fact"
)
#: These, and their synonyms, may be left out too, but a phrasing that has one needs it.
SPARE = ("appear", "given", "digit", "they", "in", "with", "as", "by", "for", "from")

#: Where last resorts are tried, these may be a figure's pet name, as in "a prime line".
PET_NAMES = phrases(
    "product sum, sum product, same difference, equal difference, constant difference, product, prime, factor, "
    "multiple, divisor, sequence, arithmetic, average, remainder, multiplication, mean"
)

#: What may open a clause, and adds nothing to it.
OPENINGS = phrases(
    "additionally, also, with the following additions, in addition to the following, in addition to, in addition, "
    "furthermore, moreover, finally, similarly, likewise, note that, please note, note, nb, as usual, as always, "
    "for clarity, to clarify, for the avoidance of doubt, however, therefore, thus, hence, of course, such that, "
    "so that, where, here, plus, in particular, specifically, reminder, clarification, etc, unfortunately, "
    "in both cases, in either case, lastly, as well, anywhere in the grid, everywhere in the grid, "
    "throughout the grid, in this puzzle, remember that, remember, keep in mind that, be aware that"
)
RESTATING = phrases("ie, that is, in other words, meaning, this means, which means, that means")
EXAMPLES = phrases("eg, ex, for example, for instance, such as, example, as an example")

#: A phrasing's word on the left matches those on the right too, but not the other way round.
SYNONYMS = {
    "digit": "element, number, value, cell, numeral, integer, entry, amount",
    "than": "then",
    "they": "them, those, these",
    "in": "per, on, along, within, inside, into, at, across, throughout, upon, among, onto, through",
    "with": "using",
    "may": "can, could, might, allowed to, permitted to, free to",
    "sum": "total, add, add up, sum up, add together, total up, sum total, total sum, summation",
    "show": "give, indicate, tell, tell you, denote, represent, mark, display, specify, provide, signify, mean, "
    "state, say, reveal, identify",
    "given": "shown, indicated, marked, provided, displayed, written, specified, stated, drawn, present, printed, "
    "listed, visible, depicted, labelled, labeled, denoted",
    "appear": "contained, occur, placed, lie, lying, sit, found, present, located, used, arranged, written, entered, "
    "exist, reside, show up, situated, go, come, fall",
    "place": "placed, complete, put, put in, enter, fill, fill in, write, insert, use",
    "join": "attached, reached, connect, separate, link, between, divide, split, bridge, in between, inbetween",
    "between": "inbetween, in between",
    "adjacent": "neighbouring, neighboring, neighbour, neighbor, adjoining, touching, next to, bordering, beside, "
    "side by side, next",
    "successive": "next, touching, adjacent, neighbouring, neighboring, neighbour, neighbor, adjoining, consecutive, "
    "sequential, connected, contiguous, joined, linked, subsequent",
    "orthogonal": "orthogonally, horizontally or vertically, vertically or horizontally, horizontally and vertically",
    "consecutive": "sequential, contiguous, successive, consecutively",
    "same": "identically, identical, equal, equivalent, matching, common, constant",
    "equal": "match, equivalent",
    "different": "distinct, unique, differing, differ, unequal, non repeating, unrepeated, non identical",
    "repeat": "repetition, duplicate, recur, appear twice, used twice, used more than once, occur twice, "
    "appear more than once, occur more than once, duplication",
    "set": "sequence, run, string, series, group, collection, range, list, trio, triplet, stretch, segment, chain",
    "greater": "larger, higher, bigger, more",
    "less": "smaller, lower, lesser",
    "greatest": "largest, highest, biggest",
    "least": "smallest, lowest",
    "small": "little, tiny",
    "increase": "rise, ascend, grow, go up, get larger, get bigger, get higher, strictly increase",
    "decrease": "fall, descend, go down, get smaller",
    "round": "circular, rounded",
    "ratio": "quotient",
    "difference": "gap",
    "start": "begin, emerge, originate, come out, lead, extend, stem",
    "end": "tip, endpoint, end point, extremity, terminal",
    "middle": "centre, center, central, midpoint, medium, mid, middly, middling, intermediate",
    "box": "region, block, nonet, subgrid",
    "border": "boundary, edge, outline, wall",
    "divide": "split, separate, cut, break, broken, partition, break up, split up, subdivide",
    "segment": "section, part, piece, portion, line segment, stretch",
    "pass": "pass through, visit, enter, cross, go through, run through, travel through, move through, traverse, "
    "appear in, occupy, touch, pass in",
    "attached": "connected, corresponding, associated, adjoining, respective, linked, adjacent, relevant, joined",
    "surround": "around, next to, beside, touch, adjacent, adjoining, neighbouring, neighboring, connected, overlap, "
    "cover, border",
    "encircle": "surround, around",
    "top": "upper, uppermost, topmost",
    "left": "leftmost, left hand, left most, lefthand",
    "position": "place, location, spot, placement",
    "column": "col",
    "grid": "puzzle, board",
    "double": "twice, 2 times",
    "normal": "standard, classic, usual, regular, ordinary, traditional, basic, classical, typical",
    "rule": "constraint, restriction, condition, ruleset, logic",
    "allow": "permit",
    "if": "where, when, whenever, wherever, provided, provided that, as long as, so long as",
    "colour": "color",
    "shaded": "coloured, colored, highlighted, tinted",
    "forwards": "forward",
    "thermometer": "thermo",
    "apply": "hold, in effect, in force, in play",
    "dot": "spot",
    "pair": "domino",
    "line": "stripe, strip, path, loop, thread",
}
