"""The parts that phrasings share. A phrasing names one with a dollar sign."""

PARTS = {
    # Whom a clause is about. The first two may be left out, as in "... and sum to 10".
    "digits": "[[in] (digits | they) <_subject> [[in] digits [in digits] | they]]",
    "pair": """[if] [2 | pair | adjacent | orthogonal | digits | they | in | show | join | with | where | other side
        | side | touch | domino]*""",
    "neighbours": """[if] [2 | pair | digits | in | between]* <_neighbours> <_subject>
        (successive [to] [$each_other] | [2 | pair] digits @joined | join 2 digits) [2 | pair | digits | they | in]*""",
    "touching": """[2 | pair | digits | in]* (orthogonal [adjacent | connected | touch] | adjacent [orthogonal]
        | share an edge/side | domino) [$each_other] [digits | in | pair]* [[ie] [they] share an edge/side] [digits]""",
    "each_other": "[to | from | with | as] (other | 1 another)",
    # Sums.
    "equals": "[equal [to | as] | given [by | in | as] | same as]",
    "sum_to": "$digits [if] sum [up] [to | equal [to]] | $digits with sum | the sum [of] $digits [sum to | $equals]",
    "gives_sum": "[they | it!] [show | equal [to]] the sum [to] $digits",
    "corner": """[in] (top left [corner | cell] | left top [corner | cell] | [left | top] corner
        | left cell [in] (top | greatest) row [pass])""",
    "if_given": "if [1 | clue | sum | digit | it!] given | if any!",
    "clue": """[small | corresponding | attached | target | respective]* (clue | digit | sum | $corner)
        [clue | digit | sum | $corner | $if_given | next to | by]*""",
    # Repeats.
    "no_repeats": """$digits (not repeat | (with no | no | without) repeat | not same digit [twice | more than once]
        | [with] different [$each_other] | [set] non repeat [set]) [digits] [allowed]
        | no [2] digits (repeat | same [digit]) | repeat [digits] not allowed | the same digit not repeat""",
    "if_allowed": """(if | as) [otherwise] (allowed [[by | under] $other_rules] [otherwise] | possible
        | $other_rules (allow | not (forbid | prevent | contradict | prohibit)) [they | so]
        | [they | you] (follow | obey | not break/violate) $other_rules) | subject to $other_rules""",
    "other_rules": "[other | normal | sudoku]* (rules [of sudoku] | sudoku)",
    "may_repeat": """($digits may [freely] repeat [digits] | repeat [digits] (allowed | possible | may)
        | $digits needn different) [$if_allowed]""",
    "all_digits": """[[complete | full] set] [digits] [from | between] 1 (to | through) #_size [inclusive]
        | all! [#_size] digits | (every! | each!) digit | #_size different digits | (complete | full) set of digits
        | 1 each! [digits] 1 to #_size""",
    "once": "once [and only once] | only once | 1 time | (with no | without) repeat [digits]",
    "house": """[same] (rows | columns | [#_size cell | given | bold | boldly | thick | outlined | irregular
        | irregularly | shaped | @dimensions]* (boxes | areas | squares) [[outlined] (by | with | in) [thick | bold]
        (borders | lines | bold)])""",
    "houses": "$house [[and | or | '/'] [in] $house]*",
    "each_digit_once": """[$houses and] [with] $all_digits [$once] [as well]
        | [place] $all_digits [$once] [in $houses and] [$once] | digit $once""",
    "not_same": "not [share] (same | repeat) [digits] [$each_other | digit] | different [digits] | not repeat",
    # Comparisons.
    "differ_by": """differ [in digit] [from $partner] by | [with] [absolute | digit] difference [in digit]
        | different by | separated by""",
    "partner": "[digits in] successive [digits] | $each_other",
    "any_order": """$digits [may | needn] [place] [in] (any! | some | no particular | arbitrary | random | whatever
        | indeterminate | any! particular) order | $digits needn in [consecutive | ascending | numerical] order
        | the order [of digits] (not matter | irrelevant) | regardless of order""",
    "relation": """(consecutive [digits] | [in | with] [# ':' #] ratio [# ':' #] | sum to #)
        [(or | '/') (consecutive [digits] | [in | with] [# ':' #] ratio [# ':' #] | [sum to] #)]*""",
    "one_to_two": "1 (':' | to | '/') 2 | 2 (':' | to | '/') 1",
    # Parts of figures.
    "ends": """[2 | digits | in | they | attached | either | end | filled | white | grey | outer | outside]*
        (circles | diamonds | ends | bulbs) [digits | ends | in | either | join [by | they]]*""",
    "around": """[digits in] [4 | surround | 2x2]* (cells | digits | area) [[they | clue] surround [by | to] [they
        | clue]]
        | surround""",
    # Outside the grid.
    "its_line": """[in | for] [attached | given | same] (row [(or | '/' | and) column] | column [(or | '/') row])""",
    "from_clue": """[seen | counting | starting | reading | if] [looking] (from | in) [attached | given | clue]
        (direction | side | clue | edge | position | [vantage] point) [of (clue | view)]""",
    "chess": "[[as] in] chess",
    "move_apart": "[$chess] move [$chess] [apart | away] [$each_other | from] [$chess]",
}
