"""The parts of a setter's own rule: a scope, which says which digits are meant, and claims about those digits.

Most small words may be passed over anywhere, so a clause may fit in several ways. A way that notes `sure` has taken up
a telling word, and beats the rest. One that notes `_vague` shows that the clause may mean something else, and leaves it
unread.
"""

#: By piece, one of its moves.
LEAPS = {"knight": (1, 2), "camel": (1, 3), "zebra": (2, 3), "giraffe": (1, 4), "dabbaba": (0, 2), "alfil": (2, 2)}

_NUMBERS = {
    "bound": """(at least | minimum | no less/fewer than | greater than or equal to | equal to or greater than)
            <sign=least>
        | (at most | maximum | no greater than | less than or equal to | equal to or less than | '≤') <sign=most>
        | (greater than | exceed | over | above | '>') <sign=over>
        | (less/fewer than | under | below | '<') <sign=under>""",
    "or_beyond": "or (greater | above | over) <sign=least> | or (less | fewer | below | under) <sign=most>",
    "amount": """##values | $bound #value | #value ($or_beyond | at least <sign=least> | at most <sign=most>)
        | #start to #stop [inclusive] | between #start and #stop inclusive""",
    "sort": """[non <non>] ((odd | uneven) <sort=odd> | even <sort=even> | prime <sort=prime>
        | composite <sort=composite> | [perfect] square <sort=square>
        | (triangular | triangle) <sort=triangular> | fibonacci <sort=fibonacci>
        | ([exact | whole] multiple | [evenly] divisible by) ##multiples | (factor | divisor) #factors | power #powers)
        ['(' [ie] ##members [etc] ')']""",
    "digits": "##values | #start (to | through) #stop",
    "band": "low | middle | high | small | large",
    # Which digits count. A number alone is too often a count of cells.
    "kind": """$sort | $band '(' [ie] ($digits | $bound #value | #value $or_beyond) ')'
        | (digit | set) $digits | '(' ##values ')'
        | digit ((greater than | above) <sign=over> | (less than | below) <sign=under>) #value
        | digit #value $or_beyond""",
    "single": "{kinds #value [s]}",
    "named": "{kinds $kind} | $single [[',' $single]* or/nor $single] [digit <_vague>]",
    "bulb": """[attached | arrow | grey | white | round]* (circle | bulb | pill) [or pill/circle]
        [[to] attached [to] | start | base | end]""",
    "tips": """[2 | attached | either]* (ends [circles <ringed>] | first and last digit
        | (circles | diamonds | squares) <ringed> [[either | 2] ends])""",
    "own": "(($clue | product) [given] [outside [grid]] | given) <source=clue> | $bulb <source=bulb>",
    "result": "sum | product | result",
    "goal": """{goals [only] $amount [digit <counts>] | $sort [$result] | [$bound] $own | $own $or_beyond
        | ((single | 1) digit <value=9> <sign=most> | ((a! | are! | be! | to) 2 | double) digit <start=10> <stop=99>)
            (digit | $result) <sure>
        | (multiple <sign=multiple> | (factor | divisor) <sign=factor>) $own
        | [$bound] $measure $tips <source=ends>}""",
    "goals": "[either] $goal [[',' $goal]* or/nor [to] $goal]",
    "of_them": "of! (the! | its! | their!) [2 <sure>] | digit",
    "result_of": "result | obtained | calculated | [what you get] if [you] | what you get",
    "no_sum": "(instead | rather than | (and | but | ',' | '(' | '-') not) sum <contrast>",
    "counted": "different <of=variety> | {kinds $sort | $band '(' $digits ')'} <of=count>",
    "measure": """{measures (sum | $result_of add) <of=sum> | (product | [$result_of] multiply) [$no_sum] <of=product>
        | [absolute | positive] difference [between] <of=difference> | ratio [between] <of=ratio>
        | (range | difference between (greatest and least | least and greatest)) <of=range>
        | (greatest | (greater | maximum) $of_them | greater of! 2) <of=largest>
        | (smallest | lowest | (less | minimum) $of_them | less of! 2) <of=smallest>
        | (average | [arithmetic] mean) ['(' [ie] ([arithmetic] mean | average) ')' | mean] <of=average>
        | sum divided by (number of! cells | length | how many) <of=average> <sure>
        | remainder [if | after] [greater [of! 2] divide by less | divide greater by less] <of=remainder>
        | (greatest common (divisor | factor) | gcd | hcf) <of=divisor> | (least common multiple | lcm) <of=multiple>
        | ([count | total] (number of! | how many) | (count | amount | quantity) of!) $counted [may appear]}
        [of! the! 2 <sure>]""",
    "verb": """{measures (sum [up] [sum] <of=sum> | multiply [out] <of=product> | average [out] <of=average>)
        [to [$yield | equal]] | (differ | different | separated) by <of=difference>}""",
    "reading": "[if] read ((left to right <across> | (top to bottom | downwards | down) <down>) [or | and | '/'])*",
}

