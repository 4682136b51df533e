"""The engine, the libraries that it needs and the plugin files that are loaded, as zip files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from ...core.errors import PuzzleError
from ...core.registry import installed
from .bytecode import zipped

#: Folders and files that the worker has no use for.
_UNUSED = {"..", "__pycache__", "tests", "static", "site", "RECORD"}


def archives() -> dict[str, bytes]:
    """The libraries stand apart, since they seldom change and can be imported without being unpacked."""
    try:
        libraries = dict(_libraries("deduce-sudoku"))
    except PackageNotFoundError as error:
        raise PuzzleError(f"the site needs the package {error.name}. Install deduce with pip.") from None
    plugins = {f"plugins/{number:03}.py": Path(file) for number, file in enumerate(installed().files)}
    both = {"engine.zip": dict(_engine()) | plugins, "libraries.zip": libraries}
    return {key: zipped({name: path.read_bytes() for name, path in paths.items()}) for key, paths in both.items()}


def _engine() -> Iterator[tuple[str, Path]]:
    for package in ("deduce", "deduce_rules"):
        root = Path(import_module(package).__path__[0])
        for path in root.rglob("*"):
            if path.is_file() and _UNUSED.isdisjoint(path.relative_to(root).parts):
                yield f"{package}/{path.relative_to(root).as_posix()}", path


def _libraries(project: str) -> Iterator[tuple[str, Path]]:
    """The files, licences among them, of what a project requires on every platform."""
    for requirement in distribution(project).requires or ():
        if ";" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            for file in distribution(name).files or ():
                if _UNUSED.isdisjoint(file.parts):
                    yield file.as_posix(), Path(file.locate())
            yield from _libraries(name)
