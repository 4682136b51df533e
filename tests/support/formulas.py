"""Random formulas, and Python's own opinion of them."""

from math import prod

NUMBERS = [
    "{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} // {n}", "{n} % {n}", "{n} % 3", "-{n}", "abs({n})", "{t}", "sum({c})",
    "prod({c})", "min({c})", "max({c})", "max({n}, {n})", "len({s})", "len(set({c}))", "{s}[{n}]", "{s}[0]",
    "{n} if {t} else {n}", "{n} and {n}", "{n} or {n} or {n}", "sum({n+} for x in {s})", "sum(set({s}))",
]  # fmt: skip
TESTS = [
    "{n} == {n}", "{n} != {n}", "{n} < {n}", "{n} >= {n}", "{n} <= {n} < {n}", "{n} > {n}", "{n} in {c}",
    "{n} not in (1, 3, 6)", "not {n}", "{t} and {t}", "{t} or {t}", "{s} == {s}", "{s} < {s}", "all({c})", "any({c})",
    "all({t+} for x in {s})", "any({t+} for x in {s} if {t+})", "all({t+} for x, y in zip({s}, {s}))",
    "set({c}) <= set({c})", "set({c}) == set({c})", "len(set(d)) == len(d)", "({n}, {n}) in zip(d, d[1:])",
]  # fmt: skip
SEQUENCES = [
    "d[1:]", "d[::-1]", "{s}[:{n}]", "{s}[{n}::{n}]", "sorted({c})", "[{n}, {n}]", "{s} + {s}", "{s} * 2",
    "[{n+} for x in {s}]", "[{n+} for x in {s} if {t+}]", "[x + y for x in {s} if {t+} for y in d[:x]]",
    "{s} if {t} else {s}", "sorted(set({s}))", "[x for x in range({n} % 5)]",
]  # fmt: skip
FORMS = {"n": NUMBERS, "t": TESTS, "s": SEQUENCES, "c": [*SEQUENCES, "set({s})", "range({n} % 4, 4)", "{{{n}, {n}}}"]}


def formula(random, depth=3, kind="t", inside=False):
    """A well-typed formula on three digits or more, though it may fail. Its sequences are all lists."""
    if kind in "sc" and (depth <= 0 or random.random() < 0.4):
        return "d"
    if kind == "n" and (depth <= 0 or random.random() < 0.25):
        return random.choice(["d[0]", "d[1]", "d[-1]", str(random.randint(0, 5)), *["x"] * 4 * inside])

    class Parts:
        def __getitem__(self, key):
            return formula(random, depth - 1, key[0], inside or key[1:] == "+")

    return f"({random.choice(FORMS[kind][: 6 if depth <= 0 else None]).format_map(Parts())})"


def by_python(text, digits):
    """1 or 0, or None if it fails."""
    try:
        return int(bool(eval(text, {"d": list(digits), "prod": prod})))
    except (ZeroDivisionError, IndexError, ValueError):
        return None
