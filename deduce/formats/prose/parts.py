"""The parts that phrasings share. A phrasing names one with a dollar sign."""

from .. import totals
from ..colours import NAMES

_HUES = " | ".join(NAMES)
PARTS = {
    # Which digits a clause is about.
    "pair": """[if] [2 | pair | [diagonally] adjacent | orthogonal | show | join | where | side | touch | domino
        | [shared] edge | either | around]*""",
    "neighbours": """[if] [2 | pair | between]* <_neighbours>
        (successive ['/' successive] digits | digits successive [to each! other] | neighbours | digits @joined
        | join 2 digits) [2 | pair]""",
    "touching": """[2 | pair] (orthogonal [adjacent | connected] | adjacent [orthogonal] | share edge/side/border
        | domino) [to each! other] [pair] [[ie] share edge/side]""",
    "three_running": "[successive | set]* 3 [successive] digits [in a row]",
    "equidistant": """[2 | pair] (same distance [away] | equidistant | equally (far | distant | spaced))
        (from | to) [exact | circled] middle [given [small] (circle | dot)]""",
    "between_circles": f"join [to] [2] [filled | {_HUES}] circles",
    "ends": f"""[2 | attached | either | end | filled | empty | {_HUES} | outer | outside | join]*
        (circles | diamonds | ends | bulbs) [[2] ends | either | join | attached | empty | circles]*""",
    "around": """[4 | 2x2] (surround [4 | 2x2] [digits | squares | area | block]
        | (digits | squares | area | block) [clue] surround [to] [clue]) | (4 | those!) cells""",
    # Sums.
    "equals": "[equal [to] | same as]",
    "sum_to": "[if] sum [up] [sum] [to | equal [to] | same as]",
    "gives_sum": "[show | equal [to]] the sum [or parity [sum] <parity>] [to]",
    **totals.PARTS,
    "corner": """top left [corner | cell] | top right corner | left top [corner | cell] | [left | top] corner
        | left cell (top | greatest) row [pass]""",
    "if_given": "if [1 | clue | sum] given | if (any! | there! 1)",
    "clue": "[small | attached | target]* (clue | digit | sum | $corner) [clue | sum | $corner | $if_given | next to]*",
    # Repeats.
    "no_repeats": """[$houses (and | or)] ((not | no | without) repeat | not same digit [twice]
        | (digits | they) & different | [set] non repeat [set] | no [2] digits (repeat | same)
        | repeat not allowed | same digit not repeat) [allowed] [even $if_allowed] [$houses (and | or)]""",
    "not_same": "not [share] (same | repeat) | different",
    "may_repeat": """[$if_allowed | calculation]
        (may [freely] repeat | repeat (allowed | possible | may) | needn different)
        [around | freely | calculation | and (circles | ends) | either (type | kind | colour)] [$if_allowed]""",
    "if_allowed": """(if | as | subject to | unless) (not $houses
        | [$allowing]* ($other_rules | allowed | possible | legal | otherwise) [$allowing | $other_rules]*)
        | $other_rules allow""",
    "allowing": """otherwise | normally | under | allow | you | so | not | no | forbid | forbidden | prevent | prohibit
        | contradict | follow | obey | respect | satisfy | comply | break | broken | violate | legal | limits""",
    "other_rules": "[other | normal | sudoku]* (rules [sudoku] | sudoku)",
    "all_digits": """[[complete | full] set | 1 each! | between] 1 (to | through) #_size [inclusive]
        | between 1 and #_size | all! [#_size] digits | #_size different digits | (complete | full) set of digits""",
    "once": "[only] once [only | and only once] | 1 time | (no | without) repeat",
    "each_digit_once": """[place] ($all_digits [$once] | digit $once) [$houses and] [$once] [as well]
        | $houses and ($all_digits [$once] | digit $once)""",
    "house": """[same | #_size] (rows | columns | [#_size cell | bold | boldly | thick | outlined | bordered | lined
        | irregular | irregularly | shaped | @dimensions]* (boxes | areas | irregular shapes
        | @dimensions (squares | grids)) <_regions> [[thick | bold] borders | (thick | bold) [lines]])""",
    "houses": "$house [[and | or | '/'] $house]*",
    # Comparisons.
    "differ_by": "differ by | [absolute] difference | (different | separated) by",
    "one_to_two": "1 (':' | to | '/') 2 | 2 (':' | to | '/') 1",
    "any_order": """[may | needn] [place] (any! [particular] | some | no particular | arbitrary | random
        | whatever) order | needn [consecutive | increasing | numerical] (order | sequence)
        | order (not matter | irrelevant) | regardless of order""",
    # Outside the grid.
    "its_line": "[attached | same] (row [(or | '/' | and) column] | column [(or | '/') row])",
    "from_clue": """($its_line | seen | counting | starting | reading | [if] looking | encountered | from clue
        | [attached | clue] (direction | side | edge | position | [vantage] point) [clue | view] | by clue)*""",
}
