"""Works a formula out, under a budget, for digits of which any number may be unknown."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from . import _terms as t
from ._language import Refusal, too_deep
from ._operations import Fault, growth, members, on_known, on_terms, size
from ._terms import Term, Value

#: The work that one run may take, in operations and the items that they go through.
MOST_WORK = 50_000
Names = Mapping[str, Value]
#: By comparison, the one that it is made from, whether that has its sides swapped, and whether it is denied.
_COMPARISONS = {"NotEq": ("Eq", 1, True), "NotIn": ("In", 1, True), "Gt": ("Lt", -1, False), "GtE": ("LtE", -1, False)}
_NEVER_FAIL = ("Eq", "truth")
_Sense = Callable[[Value], Value]


class _Unsettled(Exception):
    """A comprehension cannot be gone through until more digits are known."""


def _affirmed(test: Value) -> Value:
    return test


class Run:
    """One evaluation. With known digits it gives a plain value or raises a `Refusal`; with others, it may give a term.

    Both sides of an open choice are followed, so a failure there is only noted, in `hazards`.
    """

    def __init__(self) -> None:
        self.work = 0
        #: Each test of whether the formula fails, with the place where it would.
        self.hazards: dict[Value, ast.expr] = {}
        #: What must be true for the present part of the formula to be reached.
        self._path: list[Value] = []

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise Refusal(f"takes too much work. A formula may take {MOST_WORK:,} operations: use shorter ranges.")

    def holds(self, tree: ast.expr, digits: Iterable[Value]) -> Value:
        try:
            return self._test(tree, {"d": tuple(digits)})
        except RecursionError:
            raise too_deep() from None

    def given(self, value: Value, digits: Mapping[int, Value]) -> Value:
        """What is left of a value once some places in `d` have these digits."""
        cells, done = sum(1 << place for place in digits), dict[Term, Value]()

        def visit(x: Value) -> Value:
            if type(x) is tuple:
                self.spend(len(x))
                return tuple(map(visit, x))
            if type(x) is not Term or not x.cells & cells:
                return x
            if x.make is t.digit:
                return digits[x.fixed[0]]
            if x not in done:
                self.spend(4 + len(x.parts))
                parts = [visit(part) for part in x.parts]
                done[x] = Run._resume(self, *x.fixed, *parts) if x.make is Run._resume else x.make(*x.fixed, *parts)
            self.spend(0 if type(done[x]) is Term else size(done[x]))
            return done[x]

        try:
            return visit(value)
        except RecursionError:
            raise too_deep() from None

    def _wait(self, node: ast.expr, what: str | tuple[str, ...], args: tuple[Value, ...]) -> Value:
        """Put off an operation on some values, or a comprehension with the values of some names."""
        keys = t.cells_of(args[1:] if what in ("slice", "index") else args if what == "range" else ())
        if what not in _NEVER_FAIL:
            self._note(t.term(Run._resume, (node, what, True), args, (0, 1), keys), node)
        is_test = what in ("Eq", "Lt", "LtE", "In", "truth", "all", "any")
        return t.term(Run._resume, (node, what, False), args, (0, 1) if is_test else (), keys)

    def _resume(self, node: ast.expr, what: str | tuple[str, ...], failing: bool, *args: Value) -> Value:
        """Take up what was put off. Gives its value, or if `failing`, the test of whether it fails."""
        self.hazards = {}
        try:
            if isinstance(what, str):
                value = self._under([], node, partial(self._apply, node, what, *args))
            else:
                value = self._under([], node, partial(self._value, node, dict(zip(what, args, strict=True))))
        except Refusal as refusal:
            raise refusal.at(node) from None
        return t.some(*self.hazards) if failing else value

    def _note(self, failing: Value, node: ast.expr) -> None:
        if failing != 0:
            self.spend(size(tuple(self._path)))
            self.hazards.setdefault(t.every(failing, *reversed(self._path)), node)

    def _under(self, tests: list[Value], node: ast.expr, work: Callable[[], Value]) -> Value:
        """Work that is reached only if these tests are true. If it fails, that is a hazard, and its value is 0."""
        depth = len(self._path)
        self._path += tests
        try:
            return work()
        except Fault:
            self._note(1, node)
            return 0
        finally:
            del self._path[depth:]

    def _if(self, test: Value, node: ast.expr, work: Callable[[], Value]) -> Value:
        return 0 if test == 0 else work() if test == 1 else self._under([test], node, work)

    def _apply(self, node: ast.expr, name: str, *args: Value) -> Value:
        if name in ("index", "len") and type(args[0]) is tuple and type(args[-1]) is not Term:
            return on_known(name, args)
        self.spend(size(args))
        self.spend(growth(name, args))
        if not t.cells_of(args):
            return on_known(name, args)
        value, failing = on_terms(name, args) or (self._wait(node, name, args), 0)
        self._note(failing, node)
        return value

    def _all(self, node: ast.expr, tests: Iterator[Value]) -> Value:
        """Whether every test is true. Each is reached only if those before it are."""
        passed: list[Value] = []

        def work() -> int:
            for test in tests:
                if test == 0:
                    return 0
                passed.extend(t.conjuncts(test))
                self._path.extend(t.conjuncts(test))
            return 1

        depth = len(self._path)
        try:
            return t.every(work(), *passed)
        except Fault:
            if not passed:
                raise
            self._note(1, node)
            return 0
        finally:
            del self._path[depth:]

    def _test(self, node: ast.expr, names: Names) -> Value:
        if isinstance(node, ast.BoolOp):
            sense = t.negated if isinstance(node.op, ast.Or) else _affirmed
            return sense(self._all(node, (sense(self._test(part, names)) for part in node.values)))
        return self._apply(node, "truth", self._value(node, names))

    def _value(self, node: ast.expr, names: Names) -> Value:
        try:
            self.spend(1)
            return self._evaluate(node, names)
        except _Unsettled:
            return self._put_off(node, names)
        except Refusal as refusal:
            raise refusal.at(node) from None

    def _evaluate(self, node: ast.expr, names: Names) -> Value:
        value, apply = partial(self._value, names=names), partial(self._apply, node)
        match node:
            case ast.Name(name):
                return names[name]
            case ast.Constant(int(number)):
                return t.limited(int(number))
            case ast.UnaryOp(ast.Not(), operand):
                return t.negated(self._test(operand, names))
            case ast.UnaryOp(sign, operand):
                return apply(type(sign).__name__, value(operand))
            case ast.BinOp(left, op, right):
                return apply(type(op).__name__, value(left), value(right))
            case ast.Compare():
                return self._all(node, self._comparisons(node, names))
            case ast.BoolOp(joint, [first, *others]):
                result = value(first)
                for other in others:
                    stop = apply("truth", result) if isinstance(joint, ast.Or) else t.negated(apply("truth", result))
                    result = t.choose(stop, result, self._if(t.negated(stop), other, partial(value, other)))
                return result
            case ast.IfExp(condition, yes, no):
                test = self._test(condition, names)
                sides = self._if(test, yes, partial(value, yes)), self._if(t.negated(test), no, partial(value, no))
                self.spend(size(sides))
                return t.choose(test, *sides)
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                given = tuple(int(end is not None) for end in (lower, upper, step))
                return apply("slice", value(items), given, *(value(end) if end else 0 for end in (lower, upper, step)))
            case ast.Subscript(items, index):
                return apply("index", value(items), value(index))
            case ast.Call(ast.Name("all" | "any" as name), [ast.GeneratorExp() as loop]):
                return self._quantified(node, _affirmed if name == "all" else t.negated, loop, names)
            case ast.Call(ast.Name(name), arguments):
                args = tuple(map(value, arguments))
                return apply(name, args) if name in ("min", "max") and len(args) > 1 else apply(name, *args)
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                result = tuple(map(value, parts))
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                rounds = self._rounds(node.generators, names)
                result = t.kept(*[(on, self._if(on, node, partial(value, node.elt, names=n))) for on, n in rounds])
            case _:
                raise Refusal("is not allowed here. A slice goes alone in its brackets: d[1:].")
        self.spend(size(result.parts if type(result) is Term else result))
        return apply("set", result) if isinstance(node, ast.Set | ast.SetComp) else result

    def _comparisons(self, node: ast.Compare, names: Names) -> Iterator[Value]:
        left = self._value(node.left, names)
        for op, part in zip(node.ops, node.comparators, strict=True):
            name, order, denied = _COMPARISONS.get(type(op).__name__, (type(op).__name__, 1, False))
            right = self._value(part, names)
            test = self._apply(node, name, *(left, right)[::order])
            yield t.negated(test) if denied else test
            left = right

    def _quantified(self, node: ast.expr, sense: _Sense, loop: ast.GeneratorExp, names: Names) -> Value:
        """`all` of a generator, or with a negating `sense`, `any`. It stops at the first item that settles it."""

        def tests() -> Iterator[Value]:
            for on, inner in self._rounds(loop.generators, names):
                test = sense(self._if(on, loop, partial(self._test, loop.elt, inner)))
                yield test if on == 1 else t.some(t.negated(on), test)

        return sense(self._all(node, tests()))

    def _rounds(self, clauses: list[ast.comprehension], names: Names, on: Value = 1) -> Iterator[tuple[Value, Names]]:
        """The names for each round of a comprehension, after the test of whether that round happens."""
        if not clauses:
            yield on, names
            return
        source, target = clauses[0].iter, clauses[0].target
        for present, item in self._if(on, source, lambda: self._members(source, self._value(source, names))) or ():
            self.spend(1 + size(on) + len(names) // 8)
            inner, here = dict(names), on if present == 1 else t.every(on, present)
            if not self._if(here, target, partial(self._bind, target, item, inner)):
                continue
            for test in clauses[0].ifs:
                here = t.every(here, self._if(here, test, partial(self._test, test, inner)))
            if here != 0:
                yield from self._rounds(clauses[1:], inner, here)

    def _members(self, node: ast.expr, items: Value) -> tuple[tuple[Value, Value], ...]:
        self.spend(size(items))
        try:
            pairs = members(items)
        except Fault as fault:
            raise fault.at(node) from None
        if pairs is None:
            raise _Unsettled
        return pairs

    def _bind(self, target: ast.expr, item: Value, names: dict[str, Value]) -> bool:
        if isinstance(target, ast.Name):
            names[target.id] = item
        elif isinstance(target, ast.Tuple | ast.List):
            if type(item) is Term and not item.bounds:
                raise _Unsettled
            if type(item) not in (tuple, frozenset) or len(item) != len(target.elts):
                raise Fault(f"needs {len(target.elts)} values to each item").at(target)
            for part, (_, value) in zip(target.elts, self._members(target, item), strict=True):
                self._bind(part, value, names)
        return True

    def _put_off(self, node: ast.expr, names: Names) -> Value:
        used = tuple(sorted({n.id for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in names}))
        self.spend((node.end_col_offset or 0) - node.col_offset)
        return self._wait(node, used, tuple(names[name] for name in used))
