"""How setters state a modifier. They spread it over several sentences, in any order, so it is read piece by piece."""

from collections.abc import Iterator, Sequence
from typing import Any

from deduce.plugin import Keys, Said, Wording

#: The names that say what a digit is multiplied by.
USUAL = {"doubler": 2, "tripler": 3, "quadrupler": 4, "quintupler": 5, "halver": 0.5, "negator": -1}

_NAMES = " | ".join(f"{name} <word={name}>" for name in USUAL)
_DONE = "(doubled <word=doubler> | halved <word=halver> | negated <word=negator> | mirrored <word=mirror>)"
#: What a clause may limit the values to, with the rule types that each word stands for.
_CLUES = {
    "[killer] cage | killer": "killer-cage sum",
    "little killer": "little-killer",
    "arrow | circle": "arrow",
    "thermometer": "thermometer",
    "renban": "renban",
    "nabner": "nabner",
    "[german] whispers": "whispers",
    "zipper": "zipper",
    "(region | equal) sum": "region-sum-line",
    "kropki | dot": "kropki ratio difference",
    "xv": "xv",
    "between": "between-line",
    "palindrome": "palindrome",
    "[coloured] line": "region-sum-line renban nabner whispers zipper between-line palindrome double-arrow",
}
_CLUE = " | ".join(f"({words}) [line] <clue={number}>" for number, words in enumerate(_CLUES))
_TYPES = [types.split() for types in _CLUES.values()]
#: Where the values are limited to some clues, only these are plainly left out by not being named.
_PLAIN = {name for types in _TYPES for name in types} - {"sum"}

