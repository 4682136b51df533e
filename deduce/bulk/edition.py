"""What decides a rating on this machine, to compare with another's. Two builds may share a version number."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, entry_points, version
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ..core.registry import ENTRY_POINT_GROUP


class Edition(NamedTuple):
    #: Empty if deduce runs from a folder, without being installed.
    version: str
    checksum: int
    plugins: tuple[str, ...]

    def matches(self, other: Edition) -> bool:
        return self[1:] == other[1:] and len({self.version, other.version} - {""}) < 2

    def __str__(self) -> str:
        return f"{self.version} (code {self.checksum:08x}){''.join(f' with {name}' for name in self.plugins)}".strip()


@cache
def edition() -> Edition:
    number, checksum, rules = "", 0, find_spec("deduce_rules")
    with suppress(PackageNotFoundError):
        number = version("deduce-sudoku")
    for folder in (Path(__file__).parents[1], *map(Path, rules and rules.submodule_search_locations or ())):
        for file in sorted(folder.rglob("*.py"), key=lambda file: file.parts):
            checksum = crc32(file.read_bytes().replace(b"\r\n", b"\n"), checksum)
    plugins = (
        f"{entry.name} {entry.dist.version if entry.dist else ''}" for entry in entry_points(group=ENTRY_POINT_GROUP)
    )
    return Edition(number, checksum, tuple(sorted(plugins)))
