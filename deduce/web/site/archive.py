"""The engine, the libraries that it needs and the plugin files that are loaded, as one zip file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import PackageNotFoundError, distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...core.errors import PuzzleError
from ...core.registry import installed

#: Folders and files that the worker has no use for.
_UNUSED = {"..", "__pycache__", "tests", "static", "site", "RECORD"}


def archive() -> bytes:
    """Equal sources give equal bytes, so that a browser fetches it again only when they have changed."""
    try:
        sources = dict(sorted([*_engine(), *_libraries("deduce-sudoku")]))
    except PackageNotFoundError as error:
        raise PuzzleError(f"the site needs the package {error.name}. Install deduce with pip.") from None
    sources |= {f"plugins/{number:03}.py": Path(file) for number, file in enumerate(installed().files)}
    packed = BytesIO()
    with ZipFile(packed, "w") as file:
        for name, path in sources.items():
            file.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()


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
