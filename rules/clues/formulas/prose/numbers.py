"""The numbers that a clause speaks of: what is measured of some digits, and what that is held against.

In an expression, `D` stands for the digits, `N` for the number in an arrow's circle and `E` for the digits at a line's
ends. The scope fills them in.
"""

from collections.abc import Callable, Sequence
from math import isqrt
from typing import NamedTuple

from deduce.plugin import Keys, listed


class Unfit(Exception):
    """This way to take a clause makes no sense of this figure."""


def need(condition: object) -> None:
    if not condition:
        raise Unfit


class Group(NamedTuple):
    """The digits that a claim is made of."""

    cells: int
    #: The highest digit.
    size: int
    #: The number written on the figure.
    number: int | None = None
    #: The digits that are listed on it.
    listed: tuple[int, ...] = ()
    #: Whether they are all of a figure's digits, and not one of many pairs or patches.
    is_figure: bool = False
    #: Whether they are a 2x2 square, in reading order.
    is_square: bool = False


class Phrase(NamedTuple):
    """An expression, and the words for it."""

    holds: str
    words: str


def either(tests: Sequence[str], joint: str = "or") -> str:
    return tests[0] if len(tests) == 1 else f" {joint} ".join(f"({test})" for test in tests)


def among(x: str, values: Sequence[int]) -> str:
    return f"{x} == {values[0]}" if len(values) == 1 else f"{x} in {tuple(values)}"


_FIBONACCI = (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377)
_SORTS: dict[str, Callable[[int], bool]] = {
    "prime": lambda n: n > 1 and all(n % k for k in range(2, isqrt(n) + 1)),
    "composite": lambda n: n > 1 and not _SORTS["prime"](n),
    "square": lambda n: isqrt(n) ** 2 == n,
    "triangular": lambda n: _SORTS["square"](8 * n + 1),
    "fibonacci": _FIBONACCI.__contains__,
}
#: No sort of number is listed further than this.
_MOST_LISTED = 600
_SIGNS = {
    "": ("==", ""),
    "least": (">=", "at least "),
    "most": ("<=", "at most "),
    "over": (">", "more than "),
    "under": ("<", "less than "),
}


def sort(notes: Keys, x: str, most: int) -> Phrase:
    """That `x`, which is at most `most`, is a number of some sort. The words have their article."""
    name = notes.get("sort", "")
    if name in ("odd", "even"):
        step, rest = 2, int(name == "odd")
        found = Phrase(f"{x} % 2 == {rest}", f"an {name} number")
        need(all(member % step == rest for member in notes.get("members", ())))
    elif steps := notes.get("multiples"):
        need(all(steps))
        found = Phrase(either([f"{x} % {step} == 0" for step in steps]), f"a multiple of {listed(steps, 'or')}")
        need(all(any(member % step == 0 for step in steps) for member in notes.get("members", ())))
    else:
        need(most <= _MOST_LISTED)
        if name:
            values, words = [*filter(_SORTS[name], range(1, most + 1))], f"a {name.replace('fib', 'Fib')} number"
        elif "factors" in notes:
            whole = notes["factors"]
            values, words = [n for n in range(1, most + 1) if not whole % n], f"a factor of {whole}"
        else:
            base = notes["powers"]
            values, words = sorted({base**n for n in range(10) if base**n <= most}), f"a power of {base}"
        need(values and all(member in values or member > most for member in notes.get("members", ())))
        found = Phrase(among(x, values), words)
    return Phrase(f"not ({found.holds})", f"anything but {found.words}") if "non" in notes else found


def is_sort(notes: Keys) -> bool:
    return not notes.keys().isdisjoint(("sort", "multiples", "factors", "powers"))


def exact(notes: Keys) -> list[int]:
    """The numbers that are listed, if that is all that is said."""
    if "start" in notes:
        need(0 <= notes["stop"] - notes["start"] < _MOST_LISTED)
        return [*range(notes["start"], notes["stop"] + 1)]
    return [] if "sign" in notes else [*notes.get("values", ()), *[notes.get("value", 0)] * ("value" in notes)]


def goal(notes: Keys, x: str, most: int, group: Group) -> Phrase:
    """That `x` meets one goal. The words follow "add up to"."""
    if is_sort(notes):
        return sort(notes, x, most)
    if "start" in notes:
        need(notes["start"] < notes["stop"])
        return Phrase(f"{notes['start']} <= {x} <= {notes['stop']}", f"between {notes['start']} and {notes['stop']}")
    if values := sorted(set(exact(notes))):
        return Phrase(among(x, values), listed(values, "or"))
    source, sign = notes.get("source"), notes.get("sign", "")
    if source == "clue":
        need(group.number is not None)
        other = Phrase(str(group.number), "its number")
    elif source == "ends":
        of_ends = measure(notes["measures"][0], group._replace(cells=2))
        need(not of_ends.scale)
        other = Phrase(of_ends.holds.replace("D", "E"), f"the {of_ends.noun} of its two ends")
    else:
        other = Phrase("N", "the number in its circle") if source else Phrase(*[str(notes["value"])] * 2)
    if sign in ("multiple", "factor"):
        large, small = (x, other.holds) if sign == "multiple" else (other.holds, x)
        return Phrase(f"{small} > 0 and {large} % ({small}) == 0", f"a {sign} of {other.words}")
    return Phrase(f"{x} {_SIGNS[sign][0]} {other.holds}", _SIGNS[sign][1] + other.words)