_PARTS = {
    "who": f"""[hidden | secret | special | so called] {{part <who> (({_NAMES}) [cell!] | $coined cell!
        | {_DONE} digit | hidden (0 | zeros) <word=zero>)}}""",
    "done": _DONE,
    "coined": "@coined | hot <word=hot> | cold <word=cold>",
    "whos": "[$count] $who [(and | '/' | ',') [$count | once] $who]",
    "count": "#_size [#_size] <every> | [only] 1 [and only 1]",
    "box": "[@dimensions | 3x3 | irregular | bold | outlined]* box",
    "spread": """[[only] (1 | once) [and only 1] [position | of each! | per]]
        (row & [and | '/'] column & [and | '/'] $box) <spread>
        | (no 2 [$who] | not) (share | same) [same] row [or | nor] column [or | nor] $box <spread> <at_most>""",
    "digits": f"""[unique | complete | full] [set] $all_digits [$once | $no_repeats] [$once]
        | (different | unique) digit [[set] $all_digits] | (different | unique) value! <vague>
        | (each! | every!) digit [$all_digits] ($once | $who $once | appear 1 $who | appear <loose>)
        | digit [$all_digits] ($once | not repeat) | no (digit repeat | repeat digit) | not repeat digit
        | no digit [may] more than 1 $who | [$count] $who (not repeat | different)
        | (no 2 [$who] | not) [share] same digit | digit [$all_digits] {{part <who> {_DONE}}} $once
        | no digit {{part <who> {_DONE}}} (twice | more than once)""",
    "own": """[own | normal | usual | original | face | written | actual | nominal | contained | underlying]* digit
        [it! contains!]""",
    "counts": "(count | worth | equal | contribute | take | treated | considered | act | become | value!) [to | on]",
    "worth": """[$counts]* (double <times=2> | triple <times=3> | #times (times | x) | half <times=half>
            | (negative | minus) <times=minus>) [$own]
        | [$counts]* [$own] (multiplied by #times | times #times | divided by 2 <times=half> | plus #up | '+' #up
            | minus #down | halved <times=half> | negated <times=minus>
            | subtracted [from [cage] sum] [instead of added] <times=minus>)
        | [$counts]* (#up (greater | above) | #down (less | below)) [than] $own
        | [$counts]* [$own] (increase [$own]* by #up | decrease [$own]* by #down)
        | (add #up to | subtract #down from) $own
        | subtract [$own] from [cage] sum [other digits] <times=minus>
        | $counts* (#up | nothing | no value!) <times=0> [$regardless]
        | $counts* #up minus $own <times=minus>
        | $counts* opposite [to] $own [$all_digits scale] <mirrored>
        | [$counts | determined | calculated]* $placed [$regardless]""",
    # A hyphen may be left out anywhere, so it must not be lost where it is a sign.
    "signed": """[$counts]* (multiplied by | times | x) '-' 1 {part <times=minus>} <sure>
        | [$counts]* (multiplied by | times | x | plus | $counts | $who) '-' # [times | minus] <vague>""",
    "regardless": "(regardless | irrespective | no matter) [what] [digit] [is!]",
    "placed": """[@dimensions] box number! <place=box>
        | (multiplying row by column | row (times | multiplied by) column | product row and column) <place=product>
        | (adding row to/and column | row (plus | '+') column | sum row and column) <place=sum>""",
    "purpose": "(for | towards | if) [purposes | calculating | evaluating | computing | determining]",
    "clues": """[other | arithmetic | following] (clues [types] | rules | calculations | sums) <everywhere>
        | $kind [(and | '/' | or | ',') $kind]*
        | (clues | rules) (except | other than | besides | apart from) [normal] sudoku [rules] <everywhere>""",
    "kind": f"[white | black] {{scope {_CLUE}}} [sum | clue | rule | calculations]*",
    "apart": """(not (share | occupy | overlap) [same] [cell!] | no cell! both! | not both! | different cell!
        | cell! [may] only 1 (roles | types | kinds) <plainly>) <apart>""",
    "plain": """(non (@coined | $who) | (other | unmodified | unmirrored | normal | remaining | natural) digit
        | otherwise | cell! & value!) [non @coined] [use | $counts]* $own [value!]""",
    "piece": """$whos | $spread | $digits <each_digit> | {part $worth} [in $clues] | $purpose $clues | $apart
        | if $who in $clues | value! $who {part #up <times=0>} [$regardless] | $signed
        | 1 digit $spread {part <who> $done}
        | {part (follow | obey) same rules <alike>} | {part <they> (they! | these! | such! | it!) [$count]}""",
    "link": """[and | ';' | ':' | so | while | whereas | where | if | which! case | place | hide | find
        | locate | hidden | solver | called | occupy | grid | real | modified | also!]""",
}
_SAYS = [
    "[[$plain] (except | unless) | $plain [or]] ($link $link $piece)* $link $link [[$counts]* $own otherwise]",
    "$plain (except | unless) $who <idle>",
    "$plain <idle>",
    "(clues | rules) (use | refer to | apply to | concern) value! [not digit | rather than digit] <idle> <everywhere>",
    "clues count value! in place of digit ':' $clues <idle> <listed>",
    "$who not (affect | change) sudoku [rules] <idle>",
    "box numbers! [counted | run | go] left to right [and] top to bottom <idle>",
    "$who (needn | may) [appear] (cages | clues | lines | anywhere! | outside cages/clues/lines) <idle>",
    "[$count] $who [not (given | marked) and] [to] (determined | deduced | discovered) [solver] <idle>",
    "[up to] solver [to | must!] (find | locate | determine | deduce) [position] $who <idle>",
    "[$count] (position $who | $who position) [to] (determined | deduced | discovered) [solver] <idle>",
]
#: What is said of every modifier that a clause names.
_SHARED = ("spread", "at_most", "every", "each_digit")


def _meaning(parses: Sequence[Keys]) -> Keys | None:
    """The parse that names the fewest modifiers and notes the most, if no other says something else."""
    if listed := [parse for parse in parses if "listed" in parse and "everywhere" not in parse]:
        return max(map(_scope, listed), key=lambda found: len(found["scope"]))
    if idle := [parse for parse in parses if "idle" in parse]:
        return {"everywhere": True} if any("everywhere" in parse for parse in idle) else {}
    # "Each digit placed in a doubler is doubled" does not say that each is placed in one.
    parses = [parse for parse in parses if "sure" in parse] or parses
    is_firm = any("each_digit" in parse and "loose" not in parse for parse in parses)
    if any("vague" in parse or ("loose" in parse and _has_worth(parse) and not is_firm) for parse in parses):
        return None
    gists = [gist for parse in parses if (gist := _gist(parse))]
    # "In different cells" is no word on their digits.
    gists = [gist for gist in gists if "apart" in gist] or gists
    fewest = min((sorted(gist["kinds"]) for gist in gists), key=lambda names: (len(names), names), default=None)
    gists = [gist for gist in gists if sorted(gist["kinds"]) == fewest]
    fullest = max(gists, key=lambda gist: (len(repr(gist)), repr(gist)), default=None)
    return fullest if fullest and all(_within(gist, fullest) for gist in gists) else None


