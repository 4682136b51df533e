"""What setters write that belongs to no one rule: sudoku itself, fog, which marks are given, and courtesies."""

from .thesaurus import VERBS, stemmed

SUDOKU = [
    """[apply | [grid] follow | use | solve [grid] with] [normal | irregular | jigsaw | @dimensions | 1 to #_size]*
        (sudoku & [rules]) [@dimensions] [apply] [[to] [main] [@dimensions] grid] <_regions>""",
    "normal rules [apply] <_regions>",
    "[place] (($all_digits | digit $once | [$all_digits] $no_repeats) & [$once] & $houses)",
    "place [@dimensions] (grid | sudoku) | each! cell digit $all_digits",
    "place ([1] $all_digits & [[empty] cells | [@dimensions] (grid | sudoku)]) [$once] [no/without repeat $houses]",
    "place ($all_digits & grid) [','] (so | such) no $houses repeat",
    "[place] ($houses & $all_digits) [','] (so | such) ($once | $no_repeats)",
]

_FOG = "(fog | foggy | clouds | mist | darkness)"
_CLEARS = "(clear | lift | reveal | remove | disperse | dispel | uncover | illuminate | light | disappear | vanish)"
_ABOUT_FOG = f"""[{_FOG} | {_CLEARS} | war | dynamic | dynamically | grey | thick | grid | clues | hints | information
    | cover | hide | hidden | obscure | shroud | conceal | start | initial | initially | partially | partly | mostly
    | largely | completely | entirely | fully | place | correct | correctly | you | solve | if | once | finding
    | cause | up | away | may | possibly | potentially | maybe | sometimes | needn | to | and | or | some | more
    | further | new | extra | additional | other | surround | near | nearby | certain | own | part | most | much | area
    | @dimensions | 3x3 | 8 cells | at least | under | underneath | beneath | elsewhere | well | normal | sudoku | rules
    | apply | outside | main | first | land | except some initial | your task | goal | progress | unveil | what
    | visible | become | recede]*"""
_GUESSING = "(guessing | guesswork | bifurcation | trial and error)"
#: The fog is read from the puzzle's data, so these change nothing.
FOG = [
    f"[notall] {_ABOUT_FOG} ({_FOG} | (correct | correctly) {_ABOUT_FOG} {_CLEARS}) {_ABOUT_FOG}",
    "right digit light (3x3 block around | cells setter chose if any!)",
    f"(incorrect | wrong) digits not {_CLEARS} {_FOG}",
    "[may | possibly | potentially] reveal (more | new | further | additional) clues",
    f"""[puzzle (may solved | solvable) [logically]] ((no [point | need! to] | without | not | needn) & {_GUESSING})
        [required! | needed! | necessary] [point]""",
    "you (needn | not) guess",
]

_COURTEOUS = """(thanks | thank you | credit | kudos | congratulations | dedicated | inspired | happy | merry | birthday
    | anniversary | for (my | all! the!) | (my | our) [@plain*] puzzle | in memory | in honour/honor | shout out
    | hello | hi | welcome | sorry | hope you | enjoy | luck | have! fun | comments | feedback | collaboration
    | published | exported | tested | created! by | constructed | set by | puzzle by | check out | more puzzles
    | puzzle appears | @link | if you not yet done so)"""
#: `@plain` is any word that no rule would use, and `@link` an address.
COURTESY = [
    f"[@plain*] {_COURTEOUS} [@plain*]",
    "difficulty ':' [@plain]* | hint ':' @plain* | by ':' @plain* | solution code ':' @any*",
    "[here | along with] [following | additional]* rules [apply | operate] | some digits already given | that! it!",
    "puzzle based on a new rule | all! clues [types] normal | [this! time] no @called (rule | apply)",
    "[puzzle] (unique | 1 | single) solution | no given! digits",
]
_LOW, _MIDDLE, _HIGH = (f"({n} {n + 1} [and | or] {n + 2} | {n}{n + 1}{n + 2} | {n} to {n + 2})" for n in (1, 4, 7))
#: What only reminds the solver of what a word means.
REMINDERS = [
    "1 not [considered | count] prime | prime [under/below/less [than] #] (are! | ':') 2 3 5 7 [##] [etc]",
    "[perfect] square (are! | ':') [1] 4 9 [##] [etc] | (every! | any!) digit multiple 1 [and itself!]",
    "prime [may] [only] divisible [only] 1 and itself! | orthogonal [adjacent] mean share (edge | side)",
    "average (refer to | mean | is!) [arithmetic] mean",
    f"low are! {_LOW} | middle are! {_MIDDLE} | high are! {_HIGH}",
    f"""[entropic | entropy] [set | class | band] low {_LOW} [';'] middle {_MIDDLE} [';'] [and] high {_HIGH}
        [3 [different] set]""",
]
#: No courtesy has these words, so that none can hide a rule.
RULE_WORDS = stemmed(
    "digit number cell value row column box region line cage arrow dot circle square diagonal thermo thermometer clue "
    "sum total odd even consecutive adjacent repeat differ difference ratio product must not no except unless only "
    "may can same different equal greater less larger smaller prime knight king shade double corner anti non apply "
    "rule each every exactly contain touch orthogonal draw mirror symmetric liar lie false path loop snake grid colour "
    "color pair neighbour neighbor parity multiple divide add notall needn "
    "doubler negator halver tripler multiplier schrodinger yin yang wall island hidden hide"
)

