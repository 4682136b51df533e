"""The scopes that lie on a figure, and the `formula` tables that they come to."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from deduce.plugin import Figure, Keys, Said, capital, in_words, listed

from .claims import claimed, claims_of
from .numbers import Group, Phrase, either, exact, measure, need
from .scopes import OF_EACH, agreed, filled, mirrored, names_of, nested, repeated, spokes

#: By kind of figure: what a sentence calls it, and its picture.
_LOOKS = {
    "tether": ("line", "line"), "line": ("line", "line"), "arrow": ("arrow", "arrow"), "diagonal": ("diagonal", "line"),
    "shade": ("region", "shade"), "cage": ("cage", "cage"), "spot": ("mark", "dot"), "dot": ("dot", "dot"),
    "corner": ("corner mark", "dot"), "outside": ("clue", "outside"), "pointer": ("marked diagonal", "outside"),
}  # fmt: skip
TAKES = " ".join(_LOOKS)
#: By scope, the kinds of figure that it is said of.
_KINDS = {
    "": "tether line arrow diagonal shade cage spot dot corner pointer", "pair": "line shade cage dot",
    "corner": "corner cage", "shaft": "arrow", "ray": "pointer", "inner": "tether", "first": "outside",
    "next": "line arrow diagonal pointer dot", "window": "line arrow diagonal", "ends": "tether line", "mirror": "line",
    "any": "line diagonal shade cage corner dot", "reflected": "diagonal line", "spokes": "spot",
    "move": "shade cage", "square": "shade cage", "strip": "shade cage",
}  # fmt: skip
#: By scope: which pairs of `d` it takes, and what they are called.
_PAIRS = {
    "any": ("[(d[i], d[j]) for j in range(len(d)) for i in range(j)]", "any two digits of"),
    "mirror": ("zip(d[:len(d) // 2], d[::-1])", "digits equally far from the middle of"),
}
#: These are claims on the order along a line.
_IN_ORDER = {"sequence", "stairs", "zigzag"}


def of_a_figure(figure: Figure, said: Said) -> list[Keys]:
    """A mark that is drawn "wherever" something holds also says that all are given."""
    found = _of_one(figure, said)
    is_all = any("wherever" in notes for notes in (said.notes, *said.notes.get("parses", ())))
    return [*found, *all_given([said])] if found and is_all else found


def _of_one(figure: Figure, said: Said) -> list[Keys]:
    """A word such as "circle" fits figures of several kinds. It means the first of which the clause makes sense."""
    samples = {other.kind: other for other in reversed(said.figures)} | {figure.kind: figure}
    for sample in sorted(samples.values(), key=lambda other: [*_LOOKS].index(other.kind)):
        if found := agreed(said, partial(_tables, sample, said)):
            return found if sample is figure else []
    return []


def _tables(figure: Figure, said: Said, parse: Keys) -> Iterator[Keys]:
    return _Clue(figure, said, parse).tables()


def _called(figure: Figure, said: Said) -> str:
    """As in "a red line"."""
    noun = figure.shape if figure.kind == "spot" and figure.shape else _LOOKS[figure.kind][0]
    noun = figure.text.upper() if said.noun in ("x", "v") else said.noun if said.noun == "thermometer" else noun
    words = f"{said.colour} {noun}".strip()
    return f"{'an' if words[0] in 'aeiouX' else 'a'} {words}"


class _Clue:
    """One figure, under one way to take a clause."""

    def __init__(self, figure: Figure, said: Said, parse: Keys) -> None:
        if "level" in said.notes:
            # Digits that "rise by the same amount" may stay level, if that amount "may be 0".
            parse = {**parse, "claims": [{k: v for k, v in c.items() if k != "rising"} for c in claims_of(parse)]}
        self._figure, self._said, self._parse, self._grid = figure, said, parse, said.grid
        self._scope, self._names, self._called = parse.get("scope", ""), names_of(parse), _called(figure, said)
        self._kin = [other for other in said.figures if other.kind == figure.kind]
        self._notes = [*nested(parse)]
        is_shown = self._has("source", "clue") or any(figure.number in exact(notes) for notes in self._notes)
        label = figure.text if is_shown or said.noun in ("x", "v", "question") else said.colour
        self._keys = {"draw": _LOOKS[figure.kind][1]} | ({"label": label} if label else {})
        if figure.kind in ("dot", "corner", "spot") and said.colour not in ("", "white") and figure.colour:
            self._keys["colour"] = figure.colour
        self._group = Group(len(figure.cells), said.grid.size, figure.number)

    def _has(self, key: str, value: object = True) -> bool:
        return any(notes.get(key) == value for notes in self._notes)

    def tables(self) -> Iterator[Keys]:
        figure, parse, grid = self._figure, self._parse, self._grid
        is_domino = all(len(other.cells) == 2 for other in self._kin)
        self._check(is_domino)
        is_between = self._scope in ("next", "any", "ends") or parse.get("moves") == [{"move": "edge"}]
        is_between &= figure.kind == "dot" or "steady" not in self._names
        if self._scope == "pair" or (is_domino and is_between and figure.kind != "tether" and "pairs" not in parse):
            self._scope = ""
        if self._has("alternating") and not self._scope:
            need(figure.kind == "line" and len(claims_of(parse)) == 1)
            self._scope = "next"
        if "rise" in self._names:
            yield from self._thermometer()
        elif self._scope == "reflected":
            steps = {after - before for before, after in pairwise(sorted(figure.cells))}
            need(len(figure.cells) == grid.size and steps in ({grid.size - 1}, {grid.size + 1}))
            flipped = {cell: grid.cell(*grid.position(cell)[::-1]) for cell in grid.cells}
            turned = {cell: grid.size**2 - 1 - image for cell, image in flipped.items()}
            yield mirrored(parse, grid, flipped if 0 in figure.cells else turned, f"mirrored in {self._called}")
        elif self._scope == "spokes":
            table = spokes(parse, grid, figure.cells[0], "all", f"The digit in {self._called}")
            yield from (self._picture(table["sentence"]), {**table, **self._keys, "draw": "none"})
        elif self._scope in ("move", "square", "strip"):
            yield from repeated(
                parse, grid, f"in {self._called}, ", {"within": figure.cells, **self._keys}, figure.number
            )
        elif self._scope in ("next", "window"):
            yield from self._along()
        elif "steady" in self._names:
            yield from self._alike()
        else:
            yield from self._once()

    def _check(self, is_domino: bool) -> None:
        """Whether the words are plainly said of such a figure."""
        kind, said, scope = self._figure.kind, self._said, self._scope
        is_each = not scope and self._names <= {"all", "bare"}
        need(kind in _KINDS[scope].split() and (is_domino or scope != "pair"))
        need(kind not in ("arrow", "diagonal") or said.noun == kind or (said.colour and kind == "diagonal"))
        # "The cages are odd" may be said of their totals.
        if "bare" in self._names and kind != "spot" and scope in ("", "pair"):
            need(self._has("held") or self._has("of_digits"))
        need(not self._has("excluded") or kind in ("arrow", "tether"))
        need(not self._has("from_bulb") or self._has("source", "bulb"))
        # "The shaded cells" may be each patch of them, or all together, and so may "the circled digits".
        need(kind != "shade" or said.noun in ("region", "square") or len(self._kin) == 1 or is_each)
        need(kind != "spot" or (len(self._figure.cells) == 1 and (is_each or scope == "spokes")))
        is_circled = said.noun == "circle" and kind != "spot" and not scope and not self._has("source", "clue")
        need(not is_circled or (self._names != {"different"} and all(other.kind != "spot" for other in said.figures)))
        # "The cages are different" and "the cages hold the same digits" compare one with another.
        if kind != "dot" and scope in ("", "pair") and self._names <= {"different", "parity", "together", "same"}:
            need("same" not in self._names and (self._has("of_digits") or scope))

    def _table(self, cells: Sequence[int], holds: str, subject: str, test: Phrase) -> dict[str, object]:
        sentence = capital(f"{subject} {self._called} must {test.words}.")
        return {"cells": tuple(cells), "holds": holds, "sentence": sentence, **self._keys}

    def _picture(self, sentence: object) -> Keys:
        """The figure only as a drawing, for a rule that takes in other cells."""
        return {"cells": self._figure.path or self._figure.cells, "holds": "True", "sentence": sentence, **self._keys}

    def _once(self) -> Iterator[Keys]:
        """A claim on all of a figure's digits, or on some that are picked out."""
        figure, parse, scope, kind = self._figure, self._parse, self._scope, self._figure.kind
        cells, group = figure.path or figure.cells, self._group._replace(is_figure=True, listed=self._listed())
        is_open = kind in ("diagonal", "pointer", "arrow") or (figure.path and not figure.closed)
        need(is_open or not (self._names & _IN_ORDER or self._has("who", "middle") or scope in ("ends", "mirror")))
        need(len(set(cells)) == len(cells) - figure.closed or kind == "arrow")
        # "No digits in a cage add up to 10" may be meant of any few of them.
        need("none" not in parse or scope or len(cells) == 2 or self._names <= {*OF_EACH, "repeat"})
        ends = f"d[::{len(cells) - 1}]"
        if scope in _PAIRS:
            test, (pairs, subject) = claimed(parse, self._group._replace(cells=2)), _PAIRS[scope]
            yield self._table(cells[figure.closed :], f"all({filled(test, 'p')} for p in {pairs})", subject, test)
        elif scope == "ends":
            need(kind == "tether" or "ringed" not in parse)
            test = claimed(parse, group._replace(cells=2))
            yield self._table(cells, filled(test, ends), "the two ends of", test)
        elif scope == "first":
            need(0 < (length := parse["length"]) <= len(cells))
            test = claimed(parse, group._replace(cells=length))
            yield self._table(cells, filled(test, f"d[:{length}]"), f"the first {in_words(length)} digits from", test)
        elif kind == "arrow":
            yield from self._arrow(group)
        elif kind == "tether" and "included" not in parse:
            need(cells[2:] and (scope == "inner" or self._has("ringed")))
            test = claimed(parse, group._replace(cells=len(cells) - 2))
            yield self._table(cells, filled(test, "d[1:-1]", E=ends), "the digits between the ends of", test)
        else:
            yield self._whole(cells, group)

    def _listed(self) -> tuple[int, ...]:
        """The digits that are written on it, if nothing else is."""
        text = self._figure.text.replace(",", " ")
        marks = set(text.split() if self._grid.size > 9 else "".join(text.split()))
        return tuple(sorted(map(int, marks))) if marks <= set(map(str, self._grid.digits)) else ()

    def _whole(self, cells: tuple[int, ...], group: Group) -> Keys:
        figure, size, ordered = self._figure, self._grid.size, tuple(sorted(self._figure.cells))
        steps = [cell - ordered[0] for cell in ordered]
        if steps == [0, 1, size, size + 1] and figure.kind != "line":
            cells, group = ordered, group._replace(is_square=True)
        if self._has("of", "number"):
            ways = (("across", 1), ("down", size))
            need(any(self._has(way) and steps == [*range(0, step * len(steps), step)] for way, step in ways))
            cells = ordered
        if len(cells) == 2:
            # What is said of dominoes must make sense of the larger figures too, or it was not meant so.
            claimed(self._parse, group._replace(cells=max(2, *(len(other.cells) for other in self._kin))))
        test = claimed(self._parse, group)
        # A cage that only adds up to its number may be a killer cage, whose digits differ.
        need(figure.kind != "cage" or test.holds != f"sum(D) == {figure.number}")
        subject = {"dot": "the digits at", "corner": "the digits round", "spot": "the digit in"}.get(figure.kind)
        table = self._table(cells, filled(test, "d[1:]" if figure.closed else "d"), subject or "the digits of", test)
        return table | {"draw": "shade"} if figure.paths[1:] else table

    def _arrow(self, group: Group) -> Iterator[Keys]:
        bulb, is_included = self._figure.cells, "included" in self._parse
        # "The arrows are odd" may or may not take in their circles.
        need(is_included or self._names.isdisjoint(OF_EACH))
        number = " + ".join(f"{10 ** (len(bulb) - 1 - place)} * d[{place}]" for place in range(len(bulb)))
        start, subject = (0, "the circle and the shaft of") if is_included else (len(bulb), "the digits along")
        for shaft in self._figure.paths:
            test = claimed(self._parse, group._replace(cells=len(bulb + shaft) - start))
            yield self._table(
                bulb + shaft, filled(test, f"d[{start}:]", N=f"({number})" if bulb[1:] else "d[0]"), subject, test
            )

    def _along(self) -> Iterator[Keys]:
        """A claim on each run of so many cells."""
        figure, parse, length = self._figure, self._parse, self._parse.get("length", 2)
        paths, group = figure.paths or (figure.cells,), self._group._replace(cells=length)
        if figure.kind == "arrow":
            need("included" in parse and len(figure.cells) == 1)
            paths = tuple(figure.cells + shaft for shaft in paths)
        need(1 < length < 10 and (length == 2 or not paths[1:] or figure.kind == "arrow"))
        subject = "neighbours on" if length == 2 else f"any {in_words(length)} digits running on"
        runs = f"for p in zip({', '.join(['d', *(f'd[{start}:]' for start in range(1, length))])})"
        if "pairs" in parse:
            need(not paths[1:])
            test, is_one = claimed(parse, group), parse["pairs"] == "one"
            holds = f"sum({filled(test, 'p')} {runs}) {'==' if is_one else '>='} 1"
            yield self._table(paths[0], holds, f"{'exactly' if is_one else 'at least'} one pair of {subject}", test)
        elif self._names <= _IN_ORDER and length == 2:
            self._scope = ""
            yield from self._once()
        elif self._names <= {"steady", "varied"}:
            is_steady, of = self._compared() == "steady", measure(claims_of(parse)[0]["measures"][0], group)
            need(not paths[1:] and not of.scale and (length == 2 or not figure.closed))
            test = Phrase(of.holds, f"{'always' if is_steady else 'never'} have the same {of.noun}")
            holds = f"len({{{filled(test, 'p')} {runs}}}) {'< 2' if is_steady else f'> len(d) - {length}'}"
            yield self._table(paths[0], holds, subject, test)
        else:
            test = claimed(parse, group)
            yield from (self._table(path, filled(test, "d"), subject, test) | {"window": length} for path in paths)

    def _compared(self) -> str:
        """For a claim that compares measures: whether they are "steady" or "varied". No two are the same if varied."""
        claim, *others = claims_of(self._parse)
        need(not others and "denied" not in claim and ("none" not in self._parse or claim["claim"] == "steady"))
        return "varied" if "none" in self._parse else str(claim["claim"])

    def _thermometer(self) -> Iterator[Keys]:
        """It is also a plain thermometer, whose steps solvers know."""
        wholes = [f for f in self._said.scene if f.kind == "thermometer" and self._figure in f.parts]
        test = claimed(self._parse, self._group._replace(cells=2))
        need(wholes and self._scope in ("", "next") and self._names == {"rise"} and test.words.startswith("rise"))
        need(not any(notes.get("sign") in ("most", "under") or 0 in exact(notes) for notes in self._notes))
        for path in wholes[0].paths:
            yield {"type": "thermometer", "cells": path, "with": wholes}
            yield self._table(path, filled(test, "d"), "neighbours on", test) | {"window": 2}

    def _alike(self) -> Iterator[Keys]:
        """Figures that all have the same measure. Each is held against the smallest."""
        figure, smallest = self._figure, min(self._kin, key=lambda other: len(other.cells))
        need(self._kin[1:] and self._compared() == "steady" and self._scope in ("", "corner", "ray"))
        need(figure.kind not in ("arrow", "tether"))
        notes, count = claims_of(self._parse)[0]["measures"][0], len(figure.cells)
        own, other = (measure(notes, Group(len(each.cells), self._grid.size)) for each in (figure, smallest))
        sentence = f"Every {self._called.split(' ', 1)[1]} has the same {own.noun}."
        yield self._picture(sentence)
        if figure != smallest:
            mine, theirs = f"d[:{count}]", f"d[{count}:]"
            left = own.holds.replace("D", mine) + f" * {other.scale}".replace("D", theirs) * bool(own.scale)
            right = other.holds.replace("D", theirs) + f" * {own.scale}".replace("D", mine) * bool(own.scale)
            yield {
                "cells": figure.cells + smallest.cells,
                "holds": f"{left} == {right}",
                "sentence": sentence,
                "draw": "none",
            }


