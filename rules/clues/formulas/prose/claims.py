"""What a clause claims of some digits, as an expression in `D` and as words that follow "must"."""

from collections.abc import Sequence
from itertools import pairwise

from deduce.plugin import Keys, braces, in_words, listed

from .numbers import Group, Phrase, among, either, exact, goals, kind, measure, need, quantity

#: By claim: its expression and words for two digits, and for more. A claim that lacks the second is only of pairs.
_PLAIN = {
    "run": (
        ("abs(D[0] - D[1]) == 1", "be consecutive"),
        ("len(set(D)) == len(D) and max(D) - min(D) < len(D)", "be consecutive, in any order"),
    ),
    "parity": (
        ("sum(D) % 2 == 0", "have the same parity"),
        ("all((a + b) % 2 == 0 for a, b in zip(D, D[1:]))", "have the same parity"),
    ),
    "apart": (("abs(D[0] - D[1]) != 1", "be non-consecutive"),),
    "unlike": (("sum(D) % 2 == 1", "differ in parity"),),
    "same": (("D[0] == D[1]", "be equal"),),
    "different": (("D[0] != D[1]", "be different"), ("len(set(D)) == len(D)", "be different")),
    "divides": (("max(D) % min(D) == 0", "be a digit and a multiple of it"),),
    "coprime": (("all(D[0] % k or D[1] % k for k in (2, 3, 5, 7, 11, 13))", "share no factor"),),
    "balanced": (("2 * sum(x % 2 for x in D) == len(D)", "be as often odd as even"),) * 2,
    "weighed": (("sum(x if x % 2 else -x for x in D) == 0", "have odd and even digits with the same total"),) * 2,
    "stairs": (
        ("abs(D[0] - D[1]) == 1", "be consecutive, in order"),
        (
            "all(abs(a - b) == 1 and a != c and abs(b - c) == 1 for a, b, c in zip(D, D[1:], D[2:]))",
            "be consecutive, in order",
        ),
    ),
    "zigzag": (
        ("D[0] != D[1]", "rise and fall in turn"),
        ("all((a - b) * (c - b) > 0 for a, b, c in zip(D, D[1:], D[2:]))", "rise and fall in turn"),
    ),
    "sequence": (
        ("True", "go in equal steps"),
        ("all(a + c == 2 * b for a, b, c in zip(D, D[1:], D[2:]))", "go in equal steps"),
    ),
}
#: Denied of three digits or more, these may be meant of them all or of any two.
_UNDENIABLE = ("run", "different", "together", "parted", "across")
_OPPOSITES = {"least": "under", "most": "over", "over": "most", "under": "least"}


def claims_of(parse: Keys) -> Sequence[Keys]:
    """A clause such as "the sum of ... is 10" is its own one claim."""
    claims: Sequence[Keys] = parse.get("claims", [parse])
    return claims


def _counts(claim: Keys) -> bool:
    return any(each["of"] == "count" for each in claim.get("measures", ()))


def hangs_together(parse: Keys) -> bool:
    """A claim with no verb, as in "... and an even digit", must follow one like it. Only a patch of cells may
    come after its claims, as in "there is an odd digit in every 2x2"."""
    claims = claims_of(parse)
    for before, claim in zip([{}, *claims], claims, strict=False):
        if "follows" in claim and not (before.get("claim") == "some" if "claim" in claim else _counts(before)):
            return False
        # "May" states a rule only with a limit, as in "may differ by at most 2".
        if "may" in claim and [goal.get("sign") for goal in claim.get("goals", ())] != ["most"]:
            return False
    if "fronted" in parse and parse.get("scope") not in ("square", "strip", "window", "corner"):
        return False
    # "There cannot be digits that add up to 10 in a 2x2" may be meant of any few of them.
    denied = (each for each in claims if "denied" in each and each.get("claim") != "repeat")
    if "fronted" in parse and not all(_counts(each) or "kinds" in each for each in denied):
        return False
    return len(claims) == 1 or all(claim.get("claim") not in ("bare", "across") for claim in claims)


def claimed(parse: Keys, group: Group) -> Phrase:
    """All the claims of a clause."""
    claims, joint = claims_of(parse), parse.get("joint", "and")
    denials = ["denied" in claim for claim in claims]
    # In "not A or B" the denial covers both, and in "not A and B" it may or may not.
    is_shared = joint == "or" and denials[0] and not any(denials[1:]) and bool(claims[1:])
    if "none" in parse or "neither" in parse:
        need(not any(denials) and (joint == "or" or len(claims) == 1))
    elif is_shared:
        need("either" not in parse)
    else:
        for before, claim in pairwise(claims):
            need("denied" not in before or before.get("claim") == "repeat" or {"denied", "anew"} & claim.keys())
        need("nor" not in parse and (joint == "and" or not any(denials)))
    if is_shared or "none" in parse or "neither" in parse:
        denials, joint = [True] * len(claims), "and"
    found = [_signed(claim, denied, group) for claim, denied in zip(claims, denials, strict=True)]
    words = [each.words for each in found]
    if "only_one" in parse:
        need(len(found) == 2 and not any(denials))
        return Phrase(f"({found[0].holds}) != ({found[1].holds})", f"either {words[0]}, or {words[1]}, but not both")
    if len(words) > 1 and all(denials) and all(each.startswith("not ") for each in words):
        told = "neither " + " nor ".join(each.removeprefix("not ") for each in words)
    else:
        told = ", and must ".join(words) if joint == "and" else "either " + ", or ".join(words)
    return Phrase(either([each.holds for each in found], joint), told)


