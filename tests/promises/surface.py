"""Describes all that deduce offers to programs. Run by a release, it writes the file that pins that release."""

import ast
import inspect
import json
import textwrap
from argparse import ArgumentParser
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO

from deduce.cli import COMMANDS, main

MODULES = ("deduce", "deduce.examples", "deduce.plugin", "deduce.testing")


def parameters(function):
    """Each as its name, its kind and its default, which is "" if there is none."""

    def default(value):
        return "" if value is inspect.Parameter.empty else "a function" if callable(value) else repr(value)

    return [[p.name, p.kind.name, default(p.default)] for p in inspect.signature(function).parameters.values()]


def members(cls):
    """By public name, a method's parameters, or None for an attribute."""
    found = {}
    for base in reversed([base for base in cls.__mro__ if base.__module__.startswith("deduce")]):
        for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(base)))):
            if (
                isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and ast.unparse(node.value) == "self"
            ):
                found[node.attr] = None
        found |= dict.fromkeys(vars(base).get("__annotations__", ()))
        for name in vars(base):
            member = getattr(cls, name, None)
            found[name] = parameters(member) if inspect.isfunction(member) or inspect.ismethod(member) else None
    special = ("__init__", "__bool__", "__str__", "_repr_svg_", "_repr_markdown_")
    return {name: found[name] for name in sorted(found) if not name.startswith("_") or name in special}


def described(thing):
    if inspect.isclass(thing):
        bases = [base.__name__ for base in thing.__mro__[1:-1]]
        return {"bases": bases, "fields": list(getattr(thing, "_fields", ())), "members": members(thing)}
    return {"parameters": parameters(thing)} if inspect.isfunction(thing) else {}


def flags(command):
    """By flag, the values that it takes, where they are few."""
    parser = ArgumentParser()
    import_module(f"deduce.cli.{command}").add_arguments(parser)
    return {flag: list(action.choices or ()) for action in parser._actions for flag in action.option_strings}


def listing(command):
    with redirect_stdout(StringIO()) as output:
        main([command])
    return sorted({line.split()[0] for line in output.getvalue().splitlines() if line[:1].islower()})


def surface():
    modules = {name: import_module(name) for name in MODULES}
    return {
        "names": {f"{at}.{n}": described(getattr(m, n)) for at, m in modules.items() for n in m.__all__},
        "flags": {command: flags(command) for command in COMMANDS},
        "rules": listing("rules"),
        "techniques": listing("techniques"),
        "examples": modules["deduce.examples"].names(),
    }


if __name__ == "__main__":
    print(json.dumps(surface()))