def _has_worth(parse: Keys) -> bool:
    return any(part.keys().isdisjoint(("who", "they", "alike")) for part in parse.get("part", ()))


def _scope(parse: Keys) -> Keys:
    """The types of rule that are said to count values, and those that are plainly left out."""
    scope = sorted({name for clue in parse.get("scope", ()) for name in _TYPES[clue["clue"]]})
    # "Lines" may or may not take in arrows and thermometers.
    unsure = {"arrow", "thermometer"} if "double-arrow" in scope else set()
    return {"scope": scope, "spared": sorted(_PLAIN.difference(scope, unsure))}


def _gist(parse: Keys) -> Keys | None:
    """By name, what is said of each modifier; under "" if of the last ones. None if it is at odds, or says nothing."""
    parts = parse.get("part", ())
    names = [part["word"] for part in parts if "who" in part]
    shared = {key: True for key in _SHARED if key in parse}
    kinds: dict[str, dict[str, Any]] = {name: dict(shared) for name in names or [""]}
    subjects, is_listing = names[:1] or [""], False
    for index, part in enumerate(parts):
        if "who" in part:
            subjects = [*subjects * is_listing, part["word"]]
        elif "they" not in part:
            later = [other["word"] for other in parts[index:] if "who" in other]
            facts = {"alike": later[0] if later else ""} if "alike" in part else part
            if any(kinds[name].setdefault(key, value) != value for name in subjects for key, value in facts.items()):
                return None
        is_listing = "who" in part
    gist: dict[str, Any] = {"kinds": kinds, **_scope(parse)}
    gist |= {key: True for key in ("apart", "everywhere") if key in parse}
    if (gist["scope"] or "everywhere" in gist) and not _has_worth(parse):
        return None
    points_back = any("they" in part for part in parts) and any(kinds.values())
    # A bare name says nothing, and what follows it would be taken for a word on the last clue.
    says = any(kinds.values()) or "apart" in gist or "plainly" in parse
    return gist if says and (names or points_back or "plainly" in parse) else None


def _within(one: Keys, other: Keys) -> bool:
    """Whether one parse only notes less than another."""
    kinds = all(facts.items() <= other["kinds"][name].items() for name, facts in one["kinds"].items())
    return kinds and set(one["scope"]) <= set(other["scope"])


def _tables(statements: Sequence[Said]) -> Iterator[Keys]:
    """No tables unless every modifier has its places and its value, and two are said not to share a cell."""
    kinds: dict[str, dict[str, Any]] = {}
    last: list[str] = []
    for said in statements:
        for name, facts in said.notes.get("kinds", {}).items():
            last = [*said.notes["kinds"]] if name else last
            if facts and not last:
                return
            for known in (kinds.setdefault(each, {}) for each in ([name] if name else last)):
                if any(known.setdefault(key, value) != value for key, value in facts.items()):
                    return
    for facts in kinds.values():
        like = kinds.get(facts.get("alike", ""), {})
        facts.update({key: True for key in _SHARED if key in like})
    tables = [_table(name, facts, statements[0].grid.size) for name, facts in kinds.items()]
    if all(tables) and (len(tables) == 1 or any("apart" in said.notes for said in statements)):
        yield from tables


def _table(name: str, facts: Keys, size: int) -> Keys:
    table: dict[str, Any] = {"name": name if name in USUAL else f"{name} cell"}
    if "times" in facts:
        table["times"] = {"half": 0.5, "minus": -1}.get(facts["times"], facts["times"])
    if facts.get("up") or facts.get("down"):
        table["plus"] = facts.get("up", 0) - facts.get("down", 0)
    if "place" in facts:
        table["place"] = {"sum": "row + column", "product": "row * column"}.get(facts["place"], "box")
    if "mirrored" in facts:
        table |= {"times": -1, "plus": size + 1}
    if name in USUAL and (table.pop("times", USUAL[name]) != USUAL[name] or len(table) > 1):
        return {}
    is_placed = "spread" in facts and ("at_most" not in facts or "every" in facts)
    is_valued = name in USUAL or len(table) > 1
    return table | ({"each_digit": True} if "each_digit" in facts else {}) if is_placed and is_valued else {}


WORDING = Wording("", _SAYS, meaning=_meaning, parts=_PARTS, together=_tables)
