"""`deduce site`: the app as a folder for any web host."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..web.site.build import PYODIDE, build
from .common import warn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier build")
    parser.add_argument(
        "--pyodide",
        type=Path,
        default=Path("node_modules", "pyodide"),
        metavar="PACKAGE",
        help=f"where `npm install pyodide@{PYODIDE}` put it (default: %(default)s)",
    )


def run(args: Namespace) -> int:
    size, compiled = build(args.folder, args.pyodide)
    if not compiled:
        warn("Node.js could not be run to compile the site's Python. The site works, but is slower to start.")
    print(f"The site is in {args.folder} ({size / 1e6:.1f} MB). Any web host can serve that folder.")
    return 0