_MARKS = "(@mention | @mentions | clues | pairs | marks | symbols | differences | sums | letters | @unknown)"
_ALL = f"[possible | instances | existing]* {_MARKS} [[and | or | '/'] {_MARKS}]*"
_RELATION = "(consecutive | [# ':' #] ratio [# ':' #] | [sum to] #)"
#: These say that nothing follows from a missing mark.
NOT_ALL_GIVEN = [
    f"(notall | needn (all! | every!)) {_ALL} [necessarily | may | both! colours] (given | placed)",
    f"{_ALL} (needn | notall) given | (all! {_ALL} | some {_MARKS} [may]) not given",
    f"(no | without) negative rule [apply] [{_ALL} | odd or even] | negative rule not apply",
    f"notall [{_RELATION} | pairs]* given | {_RELATION} [pairs] needn given | notall {_MARKS} are!",
    f"may (other | more | additional) ({_RELATION} [pairs] | {_MARKS} [than given]) | other [{_RELATION}] {_MARKS} may",
    f"notall [@plain | @mention | digits | sums | products | 2x2 | pairs | {_RELATION}]* necessarily given",
    f"""(without | no | unmarked | unclued | (absence | lack)) & ([{_MARKS}] [join]) & [$houses | pairs | diagonals]
        & (unconstrained | unrestricted | no (rule | information) | not (restricted | constrained))""",
    f"{_MARKS} not exhaustive",
    f"only some {_MARKS} given | {_RELATION} [pairs] may (without | not join) {_MARKS}",
    f"some {_MARKS} may missing | (without | no) {_MARKS} [join] may satisfy [either | neither | or | rules]*",
    f"may other $pair [relationships | properties] | may $pair (without | no) {_MARKS} {_RELATION}",
    f"""(absence | lack | without) {_MARKS} (means/imply/show nothing | [give] no (information | rule)
        | not mean/imply anything)""",
    f"($pair (without | not join | no) {_MARKS} [join] | (other | unmarked) $pair) may ({_RELATION} [or])*",
]
ALL_GIVEN = [
    "(all! | every!) [possible | instances]* [@mention | @mentions] [clues | dominoes <_dominoes>] given",
    "negative rule [apply]",
]
_ACTS = """((branch | cross | overlap | intersect | fork | bend | turn | touch | revisit | share cells/ends/circles)
    [[or] other] [or | and | nor | '/'])*"""
_IDLE = """[only | purely | merely] (decoration | decorative | cosmetic | aesthetic) [purposes | reasons] [only]
    | no (effect | meaning | bearing) [solution | solve] | may ignored"""
#: What anybody can see, once any fog has gone.
DRAWING = [
    "assumed not to overlap | no @mention overlap another",
    f"[otherwise] (not | may) {_ACTS} | straight [lines] [no bends] | (different | unique | own) colour",
    "[may | only] (move | travel | go | run) [only] orthogonal [(or | and | [and] not) diagonally] [middle cells]",
    "[small] (dot | circle | spot) show middle [cell] @mention",
    f"(hidden | hiding | covered) [under | beneath] {_FOG}",
    "#_length cells (long | in length | in size) | @mention #_length cells | at least # cells [long]",
    "(satisfy | obey | follow | conform to) both! (rules | properties) <_both>",
    "odd length | length # or more | middle given [small] (circle | dot) | (move | travel | go) middle cells",
    "regardless of colour | [different] colour [difference] [only] to distinguish [different]",
    f"colours ({_IDLE})",
    "no (other | further | additional) rules | always! given | area surround dashed line @mention",
    "notall @mention (sum | clue) | (without | no) (sum | clue) may any! sum",
    "@mention set cells surround (dashed | dotted) (line | border) | pass middle cells",
    "(sum | clue) [only] given [only] some @mention | (outlined | surround) (dashes | dashed line | dotted line)",
    "sum given [$corner] | clue always! given | [small] clue $corner",
    "(there! are! [some] | some | grid contains! [some]) <_some> (@mention | @mentions) [join @mention | are!]",
    "some cells (surround | given) [dotted lines called] @mention",
]

_NAMING = """[act as | apply] [normal] [rules] [sudoku [rules] [and]] [normal] @called [sudoku] [rules]
    [(',' | and | '/' <_or> | as well as | with)* [normal] (@called | sudoku) [rules]]* [apply]"""
#: The phrasings of each role that a clause can have, besides those of a rule's own wordings.
BY_ROLE = {
    "sudoku": SUDOKU,
    "remark": FOG + COURTESY + REMINDERS,
    "aside": DRAWING,
    "not all given": NOT_ALL_GIVEN,
    "all given": ALL_GIVEN,
    "decoration": [_IDLE],
    "names": [_NAMING],
}

#: An example has a number or a cell in it, and none of these.
NOT_IN_EXAMPLES = stemmed(
    "except unless however additionally furthermore moreover instead exception apart considered treated wrap ;"
)
#: The words that cannot be part of a mere label, as in "Except in box 5: ...".
NOT_IN_LABELS = VERBS | stemmed(
    "not notall no non except unless only if when or either neither nor 1 some most false wrong wrogn liar lie "
    "lying invalid broken never without ignore in on for at outside inside optional maybe perhaps reverse opposite "
    "anti almost"
)
