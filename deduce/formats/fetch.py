"""Downloads the puzzle behind a short SudokuPad link. It runs only when the user asks for it."""

from __future__ import annotations

import re
from time import monotonic
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

from ..core.errors import PuzzleError, quoted
from .limits import MOST_TEXT

if TYPE_CHECKING:
    from http.client import HTTPResponse

API = "https://sudokupad.app/api/puzzle/"
SECONDS = 20.0
_MOST_REDIRECTS = 3
_LINK = r"(?i:(?:https?://)?(?:(?:www\.|beta\.|alpha\.)?sudokupad\.app|(?:app|test)\.crackingthecryptic\.com))/([^?#]*+)\??([^#]*+)"
_STATUS = {
    404: "SudokuPad has no puzzle of that name (404). Check the link, capitals included",
    429: "SudokuPad has had too many requests (429). Wait a minute and try again",
}


def name_on_sudokupad(address: str) -> str:
    """The name under which SudokuPad keeps the puzzle of a link; empty if it is no such link."""
    found = re.match(_LINK, address)
    if not found:
        return ""
    path = re.sub(r"^(?:sudoku|webapp|api/puzzle)(?:/|$)", "", unquote(found[1])).strip("/")
    name = path or parse_qs(found[2]).get("puzzleid", [""])[0]
    return name if all(part.strip(".") for part in name.split("/")) else ""


class ShortLink(PuzzleError):
    """A link that only names its puzzle."""

    address = ""

    @classmethod
    def to(cls, link: str, name: str) -> ShortLink:
        address = API + quote(name, errors="replace")
        error = cls(
            f"{link} is a short link: the puzzle is on SudokuPad's server. Pass --fetch (in Python, fetch=True) to "
            f"download it, or open {address} in a browser and paste the text that it shows."
        )
        error.address = address
        return error

    def download(self) -> str:
        from http.client import HTTPException

        try:
            return _puzzle_in(_get(self.address))
        except TimeoutError:
            problem = f"there was no whole answer in {SECONDS:g} seconds. Try again"
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            problem = f"SudokuPad cannot be reached ({cause}). Check the network"
        except PuzzleError as error:
            problem = str(error).rstrip(".")
        raise PuzzleError(
            f"{self.address}: {problem}, or open that address in a browser and paste the text that it shows."
        )


def _get(address: str) -> bytes:
    """Redirects are followed here and not by urllib, so that each is checked before anything is sent."""
    from urllib.request import HTTPSHandler, OpenerDirector, ProxyHandler, Request

    opener, deadline = OpenerDirector(), monotonic() + SECONDS
    opener.add_handler(ProxyHandler())
    opener.add_handler(HTTPSHandler())
    for _ in range(_MOST_REDIRECTS + 1):
        left = max(deadline - monotonic(), 0.01)
        try:
            reply = opener.open(Request(address, headers={"User-Agent": "deduce"}), timeout=left)
        except OSError as error:
            reason = getattr(error, "reason", None)
            raise reason if isinstance(reason, OSError) else error from None
        with reply:
            if reply.status == 200:
                return _body(reply, deadline)
            if reply.status not in (301, 302, 303, 307, 308):
                raise PuzzleError(
                    _STATUS.get(reply.status, f"SudokuPad answers with the error {reply.status}. Try later")
                )
            address = _redirected(address, reply.headers.get("Location", ""))
    raise PuzzleError("SudokuPad redirects again and again. Try later")


def _redirected(address: str, location: str) -> str:
    try:
        target = urljoin(address, location)
        if urlsplit(target)[:2] == urlsplit(API)[:2]:
            return target
    except ValueError:
        pass
    raise PuzzleError(
        f"it redirects to {quoted(location)}, and deduce downloads only from SudokuPad, over https. Check the link"
    )


def _body(reply: HTTPResponse, deadline: float) -> bytes:
    data = b""
    while piece := reply.read1(65536):
        data += piece
        if len(data) > MOST_TEXT:
            raise PuzzleError(f"the answer is over {MOST_TEXT // 10**6} MB, the limit for one puzzle. Check the link")
        if monotonic() > deadline:
            raise TimeoutError
    if reply.length:
        raise PuzzleError("the answer was cut short. Try again")
    return data


def _puzzle_in(data: bytes) -> str:
    text = data.decode("utf-8-sig", "replace").strip()
    if not re.match(r"\{|(?:scl|ctc|fpuz|fpuzzles)?N4", text):
        what = "a web page" if text.startswith("<") else quoted(text[:40])
        raise PuzzleError(f"the answer is {what}, not a puzzle that deduce reads. Check the link")
    return text
