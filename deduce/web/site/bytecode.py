"""Compiles the site's Python ahead of time, which makes it start three times as fast.

Bytecode belongs to one version of Python, so this file is also run as a script inside Pyodide, under Node.js.
"""

from __future__ import annotations

import marshal
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

#: Marks bytecode that is to be used without a look at its source.
_UNCHECKED = (1).to_bytes(4, "little")
_RUNNER = """
import { readFileSync, writeFileSync } from "node:fs";
const [library, script, ...archives] = process.argv.slice(1);
const pyodide = await (await import(library)).loadPyodide();
pyodide.runPython(readFileSync(script, "utf8"));
for (const file of archives) {
  const packed = pyodide.toPy(new Uint8Array(readFileSync(file)));
  writeFileSync(file, pyodide.globals.get("_compiled")(packed).toJs());
}
"""


def zipped(files: dict[str, bytes]) -> bytes:
    """Equal files give equal bytes, so that a browser fetches an archive again only when it has changed."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return packed.getvalue()


def compiled(archives: dict[str, bytes], pyodide: Path) -> dict[str, bytes]:
    """The archives with their modules compiled; none if Node.js is absent, or cannot run this Pyodide."""
    from subprocess import SubprocessError, run
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        files = {name: Path(folder, Path(name).name) for name in archives}
        for name, file in files.items():
            file.write_bytes(archives[name])
        library = (pyodide / "pyodide.mjs").resolve().as_uri()
        command = ["node", "--input-type=module", "--eval", _RUNNER, library, __file__, *map(str, files.values())]
        try:
            run(command, check=True, capture_output=True, input=b"")
        except (OSError, SubprocessError):
            return {}
        return {name: file.read_bytes() for name, file in files.items()}


def _compiled(packed: bytes) -> bytes:
    with ZipFile(BytesIO(packed)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in files if name.endswith(".py") and not name.startswith("plugins/")]:
        # The engine and Pyodide read their own docstrings, and the engine finds its rules by their sources' names.
        own, source = name.startswith("deduce"), files.pop(name)
        code = compile(source, name, "exec", dont_inherit=True, optimize=0 if own or "pyodide" in name else 2)
        bytecode = MAGIC_NUMBER + _UNCHECKED + source_hash(source) + marshal.dumps(code)
        files |= {name: b"", cache_from_source(name): bytecode} if own else {f"{name}c": bytecode}
    return zipped(files)