def _signed(claim: Keys, denied: bool, group: Group) -> Phrase:
    name, wholly = claim.get("claim"), "wholly" in claim
    if name == "repeat":
        need(denied and not wholly)
        return _claim({"claim": "different"}, group)
    if name == "bare":
        return _bare(claim, denied, group)
    found = _claim(claim, group)
    if not denied:
        return found
    # What "never holds two odd digits" may or may not hold three.
    need(not _counts(claim) or all(set(exact(goal)) <= {group.cells} for goal in claim.get("goals", ())))
    # "Not all add up to 10" denies that it is always so, and "not all are odd" only that each digit is.
    need(not wholly or name in ("all", "parity"))
    need(group.cells == 2 or wholly or "cells" in claim or name not in _UNDENIABLE)
    return _turned(claim, group) or Phrase(f"not ({found.holds})", f"not {found.words}")


def _turned(claim: Keys, group: Group) -> Phrase | None:
    """A bound that is denied is the opposite bound."""
    wanted, measures = claim.get("goals", ()), claim.get("measures", ())
    if len(wanted) == len(measures) == 1 and wanted[0].get("sign") in _OPPOSITES:
        return quantity(measures[0], [{**wanted[0], "sign": _OPPOSITES[wanted[0]["sign"]]}], group)
    return None


def _bare(claim: Keys, denied: bool, group: Group) -> Phrase:
    """As in "are odd". A figure's digits that "are not odd" are each even, but of two neighbours one may be odd."""
    kinds, wholly = claim["kinds"], "wholly" in claim
    need(group.cells == 1 or denied or not exact(kinds[0]))
    if denied and group.is_figure and not wholly:
        return _signed({"claim": "some", "kinds": kinds}, True, group)
    need(group.is_figure or group.cells == 2 or wholly)
    need(not denied or not any(exact(each) and "value" in each for each in kinds))
    return _signed({"claim": "all", "kinds": kinds}, denied, group)


def _claim(notes: Keys, group: Group) -> Phrase:
    name, count = notes.get("claim"), group.cells
    need(notes.get("cells", count) == count)
    need("alternating" not in notes or count == 2)
    if name in ("all", "some", "alike", "both"):
        return _content(name, notes["kinds"], group)
    need(count > 1 or name in (None, "different"))
    if name is None:
        # In "a maximum difference of 2", the bound stands apart from its number.
        wanted = [{**goal, "sign": notes["sign"]} if "sign" in notes else goal for goal in notes["goals"]]
        found = [quantity(each, wanted, group) for each in notes["measures"]]
        return Phrase(either([each.holds for each in found]), " or ".join(each.words for each in found))
    if name in _PLAIN:
        need(count == 2 or _PLAIN[name][1:])
        holds, words = _PLAIN[name][count != 2]
        if "rising" in notes:
            return Phrase(f"{holds} and D[0] != D[1]", "rise or fall in equal steps")
        return Phrase(holds, words)
    if name == "ratio":
        factors = sorted({n for each in notes["factors"] for n in each.get("several") or [each["times"]]})
        need(count == 2 and factors[0])
        ratios = listed([f"1:{factor}" for factor in factors], "or")
        return Phrase(either([f"max(D) == {factor} * min(D)" for factor in factors]), f"be in the ratio {ratios}")
    if name in ("together", "parted", "spread"):
        return _by_sets(name, notes, group)
    if name == "rise":
        need(count == 2)
        holds, words = goals(notes["goals"], "(D[1] - D[0])", group.size, group)
        return Phrase(holds, f"rise by {words}")
    if name == "absent":
        need(group.listed)
        return Phrase(f"not any({among('x', group.listed)} for x in D)", "include none of its digits")
    if name == "chequered":
        need(group.is_square)
        return Phrase("D[0] % 2 == D[3] % 2 != D[1] % 2 == D[2] % 2", "be odd on one diagonal and even on the other")
    if name == "often":
        times = notes["often"]
        often = {1: "once", 2: "twice"}.get(times) or f"{in_words(times)} times"
        return Phrase(f"all(sum(x == y for y in D) == {times} for x in D)", f"each appear {often}")
    if name == "across":
        need(group.is_square)
        holds, words = _signed(notes["claims"][0], False, group._replace(cells=2, is_figure=False))
        sides = [holds.replace("D", pair) for pair in ("D[::3]", "D[1:3]")]
        return Phrase(either(sides, "and"), f"{words} on each diagonal")
    need(name in ("rest", "crosswise"))
    return _one_of_the_rest(notes, group) if name == "rest" else _crosswise(notes["measures"][0], group)