_CLAIMS = {
    "yield": "give | produce | yield | [you] (get | obtain) | result in | come to",
    "is": "[equal [to] | same as | [to] $yield]",
    # The subject may stand inside a claim, as in "one of the two digits beside a dot is twice the other".
    "one_of": "1 [of! #cells] [surround | join | side]*",
    "holding": "contain! | hold! | have! | has! | include!",
    "verbs": "is! | are! | be! | $holding",
    "quantity": """[either] ($measure | $verb) [or ($measure | $verb)] $is $goals
        | $measure not <denied> $is $goals | {goals $sort | given <source=clue>} $measure | [give] $goals if $verb
        | (maximum <sign=most> | minimum <sign=least>) $measure {goals #value} <sure>
        | as many different digit as {goals $own} {measures <of=variety>}
        | {goals $amount} (apart | away) {measures <of=difference>}
        | within {goals #value <sign=most>} (each! other | 1 another) {measures <of=difference>}
        | [use] [only] {goals $amount | up to #value <sign=most>} different digit [may appear]
            {measures <of=variety>}
        | (($verbs | exactly! | precisely! | only | <follows>) {goals $amount} | {goals $bound #value})
            {measures {kinds $sort} <of=count>}
        | ([#cells digit] {goals $sort} & $reading) {measures <of=number>}
        | increase by $goals [time | step] [[start] from bulb [end] [to end]] <claim=rise>""",
    "factor": """{factors double <times=2> | half <times=2> | (triple | treble | thrice | third) <times=3>
        | quadruple <times=4> | ##several (times | x)}""",
    "ratios": "{factors 1 (':' | to | '/') #times | #times (':' | to | '/') 1}",
    "another": "[to] (other [1] | another | neighbour)",
    "divides": "[whole | integer] multiple | factor | divisor | [evenly] (divide | divisible by) [evenly | into]",
    "parities": "'(' ([ie] [1] odd [and | '/'] [1 | other] even | [ie] [1] even [and | '/'] [1 | other] odd) ')'",
    "of_two": """[share] same parity [$parities] <claim=parity> | (same | equal) <claim=same>
        | ((different | opposite | alternate) parity | alternate [between] (odd and even | even and odd)) [$parities]
            <claim=unlike>
        | ($one_of [either] $factor [or $factor]* [as large/big as] $another | ratio & [either] $ratios [[or] $ratios]*
            | (differ | different) by factor {factors ##several} <sure>) <claim=ratio>
        | ($one_of [either] $divides [or $divides] $another
            | greater [1] ([integer] multiple | [evenly] divisible by) less [1]
            | less [1] (factor | divisor | [evenly] divide [evenly]) greater [1] | divide [evenly] 1 another
            | (multiple | factor | divisible by) (each! other | 1 another) | (integer | whole) ratio
            | [either] ((multiple | divisible) or (factor | divisor | divide)
                | (factor | divisor | divide) or (multiple | divisible)) [each! other | 1 another])
            <claim=divides>
        | (alternate | alternately) [between] {kinds $kind} and {kinds $kind} <claim=both> <alternating>
        | $one_of {kinds $kind} (and | ',' | while) (other [1] | 1) {kinds $kind} <claim=both> <cells=2> <sure>
        | (coprime | co prime | relatively prime | [share] no common (factor | divisor) [greater/other than 1])
            <claim=coprime>""",
    "classes": """(entropic | entropy) [set | class | band | rank] <entropic>
        | [residue | remainder | class | set | modular]* (mod | modulo | [if] divide by) #modulus [set | class]""",
    "listing": "[$band] {sets '(' $digits ')' | #start to #stop | #packed}",
    "listings": "$listing ([and | or | ';' | '/'] $listing)*",
    "sets": """($classes | [3 | following]* set) [':' | ie | either] [$listings] | $listings
        | low [1] middle [and] [1] high <entropic>""",
    "end_to_end": "[[reading | going | moving] from 1 end to other [end]]",
    "a_digit": "at least 1 | 1 | a!",
    "of_sets": """([belong to | share | leave | give] same $sets | congruent (mod | modulo) #modulus) <claim=together>
        | [belong to | leave | give] different $sets <claim=parted>
        | (([at least] (1 | digit) each! | all! [#modulus] [different | possible]) $sets
            | $a_digit $listing [[$a_digit] $listing]* and [$a_digit] $listing
            | [$a_digit] low [$listing] [';'] [$a_digit] middle [$listing] [';'] [and] [$a_digit] high [$listing]
                <entropic>)
            <claim=spread> <sure>""",
    "crosswise": """[2 | pair]* ((diagonal | diagonally) [opposite | opposing] | opposite) [2 | pair | corner]*
        [$around | surround]""",
    "step": """(same | fixed | regular) (difference | step | increment | interval | amount) [size] [time | step]
        [between [pair] successive]""",
    "ordered": "in order | ordered | increase or decrease | decrease or increase",
    "two_of_each": "[2] (odd (and | '/') [2] even | even (and | '/') [2] odd)",
    "in_order": "in [increasing or decreasing | numerical] order",
    "one_diagonal": "[2] (1 | positive | rising | negative | falling) diagonal",
    "other_diagonal": "[2] (other [diagonal] | (positive | rising | negative | falling) diagonal)",
    "of_several": """[set] [#cells] consecutive [pair | set] [$any_order <sure>] <claim=run>
        | [set] consecutive [set] [and] $in_order <claim=stairs>
        | ((alternate | alternately) [between]
            & ((increase | up) and (decrease | down) | greater and less than neighbours)) <claim=zigzag>
        | non consecutive <claim=apart> | repeat <claim=repeat>
        | (different [digit <of_digits>] | (without | no | non) repeat <of_digits>) <claim=different>
        | (($one_of <who=any> | greatest <who=largest> | middle <who=middle>) $is $measure (other | remaining | outer)
            [#others] | ($measure #others $is | #others $verb | #others least [set] $verb <who=largest> <sure>)
            (other | remaining | third | fourth | 3rd | 4th | greatest <who=largest>)* [1] [$any_order]) <claim=rest>
        | (pair $crosswise | (diagonal | diagonally) (opposite | opposing | pair) [corner | pair | surround]*)
            {claims $quantity | $of_two} <claim=across>
        | ($crosswise ([share] same $measure | $verb same [sum]) | $measure $crosswise same
            | ($measure $one_diagonal $is $measure | $one_diagonal same $measure) $other_diagonal) <claim=crosswise>
        | [parity | $two_of_each [2x2]] (checkerboard | chequerboard | chessboard | checkered | battenburg) [pattern]
            [$two_of_each | parity] <claim=chequered>
        | ((same number of! | as many) (odd (and | as) even | even (and | as) odd) | half odd/even) <claim=balanced>
        | sum (odd digit $is sum even | even digit $is sum odd) <claim=weighed>
        | $end_to_end (arithmetic (set | progression) [$ordered] | sequence $step
            | ([set] $ordered [and] $end_to_end & [set] ($step | (evenly | equally) spaced) [set] [and]) [set]
            | increase $end_to_end $step [same direction] <rising>) $end_to_end <claim=sequence>
        | ([set] $any_order [and] & [set] ($step | same $measure [successive] | (evenly | equally) spaced) [set] [and])
            <_vague>
        | ((same | fixed) $measure | ($measure | $verb) (same | fixed) [sum]) [all! pairs] <claim=steady>
        | different $measure <claim=varied>""",
    "relation": "$of_two | $of_sets | $of_several",
    "content": """([filled] (only | all! | both! | entirely | completely | exclusively) {kinds $kind}
            | $verbs {kinds $kind} only)
            <claim=all> <sure>
        | (is! | are! | be!) {kinds $bound #value | #value $or_beyond} [digit <_vague>] <claim=bare>
        | ($holding <held> | is! | are! | be!) $named <claim=bare>
        | [either] both! {kinds $kind} or neither <claim=alike>
        | (($holding | <follows>) (a! | an! | any!) | at least 1 | 1 or more | 1 <follows> | no <denied>) $named
            <claim=some> <sure>
        | (($verbs | between) [both!] {kinds $kind} and {kinds $kind} <sure> | $verbs $single and $single)
            <claim=both>""",
    "claim": """{claims [(must! | should! | are! | is! | also! | they) <anew>] [only | may <may>]
        [not <denied> | notall <denied> <wholly>] [digit where | such that]
        ($quantity | $relation | $content)}""",
    "claims": """[either <either>] $claim [[',' $claim]* ((and | but) <joint=and> | or <joint=or>) $claim]*
            [or both! <joint=or> | [but] not both! <joint=or> <only_one>]
        | $claim {claims each! (appear | repeat) (#often times | twice <often=2>) <claim=often>}
        | $claim {claims (without | with no) repeat <claim=different> <of_digits>}
        | (neither <neither> $claim | $claim) (nor $claim)* <joint=or> <nor>""",
}

