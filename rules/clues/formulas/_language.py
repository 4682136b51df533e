"""Reads a formula's text into a tree, and refuses whatever is outside the language."""

import ast
import re

from deduce.plugin import quoted, suggestion

MOST_CHARACTERS, MOST_DEPTH = 2000, 50
#: By function, the fewest and the most arguments that it takes.
FUNCTIONS = dict.fromkeys(("sum", "prod", "abs", "len", "set", "sorted", "all", "any"), (1, 1))
FUNCTIONS |= {"min": (1, 99), "max": (1, 99), "zip": (1, 99), "range": (1, 3)}

Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp
_PLAIN = (
    ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Subscript | ast.Slice | ast.Tuple | ast.List
    | ast.Set | ast.Constant
)  # fmt: skip
_ADVICE = {
    r"\*\*": "Write a * a for a square.",
    r"(?<!/)/(?!/)": "Write // to divide whole numbers.",
    r"(?<![=!<>:])=(?!=)|\bis\b": "Write == or != to compare. No function takes keywords.",
    r"\.": "There are no attributes and no fractions.",
    r"[&|]|!(?!=)": "Write the words and, or, not.",
    r"<<|>>|:=|\b\d+[a-zA-Z]\w*|\b(?:None|async)\b|[^\w ()\[\]{}+*/%<>=!,:-]": "Use whole numbers, d, and + - * // %.",
}


class Refusal(Exception):
    """What is wrong with a formula. `span` is the part of the text at fault, once that is known."""

    def __init__(self, problem: str, span: tuple[int, int] | None = None) -> None:
        self.problem, self.span = problem, span

    def at(self, node: ast.expr) -> "Refusal":
        self.span = self.span or (node.col_offset, node.end_col_offset or 0)
        return self

    def message(self, text: str) -> str:
        start, end = self.span or (0, len(text))
        return f"at character {start + 1}, {quoted(text[start:end])} {self.problem}"


def parse(text: str) -> ast.expr:
    """The tree of a formula that is on one line, with no space before it."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"is too long. A formula may have {MOST_CHARACTERS:,} characters.")
    for sign, advice in _ADVICE.items():
        if found := re.search(sign, text, re.ASCII):
            raise Refusal(f"is not allowed. {advice}", found.span())
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        start = (error.offset or len(text) or 1) - 1
        raise Refusal(f"cannot be read: {error.msg}. Write one Python expression.", (start, len(text))) from None
    except (RecursionError, MemoryError):
        raise too_deep() from None
    _check(tree, {"d"}, 1)
    return tree


def too_deep() -> Refusal:
    return Refusal(f"is nested too deeply. Keep to {MOST_DEPTH} levels, and write a long sum with sum().")


def _check(node: ast.expr, names: set[str], depth: int) -> None:
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    if depth > MOST_DEPTH:
        raise too_deep().at(node)
    if isinstance(node, ast.Name):
        if node.id not in names:
            advice = f"Write {node.id}(...)." if node.id in FUNCTIONS else "The digits are d[0], d[1] and so on."
            raise Refusal(f"has no value here. {advice}").at(node)
    elif isinstance(node, ast.Call):
        name, parts = node.func.id if isinstance(node.func, ast.Name) else "", node.args
        if name not in FUNCTIONS:
            raise Refusal(f"is not a function. {suggestion(name, FUNCTIONS)}").at(node.func)
        least, most = FUNCTIONS[name]
        if not least <= len(parts) <= most:
            raise Refusal(f"has {len(parts)} arguments. Give {least}{f' to {most}' * (most > least)}.").at(node)
    elif isinstance(node, Comprehension):
        for depth, clause in enumerate(node.generators, depth + 1):  # noqa: B020
            _check(clause.iter, names, depth)
            names = names | _bound(clause.target)
            for test in clause.ifs:
                _check(test, names, depth)
    elif not isinstance(node, _PLAIN):
        raise Refusal("is not part of the language. Use whole numbers, tuples and comprehensions.").at(node)
    for part in parts:
        _check(part, names, depth + 1)


def _bound(target: ast.expr) -> set[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return {name for part in target.elts for name in _bound(part)}
    if not isinstance(target, ast.Name) or target.id in FUNCTIONS:
        raise Refusal("cannot follow 'for'. Use a name such as x, or several: a, b.").at(target)
    return {target.id}