def all_given(statements: Sequence[Said]) -> Iterator[Keys]:
    """Where no dot or corner mark is drawn, its claim is false. Anything else gets a table that is refused."""
    drawn = [(figure, said) for said in statements for figure in said.figures]
    kinds, grid = {figure.kind for figure, _ in drawn}, statements[0].grid
    is_square = kinds == {"corner"}
    is_edge = kinds == {"dot"} and {tuple(sorted(figure.cells)) for figure, _ in drawn} <= set(grid.pairs())
    notes = [inner for said in statements for parse in said.notes["parses"] for inner in nested(parse)]
    if not (is_square or is_edge) or any("source" in each or each.get("claim") == "steady" for each in notes):
        yield {}
        return
    tests = dict.fromkeys(keys["holds"] for figure, said in drawn for keys in _of_one(figure, said))
    called = listed(dict.fromkeys(_called(figure, said) for figure, said in drawn), "or")
    yield {
        "cells": (0, 1, grid.size, grid.size + 1) if is_square else (0, 1),
        "repeat": "shifted" if is_square else "turned",
        "unless": [figure.cells for figure, _ in drawn],
        "holds": f"not ({either([*tests])})",
        "sentence": f"Wherever {called} could be drawn, it is.",
        "label": "missing mark" if is_square else "missing dot",
    }
