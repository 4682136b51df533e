"""The one function through which the page reaches the engine, in the server's jobs and in the static site's worker.

It starts no thread or process, opens no file that a request names, and remembers nothing that a reply depends on.
So a job is cancelled by ending whatever runs it.
"""

from __future__ import annotations

import json
from collections.abc import Callable

from ..core.errors import PluginError, PuzzleError
from ..core.registry import blaming_plugins, installed
from ..formats.fetch import ShortLink
from . import helping, opening, setting, solving
from .request import Reply, Request

_ANSWERS: dict[str, Callable[[Request], Reply]] = {
    "catalogue": opening.catalogue,
    "read": opening.read,
    "solution": helping.solution,
    "mistakes": helping.mistakes,
    "hint": helping.advise,
    "rate": solving.rate,
    "explain": solving.explain,
    "check": setting.diagnose,
    "generate": setting.make,
    "convert": setting.publish,
}
_SHORT_LINK = (
    "This is a short link: the puzzle itself is on SudokuPad’s server. "
    "Open this address, copy all the text that it shows, and paste that here."
)


def answer(request: str, progress: Callable[[str], None] = lambda note: None, *, fetch: bool = False) -> str:
    """The reply to a request. Both are JSON, as is each note of `progress`. A failure is a reply with an `error`."""
    try:
        with blaming_plugins():
            asked = Request(request, progress, fetch)
            return json.dumps(_ANSWERS[asked.choice("ask", _ANSWERS)](asked))
    except ShortLink as link:
        return json.dumps({"error": _SHORT_LINK, "address": link.address})
    except (PuzzleError, PluginError) as error:
        return json.dumps({"error": str(error)})
    except Exception as error:
        return json.dumps({"error": f"This is a bug in deduce: {type(error).__name__}: {error}"})


def warm() -> None:
    """Load the rules and techniques, so that the first request need not."""
    installed()