def _content(name: str, kinds: Sequence[Keys], group: Group) -> Phrase:
    if name == "both":
        first, second = (kind([each], group) for each in kinds)
        if group.cells == 2:
            holds = f"any(({first.holds}) and ({kind(kinds[1:], group, 'y').holds}) for x, y in (D, D[::-1]))"
            return Phrase(holds, f"be {first.one} and {second.one}")
        # One digit must not serve as both.
        is_parity = {each.get("sort") for each in kinds} == {"odd", "even"}
        need(is_parity or (all(map(exact, kinds)) and set(exact(kinds[0])).isdisjoint(exact(kinds[1]))))
        holds = f"any({first.holds} for x in D) and any({second.holds} for x in D)"
        return Phrase(holds, f"include {first.one} and {second.one}")
    holds, one, plural = kind(kinds, group)
    if name == "alike":
        need(group.cells == 2)
        return Phrase(f"sum({holds} for x in D) != 1", f"both be {plural}, or neither")
    if name == "some" and group.cells > 1:
        return Phrase(f"any({holds} for x in D)", f"include {one}")
    each = "" if group.cells == 1 else "both " if group.cells == 2 and not group.is_figure else "all "
    return Phrase(f"all({holds} for x in D)", f"{each}be {plural}")


def _sets(notes: Keys, group: Group) -> list[list[int]]:
    """The sets of digits that a clause lists, or else names."""
    digits, named = range(1, group.size + 1), list[list[int]]()
    if modulus := notes.get("modulus"):
        need(1 < modulus < group.size)
        named = [[*digits[rest::modulus]] for rest in range(modulus)]
    elif "entropic" in notes and not group.size % 3:
        third = group.size // 3
        named = [[*digits[start : start + third]] for start in range(0, group.size, third)]
    given = sorted(sorted(exact(each) or map(int, str(each["packed"]))) for each in notes.get("sets", ()))
    members = [digit for each in given for digit in each]
    need(len(set(members)) == len(members) and set(members) <= set(digits) and all(each[1:] for each in given))
    need((given or named)[1:] and (not given or not named or given == named))
    return given or named


def _by_sets(name: str, notes: Keys, group: Group) -> Phrase:
    sets = _sets(notes, group)
    told, counts = listed(map(braces, sets)), [f"sum({among('x', each)} for x in D)" for each in sets]
    if name == "spread":
        need(group.cells >= len(sets))
        return Phrase(
            " and ".join(f"any({among('x', each)} for x in D)" for each in sets), f"include one of each of {told}"
        )
    if name == "together":
        return Phrase(" or ".join(f"{count} == len(D)" for count in counts), f"come from the same one of {told}")
    need(group.cells <= len(sets) and sum(map(len, sets)) == group.size)
    return Phrase(" and ".join(f"{count} < 2" for count in counts), f"come from different ones of {told}")


def _one_of_the_rest(notes: Keys, group: Group) -> Phrase:
    """As in "one is the sum of the other two"."""
    count, is_middle = group.cells, notes.get("who") == "middle"
    need(2 < count < 7 and notes.get("others", count - 1) == count - 1 and (count % 2 or not is_middle))
    of = measure(notes["measures"][0], group._replace(cells=count - 1))
    need(notes.get("who") != "largest" or notes["measures"][0]["of"] in ("sum", "product"))
    test = f"{of.holds} == x{f' * {of.scale}' * bool(of.scale)}".replace("D", "rest")
    places = f"[{count // 2}]" if is_middle else f"range({count})"
    holds = f"any({test} for k in {places} for x, rest in [(D[k], D[:k] + D[k + 1:])])"
    return Phrase(holds, f"{'have a middle digit' if is_middle else 'include one'} that is the {of.noun} of the rest")


def _crosswise(notes: Keys, group: Group) -> Phrase:
    need(group.is_square)
    of = measure(notes, group._replace(cells=2))
    scales = [f" * {of.scale}".replace("D", pair) * (notes["of"] == "ratio") for pair in ("D[1:3]", "D[::3]")]
    sides = [of.holds.replace("D", pair) + scale for pair, scale in zip(("D[::3]", "D[1:3]"), scales, strict=True)]
    return Phrase(" == ".join(sides), f"have the same {of.noun} on both diagonals")