def goals(notes: Sequence[Keys], x: str, most: int, group: Group) -> Phrase:
    """That `x` meets one of these. Plain numbers are put together, however the clause was cut up."""
    plain = [each for each in notes if exact(each) and "start" not in each]
    merged = [{"values": [value for each in plain for value in exact(each)]}] * bool(plain)
    others = (each for each in notes if each not in plain)
    found = dict.fromkeys(goal(each, x, most, group) for each in (*merged, *others))
    return Phrase(either([each.holds for each in found]), listed([each.words for each in found], "or"))


class Kind(NamedTuple):
    """A test of one digit."""

    holds: str
    #: As in "an odd digit" or "a 5".
    one: str
    #: What such digits are: "odd", or "5".
    plural: str


def kind(notes: Sequence[Keys], group: Group, x: str = "x") -> Kind:
    """That a digit is of one of these kinds. On a small grid, "123" is three digits."""
    if len(notes) == 1 and group.size < 10 and len(packed := exact(notes[0])) == 1 and packed[0] > 99:
        notes = [{"values": [*map(int, str(packed[0]))]}]
    need(all(0 < value <= group.size for each in notes for value in exact(each)))
    holds, words = goals(notes, x, group.size, group)
    if notes[0].keys() - {"members"} == {"sort"} and (name := notes[0]["sort"]) != "fibonacci":
        return Kind(holds, f"{'an' if name in ('odd', 'even') else 'a'} {name} digit", name)
    is_listed = exact(notes[0]) and "start" not in notes[0]
    return Kind(
        holds, f"{'an' if words[0] == '8' else 'a'} {words}" if is_listed else f"a digit that is {words}", words
    )


class Measure(NamedTuple):
    holds: str
    noun: str
    #: What the digits do, before the goal: "add up to".
    verb: str
    most: int
    #: If it is a fraction, what `holds` is to be divided by.
    scale: str = ""


def measure(notes: Keys, group: Group) -> Measure:
    name, count, size = notes["of"], group.cells, group.size
    need(count == 2 or name not in ("difference", "ratio", "remainder", "divisor", "multiple"))
    divisor = f"max(k for k in range(1, {size + 1}) if D[0] % k == D[1] % k == 0 or k == 1)"
    if name == "count":
        counted = kind(notes["kinds"], group)
        which = f"{counted.plural} digits" if counted.plural.isalpha() else f"digits that are {counted.plural}"
        return Measure(f"sum({counted.holds} for x in D)", f"count of {which}", f"include {{}} {which}", count)
    if name == "number":
        need(size < 10 and count < 10 and group.is_figure)
        holds = " + ".join(f"{10 ** (count - 1 - place)} * D[{place}]" for place in range(count))
        return Measure(f"({holds})", "number", "read as {}", 10**count)
    holds, noun, verb, most = {
        "sum": ("sum(D)", "sum", "add up to {}", count * size),
        "product": ("prod(D)", "product", "multiply to {}", size**count),
        "difference": ("abs(D[0] - D[1])", "difference", "differ by {}", size),
        "range": ("(max(D) - min(D))", "range", "have a range of {}", size),
        "largest": ("max(D)", "largest digit", "have {} as the largest", size),
        "smallest": ("min(D)", "smallest digit", "have {} as the smallest", size),
        "average": ("sum(D)", "average", "have an average of {}", size),
        "ratio": ("max(D)", "ratio", "have a ratio of {}", size),
        "remainder": ("max(D) % min(D)", "remainder", "leave {} when the smaller divides the larger", size),
        "divisor": (divisor, "greatest common divisor", "have a greatest common divisor of {}", size),
        "multiple": (f"prod(D) // {divisor}", "least common multiple", "have a least common multiple of {}", size**2),
        "variety": ("len(set(D))", "count of different values", "take {} different values", count),
    }[name]
    return Measure(holds, noun, verb, most, {"average": str(count), "ratio": "min(D)"}.get(name, ""))


def quantity(notes: Keys, wanted: Sequence[Keys], group: Group) -> Phrase:
    """That a measure meets one of the goals. A fraction is held against a number without dividing."""
    of = measure(notes, group)
    if not of.scale:
        found = goals(wanted, of.holds, of.most, group)
    elif (
        len(wanted) == 1 and not is_sort(wanted[0]) and wanted[0].get("sign", "") in _SIGNS and not exact(wanted[0])[1:]
    ):
        found = goal(wanted[0], of.holds, of.most, group)
        found = found._replace(holds=f"{found.holds} * {of.scale}")
    else:
        need(not any("sign" in each or "start" in each or "non" in each for each in wanted))
        found = goals(wanted, f"{of.holds} // {of.scale}", of.most, group)
        found = found._replace(holds=f"{of.holds} % {of.scale} == 0 and ({found.holds})")
    is_count = notes["of"] in ("variety", "count")
    is_clued = "source" in wanted[0] and notes["of"] not in ("sum", "product", "difference")
    if is_clued or (is_count and is_sort(wanted[0])):
        return Phrase(found.holds, f"have {'an' if of.noun == 'average' else 'a'} {of.noun} that is {found.words}")
    verb = of.verb.removesuffix("s") if is_count and found.words.split()[-1] == "1" and of.verb[-1] == "s" else of.verb
    return Phrase(found.holds, verb.format("exactly " * (is_count and found.words[0].isdecimal()) + found.words))
