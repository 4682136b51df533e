"""Builds the static site. It only copies from what is installed, and downloads nothing."""

from __future__ import annotations

import json
import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ...core.errors import PuzzleError
from ..api import answer
from ..files import files
from .archive import archives
from .bytecode import compiled

#: The Pyodide whose files and interface the worker knows.
PYODIDE = "314"
#: By name in the site, the file of the npm package. Many hosts give a .mjs file a type that browsers refuse.
_RUNTIME = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
    "package.json": "package.json",
}
_STANDARD_LIBRARY = "pyodide/python_stdlib.zip"
_CHARSET = b'<meta charset="utf-8">'
_POLICY = b"""\n<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">"""
_INSTALL = f"Run `npm install pyodide@{PYODIDE}`, and name the folder node_modules/pyodide."


class Built(NamedTuple):
    size: int
    #: Whether its Python was compiled.
    compiled: bool


def build(folder: Path, pyodide: Path) -> Built:
    """Write the site into a folder that is new, empty or an earlier build."""
    if folder.exists() and not (folder / "engine.zip").is_file() and (folder.is_file() or os.listdir(folder)):
        raise PuzzleError(f"{folder} holds something other than the site. Name a new or empty folder.")
    site = _runtime(pyodide) | files() | {name: _own(name) for name in ("engine.js", "worker.js", "updates.js")}
    site["index.html"] = site["index.html"].replace(_CHARSET, _CHARSET + _POLICY)
    # The first page can then be shown before Python has started.
    site["catalogue.json"] = answer('{"ask": "catalogue"}').encode()
    python = {_STANDARD_LIBRARY: site[_STANDARD_LIBRARY], **archives()}
    quicker = compiled(python, pyodide)
    site = python | site | quicker
    digests = {name: "sha256-" + b64encode(sha256(content).digest()).decode() for name, content in site.items()}
    # Browsers learn of a new build from this file, so it is written last.
    site["offline.js"] = _own("offline.js").replace(b"FILES = {}", f"FILES = {json.dumps(digests, indent=1)}".encode())
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return Built(sum(map(len, site.values())), bool(quicker))


def _own(name: str) -> bytes:
    return Path(__file__).with_name(name).read_bytes()


def _runtime(package: Path) -> dict[str, bytes]:
    try:
        about = json.loads((package / "package.json").read_bytes())
        name, version = about["name"], str(about["version"])
    except (OSError, ValueError, KeyError, TypeError):
        name = version = ""
    if name != "pyodide":
        raise PuzzleError(f"{package} is not the pyodide package. {_INSTALL}")
    if version.partition(".")[0] != PYODIDE:
        raise PuzzleError(f"{package} is Pyodide {version}, and the site needs version {PYODIDE}. {_INSTALL}")
    if missing := [file for file in _RUNTIME.values() if not (package / file).is_file()]:
        raise PuzzleError(f"{package} has no {missing[0]}. {_INSTALL}")
    return {f"pyodide/{name}": (package / file).read_bytes() for name, file in _RUNTIME.items()}
