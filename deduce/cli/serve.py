"""`deduce serve`: the app, for a browser on this machine."""

from __future__ import annotations

import signal
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from threading import Thread

from ..core.errors import PuzzleError, quoted
from ..web.server import HOST, Server
from .common import warn

#: A browser keeps progress by address, so the usual port is a fixed one.
PORT = 8945


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help=f"default: {PORT}; 0 takes any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--fetch", action="store_true", help="download the puzzle of a short SudokuPad link")


def run(args: Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(args.port, args.fetch) as server:
        print(f"deduce is at {server.address} (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    return 0


def _listen(port: int | None, fetch: bool) -> Server:
    try:
        return Server(PORT if port is None else port, fetch)
    except OSError as error:
        if port is not None:
            raise PuzzleError(f"cannot listen on {HOST}:{port}: {error.strerror}. Choose another --port.") from None
    warn(f"port {PORT} is taken, so this is another. Progress that was saved there shows only there.")
    return Server(0, fetch)


def _port(text: str) -> int:
    with suppress(ValueError):
        if 0 <= int(text) <= 65535:
            return int(text)
    raise ArgumentTypeError(f"{quoted(text)} is not a port. Give a number from 0 to 65535")
