"""What states no rule, told by the words that it has and lacks. It is tried only where no phrasing fits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .clauses import CELL
from .remarks import NOT_IN_EXAMPLES, RULE_WORDS
from .text import stems
from .thesaurus import SOFT, VERBS, stemmed

#: With `RULE_WORDS`, what a rule could hardly be stated without.
_TELLING = RULE_WORDS | stemmed(
    "high low higher lower highest lowest largest smallest bigger increase decrease multiply divisible factor average "
    "count half twice sequence order identical distinct unique match clone twin copy torus toroidal wrap bishop queen "
    "rook chess irregular chaos border connect rotate rotation reflect symmetry negative letter outside bulb unshaded "
    "lied lying truth true seem trick wrong wrogn opposite reverse backwards above below everything real fake ignore "
    "twos threes fours fives sixes sevens eights nines tens zeros zeroes"
)
_OF_CELLS = "digit number cell clue grid row column box not no may can only must each every needn notall"
_OF_FIGURES = "line cage arrow dot circle square diagonal thermo thermometer"


class Topic(NamedTuple):
    #: It takes a word from each of these.
    needs: Sequence[frozenset[str]]
    #: The telling words and numbers that it may have.
    allows: frozenset[str]
    #: Whether it may have any other words besides.
    is_open: bool = True


def _topic(*needs: str, allows: str, is_open: bool = True) -> Topic:
    return Topic([*map(stemmed, needs)], stemmed(" ".join([*needs, allows])), is_open)


_CLEARING = (
    "clear lift reveal remove disperse dispel dissipate uncover illuminate light disappear vanish unveil expose recede "
    "fade melt burn"
)
_OF_FOG = (
    f"{_OF_CELLS} adjacent neighbour neighbor touch diagonally orthogonally orthogonal hidden hide rule apply 8 3x3"
)
_TOPICS = (
    _topic(
        "fog foggy mist cloud darkness",
        f"{_CLEARING} cover hide hidden conceal shroud obscure affect",
        allows=f"{_OF_FOG} {_OF_FIGURES}",
    ),
    _topic("correct correctly incorrect", f"{_CLEARING} nothing", allows=_OF_FOG),
    _topic("guess guesswork bifurcation bifurcate", "not no without needn", allows="can may must"),
    _topic(
        "colour color colouring coloring shade label thickness",
        "irrelevant significance matter clarity accessibility distinguish differentiate apart cosmetic decorative "
        "decoration aesthetic colourblind colorblind blind confusion theme thematic visual visibility readability "
        "logical tell meaning",
        allows=f"{_OF_FIGURES} clue not no only different can may",
    ),
    _topic("colourblind colorblind blind accessibility", "label letter mark", allows=f"{_OF_FIGURES} colour color"),
    _topic(
        "rule ruleset constraint",
        "following below additional extra other further variant",
        allows="this puzzle use apply in play effect addition to standard normal usual no only 1 here listed hidden",
        is_open=False,
    ),
    _topic("solution answer conflict", "check checker", allows=f"{_OF_CELLS} outside"),
    _topic("deduction deduce solve solvable", "visible", allows="can may each every only clue"),
    _topic("calculator", allows="not no needn can may"),
    _topic("note notate notation pencilmark", "use can may", allows="cell grid outside not needn only"),
    _topic(
        "cross branch fork overlap intersect bend turn straight share separate move travel connected",
        f"{_OF_FIGURES} they not may can",
        allows="2 3 4 not no may can only each other another one 1 or and nor but where when in at on through with by "
        "to from go pass run always cell centre center end endpoint bulb segment orthogonally diagonally horizontally "
        "vertically either sometimes multiple several some grid puzzle continue over independent independently treated",
        is_open=False,
    ),
)
#: Someone is speaking, or telling a story.
_PERSONAL = stemmed("i me my we our us he she his her him was were had let love hope")
_NOT_IN_CHAT = _TELLING - stemmed("not no can may must only each every") | stemmed("nothing")
_CRIES = re.compile(r"(?i)\W*(?:a+r+g+h+|whew|phew|wow|oops|yay|lol|oh|hmm+|cheers|by|that'?s all)\W*")


def is_idle(words: Sequence[str]) -> bool:
    """Whether they keep to a topic that holds no rule, such as the fog, or how lines are drawn."""
    telling = {word for word in words if word in _TELLING or not word.isascii() or word[-1].isdecimal()}
    loose = {word for word in words if word not in SOFT and word != ":" and not CELL.fullmatch(word)}
    return (NOT_IN_EXAMPLES - {"apart"}).isdisjoint(words) and any(
        all(not need.isdisjoint(words) for need in topic.needs)
        and (telling if topic.is_open else loose) <= topic.allows
        for topic in _TOPICS
    )


def is_chat(sentence: str, words: Sequence[str]) -> bool:
    """Whether it is a story, a greeting or a mere cry, with no word that a rule would use."""
    if any(word in _NOT_IN_CHAT or not word.isascii() or _is_small_number(word) for word in words):
        return False
    return not _PERSONAL.isdisjoint(words) or words[:1] == ["help"] or bool(_CRIES.fullmatch(sentence))


def is_title(sentence: str, words: Sequence[str], rest: str) -> bool:
    """Whether it only lists, in capitals and with no verb, what the rest of the text goes on to explain."""
    if sentence[-1] in ".!" or re.search(r"\b[a-z]{4}|\d", sentence) or len(words) > 20 or not VERBS.isdisjoint(words):
        return False
    return set(words) - SOFT - stemmed("and / : standard normal classic pair ambiguous") <= set(stems(rest[:3000]))


def _is_small_number(word: str) -> bool:
    return word[-1].isdecimal() and not (len(word) == 4 and word.startswith(("19", "20")))
