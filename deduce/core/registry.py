"""Finds the installed rules and techniques: the built-in ones, entry points, and files that a user names."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from threading import RLock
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
        self._rules: dict[str, type[Rule]] = {}
        self._techniques: dict[str, Technique] = {}
        self._ladder: list[Technique] = []
        #: The built-in packages that only variants need, and that have not been imported yet.
        self._waiting: list[ModuleType] = []
        self._lock = RLock()
        #: The files loaded by `load_plugin`, for worker processes to load too.
        self.files: list[str] = []

    @property
    def rules(self) -> dict[str, type[Rule]]:
        self._complete()
        return self._rules

    @property
    def techniques(self) -> dict[str, Technique]:
        self._complete()
        return self._techniques

    @property
    def ladder(self) -> list[Technique]:
        """The techniques that find steps, by difficulty and then by name, whatever order they loaded in."""
        self._complete()
        return self._ladder

    def ladder_for(self, classic: bool) -> list[Technique]:
        """The ladder, perhaps without techniques that cannot apply. A classic is spared their import."""
        return self._ladder if classic else self.ladder

    def add(self, plugin: object, origin: str) -> None:
        """Install an outside plugin: a rule class, a technique, or every one that a module holds."""
        self._complete()
        if not self._install(plugin, origin):
            raise PluginError(f"the plugin {origin} defines no technique, and no rule with a `type`")

    def _install(self, plugin: object, origin: str) -> bool:
        found = vars(plugin).values() if isinstance(plugin, ModuleType) else [plugin]
        rules = [r for r in found if isinstance(r, type) and issubclass(r, Rule) and vars(r).get("type")]
        techniques = [t for t in found if isinstance(t, Technique)]
        for name in [*(rule.type for rule in rules), *(technique.name for technique in techniques)]:
            if not isinstance(name, str) or name != name.strip().lower():
                raise PluginError(f"the plugin {origin} defines {name!r}. Write a name in lower case, like 'my-rule'.")
        new_rules, new_techniques = {rule.type: rule for rule in rules}, {t.name: t for t in techniques}
        taken = [r.type for r in rules if self._rules.get(r.type, new_rules[r.type]) is not r]
        taken += [t.name for t in techniques if self._techniques.get(t.name, new_techniques[t.name]) is not t]
        if taken:
            raise PluginError(f"the plugin {origin} defines {taken[0]!r}, which is taken. Choose another name.")
        self._rules.update(new_rules)
        if techniques:
            self._techniques.update(new_techniques)
            finders = (technique for technique in self._techniques.values() if technique.find)
            self._ladder = sorted(finders, key=lambda technique: (technique.difficulty, technique.name))
        return bool(rules or techniques)

    def _load_package(self, package: ModuleType) -> None:
        """Install every module of a built-in package. An inner package that sets `VARIANTS_ONLY` waits."""
        folder = package.__path__[0]
        for file in sorted(os.listdir(folder)):
            if file.endswith(".py") and not file.startswith(("_", ".")):
                self._install(import_module(f"{package.__name__}.{file[:-3]}"), _BUILT_IN)
            elif os.path.isfile(os.path.join(folder, file, "__init__.py")):
                inner = import_module(f"{package.__name__}.{file}")
                if getattr(inner, "VARIANTS_ONLY", False):
                    self._waiting.append(inner)
                else:
                    self._load_package(inner)

    def _complete(self) -> None:
        with self._lock:
            while self._waiting:
                self._load_package(self._waiting[0])
                del self._waiting[0]


def _root() -> str:
    return import_module(_BUILT_IN).__path__[0]


@cache
def installed() -> Registry:
    registry = Registry()
    registry._load_package(import_module(_BUILT_IN))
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
        for file, place in _suspects(error):
            for source, origin in _sources.items():
                if file == source or file.startswith(source + os.sep):
                    raise PluginError(f"the plugin {origin} raised {type(error).__name__}{place}: {error}") from error
        raise


def _suspects(error: Exception) -> Iterator[tuple[str, str]]:
    """Source files that an error may be due to, likeliest first, each with the place in it.

    A plugin can also fail in the engine's hands, by giving it something that it cannot use. So the rule, fact or
    technique that the engine was handling counts too.
    """
    from traceback import walk_tb

    frames = list(walk_tb(error.__traceback__))[::-1]
    for frame, line in frames:
        yield frame.f_code.co_filename, f" in {frame.f_code.co_name}, line {line}"
    for frame, _ in frames:
        if frame.f_code.co_filename.startswith(_root()):
            return
        held = frame.f_locals
        finder = held.get("find") if frame is frames[0][0] else None
        for thing in (held.get("self"), getattr(held.get("self"), "rule", None), held.get("rule"), finder):
            yield getattr(sys.modules.get(getattr(thing, "__module__", "")), "__file__", None) or "", ""
