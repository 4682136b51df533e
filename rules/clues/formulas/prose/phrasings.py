"""How a scope and its claims are put together in a clause, and what may be said beside them."""

from .parts import LEAPS


def _clauses(subject: str) -> str:
    """The shapes of a clause about some digits."""
    return f"""{subject} $claims | if {subject} (',' | then! | they) $claims | $never <none> {subject} [to] $claims
        | [there! not 4 <none> <scope=square>] $claims in {subject} <fronted>
        | [show that!] $measure [between] {subject} ([not <denied> | may <may>] $is $goals | same <claim=steady>)"""


#: "The red lines are prime lines" makes no digit prime.
_PET_NAMING = "@mention (is! | are!) (($sort [$result] | @label) @mention | multiplicative)"
OF_FIGURES = [
    _clauses("$subject"),
    "no <none> (2 | pair) digit $claims <scope=any>",
    """{goals ($own [join [2] [adjacent]] | <source=clue>) (show | equal [to] | is! | are! | be!)
            | $bulb $holding <source=bulb>}
        [either] $measure [$subject] [or [their!] $measure] $subject [$verbs | $no_sum]
        [(or | possibly | maybe) both!]""",
    """{goals ($measure $tips | $tips $verb) <source=ends>} $is $measure [other | remaining]
        ($subject | join they <scope=inner>)""",
    "{goals $own} count {measures $counted} $subject",
    "{goals ($own | <source=clue>) show} how many $subject {measures $counted}",
    "(wherever [$subject] $claims @mention given | @mention given wherever [$subject] $claims) <wherever>",
    "half $subject odd/even <claim=balanced>",
    "$subject {goals ($own | <source=clue>) show} their! $measure",
    "$named not (appear | be! | in) <claim=some> <denied>",
    "(not | no [1] | none) appear [1] $around <scope=corner> <claim=absent> {goals <source=clue>}",
    "$claim (than | to | with | from | of!) $two $moves <scope=spokes>",
    "(each! | every!) digit $claim than/to/with/from/of!/by (neighbours | next | previous) [1] <scope=next>",
    """(each! | every!) digit differ from neighbours by {measures <of=difference>} $goals <scope=next>""",
    """((reflect | mirror) & [odd [and | '/'] even | even [and | '/'] odd] parity) [about | around | over | side]
        <scope=reflected> <claim=parity>""",
    # "Only cages hold ...", "in cages that hold ..." and "digits not in cages ..." say nothing of every cage.
    """(only $subject (@mention | @joined)
        | (for | in | if) @mention ((that! | which!) ($holding | sum | multiply) | whose! | with!)
        | $two [adjacent] digit not (@joined | @mention) | [no] within # digit
        | $two are! @mention neighbours | (there! | $holding) $part (that! | which! | whose! | with)) @any* <_vague>""",
    # The digits "next to a cage" are not those "next to each other in a cage".
    "digit [orthogonal | diagonally] adjacent ([to] <_beside> | (in | of!) <_inside>) @mention @any*",
    # In "the product of the digits, not the sum", nothing is denied of the product.
    "$subject [only] $measure $subject ((',' | '(') not $is $goals | [and | but] not sum [given]) <_aside>",
    # On "a connected line", it is not the digits that are connected. Digits that "differ by that" do not just differ.
    "[$measure] digit in (a! | each! | every!) (connected | contiguous) @noun_line @any* <_vague>",
    "$subject differ by (that! | this! | a! | an!) digit <_vague>",
    f"({_PET_NAMING} | no greater than 1 @mention) <_vague>",
    "(@mention is! $measure of! $bulb | @mention values $relation [and not repeat]) <_vague>",
]
OF_THE_GRID = [
    f"[{{slopes $slope}} | $boxed] ({_clauses('$everywhere')}) [$boxed]",
    "[$boxed] ($two $which not | no $two $which) <none> $moves <scope=move> [$boxed]",
    "[$boxed] ($one not | no $one) <none> $moves [to] <scope=move> $one <claim=both> [$boxed]",
    "[$boxed] (digit not | no digit) <none> $moves [to] <scope=move> {claims $of_two | consecutive <claim=run>} digit",
    """(digit not | no digit) <none> $moves [to] <scope=move> {claims its! $factor <claim=ratio>
        | (multiple | factor | divisor) itself! <claim=divides>}""",
    """{claims $single <claim=all>} not repeat (any! | a!) diagonal [any! length] <none>
        {moves <move=bishop>} <scope=move>""",
    """global {claims ((entropy | entropic) <entropic> | (mod | modular | modularity) <modulus=3>) <claim=spread>}
        [rules] apply <scope=square>""",
    "there! $everywhere @any* <_vague>",
    "(each! | every! | all!) digit ($moves [to] $some | $some $moves) $claim [to] <scope=some>",
]
#: How an unusual piece moves, where `@plain` is any word that no rule would use; and that patches overlap.
BESIDES_THE_GRID = [
    f"{piece} $aside ({near} $aside {far} | {far} $aside {near}) $aside" for piece, (near, far) in LEAPS.items() if near
] + [
    """([rule] apply [to] | this! includes! | even | may) [even | 2x2 [s] | squares | areas | sets | pairs | may]*
        (cross | overlap | span | straddle | across | regardless) [several | multiple | different | 2 | more than 1]
        [@dimensions] box [border] <unboxed>"""
]
#: All that a remark on what varies from figure to figure may have besides.
_MEASURED = "[difference | step | size | sum | product | different | between | from [1 | line] to [another]]*"
#: What may go with such a rule.
BESIDES = [
    _PET_NAMING,
    "may (same | equal) | non adjacent may [consecutive]",
    "[product] $may_repeat [product] | may appear (any! number of! | multiple | several) times",
    f"[$to_be_found and] {_MEASURED} (may (different | vary | own) | needn same) {_MEASURED}",
    "[difference | step [size] | the! constant | direction | which! end [start | low | high]] $to_be_found",
    "own (difference | step) [size] | average (whole! | exact!) number | repeat [only] counted [only] once",
    "1 (divide | factor | divisor) (everything | (every! | any! | all!) [other] digit)",
    "unlike [normal] (killer [cages | sudoku] | cages | arrows) ($may_repeat | not sum)",
    "(difference | step [size] | which!) may [positive | negative | or]* 0 [or negative] <level>",
    "(if no | without) (mark | symbol) [above] pattern not [allowed | appear] <wherever>",
    "(instead | rather than) sum [to it!] | (no | without) rounding [allowed]",
    "(sets [#] | 2x2 | windows) [may] overlap",
    "circle may (multiple | several | more than 1) | [if circle (multiple | several)] (separately | independently)",
]
