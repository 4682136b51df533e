"""What setters write that belongs to no one rule: sudoku itself, fog, which marks are given, and courtesies."""

from .thesaurus import stemmed

SUDOKU = """[apply | follow | use] [normal | irregular | jigsaw | @dimensions]* (sudoku [rules] | rules [for] sudoku)
        [@dimensions] [apply] [here] | normal rules [apply]
    | [place] [digits] $all_digits [$once] in $houses [$once] | [in] $houses [place | with] $all_digits [$once]
    | place [$houses | the grid | [empty] cells] with $all_digits [$once]
    | place [1] $all_digits in [empty] (cell | grid) [$once] [without repeat in $houses]
    | [place $all_digits] ($no_repeats | [digit] $once) in $houses | $houses ($no_repeats | digit $once)"""

_FOG = "([dynamic | grey | thick | extra]* (fog [of war] | clouds | mist | darkness))"
_RIGHT = """([by | if | as | once] [you] ([place | finding] & [some | certain] (correct | correctly) & [some] digits)
    [correctly] [in cells])"""
_CLEARS = """((clear | lift | reveal | remove | disperse | dispel | uncover | illuminate | light | disappear
    | dissipate | vanish) [up | away])"""
_MAYBE = "[may | possibly | potentially | maybe | sometimes | needn | to]*"
_SOME = """[some | more | further | new | additional | hidden | other | surround | nearby | certain | own | 8 | and
    | at least | part | most | much | @dimensions | 3 by 3 | digit]*"""
_WHERE = f"""([and | or] {_MAYBE} ([from | in | around | for | underneath | beneath | under] {_SOME}
    (cells | area | parts | others | they | it!) [grid] | elsewhere | around) [as well])*"""
_HIDDEN = f"({_SOME} (clues | cells | information | areas | parts | grid | hints))"
_PARTLY = "[start | initially | partially | partly | mostly | largely | completely | entirely | fully]*"
#: A fogged puzzle is solved with all of it lit, so these change nothing.
FOG = f"""{_HIDDEN} {_PARTLY} (covered | hidden | obscured | shrouded | concealed) [up]
        (in | by | with | under | beneath) {_FOG}
    | {_FOG} {_PARTLY} (covers | conceals | hides | obscures) {_HIDDEN} | hiding {_HIDDEN}
    | [{_FOG}] {_RIGHT} {_MAYBE} [cause [some] {_FOG} to] {_CLEARS} {_SOME} [{_FOG} | {_HIDDEN}] [{_WHERE}]
        [surround digit]
    | {_SOME} [{_FOG}] {_MAYBE} {_CLEARS} [{_WHERE}] {_RIGHT} | [{_RIGHT}] {_SOME} {_FOG} {_MAYBE} {_CLEARS} [{_WHERE}]
    | {_MAYBE} reveal {_HIDDEN} [{_WHERE}] | {_CLEARS} {_FOG} [{_WHERE}] {_RIGHT}
    | not all! correct digits {_CLEARS} {_FOG} | [normal] {_FOG} [may] [sudoku] [rules] [apply]
    | no (guessing | guesswork | bifurcation | guesses) [required | needed | necessary] | [you] (needn | not) guess
    | guessing (not | needn) [required | needed | necessary]"""

#: `@plain` is any word that no rule would use, and `@link` an address.
COURTESY = """(thanks | thank you | many thanks | special thanks | credit | kudos | congratulations | dedicated
        | inspired | happy | merry | for my | for all! the! | in memory | in honour/honor | shout out | hello | hi
        | welcome | sorry | exported from) [@plain*]
    | [puzzle | sudoku | this!] [was] [originally | first] (dedicated | inspired | based | created | constructed | made!
        | published | featured | tested) (to | by | in | for | with) @plain*
    | (puzzle | sudoku | this!) [was] [originally | first] (appears | set | written) (by | in | for) @plain*
    | (set | puzzle) by @plain* | by ':' @plain*
    | [i | we] [hope] [you] [please] (enjoy | like | have! fun) [solving] [puzzle | sudoku | solve | 1]
    | (good | best) luck | feel free to [leave] (comment | feedback) | (comments | feedback) (welcome | appreciated)
    | [please] (find | try | see | visit | check out | play | for) [more | my | our | other]* (puzzles | sudoku)
        [@plain*]
    | [please] [visit] @link | solution code [@any*] | [here] [following | additional]* rules [apply]
    | if you not yet done so [@plain*] | some digits already given"""
#: No courtesy has these words, so that none can hide a rule.
RULE_WORDS = stemmed(
    "digit number cell value row column box region line cage arrow dot circle square diagonal thermo thermometer clue "
    "sum total odd even consecutive adjacent repeat differ difference ratio product must not no except unless only "
    "may can same different equal greater less larger smaller prime knight king shade double corner anti non apply"
)

_MARKS = "(@mention | @mentions | clues | pairs | marks | symbols | @unknown)"
_ALL = f"[possible | instances]* {_MARKS} [[and | or | '/'] {_MARKS}]*"
#: These say that nothing follows from a missing mark.
NOT_ALL_GIVEN = f"""(not | needn) [existing] {_ALL} [necessarily | may | need] given | {_ALL} (needn | not) given
    | [with] (no | without) negative rule [apply] [in/for {_MARKS}] | negative rule not apply
    | some {_MARKS} [may] not given | $pair (without | not join by | with no) {_MARKS} [between they] may $relation
    | (other | unmarked) $pair may $relation"""
ALL_GIVEN = """(all! | every!) [possible | instances]* [@mention | @mentions] given
    | [with] negative rule [apply] [in/for (@mention | @mentions)]"""
_ACTS = """((branch | cross | overlap | intersect | fork | split | bend | turn | share cells | touch)
    [with] [other | 1 another] [[or | and | nor | not]* (branch | cross | overlap | intersect | bend | share cells)
    [with] [other | 1 another]]*)"""
#: What anybody can see, once any fog has gone.
DRAWING = f"""[they] (not | may) {_ACTS} | [they] straight [with no bends]
    | [they] [may] [only] (move | travel | go | run) [only] (orthogonal [or diagonally] | horizontally and vertically)
    | [they] [at least] # cells (long | in length) | (@mention | @mentions) [at least] # cells
    | (clue | sum) given [$corner] | [small] clue $corner | there! are! some @mention
    | [they] (different | unique | own | distinct) colour"""
DECORATION = """[they] [only | purely | merely] ([for] (decoration | decorative | cosmetic | aesthetic | visual)
        [purposes | reasons | effect] [only]) | [they] no (effect | meaning | bearing) [in (solution | solve)]"""

#: An example has a number or a cell in it, and none of these.
NOT_IN_EXAMPLES = stemmed("except unless however additionally furthermore moreover instead exception apart ;")
#: The words that cannot be part of a mere label, as in "Except in box 5: ...".
NOT_IN_LABELS = stemmed(
    "not no non except unless only if when or either neither nor 1 some most false wrong wrogn liar lie lying invalid "
    "broken never without ignore in on for at outside inside optional maybe perhaps reverse opposite anti"
)