_SCOPES = {
    "two": "[2 | pair]*",
    "piece": " | ".join(f"{piece} <move={piece}>" for piece in (*LEAPS, "king", "bishop", "queen")),
    "way": """[squares | steps | spaces | [1 | other] direction | straight | forwards | sideways | to side | other
        | [to] perpendicular [to] | right angle | horizontal/horizontally/vertical/vertically | orthogonal]*""",
    "leap": "'(' [ie] #far $way (and | ',' | then!) #near $way [or vice versa] ')'",
    "rising": "[running | going | sloping] (sw to ne | (bottom | lower) left to top right)",
    "falling": "[running | going | sloping] (nw to se | top left to (bottom | lower) right)",
    # "The positive diagonal" may be just one, so something must show that all are meant.
    "slope": """(each! | every! | all! | any!) ((positive | rising) diagonal [[ie] $rising] <move=rising>
            | (negative | falling) diagonal [[ie] $falling] <move=falling>)
        | (positive <move=rising> | negative <move=falling>) diagonal '(' ie
            (diagonal ($rising <move=rising> | $falling <move=falling>) | [@any]* diagonal parallel to it!) ')'""",
    # Cells that just "touch" may do so at a corner, so that is taken both ways.
    "move": """{moves [single | 1] [chess] $piece [chess] (move | step | leap | jump) [chess] [$leap] [apart | away]
            [chess] [$leap]
        | touch <move=king> | digit (2 | 3) [chess] $piece move [apart | away] <_vague>
        | (orthogonal [adjacent | connected] | adjacent [orthogonal | in row or column] | share edge/side/border
            | domino) ['(' [ie] ([no] domino | share edge/side | not diagonally) ')'] <move=edge>
        | ((horizontal | horizontally) & adjacent | adjacent in row) <move=across>
        | ((vertical | vertically) & adjacent | adjacent in column) <move=down>
        | ((diagonal | diagonally) & (adjacent | connected) [[ie] [touch | share] corner]
            | (share | touch) [only] corner) <move=corner>
        | ((orthogonal or/and diagonally | diagonally or/and orthogonal | (even | including!) diagonally) & adjacent
            | share edge/side or corner) <move=king>
        | (2 (squares | steps | cells) (apart | away) & diagonally) <move=alfil>
        | (share | same) diagonal [any! length] <move=bishop>}""",
    "aside": "[@plain | knight | squares | orthogonal]*",
    "moves": "[[may] join] [either] $move [or $move]",
    "boxed": "(in [same | single | 1] | share) [@dimensions | 3x3] box <boxed>",
    "length": "#length | (triple | triplet | trio | threesome) <length=3>",
    "patch": """$two $moves $two <scope=move>
        | [[set] 4] 2x2 [square | area | box | set | section | grid | window] [4 cells | adjacent] <scope=square>
        | ((unmarked | uncaged | other) $two $move | $two $move ((without | no) | not [join])
            (marking | mark | dot | symbol | clue) [between]) $two <scope=move> <unmarked>
        | ([successive | set]* $length [[orthogonal] successive | set]*
            & (horizontal/horizontally or vertical/vertically | orthogonal | in row or column
                | (horizontal | horizontally) <way=row> | (vertical | vertically) <way=column>)) <scope=strip>""",
    "opposite": """$two ((point | rotationally | centrally | diametrically) (symmetric | symmetrical | opposite)
            [[about | around] middle]
        | (opposite | symmetric | symmetrical | mirrored | reflected) [about | around] [grid] middle
        | 180 (degree | '°') [rotation] [apart | symmetric | opposite]) $two <scope=opposite>""",
    "next": """$two [between] (successive $two digit | digit successive | neighbours | digit @joined | join 2 digit
        | successive pair | pair successive | (2 | pair) @joined <sure>) [segment] $two <scope=next>""",
    "part": """$next | (at least 1 <pairs=some> | exactly! 1 <pairs=one>) pair $next | $patch
        | ([successive] set #length [successive] | (triple | triplet | trio) [successive] <length=3>
            | successive #length | [set] #length (successive | digit set | digit in row)) <scope=window>
        | any! (2 | pair) <scope=any> | $tips <scope=ends> | first #length $from_clue <scope=first>
        | ($equidistant | $two (opposite | mirrored | symmetric | symmetrical) [position | side] [about | around]
            middle) <scope=mirror>
        | $two (reflected | mirrored | mirror image) $two <scope=reflected>""",
    "whole": """(2 | pair | adjacent | orthogonal | show | join | side | touch | domino | [shared] edge | either
            | around)* <scope=pair>
        | [set | [corner] show] ($around | 4 [touch [same]] | 2x2 [box | area | square] [if]) <scope=corner>
        | $between_circles <scope=inner>
        | (attached [to] | leave | shaft | start | circle <from_bulb>)* <scope=shaft>
        | (point [to] | [attached] (diagonal | direction))* <scope=ray> | [show] [(digit | they) <of_digits>]""",
    "bulbless": "excluding (circles | bulbs) <excluded>",
    "subject": """($part | $whole) [including! [2 | both!] (circles | ends | bulbs) <included> | $bulbless]
        ['(' $may_repeat ')']""",
    "everywhere": "($patch | $opposite) [$boxed | {slopes $slope}]",
    "which": """{claims $quantity | $relation | ({kinds $kind} | {kinds #value s}) <claim=all>
        | $single and $single <claim=both>}""",
    "some": "(at least 1 | a! | an!) [other]",
    "never": "no | nowhere [may] | [it] (forbidden | not (possible | allowed)) [for]",
    "one": "[other | another] ({kinds $kind} | $single)",
}
PARTS = _NUMBERS | _CLAIMS | _SCOPES
