"""What setters write about their other rules: that clues are of unknown kind, lie, or share no digit."""

_SOLVER = "(you | solver | player)"
_FIND = "(determine | deduce | discover | find [out] | found | work out | figure out | decide | identify | establish)"
_WRONG = "(wrong | wrogn | false | incorrect | lying [to you] | lie [to you] | liar | broken | invalid | untrue)"
_RIGHT = "(correct | true | valid | truthful | tell truth)"
_CLUE = "(clue | rule | marking)"
_TYPE = f"""[instances | unique | particular | specific | single | same | different | listed | normal | those!
    | following <_from=below> | above <_from=above> | #]*
    ({_CLUE} [same] type/kind | type/kind {_CLUE} | ruleset)
    [listed | used] [below <_from=below> | above <_from=above>]"""


def to_find(what: str) -> str:
    """That something is left for the solver to work out."""
    return f"""({what} [up | left | yet] [to] {_FIND} [logically] [{_SOLVER}]
        | [it! [[left | up] to] | part grid] [{_SOLVER}] [to] {_FIND} {what} | {what} (unknown | left to {_SOLVER}))"""


_UNKNOWN = (
    "[common | shared | same | segment | exact | target] (sum | product | digits! | values! | numbers! | letters)"
)
#: These add nothing. With no subject, the clause must follow one that leaves some number open.
OPEN = [
    to_find(f"({_UNKNOWN} [@letter] | @letter | <_subjectless>)"),
    to_find(f"(what {_UNKNOWN} [is! | are!] | (where | how) (set | segment) (start and end | divide))"),
    f"{_UNKNOWN} not given",
    f"each! {_TYPE} & (at least | exactly!) (once | # [times | {_CLUE}])",
]

_THING = "[different | separate | other | 1 | joined]* (@mention | clue | pair | segment | set | @unknown | another)"
_AMOUNT = """[common | constant | segment | target]* (sum | product | difference | ratio | step | prime
    | sequences! | values! | numbers! | @letter) [@letter]"""
#: That clues are not tied to each other, which is so unless some rule ties them.
UNLIKE = [
    f"[{_THING}] (may different | needn [share] same | own) {_AMOUNT} [{_THING}]",
    f"{_AMOUNT} [{_THING}] (may (different | vary | change) | needn same) [[between] {_THING} [to {_THING}]]",
    f"""[{_AMOUNT}] {_THING} ([treated | counted | considered] (independent | independently) | separate clue)
        [other | clue]""",
]

_WHICH = f"""(which! is!/are! which! | (which! | what) (type | kind | rule) [{_CLUE}] [apply to] [{_CLUE}]
    | which! [{_CLUE} | 1] (is!/are! which! | {_WRONG}) | whether @called or @called | [#] {_WRONG} [{_CLUE}])"""
#: These explain a choice or a liar, and so need the text to have one.
EXPLAINING = [
    to_find(f"[{_WHICH} | which! | each! | direction | orientation | which! end bulb]"),
    f"[{_CLUE}] may (more than 1 | multiple | several) [type | kind]",
    to_find("(identity | type | kind | rule) @mention"),
    f"[{_CLUE}] may both! | there! # (types | kinds) (@mention | {_CLUE}) [[and] look (same | alike)]",
    f"{_CLUE} {_WRONG} if not [fully | completely | 100 '%'] ({_RIGHT} | satisfied | met)",
    f"(rest | other | remaining) [{_CLUE}] {_RIGHT}",
    "either sum incorrect or repeat [or both!]",
    f"({_RIGHT} {_CLUE} | {_CLUE} ({_RIGHT} | not lie)) [work] (follows | normally | if)",
]

#: The options are the rules that the text defines for these figures.
AMONG = [
    """@mention (is! | are! | follow | obey | satisfy) [exactly! <_only> | only <_only>] 1 of!
        [following | these! | possible | different | #_among]* (types | kinds | rules) [listed] [below | above]"""
]

_INSTANCE = f"[instance | example | occurrence | appearance] [{_CLUE}]"
#: With no `_count`, all of them lie. With `_each`, it counts the liars of each type of clue.
LYING = [
    f"(all! | every! | each!) ({_CLUE} | @mention) [to] {_WRONG}",
    f"[only] #_count [and only 1] ({_CLUE} | @mention) [where (@mention | rule)] {_WRONG}",
    f"there! [only] #_count {_WRONG} ({_CLUE} | @mention)",
    f"[only] #_count {_CLUE} (each! | every! | per) type/kind {_WRONG} <_each>",
    f"all! ({_CLUE} | @mention) {_RIGHT} (except | but) #_count [{_WRONG}]",
    f"all! ({_CLUE} | @mention) (except | but) #_count {_RIGHT}",
    f"([only] #_count {_INSTANCE} {_WRONG} [{_CLUE}] & (each! | every! | per) {_TYPE}) <_each>",
    f"[only] #_count {_INSTANCE} (each! | every! | per) {_TYPE} {_WRONG} <_each>",
]

_ONCE = """([may] $no_repeats | no digit (repeat | more than once) | not repeat digit
    | [may] digit [may] (not more than once | only once | at most once)
    | not more than 1 [instance | copy] ($all_digits | digit))"""
UNIQUE = [
    f"({_TYPE} & {_ONCE}) [own] [{_TYPE}]",
    f"({_TYPE} & digits [clued | involved]) different",
    "no digit repeat among clues of! 1 kind",
    f"{_TYPE} [extra] region [where] $no_repeats",
]

_BULB = "[single | only | invisible | hidden | missing | unmarked] (bulb [end] | bulb (and | to) end | round end)"
_PLACE = f"[where] ([position] {_BULB} [position | is! | are!] | which! end bulb | direction | orientation)"
_AT_END = "[may] (1 [2] | either | an! | the!) end [or other] [not middle] <_end>"
#: A thermometer's bulb is not drawn. Some clause must say that it is at an end.
BULB = [
    f"[{_BULB} [{to_find('[position]')} [but]] | start] {_AT_END} [and {to_find('')}]",
    to_find(f"({_PLACE} | which! end bulb <_end> | (direction | orientation) <_end>)"),
    f"{_BULB} (not given | removed | hidden | invisible | missing) | (missing | lost | without | no) {_BULB}",
]

BY_ROLE = {
    "open": OPEN,
    "unlike": UNLIKE,
    "among": AMONG,
    "explaining": EXPLAINING,
    "lying": LYING,
    "unique": UNIQUE,
    "bulb": BULB,
}
