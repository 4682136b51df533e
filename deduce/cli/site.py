"""`deduce site`: the app as a folder for any web host."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..web.site.build import PYODIDE, build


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
    size = build(args.folder, args.pyodide)
    print(f"The site is in {args.folder} ({size / 1e6:.1f} MB). Any web host can serve that folder.")
    return 0
