"""The format that an output file's name stands for, so that nothing is written under a false name."""

from __future__ import annotations

import os
from collections.abc import Collection

from ..core.errors import PuzzleError
from .terminal import tell

#: The formats that a suffix may stand for, the likeliest first. Any format may go in a `.txt` file.
_FORMATS = {
    ".json": ("json", "jsonl"),
    ".jsonl": ("jsonl",),
    ".ndjson": ("jsonl",),
    ".csv": ("csv",),
    ".md": ("markdown",),
    ".markdown": ("markdown",),
    ".html": ("html",),
    ".htm": ("html",),
    ".toml": ("toml",),
    ".svg": ("svg",),
}
_NEVER_WRITTEN = (
    ".png .jpg .jpeg .gif .bmp .webp .tif .tiff .avif .heic .ico .pdf .ps .eps .epub .tex .rtf .doc .docx .odt "
    ".ppt .pptx .xls .xlsx .ods .tsv .parquet .sqlite .xml .xhtml .yaml .yml .zip .gz .bz2 .xz .zst .7z .tar .mp4 "
    ".sdk .sdm .ss .opensudoku"
)


def format_for(output: str | None, asked: str | None, formats: Collection[str]) -> str:
    """The format to write: the one `asked` for, or else the suffix's, or else the first of the command's `formats`."""
    suffix = os.path.splitext(output or "")[1].lower()
    named = [format for format in _FORMATS.get(suffix, ()) if format in formats]
    if not named and (suffix in _FORMATS or suffix in _NEVER_WRITTEN.split()):
        each = (next((s for s in _FORMATS if _FORMATS[s][0] == format), ".txt") for format in formats)
        usual = ", ".join(dict.fromkeys(each))
        raise PuzzleError(f"-o {output}: this command does not write {suffix} files. Choose from: {usual}.")
    if asked and named and asked not in named:
        tell(f"deduce: warning: {output} is written as {asked}, as asked, though its name says {named[0]}.")
    return asked or [*named, *formats][0]
