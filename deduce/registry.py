"""Finds the installed rules and techniques: the built-in ones, entry points, and files that a user names."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from types import ModuleType

from .errors import OutOfTime, PluginError, PuzzleError
from .rule import Rule
from .technique import Technique

ENTRY_POINT_GROUP = "deduce.plugins"
_BUILT_IN = "deduce_rules"
#: By source file or package folder, the name of the outside plugin that it belongs to.
_sources: dict[str, str] = {}


class Registry:
    def __init__(self) -> None:
        self.rules: dict[str, type[Rule]] = {}
        self.techniques: dict[str, Technique] = {}
        #: The techniques that find steps, by difficulty and then by name, whatever order they loaded in.
        self.ladder: list[Technique] = []
        #: The files loaded by `load_plugin`, for worker processes to load too.
        self.files: list[str] = []

    def add(self, plugin: object, origin: str) -> None:
        """Install a rule class, a technique, or every one that a module holds."""
        found = vars(plugin).values() if isinstance(plugin, ModuleType) else [plugin]
        rules = [r for r in found if isinstance(r, type) and issubclass(r, Rule) and vars(r).get("type")]
        techniques = [t for t in found if isinstance(t, Technique)]
        if not rules and not techniques and origin != _BUILT_IN:
            raise PluginError(f"the plugin {origin} defines no technique, and no rule with a `type`")
        taken = [r.type for r in rules if self.rules.get(r.type, r) is not r]
        taken += [t.name for t in techniques if self.techniques.get(t.name, t) is not t]
        if taken:
            raise PluginError(f"the plugin {origin} defines {taken[0]!r}, which is taken. Choose another name.")
        self.rules.update((rule.type, rule) for rule in rules)
        if techniques:
            self.techniques.update((technique.name, technique) for technique in techniques)
            finders = (technique for technique in self.techniques.values() if technique.find)
            self.ladder = sorted(finders, key=lambda technique: (technique.difficulty, technique.name))


@cache
def installed() -> Registry:
    registry = Registry()
    root = import_module(_BUILT_IN).__path__[0]
    for family in sorted(os.listdir(root)):
        if os.path.isdir(os.path.join(root, family)) and not family.startswith("_"):
            for file in sorted(os.listdir(os.path.join(root, family))):
                if file.endswith(".py") and not file.startswith("_"):
                    registry.add(import_module(f"{_BUILT_IN}.{family}.{file[:-3]}"), _BUILT_IN)
    if _may_have_entry_points():
        from importlib.metadata import entry_points

        for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
            origin = f"{entry.name!r} ({entry.value})"
            with _loading(origin):
                plugin = entry.load()
            module = sys.modules[entry.module]
            for source in getattr(module, "__path__", [module.__file__]):
                _sources[source] = origin
            registry.add(plugin, origin)
    return registry


def _may_have_entry_points() -> bool:
    """A quick look, since importing `importlib.metadata` takes longer than most solves."""
    for folder in sys.path:
        if os.path.isfile(folder):
            return True
        with suppress(OSError):
            for name in os.listdir(folder or "."):
                if name.endswith((".dist-info", ".egg-info")):
                    with (
                        suppress(OSError),
                        open(os.path.join(folder, name, "entry_points.txt"), "rb") as file,
                    ):
                        if ENTRY_POINT_GROUP.encode() in file.read():
                            return True
    return False


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file and install the rules and techniques that it defines. Raises `PluginError`."""
    registry, file = installed(), os.path.abspath(path)
    if file in registry.files:
        return
    module = ModuleType(f"deduce_plugin_{len(registry.files)}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    origin = os.fspath(path)
    with _loading(origin), open(file, "rb") as source:
        exec(compile(source.read(), file, "exec"), vars(module))
    registry.add(module, origin)
    registry.files.append(file)
    _sources[file] = origin


@contextmanager
def _loading(origin: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise PluginError(f"the plugin {origin} failed to load: {type(error).__name__}: {error}") from error


@contextmanager
def blaming_plugins() -> Iterator[None]:
    """Turn an error that came from an outside plugin's code or rule into a `PluginError` that names it."""
    try:
        yield
    except (PuzzleError, PluginError, OutOfTime):
        raise
    except Exception as error:
        from traceback import walk_tb

        for frame, line in reversed(list(walk_tb(error.__traceback__))):
            owner = sys.modules.get(type(frame.f_locals.get("self")).__module__)
            for file, place in (
                (frame.f_code.co_filename, f" in {frame.f_code.co_name}, line {line}"),
                (getattr(owner, "__file__", None) or "", ""),
            ):
                for source, origin in _sources.items():
                    if file == source or file.startswith(source + os.sep):
                        problem = f"{type(error).__name__}{place}: {error}"
                        raise PluginError(f"the plugin {origin} raised {problem}") from error
        raise
